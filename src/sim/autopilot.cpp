#include "sim/autopilot.hpp"

#include "sim/assists.hpp"
#include "sim/traffic/advice.hpp"

namespace lowbeam {
namespace {

constexpr float cruise_m_s = 25;
constexpr float walking_m_s = 2.5f;
constexpr float cornering_m_s2 = 4.6f;
constexpr float braking_m_s2 = 4.0f;
constexpr float give_up_s = 6;
constexpr float patience_s = 90;         // in a queue
constexpr float close_quarters_m_s = 8;  // below this it minds what it might touch
constexpr uint32_t steps_per_look = 4;

}  // namespace

// The fastest speed from which every bend and limit ahead can still be reached slowly enough.
float Autopilot::target_speed_m_s(const Simulation& simulation) const {
  const float caution = 1 - 0.22f * simulation.state().weather.soak;
  // A city's signals and queues hold it up for a third of the time.
  const float haste = simulation.world().has_city() ? 1.25f : 1;
  float squared = square(cruise_m_s) * caution;
  const auto slow_to = [&](float speed_squared, float within_m) {
    squared =
        std::min(squared, speed_squared + 2 * braking_m_s2 * caution * std::max(0.0f, within_m));
  };
  for (size_t i = Route::behind; i < Route::size; ++i) {
    const float within_m = (static_cast<float>(i - Route::behind) - 3) * sample_spacing_m;
    slow_to(std::max(square(walking_m_s), cornering_m_s2 * caution / (route_.bend(i) + 1e-4f)),
            within_m);
    slow_to(square(route_.speed_limit_m_s(i) * haste), within_m);
  }
  return std::sqrt(squared);
}

bool Autopilot::gives_up(const Simulation& simulation) {
  const CarState& car = simulation.state().car;
  const bool lost = distance(on_map(car.body.pose.position), route_.point(Route::behind)) > 15;
  const bool is_waiting = (clear_m_s_ < 1 || opening_.is_by_traffic) && !lost &&
                          !simulation.traffic().is_wreck_ahead_of(car.body.pose);
  float fretting = manoeuvre_ && !lost ? 0.3f : 1;
  if (is_waiting) fretting = give_up_s / patience_s;
  const bool is_stuck = std::abs(car.local_velocity().z) < 0.7f || lost;
  stuck_s_ = is_stuck ? stuck_s_ + step_s * fretting : 0;
  return stuck_s_ > give_up_s;
}

// Pure pursuit: it steers along the arc that meets the line a little way ahead.
Vec2 Autopilot::aim_from(Vec2 position, float speed_m_s) const {
  const float look_m = 4 + 0.42f * std::abs(speed_m_s);
  size_t next = Route::behind + 1;
  while (next + 1 < Route::size && distance(position, route_.point(next)) < look_m) ++next;
  const float near_m = std::min(distance(position, route_.point(next - 1)), look_m - 0.01f);
  const float far_m = std::max(distance(position, route_.point(next)), look_m);
  return mix(route_.point(next - 1), route_.point(next), ramp(near_m, far_m, look_m)) - position;
}

// From scenery at once, and from a car that waits for it only when that has gone on for a while.
bool Autopilot::must_back_off(const Simulation& simulation) {
  constexpr float standoff_s = 5;
  const CarState& car = simulation.state().car;
  const Fleet& fleet = simulation.traffic().fleet();
  const auto waits_for_it = [&](uint32_t i) {
    const RoadUser other = fleet.road_user(i);
    const Vec2 offset = other.footprint.centre - on_map(car.body.pose.position);
    const Vec2 heading = on_map(car.body.pose.forward());
    return length(offset) < 11 && dot(offset, heading) > 1 && other.is_standing() &&
           dot(other.footprint.forward, heading) < 0.8f;
  };
  const auto is_hindered = [&](uint32_t i) {
    return fleet.car(i).hindered != 0 && waits_for_it(i);
  };
  if (manoeuvre_ || std::abs(car.local_velocity().z) > 0.3f) {
    blocked_s_ = 0;
    return false;
  }
  if (opening_.room_m == 0 && !opening_.is_by_traffic) return clear_m_s_ > 1;
  blocked_s_ = std::ranges::any_of(fleet.near_cars(), is_hindered) ? blocked_s_ + step_s : 0;
  return blocked_s_ > standoff_s;
}

std::optional<Controls> Autopilot::manoeuvre(const Simulation& simulation, float bearing_rad) {
  const float speed_m_s = simulation.state().car.local_velocity().z;
  const bool is_blocked = must_back_off(simulation);
  if (!manoeuvre_ &&
      (is_blocked || (std::abs(bearing_rad) > 1.1f && speed_m_s < 2 * walking_m_s))) {
    // Right round, it turns across the road and not over the kerb.
    const float side = std::abs(bearing_rad) > 2.4f ? -simulation.world().roads().kerb_side()
                                                    : std::copysign(1.0f, bearing_rad);
    manoeuvre_.emplace(side, is_blocked);
    opening_ = {};
  }
  if (!manoeuvre_) return std::nullopt;
  const std::optional<Controls> controls = manoeuvre_->drive(simulation, bearing_rad);
  if (!controls) manoeuvre_.reset();
  return controls;
}

Controls Autopilot::follow(const Simulation& simulation, float curvature) {
  constexpr float understeer_s2_m = 0.0016f;
  const CarSpec& spec = simulation.car_spec();
  const float speed_m_s = simulation.state().car.local_velocity().z;
  const float wheel_rad =
      exact::atan(curvature * (spec.shape.wheelbase_m + understeer_s2_m * square(speed_m_s)));
  float steer = std::clamp(wheel_rad / steering_range_rad(spec, speed_m_s), -1.0f, 1.0f);
  if (simulation.state().step % steps_per_look == 0) {
    opening_ = speed_m_s < close_quarters_m_s ? find_opening(simulation, steer) : Opening{steer};
    swerve_ = opening_.steer - steer;
  }
  steer += swerve_;
  const float clear_m_s = std::min({clear_m_s_, std::sqrt(braking_m_s2 * opening_.room_m),
                                    swerve_ == 0 ? INFINITY : walking_m_s});
  if (speed_m_s < -0.5f) return {.steer = steer, .throttle = 0.7f};
  // The brake alone, at rest, would select reverse.
  if (clear_m_s < 0.3f && speed_m_s < 1) return {.steer = steer, .brake = 0.5f, .handbrake = true};
  const float shortfall_m_s = std::min(target_speed_m_s(simulation), clear_m_s) - speed_m_s;
  const float climb = 1.5f * simulation.state().car.body.pose.forward().y;
  const float for_bends = -0.25f * (shortfall_m_s + 0.5f);
  const float for_traffic = speed_m_s < 1 ? 0 : 0.35f * (speed_m_s - clear_m_s);
  return {.steer = steer,
          .throttle = for_traffic > 0
                          ? 0
                          : std::min(0.55f + climb, saturate(0.1f + climb + 0.2f * shortfall_m_s)),
          .brake = saturate(std::max(for_bends, for_traffic))};
}

Controls Autopilot::drive(const Simulation& simulation) {
  const CarState& car = simulation.state().car;
  const Vec2 heading = on_map(car.body.pose.forward());
  if (simulation.state().step != expected_step_) {
    route_.restart(car.body.pose.position, heading);
    manoeuvre_.reset();
    opening_ = {};
  }
  expected_step_ = simulation.state().step + 1;
  route_.follow(on_map(car.body.pose.position));
  if (simulation.state().step % steps_per_look == 0) {
    clear_m_s_ = safe_speed_m_s(simulation.traffic(), simulation.world().roads(),
                                route_.line_ahead(), simulation.road_user());
  }
  if (gives_up(simulation)) {
    stuck_s_ = 0;
    expected_step_ = UINT32_MAX;
    return {.reset = true};
  }
  // In a slow bend the back wheels cut the corner, so then it is they that follow the line.
  const float speed_m_s = car.local_velocity().z;
  const float back_m = 0.4f * simulation.car_spec().shape.wheelbase_m * ramp(12, 6, speed_m_s);
  const Vec2 aim = aim_from(on_map(car.body.pose.position) - heading * back_m, speed_m_s);
  const float bearing_rad = wrap_angle(yaw_of(aim) - yaw_of(heading));
  if (const std::optional<Controls> controls = manoeuvre(simulation, bearing_rad)) return *controls;
  return follow(simulation, 2 * exact::sin(bearing_rad) / std::max(length(aim), 1.0f));
}

}  // namespace lowbeam
