#pragma once

#include "world/woods.hpp"

// What grows on a world with land: woods where its file has them, groves and lone trees between,
// rows beside the roads, and bushes and flowers. Latitude, height and the sea choose the kinds.
namespace lowbeam {

// Whether its land is only described hills. Such a world keeps the forest's trees and fog, whatever
// is sculpted or built in it.
bool is_forest(const WorldFile& file);
// Takes out those of the forest's things that a world with land has no room for.
std::vector<Scattered> thinned_for_land(const World& world, std::vector<Scattered> things);

float tree_line_m(const World& world);

// From 0 in the open to 1 under a closed canopy.
float woodedness_at(const World& world, Vec2 spot);

std::vector<Scattered> scatter_land_trees(const World& world, Int2 tile);
std::vector<Scattered> scatter_land_boulders(const World& world, Int2 tile);
std::vector<Scattered> scatter_land_plants(const World& world, Int2 tile);

}  // namespace lowbeam
