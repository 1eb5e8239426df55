#pragma once

#include <array>
#include <optional>
#include <vector>

#include "world/city/outline.hpp"

// Roofs for tidy plans of any shape.
namespace lowbeam {

// A trapezium that rises from one wall. Each corner's y is its run: how far in it is from the
// eaves.
struct Slope {
  std::array<Vec3, 4> corners;  // its foot from left to right, then its head from right to left
  Vec2 out{0, 1};
  bool is_gable = false;  // an upright triangle, in place of a hip
};

struct RoofPlan {
  std::vector<Slope> slopes;
  Rings top;  // what is left flat at the end of the run
};

// The straight skeleton: every wall moves inward at one speed, and sweeps out its slope. Nothing,
// if the plan is too intricate.
std::optional<RoofPlan> plan_roof(const Rings& eaves, float most_run_m, bool gabled);

// Trapezia that cover a plan exactly, with their parallel sides along `axis`.
std::vector<std::array<Vec2, 4>> fill(const Rings& rings, Vec2 axis);

// With each wall moved outward. The corners stay in step.
Rings outset(const Rings& tidy, float by_m);

}  // namespace lowbeam
