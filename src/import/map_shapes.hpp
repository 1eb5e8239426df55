#pragma once

#include <array>
#include <span>

#include "import/grid.hpp"
#include "world/city/city_spec.hpp"

// From cells to shapes, and work on lines.
namespace lowbeam {

using Mask = Grid<uint8_t>;  // 0 or 1

inline constexpr std::array<Int2, 4> four_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// Calls `visit(cells)` for each set of equal cells that join edge to edge.
template <typename Cell>
void for_each_patch(const Grid<Cell>& grid, const auto& visit) {
  Mask seen(grid.size);
  std::vector<Int2> cells;
  grid.for_each([&](Int2 start) {
    if (seen[start] != 0) return;
    seen[start] = 1;
    cells.assign(1, start);
    for (size_t i = 0; i < cells.size(); ++i) {
      for (const Int2 step : four_ways) {
        const Int2 next = cells[i] + step;
        if (!grid.holds(next) || seen[next] != 0 || grid[next] != grid[start]) continue;
        seen[next] = 1;
        cells.push_back(next);
      }
    }
    visit(std::span<const Int2>(cells));
  });
}

// How far each cell is from the nearest one that is set, in cells.
Grid<float> distances_to(const Mask& mask);

// Round the set cells, in cells, through the middle of each side that they show.
Rings outlines_of(const Mask& mask);

// Which points of a line are needed to stay within `tolerance` of it. `kept` marks those that must
// stay, both ends among them.
void mark_needed(std::span<const Vec3> line, float tolerance, std::vector<bool>& kept);

// A closed line repeats its first point at its end, here and below.
std::vector<Vec2> evenly_spaced(std::span<const Vec2> line, float step);
void smooth(std::vector<Vec2>& line, int passes);

}  // namespace lowbeam
