#include "world/obstructions.hpp"

#include <algorithm>

#include "world/road_crossings.hpp"

namespace lowbeam {
namespace {

constexpr float passing_m = 3.9f;  // a deck, and a van under it
constexpr float overlap_m = 1.2f;
constexpr float steepest_grade = 0.33f;

bool share_a_junction(const Link& a, const Link& b) {
  const auto is_of_b = [&](const Link::End& end) {
    return end.junction != no_junction &&
           (end.junction == b.from.junction || end.junction == b.to.junction);
  };
  return is_of_b(a.from) || is_of_b(a.to);
}

bool collide(const RoadGraph& roads, const RoadSample& a, const RoadSample& b) {
  const float step_m = std::abs(b.surface_height(a.position) - a.height_m);
  if (step_m > passing_m) return false;
  if (a.junction != no_junction && b.junction != no_junction) return step_m > 1.5f;
  return step_m > 1 || !share_a_junction(roads.links()[a.link], roads.links()[b.link]);
}

}  // namespace

std::vector<bool> find_obstructed_links(const RoadGraph& roads) {
  std::vector<bool> obstructed(roads.links().size());
  // Heights that an author gave are taken on trust.
  const auto is_plain = [](const RoadSample& sample) { return sample.passage == Passage{}; };
  if (std::ranges::all_of(roads.samples(), is_plain)) return obstructed;
  for (const RoadSample& sample : roads.samples()) {
    if (std::abs(sample.grade) > steepest_grade) obstructed[sample.link] = true;
    if (sample.level == Level::Ground) continue;
    for_each_neighbour(roads, sample, -overlap_m, [&](uint32_t i, float) {
      const RoadSample& other = roads.samples()[i];
      if (is_abreast(other, sample.position) && collide(roads, sample, other)) {
        obstructed[sample.link] = obstructed[other.link] = true;
      }
    });
  }
  return obstructed;
}

}  // namespace lowbeam
