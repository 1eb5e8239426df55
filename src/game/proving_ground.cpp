#include "game/proving_ground.hpp"

#include <utility>

#include "sim/simulation.hpp"

namespace lowbeam {
namespace {

World plain_for(Track track) {
  WorldFile file{
      .land = {.cover = track == Track::Gravel ? Surface::Gravel : Surface::Asphalt},
      .roads = {{.points = {{-300, 0}, {-300, 50}}}}};  // a world needs one; it is not used
  file.woods = {.tries_per_hectare = 0, .boulders_per_hectare = 0};
  return build_world(file);
}

// A car at the origin, facing +z.
class Run {
 public:
  Run(const CarSpec& spec, Track track, float speed_m_s)
      : world_(plain_for(track)),
        simulation_(world_, spec, {.rain = track == Track::Wet ? 1.0f : 0.0f}) {
    SimState start = simulation_.state();
    start.car = car_at(spec, {}, speed_m_s);
    simulation_.restore(start);
  }

  void step(const Controls& controls) { simulation_.step(controls); }
  const BodyState& body() const { return simulation_.state().car.body; }
  float speed_m_s() const { return length(body().velocity); }
  float time_s() const { return ratio(simulation_.state().step, steps_per_second); }

 private:
  World world_;
  Simulation simulation_;
};

}  // namespace

Sprint test_acceleration(const CarSpec& spec, Track track, float until_kmh) {
  constexpr float mph_60_in_kmh = 96.56f;
  constexpr float patience_s = 8;  // for each further half a km/h
  Run run(spec, track, 0);
  Sprint sprint;
  float mark_kmh = 0;
  float marked_s = 0;
  while (run.time_s() < marked_s + patience_s && sprint.top_speed_kmh < until_kmh) {
    const float heading_rad = yaw_of(on_map(run.body().pose.forward()));
    run.step({.steer = -2 * heading_rad, .throttle = 1});
    const float kmh = run.speed_m_s() * kmh_per_m_s;
    if (!sprint.to_60mph_s && kmh >= mph_60_in_kmh) sprint.to_60mph_s = run.time_s();
    if (!sprint.to_100kmh_s && kmh >= 100) sprint.to_100kmh_s = run.time_s();
    sprint.top_speed_kmh = std::max(sprint.top_speed_kmh, kmh);
    if (kmh > mark_kmh + 0.5f) std::tie(mark_kmh, marked_s) = std::pair{kmh, run.time_s()};
  }
  return sprint;
}

float test_braking_m(const CarSpec& spec, Track track) {
  Run run(spec, track, 100 / kmh_per_m_s);
  const Vec3 start = run.body().pose.position;
  while (run.speed_m_s() > 0.3f && run.time_s() < 60) run.step({.brake = 1, .manual_gears = true});
  return distance(run.body().pose.position, start);
}

// The driver holds the line and goes a little faster all the time, until the car will not stay on
// it.
float test_skidpad_g(const CarSpec& spec, Track track) {
  constexpr float radius_m = 30.5f;
  constexpr float lane_m = 1.5f;
  constexpr float start_m_s = 8;
  constexpr float gain_m_s2 = 0.03f;
  constexpr size_t marks_per_lap = 32;
  constexpr Vec2 centre{radius_m, 0};
  Run run(spec, track, start_m_s);
  std::vector<float> marks_s;  // when it passed each
  float turned_rad = 0;
  float bearing_rad = yaw_of(-centre);
  float trim_rad = 0;
  float pedal = 0.1f;
  float best_lap_s = INFINITY;
  while (run.time_s() < 600) {
    const Vec2 spoke = on_map(run.body().pose.position) - centre;
    const float wide_m = length(spoke) - radius_m;
    if (std::abs(wide_m) > lane_m) break;
    const float outward_m_s = dot(on_map(run.body().velocity), normalize(spoke));
    const float short_m_s = start_m_s + gain_m_s2 * run.time_s() - run.speed_m_s();
    trim_rad = std::clamp(trim_rad + 0.01f * wide_m * step_s, -0.15f, 0.15f);
    pedal = saturate(pedal + 0.1f * short_m_s * step_s);
    const float wheel_rad =
        spec.shape.wheelbase_m / radius_m + trim_rad + 0.02f * wide_m + 0.05f * outward_m_s;
    run.step({.steer = wheel_rad / spec.steering_lock_rad,
              .throttle = saturate(pedal + 0.2f * short_m_s),
              .direct_steering = true});
    turned_rad += wrap_angle(yaw_of(spoke) - bearing_rad);
    bearing_rad = yaw_of(spoke);
    if (turned_rad < 2 * pi * ratio(marks_s.size(), marks_per_lap)) continue;
    marks_s.push_back(run.time_s());
    if (marks_s.size() > marks_per_lap) {
      best_lap_s = std::min(best_lap_s, run.time_s() - marks_s.rbegin()[marks_per_lap]);
    }
  }
  return radius_m * square(2 * pi / best_lap_s) / gravity_m_s2;
}

}  // namespace lowbeam
