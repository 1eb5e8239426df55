#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "world/city/city_spec.hpp"

namespace lowbeam {

struct MapBox {
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};

  void hold(Vec2 point, float margin_m = 0) {
    low = glm::min(low, point - margin_m);
    high = glm::max(high, point + margin_m);
  }
};

MapBox box_round(const Rings& rings, float margin_m = 0);

// Finds which of many boxes may hold a point.
class CellIndex {
 public:
  CellIndex() = default;
  CellIndex(std::span<const MapBox> boxes, float cell_m);

  // Throws InputError if so many lie in one place that every question there would be slow.
  void refuse_heaps(std::string_view key) const;

  // In rising order.
  std::span<const uint32_t> near(Vec2 point) const {
    if (starts_.empty()) return {};
    const Int2 cell = cell_of(point, cell_m_) - first_;
    if (cell != glm::clamp(cell, Int2{0}, size_ - 1)) return {};
    const size_t slot = cell.y * size_.x + cell.x;
    return std::span(boxes_).subspan(starts_[slot], starts_[slot + 1] - starts_[slot]);
  }

 private:
  float cell_m_ = 1;
  Int2 first_{0};
  Int2 size_{0};
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> boxes_;
};

}  // namespace lowbeam
