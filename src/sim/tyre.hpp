#pragma once

#include "core/math.hpp"
#include "core/surface.hpp"

// Vectors here are in the contact patch's frame: x forward, y left.
namespace lowbeam {

struct Grip {
  float peak;                // the coefficient of friction at best
  float sliding;             // and with the wheel locked or spinning
  Vec2 peak_slip;            // the slip ratio and the tangent of the slip angle that give the best
  float rolling_resistance;  // as a share of the load
};

Grip grip_of(Surface surface, float soak);

struct TyreContact {
  Grip grip;
  float load_n = 0;
  float rated_load_n = 1;
  Vec2 ground_speed_m_s{0};  // of the hub
};

// How far the tread has been pulled from rest. It makes a tyre a spring at a standstill, so that a
// parked car stays put, and a slip model once it rolls.
struct TyreState {
  Vec2 stretch_m{0};
};

// Advances the tyre and returns the force on it. `tread_m_s` is spin times radius.
Vec2 step_tyre(TyreState& tyre, const TyreContact& contact, float tread_m_s, float dt_s);

}  // namespace lowbeam
