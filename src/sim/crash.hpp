#pragma once

#include <span>
#include <vector>

#include "sim/car.hpp"

// From the physics' contacts to damage, and from damage to parts on the road.
namespace lowbeam {

using HullCorners = std::array<Vec3, 2 * std::tuple_size_v<decltype(CarShape::hull)>>;

// About the centre of mass, with its dents.
HullCorners corners_of(const CarSpec& spec, const Damage& damage);

// Harms the car by the step's touches, and reports blows and scrapes. `before` is its body at the
// start of the step. Returns whether its hull folded, which moves it too.
bool suffer_touches(CarState& car, const CarSpec& spec, const BodyState& before,
                    std::span<const Touch> touches, float dt_s, std::vector<Event>& events);

// Loosens, shatters and sheds the panels that are worn enough.
void shed_panels(CarState& car, const CarSpec& spec, const BodyState& before, uint32_t step,
                 LooseBodies& loose, std::vector<Event>& events);

// Takes away the bodies of panels that the car has again.
void clear_refitted(const Damage& damage, LooseBodies& loose);

// The dents, and each panel where it hangs or lies, `behind_s` before the state's own time.
void show_damage(CarSnapshot& shown, const Damage& damage, const CarShape& shape,
                 const LooseBodies& loose, float behind_s);

}  // namespace lowbeam
