#pragma once

#include <span>

#include "game/build/plan.hpp"

// Shapes on the map, laid on the ground for a preview.
namespace lowbeam::build {

Vec3 on_surface(const World& world, Vec2 point);
std::vector<Vec2> circle_round(Vec2 centre, float radius_m, int corners);
// To ten centimetres, which keeps a file short.
Vec2 rounded(Vec2 point);

// It follows the ground between its corners too.
Figure draped_area(const World& world, std::span<const Vec2> ring);
// With a level floor, at the highest of its corners.
Figure walled_area(const World& world, std::span<const Vec2> ring, float height_m);
Figure pin_at(const World& world, Vec2 point, float height_m);

}  // namespace lowbeam::build
