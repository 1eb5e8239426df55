#include "world/road_levels.hpp"

#include <algorithm>
#include <utility>

#include "world/land.hpp"
#include "world/road_crossings.hpp"

namespace lowbeam {
namespace {

// A stretch that passes the first figure anywhere is built for as long as it passes the second.
constexpr Vec2 viaduct_m{8, 4};  // above the land
constexpr Vec2 bore_m{16, 8};    // below it
constexpr int least_samples = 8;
constexpr int portal_samples = 4;

class Leveller {
 public:
  Leveller(const RoadGraph& roads, const Ground& ground);

  void build_where_far_from_land(Level level, float sign, Vec2 limits_m);
  void unify_junctions();
  void open_portals();
  void bridge_roads();
  void lengthen_decks();

  std::vector<Level> levels;

 private:
  // Calls `visit(first, end)` for each run of a road's samples that pass the test.
  void for_each_run(const auto& test, const auto& visit) const {
    for (const Road& road : roads_->roads()) {
      const uint32_t last = road.first_sample + road.sample_count;
      for (uint32_t first = road.first_sample; first < last; ++first) {
        uint32_t end = first;
        while (end < last && test(end)) ++end;
        if (end > first) visit(first, end);
        first = end;
      }
    }
  }
  bool is_free(uint32_t sample) const {
    return sample != no_sample && roads_->samples()[sample].junction == no_junction;
  }

  const RoadGraph* roads_;
  std::vector<float> above_land_m_;
  std::vector<bool> must_span_;  // it is over water or another road
};

Leveller::Leveller(const RoadGraph& roads, const Ground& ground) : roads_(&roads) {
  for (const RoadSample& sample : roads.samples()) {
    const LandPoint land = land_under_road(ground, sample.position);
    above_land_m_.push_back(sample.height_m - land.height_m);
    must_span_.push_back(land.height_m < land.water_m && sample.height_m > land.water_m);
    Level level = sample.level;
    if (sample.passage.structure == Structure::Tunnel) level = Level::Tunnel;
    if (sample.passage.structure == Structure::Bridge || must_span_.back()) level = Level::Deck;
    levels.push_back(level);
  }
}

void Leveller::build_where_far_from_land(Level level, float sign, Vec2 limits_m) {
  const auto is_far = [&](uint32_t i) { return sign * above_land_m_[i] > limits_m.y; };
  for_each_run(is_far, [&](uint32_t first, uint32_t end) {
    bool is_needed = false;
    for (uint32_t i = first; i < end; ++i) {
      is_needed = is_needed || levels[i] == level ||
                  (end - first >= least_samples && sign * above_land_m_[i] > limits_m.x);
    }
    if (is_needed) std::replace(&levels[first], &levels[end - 1] + 1, Level::Ground, level);
  });
}

// A junction is all on one level: that of most of its arms.
void Leveller::unify_junctions() {
  std::vector<Level> chosen;
  for (const Junction& junction : roads_->junctions()) {
    std::array<size_t, 4> votes{};
    for (const Arm& arm : junction.arms) {
      ++votes[static_cast<size_t>(levels[roads_->sample_at({arm.road, arm.stop_at_m()})])];
    }
    const auto most = std::ranges::max_element(votes);
    const bool agreed = 2 * *most > junction.arms.size();
    chosen.push_back(agreed ? static_cast<Level>(most - votes.begin()) : Level::Ground);
  }
  for (const bool settled : {false, true}) {
    for (uint32_t i = 0; i < levels.size(); ++i) {
      if (is_free(i)) continue;
      Level& level = chosen[roads_->samples()[i].junction];
      if (must_span_[i] && level == Level::Ground) level = Level::Deck;
      if (settled) levels[i] = level;
    }
  }
}

// Between the ground and a tunnel there is always a cutting: outside the tunnel if there is room
// before the next junction, and otherwise in place of its start.
void Leveller::open_portals() {
  const std::vector<Level> before = levels;
  for (uint32_t i = 0; i < levels.size(); ++i) {
    for (const int way : {-1, 1}) {
      const uint32_t next = roads_->step(i, way);
      if (before[i] != Level::Tunnel || next == no_sample || before[next] != Level::Ground)
        continue;
      int left = portal_samples;
      for (uint32_t k = next; left > 0 && is_free(k) && before[k] == Level::Ground; --left) {
        levels[k] = Level::Cutting;
        k = roads_->step(k, way);
      }
      for (uint32_t k = i; left > 0 && is_free(k) && before[k] == Level::Tunnel; --left) {
        levels[k] = Level::Cutting;
        k = roads_->step(k, -way);
      }
    }
  }
}

void Leveller::bridge_roads() {
  for (uint32_t i = 0; i < levels.size(); ++i) {
    const RoadSample& sample = roads_->samples()[i];
    if (levels[i] != Level::Ground) continue;
    for_each_neighbour(*roads_, sample, 0.5f, [&](uint32_t k, float) {
      if (levels[k] == Level::Tunnel || sample.height_m - roads_->samples()[k].height_m < 4) return;
      levels[i] = Level::Deck;
      must_span_[i] = true;
    });
  }
}

// So that no bank of earth spills into what a deck spans, and no scrap of ground parts two decks.
void Leveller::lengthen_decks() {
  for (uint32_t i = 0; i < levels.size(); ++i) {
    if (!must_span_[i]) continue;
    const int reach = static_cast<int>(std::clamp(above_land_m_[i] + 1, 2.0f, 5.0f));
    for (int k = -reach; k <= reach; ++k) {
      const uint32_t other = roads_->step(i, k);
      if (is_free(other) && levels[other] == Level::Ground) levels[other] = Level::Deck;
    }
  }
  const auto is_deck = [&](uint32_t i) { return i != no_sample && levels[i] == Level::Deck; };
  for_each_run([&](uint32_t i) { return is_free(i) && levels[i] == Level::Ground; },
               [&](uint32_t first, uint32_t end) {
                 if (end - first < least_samples && is_deck(roads_->step(first, -1)) &&
                     is_deck(roads_->step(end - 1, 1))) {
                   std::fill_n(&levels[first], end - first, Level::Deck);
                 }
               });
}

}  // namespace

LandPoint land_under_road(const Ground& ground, Vec2 point) {
  if (ground.zones().water.edge_distance(point) < 1) return {water_level_m - 1, water_level_m};
  return ground.land().at(point, 0);
}

void choose_levels(RoadGraph& roads, const Ground& ground) {
  Leveller leveller(roads, ground);
  leveller.build_where_far_from_land(Level::Deck, 1, viaduct_m);
  leveller.build_where_far_from_land(Level::Tunnel, -1, bore_m);
  leveller.unify_junctions();
  leveller.open_portals();
  leveller.bridge_roads();
  leveller.unify_junctions();
  leveller.lengthen_decks();
  for (uint32_t i = 0; i < leveller.levels.size(); ++i) roads.set_level(i, leveller.levels[i]);
}

}  // namespace lowbeam
