#include "world/city/outline.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "world/region.hpp"

namespace lowbeam {
namespace {

constexpr float speck_m2 = 1.5f;

bool crosses_ray(Vec2 from, Vec2 to, Vec2 point) {
  return (from.y > point.y) != (to.y > point.y) &&
         point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
}

// Each wall runs on for as long as the corners that it passes stay close to it.
Ring straightened(Ring ring, float slack_m) {
  const Vec2 first = ring[0];
  const auto from_first = [first](Vec2 point) { return length_squared(point - first); };
  std::ranges::rotate(ring, std::ranges::max_element(ring, {}, from_first));  // a true corner
  ring.push_back(ring[0]);
  Ring kept;
  for (size_t start = 0; start + 1 < ring.size();) {
    size_t end = start + 1;
    const auto is_close = [&](Vec2 point) {
      return distance_to_segment(point, ring[start], ring[end + 1]) < slack_m;
    };
    while (end + 1 < ring.size() &&
           std::ranges::all_of(std::span(ring).subspan(start + 1, end - start), is_close)) {
      ++end;
    }
    kept.push_back(ring[start]);
    start = end;
  }
  return kept;
}

// Rings may touch, so it is a point just within one that says what surrounds it.
Vec2 just_within(const Ring& ring) {
  size_t longest = 0;
  const auto edge = [&](size_t i) { return ring[(i + 1) % ring.size()] - ring[i]; };
  for (size_t i = 1; i < ring.size(); ++i) {
    if (length_squared(edge(i)) > length_squared(edge(longest))) longest = i;
  }
  return ring[longest] + edge(longest) * 0.47f +
         left_of(normalize(edge(longest))) * std::copysign(0.03f, area_of(ring));
}

// A rectangle that rings are cut against. Places on its rim run from 0 to 4, a side to each unit.
struct Cutter {
  // A stretch of a ring from where it leaves the rectangle to where it next comes in.
  struct Chain {
    Ring points;
    float start = 0;
    float end = 0;
  };
  struct Crossing {
    float share;  // of the edge
    size_t side;
  };

  explicit Cutter(const Rectangle& hole) : corners(ring_of(hole)) {}

  Vec2 side(size_t index) const { return corners[(index + 1) % 4] - corners[index]; }
  float depth(size_t index, Vec2 point) const {
    return turn_between(side(index), point - corners[index]);
  }
  bool holds(Vec2 point) const {
    return depth(0, point) > 0 && depth(1, point) > 0 && depth(2, point) > 0 && depth(3, point) > 0;
  }
  float place_of(size_t index, Vec2 point) const {
    const float share = dot(point - corners[index], side(index)) / length_squared(side(index));
    return static_cast<float>(index) + std::clamp(share, 0.0f, 0.99999f);
  }
  std::optional<std::array<Crossing, 2>> clip(Vec2 from, Vec2 to) const;
  bool cut(const Ring& ring, size_t first_outside);
  void join(Rings& rings);

