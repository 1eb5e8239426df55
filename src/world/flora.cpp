#include "world/flora.hpp"

#include <optional>

#include "core/noise.hpp"
#include "world/city/built.hpp"
#include "world/placement.hpp"

namespace lowbeam {
namespace {

enum class Stream : uint8_t { Trees = 16, Groves, Stands, Rows, Boulders, Plants, Beds };

constexpr float tree_cell_m = 8;  // each holds one at most
constexpr float hectares_a_tile = square(tile_m) / 10'000;
constexpr float warm_latitude_deg = 45;

uint32_t seed_of(const World& world, Stream stream) { return hash_pair(world.file.seed, stream); }

bool is_warm(const World& world) {
  return std::abs(world.file.sky.latitude_deg) < warm_latitude_deg;
}

float over_sea_m(const World& world, float height_m) {
  const std::optional<float> level_m = world.file.water.level_m;
  return level_m ? height_m - *level_m : INFINITY;
}

// Where something may stand.
struct Bed {
  Vec3 foot;
  float slope;
  float over_water_m;
  float road_m;
};

// Nothing, unless it is dry and has `room_m` from every road and wall.
std::optional<Bed> bed_at(const World& world, Vec2 spot, float room_m) {
  const Ground& ground = world.ground;
  const GroundPoint point = ground.at(spot);
  const StandRules rules{.from_road_m = room_m, .from_pavement_m = 0.8f};
  if (std::min(point.clearing_edge_m, point.concrete_edge_m) < 0 ||
      refusal_by_place(ground, spot, point, rules) != Refusal::None ||
      distance_to_building(world, spot, room_m) < room_m) {
    return std::nullopt;
  }
  // Away from the roads the hills alone will do, at a fraction of the cost.
  const bool is_wild = point.asphalt_edge_m >= far_from_edge_m;
  const auto height_m = [&](Vec2 step) {
    return is_wild ? ground.hill_height(spot + step) : ground.height(spot + step);
  };
  const float here_m = is_wild ? height_m(Vec2{0}) : point.height_m;
  const float slope = length(Vec2{height_m({1, 0}), height_m({0, 1})} - here_m);
  return Bed{at_height(spot, point.height_m - 0.25f * std::min(slope, 1.0f)), slope,
             -point.depth_m(), point.asphalt_edge_m};
}

Species wild_species(const World& world, Vec3 foot, Random& random) {
  // Each kind grows in stands, which mingle at their edges.
  const float stand =
      noise(seed_of(world, Stream::Stands), on_map(foot) / 170.0f) + random.spread(0.45f);
  const float chill = foot.y / tree_line_m(world) + (is_warm(world) ? 0 : 0.25f);
  if (chill + 0.3f * stand > 0.5f)
    return random.chance(0.6f) ? Species::Spruce : Species::YoungSpruce;
  if (!is_warm(world)) return stand > 0.5f ? Species::Pine : Species::Oak;
  if (over_sea_m(world, foot.y) < 5 && random.chance(0.7f)) return Species::Palm;
  if (random.chance(0.09f)) return Species::Cypress;
  if (stand > 0.22f) return Species::StonePine;
  return stand < -0.4f ? Species::Olive : Species::Oak;
}

Scattered grown(Vec3 foot, Species species, Random& random) {
  return {foot, random.spread(pi), random.between(0.75f, 1.25f), static_cast<uint32_t>(species)};
}

void add_wild_trees(const World& world, Int2 tile, std::vector<Scattered>& trees) {
  constexpr int cells = static_cast<int>(tile_m / tree_cell_m);
  constexpr float lone_share = 0.03f;
  const float thickest = saturate(world.file.woods.tries_per_hectare / 270);
  for_each_cell(tile * cells, tile * cells + (cells - 1), [&](Int2 cell) {
    Random random{hash_cell(seed_of(world, Stream::Trees), cell)};
    const Vec2 spot = (Vec2{cell} + 0.12f + 0.76f * random.in_unit_square()) * tree_cell_m;
    const float luck = random.unit();
    if (luck >= thickest) return;
    const bool is_lone = luck < thickest * lone_share && world.ground.woods_share(spot) > 0;
    if (!is_lone && luck >= thickest * woodedness_at(world, spot)) return;
    const std::optional<Bed> bed = bed_at(world, spot, 4.5f);
    if (!bed || world.built->garden_at(spot) != nullptr || bed->slope > 0.85f ||
        bed->foot.y > tree_line_m(world) || over_sea_m(world, bed->foot.y) < 1.8f) {
      return;
    }
    trees.push_back(grown(bed->foot, wild_species(world, bed->foot, random), random));
  });
}

// Palms along the shore and cypresses inland, here and there. `side` is 1 on the left.
std::optional<Scattered> row_tree(const World& world, Int2 tile, uint32_t index, float side) {
  constexpr float setback_m = 3.6f;
  const RoadSample& sample = world.roads().samples()[index];
  const RoadProfile& profile = world.roads().profile_at(index);
  const float out_m = profile.half_width_m() + std::max(profile.pavement_m + 1.3f, setback_m);
  const Vec2 spot = sample.position + sample.left() * (side * out_m);
  const bool is_by_sea = over_sea_m(world, sample.height_m) < 14;
  const bool is_seafront = is_by_sea && profile.is_urban();
  const float luck = noise(seed_of(world, Stream::Rows), sample.position / 150.0f + side * 0.2f);
  if (cell_of(spot, tile_m) != tile || (!is_seafront && luck < (is_by_sea ? -0.1f : 0.3f))) {
    return std::nullopt;
  }
  const std::optional<Bed> bed = bed_at(world, spot, 2.8f);
  if (!bed || bed->slope > 0.6f || world.built->garden_at(spot) != nullptr ||
      bed->foot.y > 0.4f * tree_line_m(world)) {
    return std::nullopt;
  }
  Random random{hash_cell(seed_of(world, Stream::Rows), Int2{spot})};
  const Species southern = is_by_sea ? Species::Palm : Species::Cypress;
  return grown(bed->foot, is_warm(world) ? southern : Species::Oak, random);
}

void add_rows(const World& world, Int2 tile, std::vector<Scattered>& trees) {
  constexpr uint32_t samples_apart = 6;
  const RoadGraph& roads = world.roads();
  const float reach_m = tile_m * 0.71f + roads.widest_m() + 10;
  roads.for_each_near((Vec2{tile} + 0.5f) * tile_m, reach_m, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    if ((i - roads.roads()[sample.road].first_sample) % samples_apart != 0 ||
        sample.level != Level::Ground || roads.profile_at(i).kind >= RoadClass::Expressway) {
      return;
    }
    for (const float side : {1.0f, -1.0f}) {
      if (const std::optional<Scattered> tree = row_tree(world, tile, i, side))
        trees.push_back(*tree);
    }
  });
}

// In some of the corners of each garden.
void add_garden_trees(const World& world, Int2 tile, std::vector<Scattered>& trees) {
  constexpr std::array southern{Species::Olive, Species::Cypress, Species::Palm, Species::Olive};
  const Square square{tile};
  world.built->for_each_over(square.low(), square.low() + tile_m, [&](const Built::Entry& entry) {
    if (entry.list != Built::List::Houses) return;
    const House& house = world.built->houses()[entry.index];
    for (uint32_t corner = 0; corner < 4 && house.has_garden(); ++corner) {
      Random random{hash_pair(house.seed, corner)};
      const Vec2 offset = (house.plot.half_m - 1.7f) * (Vec2{corner % 2, corner / 2} * 2.0f - 1.0f);
      const Vec2 spot = house.plot.centre + left_of(house.plot.forward) * offset.x +
                        house.plot.forward * offset.y;
      if (!square.holds(spot) || !random.chance(0.42f)) continue;
      const std::optional<Bed> bed = bed_at(world, spot, 2.2f);
      if (!bed) continue;
      const Species species =
          is_warm(world) ? southern[random.below(southern.size())] : Species::Oak;
      trees.push_back(grown(bed->foot, species, random));
      trees.back().scale *= species == Species::Oak ? 0.55f : 0.78f;
    }
  });
}

// Tries `per_hectare` spots in a tile. Each has its own stream, so an edit moves no other.
void for_each_try(const World& world, Int2 tile, Stream stream, float per_hectare,
                  const auto& visit) {
  const uint32_t seed = hash_cell(seed_of(world, stream), tile);
  const int tries = static_cast<int>(per_hectare * hectares_a_tile + unit_from_hash(seed));
  for (int i = 0; i < tries; ++i) {
    Random random{hash_pair(seed, i)};
    const Vec2 spot = (Vec2{tile} + random.in_unit_square()) * tile_m;
    visit(spot, random);
  }
}

PlantKind plant_for(const World& world, const Bed& bed, Random& random) {
  const Vec2 spot = on_map(bed.foot);
  const float drift = noise(seed_of(world, Stream::Beds), spot / 37.0f);
  const float pick = random.unit();
  if (distance_to_building(world, spot, 9) < 9 && pick < 0.75f) {
    return pick < 0.4f ? PlantKind::Oleander : PlantKind::Lavender;
  }
  if (bed.road_m < 7 && pick < 0.7f) {
    if (pick < 0.12f && bed.road_m > 3) return PlantKind::Oleander;
    return drift > 0 ? PlantKind::Poppies : PlantKind::Lavender;
  }
  if (pick > 0.55f) return drift > 0.2f ? PlantKind::Broom : PlantKind::Bush;
  return drift < -0.35f ? PlantKind::Poppies : PlantKind::Bush;
}

}  // namespace

