#pragma once

#include <array>
#include <vector>

#include "core/random.hpp"
#include "sim/traffic/carriageways.hpp"

// Hashed as bytes, so every member is four bytes wide and there is no padding.
namespace lowbeam {

// Each lane keeps its cars in order. A car has one entry in its own lane, numbered twice its index,
// and while it takes up a second lane it has the next entry there.
struct Neighbours {
  uint32_t ahead = no_index;
  uint32_t behind = no_index;
};

// A move off the middle of the lane: out to `shift_m`, along, and back. A car that changes lane
// belongs to the new one at once, so it starts out.
struct Sidestep {
  float shift_m = 0;  // to the left
  float ramp_m = 1;   // how far it travels in moving over
  float out_m = 0;    // along its lane, where it is all the way out
  float back_m = 0;   // and where it starts back
  uint32_t other_lane = no_index;
  // In the lane that it is leaving, how much further along it is than in its own. In one that it
  // borrows to pass something, where its entry stands, which holds that lane's cars back.
  float other_m = 0;
  uint32_t borrows = 0;

  bool exists() const { return shift_m != 0; }
  float offset_m(float along_m) const {
    return shift_m * ease(out_m - ramp_m, out_m, along_m) * ease(back_m + ramp_m, back_m, along_m);
  }
};

// How far a car is from the player's, which decides how often its driver thinks.
enum class Remove : uint32_t { Near, InDistrict, Far };  // NOLINT(performance-enum-size)

struct TrafficCar {
  uint32_t lane = no_index;  // none for a wreck, or for a car that waits to be put on the road
  // The turn that it has claimed. From then on `lane` is the one after the crossing, and `along_m`
  // is negative until it gets there.
  uint32_t turn = no_index;
  // Its motion from `step` on, until its driver next thinks.
  uint32_t step = 0;
  float along_m = 0;
  float speed_m_s = 0;
  float accel_m_s2 = 0;
  Vec2 spot{0};  // where it was then
  Remove remove = Remove::Far;

  uint32_t next_turn = no_index;      // at the end of `lane`
  uint32_t earlier_claim = no_index;  // the car that claimed a turn of the same crossing before it
  std::array<Neighbours, 2> entries;
  Sidestep sidestep;

  float odometer_m = 0;  // starts again now and then, so that it stays exact enough to turn wheels
  uint32_t placed_step = 0;
  uint32_t moved_step = 0;  // when it last went faster than a walk
  uint32_t honk_step = 0;   // when its horn stops
  uint32_t hindered = 0;    // whether the player or a wreck holds it back
  uint32_t wrecked = 0;     // whether it has been hit, and is now one of the loose bodies
};

struct TrafficState {
  Random random;
  uint32_t wanted_in_district = 0;
  uint32_t player_moved_step = 0;
  uint32_t cars_hit = 0;  // by the player, or by a wreck
  std::vector<TrafficCar> cars;

  uint64_t hash(uint64_t so_far) const {
    const std::array counters{random.state, wanted_in_district, player_moved_step, cars_hit};
    so_far = hash_bytes(std::as_bytes(std::span(counters)), so_far);
    return hash_bytes(std::as_bytes(std::span(cars)), so_far);
  }
};

}  // namespace lowbeam
