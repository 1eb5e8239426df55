#include "game/timeline.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t keyframes_kept = max_rewind_steps / steps_per_keyframe + 2;

}  // namespace

uint32_t find_mission(std::span<const MissionSpec> missions, std::string_view id) {
  const auto found = std::ranges::find(missions, lower_case(id), &MissionSpec::id);
  if (found == missions.end()) throw InputError("this world has no mission \"{}\"", id);
  return static_cast<uint32_t>(found - missions.begin());
}

Timeline::Timeline(const World& world, Car car, const Outlook& outlook)
    : simulation_(world, car.spec, outlook),
      record_{WorldChoice::of(world.file), std::move(car), outlook} {
  begin(steps_per_keyframe);
}

// Memory is set aside now, so that a steady frame asks for none.
void Timeline::begin(uint32_t keyframe_spacing) {
  constexpr size_t minutes_of_steering = size_t{5} * 60 * steps_per_second;
  const SimState& now = simulation_.state();
  record_.tape.held.reserve(minutes_of_steering);
  keyframes_.spacing = keyframe_spacing;
  keyframes_.states.resize(keyframes_kept);
  for (SimState& state : keyframes_.states) state.traffic.cars.reserve(now.traffic.cars.size());
  keyframes_.last_by(now.step) = now;
  earliest_step_ = keyframed_to_ = now.step;
}

const Car& Timeline::car() const {
  return car_change_ == first_car ? record_.car
                                  : std::get<Car>(record_.tape.changes[car_change_].change);
}

void Timeline::repaint(Vec3 paint) {
  (car_change_ == first_car ? record_.car : std::get<Car>(record_.tape.changes[car_change_].change))
      .paint = paint;
}

void Timeline::take_car(size_t change) {
  car_change_ = change;
  ++cars_driven_;
  simulation_.change_car(car().spec);
}

void Timeline::apply(size_t change) {
  const Change& made = record_.tape.changes[change].change;
  if (const auto* outlook = std::get_if<Outlook>(&made)) {
    simulation_.set_outlook(*outlook);
  } else if (std::holds_alternative<Car>(made)) {
    take_car(change);
  } else {
    simulation_.leave_mission();
  }
}

void Timeline::apply_changes_due() {
  for (const Tape::Made& made : record_.tape.changes_at(simulation_.state().step)) {
    apply(&made - record_.tape.changes.data());
  }
}

// A keyframe is taken before the changes of its step.
void Timeline::advance(const Controls& controls) {
  simulation_.step(controls);
  const SimState& now = simulation_.state();
  if (now.step % keyframes_.spacing != 0) return;
  keyframes_.last_by(now.step) = now;
  keyframed_to_ = std::max(keyframed_to_, now.step);
}

void Timeline::step(const Controls& controls) {
  const uint32_t step = simulation_.state().step;
  const PackedControls packed = PackedControls::of(controls);
  record_.tape.record(step, packed);
  advance(packed.unpacked());
  if (step >= earliest_step_ + max_rewind_steps) earliest_step_ = step + 1 - max_rewind_steps;
  if (step >= max_replay_steps) is_whole_ = false;
  if (!is_whole_ && step % max_rewind_steps == 0) {
    record_.tape.forget_before(earliest_step_ - earliest_step_ % steps_per_keyframe);
  }
}

void Timeline::make(Change change) {
  if (is_playing()) return;
  const uint32_t step = simulation_.state().step;
  if (!std::holds_alternative<Outlook>(change)) earliest_step_ = step;
  record_.tape.record(step, std::move(change));
  apply(record_.tape.changes.size() - 1);
}

void Timeline::start_mission(uint32_t index, Car car) {
  stop_playing();
  simulation_.start_mission(index, car.spec);
  if (car.source != this->car().source) ++cars_driven_;
  record_ = {record_.world, std::move(car), {}, simulation_.missions()[index].id};
  car_change_ = first_car;
  is_whole_ = true;
  begin(steps_per_keyframe);
}

void Timeline::jump_to(const SimState& keyframe) {
  stop_playing();
  record_.car = Car(car());
  car_change_ = first_car;
  record_.tape.changes.clear();
  record_.tape.cut_at(0);
  record_.tape.steps = keyframe.step;
  is_whole_ = false;
  simulation_.restore(keyframe);
  begin(steps_per_keyframe);
}

void Timeline::step_again() {
  advance(record_.tape.controls_at(simulation_.state().step));
  apply_changes_due();
}

void Timeline::restore_before(uint32_t step) {
  const SimState& keyframe = keyframes_.last_by(step);
  size_t car_change = first_car;
  for (size_t i = 0; const Tape::Made& made : record_.tape.changes) {
    if (made.step < keyframe.step && std::holds_alternative<Car>(made.change)) car_change = i;
    ++i;
  }
  if (car_change != car_change_) take_car(car_change);
  simulation_.restore(keyframe);
  apply_changes_due();
}

void Timeline::seek(uint32_t step) {
  LB_ASSERT(step >= earliest_step_ && step <= last_step());
  const uint32_t now = simulation_.state().step;
  const uint32_t nearest = std::min(step, keyframed_to_);
  if (step < now || nearest - nearest % keyframes_.spacing > now) restore_before(nearest);
  while (simulation_.state().step < step) step_again();
}

Replay Timeline::replay() const {
  if (!is_whole_) {
    throw InputError("a replay must begin where a drive or a mission does, within the last hour");
  }
  Replay replay = record_;
  if (is_playing()) return replay;
  replay.tape.cut_at(simulation_.state().step);
  replay.end_hash = simulation_.state().hash();
  return replay;
}

void Timeline::play(Replay replay) {
  const World& world = simulation_.world();
  if (replay.world != WorldChoice::of(world.file)) {
    throw InputError("the replay was driven in \"{}\" with seed {}, and this is not that world",
                     replay.world.name, replay.world.seed);
  }
  const uint32_t step = simulation_.state().step;
  if (replay.mission.empty()) {
    simulation_.restart(replay.car.spec, replay.outlook);
  } else {
    simulation_.start_mission(find_mission(simulation_.missions(), replay.mission),
                              replay.car.spec);
  }
  if (!is_playing()) {
    aside_ = {std::move(record_), std::move(keyframes_), step, earliest_step_, is_whole_};
  }
  record_ = std::move(replay);
  is_whole_ = true;
  car_change_ = first_car;
  ++cars_driven_;
  // Far enough apart that the ring holds them all.
  begin((last_step() / steps_per_keyframe / (keyframes_kept - 1) + 1) * steps_per_keyframe);
  apply_changes_due();
}

void Timeline::stop_playing() {
  if (!aside_) return;
  Aside aside = std::move(*aside_);
  aside_.reset();
  record_ = std::move(aside.record);
  keyframes_ = std::move(aside.keyframes);
  earliest_step_ = aside.earliest_step;
  keyframed_to_ = aside.step;
  is_whole_ = aside.is_whole;
  take_car(first_car);
  restore_before(aside.step);
  seek(aside.step);
}

}  // namespace lowbeam
