#include "import/heights/loop_road.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "import/heights/lattice.hpp"
#include "import/map_shapes.hpp"

// A loop is the cheapest way once round a site. Walls run out from the site's middle, each with one
// gate, which give the loop its lobes and keep its legs apart.
namespace lowbeam {
namespace {

constexpr int gates = 7;
constexpr float least_gap_m = 34;  // between two stretches of road
constexpr float point_gap_m = 12;  // any wider, and the spline pinches hairpins
constexpr float little_trouble = 0.025f;

// By turns far out and close in, and on easy ground near the height of the gate before.
std::array<Int2, gates> choose_gates(const Lattice& lattice) {
  const auto toll_round = [&](Int2 at) {
    float sum = 0;
    for_each_cell(at - 2, at + 2, [&](Int2 near) { sum += lattice.tolls.nearest(near) / 25; });
    return sum;
  };
  std::array<Int2, gates> chosen{};
  for (int gate = 0; gate < gates; ++gate) {
    const Vec2 ray = direction_of(2 * pi * ratio(gate, gates)) * lattice.site.radii_m;
    const float wanted = gate % 3 == 1 ? 0.5f : 0.85f;
    float least = INFINITY;
    for (int step = 0; step <= 40; ++step) {
      const float out = mix(0.35f, 0.9f, ratio(step, 40));
      const Int2 at = lattice.cell_at(lattice.site.centre + ray * out);
      const float climb_m =
          gate == 0 ? 0 : lattice.heights_m[at] - lattice.heights_m[chosen[gate - 1]];
      const float cost =
          toll_round(at) + 6 * std::abs(out - wanted) + square(climb_m / (0.05f * length(ray)));
      if (cost >= least) continue;
      least = cost;
      chosen[gate] = at;
    }
  }
  return chosen;
}

// The number of the gate that leads into each place.
Grid<int8_t> legs_between(const Lattice& lattice, const std::array<Int2, gates>& gate_cells) {
  const float gate_m = std::max(2.5f * lattice.cell_m,
                                0.1f * std::min(lattice.site.radii_m.x, lattice.site.radii_m.y));
  const float first_yaw = yaw_of(lattice.from_middle(gate_cells[0]));
  return lattice.heights_m.transformed([&](Int2 at) -> int8_t {
    const Vec2 offset = lattice.from_middle(at);
    if (length(offset) < 0.15f || length(offset) > 1.15f) return walled;
    const float turn = wrap(yaw_of(offset) - first_yaw + 1e-4f, 2 * pi) / (2 * pi) * gates;
    const int gate = static_cast<int>(std::lround(turn)) % gates;
    const Vec2 wall =
        normalize(direction_of(first_yaw + 2 * pi * ratio(gate, gates)) * lattice.site.radii_m);
    const float to_wall_m = std::abs(dot(offset * lattice.site.radii_m, left_of(wall)));
    const float to_gate_m = distance(lattice.place_of(at), lattice.place_of(gate_cells[gate]));
    if (to_wall_m < least_gap_m * 0.8f && to_gate_m > gate_m) return walled;
    return static_cast<int8_t>(std::min(static_cast<int>(turn), gates - 1));
  });
}

bool meets_itself(std::span<const Vec2> line, float step_m) {
  const auto apart = static_cast<size_t>(4 * least_gap_m / step_m);
  for (size_t i = 0; i < line.size(); ++i) {
    for (size_t k = i + apart; k < line.size() && k + apart < line.size() + i; ++k) {
      if (length_squared(line[i] - line[k]) < square(least_gap_m)) return true;
    }
  }
  return false;
}

// Turns the lattice's straights and corners into sweeps, as far as the side slope lets a road
// stray.
void loosen(std::vector<Vec2>& line, const Lattice& lattice) {
  constexpr float deepest_cut_m = 1.2f;
  constexpr float furthest_m = 8;
  constexpr size_t span = 7;
  const std::vector<Vec2> planned = line;
  std::vector<float> slacks_m(line.size());
  for (size_t i = span; i + span < line.size(); ++i) {
    const float slope = slope_at(lattice.heights_m, lattice.cell_at(line[i]), Vec2{lattice.cell_m});
    // A hairpin would only be pulled tighter.
    const float straightness =
        dot(normalize(line[i] - line[i - span]), normalize(line[i + span] - line[i]));
    slacks_m[i] = ease(0.35f, 0.8f, straightness) * deepest_cut_m /
                  std::max(slope, deepest_cut_m / furthest_m);
  }
  for (int round = 0; round < 40; ++round) {
    smooth(line, 6);
    for (size_t i = 0; i < line.size(); ++i) {
      const Vec2 strayed = line[i] - planned[i];
      line[i] =
          planned[i] + strayed * (slacks_m[i] / std::max({length(strayed), slacks_m[i], 1e-3f}));
    }
  }
}

// Smoothed, and with its points a few car lengths apart. Empty if it meets itself.
std::vector<Vec2> as_road(std::vector<Vec2> line, const Lattice& lattice) {
  constexpr float fine_m = 8;
  line = evenly_spaced(line, fine_m);
  loosen(line, lattice);
  // Smoothing shrinks a bend. Doing it again shows by how much, and that is given back.
  smooth(line, 22);
  std::vector<Vec2> again = line;
  smooth(again, 22);
  for (size_t i = 0; i < line.size(); ++i) line[i] += line[i] - again[i];
  return meets_itself(line, fine_m) ? std::vector<Vec2>{} : evenly_spaced(line, point_gap_m);
}

float wet_share(const Tract& tract, std::span<const Vec2> points) {
  const auto is_wet = [&](Vec2 point) { return tract.height_at(point) < tract.water_m; };
  return ratio(std::ranges::count_if(points, is_wet), points.size());
}

// The share of a road that is wet or steep.
float trouble_of(const Tract& tract, std::span<const Vec2> points) {
  constexpr size_t reach = 8;
  int steep = 0;
  for (size_t i = reach; i < points.size(); ++i) {
    const float rise_m = tract.height_at(points[i]) - tract.height_at(points[i - reach]);
    steep += std::abs(rise_m) > 0.12f * reach * point_gap_m ? 1 : 0;
  }
  return ratio(steep, points.size()) + wet_share(tract, points);
}

// For land too small to search.
std::vector<Vec2> oval_on(const LoopSite& site) {
  constexpr int points = 16;
  std::vector<Vec2> oval(points + 1);
  for (int i = 0; i <= points; ++i) {
    oval[i] = site.centre + direction_of(2 * pi * ratio(i % points, points)) * site.radii_m * 0.8f;
  }
  return oval;
}

// It repeats its first point at its end.
std::vector<Vec2> loop_on(const Lattice& lattice) {
  if (std::min(lattice.site.radii_m.x, lattice.site.radii_m.y) < least_searched_radius_m) return {};
  const std::array<Int2, gates> gate_cells = choose_gates(lattice);
  const Int2 start = gate_cells[0];
  const Int2 move = nearest_move(left_of(lattice.from_middle(start)) * lattice.site.radii_m);
  std::vector<Vec2> line =
      cheapest_way(lattice, legs_between(lattice, gate_cells), {start, move}, {start - move, move});
  if (line.empty()) return line;
  line.push_back(line.front());
  return as_road(line, lattice);
}

// Where a road can leave the loop inward, at right angles, and run straight for a while.
struct Turning {
  size_t point = 0;
  Stride clear;  // once it is clear of the loop
  float cost = INFINITY;
};

Turning best_turning(const Lattice& lattice, const Tract& tract, const Grid<int8_t>& open,
                     std::span<const Vec2> loop, size_t from, size_t to) {
  constexpr float straight_m = 105;
  Turning best;
  for (size_t i = from + 6; i + 6 < to; ++i) {
    const Vec2 inward = left_of(normalize(loop[i + 1] - loop[i - 1]));
    const Stride clear{lattice.cell_at(loop[i] + inward * straight_m), nearest_move(inward)};
    if (!open.holds(clear.at) || open[clear.at] == walled) continue;
    float cost = 40 * (1 - dot(normalize(loop[i] - loop[i - 6]), normalize(loop[i + 6] - loop[i])));
    for (const Vec2 near : {loop[i - 4], loop[i + 4], loop[i] + inward * straight_m / 2.0f,
                            lattice.place_of(clear.at)}) {
      const float grade =
          (tract.height_at(near) - tract.height_at(loop[i])) / distance(near, loop[i]);
      cost += square(grade / 0.04f) + lattice.tolls.nearest(lattice.cell_at(near));
    }
    if (cost < best.cost) best = {i, clear, cost};
  }
  return best;
}

// From one side of the loop to the other. Empty where the land allows none.
std::vector<Vec2> road_across(Lattice lattice, const Tract& tract, std::span<const Vec2> loop) {
  constexpr float worst_turning = 48;
  Mask taken(lattice.tolls.size);
  for (const Vec2 point : evenly_spaced(loop, lattice.cell_m / 2)) {
    if (taken.holds(lattice.cell_at(point))) taken[lattice.cell_at(point)] = 1;
  }
  const Grid<float> to_loop = distances_to(taken);
  const Grid<int8_t> open = to_loop.transformed([&](Int2 at) -> int8_t {
    return to_loop[at] * lattice.cell_m < 2 * least_gap_m ? walled : 0;
  });
  // Or it would share the loop's own valleys.
  to_loop.for_each(
      [&](Int2 at) { lattice.tolls[at] += 3 * ease(300, 120, to_loop[at] * lattice.cell_m); });
  const size_t eighth = loop.size() / 8;
  for (const size_t first : {1, 3, 2, 0}) {
    const auto in_eighth = [&](size_t n) {
      return best_turning(lattice, tract, open, loop, n * eighth, (n + 1) * eighth);
    };
    const Turning out = in_eighth(first);
    const Turning in = in_eighth(first + 4);
    if (std::max(out.cost, in.cost) > worst_turning) continue;
    std::vector<Vec2> line = cheapest_way(lattice, open, out.clear, {in.clear.at, -in.clear.move});
    if (line.empty()) continue;
    line.insert(line.begin(), loop[out.point]);
    line.push_back(loop[in.point]);
    line = as_road(line, lattice);
    if (!line.empty() && trouble_of(tract, line) < 2 * little_trouble) return line;
  }
  return {};
}

}  // namespace

PlannedRoads plan_roads(const Tract& tract, std::span<const LoopSite> sites) {
  PlannedRoads roads;
  Lattice chosen;
  float best_merit = -INFINITY;
  for (const LoopSite& site : sites) {
    Lattice lattice = lattice_over(tract, site);
    std::vector<Vec2> loop = loop_on(lattice);
    if (loop.empty()) continue;
    // Twice the length makes up for a twentieth of it in bridges and cuttings.
    const float trouble = trouble_of(tract, loop);
    const float merit = std::log2(static_cast<float>(loop.size())) - 20 * trouble;
    if (merit < best_merit) continue;
    best_merit = merit;
    roads.loop = std::move(loop);
    chosen = std::move(lattice);
    if (trouble < little_trouble) break;
  }
  if (roads.loop.empty()) {
    roads.loop = oval_on(sites.front());
  } else {
    roads.across = road_across(std::move(chosen), tract, roads.loop);
  }
  if (wet_share(tract, roads.loop) > 0.5f) {
    throw InputError("the land is too wet for a road; give a lower --water, or a larger --cell-m");
  }
  roads.loop.pop_back();
  return roads;
}

}  // namespace lowbeam
