#include "import/heights/lattice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <queue>

#include "core/noise.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

constexpr int headings = 16;
// The other three quarters of the compass are these, turned.
constexpr std::array<Int2, headings / 4> first_moves{{{1, 0}, {2, 1}, {1, 1}, {1, 2}}};
constexpr float dry_by_m = 1.5f;

std::array<Int2, headings> all_moves() {
  std::array<Int2, headings> moves{};
  std::ranges::copy(first_moves, moves.begin());
  for (size_t i = first_moves.size(); i < moves.size(); ++i)
    moves[i] = {-moves[i - 4].y, moves[i - 4].x};
  return moves;
}

Mask rivers_on(const Lattice& lattice, const Tract& tract) {
  Mask wet(lattice.heights_m.size);
  for (const RiverSpec& river : tract.rivers) {
    for (const Vec2 point : evenly_spaced(river.points, lattice.cell_m / 2)) {
      if (wet.holds(lattice.cell_at(point))) wet[lattice.cell_at(point)] = 1;
    }
  }
  return wet;
}

float move_cost(const Lattice& lattice, Int2 from, Int2 move) {
  const Int2 to = from + move;
  const float length_m = length(Vec2{move}) * lattice.cell_m;
  // A long move passes between two places.
  const Int2 left = from + move / 2;
  const Int2 right = to - move / 2;
  const float middle_m = (lattice.heights_m[left] + lattice.heights_m[right]) / 2;
  const float grade =
      (std::abs(middle_m - lattice.heights_m[from]) + std::abs(lattice.heights_m[to] - middle_m)) /
      length_m;
  const float toll = (lattice.tolls[left] + lattice.tolls[right] + 2 * lattice.tolls[to]) / 4;
  return length_m *
         (toll + square(grade / 0.05f) + square(std::max(0.0f, grade - 0.085f) / 0.008f));
}

}  // namespace

Lattice lattice_over(const Tract& tract, const LoopSite& site) {
  const float cell_m = std::clamp(std::max(site.radii_m.x, site.radii_m.y) / 70, 23.0f, 28.0f);
  const Vec2 corner = site.centre - site.radii_m;
  Lattice lattice{site, corner, cell_m,
                  resampled(tract.heights_m, Int2{site.radii_m * 2.0f / cell_m} + 1,
                            corner / tract.cell_m, cell_m / tract.cell_m)};
  const Grid<float>& heights_m = lattice.heights_m;
  const Grid<float> to_water = distances_to(heights_m.transformed(
      [&](Int2 at) -> uint8_t { return heights_m[at] < tract.water_m + dry_by_m; }));
  const Grid<float> to_river = distances_to(rivers_on(lattice, tract));
  lattice.tolls = heights_m.transformed([&](Int2 at) {
    const float slope = slope_at(heights_m, at, Vec2{cell_m});
    // Level land has no contours to follow, so the road winds round unseen fields.
    const float fields = 4 * ease(-0.25f, 0.35f, noise(7, lattice.place_of(at) / 330.0f)) *
                         ease(0.09f, 0.02f, slope);
    const float earthworks = square(slope / 0.3f) + 60 * ease(0.6f, 1.2f, slope);
    const float wet = (to_water[at] < 1.5f ? 150.0f : 0) + (to_river[at] < 1.5f ? 14.0f : 0);
    const float view = ease(260, 90, std::min(to_water[at], to_river[at]) * cell_m);
    return (1 + fields + earthworks + wet) * mix(1.0f, 0.55f, view);
  });
  return lattice;
}

Int2 nearest_move(Vec2 direction) {
  return std::ranges::max(all_moves(), {},
                          [&](Int2 move) { return dot(normalize(Vec2{move}), direction); });
}

// Dijkstra's method.
std::vector<Vec2> cheapest_way(const Lattice& lattice, const Grid<int8_t>& legs, Stride from,
                               Stride to) {
  constexpr int sharpest_turn = 2;  // headings, in one move
  constexpr std::array<float, sharpest_turn + 1> turn_costs{0, 14, 130};
  const std::array<Int2, headings> moves = all_moves();
  const auto state_of = [&](Int2 at, auto heading) {
    return (at.y * legs.size.x + at.x) * headings + static_cast<int>(heading);
  };
  const auto cell_in = [&](int state) {
    return Int2{state / headings % legs.size.x, state / headings / legs.size.x};
  };
  const int first = state_of(from.at, std::ranges::find(moves, from.move) - moves.begin());
  const int last = state_of(to.at, std::ranges::find(moves, to.move) - moves.begin());
  std::vector<float> costs(legs.cells.size() * headings, INFINITY);
  std::vector<int> before(costs.size(), -1);
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(costs[first] = 0, first);
  while (!open.empty() && open.top().second != last) {
    const auto [cost, state] = open.top();
    open.pop();
    if (cost > costs[state]) continue;
    const Int2 at = cell_in(state);
    for (int turn = -sharpest_turn; turn <= sharpest_turn; ++turn) {
      const int heading = (state + turn + headings) % headings;
      const Int2 there = at + moves[heading];
      if (!legs.holds(there) || legs[there] < legs[at] || legs[there] > legs[at] + 1) continue;
      const int next = state_of(there, heading);
      if (costs[next] <= cost) continue;
      const float total =
          cost + turn_costs[std::abs(turn)] + move_cost(lattice, at, moves[heading]);
      if (total >= costs[next]) continue;
      before[next] = state;
      open.emplace(costs[next] = total, next);
    }
  }
  std::vector<Vec2> places;
  for (int state = open.empty() ? -1 : last; state >= 0; state = before[state]) {
    places.push_back(lattice.place_of(cell_in(state)));
  }
  std::ranges::reverse(places);
  return places;
}

}  // namespace lowbeam
