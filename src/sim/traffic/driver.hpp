#pragma once

#include <optional>

#include "sim/traffic/fleet.hpp"
#include "sim/traffic/pace.hpp"

namespace lowbeam {

// Near cars think at 15 Hz and the rest at 2.5 Hz. Between thoughts, acceleration is constant.
inline constexpr uint32_t near_interval_steps = 8;
inline constexpr uint32_t far_interval_steps = 48;
inline constexpr float near_m = 170;
inline constexpr float district_m = 520;

inline constexpr float jammed_s = 40;  // longer than any red light
inline constexpr float line_gap_m =
    0.6f;  // a waiting car's nose is this far short of the stop line

// Whether a car that would reach a stop line after `arrival_s` may go over it.
bool may_pass(const Signal& signal, double time_s, float arrival_s);

// One thought of one driver. Cars never collide because each follows the one ahead in every lane
// that it takes up, and enters a crossing only with a claim, which waits for all earlier ones.
class Driver {
 public:
  // The first of `users` is the player.
  Driver(Fleet& fleet, uint32_t index, std::span<const RoadUser> users);

  void think();

 private:
  struct Hindrance {
    const RoadUser* user;
    float gap_m;
    float speed_m_s;  // its own, along the driver's way
  };

  // driver.cpp
  void catch_up();
  Pace free_pace() const;
  void follow_lanes(Pace& pace) const;
  void mind_hindrance(Pace& pace);
  std::optional<Hindrance> find_hindrance(const TrafficCar& plan, float reach_m) const;

  // right_of_way.cpp
  void choose_turn();
  void approach_crossing();
  bool has_room_after(uint32_t turn) const;
  bool is_behind_hindered(uint32_t turn, uint32_t claim) const;
  bool is_obstructed(uint32_t turn) const;
  bool must_give_way() const;
  bool player_is_crossing() const;
  void reconsider_claim();
  void follow_claims(Pace& pace) const;

  // overtaking.cpp
  void consider_changing_lane();
  float gain_from(uint32_t target, float ramp_m) const;
  bool is_clear_of_users(uint32_t lane, float along_m) const;
  void change_lane(uint32_t target, float ramp_m);
  void consider_passing();
  bool find_way_past(const Lane& own, float origin_m, float limit_m);
  bool borrow_lane(const Lane& own, float origin_m, Sidestep& sidestep);

  const Lane& lane() const { return graph_.lanes()[car_.lane]; }
  bool is_in_crossing() const {
    return car_.turn != no_index && car_.along_m > -graph_.turns()[car_.turn].path.length_m;
  }
  // From where it would wait at the end of its lane.
  float to_line_m() const { return lane().path.length_m - half_m_ - line_gap_m - car_.along_m; }
  // Within this of the line it needs a claim, or must start to brake.
  float horizon_m() const;
  float arrival_s(float distance_m) const;

  // True for one thought in each period.
  bool is_time_to(uint32_t period_steps) const {
    return (fleet_.now + index_ * 37) % period_steps < interval_steps_;
  }

  Fleet& fleet_;
  const LaneGraph& graph_;
  uint32_t index_;
  TrafficCar& car_;
  const Traits& traits_;
  float half_m_;  // of its length
  std::span<const RoadUser> users_;
  uint32_t interval_steps_ = far_interval_steps;
  std::optional<Hindrance> hindrance_;
};

}  // namespace lowbeam
