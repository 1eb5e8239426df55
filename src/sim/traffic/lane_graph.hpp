#pragma once

#include <vector>

#include "sim/traffic/carriageways.hpp"
#include "sim/traffic/paths.hpp"
#include "world/signals.hpp"

namespace lowbeam {

// No car of the traffic is larger: half its width and half its length.
inline constexpr Vec2 largest_half_m{1.02f, 2.8f};
// A car keeps a point this far ahead of its centre on its path, and another as far behind.
inline constexpr float half_wheelbase_m = 1.4f;
// A car whose centre is this far along a lane has left the crossing before it.
inline constexpr float clear_of_crossing_m = 3;
// The length of lane that a queue takes for each car.
inline constexpr float berth_m = 7.6f;

// From one crossing to the stop line of the next.
struct Lane {
  Path path;
  uint32_t crossing = 0;  // at its end
  uint32_t first_turn = 0;
  uint32_t turn_count = 0;  // never zero
  uint32_t berths = 1;
  // The lanes beside it.
  uint32_t outer = no_index;  // toward the kerb
  uint32_t inner = no_index;
  uint32_t oncoming = no_index;  // unless there is a barrier between
  float width_m = 0;
  float cars_per_km = 0;  // when the road is as busy as its kind should be
  Signal signal;
  bool has_tunnel = false;
};

// Across a crossing, from the end of one lane to the start of another.
struct Turn {
  Path path;
  uint32_t from = 0;
  uint32_t to = 0;
  int32_t side = 0;        // to indicate: 1 for left, -1 for right
  int32_t precedence = 0;  // the lower gives way
  float appeal = 1;        // how likely a driver is to choose it
  bool merges = false;     // cars take it in turns there, at speed
  bool is_tight = false;   // it turns right round
};

struct Crossing {
  uint32_t first_turn = 0;  // they are in the order of the lanes that they leave
  uint32_t turn_count = 0;
  uint32_t first_clash = 0;
  Vec3 centre{0};
  float radius_m = 0;  // out to its furthest stop line
  bool is_cluster = false;
};

// The part of a turn on which a car's centre must not be while another turn is in use.
struct Clash {
  float from_m = 0;
  float to_m = 0;
  // Unless the other car is this much further along its own turn, when both are of the largest
  // size.
  float lag_m = 0;

  bool exists() const { return from_m < to_m; }
};

// Where cars can go. It follows from the roads alone.
class LaneGraph {
 public:
  LaneGraph() = default;
  explicit LaneGraph(const RoadGraph& roads);

  std::span<const Lane> lanes() const { return lanes_; }
  std::span<const Turn> turns() const { return turns_; }
  std::span<const Crossing> crossings() const { return crossings_; }
  const Paths& paths() const { return paths_; }
  // 1 where traffic keeps left and -1 where it keeps right.
  float kerb_side() const { return kerb_side_; }
  // The lane by the kerb, or `no_index` if traffic does not use that way. The others follow it.
  uint32_t first_lane_of(uint32_t way) const { return first_lanes_[way]; }

  // Before its start this is on the lane that it leaves, and past its end on the one it joins.
  Spot spot_on(const Turn& turn, float along_m) const;
  // On `turn`, with `other` of the same crossing. Measured the first time that it is asked for.
  Clash clash(uint32_t turn, uint32_t other) const;

 private:
  struct PackedClash {
    int16_t from_dm = 1;  // more than `to_dm` until it is measured
    int16_t to_dm = 0;
    int16_t lag_dm = 0;
  };

  void add_lanes(const RoadGraph& roads, const Carriageways& found, uint32_t way);
  void add_turns(const RoadGraph& roads, const Carriageways& found,
                 std::span<const Transit> transits);
  void add_turn(const Turn& turn);
  void finish_crossing(Crossing& crossing);
  void measure_clash(uint32_t a, uint32_t b) const;
  PackedClash& clash_slot(uint32_t turn, uint32_t other) const;

  Paths paths_;
  std::vector<Lane> lanes_;
  std::vector<Turn> turns_;
  std::vector<Crossing> crossings_;
  std::vector<uint32_t> first_lanes_;
  mutable std::vector<PackedClash> clashes_;
  float kerb_side_ = -1;
};

}  // namespace lowbeam
