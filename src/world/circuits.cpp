#include "world/circuits.hpp"

#include <utility>

namespace lowbeam {

// Kosaraju's algorithm, with no recursion, since a path may be as long as the map has roads.
std::vector<uint32_t> find_circuits(size_t count, std::span<const Step> steps) {
  constexpr uint32_t unmarked = UINT32_MAX;
  // The steps that are still to be tried from each place, as linked lists.
  struct Edges {
    uint32_t Step::* end;
    std::vector<uint32_t> first;
    std::vector<uint32_t> next;
  };
  const auto list_edges = [&](uint32_t Step::* start, uint32_t Step::* end) {
    Edges edges{end, std::vector(count, unmarked), std::vector<uint32_t>(steps.size())};
    for (uint32_t i = 0; i < steps.size(); ++i) {
      edges.next[i] = std::exchange(edges.first[steps[i].*start], i);
    }
    return edges;
  };
  Edges onward = list_edges(&Step::from, &Step::to);
  Edges backward = list_edges(&Step::to, &Step::from);
  std::vector<uint32_t> finished;
  const auto flood = [&](Edges& edges, std::vector<uint32_t>& marks, uint32_t root) {
    if (marks[root] != unmarked) return;
    marks[root] = root;
    for (std::vector path{root}; !path.empty();) {
      uint32_t& untried = edges.first[path.back()];
      if (untried == unmarked) {
        finished.push_back(path.back());
        path.pop_back();
        continue;
      }
      const uint32_t there = steps[untried].*edges.end;
      untried = edges.next[untried];
      if (marks[there] == unmarked) {
        marks[there] = root;
        path.push_back(there);
      }
    }
  };
  std::vector seen(count, unmarked);
  std::vector circuits(count, unmarked);
  for (uint32_t i = 0; i < count; ++i) flood(onward, seen, i);
  for (size_t i = count; i-- > 0;) flood(backward, circuits, finished[i]);
  return circuits;
}

}  // namespace lowbeam
