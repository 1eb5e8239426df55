#pragma once

#include <vector>

#include "mesh/car/curve.hpp"

// Ways to say which part of a shell is meant: `{y > 0.3f, x + 0.5f * z < 1}`.
namespace lowbeam::coachwork {

struct ShellPoint {
  Vec3 position{0};
  Vec3 blank{0};       // where it was on the rounded box that the shell was bent from
  float buried_m = 0;  // how far inside the car's other shell it is
  Vec3 normal{0};
};

// A linear function of a point's figures.
struct Measure {
  Vec4 of_position{0};  // w: the constant term
  Vec4 of_blank{0};     // w: of `buried_m`

  constexpr Measure(float constant = 0) : of_position(0, 0, 0, constant) {}
  constexpr Measure(Vec4 position, Vec4 blank) : of_position(position), of_blank(blank) {}

  float operator()(const ShellPoint& p) const {
    return dot(of_position * Vec4{p.position, 1} + of_blank * Vec4{p.blank, p.buried_m}, Vec4{1});
  }
};

Measure operator+(const Measure& a, const Measure& b);
Measure operator-(const Measure& a, const Measure& b);
Measure operator*(float scale, const Measure& measure);
// A comparison is a measure that is negative where it holds.
inline Measure operator<(const Measure& a, const Measure& b) { return a - b; }
inline Measure operator>(const Measure& a, const Measure& b) { return b - a; }

namespace measures {
inline constexpr Measure x{{1, 0, 0, 0}, Vec4{0}};
inline constexpr Measure y{{0, 1, 0, 0}, Vec4{0}};
inline constexpr Measure z{{0, 0, 1, 0}, Vec4{0}};
inline constexpr Measure blank_x{Vec4{0}, {1, 0, 0, 0}};
inline constexpr Measure blank_y{Vec4{0}, {0, 1, 0, 0}};
inline constexpr Measure blank_z{Vec4{0}, {0, 0, 1, 0}};
inline constexpr Measure buried{Vec4{0}, {0, 0, 0, 1}};
}  // namespace measures

// Where all of its measures are negative.
struct Region {
  std::vector<Measure> limits;

  Region(std::initializer_list<Measure> all = {}) : limits(all) {}

  // Negative inside; about the distance to the nearest edge.
  float operator()(const ShellPoint& point) const;
  Region grown(float margin_m) const;
  Region operator&(const Region& other) const;
};

// A flat view of a shell, to draw outlines in.
struct Sheet {
  Measure across;
  Measure up;

  // Inside a convex polygon of either winding, with corners rounded in steps of `step_rad` at most.
  Region inside(const Knots& corners, float radius_m, float step_rad) const;
};

}  // namespace lowbeam::coachwork
