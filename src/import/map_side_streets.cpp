#include "import/map_side_streets.hpp"

#include <algorithm>

#include "core/noise.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

struct Grain {
  Vec2 block_m;    // between the long streets, and between the cross streets
  float wander_m;  // how far a street strays from straight
  float left_out;  // the share of cross streets' stretches
  float from_shore_m;
};

constexpr std::array<Grain, district_style_names.size()> grains{{{{96, 124}, 0, 0, 19},
                                                                 {{56, 96}, 0, 0.14f, 17},
                                                                 {{54, 78}, 20, 0.22f, 17},
                                                                 {{62, 150}, 0, 0.1f, 19},
                                                                 {{112, 190}, 0, 0.15f, 19},
                                                                 {{150, 240}, 0, 0, 62}}};

const Grain& grain_of(Ink ink) { return grains[is_district(ink) ? static_cast<size_t>(ink) : 0]; }

// Land of one district that no main road divides.
struct Quarter {
  Ink ink;
  std::vector<Int2> cells;
  Vec2 along{0, 1};
};

class Subdivider {
 public:
  Subdivider(Network& network, const Painting& painting)
      : network_(&network),
        painting_(&painting),
        inland_(distances_to(painting.areas.transformed([&](Int2 cell) -> uint8_t {
          return !is_district(painting.areas[cell]) || !painting.areas.holds(cell - 4) ||
                 !painting.areas.holds(cell + 4);
        }))),
        quarter_at_(painting.areas.size, -1) {}

  void lay_edge_streets();
  void find_quarters();
  void lay_grids();
  void fill_gaps();

 private:
  bool is_inland(Vec3 point) const {
    return inland_.nearest(painting_->cell_at(on_map(point))) * painting_cell_m > 10;
  }
  int quarter_at(Vec2 point) const { return quarter_at_.nearest(painting_->cell_at(point)); }
  LayingRules rules_for(const Grain& grain) const {
    return {.clearance_m = std::max(35.0f, grain.block_m.x * 0.5f),
            .allows = [this](Vec3 point) { return is_inland(point); }};
  }
  void align_quarters();
  void lay_parallels(int index, bool across);
  void split_block_at(Vec2 point);

  Network* network_;
  const Painting* painting_;
  Grid<float> inland_;  // in cells
  Grid<int> quarter_at_;
  std::vector<Quarter> quarters_;
};

Line line_through(Vec2 point, Vec2 direction, Vec2 span_m, float wander_m) {
  constexpr float wander_length_m = 230;
  Line line;
  for (int i = 0; span_m.x + static_cast<float>(i) * network_step_m < span_m.y; ++i) {
    const Vec2 spot = point + direction * (span_m.x + static_cast<float>(i) * network_step_m);
    const Vec2 stray{noise(1, spot / wander_length_m), noise(2, spot / wander_length_m)};
    line.push_back(at_height(spot + stray * wander_m, 0));
  }
  return line;
}

void Subdivider::lay_edge_streets() {
  constexpr float turning_cells = 6;  // also half the narrowest land that a street can go round
  const Grid<float> from_core = distances_to(inland_.transformed([&](Int2 cell) -> uint8_t {
    return inland_[cell] >
           grain_of(painting_->areas[cell]).from_shore_m / painting_cell_m + turning_cells;
  }));
  LayingRules rules = rules_for(grains[1]);
  rules.may_dangle = true;
  rules.sharpest_rad = 48 * degree;
  for (std::vector<Vec2> ring : outlines_of(from_core.transformed(
           [&](Int2 cell) -> uint8_t { return from_core[cell] < turning_cells; }))) {
    if (ring.size() < 80) continue;
    for (Vec2& point : ring) point = painting_->to_map(point);
    smooth(ring, 36);
    Line line;
    for (const Vec2 point : evenly_spaced(ring, network_step_m)) {
      line.push_back(at_height(point, 0));
    }
    network_->lay(line, rules);
  }
}

void Subdivider::find_quarters() {
  Grid<Ink> land = painting_->areas;
  for (const Network::Node& node : network_->nodes()) {
    if (node.edges.empty() || node.position.y != 0) continue;
    const Int2 centre = painting_->cell_at(on_map(node.position));
    for_each_cell(glm::max(centre - 2, 0), glm::min(centre + 2, land.size - 1),
                  [&](Int2 cell) { land[cell] = Ink::Street; });
  }
  for_each_patch(land, [&](std::span<const Int2> cells) {
    if (!is_district(land[cells[0]]) || cells.size() < 400) return;
    for (const Int2 cell : cells) quarter_at_[cell] = static_cast<int>(quarters_.size());
    quarters_.push_back({land[cells[0]], {cells.begin(), cells.end()}});
  });
  align_quarters();
}

