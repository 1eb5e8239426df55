#include "game/build/figures.hpp"

namespace lowbeam::build {

Vec3 on_surface(const World& world, Vec2 point) {
  return at_height(point, visible_height(world, point));
}

std::vector<Vec2> circle_round(Vec2 centre, float radius_m, int corners) {
  std::vector<Vec2> ring;
  ring.reserve(corners);
  for (int i = 0; i < corners; ++i) {
    ring.push_back(centre + direction_of(2 * pi * ratio(i, corners)) * radius_m);
  }
  return ring;
}

Vec2 rounded(Vec2 point) { return glm::round(point * 10.0f) / 10.0f; }

Figure draped_area(const World& world, std::span<const Vec2> ring) {
  constexpr float step_m = 12;
  constexpr int most_steps = 8;
  Figure figure{Figure::Kind::Area};
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[(i + 1) % ring.size()];
    const int steps = std::min(most_steps, 1 + static_cast<int>(distance(ring[i], next) / step_m));
    for (int step = 0; step < steps; ++step) {
      figure.points.push_back(on_surface(world, mix(ring[i], next, ratio(step, steps))));
    }
  }
  return figure;
}

Figure walled_area(const World& world, std::span<const Vec2> ring, float height_m) {
  float floor_m = -INFINITY;
  for (const Vec2 corner : ring) floor_m = std::max(floor_m, visible_height(world, corner));
  Figure figure{.kind = Figure::Kind::Area, .height_m = height_m};
  for (const Vec2 corner : ring) figure.points.push_back(at_height(corner, floor_m));
  return figure;
}

Figure pin_at(const World& world, Vec2 point, float height_m) {
  return {Figure::Kind::Pins, {on_surface(world, point)}, height_m};
}

}  // namespace lowbeam::build
