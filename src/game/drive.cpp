#include "game/drive.hpp"

namespace lowbeam {

Drive::Drive(const World& world, const Weather& weather, bool on_autopilot)
    : on_autopilot(on_autopilot),
      weather(weather),
      simulation_(world),
      autopilot_(world),
      car_before_(simulation_.state().car) {
  advance_to(0);
}

void Drive::step() {
  Controls applied = controls;
  if (on_autopilot && !controls.reset) {
    applied = autopilot_.drive(simulation_);
    applied.high_beam = controls.high_beam;
  }
  controls.reset = false;
  car_before_ = simulation_.state().car;
  simulation_.step(applied);
  if (applied.reset) car_before_ = simulation_.state().car;
}

void Drive::advance(double seconds) { advance_to(snapshot_.time_s + seconds); }

void Drive::skip(double seconds) {
  const double end_s = snapshot_.time_s + seconds;
  while (snapshot_.time_s < end_s) advance_to(std::min(snapshot_.time_s + 1.0 / 60, end_s));
}

void Drive::advance_to(double time_s) {
  const double steps =
      time_s * steps_per_second + 1e-6;  // so that a whole step is never just missed
  while (simulation_.state().step + 1 <= steps) step();
  const auto between_steps = static_cast<float>(steps - simulation_.state().step);
  const CarSnapshot car =
      snapshot_of(simulation_.car_spec(), car_before_, simulation_.state().car, between_steps);
  const auto dt_s = static_cast<float>(time_s - snapshot_.time_s);
  snapshot_ = {time_s, car, rig_.follow(view, car, simulation_, dt_s), weather};
}

}  // namespace lowbeam
