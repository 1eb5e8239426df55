#include "import/map_chains.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

// The edge by which a road carries on through a node, if it does.
const Network::Edge* onward(const Network& network, uint32_t from, uint32_t node) {
  const std::vector<Network::Edge>& edges = network.nodes()[node].edges;
  const Network::Edge& back = *std::ranges::find(edges, from, &Network::Edge::to);
  const bool plain = edges.size() == 2;
  if (back.kind == RoadClass::Ramp && !plain) return nullptr;
  const float through_junction = back.kind == RoadClass::Street ? -0.985f : -0.9f;
  const float straightest = plain ? -0.75f : through_junction;
  const auto found = std::ranges::find_if(edges, [&](const Network::Edge& edge) {
    return edge.kind == back.kind &&
           dot(network.heading(node, edge), network.heading(node, back)) < straightest;
  });
  return found == edges.end() ? nullptr : &*found;
}

// Half a metre is too little to see in a street, and keeps the file small.
Vec3 rounded(const Network::Node& node) {
  const bool minor = std::ranges::all_of(
      node.edges, [](const Network::Edge& edge) { return edge.kind == RoadClass::Street; });
  const Vec3 per_m{minor ? 2 : 10, 10, minor ? 2 : 10};
  return glm::round(node.position * per_m) / per_m;
}

RoadSpec road_through(const Network& network, const std::vector<uint32_t>& chain, RoadClass kind) {
  constexpr float rise_weight = 5;
  constexpr float least_gap_m = 10.5f;
  Line line;
  std::vector<bool> fixed;
  for (const uint32_t node : chain) {
    line.push_back(network.nodes()[node].position * Vec3{1, rise_weight, 1});
    fixed.push_back(network.nodes()[node].edges.size() > 2);
  }
  fixed.front() = true;
  fixed.back() = true;
  std::vector<bool> kept = fixed;
  mark_needed(line, kind == RoadClass::Street ? 1.1f : 0.55f, kept);
  // A spline bellies out along a straight that is much longer than the span beside it.
  for (size_t before = 0, at = 0, next = 1; next < line.size(); ++next) {
    if (!kept[next]) continue;
    const size_t first = at - before;
    const size_t second = next - at;
    const bool bends = at > 0 && dot(normalize(line[at] - line[before]),
                                     normalize(line[next] - line[at])) < 0.998f;
    if (bends && second > 3 * first) kept[at + std::max<size_t>(2, first)] = true;
    if (bends && first > 3 * second) kept[at - std::max<size_t>(2, second)] = true;
    before = std::exchange(at, next);
  }

  RoadSpec road{.closed = chain.front() == chain.back(), .profile = default_profile(kind)};
  for (size_t i = 0; i < chain.size(); ++i) {
    const Vec3 point = rounded(network.nodes()[chain[i]]);
    const auto is_near = [&](Vec2 other) { return distance(other, on_map(point)) < least_gap_m; };
    const bool crowded =
        !fixed[i] && (is_near(road.points.back()) ||
                      (fixed[i + 1] && is_near(on_map(rounded(network.nodes()[chain[i + 1]])))));
    if (!kept[i] || crowded) continue;
    road.points.push_back(on_map(point));
    road.rises_m.push_back(point.y);
  }
  // All that is left of an expressway with no room to rise.
  if (kind == RoadClass::Expressway && std::ranges::max(road.rises_m) == 0) {
    road.profile = default_profile(RoadClass::Avenue);
  }
  return road;
}

// A ring's first point is always kept, so it must not be one just beside a junction.
void start_ring_at_junction(const Network& network, std::vector<uint32_t>& ring) {
  ring.pop_back();
  std::ranges::rotate(ring, std::ranges::find_if(ring, [&](uint32_t node) {
                        return network.nodes()[node].edges.size() > 2;
                      }));
  ring.push_back(ring.front());
}

}  // namespace

std::vector<RoadSpec> roads_of(const Network& network) {
  std::vector<RoadSpec> roads;
  std::set<std::pair<uint32_t, uint32_t>> used;
  const auto take = [&](uint32_t a, uint32_t b) {
    return used.emplace(std::min(a, b), std::max(a, b)).second;
  };
  for (uint32_t start = 0; start < network.nodes().size(); ++start) {
    for (const Network::Edge& first : network.nodes()[start].edges) {
      if (!first.outward || !take(start, first.to)) continue;
      std::vector<uint32_t> chain{start, first.to};
      for (int end = 0; end < 2; ++end) {
        while (const Network::Edge* edge = onward(network, chain[chain.size() - 2], chain.back())) {
          if (!take(chain.back(), edge->to)) break;
          chain.push_back(edge->to);
        }
        std::ranges::reverse(chain);
      }
      if (chain.front() == chain.back()) start_ring_at_junction(network, chain);
      roads.push_back(road_through(network, chain, first.kind));
    }
  }
  return roads;
}

}  // namespace lowbeam
