#include "canvas/outline_filler.hpp"

namespace lowbeam {

void OutlineFiller::add_ring(std::span<const Vec2> ring) {
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[(i + 1) % ring.size()];
    if (a.y != b.y) edges_.push_back(a.y < b.y ? Edge{a, b} : Edge{b, a});
    levels_.push_back(a.y);
  }
}

// A trapezoid grows down through the bands for as long as it has the same two sides.
void OutlineFiller::fill_band(float top, float bottom) {
  crossings_.clear();
  for (size_t i = 0; i < edges_.size(); ++i) {
    if (edges_[i].top.y > top || edges_[i].bottom.y < bottom) continue;
    const std::pair crossing{edges_[i].at((top + bottom) / 2).x, i};
    crossings_.insert(std::ranges::lower_bound(crossings_, crossing), crossing);
  }
  for (size_t i = 0; i + 1 < crossings_.size(); i += 2) {
    Edge& left = edges_[crossings_[i].second];
    const size_t partner = crossings_[i + 1].second;
    if (left.partner != partner || facets_[left.facet][3].y != top) {
      left.partner = partner;
      left.facet = facets_.size();
      facets_.push_back({left.at(top), edges_[partner].at(top)});
    }
    facets_[left.facet][2] = edges_[partner].at(bottom);
    facets_[left.facet][3] = left.at(bottom);
  }
}

std::span<const Facet> OutlineFiller::fill() {
  facets_.clear();
  std::ranges::sort(levels_);
  for (size_t i = 1; i < levels_.size(); ++i) {
    if (levels_[i - 1] < levels_[i]) fill_band(levels_[i - 1], levels_[i]);
  }
  edges_.clear();
  levels_.clear();
  return facets_;
}

}  // namespace lowbeam