  Ring corners;
  std::vector<Chain> chains;
};

// Where an edge comes in and goes out, by Cyrus and Beck's method. A side of 4 is its own end.
std::optional<std::array<Cutter::Crossing, 2>> Cutter::clip(Vec2 from, Vec2 to) const {
  Crossing in{-1, 4};
  Crossing out{2, 4};
  for (size_t i = 0; i < 4; ++i) {
    const float a = depth(i, from);
    const float b = depth(i, to);
    if (a <= 0 && b <= 0) return std::nullopt;
    if (a <= 0 && a / (a - b) > in.share) in = {a / (a - b), i};
    if (b <= 0 && a / (a - b) < out.share) out = {a / (a - b), i};
  }
  if (in.share >= out.share) return std::nullopt;
  return std::array{in, out};
}

// Returns whether the ring meets it.
bool Cutter::cut(const Ring& ring, size_t first_outside) {
  const size_t first_chain = chains.size();
  Chain chain;
  for (size_t i = first_outside; i < first_outside + ring.size(); ++i) {
    const Vec2 from = ring[i % ring.size()];
    const Vec2 to = ring[(i + 1) % ring.size()];
    if (!holds(from)) chain.points.push_back(from);
    const auto crossings = clip(from, to);
    if (!crossings) continue;
    const auto [in, out] = *crossings;
    if (in.side < 4) {
      chain.end = place_of(in.side, chain.points.emplace_back(mix(from, to, in.share)));
      chains.push_back(std::exchange(chain, {}));
    }
    if (out.side < 4) {
      chain.start = place_of(out.side, chain.points.emplace_back(mix(from, to, out.share)));
    }
  }
  if (chains.size() == first_chain) return false;
  Chain& first = chains[first_chain];
  first.start = chain.start;
  first.points.insert(first.points.begin(), chain.points.begin(), chain.points.end());
  return true;
}

// From the end of each chain, backward round the rim to the start of the next.
void Cutter::join(Rings& rings) {
  while (!chains.empty()) {
    Chain joined = std::move(chains.back());
    chains.back() = {.start = joined.start};
    for (bool closed = false; !closed;) {
      const auto gap = [&](const Chain& chain) { return wrap(joined.end - chain.start, 4); };
      const auto next = std::ranges::min_element(chains, {}, gap);
      for (int corner = static_cast<int>(joined.end);
           joined.end - static_cast<float>(corner) < gap(*next); --corner) {
        joined.points.push_back(corners[(corner + 4) % 4]);
      }
      closed = next->points.empty();
      joined.points.insert(joined.points.end(), next->points.begin(), next->points.end());
      joined.end = next->end;
      chains.erase(next);
    }
    rings.push_back(std::move(joined.points));
  }
}

}  // namespace

float area_of(std::span<const Vec2> ring) {
  float twice = 0;
  for (size_t i = 2; i < ring.size(); ++i) {
    twice += turn_between(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return twice / 2;
}

float area_of(const Rings& tidy) {
  float area = 0;
  for (const Ring& ring : tidy) area += area_of(ring);
  return area;
}

bool contains(const Rings& rings, Vec2 point) {
  bool inside = false;
  for_each_edge(rings, [&](Vec2 from, Vec2 to) { inside ^= crosses_ray(from, to, point); });
  return inside;
}

float edge_distance(const Rings& rings, Vec2 point) {
  float squared = INFINITY;
  for_each_edge(rings, [&](Vec2 from, Vec2 to) {
    squared = std::min(squared, length_squared(offset_from_segment(point, from, to)));
  });
  return contains(rings, point) ? -std::sqrt(squared) : std::sqrt(squared);
}

Rings tidied(Rings rings, float slack_m) {
  std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
  for (Ring& ring : rings) ring = straightened(std::move(ring), slack_m);
  std::erase_if(rings, [](const Ring& ring) { return std::abs(area_of(ring)) < speck_m2; });
  for (Ring& ring : rings) {
    const bool is_outer = rings.size() == 1 || contains(rings, just_within(ring));
    if (is_outer != (area_of(ring) > 0)) std::ranges::reverse(ring);
  }
  return rings;
}

bool is_tangled(const Rings& tidy) {
  constexpr float touching_m = 0.25f;
  const auto straddles = [](Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
    const float one = turn_between(to - from, a - from);
    const float other = turn_between(to - from, b - from);
    return one * other < 0 &&
           std::min(square(one), square(other)) > square(touching_m) * length_squared(to - from);
  };
  bool tangled = false;
  for_each_edge(tidy, [&](Vec2 from, Vec2 to) {
    for_each_edge(tidy, [&](Vec2 a, Vec2 b) {
      tangled = tangled || (straddles(from, to, a, b) && straddles(a, b, from, to));
    });
  });
  return tangled;
}

Ring ring_of(const Rectangle& rectangle) {
  const Vec2 aside = left_of(rectangle.forward) * rectangle.half_m.x;
  const Vec2 ahead = rectangle.forward * rectangle.half_m.y;
  const Vec2 centre = rectangle.centre;
  return {centre + ahead - aside, centre + ahead + aside, centre - ahead + aside,
          centre - ahead - aside};
}

Rectangle frame_of(const Rings& rings) {
  float longest = 0;
  for_each_edge(
      rings, [&](Vec2 from, Vec2 to) { longest = std::max(longest, length_squared(to - from)); });
  Rectangle best{.half_m = Vec2{INFINITY}};
  int tries_left = 8;
  for_each_edge(rings, [&](Vec2 origin, Vec2 to) {
    if (length_squared(to - origin) < longest / 2 || tries_left-- <= 0) return;
    const Vec2 across = normalize(to - origin);
    const Vec2 forward = -left_of(across);
    Vec2 low{0};
    Vec2 high{0};
    for_each_edge(rings, [&](Vec2 point, Vec2) {
      const Vec2 local{dot(point - origin, across), dot(point - origin, forward)};
      low = glm::min(low, local);
      high = glm::max(high, local);
    });
    const Vec2 half_m = (high - low) / 2.0f;
    if (half_m.x * half_m.y >= best.half_m.x * best.half_m.y) return;
    best = {origin + across * (low.x + half_m.x) + forward * (low.y + half_m.y), forward, half_m};
  });
  return best;
}

void subtract(Rings& tidy, const Rectangle& hole) {
  Cutter cutter(hole);
  const bool starts_inside = contains(tidy, cutter.corners[0]);
  std::erase_if(tidy, [&](const Ring& ring) {
    const auto outside = std::ranges::find_if(ring, [&](Vec2 at) { return !cutter.holds(at); });
    return outside == ring.end() || cutter.cut(ring, outside - ring.begin());
  });
  if (cutter.chains.empty() && starts_inside) {
    tidy.emplace_back(cutter.corners.rbegin(), cutter.corners.rend());
  }
  cutter.join(tidy);
}

}  // namespace lowbeam
