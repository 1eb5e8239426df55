#pragma once

#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "physics/rigid_world.hpp"
#include "world/ground.hpp"

// Every rigid body but the player's car: parts that have come off it, props that it has knocked
// over, and traffic that it has hit.
namespace lowbeam {

// Four bytes wide, since it is part of the simulation's state.
// NOLINTNEXTLINE(performance-enum-size)
enum class Loose : uint32_t { Nothing, Panel, Wheel, Prop, Traffic };

struct LooseBody {
  Loose kind = Loose::Nothing;
  uint32_t id = 0;  // its owner's name for it
  Vec3 half_m{0};   // of a box about its centre of mass; a wheel is round, about x
  float mass_kg = 0;
  BodyState state;
  uint32_t born_step = 0;
  uint32_t still_steps = 0;  // for how long it has been all but at rest
  uint32_t within_car = 0;  // a part starts inside the car's hull, and ignores it until it is clear

  Vec3 inertia_kg_m2() const;
  bool is_asleep() const { return still_steps > 60; }
  // For drawing it between two steps.
  Pose pose_before(float seconds) const {
    if (is_asleep()) return state.pose;
    const Quat turn{1, state.spin_rad_s * (-seconds / 2)};
    return {state.pose.position - state.velocity * seconds, normalize(turn * state.pose.rotation)};
  }
};

inline constexpr size_t max_loose_bodies = 40;

struct LooseBodies {
  std::array<LooseBody, max_loose_bodies> slots;

  const LooseBody* find(Loose kind, uint32_t id) const;
  // When there is no room, the oldest part or prop makes way. Traffic never does, so its owner must
  // keep to half the slots.
  void add(const LooseBody& body);
  void remove(Loose kind, uint32_t id);
  // A part can come off a car that is digging in, and so begin under the ground.
  void lift_newborn(uint32_t step, const Ground& ground);
};

// The loose bodies that the physics has, in its order, since the last rebuild.
class AwakeBodies {
 public:
  // Adds to `bodies` each that is moving or lies within reach of the car.
  void choose(LooseBodies& loose, Vec3 car, float car_radius_m, float reach_m,
              std::vector<Body>& bodies);
  // False once a body has been added or removed.
  bool are_from(const LooseBodies& loose) const;
  void add_loads(const LooseBodies& loose, std::vector<Load>& loads) const;
  void read_back(const RigidWorld& physics, LooseBodies& loose) const;

  std::span<const size_t> slots() const { return slots_; }
  // `body` is the physics' number, in which the car is 0.
  size_t slot_of(size_t body) const { return slots_[body - 1]; }

 private:
  std::vector<size_t> slots_;
  std::array<std::tuple<Loose, uint32_t, uint32_t>, max_loose_bodies> names_;
  std::array<std::vector<Vec3>, max_loose_bodies> corners_;
};

}  // namespace lowbeam
