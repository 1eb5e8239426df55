#pragma once

#include <cstdint>
#include <vector>

#include "import/heights/tract.hpp"

// What a road would cost to lay, over a lattice of places and sixteen headings.
namespace lowbeam {

// Where a loop may run: within an ellipse, and round its middle.
struct LoopSite {
  Vec2 centre{0};
  Vec2 radii_m{0};
};

struct Lattice {
  LoopSite site;
  Vec2 corner{0};
  float cell_m = 0;
  Grid<float> heights_m;
  Grid<float> tolls;  // for a metre of level, straight road

  Vec2 place_of(Int2 at) const { return corner + Vec2{at} * cell_m; }
  Int2 cell_at(Vec2 place) const { return cell_of(place - corner + cell_m / 2, cell_m); }
  // On the site's ellipse this has a length of 1.
  Vec2 from_middle(Int2 at) const { return (place_of(at) - site.centre) / site.radii_m; }
};

Lattice lattice_over(const Tract& tract, const LoopSite& site);

struct Stride {
  Int2 at{0};
  Int2 move{0};  // the one that arrives there
};

Int2 nearest_move(Vec2 direction);

inline constexpr int8_t walled = -1;

// The places along it, or none. It may only stay in a leg or pass to the one numbered next.
std::vector<Vec2> cheapest_way(const Lattice& lattice, const Grid<int8_t>& legs, Stride from,
                               Stride to);

}  // namespace lowbeam
