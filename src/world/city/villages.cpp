#include "world/city/villages.hpp"

#include <unordered_map>

#include "core/error.hpp"
#include "core/random.hpp"
#include "world/city/outline.hpp"

namespace lowbeam {
namespace {

constexpr float verge_m = 2.4f;  // between a road with no pavement and a garden
constexpr float retry_m = 2.5f;
constexpr float second_row_m = 15;      // behind the building line
constexpr float most_road_m = 200'000;  // through all villages together
constexpr float lamp_gap_m = 27;

float building_line_m(const RoadProfile& profile) {
  return profile.half_width_m() + (profile.pavement_m > 0 ? profile.pavement_m + 0.1f : verge_m);
}

struct Choice {
  HouseKind kind;
  float gap_m;  // to the next plot
};

// `outness` runs from 0 at the village's middle to 1 at its rim.
Choice choose(VillageKind village, float outness, Random& random) {
  using enum HouseKind;
  const float luck = random.unit();
  const float spread = random.unit();
  const HouseKind home = luck < 0.36f ? Cottage : House;
  switch (village) {
    case VillageKind::Town:
      if (outness + 0.15f * spread < 0.62f) {
        return {luck < 0.85f - outness ? Shop : Flats, spread > 0.88f ? 3.0f : 0};
      }
      return {luck > 0.88f ? Villa : home, 0.4f + 30 * spread * square(ramp(0.7f, 1, outness))};
    case VillageKind::Village:
      return {outness < 0.25f && luck > 0.5f ? Shop : home, 0.4f + 26 * spread * square(outness)};
    case VillageKind::Villas:
      return {luck < 0.7f ? Villa : House, 6 + 50 * spread};
    case VillageKind::Farms:
      break;
  }
  return {home, 90 + 160 * spread};
}

class Planner {
 public:
  Planner(const WorldFile& file, const Ground& ground) : file_(&file), ground_(&ground) {}

  void lay_out(const VillageSpec& village, int row);

  std::vector<House> houses;
  std::vector<LampSpec> lamps;

 private:
  void for_each_list_under(const Rectangle& area, const auto& visit);
  bool is_free(const Rectangle& plot, uint32_t road);
  bool stands(const House& house, float road_m, float most_step_m) const;
  bool hides_the_sea(const House& house) const;
  bool add(const House& house, const RoadSample& road, float most_step_m);
  void add_farm(House house, const RoadSample& road);
  float build_at(const VillageSpec& village, RoadPlace place, float side, int row);
  void light(const VillageSpec& village, uint32_t road, Vec2 span_m);

