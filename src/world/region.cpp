#include "world/region.hpp"

#include <algorithm>

#include "world/cells.hpp"

namespace lowbeam {
namespace {

constexpr float cell_m = 32;
constexpr float cell_reach_m = cell_m * 0.72f + far_from_edge_m;

bool is_left(Vec2 point, Vec2 from, Vec2 to) { return dot(point - from, left_of(to - from)) > 0; }

bool crosses(const Region::Edge& edge, Vec2 a, Vec2 b) {
  return is_left(edge.from, a, b) != is_left(edge.to, a, b) &&
         is_left(a, edge.from, edge.to) != is_left(b, edge.from, edge.to);
}

}  // namespace

Region::Region(const Rings& rings, Vec2 map_size_m) : limit_m_(map_size_m / 2.0f - 0.5f) {
  if (rings.empty()) return;
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};
  for (const std::vector<Vec2>& ring : rings) {
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      low = glm::min(low, to);
      high = glm::max(high, to);
      const Vec2 middle = glm::abs(from + to) / 2.0f;
      if (from != to && middle.x < limit_m_.x && middle.y < limit_m_.y) {
        edges_.push_back({from, to});
      }
      from = to;
    }
  }
  first_cell_ = cell_of(low - far_from_edge_m, cell_m);
  size_ = cell_of(high + far_from_edge_m, cell_m) - first_cell_ + 1;
  cells_.resize(static_cast<size_t>(size_.x) * size_.y + 1);
  mark_insides(rings);
  index_edges();
}

// A little off the true middle, so that no outline in round numbers passes through it.
Vec2 Region::middle_of(Int2 cell) const {
  const Vec2 nudge{0.0713f, 0.1379f};
  return glm::clamp((Vec2{first_cell_ + cell} + 0.5f) * cell_m, nudge - limit_m_, limit_m_) - nudge;
}

void Region::mark_insides(const Rings& rings) {
  std::vector<float> crossings;
  for (int row = 0; row < size_.y; ++row) {
    const float z = middle_of({0, row}).y;
    crossings.clear();
    for (const std::vector<Vec2>& ring : rings) {
      Vec2 from = ring.back();
      for (const Vec2 to : ring) {
        if ((from.y < z) != (to.y < z)) {
          crossings.push_back(mix(from.x, to.x, ramp(from.y, to.y, z)));
        }
        from = to;
      }
    }
    std::ranges::sort(crossings);
    size_t passed = 0;
    for (int column = 0; column < size_.x; ++column) {
      while (passed < crossings.size() && crossings[passed] < middle_of({column, row}).x) ++passed;
      cells_[row * size_.x + column].middle_inside = passed % 2 == 1;
    }
  }
}

void Region::index_edges() {
  std::vector<std::pair<uint32_t, uint32_t>> pairs;
  for (uint32_t i = 0; i < edges_.size(); ++i) {
    const auto [from, to] = edges_[i];
    for_each_cell(
        cell_of(glm::min(from, to) - far_from_edge_m, cell_m) - first_cell_,
        cell_of(glm::max(from, to) + far_from_edge_m, cell_m) - first_cell_, [&](Int2 cell) {
          // A middle that the border has moved is further from its cell's corners.
          if (distance_to_segment(middle_of(cell), from, to) < cell_reach_m + cell_m / 2) {
            pairs.emplace_back(cell.y * size_.x + cell.x, i);
          }
        });
  }
  std::ranges::sort(pairs);
  near_edges_.reserve(pairs.size());
  for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
    cells_[cell].first_edge = static_cast<uint32_t>(near_edges_.size());
    while (near_edges_.size() < pairs.size() && pairs[near_edges_.size()].first == cell) {
      near_edges_.push_back(pairs[near_edges_.size()].second);
    }
  }
}

// The point is on the same side as its cell's middle, unless an odd number of edges part them.
float Region::edge_distance(Vec2 point) const {
  if (cells_.empty()) return far_from_edge_m;
  point = glm::clamp(point, -limit_m_, limit_m_);
  const Int2 cell = cell_of(point, cell_m) - first_cell_;
  if (cell != glm::clamp(cell, Int2{0}, size_ - 1)) return far_from_edge_m;
  const size_t slot = cell.y * size_.x + cell.x;
  bool inside = cells_[slot].middle_inside;
  float least_m = far_from_edge_m;
  const Vec2 middle = middle_of(cell);
  for (uint32_t i = cells_[slot].first_edge; i < cells_[slot + 1].first_edge; ++i) {
    const Edge& edge = edges_[near_edges_[i]];
    least_m = std::min(least_m, distance_to_segment(point, edge.from, edge.to));
    inside = inside != crosses(edge, middle, point);
  }
  return inside ? -least_m : least_m;
}

}  // namespace lowbeam
