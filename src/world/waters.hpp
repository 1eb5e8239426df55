#pragma once

#include <functional>
#include <span>
#include <vector>

#include "world/cell_index.hpp"
#include "world/ground.hpp"

namespace lowbeam {

struct LandPoint {
  float height_m = 0;
  float water_m = no_water_m;
  float water_edge_m = far_from_edge_m;
};

// A point on a river's centreline. They are about 10 m apart, from the source down.
struct RiverPoint {
  Vec2 position{0};
  float level_m = 0;
  float half_width_m = 0;
  bool is_last = false;
};

// The sea, lakes and rivers: where their surfaces lie, and the beds and banks that hold them.
class Waters {
 public:
  using HeightOf = std::function<float(Vec2)>;

  struct Lake {
    Region region;
    float level_m;
  };

  Waters() = default;
  Waters(const WaterSpec& spec, Vec2 map_size_m, const HeightOf& dry_height);

  // Digs beds in land of the given height, and raises banks.
  LandPoint shape(Vec2 point, float dry_height_m) const;
  Water water_at(Vec2 point) const;

  float sea_level_m() const { return sea_level_m_; }  // or `no_water_m`
  std::span<const Lake> lakes() const { return lakes_; }
  std::span<const RiverPoint> rivers() const { return rivers_; }

 private:
  void add_river(const RiverSpec& spec, const HeightOf& dry_height);
  void shape_still_water(Vec2 point, LandPoint& land) const;
  void shape_rivers(Vec2 point, LandPoint& land, Vec2& flow_m_s) const;

  float sea_level_m_ = no_water_m;
  bool has_coastline_ = false;
  Region sea_;
  HeightGrid sea_depths_;
  std::vector<Lake> lakes_;
  CellIndex lake_index_;
  std::vector<RiverPoint> rivers_;
  CellIndex river_index_;  // of the stretch from each point to the next
};

}  // namespace lowbeam
