#include "world/road_knots.hpp"

#include <numeric>

namespace lowbeam {
namespace {

constexpr float knot_spacing_m = 7;

// Where a bridge or tunnel ends at a junction, the junction is in the open.
RoadSample knot_at(const RoadGraph& roads, const Junction& junction) {
  RoadSample knot = roads.samples()[junction.samples.front()];
  size_t built = 0;
  Passage open;
  for (const Arm& arm : junction.arms) {
    const Passage passage = roads.at({arm.road, arm.stop_at_m()}).passage;
    if (passage.structure == Structure::Open) {
      open = passage;
    } else {
      knot.passage = passage;
      ++built;
    }
  }
  if (2 * built <= junction.arms.size()) knot.passage = open;
  knot.position = junction.position;
  return knot;
}

}  // namespace

RoadKnots::RoadKnots(const RoadGraph& roads) : roads_(&roads) {
  for (const Junction& junction : roads.junctions()) knots_.push_back(knot_at(roads, junction));
  for (const Link& link : roads.links()) {
    const auto add_knot = [&](float at_m, uint32_t junction) {
      if (junction != no_junction) return junction;
      knots_.push_back(roads.at({link.road, at_m}));
      return static_cast<uint32_t>(knots_.size() - 1);
    };
    const auto index = static_cast<uint32_t>(link_starts_.size());
    link_starts_.push_back(static_cast<uint32_t>(spans_.size()));
    const float length_m = std::max(link.to.at_m - link.from.at_m, 0.1f);
    const int count = std::max(1, static_cast<int>(std::round(length_m / knot_spacing_m)));
    const float step_m = ratio(length_m, count);
    const uint32_t first = add_knot(link.from.at_m, link.from.junction);
    const bool is_ring = roads.roads()[link.road].closed && link.to.junction == no_junction;
    uint32_t before = first;
    for (int i = 1; i <= count; ++i) {
      const float at_m = link.from.at_m + step_m * static_cast<float>(i);
      const uint32_t knot = i == count && is_ring
                                ? first
                                : add_knot(at_m, i == count ? link.to.junction : no_junction);
      spans_.push_back({before, knot, index, step_m, at_m - step_m / 2});
      before = knot;
    }
  }
  link_starts_.push_back(static_cast<uint32_t>(spans_.size()));

  knot_starts_.resize(knots_.size() + 1);
  for (const Span& span : spans_) {
    for (const uint32_t knot : {span.from, span.to}) ++knot_starts_[knot];
  }
  std::partial_sum(knot_starts_.begin(), knot_starts_.end(), knot_starts_.begin());
  spans_at_knots_.resize(2 * spans_.size());
  for (uint32_t i = 0; i < spans_.size(); ++i) {
    for (const uint32_t knot : {spans_[i].from, spans_[i].to}) {
      spans_at_knots_[--knot_starts_[knot]] = i;
    }
  }
}

RoadKnots::Between RoadKnots::locate(const RoadSample& sample) const {
  const Road& road = roads_->roads()[sample.road];
  const Link& link = roads_->links()[sample.link];
  float along_m = sample.along_m - link.from.at_m;
  if (road.closed) along_m = wrap(along_m + road.spacing_m, road.length_m) - road.spacing_m;
  const uint32_t first = link_starts_[sample.link];
  const auto count = static_cast<float>(link_starts_[sample.link + 1] - first);
  const float place = std::clamp(along_m / spans_[first].length_m, 0.0f, count);
  const float whole = std::min(std::floor(place), count - 1);
  return {&spans_[first + static_cast<uint32_t>(whole)], place - whole};
}

std::vector<uint32_t> RoadKnots::measure_from(std::span<const uint32_t> starts, float limit_m,
                                              std::span<float> distances_m) const {
  std::vector<uint32_t> reached(starts.begin(), starts.end());
  for (const uint32_t knot : starts) distances_m[knot] = 0;
  // Spans are of much the same length, so few knots are reached twice.
  for (size_t next = 0; next < reached.size(); ++next) {
    const uint32_t knot = reached[next];
    for (uint32_t i = knot_starts_[knot]; i < knot_starts_[knot + 1]; ++i) {
      const Span& span = spans_[spans_at_knots_[i]];
      const uint32_t other = span.from == knot ? span.to : span.from;
      const float distance_m = distances_m[knot] + span.length_m;
      if (distance_m > limit_m || distance_m >= distances_m[other]) continue;
      distances_m[other] = distance_m;
      reached.push_back(other);
    }
  }
  return reached;
}

}  // namespace lowbeam
