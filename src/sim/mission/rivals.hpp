#pragma once

#include "sim/mission/mission.hpp"
#include "sim/mission/racer.hpp"
#include "sim/traffic/traffic.hpp"

namespace lowbeam {

// A car as other drivers see it.
RoadUser road_user_of(const CarSpec& spec, const CarState& car);

// Replaces `users` with the traffic and the wrecks that a racer at `position` must mind.
void list_traffic_near(const Traffic& traffic, Vec3 position, std::vector<RoadUser>& users);

// The top speed for a car at `own_m` along the course that means to sit on the tail of another.
float tailing_speed_m_s(float own_m, float other_m, const CarState& other);

// The mission's state on the grid, with its rivals.
MissionState line_up(const World& world, const Mission& mission, const CarSpec& spec);

// What a rival knows and is told to do. `player` matters to those that chase it.
RaceView view_of_rival(const MissionState& state, const Mission& mission, size_t rival,
                       const CarSpec& spec, const CarState& player, float soak);

// The first place on the course, from `point` on, that `users` leave free. It stops short of
// `last`.
GridPlace find_room(const Course& course, uint32_t point, uint32_t last,
                    std::span<const RoadUser> users);

}  // namespace lowbeam
