#include "game/build/random_edits.hpp"

namespace lowbeam::build {

ToolUse random_use(const World& world, Tool tool, Vec2 centre, float radius_m, Random& random) {
  Vec2 point = centre + (random.in_unit_square() * 2.0f - 1.0f) * radius_m;
  const bool wants_road = tool == Tool::Move || tool >= Tool::Start || tool == Tool::Station;
  if (random.chance(wants_road ? 0.8f : 0.4f)) {
    const RoadGraph& roads = world.roads();
    point = roads.samples()[roads.nearest_sample(point)].position + random.in_unit_square() * 4.0f -
            2.0f;
  }
  ToolUse use{.tool = tool,
              .path = {point},
              .settings = {random.between(12, 70), static_cast<RoadClass>(random.below(3)),
                           static_cast<HouseKind>(random.below(house_kind_names.size())),
                           static_cast<LampKind>(random.below(lamp_kind_names.size()))},
              .seconds = random.between(0.05f, 0.3f),
              .height_m = world.ground.hill_height(point)};
  if (guide_to(tool).manner == Manner::Spot) return use;
  const bool is_long = guide_to(tool).manner == Manner::Line && tool != Tool::Move;
  const uint32_t steps = is_long ? 4 + random.below(24) : 1 + random.below(4);
  const float bend_rad = random.spread(0.12f);
  float yaw = random.spread(pi);
  for (uint32_t i = 0; i < steps; ++i) {
    yaw += bend_rad;
    use.path.push_back(use.path.back() + direction_of(yaw) * 8.0f);
  }
  return use;
}

}  // namespace lowbeam::build
