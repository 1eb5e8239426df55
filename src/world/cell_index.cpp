#include "world/cell_index.hpp"

#include <numeric>

#include "core/error.hpp"
#include "world/cells.hpp"

namespace lowbeam {

MapBox box_round(const Rings& rings, float margin_m) {
  MapBox box;
  for (const std::vector<Vec2>& ring : rings) {
    for (const Vec2 point : ring) box.hold(point, margin_m);
  }
  return box;
}

CellIndex::CellIndex(std::span<const MapBox> boxes, float cell_m) : cell_m_(cell_m) {
  MapBox all;
  for (const MapBox& box : boxes) all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
  if (all.low.x > all.high.x) return;
  first_ = cell_of(all.low, cell_m);
  size_ = cell_of(all.high, cell_m) - first_ + 1;
  starts_.assign(static_cast<size_t>(size_.x) * size_.y + 1, 0);
  const auto for_each_slot = [&](const MapBox& box, const auto& visit) {
    if (box.low.x > box.high.x) return;
    for_each_cell(cell_of(box.low, cell_m) - first_, cell_of(box.high, cell_m) - first_,
                  [&](Int2 cell) { visit(starts_[cell.y * size_.x + cell.x]); });
  };
  for (const MapBox& box : boxes) for_each_slot(box, [](uint32_t& count) { ++count; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  boxes_.resize(starts_.back());
  for (auto i = static_cast<uint32_t>(boxes.size()); i-- > 0;) {
    for_each_slot(boxes[i], [&](uint32_t& end) { boxes_[--end] = i; });
  }
}

void CellIndex::refuse_heaps(std::string_view key) const {
  constexpr uint32_t most = 256;
  for (int slot = 0; slot < size_.x * size_.y; ++slot) {
    if (starts_[slot + 1] - starts_[slot] <= most) continue;
    const Vec2 at = (Vec2{first_ + Int2{slot % size_.x, slot / size_.x}} + 0.5f) * cell_m_;
    throw InputError("{}: more than the limit of {} pieces lie together, at ({:.0f}, {:.0f})", key,
                     most, at.x, at.y);
  }
}

}  // namespace lowbeam
