#pragma once

#include "game/build/plan.hpp"

namespace lowbeam::build {

// The race that checkpoints have made, among the world's missions.
std::optional<size_t> own_race(const WorldFile& file);
std::span<const Vec3> checkpoints_of(const WorldFile& file);

Plan plan_start(const World& world, const ToolUse& use);
// The first makes a race from the start. One on the first checkpoint makes it a circuit, or not.
Plan plan_checkpoint(const World& world, const ToolUse& use);
Plan plan_checkpoint_removal(const World& world, size_t checkpoint);

}  // namespace lowbeam::build
