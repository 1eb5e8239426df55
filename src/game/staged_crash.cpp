#include "game/staged_crash.hpp"

#include "core/error.hpp"

namespace lowbeam {

void stage_crash(Drive& drive, float kmh, double seconds) {
  constexpr int bearings = 360;
  constexpr float run_up_m = 4;
  constexpr float off_centre_m = 0.4f;
  const Simulation& simulation = drive.simulation();
  while (!simulation.state().is_keyframe()) drive.advance(1.0 / steps_per_second);
  SimState state = simulation.state();
  const Pose frame = frame_of(simulation.car_spec(), state.car);
  std::optional<Vec2> way;
  float nearest_m = 15;
  for (int i = 0; i < bearings; ++i) {
    const Vec2 bearing = direction_of(2 * pi * ratio(i, bearings));
    const auto hit =
        simulation.physics().cast_ray(frame.position + up_axis, at_height(bearing, 0), nearest_m);
    if (!hit || hit->distance_m < run_up_m) continue;
    way = bearing;
    nearest_m = hit->distance_m;
  }
  if (!way) throw InputError("--crash: there is nothing near the car to hit; try another --after");
  const Pose start{frame.position - at_height(left_of(*way) * off_centre_m, 0),
                   turn_about(up_axis, yaw_of(*way))};
  state.car = car_at(simulation.car_spec(), start, kmh / kmh_per_m_s);
  drive.restore(state);
  drive.on_autopilot = false;
  drive.controls.handbrake = true;
  drive.skip(seconds);
}

}  // namespace lowbeam
