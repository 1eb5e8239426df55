#pragma once

#include "game/build/plan.hpp"
#include "world/city/built.hpp"

namespace lowbeam::build {

// Of a listed building or a house.
float rough_height_of(const Built& built, const Built::Entry& entry);

// What a file has placed that a road must keep clear of, in words; empty if nothing is that near.
std::string_view obstacle_near(const World& world, Vec2 point, float within_m);
bool is_built_on(const World& world, const Rectangle& area);

// The first placed thing that water at this level would newly stand in.
std::optional<Objection> check_flood(const World& world, float level_m);

// What an edit has spoiled within `extent`: a house left in water or on a cliff, or a road too
// steep to drive. Whatever was so before does not count.
std::optional<Objection> check_outcome(const World& before, const World& after,
                                       const MapBox& extent);

}  // namespace lowbeam::build
