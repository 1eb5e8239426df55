#pragma once

#include <span>
#include <vector>

#include "world/cell_index.hpp"
#include "world/ground.hpp"
#include "world/waters.hpp"

namespace lowbeam {

// The land as it is before any road is built on it.
class Land {
 public:
  Land(const WorldFile& file, std::span<const Plot> plots);

  // Measured heights are coarse, and in a town half of them are roofs. Its streets are better
  // evidence, so this moves the land between them up or down to suit.
  void settle_to(const RoadGraph& roads);

  // `bumps` is the share of their height to include.
  LandPoint at(Vec2 point, float bumps) const;
  // Before sites level it and waters dig their beds: what the file's heights add up to.
  float natural_height(Vec2 point) const;
  Water water_at(Vec2 point) const { return waters_.water_at(point); }
  float woods_share(Vec2 point) const;
  const Waters& waters() const { return waters_; }

 private:
  struct Terrace {
    Vec2 centre;
    float radius_m;
    float height_m;
  };
  struct Patch {
    Region region;
    float keep;
  };

  float levelled_height(Vec2 point) const;
  float mountain_height(Vec2 point) const;

  LandSpec spec_;
  HeightGrid settling_;
  Rectangle bounds_;
  std::vector<Terrace> terraces_;
  Waters waters_;
  std::vector<Patch> patches_;
  CellIndex patch_index_;
  float keep_elsewhere_;
};

}  // namespace lowbeam
