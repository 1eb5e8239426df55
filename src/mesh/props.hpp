#pragma once

#include "mesh/mesh.hpp"
#include "world/site.hpp"

namespace lowbeam {

// Convex, so that its hull is the very shape that is drawn.
Mesh make_boulder(uint32_t kind, bool is_mossy = true);

inline constexpr float reflector_height_m = 0.86f;
inline constexpr Vec3 reflector_colour{1.0f, 0.42f, 0.07f};
Mesh make_reflector_post();

// Relative to the site's centre, without the parts whose plan is under `smallest_m2`.
Mesh make_site(const Site& site, float smallest_m2 = 0);

}  // namespace lowbeam
