#pragma once

#include <array>
#include <vector>

#include "world/cells.hpp"
#include "world/world.hpp"

// What grows and lies between the roads. Each tile is a pure function of the world and its
// coordinates, so the woods have no edge and tiles can be made in any order.
namespace lowbeam {

enum class Crown : uint8_t { Pine, Spruce, Dead, Dome, Umbrella, Cypress, Palm };

struct TreeKind {
  Crown crown;
  float height_m;
  float radius_m;     // of the trunk, at a bumper's height
  float crown_start;  // as a share of the height
  float share;        // of a forest's trees
};

// Numbers the table below.
enum class Species : uint8_t {
  OldPine,
  Pine,
  Spruce,
  YoungSpruce,
  Dead,
  Oak,
  Olive,
  StonePine,
  Cypress,
  Palm
};
inline constexpr uint32_t forest_tree_kinds = 5;  // the rest grow only in a world with land

inline constexpr std::array<TreeKind, 10> tree_kinds{{{Crown::Pine, 24, 0.46f, 0.5f, 0.22f},
                                                      {Crown::Pine, 19, 0.31f, 0.45f, 0.28f},
                                                      {Crown::Spruce, 23, 0.38f, 0.3f, 0.26f},
                                                      {Crown::Spruce, 12, 0.17f, 0.24f, 0.18f},
                                                      {Crown::Dead, 14, 0.27f, 0.35f, 0.06f},
                                                      {Crown::Dome, 10.5f, 0.36f, 0.27f, 0},
                                                      {Crown::Dome, 6, 0.27f, 0.27f, 0},
                                                      {Crown::Umbrella, 13, 0.33f, 0.68f, 0},
                                                      {Crown::Cypress, 12, 0.2f, 0.1f, 0},
                                                      {Crown::Palm, 11, 0.26f, 0.8f, 0}}};
inline constexpr uint32_t boulder_kinds = 3;  // each about a metre in radius before scaling

enum class PlantKind : uint8_t { Fern, Shrub, Sapling, Bush, Oleander, Broom, Poppies, Lavender };
inline constexpr uint32_t forest_plant_kinds = 3;
inline constexpr uint32_t plant_kinds = 8;

// Which of them a world has. A flat city has only its street trees.
enum class Flora : uint8_t { Streets, Forest, Land };
inline Flora flora_of(const World& world) {
  if (world.has_land()) return Flora::Land;
  return world.has_city() ? Flora::Streets : Flora::Forest;
}

struct Scattered {
  Vec3 position{0};
  float yaw = 0;
  float scale = 1;
  uint32_t kind = 0;
};

inline float trunk_radius_m(const Scattered& tree) {
  return tree_kinds[tree.kind].radius_m * tree.scale;
}

std::vector<Scattered> scatter_trees(const World& world, Int2 tile);
std::vector<Scattered> scatter_boulders(const World& world, Int2 tile);
std::vector<Scattered> scatter_plants(const World& world, Int2 tile);  // none of them is solid

}  // namespace lowbeam
