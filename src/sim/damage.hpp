#pragma once

#include <array>
#include <vector>

#include "sim/car_spec.hpp"
#include "sim/loose_bodies.hpp"
#include "snapshot/snapshot.hpp"

// What blows do to a car. Everything here is in the car's frame.
namespace lowbeam {

inline constexpr float harmless_m_s = 2.2f;  // bumpers spring back from 8 km/h

struct PanelState {
  Condition condition = Condition::Sound;
  float wear_m_s = 0;   // the blows that it has taken, added up
  float angle_rad = 0;  // about its hinge
  float swing_rad_s = 0;
};

struct Damage {
  std::array<Dent, max_dents> dents;
  std::array<PanelState, panel_count> panels;
  float engine_wear_m_s = 0;

  const PanelState& panel(Panel which) const { return panels[index_of(which)]; }
  bool has(Panel which) const { return panel(which).condition < Condition::Off; }
  bool is_unharmed() const {
    return dents[0].radius_m == 0 && engine_wear_m_s == 0 &&
           std::ranges::all_of(panels, [](const PanelState& state) { return state.wear_m_s == 0; });
  }

  Vec3 dented(Vec3 point) const;
  // The share of its power that the engine still has.
  float health() const;
  // From 0 for a true wheel to 1 for one about to come off.
  float bend(size_t wheel) const;
  float lost_mass_kg() const;
};

float panel_mass_kg(Panel panel);

struct Blow {
  Vec3 point{0};
  Vec3 push{0, 0, -1};  // a unit direction
  float spread_m = 0;   // of the contact about `point`: none for a post, and wide for a wall
  // The speed at which a wall would have taken as much energy out of the car.
  float speed_m_s = 0;
};

// Dents the body, and wears what lies near. A blow at a walking pace does nothing.
void take_blow(Damage& damage, const CarSpec& spec, const Blow& blow);

// How the car is moving, as its loose panels feel it.
struct Shaking {
  Vec3 felt_m_s2{0, -gravity_m_s2, 0};  // gravity, less the car's acceleration
  Vec3 velocity{0};
};

// Swings loose panels on their hinges, which wears them further.
void swing_panels(Damage& damage, const CarSpec& spec, const Shaking& shaking, float dt_s);

// The condition that its wear and its carrier call for, which is never better than it is.
Condition due_condition(const Damage& damage, Panel panel);

// Takes a dented panel that is still on from its place to where it hangs. See PanelSnapshot.
Pose hanging_pose(const Damage& damage, const CarShape& shape, Panel panel);

// Puts lost wheels back on, bent, so that a wreck can limp to a filling station.
void refit_wheels(Damage& damage);

}  // namespace lowbeam
