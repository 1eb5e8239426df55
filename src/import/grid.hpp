#pragma once

#include <vector>

#include "world/cells.hpp"

namespace lowbeam {

// Rows of cells, from the top left.
template <typename Cell>
struct Grid {
  Int2 size{0};
  std::vector<Cell> cells;

  Grid() = default;
  explicit Grid(Int2 size, const Cell& fill = {})
      : size(size), cells(static_cast<size_t>(size.x) * size.y, fill) {}

  bool holds(Int2 at) const { return at.x >= 0 && at.y >= 0 && at.x < size.x && at.y < size.y; }
  Cell& operator[](Int2 at) { return cells[static_cast<size_t>(at.y) * size.x + at.x]; }
  const Cell& operator[](Int2 at) const { return cells[static_cast<size_t>(at.y) * size.x + at.x]; }
  const Cell& nearest(Int2 at) const { return (*this)[glm::clamp(at, Int2{0}, size - 1)]; }

  void for_each(const auto& visit) const { for_each_cell(Int2{0}, size - 1, visit); }
  auto transformed(const auto& value_at) const {
    Grid<decltype(value_at(Int2{}))> result(size);
    for_each([&](Int2 at) { result[at] = value_at(at); });
    return result;
  }
};

}  // namespace lowbeam
