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

// A limit as something that pushes two heights toward each other.
struct Prop {
  static constexpr float haste = 1.7f;  // overshooting speeds a long chain

  uint32_t from;
  uint32_t to;
  float rise_m;
  float strength_m;
  float from_give;
  float to_give;
  uint32_t limit = no_limit;
  float force = 0;
  float stiffness = haste / (from_give + to_give);

  bool touches(const Prop& other) const {
    return from == other.from || from == other.to || to == other.from;
  }
  float excess_m(std::span<const float> heights_m) const {
    return heights_m[to] - heights_m[from] - rise_m;
  }
  bool is_slack(std::span<const float> heights_m) const {
    return force == 0 && excess_m(heights_m) <= -0.1f;
  }

  // Returns how far the heights moved.
  float push(std::span<float> heights_m) {
    const float wanted = force + excess_m(heights_m) * stiffness;
    const float change = std::min(std::max(wanted, 0.0f), strength_m) - force;
    force += change;
    heights_m[to] -= change * to_give;
    heights_m[from] += change * from_give;
    return std::abs(change) * (from_give + to_give);
  }
};

// Neighbours in the list share a height. Dealt into hands, one need not wait for the other's
// result.
using Hands = std::array<std::vector<Prop*>, 3>;

// Pushes each once, and deals those that are in play. Returns the furthest that any moved. A small
// network settles in any order, but a town's may not, so there each run of neighbours is dealt
// afresh: an edit then leaves the order elsewhere, and so the heights, alone.
float push_and_deal(std::span<Prop> props, std::span<float> heights_m, Hands& hands) {
  const bool is_small = heights_m.size() < 3000;
  for (std::vector<Prop*>& hand : hands) hand.clear();
  float moved_m = 0;
  const Prop* last = nullptr;
  size_t place = 0;
  for (Prop& prop : props) {
    if (prop.is_slack(heights_m)) continue;
    moved_m = std::max(moved_m, prop.push(heights_m));
    if (prop.is_slack(heights_m)) continue;
    place = last != nullptr && (is_small || prop.touches(*last)) ? place + 1 : 0;
    last = hands[place % hands.size()].emplace_back(&prop);
  }
  return moved_m;
}

// Most are slack, so only those in play are visited between one full pass and the next.
void push_until_settled(std::span<Prop> props, std::span<float> heights_m) {
  constexpr int most_rounds = 24;
  constexpr size_t passes_per_round = 20;
  constexpr float settled_m = 0.02f;
  Hands in_play;
  for (int round = 0; round < most_rounds; ++round) {
    if (push_and_deal(props, heights_m, in_play) < settled_m) return;
    for (size_t turn = 0; turn < passes_per_round * in_play.size(); ++turn) {
      for (Prop* prop : in_play[turn % in_play.size()]) prop->push(heights_m);
    }
  }
}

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
  std::vector<std::pair<float, uint32_t>> order(heights_m.size());
  for (uint32_t i = 0; i < order.size(); ++i) order[i] = {sign * heights_m[i], i};
  std::ranges::sort(order);
  std::deque<uint32_t> waiting;
  for (const auto& [height_m, i] : order) waiting.push_back(i);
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

// Hildreth's method: each limit in turn corrects the force that it exerts, which cannot be a pull.
void HeightLimits::share_out(std::span<float> heights_m, std::span<const float> give,
                             std::span<const float> floors_m) {
  // One more height, fixed at zero, turns each floor into a limit.
  std::vector<float> working_m(heights_m.begin(), heights_m.end());
  const auto zero = static_cast<uint32_t>(working_m.size());
  working_m.push_back(0);
  std::vector<Prop> props;
  props.reserve(2 * limits_.size() + zero);
  for (uint32_t i = 0; i < limits_.size(); ++i) {
    const auto& [from, to, rise_m, loosest_m, strength_m] = limits_[i];
    props.push_back({from, to, rise_m, strength_m, give[from], give[to], i});
    if (strength_m < INFINITY)
      props.push_back({from, to, loosest_m, INFINITY, give[from], give[to]});
  }
  for (uint32_t i = 0; i < zero; ++i) {
    if (floors_m[i] > heights_m[i] - 30)
      props.push_back({i, zero, -floors_m[i], INFINITY, give[i], 0});
  }
  push_until_settled(props, working_m);
  for (const Prop& prop : props) {
    if (prop.force < prop.strength_m / 2) continue;
    Limit& limit = limits_[prop.limit];
    limit.rise_m =
        std::min(limit.rise_m + std::max(prop.excess_m(working_m), 0.0f), limit.loosest_m);
  }
  std::copy_n(working_m.begin(), zero, heights_m.begin());
}

// Sharing out is slow to finish, so half a cut and half a fill take up what it leaves.
void HeightLimits::fit(std::span<float> heights_m, std::span<const float> give,
                       std::span<const float> floors_m) {
  share_out(heights_m, give, floors_m);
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