bool is_forest(const WorldFile& file) {
  return !file.land.hills.empty() && file.land.heights.empty() && !file.land.island.is_set();
}

std::vector<Scattered> thinned_for_land(const World& world, std::vector<Scattered> things) {
  if (!world.has_land()) return things;
  std::erase_if(things, [&](const Scattered& thing) {
    const Vec2 spot = on_map(thing.position);
    const std::optional<Bed> bed = bed_at(world, spot, 2);
    return !bed || bed->slope > 1 || world.built->garden_at(spot) != nullptr ||
           unit_from_hash(hash_cell(0, Int2{spot})) >= world.ground.woods_share(spot);
  });
  return things;
}

float tree_line_m(const World& world) {
  return mix(3800.0f, 300.0f, ramp(25, 72, std::abs(world.file.sky.latitude_deg)));
}

float woodedness_at(const World& world, Vec2 spot) {
  const float share = world.ground.woods_share(spot);
  if (share == 0 || world.file.woods.tries_per_hectare == 0) return 0;
  if (is_forest(world.file)) return 0.8f * share;
  const uint32_t seed = seed_of(world, Stream::Groves);
  const float clumps = 0.62f * noise(seed, spot / 190.0f) + 0.38f * noise(seed + 1, spot / 53.0f);
  return ease(-0.14f, 0.14f, clumps + mix(-0.62f, 0.62f, share));
}

