#include "sim/mission/racer.hpp"

#include "sim/assists.hpp"
#include "sim/clock.hpp"
#include "sim/mission/race_path.hpp"

namespace lowbeam {
namespace {

constexpr float steering_floor_m_s = 4;  // slower than this, it steers as it would at this speed

// The curve to drive now: the path's own a moment ahead, and whatever leads back to it.
float wanted_bend(const RacerState& racer, const RaceView& view) {
  constexpr float lag_s = 0.2f;  // from the hands to the tyres' force
  const Course& course = *view.course;
  const BodyState& body = view.car->body;
  const float speed_m_s = std::max(length(body.velocity), steering_floor_m_s);
  const auto path = [&](size_t i) { return path_at(course, i, racer.shift_m); };
  const Vec2 tangent = normalize(path(racer.point + 1) - path(std::max(racer.point, 1U) - 1));
  const Vec2 offset = on_map(body.pose.position) - path(racer.point);
  const float past_m = dot(offset, tangent);
  const float bend_here = bend_at(course, racer.point, racer.shift_m);
  const float astray_m = dot(offset, left_of(tangent)) - bend_here * square(past_m) / 2;
  const Vec2 heading = normalize(on_map(body.velocity + body.pose.forward() * 1.5f) + 1e-4f);
  if (dot(heading, tangent) < 0) return std::copysign(1.0f, dot(tangent, left_of(heading)));

  const float swing_rad_s =
      view.car->drift.side != 0 ? 0 : body.spin_rad_s.y - bend_here * speed_m_s;
  const float leftward_m_s = speed_m_s * (dot(heading, left_of(tangent)) - bend_here * past_m +
                                          0.6f * lag_s * swing_rad_s);
  const float points_ahead = std::max(0.0f, past_m + lag_s * speed_m_s) / course_spacing_m;
  const size_t ahead = racer.point + static_cast<size_t>(points_ahead);
  const float bend_ahead = mix(bend_at(course, ahead, racer.shift_m),
                               bend_at(course, ahead + 1, racer.shift_m), glm::fract(points_ahead));
  return bend_ahead +
         homing_m_s2(astray_m + lag_s * leftward_m_s, leftward_m_s, speed_m_s, grip_m_s2(view)) /
             square(speed_m_s);
}

float steer_for(const RaceView& view, float bend) {
  constexpr float understeer_s2_m = 0.0016f;
  constexpr float yaw_gain_s = 0.1f;
  constexpr float limit_slip_rad = 0.035f;  // more again, as the front tyres near their peak
  const BodyState& body = view.car->body;
  const float speed_m_s = length(body.velocity);
  const float most = 1.05f * grip_m_s2(view) / (square(speed_m_s) + 1);
  const float share = std::clamp(bend / most, -1.0f, 1.0f);
  const float wheel_rad =
      share * most * (view.spec->shape.wheelbase_m + understeer_s2_m * square(speed_m_s)) +
      limit_slip_rad * share * square(share) +
      yaw_gain_s * (share * most * speed_m_s - body.spin_rad_s.y);
  return std::clamp(wheel_rad / steering_range_rad(*view.spec, speed_m_s), -1.0f, 1.0f);
}

// The handbrake throws the tail out on the way into a bend. Then the throttle keeps it there, and
// the steering chooses its angle. `load` is the share of the grip that the wanted bend takes,
// leftward.
void drift(const RacerState& racer, const RaceView& view, float load, Controls& controls) {
  const CarState& car = *view.car;
  const float speed_m_s = length(car.body.velocity);
  if (car.drift.side != 0) {
    const float inward = load * car.drift.side;
    controls.steer = car.drift.side * std::clamp(3 * inward - 0.2f, -1.0f, 1.0f);
    controls.throttle = inward > 0.1f ? mix(0.9f, 0.4f, saturate(inward)) : 0;
    controls.brake = 0;
    return;
  }
  const float coming =
      bend_at(*view.course, racer.point + 3, racer.shift_m) * square(speed_m_s) / grip_m_s2(view);
  if (speed_m_s > 8 && speed_m_s < 24 && std::abs(load) > 0.28f && coming * load > 0.15f &&
      controls.brake < 0.5f) {
    controls = {.steer = controls.steer, .handbrake = true};
  }
}

// Counts the time for which it has got nowhere, and starts to back away.
void notice_trouble(RacerState& racer, const RaceView& view) {
  constexpr float backs_after_s = 1.2f;
  constexpr float lost_m = 12;
  const CarState& car = *view.car;
  const CoursePoint& here = view.course->points[racer.point];
  const bool has_arrived =
      view.limit_m_s < 2 ||
      here.along_m + 8 > std::min(view.stop_at_m, view.course->points.back().along_m);
  const bool is_lost =
      distance(car.body.pose.position, here.middle()) > here.half_width_m() + lost_m ||
      dot(on_map(car.body.pose.forward()), here.forward) < -0.2f;
  const float was_s = racer.stuck_s;
  if (is_lost || (car.local_velocity().z < 0.6f && !has_arrived)) {
    racer.stuck_s += is_lost ? 2 * step_s : step_s;
  } else {
    racer.stuck_s = std::max(0.0f, was_s - 0.5f * step_s);
  }
  if (was_s < backs_after_s && racer.stuck_s >= backs_after_s && !is_lost) racer.backing_s = 1.3f;
}

}  // namespace

Ability ability_of(Skill skill) {
  constexpr std::array<Ability, skill_names.size()> abilities{
      {{0.58f, 0.55f, 0.74f, 0.94f}, {0.63f, 0.6f, 0.82f, 1.02f}, {0.68f, 0.65f, 0.9f, 1.1f}}};
  return abilities[static_cast<size_t>(skill)];
}

Controls race(RacerState& racer, const RaceView& view) {
  constexpr float gives_up_s = 4;
  const CarState& car = *view.car;
  racer.point = view.course->nearest_point(car.body.pose.position, std::max(racer.point, 1U) - 1,
                                           racer.point + 2);
  notice_trouble(racer, view);
  if (racer.stuck_s > gives_up_s) return {.reset = true};

  const float speed_m_s = car.local_velocity().z;
  const float bend = wanted_bend(racer, view);
  const float steer = steer_for(view, bend);
  if (racer.backing_s > 0) {
    racer.backing_s -= step_s;
    return {.steer = -steer, .brake = 0.8f};
  }
  // The brake alone, at rest, would select reverse.
  if (racer.speed_m_s < 0.5f && speed_m_s < 1)
    return {.steer = steer, .brake = 0.5f, .handbrake = true};

  // What the tyres spend on a bend they cannot spend on speed, and a car that runs wide must slow.
  const float load = bend * square(speed_m_s) / (grip_m_s2(view) * view.spec->side_grip);
  const float shortfall_m_s = racer.speed_m_s - speed_m_s;
  Controls controls{.steer = steer,
                    .throttle = ramp(1.05f, 0.55f, std::abs(load)) * view.ability.throttle *
                                saturate(0.2f + 0.6f * shortfall_m_s),
                    .brake = std::max(std::min(1.35f * view.ability.braking,
                                               saturate(-0.5f * (shortfall_m_s + 0.3f))),
                                      0.25f * ramp(1.05f, 1.4f, std::abs(load))),
                    .boost = view.ability.boosts && shortfall_m_s > 6 && speed_m_s > 18 &&
                             std::abs(load) < 0.25f};
  if (view.ability.drifts) drift(racer, view, load, controls);
  return controls;
}

}  // namespace lowbeam
