#pragma once

#include <optional>

#include "game/replay.hpp"
#include "sim/simulation.hpp"

namespace lowbeam {

inline constexpr uint32_t max_rewind_steps = 10 * steps_per_second;

// Throws InputError.
uint32_t find_mission(std::span<const MissionSpec> missions, std::string_view id);

// A simulation, with every input that it has had and some of its keyframes. It can therefore go
// back to any recent step, give its replay, or play another.
class Timeline {
 public:
  // `world` must outlive it.
  Timeline(const World& world, Car car, const Outlook& outlook);

  // These two drop whatever had come after, if it has been rewound.
  void step(const Controls& controls);
  void make(Change change);
  // Starts the record afresh. Throws InputError for a mission that cannot be driven.
  void start_mission(uint32_t index, Car car);
  // To a state that no inputs led to, so there is no replay until the next mission.
  void jump_to(const SimState& keyframe);

  // Takes the next step that is on the tape.
  void step_again();
  // To any step from `earliest_step` to `last_step`.
  void seek(uint32_t step);
  uint32_t earliest_step() const { return earliest_step_; }
  uint32_t last_step() const { return record_.tape.steps; }

  // Up to the present step. Throws InputError if the start has been forgotten.
  Replay replay() const;
  bool has_replay() const { return is_whole_; }
  // Goes to its first step. The drive so far is put aside until `stop_playing`. Throws InputError,
  // having changed nothing, if the replay is not of this world.
  void play(Replay replay);
  void stop_playing();
  bool is_playing() const { return aside_.has_value(); }

  const Simulation& simulation() const { return simulation_; }
  const Car& car() const;
  void repaint(Vec3 paint);
  // Goes up whenever `car` becomes another.
  uint32_t cars_driven() const { return cars_driven_; }

 private:
  static constexpr size_t first_car = SIZE_MAX;

  // A ring, with one in every `spacing` steps.
  struct Keyframes {
    uint32_t spacing = steps_per_keyframe;
    std::vector<SimState> states;

    SimState& last_by(uint32_t step) { return states[step / spacing % states.size()]; }
  };
  struct Aside {
    Replay record;
    Keyframes keyframes;
    uint32_t step;
    uint32_t earliest_step;
    bool is_whole;
  };

  void begin(uint32_t keyframe_spacing);
  void advance(const Controls& controls);
  void apply(size_t change);
  void apply_changes_due();
  void take_car(size_t change);
  void restore_before(uint32_t step);

  Simulation simulation_;
  Replay record_;
  Keyframes keyframes_;
  uint32_t earliest_step_ = 0;
  uint32_t keyframed_to_ = 0;
  bool is_whole_ = true;
  size_t car_change_ = first_car;  // which of the tape's changes brought the present car
  uint32_t cars_driven_ = 1;
  std::optional<Aside> aside_;
};

}  // namespace lowbeam
