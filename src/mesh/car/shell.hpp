#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "mesh/car/region.hpp"
#include "mesh/mesh.hpp"

namespace lowbeam::coachwork {

// Paint is drawn with a shut line where its u has this value. Nothing else has a u so large.
inline constexpr float shut_line_u = 16;

// How a piece that is cut from a shell is finished.
struct Facing {
  Skin skin;
  float depth_m = 0;           // how far it is sunk; negative stands proud
  std::optional<Skin> wall;    // joins its edge to where it was
  bool has_shut_line = false;  // just inside its edge
  Sheet uv;
};

// The left half of a smooth body, which panels, lamps and windows are then cut out of.
class Shell {
 public:
  struct Blank {
    Vec3 low;  // x is 0, the plane of symmetry
    Vec3 high;
    float edge_radius_m = 0.1f;
    Vec3 cell_m{0.07f};
    int edge_steps = 3;  // to each half of a rounded edge
    // Whether a cell takes in the corners that cuts leave on its sides, so that no dent cracks it.
    bool is_mended = true;
  };

  // Bends a box with rounded upper edges and no floor through `loft`.
  Shell(const Blank& blank, const std::function<Vec3(Vec3)>& loft,
        const std::function<float(Vec3)>& buried_m);

  // Removes a region from the shell and adds it to `mesh`.
  void cut(const Region& region, const Facing& facing, Mesh& mesh);
  void discard(const Region& region) { take(region); }

 private:
  using Polygon = std::vector<uint32_t>;

  std::vector<Polygon> take(const Region& region);
  bool reaches(const Polygon& polygon, const Measure& limit) const;
  Polygon split_off(const Measure& limit, Polygon& polygon);
  uint32_t point_between(uint32_t from, uint32_t to, float share);
  void mend(Polygon& polygon) const;

  bool is_mended_;
  std::vector<ShellPoint> points_;
  std::vector<Polygon> polygons_;
  std::unordered_map<uint64_t, uint32_t> point_on_edge_;
};

}  // namespace lowbeam::coachwork
