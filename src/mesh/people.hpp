#pragma once

#include "mesh/mesh.hpp"

// One figure, 1.72 m tall and standing at ease, which people.wgsl poses, dresses and colours.
namespace lowbeam {

// A vertex's `finish`.
enum class Cloth : uint8_t { Coat, Trousers, Flesh, Hair, Dark, Canopy, Shaft };

// A vertex's `detail`. Its side of the body is the sign of its x.
enum class Limb : uint8_t { Trunk, Leg, Arm, Hem, Head };

// A vertex's `wakes_at`: the bit of a person's outfit that shows it. Everyone has the first.
enum class Attire : uint8_t { Body, Umbrella, LongCoat, LongHair, Backpack, Hat };

// With few sides and no small parts unless it is `near`.
Mesh make_person(bool near);

}  // namespace lowbeam
