#pragma once

#include <functional>

#include "mesh/mesh.hpp"

namespace lowbeam {

// A point of a shell, both on the rounded box that it began as and where the loft moved it.
struct ShellPoint {
  Vec3 blank{0};
  Vec3 position{0};
  Vec3 normal{0};
};

// Negative inside. Edges are cut where it crosses zero, so it must be about linear across one
// triangle; a narrow or cornered region is therefore several fields, all of which must hold.
using Field = std::function<float(const ShellPoint&)>;
using Region = std::vector<Field>;

// The left half of a smooth body, which panels, lamps and windows are then cut out of.
class Shell {
 public:
  struct Blank {
    Vec3 low;  // x is 0, the plane of symmetry
    Vec3 high;
    float edge_radius_m = 0.1f;
    Vec3 cell_m{0.07f};
  };

  // Bends a box with rounded upper edges and no floor through `loft`.
  Shell(const Blank& blank, const std::function<Vec3(Vec3)>& loft);

  // Removes a region from the shell and returns it.
  Mesh cut(const Region& region, Skin skin);

 private:
  using Polygon = std::vector<uint32_t>;

  void split(const Field& field, Polygon& inside, Polygon& outside);

  std::vector<ShellPoint> points_;
  std::vector<Polygon> polygons_;
};

}  // namespace lowbeam
