#pragma once

#include <initializer_list>

#include "mesh/city/quads.hpp"

namespace lowbeam {

// Puts a model together from simple solids, as quads.
struct Workshop {
  void box(const Pose& pose, Vec3 half_m, const Finishing& finishing);
  void box(Vec3 centre, Vec3 half_m, const Finishing& finishing) {
    box(Pose{centre}, half_m, finishing);
  }
  // With open ends.
  void rod(Vec3 from, Vec3 to, Vec2 radii_m, int sides, const Finishing& finishing);
  // Of square section, with flat sides.
  void beam(Vec3 from, Vec3 to, float half_m, const Finishing& finishing);
  // (radius, y) points, rising.
  void turn(const Pose& pose, std::initializer_list<Vec2> profile, int sides,
            const Finishing& finishing);
  // These two are seen from the +z of `pose`. A plate's uv is a unit square, and a disc has a
  // corner at its foot.
  void plate(const Pose& pose, Vec2 half_m, const Finishing& finishing);
  void disc(const Pose& pose, float radius_m, int sides, const Finishing& finishing);
  void wire(Vec3 from, Vec3 to, float radius_m, const Finishing& finishing) {
    add_wire(quads, from, to, radius_m, 0, finishing);
  }

  void add(const Mesh& mesh);

  Quads quads;
};

}  // namespace lowbeam
