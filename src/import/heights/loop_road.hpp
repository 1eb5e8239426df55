#pragma once

#include <span>
#include <vector>

#include "import/heights/lattice.hpp"

namespace lowbeam {

inline constexpr float least_searched_radius_m = 170;

// The places that promise the best drive, best first: hills that can be climbed, and a shore. There
// is at least one.
std::vector<LoopSite> find_loop_sites(const Tract& tract);

// Their points are evenly spaced.
struct PlannedRoads {
  std::vector<Vec2> loop;
  std::vector<Vec2> across;  // between two points of the loop; empty where there is no easy way
};

// Roads that follow the contours and keep dry. It tries the sites in turn, and throws InputError if
// there is too little dry land.
PlannedRoads plan_roads(const Tract& tract, std::span<const LoopSite> sites);

}  // namespace lowbeam
