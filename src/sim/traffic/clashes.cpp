// Which turns of a crossing get in each other's way, and where. It is found by sweeping the largest
// car along each, so it holds for a junction of any shape.
#include <algorithm>
#include <array>

#include "sim/traffic/lane_graph.hpp"

namespace lowbeam {
namespace {

constexpr float margin_m = 0.2f;
constexpr float least_stride_m = 1.5f;

struct Sweep {
  std::array<Rectangle, 96> footprints;
  size_t count = 0;
  float stride_m = 0;

  Sweep(const LaneGraph& graph, const Turn& turn) {
    const float length_m = turn.path.length_m + clear_of_crossing_m + largest_half_m.y;
    count = std::min(footprints.size(), 2 + static_cast<size_t>(length_m / least_stride_m));
    stride_m = ratio(length_m, count - 1);
    for (size_t i = 0; i < count; ++i) {
      const Vec2 front = on_map(graph.spot_on(turn, along_m(i) + half_wheelbase_m).position);
      const Vec2 rear = on_map(graph.spot_on(turn, along_m(i) - half_wheelbase_m).position);
      footprints[i] = {(front + rear) / 2.0f, normalize(front - rear), largest_half_m + margin_m};
    }
  }

  float along_m(size_t index) const {
    return static_cast<float>(index) * stride_m - largest_half_m.y;
  }
};

}  // namespace

LaneGraph::PackedClash& LaneGraph::clash_slot(uint32_t turn, uint32_t other) const {
  const Crossing& crossing = crossings_[lanes_[turns_[turn].from].crossing];
  return clashes_[crossing.first_clash + (turn - crossing.first_turn) * crossing.turn_count +
                  (other - crossing.first_turn)];
}

void LaneGraph::measure_clash(uint32_t a, uint32_t b) const {
  const Sweep first(*this, turns_[a]);
  const Sweep second(*this, turns_[b]);
  const float reach_m = 2 * length(largest_half_m + margin_m);
  Int2 low{first.count, second.count};
  Int2 high{-1};
  Vec2 lags_m{-INFINITY};
  for (size_t i = 0; i < first.count; ++i) {
    for (size_t k = 0; k < second.count; ++k) {
      const Rectangle& mine = first.footprints[i];
      const Rectangle& theirs = second.footprints[k];
      if (length_squared(mine.centre - theirs.centre) < square(reach_m) && mine.overlaps(theirs)) {
        low = glm::min(low, Int2{i, k});
        high = glm::max(high, Int2{i, k});
        const float lead_m = second.along_m(k) - first.along_m(i);
        lags_m = glm::max(lags_m, Vec2{lead_m, -lead_m});
      }
    }
  }
  const auto pack = [](const Sweep& sweep, int from, int to, float lag_m) {
    const auto decimetres = [](float m) { return static_cast<int16_t>(std::min(m, 3000.0f) * 10); };
    if (to < from) return PackedClash{0, 0};
    return PackedClash{decimetres(sweep.along_m(from) - sweep.stride_m),
                       decimetres(sweep.along_m(to) + sweep.stride_m),
                       decimetres(lag_m + sweep.stride_m / 2)};
  };
  clash_slot(a, b) = pack(first, low.x, high.x, lags_m.x);
  clash_slot(b, a) = pack(second, low.y, high.y, lags_m.y);
}

Clash LaneGraph::clash(uint32_t turn, uint32_t other) const {
  const PackedClash& packed = clash_slot(turn, other);
  // Always in one order, so that the bits do not depend on which car asked first.
  if (packed.from_dm > packed.to_dm) measure_clash(std::min(turn, other), std::max(turn, other));
  return {ratio(packed.from_dm, 10), ratio(packed.to_dm, 10), ratio(packed.lag_dm, 10)};
}

}  // namespace lowbeam
