#include "world/height_limits.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <numeric>
#include <utility>

namespace lowbeam {
namespace {

constexpr float tolerance_m = 0.004f;  // above a float's step at any height
constexpr uint32_t no_limit = UINT32_MAX;
constexpr size_t longest_ring = 1000;
constexpr size_t visits_per_height = 200;  // bounds the work, whatever the limits

}  // namespace

HeightLimits::HeightLimits(std::vector<Limit> limits, size_t heights)
    : limits_(std::move(limits)),
      by_from_(index_by(&Limit::from, heights)),
      by_to_(index_by(&Limit::to, heights)) {}

HeightLimits::Index HeightLimits::index_by(uint32_t Limit::* end, size_t heights) const {
  Index index{std::vector<uint32_t>(heights + 1), std::vector<uint32_t>(limits_.size())};
  for (const Limit& limit : limits_) ++index.starts[limit.*end];
  std::partial_sum(index.starts.begin(), index.starts.end(), index.starts.begin());
  for (uint32_t i = 0; i < limits_.size(); ++i) index.limits[--index.starts[limits_[i].*end]] = i;
  return index;
}

// Bellman-Ford with a queue, which starts in order of height so that most are visited once.
void HeightLimits::spread(std::span<float> heights_m, bool upward,
                          const auto& before_moving) const {
  const Index& index = upward ? by_to_ : by_from_;
  const float sign = upward ? -1 : 1;
  std::deque<uint32_t> waiting(heights_m.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::ranges::stable_sort(waiting, {}, [&](uint32_t i) { return sign * heights_m[i]; });
  std::vector<bool> is_waiting(heights_m.size(), true);
  for (size_t visits = visits_per_height * heights_m.size(); visits > 0 && !waiting.empty();
       --visits) {
    const uint32_t here = waiting.front();
    waiting.pop_front();
    is_waiting[here] = false;
    for (uint32_t k = index.starts[here]; k < index.starts[here + 1]; ++k) {
      const Limit& limit = limits_[index.limits[k]];
      const uint32_t there = upward ? limit.from : limit.to;
      const auto excess_m = [&] {
        return heights_m[limit.to] - heights_m[limit.from] - limit.rise_m;
      };
      if (excess_m() < tolerance_m) continue;
      before_moving(index.limits[k]);
      heights_m[there] -= sign * std::max(excess_m(), 0.0f);
      if (!is_waiting[there]) waiting.push_back(there);
      is_waiting[there] = true;
    }
  }
}

void HeightLimits::lower(std::span<float> heights_m) const {
  spread(heights_m, false, [](uint32_t) {});
}

void HeightLimits::raise(std::span<float> heights_m) const {
  spread(heights_m, true, [](uint32_t) {});
}

// Hildreth's method: each limit and floor in turn corrects the force that it exerts, which cannot
// be a pull. That is slow to finish, so half a cut and half a fill take up what is left.
void HeightLimits::fit(std::span<float> heights_m, std::span<const float> give,
                       std::span<const float> floors_m) {
  constexpr int most_passes = 600;
  constexpr float haste = 1.7f;
  std::vector<std::array<float, 2>> forces(limits_.size());  // at `rise_m`, and at `loosest_m`
  std::vector<float> lifts_m(heights_m.size());
  float moved_m = INFINITY;
  const auto press = [&](const Limit& limit, float rise_m, float most, float& force) {
    const float excess_m = heights_m[limit.to] - heights_m[limit.from] - rise_m;
    if (excess_m <= 0 && force == 0) return;
    const float both = give[limit.to] + give[limit.from];
    const float change = std::clamp(haste * excess_m / both, -force, std::max(most - force, 0.0f));
    force += change;
    heights_m[limit.to] -= change * give[limit.to];
    heights_m[limit.from] += change * give[limit.from];
    moved_m = std::max(moved_m, std::abs(change) * both);
  };
  for (int pass = 0; pass < most_passes && moved_m > 0.02f; ++pass) {
    moved_m = 0;
    for (size_t i = 0; i < limits_.size(); ++i) {
      const Limit& limit = limits_[i];
      press(limit, limit.rise_m, limit.strength_m, forces[i][0]);
      if (forces[i][0] > limit.strength_m / 2 || forces[i][1] > 0) {
        press(limit, limit.loosest_m, INFINITY, forces[i][1]);
      }
    }
    for (size_t i = 0; i < heights_m.size(); ++i) {
      const float change_m = std::max(floors_m[i] - heights_m[i], -lifts_m[i]);
      lifts_m[i] += change_m;
      heights_m[i] += change_m;
      moved_m = std::max(moved_m, std::abs(change_m));
    }
  }
  for (size_t i = 0; i < limits_.size(); ++i) {
    Limit& limit = limits_[i];
    if (forces[i][0] < limit.strength_m / 2) continue;
    const float wanted_m = heights_m[limit.to] - heights_m[limit.from];
    limit.rise_m = std::max(limit.rise_m, std::min(wanted_m, limit.loosest_m));
  }
  std::vector<float> cut_m(heights_m.begin(), heights_m.end());
  lower(cut_m);
  raise(heights_m);
  for (size_t i = 0; i < heights_m.size(); ++i) {
    heights_m[i] = std::max((heights_m[i] + cut_m[i]) / 2, floors_m[i]);
  }
  raise(heights_m);
}

void HeightLimits::loosen(std::span<const uint32_t> ring) {
  float lack_m = 0.05f;
  float room_m = 1e-6f;
  float negative_m = -1e-6f;
  for (const uint32_t i : ring) {
    lack_m -= limits_[i].rise_m;
    room_m += limits_[i].loosest_m - limits_[i].rise_m;
    negative_m += std::min(limits_[i].loosest_m, 0.0f);
  }
  if (lack_m <= 0) return;
  for (const uint32_t i : ring) {
    Limit& limit = limits_[i];
    limit.rise_m += (limit.loosest_m - limit.rise_m) * std::min(lack_m / room_m, 1.0f);
    if (lack_m > room_m && limit.loosest_m < 0) {
      limit.rise_m += (lack_m - room_m) * limit.loosest_m / negative_m;
      limit.loosest_m = limit.rise_m;
    }
  }
}

// An impossible ring holds a negative limit, and shows itself when the chain of causes that leads
// to that limit began with its own effect.
void HeightLimits::reconcile(std::vector<float> heights_m) {
  std::vector<uint32_t> cause(heights_m.size(), no_limit);
  std::vector<uint32_t> ring;
  spread(heights_m, false, [&](uint32_t moving) {
    const uint32_t moved = limits_[moving].to;
    cause[moved] = moving;
    if (limits_[moving].rise_m >= 0) return;
    ring.clear();
    for (uint32_t i = moving; i != no_limit && ring.size() < longest_ring;
         i = cause[limits_[i].from]) {
      ring.push_back(i);
      if (limits_[i].from != moved) continue;
      loosen(ring);
      cause[moved] = no_limit;
      return;
    }
  });
}

}  // namespace lowbeam
