#include "import/heights/loop_road.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <queue>

#include "core/error.hpp"
#include "core/noise.hpp"
#include "import/heights/filters.hpp"
#include "import/map_shapes.hpp"

// The cheapest way once round a site, over a lattice of places and headings. Walls run out from the
// site's middle, each with one gate, which give the loop its lobes and keep its legs apart.
namespace lowbeam {
namespace {

constexpr int headings = 16;
constexpr std::array<Int2, headings> moves{{{1, 0},
                                            {2, 1},
                                            {1, 1},
                                            {1, 2},
                                            {0, 1},
                                            {-1, 2},
                                            {-1, 1},
                                            {-2, 1},
                                            {-1, 0},
                                            {-2, -1},
                                            {-1, -1},
                                            {-1, -2},
                                            {0, -1},
                                            {1, -2},
                                            {1, -1},
                                            {2, -1}}};
constexpr int sharpest_turn = 2;  // headings, in one move
constexpr int gates = 7;
constexpr float least_gap_m = 34;  // between two stretches of the road
constexpr float dry_by_m = 1.5f;

struct Lattice {
  LoopSite site;
  Vec2 corner;
  float cell_m;
  Grid<float> heights_m;
  Grid<float> tolls;  // for a metre of level, straight road

  Vec2 place_of(Int2 at) const { return corner + Vec2{at} * cell_m; }
  Int2 cell_at(Vec2 place) const { return cell_of(place - corner + cell_m / 2, cell_m); }
  // On the site's ellipse this has a length of 1.
  Vec2 from_middle(Int2 at) const { return (place_of(at) - site.centre) / site.radii_m; }
};

Mask rivers_on(const Lattice& lattice, const Terrain& terrain) {
  Mask wet(lattice.heights_m.size);
  for (const RiverSpec& river : terrain.rivers) {
    for (const Vec2 point : evenly_spaced(river.points, lattice.cell_m / 2)) {
      if (wet.holds(lattice.cell_at(point))) wet[lattice.cell_at(point)] = 1;
    }
  }
  return wet;
}

Lattice lattice_over(const Terrain& terrain, const LoopSite& site) {
  const float cell_m = std::clamp(std::max(site.radii_m.x, site.radii_m.y) / 70, 18.0f, 28.0f);
  const Vec2 corner = site.centre - site.radii_m;
  Lattice lattice{site, corner, cell_m,
                  resampled(terrain.heights_m, Int2{site.radii_m * 2.0f / cell_m} + 1,
                            corner / terrain.cell_m, cell_m / terrain.cell_m)};
  const Grid<float>& heights_m = lattice.heights_m;
  const Grid<float> to_water = distances_to(heights_m.transformed(
      [&](Int2 at) -> uint8_t { return heights_m[at] < terrain.water_m + dry_by_m; }));
  const Grid<float> to_river = distances_to(rivers_on(lattice, terrain));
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

constexpr int8_t walled = -1;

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

// In the order of the legs, from `start` round to it again.
std::vector<Int2> cheapest_round(const Lattice& lattice, const Grid<int8_t>& legs, Int2 start) {
  constexpr std::array<float, sharpest_turn + 1> turn_costs{0, 14, 130};
  const Vec2 onward = left_of(lattice.from_middle(start)) * lattice.site.radii_m;
  const auto first_heading = static_cast<int>(
      std::ranges::max_element(moves, {},
                               [&](Int2 move) { return dot(normalize(Vec2{move}), onward); }) -
      moves.begin());
  const auto state_of = [&](Int2 at, int heading) {
    return (at.y * legs.size.x + at.x) * headings + heading;
  };
  const auto cell_in = [&](int state) {
    return Int2{state / headings % legs.size.x, state / headings / legs.size.x};
  };
  const int first = state_of(start, first_heading);
  const int last = state_of(start - moves[first_heading], first_heading);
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
      const Int2 to = at + moves[heading];
      if (!legs.holds(to) || legs[to] < legs[at] || legs[to] > legs[at] + 1) continue;
      const int next = state_of(to, heading);
      if (costs[next] <= cost) continue;
      const float total =
          cost + turn_costs[std::abs(turn)] + move_cost(lattice, at, moves[heading]);
      if (total >= costs[next]) continue;
      before[next] = state;
      open.emplace(costs[next] = total, next);
    }
  }
  std::vector<Int2> cells;
  for (int state = open.empty() ? -1 : last; state >= 0; state = before[state]) {
    cells.push_back(cell_in(state));
  }
  std::ranges::reverse(cells);
  return cells;
}

bool meets_itself(std::span<const Vec2> line, float step_m) {
  const auto apart = static_cast<size_t>(4 * least_gap_m / step_m);
  for (size_t i = 0; i < line.size(); ++i) {
    for (size_t k = i + apart; k < std::min(line.size(), line.size() + i - apart); ++k) {
      if (length_squared(line[i] - line[k]) < square(least_gap_m)) return true;
    }
  }
  return false;
}

struct Loop {
  std::vector<Vec2> points;
  float trouble = 0;  // the share of it that is wet or steep
};

std::optional<Loop> loop_at(const Terrain& terrain, const LoopSite& site) {
  constexpr float fine_m = 8;
  constexpr float point_gap_m = 24;
  const Lattice lattice = lattice_over(terrain, site);
  const std::array<Int2, gates> gate_cells = choose_gates(lattice);
  std::vector<Vec2> line;
  for (const Int2 at : cheapest_round(lattice, legs_between(lattice, gate_cells), gate_cells[0])) {
    line.push_back(lattice.place_of(at));
  }
  if (line.empty()) return std::nullopt;
  line.push_back(line.front());
  line = evenly_spaced(line, fine_m);
  smooth(line, 20);
  if (meets_itself(line, fine_m)) return std::nullopt;

  Loop loop{evenly_spaced(line, point_gap_m)};
  loop.points.pop_back();
  const size_t count = loop.points.size();
  const auto height_at = [&](size_t i) { return terrain.height_at(loop.points[i % count]); };
  for (size_t i = 0; i < count; ++i) {
    const float grade = std::abs(height_at(i + 4) - height_at(i)) / (4 * point_gap_m);
    if (grade > 0.12f || height_at(i) < terrain.water_m) loop.trouble += ratio(1, count);
  }
  return loop;
}

}  // namespace

std::vector<Vec2> plan_loop(const Terrain& terrain, std::span<const LoopSite> sites) {
  constexpr float little_trouble = 0.02f;
  std::optional<Loop> best;
  for (const LoopSite& site : sites) {
    std::optional<Loop> loop = loop_at(terrain, site);
    if (loop && (!best || loop->trouble < best->trouble - little_trouble)) best = std::move(loop);
    if (best && best->trouble < little_trouble) break;
  }
  if (!best || best->trouble > 0.5f) {
    throw InputError(
        "the land is too steep or too wet for a road; try a larger --cell-m, a smaller "
        "--height-range or a lower --water");
  }
  return std::move(best->points);
}

}  // namespace lowbeam
