#include "sim/traffic/driver.hpp"

namespace lowbeam {
namespace {

constexpr float walking_m_s = 1;
constexpr float emergency_m_s2 = 8;  // all that the tyres can do, so the player can still be hit
constexpr float clearance_m = 0.3f;
constexpr float squeezing_m = 0.1f;  // once on its way past, so that it does not lose heart halfway

// One that crosses or joins a driver's way is also where it is about to be.
Rectangle as_seen_from(Vec2 heading, const RoadUser& user) {
  constexpr float foresight_s = 1.3f;
  const float speed_m_s = length(user.velocity);
  const float along_m_s = dot(user.velocity, heading);
  if (speed_m_s < 2 || along_m_s > 0.97f * speed_m_s || along_m_s < -0.8f * speed_m_s) {
    return user.footprint;
  }
  const Vec2 way = user.velocity / speed_m_s;
  const float half_run_m = speed_m_s * foresight_s / 2;
  return {user.footprint.centre + way * half_run_m,
          way,
          {user.footprint.reach(left_of(way)), user.footprint.reach(way) + half_run_m}};
}

}  // namespace

Driver::Driver(Fleet& fleet, uint32_t index, std::span<const RoadUser> users)
    : fleet_(fleet),
      graph_(fleet.graph()),
      index_(index),
      car_(fleet.car(index)),
      traits_(fleet.traits(index)),
      half_m_(traits_.half_m.y),
      users_(users) {}

void Driver::catch_up() {
  const Motion motion = fleet_.motion(index_);
  car_.odometer_m = motion.along_m - car_.along_m + (car_.odometer_m > 2000 ? 0 : car_.odometer_m);
  car_.step = fleet_.now;
  car_.along_m = motion.along_m;
  car_.speed_m_s = motion.speed_m_s;
  if (motion.speed_m_s > walking_m_s) car_.moved_step = fleet_.now;
  car_.spot = on_map(fleet_.spot(car_, car_.along_m).position);

  const float squared = length_squared(car_.spot - users_.front().footprint.centre);
  const auto is_close = [&](const RoadUser& user) {
    return length_squared(car_.spot - user.footprint.centre) < square(near_m / 2);
  };
  if (squared < square(near_m) || std::ranges::any_of(users_.subspan(1), is_close)) {
    fleet_.set_remove(index_, Remove::Near);
    interval_steps_ = near_interval_steps;
  } else {
    fleet_.set_remove(index_, squared < square(district_m) ? Remove::InDistrict : Remove::Far);
  }
  if (car_.turn != no_index && car_.along_m > clear_of_crossing_m) fleet_.release_claim(index_);
  if (car_.sidestep.exists() && car_.along_m > car_.sidestep.back_m + car_.sidestep.ramp_m + 1) {
    fleet_.end_sidestep(index_);
  }
}

// Walks the way ahead in strides as long as the distance to the user, as a ray marcher does.
std::optional<Driver::Hindrance> Driver::find_hindrance(const TrafficCar& plan,
                                                        float reach_m) const {
  std::optional<Hindrance> nearest;
  const float nose_m = plan.along_m + half_m_;
  const float radius_m =
      traits_.half_m.x + (car_.sidestep.exists() || is_in_crossing() ? squeezing_m : clearance_m);
  reach_m = std::min(reach_m, graph_.lanes()[plan.lane].path.length_m + 1 - nose_m);
  for (const RoadUser& user : users_) {
    if (length_squared(user.footprint.centre - car_.spot) > square(reach_m + 30)) continue;
    for (float ahead_m = 0; ahead_m < reach_m;) {
      const Spot spot = fleet_.spot(plan, nose_m + ahead_m);
      const Vec2 heading = on_map(spot.forward);
      const Vec2 point =
          on_map(spot.position) + left_of(heading) * plan.sidestep.offset_m(nose_m + ahead_m);
      const float clear_m = as_seen_from(heading, user).edge_distance(point) - radius_m;
      if (clear_m < 0 && user.is_level_with(spot.position)) {
        nearest = {&user, ahead_m + std::max(0.0f, radius_m + clear_m),
                   dot(user.velocity, heading)};
        reach_m = ahead_m;
      }
      ahead_m += std::max(clear_m, 0.5f);
    }
  }
  return nearest;
}

void Driver::mind_hindrance(Pace& pace) {
  // Behind one that stands it leaves room to pull out, except in a crossing, which it wants to
  // clear.
  const float pulling_out_m = is_in_crossing() ? -1 : 4;
  car_.hindered = 0;
  if (!hindrance_) return;
  const float gap_m =
      hindrance_->gap_m - pulling_out_m * ramp(3, 1, std::abs(hindrance_->speed_m_s));
  const float accel_m_s2 =
      std::max(pace.behind_m_s2(gap_m, hindrance_->speed_m_s), -emergency_m_s2);
  if (accel_m_s2 >= pace.accel_m_s2) return;
  pace.limit(accel_m_s2);
  car_.hindered = 1;

  const bool is_startled = accel_m_s2 < -5 && car_.speed_m_s > 4;
  const bool is_fed_up = fleet_.waited_s(car_) > 4 && is_time_to(7 * steps_per_second) &&
                         (car_.turn != no_index || may_pass(lane().signal, fleet_.time_s() - 3, 3));
  if (hindrance_->user == users_.data() && (is_startled || is_fed_up) &&
      fleet_.now > car_.honk_step + 2 * steps_per_second) {
    car_.honk_step = fleet_.now + (is_startled ? steps_per_second : steps_per_second / 3);
  }
}

Pace Driver::free_pace() const {
  const Paths& paths = graph_.paths();
  Pace pace{car_.speed_m_s, traits_.accel_m_s2, static_cast<float>(interval_steps_) * step_s};
  // Drivers read the road a moment ahead, since they take that long to slow.
  const auto cruise_on = [&](const Path& path, float along_m) {
    const float soon_m = along_m + car_.speed_m_s * 0.7f;
    pace.cruise(traits_.haste *
                std::min(paths.speed_m_s(path, along_m), paths.speed_m_s(path, soon_m)));
  };
  const auto slow_for = [&](const Path& path, float within_m) {
    const float entry_m_s = traits_.haste * paths.points(path).front().speed_m_s;
    if (car_.speed_m_s > entry_m_s && within_m > 1) {
      Pace slowing = pace;
      slowing.slow_to(entry_m_s, within_m);
      pace.limit(std::max(slowing.accel_m_s2, -1.5f * comfortable_m_s2));
    }
  };
  if (car_.turn == no_index || car_.along_m >= 0) {
    cruise_on(lane().path, car_.along_m);
    return pace;
  }
  const Turn& turn = graph_.turns()[car_.turn];
  const float on_turn_m = car_.along_m + turn.path.length_m;
  if (on_turn_m >= 0) {
    cruise_on(turn.path, on_turn_m);
  } else {
    const Path& entry = graph_.lanes()[turn.from].path;
    cruise_on(entry, entry.length_m + on_turn_m);
    slow_for(turn.path, -on_turn_m);
  }
  slow_for(lane().path, -car_.along_m);
  return pace;
}

void Driver::follow_lanes(Pace& pace) const {
  const auto follow = [&](uint32_t lane_index, uint32_t ahead, float along_m) {
    const Bumper back = fleet_.leader(lane_index, ahead);
    pace.follow(back.along_m - along_m - half_m_, back.speed_m_s);
  };
  // One that is still in the same crossing is among the claims.
  const uint32_t ahead = car_.entries[0].ahead;
  const bool is_fellow_claim = car_.turn != no_index && ahead != no_index && ahead % 2 == 0 &&
                               fleet_.car(ahead / 2).turn != no_index;
  if (!is_fellow_claim) follow(car_.lane, ahead, car_.along_m);
  const Sidestep& sidestep = car_.sidestep;
  if (sidestep.other_lane != no_index && sidestep.borrows == 0) {
    follow(sidestep.other_lane, car_.entries[1].ahead, car_.along_m + sidestep.other_m);
  }
  pace.slow_to(0, to_line_m());
}

void Driver::think() {
  catch_up();
  if (car_.remove == Remove::Near) {
    hindrance_ = find_hindrance(car_, 14 + car_.speed_m_s * (headway_s + car_.speed_m_s / 5));
  }
  if (car_.turn != no_index) {
    reconsider_claim();
  } else {
    if (car_.next_turn == no_index) choose_turn();
    if (!car_.sidestep.exists() && is_time_to(2 * steps_per_second)) consider_changing_lane();
    if (!car_.sidestep.exists() && is_time_to(steps_per_second / 2)) consider_passing();
    if (!car_.sidestep.exists()) approach_crossing();
  }
  Pace pace = free_pace();
  follow_lanes(pace);
  if (car_.turn != no_index) follow_claims(pace);
  mind_hindrance(pace);
  car_.accel_m_s2 = pace.accel_m_s2;
}

}  // namespace lowbeam
