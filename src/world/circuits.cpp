#include "world/circuits.hpp"

namespace lowbeam {

// Kosaraju's algorithm, with no recursion, since a path may be as long as the map has roads.
std::vector<uint32_t> find_circuits(size_t count, std::span<const Step> steps) {
  constexpr uint32_t unmarked = UINT32_MAX;
  std::vector<std::vector<uint32_t>> onward(count);
  std::vector<std::vector<uint32_t>> backward(count);
  for (const Step step : steps) {
    onward[step.from].push_back(step.to);
    backward[step.to].push_back(step.from);
  }
  std::vector<uint32_t> finished;
  const auto flood = [&](auto& edges, std::vector<uint32_t>& marks, uint32_t root) {
    if (marks[root] != unmarked) return;
    marks[root] = root;
    for (std::vector path{root}; !path.empty();) {
      std::vector<uint32_t>& untried = edges[path.back()];
      if (untried.empty()) {
        finished.push_back(path.back());
        path.pop_back();
        continue;
      }
      if (marks[untried.back()] == unmarked) {
        marks[untried.back()] = root;
        path.push_back(untried.back());
      }
      untried.pop_back();
    }
  };
  std::vector seen(count, unmarked);
  std::vector circuits(count, unmarked);
  for (uint32_t i = 0; i < count; ++i) flood(onward, seen, i);
  for (size_t i = count; i-- > 0;) flood(backward, circuits, finished[i]);
  return circuits;
}

}  // namespace lowbeam