std::vector<Scattered> scatter_land_trees(const World& world, Int2 tile) {
  std::vector<Scattered> trees;
  if (world.file.woods.tries_per_hectare > 0) {
    add_wild_trees(world, tile, trees);
    add_rows(world, tile, trees);
    add_garden_trees(world, tile, trees);
  }
  for (const Vec2 spot : world.file.woods.planted) {
    if (cell_of(spot, tile_m) != tile) continue;
    Random random{hash_cell(seed_of(world, Stream::Trees), Int2{spot})};
    const Vec3 foot = at_height(spot, world.ground.height(spot));
    trees.push_back(grown(foot, wild_species(world, foot, random), random));
  }
  return trees;
}

std::vector<Scattered> scatter_land_boulders(const World& world, Int2 tile) {
  std::vector<Scattered> boulders;
  for_each_try(
      world, tile, Stream::Boulders, 3 * world.file.woods.boulders_per_hectare,
      [&](Vec2 spot, Random& random) {
        const float scale = 0.45f + 1.6f * square(random.unit());
        const std::optional<Bed> bed = bed_at(world, spot, 4 + 1.3f * scale);
        // They lie under crags and along steep shores.
        if (!bed || bed->slope > 1.1f || distance_to_building(world, spot, 14) < 14 ||
            !random.chance(ease(0.15f, 0.7f, bed->slope + 0.25f * ramp(3, 1, bed->over_water_m)))) {
          return;
        }
        boulders.push_back({bed->foot - up_axis * (0.4f * scale * bed->slope), random.spread(pi),
                            scale, random.below(boulder_kinds)});
      });
  return boulders;
}

std::vector<Scattered> scatter_land_plants(const World& world, Int2 tile) {
  std::vector<Scattered> plants;
  for_each_try(
      world, tile, Stream::Plants, world.file.woods.plants_per_hectare,
      [&](Vec2 spot, Random& random) {
        const float vigour = 0.3f + 0.8f * noise(seed_of(world, Stream::Plants), spot / 17.0f);
        const float luck = random.unit();
        if (luck > vigour + 0.45f) return;
        const std::optional<Bed> bed = bed_at(world, spot, 1.6f);
        if (!bed || bed->slope > 1 || over_sea_m(world, bed->foot.y) < 2.6f ||
            luck > vigour + 0.45f * ease(9, 4, bed->road_m)) {
          return;
        }
        const bool is_paved = world.built->cover_at(spot) > 0.15f &&
                              world.built->garden_at(spot) == nullptr &&
                              distance_to_building(world, spot, 10) < 10;
        if (is_paved) return;
        const auto kind = static_cast<uint32_t>(plant_for(world, *bed, random));
        plants.push_back({bed->foot, random.spread(pi), random.between(0.65f, 1.35f), kind});
      });
  return plants;
}

}  // namespace lowbeam
