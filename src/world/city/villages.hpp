#pragma once

#include "world/city/built.hpp"
#include "world/city/city.hpp"
#include "world/ground.hpp"

namespace lowbeam {

// Files what a world lists, less the houses that the land refuses, and lays out its villages.
// Throws InputError.
Built plan_built(const WorldFile& file, const Ground& ground, const City& city);

}  // namespace lowbeam
