#pragma once

#include <span>
#include <vector>

#include "import/heights/terrain.hpp"

namespace lowbeam {

// Where a loop may run: within an ellipse, and round its middle.
struct LoopSite {
  Vec2 centre{0};
  Vec2 radii_m{0};
};

// The places that promise the best drive, best first: hills that can be climbed, and a shore.
std::vector<LoopSite> find_loop_sites(const Terrain& terrain);

// The points of a closed road that follows the contours, keeps dry, and never meets itself. It
// tries the sites in turn. Throws InputError if there is no such road.
std::vector<Vec2> plan_loop(const Terrain& terrain, std::span<const LoopSite> sites);

}  // namespace lowbeam
