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
constexpr float patience_s = 50;  // in a queue
constexpr uint32_t steps_per_look = 4;

}  // namespace

// The fastest speed from which every bend and limit ahead can still be reached slowly enough.
float Autopilot::target_speed_m_s(const Simulation& simulation) const {
  const float caution = 1 - 0.22f * simulation.state().weather.soak;
  float squared = square(cruise_m_s) * caution;
  const auto slow_to = [&](float speed_squared, float within_m) {
    squared =
        std::min(squared, speed_squared + 2 * braking_m_s2 * caution * std::max(0.0f, within_m));
  };
  for (size_t i = Route::behind; i < Route::size; ++i) {
    const float within_m = (static_cast<float>(i - Route::behind) - 3) * sample_spacing_m;
    slow_to(std::max(square(walking_m_s), cornering_m_s2 * caution / (route_.bend(i) + 1e-4f)),
            within_m);
    slow_to(square(route_.speed_limit_m_s(i)), within_m);
  }
  return std::sqrt(squared);
}

// A three-point turn: full lock one way until that end of the car nears the verge, then the other.
Controls Autopilot::turn_round(const Simulation& simulation, float bearing_rad) {
  const CarState& car = simulation.state().car;
  const float way = backing_ ? -1.0f : 1.0f;
  const Vec3 bumper = car.body.pose.to_world(forward_axis * (2.3f * way));
  const Ground& ground = simulation.world().ground;
  const float edge_m = ground.at(on_map(bumper)).asphalt_edge_m;
  if (edge_m > 0 && edge_m > ground.at(on_map(car.body.pose.position)).asphalt_edge_m + 0.5f) {
    backing_ = !backing_;
  }

  const float pedal = car.local_velocity().z * way < walking_m_s ? 0.3f : 0.0f;
  const float stop = car.local_velocity().z * way < -0.5f ? 0.8f : pedal;
  return {.steer = std::copysign(1.0f, bearing_rad) * way,
          .throttle = way > 0 ? stop : 0,
          .brake = way > 0 ? 0 : stop};
}

Controls Autopilot::drive(const Simulation& simulation) {
  const CarState& car = simulation.state().car;
  const CarSpec& spec = simulation.car_spec();
  const Vec2 position = on_map(car.body.pose.position);
  if (simulation.state().step != expected_step_) {
    route_.restart(car.body.pose.position, on_map(car.body.pose.forward()));
  }
  expected_step_ = simulation.state().step + 1;
  route_.follow(position);

  const float speed_m_s = car.local_velocity().z;
  const bool lost = distance(position, route_.point(Route::behind)) > 15;
  if (simulation.state().step % steps_per_look == 0) {
    clear_m_s_ = safe_speed_m_s(simulation.traffic(), simulation.world().roads(),
                                route_.line_ahead(), simulation.road_user());
  }
  const bool is_waiting =
      clear_m_s_ < 1 && !lost && !simulation.traffic().is_wreck_ahead_of(car.body.pose);
  const float fretting = is_waiting ? give_up_s / patience_s : 1;
  stuck_s_ = std::abs(speed_m_s) < 0.7f || lost ? stuck_s_ + step_s * fretting : 0;
  if (stuck_s_ > give_up_s) {
    stuck_s_ = 0;
    expected_step_ = UINT32_MAX;
    return {.reset = true};
  }

  // Pure pursuit: steer along the arc that meets the line a little way ahead.
  const float look_m = 4 + 0.42f * std::abs(speed_m_s);
  size_t next = Route::behind + 1;
  while (next + 1 < Route::size && distance(position, route_.point(next)) < look_m) ++next;
  const float near_m = std::min(distance(position, route_.point(next - 1)), look_m - 0.01f);
  const float far_m = std::max(distance(position, route_.point(next)), look_m);
  const Vec2 aim =
      mix(route_.point(next - 1), route_.point(next), ramp(near_m, far_m, look_m)) - position;
  const float bearing_rad = wrap_angle(yaw_of(aim) - yaw_of(on_map(car.body.pose.forward())));
  if (std::abs(bearing_rad) > (backing_ ? 0.7f : 1.1f) && speed_m_s < 2 * walking_m_s) {
    return turn_round(simulation, bearing_rad);
  }
  backing_ = false;

  constexpr float understeer_s2_m = 0.0016f;
  const float curvature = 2 * exact::sin(bearing_rad) / std::max(length(aim), 1.0f);
  const float wheel_rad =
      curvature * (spec.shape.wheelbase_m + understeer_s2_m * square(speed_m_s));
  const float steer = wheel_rad / steering_range_rad(spec, speed_m_s);
  // The brake alone, at rest, would select reverse.
  if (clear_m_s_ < 0.3f && speed_m_s < 1) return {.steer = steer, .brake = 0.5f, .handbrake = true};
  const float shortfall_m_s = std::min(target_speed_m_s(simulation), clear_m_s_) - speed_m_s;
  const float for_bends = -0.25f * (shortfall_m_s + 0.5f);
  const float for_traffic = speed_m_s < 1 ? 0 : 0.35f * (speed_m_s - clear_m_s_);
  return {.steer = steer,
          .throttle = for_traffic > 0 ? 0 : std::min(0.55f, saturate(0.1f + 0.2f * shortfall_m_s)),
          .brake = saturate(std::max(for_bends, for_traffic))};
}

}  // namespace lowbeam
