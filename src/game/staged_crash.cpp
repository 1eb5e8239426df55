#include "game/staged_crash.hpp"

#include "core/error.hpp"

namespace lowbeam {
namespace {

// The way to the nearest obstacle that leaves room for a car before it.
std::optional<Vec2> find_target(const Simulation& simulation, Vec3 from) {
  constexpr int bearings = 360;
  constexpr float run_up_m = 4;
  std::optional<Vec2> way;
  float nearest_m = 12;
  for (int i = 0; i < bearings; ++i) {
    const Vec2 bearing = direction_of(2 * pi * ratio(i, bearings));
    const auto hit =
        simulation.physics().cast_ray(from + up_axis, at_height(bearing, 0), nearest_m);
    if (!hit || hit->distance_m < run_up_m) continue;
    way = bearing;
    nearest_m = hit->distance_m;
  }
  return way;
}

}  // namespace

void stage_crash(Drive& drive, float kmh, double seconds) {
  constexpr float off_centre_m = 0.4f;
  const Simulation& simulation = drive.simulation();
  const uint32_t last_step = simulation.state().step + 30 * steps_per_second;
  Vec3 from{0};
  std::optional<Vec2> way;
  while (!way) {
    if (simulation.state().step > last_step) {
      throw InputError("--crash: there is nothing near the road to hit");
    }
    drive.advance(1.0 / steps_per_second);
    from = frame_of(simulation.car_spec(), simulation.state().car).position;
    if (simulation.state().is_keyframe()) way = find_target(simulation, from);
  }
  const Pose start{from - at_height(left_of(*way) * off_centre_m, 0),
                   turn_about(up_axis, yaw_of(*way))};
  SimState state = simulation.state();
  state.car = car_at(simulation.car_spec(), start, kmh / kmh_per_m_s);
  drive.restore(state);
  drive.on_autopilot = false;
  drive.skip(seconds);
}

}  // namespace lowbeam