// Each takes the heading that most of the road round it has, avenues counting double.
void Subdivider::align_quarters() {
  std::vector<std::vector<Vec2>> headings(quarters_.size());
  const std::span<const Network::Node> nodes = network_->nodes();
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    for (const Network::Edge& edge : nodes[i].edges) {
      const Vec2 heading = network_->heading(i, edge);
      const int index = quarter_at(on_map(nodes[i].position) + left_of(heading) * 20.0f);
      if (index < 0) continue;
      headings[index].insert(headings[index].end(), edge.kind == RoadClass::Avenue ? 2 : 1,
                             heading);
    }
  }
  for (size_t index = 0; index < quarters_.size(); ++index) {
    float most = 0;
    for (const Vec2 candidate : headings[index]) {
      float support = 0;
      for (const Vec2 other : headings[index]) {
        support += ramp(0.2f, 0, std::abs(dot(left_of(candidate), other))) +
                   0.6f * ramp(0.2f, 0, std::abs(dot(candidate, other)));
      }
      if (support <= most) continue;
      most = support;
      quarters_[index].along = candidate;
    }
  }
}

void Subdivider::lay_parallels(int index, bool across) {
  constexpr float beyond_m = 700;  // to find a road to end on, where none bounds the quarter
  const Quarter& quarter = quarters_[index];
  const Grain& grain = grain_of(quarter.ink);
  const Vec2 along = across ? left_of(quarter.along) : quarter.along;
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};
  for (const Int2 cell : quarter.cells) {
    const Vec2 point = painting_->middle_of(cell);
    const Vec2 local{dot(point, left_of(along)), dot(point, along)};
    low = glm::min(low, local - 10.0f);
    high = glm::max(high, local + 10.0f);
  }
  LayingRules rules = rules_for(grain);
  rules.wants = [&](const Line& line) {
    const auto within =
        std::ranges::count(line, index, [&](Vec3 point) { return quarter_at(on_map(point)); });
    const Int2 place = cell_of(on_map(line[line.size() / 2]), 40);
    return ratio(within, line.size()) > 0.35f &&
           (!across || unit_from_hash(hash_cell(0, place)) >= grain.left_out);
  };
  const int blocks = static_cast<int>((high.x - low.x) / grain.block_m[across ? 1 : 0] + 0.35f);
  for (int i = 1; i < blocks; ++i) {
    network_->lay(line_through(left_of(along) * mix(low.x, high.x, ratio(i, blocks)), along,
                               {low.y - beyond_m, high.y + beyond_m}, grain.wander_m),
                  rules);
  }
}

// A street that was refused as a whole may fit in parts, once others have cut it up.
void Subdivider::lay_grids() {
  for (int pass = 0; pass < 2; ++pass) {
    for (int index = 0; index < std::ssize(quarters_); ++index) {
      for (const bool across : {false, true}) lay_parallels(index, across);
    }
  }
}

void Subdivider::split_block_at(Vec2 point) {
  const Grain& grain = grain_of(painting_->area_at(point));
  float nearest_m = 4 * grain.block_m.x;
  bool crowded = false;
  network_->for_each_near(point, grain.block_m.x * 0.5f + 11, [&](uint32_t node, float) {
    crowded = crowded || std::abs(network_->nodes()[node].position.y) < passing_rise_m;
  });
  if (crowded) return;
  Vec2 along{0, 1};
  network_->for_each_near(point, nearest_m, [&](uint32_t node, float away_m) {
    if (away_m >= nearest_m || network_->nodes()[node].position.y != 0) return;
    nearest_m = away_m;
    along = network_->heading(node, network_->nodes()[node].edges[0]);
  });
  LayingRules rules = rules_for(grain);
  rules.wants = [&](const Line& line) {
    return std::ranges::any_of(
        line, [&](Vec3 on) { return distance(on_map(on), point) < network_step_m; });
  };
  for (const float skew : {0.0f, 0.2f, -0.2f, 0.45f, -0.45f}) {
    for (const Vec2 base : {along, left_of(along)}) {
      const Vec2 direction = normalize(base + left_of(base) * skew);
      if (network_->lay(line_through(point, direction, {-500, 500}, 0), rules) > 0) return;
    }
  }
}

void Subdivider::fill_gaps() {
  constexpr int stride = 4;
  for_each_cell(Int2{0}, (inland_.size - 1) / stride, [&](Int2 spot) {
    if (inland_[spot * stride] > 10) split_block_at(painting_->middle_of(spot * stride));
  });
}

}  // namespace

void lay_side_streets(Network& network, const Painting& painting) {
  constexpr float overshoot_m = 90;
  Subdivider subdivider(network, painting);
  subdivider.lay_edge_streets();
  network.prune_dead_ends(overshoot_m);
  subdivider.find_quarters();
  subdivider.lay_grids();
  subdivider.fill_gaps();
  network.prune_dead_ends(INFINITY);
  subdivider.fill_gaps();
}

}  // namespace lowbeam
