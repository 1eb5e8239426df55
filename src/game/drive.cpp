#include "game/drive.hpp"

#include "game/sky.hpp"
#include "sim/crash.hpp"
#include "sim/mission/straying.hpp"

namespace lowbeam {
namespace {

constexpr double rewind_rate = 2;

// A little is added so that a whole step is never just missed.
uint32_t step_at(double time_s) {
  return static_cast<uint32_t>(std::max(0.0, time_s * steps_per_second + 1e-6));
}

}  // namespace

Drive::Drive(const World& world, const Outlook& outlook, bool on_autopilot, Car car)
    : on_autopilot(on_autopilot),
      gloom(world.file.fog.gloom),
      timeline_(world, std::move(car), outlook),
      autopilot_(world) {
  start_from_here();
}

// After a leap in time or place, with nothing to ease from.
void Drive::start_from_here() {
  car_before_ = simulation().state().car;
  events_.clear();
  snapshot_.time_s = seconds_of(simulation().state().step);
  show(snapshot_.time_s);
}

void Drive::change_car(Car car) {
  timeline_.make(std::move(car));
  car_before_ = simulation().state().car;
}

void Drive::restore(const SimState& keyframe) {
  timeline_.jump_to(keyframe);
  car_before_ = keyframe.car;
  snapshot_.time_s = seconds_of(keyframe.step);
}

void Drive::start_mission(uint32_t index) {
  timeline_.start_mission(index, built_in_car(simulation().missions()[index].car));
  mission_pilot_ = {};
  run_ = {};
  record_run();
  traces_ = {};
  start_from_here();
}

void Drive::record_run() {
  const SimState& state = simulation().state();
  if (!state.mission.is_on() || state.mission.is_over()) return;
  run_.record(state.step, frame_of(car().spec, state.car));
}

double Drive::rewind_left_s() const {
  return seconds_of(simulation().state().step - timeline_.earliest_step());
}

void Drive::play(Replay replay) {
  timeline_.play(std::move(replay));
  traces_ = {};
  start_from_here();
}

void Drive::stop_playing() {
  if (!is_playing()) return;
  timeline_.stop_playing();
  traces_ = {};
  start_from_here();
}

void Drive::seek(double time_s) {
  timeline_.seek(std::clamp(step_at(time_s), timeline_.earliest_step(), timeline_.last_step()));
  start_from_here();
}

// A ghost is not worth a message: one that cannot be read is simply not shown.
void Drive::set_ghost(std::string_view packed) {
  try {
    ghost_ = Ghost::unpack(packed);
  } catch (const InputError&) {
    ghost_ = {};
  }
}

void Drive::step() {
  const SimState& state = simulation().state();
  const uint32_t resets = state.tally.resets;
  car_before_ = state.car;
  if (is_playing()) {
    timeline_.step_again();
  } else {
    Controls applied = controls;
    // Once a mission is over, the results have the player's attention and the car pulls up by
    // itself.
    if ((on_autopilot || state.mission.is_over()) && !controls.reset) {
      // The mission's pilot knows only its course, so the other brings the car back to that.
      const std::optional<Way> back = way_back(simulation());
      if (back) autopilot_.head_for(*back);
      applied = state.mission.is_on() && !back ? mission_pilot_.drive(simulation())
                                               : autopilot_.drive(simulation());
      applied.high_beam = controls.high_beam;
      applied.horn = controls.horn;
    }
    controls.reset = false;
    controls.shift = 0;
    timeline_.step(applied);
    record_run();
  }
  for (const Event& event : simulation().events()) {
    if (event.kind != EventKind::Find || !found_before.has(event.collectible))
      events_.push_back(event);
  }
  if (state.tally.resets != resets) car_before_ = state.car;
}

Weather Drive::weather_after(float dt_s) const {
  constexpr float adaptation_s = 0.55f;
  const Mission* mission = simulation().mission();
  Weather weather = look_of(simulation().state().weather, simulation().world().file.sky,
                            mission == nullptr ? gloom : mission->spec.gloom);
  // At the start and while paused no time passes to adapt in, so the eye is simply adapted.
  if (dt_s > 0) {
    weather.exposure =
        mix(snapshot_.weather.exposure, weather.exposure, lag_share(dt_s, adaptation_s));
  }
  if (!shows_flashes) weather.flash = 0;
  weather.flickers = shows_flashes;
  return weather;
}

void Drive::advance(double seconds) {
  if (rewinding) {
    go_back_to(snapshot_.time_s - seconds * rewind_rate);
  } else {
    advance_to(snapshot_.time_s + seconds);
  }
}

void Drive::go_back_to(double time_s) {
  time_s = std::max(time_s, seconds_of(timeline_.earliest_step()));
  timeline_.seek(step_at(time_s));
  car_before_ = simulation().state().car;
  events_.clear();
  show(time_s);
}

void Drive::skip(double seconds) {
  const double end_s =
      std::min(snapshot_.time_s + seconds, is_playing() ? playback_length_s() : INFINITY);
  while (snapshot_.time_s < end_s) advance_to(std::min(snapshot_.time_s + measured_frame_s, end_s));
}

void Drive::advance_to(double time_s) {
  if (is_playing()) time_s = std::min(time_s, playback_length_s());
  events_.clear();
  while (simulation().state().step < step_at(time_s)) step();
  show(time_s);
}

void Drive::show(double time_s) {
  const auto between_steps =
      static_cast<float>(time_s * steps_per_second - simulation().state().step);
  CarSnapshot car =
      snapshot_of(simulation().car_spec(), car_before_, simulation().state().car, between_steps);
  const SimState& state = simulation().state();
  show_damage(car, state.car.damage, simulation().car_spec().shape, state.loose,
              (1 - between_steps) * step_s);
  car.paint = timeline_.car().paint;
  const auto dt_s = static_cast<float>(std::abs(time_s - snapshot_.time_s));
  snapshot_ = {time_s, car, rig_.follow(camera, car, events_, simulation(), dt_s),
               weather_after(dt_s)};
  snapshot_.events = events_;
  traces_.follow(snapshot_, simulation().car_spec().shape, dt_s);
  show_props(state.loose, (1 - between_steps) * step_s, props_);
  snapshot_.props = props_;
  simulation().traffic().describe(snapshot_.camera.pose, (1 - between_steps) * step_s, traffic_);
  snapshot_.traffic = traffic_;
  mission_show.show(simulation(), between_steps, found_before, snapshot_);
  // The car is drawn up to a step behind the simulation.
  if (state.mission.is_on() && !is_playing()) {
    snapshot_.ghost = ghost_.at(std::max(0.0, time_s * steps_per_second - 1));
  }
}

}  // namespace lowbeam
