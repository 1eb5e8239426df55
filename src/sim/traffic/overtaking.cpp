// Changing lanes, by the rule MOBIL, and going round something that stands in the way.
#include "sim/traffic/driver.hpp"

namespace lowbeam {
namespace {

constexpr float safe_braking_m_s2 = 4;
constexpr float threshold_m_s2 = 0.2f;
constexpr float keep_to_kerb_m_s2 = 0.1f;
constexpr float signalling_s = 0.8f;  // it indicates for this long before it moves over
constexpr float shortest_ramp_m = 9;
constexpr float refused = -INFINITY;

// The model would accept less, behind a car that is pulling away.
float least_gap_m(float speed_m_s) { return standing_gap_m + 0.6f * speed_m_s; }

}  // namespace

bool Driver::is_clear_of_users(uint32_t lane, float along_m) const {
  if (car_.remove != Remove::Near) return true;
  const Spot spot = graph_.paths().spot(graph_.lanes()[lane].path, along_m);
  const Vec2 heading = on_map(spot.forward);
  return std::ranges::none_of(users_, [&](const RoadUser& user) {
    const float gaining_m_s = dot(user.velocity, heading) - car_.speed_m_s;
    const float behind_m = 4 + std::max(0.0f, 0.6f * car_.speed_m_s + 4 * gaining_m_s);
    const float ahead_m = 14 + std::max(0.0f, car_.speed_m_s - 4 * gaining_m_s);
    const Rectangle needed{on_map(spot.position) + heading * ((ahead_m - behind_m) / 2),
                           heading,
                           {traits_.half_m.x + 0.3f, (ahead_m + behind_m) / 2}};
    return user.is_level_with(spot.position) && needed.overlaps(user.footprint);
  });
}

// Its own gain in acceleration, less a share of the new follower's loss.
float Driver::gain_from(uint32_t target, float ramp_m) const {
  if (target == no_index) return refused;
  const Lane& other = graph_.lanes()[target];
  if (fleet_.count_in(target) >= other.berths) return refused;
  const float along_m = graph_.paths().level_with(lane().path, car_.along_m, other.path, false);
  const Neighbours gap = fleet_.around(target, along_m);
  if (fleet_.is_borrower(gap.behind)) return refused;
  const Pace pace = free_pace();
  const auto behind = [&](Bumper back, float at_m) {
    return std::min(pace.accel_m_s2,
                    pace.behind_m_s2(back.along_m - at_m - half_m_, back.speed_m_s));
  };

  const Bumper leader = fleet_.leader(car_.lane, car_.entries[0].ahead);
  if (leader.along_m - car_.along_m - half_m_ + 3 * leader.speed_m_s < ramp_m + 3) return refused;
  const Bumper new_leader = fleet_.leader(target, gap.ahead);
  if (new_leader.along_m - along_m - half_m_ + 3 * new_leader.speed_m_s < ramp_m + 3) {
    return refused;
  }
  const float there_m_s2 = behind(new_leader, along_m);
  if (there_m_s2 < -1 || new_leader.along_m - along_m - half_m_ < least_gap_m(car_.speed_m_s)) {
    return refused;
  }
  float gain_m_s2 = there_m_s2 - behind(leader, car_.along_m);
  if (hindrance_) {
    gain_m_s2 += std::max(0.0f, 0.2f * (lane().path.limit_m_s * 0.8f - hindrance_->speed_m_s));
  }

  if (gap.behind != no_index) {
    const Bumper nose = fleet_.bumper(gap.behind, 1);
    const float gap_m = along_m - half_m_ - nose.along_m;
    const float after_m_s2 = Pace{nose.speed_m_s}.behind_m_s2(gap_m, car_.speed_m_s);
    if (gap_m < least_gap_m(nose.speed_m_s) || after_m_s2 < -safe_braking_m_s2) return refused;
    gain_m_s2 += traits_.politeness * std::min(0.0f, after_m_s2);
  }
  return is_clear_of_users(target, along_m) ? gain_m_s2 : refused;
}

void Driver::change_lane(uint32_t target, float ramp_m) {
  const Lane& old_lane = lane();
  const float along_m =
      graph_.paths().level_with(old_lane.path, car_.along_m, graph_.lanes()[target].path, false);
  const Neighbours old_place = car_.entries[0];
  const Neighbours new_place = fleet_.around(target, along_m);
  fleet_.erase(2 * index_, car_.lane);
  fleet_.insert(2 * index_ + 1, car_.lane, old_place);
  fleet_.insert(2 * index_, target, new_place);
  car_.sidestep = {
      .shift_m = old_lane.width_m * graph_.kerb_side() * (target == old_lane.inner ? 1.0f : -1.0f),
      .ramp_m = ramp_m,
      .back_m = along_m + half_wheelbase_m + car_.speed_m_s * signalling_s,
      .other_lane = car_.lane,
      .other_m = car_.along_m - along_m};
  car_.lane = target;
  car_.along_m = along_m;
  choose_turn();
}

void Driver::consider_changing_lane() {
  if (lane().inner == no_index && lane().outer == no_index) return;
  float ramp_m = shortest_ramp_m + 2.4f * car_.speed_m_s;
  if (hindrance_ && hindrance_->user->is_standing()) {
    ramp_m = std::clamp(hindrance_->gap_m - car_.speed_m_s * signalling_s, shortest_ramp_m, ramp_m);
  }
  if (to_line_m() < ramp_m + car_.speed_m_s * signalling_s + horizon_m()) return;
  const float inward_m_s2 = gain_from(lane().inner, ramp_m) - keep_to_kerb_m_s2;
  // With nothing to lose, a car goes back toward the kerb only on a long road.
  const float homing_m_s2 = to_line_m() > 250 ? threshold_m_s2 + keep_to_kerb_m_s2 : 0;
  const float outward_m_s2 = gain_from(lane().outer, ramp_m) + homing_m_s2;
  if (std::max(inward_m_s2, outward_m_s2) > threshold_m_s2) {
    change_lane(inward_m_s2 > outward_m_s2 ? lane().inner : lane().outer, ramp_m);
  }
}

// Stands an entry in the next lane, where that lane's cars must wait until this one has gone by.
// `origin_m` is where the car's own distances start, along `own`.
bool Driver::borrow_lane(const Lane& own, float origin_m, Sidestep& sidestep) {
  constexpr float fair_wait_s = 8;
  const bool is_kerbward = sidestep.shift_m * graph_.kerb_side() > 0;
  const bool is_oncoming = !is_kerbward && own.inner == no_index;
  const uint32_t inward = is_oncoming ? own.oncoming : own.inner;
  const uint32_t other = is_kerbward ? own.outer : inward;
  if (other == no_index) return false;
  const auto across = [&](float along_m) {
    const float on_lane_m = origin_m + along_m;
    const float beyond_m = std::max(0.0f, on_lane_m - own.path.length_m);
    return graph_.paths().level_with(own.path, on_lane_m, graph_.lanes()[other].path, is_oncoming) +
           (is_oncoming ? -beyond_m : beyond_m);
  };
  const float tail_m = across(car_.along_m - half_m_);
  const float done_m = across(sidestep.back_m + sidestep.ramp_m + half_m_ / 2);
  const float hold_m = is_oncoming ? done_m - half_m_ : tail_m + 2 * half_m_;

  const Neighbours gap = fleet_.around(other, hold_m);
  uint32_t leaving = gap.ahead;
  while (fleet_.is_borrower(leaving)) leaving = fleet_.neighbours(leaving).ahead;
  if (fleet_.leader(other, leaving).along_m < std::max(tail_m, done_m)) return false;
  if (gap.behind != no_index && !fleet_.is_borrower(gap.behind)) {
    const Bumper nose = fleet_.bumper(gap.behind, 1);
    if (Pace{nose.speed_m_s}.behind_m_s2(hold_m - half_m_ - nose.along_m + 1, 0) < -1 ||
        (gap.ahead != leaving && fleet_.waited_s(fleet_.car(gap.behind / 2)) > fair_wait_s)) {
      return false;
    }
  }
  sidestep.other_lane = other;
  sidestep.other_m = hold_m;
  sidestep.borrows = 1;
  fleet_.insert(2 * index_ + 1, other, gap);
  return true;
}

// It tries a swerve within its own lane first, and then the lanes beside it. It must be back in its
// own by `limit_m`.
bool Driver::find_way_past(const Lane& own, float origin_m, float limit_m) {
  const std::optional hindrance = find_hindrance(car_, 10 + 2 * car_.speed_m_s);
  if (!hindrance || !hindrance->user->is_standing()) return false;
  const Rectangle& obstacle = hindrance->user->footprint;
  const float near_side_m = car_.along_m + half_m_ + hindrance->gap_m;
  const Spot spot = fleet_.spot(car_, near_side_m);
  const Vec2 heading = on_map(spot.forward);
  const float far_side_m =
      near_side_m + dot(obstacle.centre - on_map(spot.position), heading) + obstacle.reach(heading);
  const float ramp_m = std::max(shortest_ramp_m - 2, hindrance->gap_m);
  const float out_m = car_.along_m + half_wheelbase_m + ramp_m;
  const float back_m = std::max(far_side_m + 0.5f, out_m);
  const float end_m = back_m + ramp_m + 2;
  if (end_m > limit_m) return false;
  const Bumper leader = fleet_.leader(car_.lane, car_.entries[0].ahead);
  const bool can_borrow =
      car_.speed_m_s < 3 && leader.along_m + 2 * leader.speed_m_s > end_m + berth_m;

  TrafficCar plan = car_;
  const float slack_m = own.width_m / 2 - traits_.half_m.x - 0.1f;
  for (const float shift_m : {slack_m, own.width_m, own.width_m + slack_m}) {
    for (const float side : {-graph_.kerb_side(), graph_.kerb_side()}) {
      plan.sidestep = {shift_m * side, ramp_m, out_m, back_m};
      if (find_hindrance(plan, end_m - car_.along_m) ||
          (shift_m > slack_m && !(can_borrow && borrow_lane(own, origin_m, plan.sidestep)))) {
        continue;
      }
      car_.sidestep = plan.sidestep;
      hindrance_.reset();
      return true;
    }
  }
  return false;
}

// Near the end of its lane it must go round through the crossing, so it waits until that is empty,
// and long enough to know that it is not just in a queue.
void Driver::consider_passing() {
  constexpr float sure_after_s = 6;
  const Lane& own = lane();
  if (car_.remove != Remove::Near ||
      (hindrance_ && find_way_past(own, 0, car_.along_m + to_line_m()))) {
    return;
  }
  const bool is_green_and_settled =
      may_pass(own.signal, fleet_.time_s() - sure_after_s, sure_after_s + amber_s);
  if (to_line_m() > 30 || fleet_.waited_s(car_) < sure_after_s || !is_green_and_settled ||
      car_.entries[0].ahead != no_index || fleet_.latest_claim(own.crossing) != no_index) {
    return;
  }
  choose_turn();
  const Turn& turn = graph_.turns()[car_.next_turn];
  if (turn.is_tight || !has_room_after(car_.next_turn)) return;
  fleet_.claim(index_);
  const float limit_m = turn.side == 0 ? 0 : -turn.path.length_m / 3;
  if (!find_way_past(own, own.path.length_m + turn.path.length_m, limit_m)) {
    fleet_.withdraw_claim(index_);
  }
}

}  // namespace lowbeam
