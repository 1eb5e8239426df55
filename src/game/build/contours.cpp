#include "game/build/contours.hpp"

#include <algorithm>

namespace lowbeam::build {
namespace {

constexpr int half_cells = 28;

}  // namespace

Contours::Contours(const World& world, Vec2 centre, float reach_m)
    : cell_m_(reach_m / half_cells),
      heights_m_(cell_of(centre, cell_m_) - half_cells, cell_of(centre, cell_m_) + half_cells),
      water_m_(world.file.water.level_m.value_or(no_water_m)) {
  for_each_cell(heights_m_.low, heights_m_.high(), [&](Int2 node) {
    heights_m_.at(node) = world.ground.hill_height(Vec2{node} * cell_m_);
  });
}

void Contours::trace(Int2 cell, float level_m, Figure& figure) const {
  Int2 from = cell;
  for (const Int2 to : {cell + Int2{1, 0}, cell + 1, cell + Int2{0, 1}, cell}) {
    const Vec2 ends_m{heights_m_.at(from), heights_m_.at(to)};
    if ((ends_m.x < level_m) != (ends_m.y < level_m)) {
      const Vec2 node = mix(Vec2{from}, Vec2{to}, ramp(ends_m.x, ends_m.y, level_m));
      figure.points.push_back(at_height(node * cell_m_, level_m));
    }
    from = to;
  }
}

Figure Contours::at(float level_m) const {
  Figure figure{Figure::Kind::Dashes};
  for_each_cell(heights_m_.low, heights_m_.high() - 1,
                [&](Int2 cell) { trace(cell, level_m, figure); });
  return figure;
}

Figure Contours::all() const {
  constexpr float most_levels = 14;
  const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m_.values);
  const float floor_m = std::max(lowest_m, water_m_);
  float interval_m = 2;
  while ((highest_m - floor_m) / interval_m > most_levels) interval_m *= 2;
  Figure figure{Figure::Kind::Dashes};
  const auto step_of = [&](float height_m) {
    return static_cast<int>(std::floor(height_m / interval_m + 0.5f));
  };
  for (int step = step_of(floor_m); step < step_of(highest_m); ++step) {
    const float level_m = (static_cast<float>(step) + 0.5f) * interval_m;
    for_each_cell(heights_m_.low, heights_m_.high() - 1,
                  [&](Int2 cell) { trace(cell, level_m, figure); });
  }
  return figure;
}

}  // namespace lowbeam::build
