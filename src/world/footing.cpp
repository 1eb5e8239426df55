#include "world/footing.hpp"

#include <array>
#include <optional>
#include <utility>

namespace lowbeam {
namespace {

constexpr float step_up_m = 1;
constexpr float same_level_m = 2.5f;
// A body's corner that sinks into a wall must not find the land on top of it.
constexpr float inside_walls_m = 3;

// One level of road that passes near a point.
struct Storey {
  const RoadSample* nearest = nullptr;
  float squared = INFINITY;
  float edge_m = INFINITY;
};

struct Choice {
  float height_m = 0;
  const RoadSample* road = nullptr;  // or else the land
  bool on_asphalt = false;
  GroundPoint land;
};

std::array<Storey, 4> storeys_at(const RoadGraph& roads, Vec2 spot) {
  std::array<Storey, 4> storeys{};
  uint32_t measured = no_junction;
  roads.for_each_near(spot, roads.widest_m() + inside_walls_m + 2, [&](uint32_t i, float squared) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.level == Level::Ground) return;
    const auto storey = std::ranges::find_if(storeys, [&](const Storey& other) {
      return other.nearest == nullptr ||
             std::abs(other.nearest->height_m - sample.height_m) < same_level_m;
    });
    if (storey == storeys.end()) return;
    // A sample counts by its own edge, so that a ramp is not taken for the deck beside it.
    const float aside_m = std::max(0.0f, roads.edge_distance(i, spot));
    if (const float rank = squared + 1e3f * aside_m; rank < storey->squared) {
      *storey = {&sample, rank, storey->edge_m};
    }
    if (sample.junction == no_junction) {
      storey->edge_m = std::min(storey->edge_m, aside_m);
    } else if (std::exchange(measured, sample.junction) != sample.junction) {
      storey->edge_m = std::min(storey->edge_m, roads.junctions()[measured].edge_distance(spot));
    }
  });
  return storeys;
}

bool is_better(const Ground& ground, float from_m, const Choice& choice, const Choice& best) {
  const float reach_m = from_m + step_up_m;
  // A road that is underfoot comes before the bank or the ledge of another beside it.
  const auto is_underfoot = [&](const Choice& of) {
    return of.on_asphalt && of.height_m <= reach_m && of.height_m > from_m - same_level_m;
  };
  if (ground.has_land() && is_underfoot(choice) != is_underfoot(best)) return is_underfoot(choice);
  if (best.height_m > reach_m) return choice.height_m < best.height_m;
  return choice.height_m <= reach_m && choice.height_m > best.height_m;
}

Choice choose(const Ground& ground, Vec3 point) {
  const Vec2 spot = on_map(point);
  std::optional<Choice> best;
  const auto consider = [&](const Choice& choice) {
    if (!best || is_better(ground, point.y, choice, *best)) best = choice;
  };
  bool is_open = false;  // there is a hole in the land
  if (ground.roads().has_levels()) {
    for (const Storey& storey : storeys_at(ground.roads(), spot)) {
      if (storey.nearest == nullptr) break;
      const Level level = storey.nearest->level;
      if (storey.edge_m > (level == Level::Deck ? barrier_width_m : inside_walls_m)) continue;
      is_open = is_open || (level == Level::Cutting && storey.edge_m < barrier_width_m);
      consider({storey.nearest->surface_height(spot), storey.nearest, storey.edge_m <= 0});
    }
  }
  if (!is_open || ground.has_land()) {
    const GroundPoint land = ground.at(spot);
    const bool on_asphalt = land.asphalt_edge_m < 0;
    if (!is_open || on_asphalt) consider({land.height_m, nullptr, on_asphalt, land});
  }
  return best.value_or(Choice{});
}

}  // namespace

Footing footing_at(const Ground& ground, Vec3 point) {
  const Choice choice = choose(ground, point);
  if (choice.road == nullptr) {
    return {choice.height_m, ground.normal(on_map(point), choice.height_m),
            ground.surface(choice.land)};
  }
  const Vec2 slope =
      choice.road->forward * choice.road->grade + choice.road->left() * choice.road->bank;
  return {choice.height_m, normalize(at_height(-slope, 1)), Surface::Asphalt, choice.road->level};
}

bool is_sunk(const Ground& ground, Vec3 point) {
  constexpr float wading_m = 0.3f;  // of water above the point
  return point.y < ground.water_at(on_map(point)).level_m - wading_m &&
         footing_at(ground, point).level == Level::Ground &&
         ground.at(on_map(point)).depth_m() > 0.6f;
}

float footing_height(const Ground& ground, Vec3 point) { return choose(ground, point).height_m; }

}  // namespace lowbeam