  const WorldFile* file_;
  const Ground* ground_;
  float road_m_ = 0;
  std::unordered_map<uint32_t, std::vector<Rectangle>> plots_;  // by a hash of the tile
};

void Planner::for_each_list_under(const Rectangle& area, const auto& visit) {
  const Vec2 reach_m{area.reach({1, 0}), area.reach({0, 1})};
  for_each_cell(cell_of(area.centre - reach_m, tile_m), cell_of(area.centre + reach_m, tile_m),
                [&](Int2 tile) { visit(plots_[hash_cell(0, tile)]); });
}

bool Planner::is_free(const Rectangle& plot, uint32_t road) {
  // Round a bend the fronts meet, and the backs may overlap a little.
  const Rectangle core{plot.centre, plot.forward, plot.half_m - Vec2{0.9f, 0.2f}};
  const auto overlaps = [&](const Rectangle& other) { return other.overlaps(core); };
  bool free = std::ranges::none_of(ground_->plots(), [&](const Plot& site) {
    return std::ranges::any_of(site.cleared, overlaps);
  });
  for_each_list_under(plot, [&](const std::vector<Rectangle>& taken) {
    free = free && std::ranges::none_of(taken, overlaps);
  });
  if (!free) return false;
  const RoadGraph& roads = ground_->roads();
  const float reach_m = length(plot.half_m) + roads.widest_m() + 8;
  roads.for_each_near(plot.centre, reach_m, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    // A straight front cuts a little into its own road's pavement on a bend.
    const float along_link_m = sample.road == road ? 0.9f : 0.3f;
    const float slack_m = sample.junction == no_junction ? along_link_m : -1.2f;
    free = free && (sample.level == Level::Tunnel || plot.edge_distance(sample.position) + slack_m >
                                                         building_line_m(roads.profile_at(i)));
  });
  return free;
}

bool Planner::stands(const House& house, float road_m, float most_step_m) const {
  const Vec2 far_corner = glm::abs(house.plot.centre) + length(house.plot.half_m);
  if (far_corner.x > file_->size_m.x / 2 || far_corner.y > file_->size_m.y / 2) return false;
  const Stand stand = stand_on(*ground_, house.walls, house.rules());
  return stand.refusal == Refusal::None && std::abs(stand.floor_m - road_m) < most_step_m;
}

bool Planner::add(const House& house, const RoadSample& road, float most_step_m) {
  if (!is_free(house.plot, road.road) || !stands(house, road.height_m, most_step_m)) return false;
  if (houses.size() == max_listed_things) {
    throw InputError("built.villages: they come to more than {} houses", max_listed_things);
  }
  for_each_list_under(house.plot,
                      [&](std::vector<Rectangle>& taken) { taken.push_back(house.plot); });
  houses.push_back(house);
  return true;
}

// A town's sea front is built on one side only.
bool Planner::hides_the_sea(const House& house) const {
  return std::ranges::any_of(std::array{40.0f, 90.0f}, [&](float behind_m) {
    const Vec2 spot = point_on(house.walls, {0, -behind_m});
    const Water water = ground_->water_at(spot);
    return water.level_m > ground_->hill_height(spot) && water.flow_m_s == Vec2{0};
  });
}

// A barn beside the house, and a paddock round both.
void Planner::add_farm(House house, const RoadSample& road) {
  constexpr Vec2 paddock_m{17, 15};
  const float side = house.seed % 2 == 0 ? 1 : -1;
  house.plot.centre = point_on(house.plot, {side * (paddock_m.x - 3), -paddock_m.y});
  house.plot.half_m += paddock_m;
  house.fence = FenceKind::Rails;
  const House barn = house_of({HouseKind::Barn, point_on(house.walls, {side * 21, -9}),
                               yaw_of(house.walls.forward) / degree});
  if (add(house, road, 9) && stands(barn, road.height_m, 12)) houses.push_back(barn);
}

// Builds on the next lot if there is room, and returns how far to move along the road.
float Planner::build_at(const VillageSpec& village, RoadPlace place, float side, int row) {
  const RoadGraph& roads = ground_->roads();
  const RoadSample start = roads.at(place);
  const float outness = distance(start.position, village.at) / village.radius_m;
  if (outness > 1 || start.level != Level::Ground) return retry_m;
  Random random{hash_cell(side > 0 ? 1 : 2, cell_of(start.position, 1))};
  if (row > 0 && outness > 0.7f) return retry_m;
  const Choice choice =
      choose(row > 0 ? VillageKind::Village : village.kind, row > 0 ? 0.3f : outness, random);
  const Vec2 scale{random.between(0.75f, 1.15f), random.between(0.9f, 1.12f)};
  const Rectangle shape = house_of({choice.kind}, scale).plot;

  // The building line is longer than the centreline on the outside of a bend.
  const float line_m =
      building_line_m(roads.roads()[place.road].profile) + second_row_m * static_cast<float>(row);
  const float stretch = std::max(0.5f, 1 - start.curvature * side * line_m);
  const float along_m = shape.half_m.x / stretch;
  const RoadSample road = roads.at({place.road, place.at_m + along_m});
  const Vec2 inward = road.left() * side;
  const Vec2 front = road.position + inward * line_m;
  const float facing_deg = yaw_of(-inward) / degree;
  const float depth_m = shape.centre.y + shape.half_m.y;
  const House house = house_of({choice.kind, front + inward * depth_m, facing_deg}, scale);

  const size_t before = houses.size();
  if (village.kind == VillageKind::Farms) {
    add_farm(house, road);
  } else if (village.kind != VillageKind::Town || !hides_the_sea(house)) {
    add(house, road, house.has_garden() ? 7 : 3.5f);
  }
  return houses.size() == before ? retry_m : 2 * along_m + choice.gap_m;
}

// A road with pavements has lamps of its own.
void Planner::light(const VillageSpec& village, uint32_t road, Vec2 span_m) {
  const RoadProfile& profile = ground_->roads().roads()[road].profile;
  if (profile.pavement_m > 0 || village.kind > VillageKind::Village) return;
  for (int i = static_cast<int>(span_m.x / lamp_gap_m) + 1;
       static_cast<float>(i) * lamp_gap_m < span_m.y && lamps.size() < max_listed_things; ++i) {
    const RoadSample sample = ground_->roads().at({road, static_cast<float>(i) * lamp_gap_m});
    const float aside_m = (profile.half_width_m() + verge_m - 0.5f) * (i % 2 == 0 ? 1.0f : -1.0f);
    if (sample.level == Level::Ground && distance(sample.position, village.at) < village.radius_m) {
      lamps.push_back({LampKind::Lantern, sample.position + sample.left() * aside_m});
    }
  }
}

void Planner::lay_out(const VillageSpec& village, int row) {
  const RoadGraph& roads = ground_->roads();
  std::vector<Vec2> spans_m(roads.roads().size(), {INFINITY, -INFINITY});
  roads.for_each_near(village.at, village.radius_m, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    Vec2& span_m = spans_m[sample.road];
    span_m = {std::min(span_m.x, sample.along_m), std::max(span_m.y, sample.along_m)};
  });
  for (uint32_t road = 0; road < spans_m.size(); ++road) {
    const Vec2 span_m = spans_m[road];
    if (span_m.x > span_m.y || roads.roads()[road].profile.kind >= RoadClass::Expressway) continue;
    road_m_ += row == 0 ? span_m.y - span_m.x : 0;
    if (road_m_ > most_road_m) {
      throw InputError("built.villages: they line more than {} km of road", most_road_m / 1000);
    }
    for (const float side : {1.0f, -1.0f}) {
      RoadPlace place{road, span_m.x};
      while (place.at_m < span_m.y - retry_m) place.at_m += build_at(village, place, side, row);
    }
    if (row == 0) light(village, road, span_m);
  }
}

}  // namespace

