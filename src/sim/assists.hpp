#pragma once

#include "sim/car.hpp"

// What stands between the controls and the machinery, so that a key, which is all or nothing, can
// drive a powerful car.
namespace lowbeam {

// The wheel angle of full steering input: a little more than the tyres can use at this speed.
float steering_range_rad(const CarSpec& spec, float speed_m_s);

// Moves the car's steering and pedals toward the controls, and selects reverse or drive.
void apply_controls(CarState& car, const CarSpec& spec, const Controls& controls, float dt_s);

// The share of the throttle that traction control lets through.
float traction_share(const CarState& car, const CarSpec& spec, const Grip& grip);

// How hard stability control brakes a wheel: the outer front one, once a slide is wide.
float stability_brake(const CarState& car, const CarSpec& spec, size_t wheel);

// The share of the brake that anti-lock lets through to one wheel.
float anti_lock_share(const TyreContact& contact, float tread_m_s);

}  // namespace lowbeam
