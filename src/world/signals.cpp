#include "world/signals.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

bool is_within_cluster(const Link& link) {
  constexpr float car_room_m = 8;
  return link.to.mouth_m - link.from.mouth_m < car_room_m && link.from.junction != no_junction &&
         link.to.junction != no_junction;
}

}  // namespace

Cluster::Cluster(const RoadGraph& roads, const Junction& member) {
  junctions_[count_++] = static_cast<uint32_t>(&member - roads.junctions().data());
  for (size_t i = 0; i < count_; ++i) {
    for (const Arm& arm : roads.junctions()[junctions_[i]].arms) {
      const Link& link = roads.links()[arm.link];
      const uint32_t next = (arm.direction > 0 ? link.to : link.from).junction;
      if (is_within_cluster(link) && count_ < junctions_.size() &&
          std::ranges::count(junctions(), next) == 0) {
        junctions_[count_++] = next;
      }
    }
  }
  std::ranges::sort(std::span(junctions_).first(count_));
}

Signal signal_of(const RoadGraph& roads, const Junction& junction, size_t arm) {
  constexpr float all_red_s = 1.5f;
  constexpr float wave_m_s = 14;  // greens travel across the map at this speed
  constexpr float in_line_cosine = 0.8f;
  constexpr size_t max_phases = 4;
  if (!junction.signals) return {};

  std::array<Vec2, max_phases> axes{};
  std::array<float, max_phases> shares{};
  size_t phases = 0;
  const auto phase_of = [&](const Arm& of, size_t last) {
    size_t phase = 0;
    while (phase < last && std::abs(dot(axes[phase], of.heading)) < in_line_cosine) ++phase;
    return phase;
  };
  const Cluster cluster(roads, junction);
  for (const uint32_t member : cluster.junctions()) {
    for (const Arm& other : roads.junctions()[member].arms) {
      const RoadProfile& profile = roads.roads()[other.road].profile;
      const int lanes = profile.lanes(-other.direction);
      if (lanes == 0 || profile.is_narrow() || is_within_cluster(roads.links()[other.link]))
        continue;
      const size_t phase = phase_of(other, std::min(phases, max_phases - 1));
      if (phase == phases) axes[phases++] = other.heading;
      shares[phase] = std::max(shares[phase], lanes > 1 ? 3.0f : 2.0f);
    }
  }
  const size_t own = phase_of(junction.arms[arm], std::max<size_t>(phases, 1) - 1);
  const Vec2 place = roads.junctions()[cluster.junctions().front()].position;
  // With one phase, the rest of the cycle is for people.
  if (phases < 2) shares = {3, 1};
  const float period_s = phases > 2 ? 54 : 40;
  const float share_s = period_s / (shares[0] + shares[1] + shares[2] + shares[3]);
  float start_s = (place.x + place.y) / wave_m_s;
  for (size_t phase = 0; phase < own; ++phase) start_s += shares[phase] * share_s;
  return {period_s, start_s, shares[own] * share_s - amber_s - all_red_s};
}

}  // namespace lowbeam
