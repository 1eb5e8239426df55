#include "world/reach.hpp"

#include <algorithm>

#include "world/circuits.hpp"
#include "world/wayfinder.hpp"

namespace lowbeam {
namespace {

std::vector<Step> steps_of(const RoadGraph& roads) {
  std::vector<Step> steps;
  for (uint32_t i = 0; i < 2 * roads.links().size(); ++i) {
    const Way way = Way::from_index(i);
    if (profile_of(roads, way).lanes(way.direction) == 0) continue;
    for_each_way_after(roads, way, [&](Way next) { steps.push_back({i, next.index()}); });
  }
  return steps;
}

// A way with no step to its own circuit is on none. With no circuit at all, the number is of none.
uint32_t longest_of(const RoadGraph& roads, std::span<const uint32_t> circuits,
                    std::span<const Step> steps) {
  std::vector<bool> goes_round(circuits.size());
  for (const Step step : steps) {
    if (circuits[step.from] == circuits[step.to]) goes_round[step.from] = true;
  }
  std::vector<float> lengths_m(circuits.size() + 1);
  lengths_m.back() = 1;
  for (uint32_t i = 0; i < circuits.size(); ++i) {
    if (goes_round[i]) lengths_m[circuits[i]] += length_of(roads, Way::from_index(i));
  }
  return static_cast<uint32_t>(std::ranges::max_element(lengths_m) - lengths_m.begin());
}

}  // namespace

Reach::Reach(const RoadGraph& roads, const std::vector<bool>& obstructed) {
  const size_t ways = 2 * roads.links().size();
  std::vector<Step> steps = steps_of(roads);
  std::erase_if(steps, [&](Step step) { return obstructed[Way::from_index(step.to).link]; });
  parts_ = find_circuits(ways, steps);
  longest_part_ = longest_of(roads, parts_, steps);
  std::erase_if(steps, [](Step step) { return step.from == (step.to ^ 1); });
  circuits_ = find_circuits(ways, steps);
  longest_circuit_ = longest_of(roads, circuits_, steps);
}

}  // namespace lowbeam
