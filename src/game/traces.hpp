#pragma once

#include <vector>

#include "core/random.hpp"
#include "mesh/car_model.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

inline constexpr size_t max_skid_marks = 1024;
inline constexpr size_t max_particles = 512;

// What a car leaves behind it: skid marks, smoke, dust, sparks and glass. Only the eye sees them,
// so they are no part of the simulation's state.
class Traces {
 public:
  Traces();

  // Moves them on by `dt_s`, adds what `moment` gives off, and points its spans at them.
  void follow(Snapshot& moment, const CarShape& shape, float dt_s);

 private:
  struct Tyre {
    Vec3 mark_end{0};
    float darkness = 0;  // there
    bool is_marking = false;
    float puffs_due = 0;
  };

  void move_particles(float dt_s);
  void emit(Particle particle);
  void burst(const Event& event, float floor_y);
  void lay_mark(Tyre& tyre, const WheelSnapshot& wheel, const Snapshot& moment, float half_width_m);
  void give_off_puffs(Tyre& tyre, const WheelSnapshot& wheel, const Snapshot& moment, float dt_s);

  void give_off_steam(const CarSnapshot& car, const CarShape& shape, float dt_s);

  std::vector<SkidMark> marks_;
  size_t marks_laid_ = 0;
  std::vector<Particle> particles_;  // the oldest first
  std::array<Tyre, 4> tyres_;
  float steam_due_ = 0;
  Random random_;
};

}  // namespace lowbeam
