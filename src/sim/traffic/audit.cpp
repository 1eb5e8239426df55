#include "sim/traffic/audit.hpp"

#include <algorithm>
#include <utility>

namespace lowbeam {

void TrafficAudit::watch(const Fleet& fleet) {
  if (fleet.now < next_step_) return;
  next_step_ = fleet.now + steps_per_second / 5;
  sightings_.clear();
  for (uint32_t i = 0; i < fleet.size(); ++i) {
    if (fleet.car(i).lane != no_index) sightings_.push_back({fleet.road_user(i), i});
  }
  record(fleet.time_s(), sightings_);
}

void TrafficAudit::record(double time_s, std::span<const Sighting> cars) {
  constexpr float progress_m = 10;
  for (const Sighting& seen : cars) {
    speeds_m_s_ += length(seen.velocity);
    ++speed_count_;
    if (seen.car >= halts_.size()) halts_.resize(seen.car + 1);
    Halt& halt = halts_[seen.car];
    if (distance(halt.spot, seen.footprint.centre) > progress_m) {
      halt = {seen.footprint.centre, time_s};
    }
    if (time_s - halt.since_s > longest_wait_s_) {
      longest_wait_s_ = time_s - halt.since_s;
      longest_wait_at_ = halt.spot;
    }
  }
  find_overlaps(cars);
}

// Sweep and prune, along a line that few streets are square to.
void TrafficAudit::find_overlaps(std::span<const Sighting> cars) {
  constexpr Vec2 axis{0.8f, 0.6f};
  constexpr float tallest_m = 2;
  const float reach_m = 2 * length(largest_half_m);
  sweep_.clear();
  for (uint32_t i = 0; i < cars.size(); ++i) {
    sweep_.emplace_back(dot(cars[i].footprint.centre, axis), i);
  }
  std::ranges::sort(sweep_);
  const auto before = std::exchange(touching_, {});
  for (size_t i = 0; i < sweep_.size(); ++i) {
    const Sighting& a = cars[sweep_[i].second];
    for (size_t k = i + 1; k < sweep_.size() && sweep_[k].first < sweep_[i].first + reach_m; ++k) {
      const Sighting& b = cars[sweep_[k].second];
      if (length_squared(a.footprint.centre - b.footprint.centre) < square(reach_m) &&
          std::abs(a.height_m - b.height_m) < tallest_m && a.footprint.overlaps(b.footprint)) {
        touching_.emplace_back(std::minmax(a.car, b.car));
        if (std::ranges::count(before, touching_.back()) == 0) ++collisions_;
      }
    }
  }
}

double TrafficAudit::mean_kmh() const {
  return speeds_m_s_ / std::max(speed_count_, 1.0) * kmh_per_m_s;
}

}  // namespace lowbeam