Built plan_built(const WorldFile& file, const Ground& ground, const City& city) {
  const BuiltSpec& spec = *file.built;
  std::vector<House> houses;
  for (uint32_t i = 0; i < spec.houses.size(); ++i) {
    House house = house_of(spec.houses[i]);
    house.listed = i;
    if (stand_on(ground, house.walls, house.rules()).refusal == Refusal::None)
      houses.push_back(house);
  }
  Built listed(file.built, houses, spec.lamps);
  if (spec.villages.empty()) return listed;

  // What is in the way is taken out afterwards, so that one edit does not shift a whole street.
  Planner planner(file, ground);
  for (const VillageSpec& village : spec.villages) planner.lay_out(village, 0);
  for (const VillageSpec& village : spec.villages) {
    if (village.kind == VillageKind::Town) planner.lay_out(village, 1);
  }
  for (const House& house : planner.houses) {
    const auto is_within = [&](Vec2 point) { return house.walls.edge_distance(point) < 0; };
    const auto is_in_garden = [&](Vec2 point) { return listed.garden_at(point) != nullptr; };
    if (!listed.overlaps_walls(house.plot) && !city.overlaps(house.plot) &&
        std::ranges::none_of(ring_of(house.walls), is_in_garden) &&
        std::ranges::none_of(spec.cleared, is_within)) {
      houses.push_back(house);
    }
  }
  planner.lamps.insert(planner.lamps.begin(), spec.lamps.begin(), spec.lamps.end());
  return {file.built, std::move(houses), std::move(planner.lamps)};
}

}  // namespace lowbeam
