#include "import/osm/outlines.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "import/map_shapes.hpp"
#include "import/osm/projection.hpp"

namespace lowbeam::osm {
namespace {

using Chain = std::vector<uint32_t>;

float length_of(const Line& line) {
  float total_m = 0;
  for (size_t i = 1; i < line.size(); ++i) total_m += distance(line[i - 1], line[i]);
  return total_m;
}

// A way is in pieces where the file lacks its nodes.
std::vector<Chain> chains_of(const Map& map, std::span<const uint32_t> ways) {
  std::vector<Chain> chains;
  for (const uint32_t way : ways) {
    if (way == missing) continue;
    chains.emplace_back();
    for (const uint32_t node : map.ways[way].nodes) {
      if (node != missing) {
        chains.back().push_back(node);
      } else if (!chains.back().empty()) {
        chains.emplace_back();
      }
    }
  }
  std::erase_if(chains, [](const Chain& chain) { return chain.size() < 2; });
  return chains;
}

// From its last node on. A chain that has been used is left empty.
void extend(Chain& whole, std::vector<Chain>& chains,
            const std::multimap<uint32_t, size_t>& ending_at, bool directed, bool is_backward) {
  for (auto it = ending_at.lower_bound(whole.back());
       whole.front() != whole.back() && it != ending_at.end() && it->first == whole.back();) {
    Chain& next = chains[it++->second];
    if (next.empty() || (directed && (next.front() == whole.back()) == is_backward)) continue;
    if (next.front() != whole.back()) std::ranges::reverse(next);
    whole.insert(whole.end(), next.begin() + 1, next.end());
    next.clear();
    it = ending_at.lower_bound(whole.back());
  }
}

// Sutherland and Hodgman's method, for one side.
Line clipped_by(const Line& ring, int axis, float sign, float limit_m) {
  Line result;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 from = ring[i];
    const Vec2 to = ring[(i + 1) % ring.size()];
    const Vec2 past_m = Vec2{from[axis], to[axis]} * sign - limit_m;
    if (past_m.x <= 0) result.push_back(from);
    if ((past_m.x <= 0) == (past_m.y <= 0)) continue;
    result.push_back(mix(from, to, past_m.x / (past_m.x - past_m.y)));
    result.back()[axis] = sign * limit_m;
  }
  return result;
}

}  // namespace

Lines join_ways(const Map& map, std::span<const Vec2> points, std::span<const uint32_t> ways,
                bool directed) {
  std::vector<Chain> chains = chains_of(map, ways);
  std::multimap<uint32_t, size_t> ending_at;
  for (size_t i = 0; i < chains.size(); ++i) {
    ending_at.emplace(chains[i].front(), i);
    ending_at.emplace(chains[i].back(), i);
  }
  Lines lines;
  for (Chain& chain : chains) {
    if (chain.empty()) continue;
    Chain whole = std::exchange(chain, {});
    for (const bool is_backward : {false, true}) {
      extend(whole, chains, ending_at, directed, is_backward);
      std::ranges::reverse(whole);
    }
    const bool is_closed = whole.front() == whole.back();
    if (is_closed && whole.size() < 4) continue;
    Line& line = (is_closed ? lines.closed : lines.open).emplace_back();
    for (size_t i = is_closed ? 1 : 0; i < whole.size(); ++i) line.push_back(points[whole[i]]);
  }
  return lines;
}

bool close_gaps(Lines& lines) {
  constexpr float most_guessed = 0.4f;  // of what is known
  constexpr size_t most_lines = 500;
  if (lines.open.size() > most_lines) return false;
  while (!lines.open.empty()) {
    Line ring = std::move(lines.open.back());
    lines.open.pop_back();
    float known_m = length_of(ring);
    const auto gap_to = [&](const Line& line) {
      return std::min(distance(ring.back(), line.front()), distance(ring.back(), line.back()));
    };
    for (auto next = std::ranges::min_element(lines.open, {}, gap_to);
         next != lines.open.end() && gap_to(*next) < distance(ring.back(), ring.front());
         next = std::ranges::min_element(lines.open, {}, gap_to)) {
      if (gap_to(*next) < distance(ring.back(), next->front())) std::ranges::reverse(*next);
      known_m += length_of(*next);
      ring.insert(ring.end(), next->begin(), next->end());
      lines.open.erase(next);
    }
    const float round_m = length_of(ring) + distance(ring.back(), ring.front());
    if (round_m > (1 + most_guessed) * known_m) return false;
    lines.closed.push_back(std::move(ring));
  }
  return true;
}

float area_m2(const Line& ring) {
  float twice_m2 = 0;
  for (size_t i = 2; i < ring.size(); ++i) {
    twice_m2 += dot(left_of(ring[i - 1] - ring[0]), ring[i] - ring[0]);
  }
  return twice_m2 / 2;
}

Rings clipped(const Rings& rings, Vec2 half_m) {
  Rings result;
  for (Line ring : rings) {
    for (const int axis : {0, 1}) {
      for (const float sign : {1.0f, -1.0f}) ring = clipped_by(ring, axis, sign, half_m[axis]);
    }
    if (std::abs(area_m2(ring)) > 1) result.push_back(std::move(ring));
  }
  return result;
}

// Liang and Barsky's method.
std::vector<Line> clipped(const Line& line, Vec2 half_m) {
  std::vector<Line> pieces;
  bool goes_on = false;
  for (size_t i = 1; i < line.size(); ++i) {
    const Vec2 span = line[i] - line[i - 1];
    Vec2 within{0, 1};
    for (const int axis : {0, 1}) {
      const float run = span[axis] == 0 ? 1e-9f : span[axis];
      const Vec2 cuts = (Vec2{-half_m[axis], half_m[axis]} - line[i - 1][axis]) / run;
      within = {std::max(within.x, std::min(cuts.x, cuts.y)),
                std::min(within.y, std::max(cuts.x, cuts.y))};
    }
    const auto at = [&](float t) { return glm::clamp(line[i - 1] + span * t, -half_m, half_m); };
    if (within.x < within.y) {
      if (!goes_on) pieces.emplace_back(1, at(within.x));
      pieces.back().push_back(at(within.y));
    }
    goes_on = within.x < within.y && within.y == 1;
  }
  return pieces;
}

Line simplified(const Line& line, float tolerance_m) {
  constexpr size_t longest_run = 256;  // keeps the time in step with the length
  std::vector<Vec3> raised;
  std::vector<bool> kept;
  for (const Vec2 point : line) {
    kept.push_back(raised.size() % longest_run == 0 || raised.size() + 1 == line.size());
    raised.push_back(at_height(point, 0));
  }
  mark_needed(raised, tolerance_m, kept);
  Line result;
  for (size_t i = 0; i < line.size(); ++i) {
    const Vec2 point = to_centimetres(line[i]);
    if (kept[i] && (result.empty() || point != result.back())) result.push_back(point);
  }
  return result;
}

}  // namespace lowbeam::osm
