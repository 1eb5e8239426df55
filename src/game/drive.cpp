#include "game/drive.hpp"

#include "game/sky.hpp"
#include "sim/crash.hpp"

namespace lowbeam {

Drive::Drive(const World& world, const Outlook& outlook, bool on_autopilot, Car car)
    : on_autopilot(on_autopilot),
      gloom(world.file.fog.gloom),
      car_(std::move(car)),
      simulation_(world, car_.spec, outlook),
      autopilot_(world),
      car_before_(simulation_.state().car) {
  advance_to(0);
}

void Drive::change_car(Car car) {
  car_ = std::move(car);
  ++cars_driven_;
  simulation_.change_car(car_.spec);
  car_before_ = simulation_.state().car;
}

void Drive::restore(const SimState& keyframe) {
  simulation_.restore(keyframe);
  car_before_ = keyframe.car;
  snapshot_.time_s = static_cast<double>(keyframe.step) / steps_per_second;
}

void Drive::step() {
  Controls applied = controls;
  if (on_autopilot && !controls.reset) {
    applied = autopilot_.drive(simulation_);
    applied.high_beam = controls.high_beam;
    applied.horn = controls.horn;
  }
  controls.reset = false;
  controls.shift = 0;
  car_before_ = simulation_.state().car;
  const uint32_t resets = simulation_.state().tally.resets;
  simulation_.step(applied);
  const std::span events = simulation_.events();
  events_.insert(events_.end(), events.begin(), events.end());
  if (simulation_.state().tally.resets != resets) car_before_ = simulation_.state().car;
}

Weather Drive::weather_after(float dt_s) const {
  constexpr float adaptation_s = 0.55f;
  Weather weather = look_of(simulation_.state().weather, simulation_.world().file.sky, gloom);
  // At the start and while paused no time passes to adapt in, so the eye is simply adapted.
  if (dt_s > 0) {
    weather.exposure =
        mix(snapshot_.weather.exposure, weather.exposure, lag_share(dt_s, adaptation_s));
  }
  if (!shows_flashes) weather.flash = 0;
  return weather;
}

void Drive::advance(double seconds) { advance_to(snapshot_.time_s + seconds); }

void Drive::skip(double seconds) {
  const double end_s = snapshot_.time_s + seconds;
  while (snapshot_.time_s < end_s) advance_to(std::min(snapshot_.time_s + measured_frame_s, end_s));
}

void Drive::advance_to(double time_s) {
  const double steps =
      time_s * steps_per_second + 1e-6;  // so that a whole step is never just missed
  events_.clear();
  while (simulation_.state().step + 1 <= steps) step();
  const auto between_steps = static_cast<float>(steps - simulation_.state().step);
  CarSnapshot car =
      snapshot_of(simulation_.car_spec(), car_before_, simulation_.state().car, between_steps);
  const SimState& state = simulation_.state();
  show_damage(car, state.car.damage, car_.spec.shape, state.loose, (1 - between_steps) * step_s);
  car.paint = car_.paint;
  const auto dt_s = static_cast<float>(time_s - snapshot_.time_s);
  const CameraChoice choice{in_showroom ? View::Showroom : camera.view, camera.steady};
  snapshot_ = {time_s, car, rig_.follow(choice, car, events_, simulation_, dt_s),
               weather_after(dt_s)};
  snapshot_.events = events_;
  traces_.follow(snapshot_, car_.spec.shape, dt_s);
  show_props(state.loose, (1 - between_steps) * step_s, props_);
  snapshot_.props = props_;
  simulation_.traffic().describe(snapshot_.camera.pose, (1 - between_steps) * step_s, traffic_);
  snapshot_.traffic = traffic_;
}

}  // namespace lowbeam
