#include "world/city/lots.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/noise.hpp"
#include "world/city/built_spec.hpp"
#include "world/city/city.hpp"
#include "world/city/lot_cache.hpp"
#include "world/placement.hpp"

namespace lowbeam {
namespace {

struct Range {
  float low;
  float high;
};

struct LotRules {
  Range width_m;
  Range depth_m;
  Range height_m;
  float tall_share;  // of those that rise to `tall_m` instead
  Range tall_m;
  float gap_share;  // of frontage that is left open
};

constexpr std::array<LotRules, district_style_names.size()> lot_rules{
    {{{22, 44}, {26, 40}, {30, 70}, 0.5f, {85, 230}, 0},
     {{8, 17}, {15, 24}, {17, 44}, 0.06f, {50, 85}, 0},
     {{7, 13}, {11, 17}, {9, 19}, 0.02f, {20, 26}, 0},
     {{13, 24}, {13, 20}, {17, 29}, 0.08f, {42, 72}, 0},
     {{22, 52}, {24, 44}, {8, 16}, 0.1f, {20, 34}, 0.14f},
     {{30, 54}, {20, 28}, {9, 13}, 0, {0, 0}, 0.72f}}};

struct LandmarkRules {
  Vec2 size_m;
  float height_m;
};

constexpr std::array<LandmarkRules, landmark_names.size()> landmark_rules{
    {{{54, 54}, 380}, {{32, 32}, 290}, {{72, 36}, 230}, {{34, 24}, 68}, {{70, 44}, 120}}};

constexpr float narrowest_m = 5.5f;
constexpr float shallowest_m = 7;
constexpr float beside_decks_m = 3.5f;
constexpr float from_water_m = 9;
constexpr float street_slack_m =
    3;  // a wall this far behind the building line is still on the street

// Where a road leaves no room to build, from its centreline.
float building_line_m(const RoadProfile& profile) {
  return profile.half_width_m() + std::max(profile.pavement_m, beside_decks_m - 0.3f);
}

MapBox box_of(const Rectangle& area) {
  const Vec2 reach_m{area.reach({1, 0}), area.reach({0, 1})};
  return {area.centre - reach_m, area.centre + reach_m};
}

// Of all in a road's spec that its lots depend on.
uint64_t hash_of(const RoadSpec& road, const RoadProfile& profile) {
  const std::array traits{building_line_m(profile), profile.pavement_m,
                          static_cast<float>(profile.kind), road.closed ? 1.0f : 0.0f,
                          road.name.empty() ? 1.0f : 0.0f};
  uint64_t hash = hash_bytes(std::as_bytes(std::span(traits)));
  hash = hash_bytes(std::as_bytes(std::span(road.points)), hash);
  return hash_bytes(std::as_bytes(std::span(road.rises_m)), hash);
}

// A strip of land behind a building line: x runs along the street from `origin`, and y inward.
struct Strip {
  Vec2 origin;
  Vec2 along;
  Vec2 inward;
  Vec2 size_m;

  Vec2 to_local(Vec2 point) const {
    return {dot(point - origin, along), dot(point - origin, inward)};
  }
  Vec2 to_map(Vec2 local) const { return origin + along * local.x + inward * local.y; }
  Rectangle part(Range x_m) const {
    return {to_map({(x_m.low + x_m.high) / 2, size_m.y / 2}),
            -inward,
            {(x_m.high - x_m.low) / 2, size_m.y / 2}};
  }
};

// The x of the part of a footprint that lies within a strip's depth. Empty if low > high.
Range shadow_on(const Strip& strip, const Rectangle& footprint) {
  const Range depth_m{0.4f, strip.size_m.y - 0.4f};
  const Vec2 across = left_of(footprint.forward) * footprint.half_m.x;
  const Vec2 ahead = footprint.forward * footprint.half_m.y;
  Range shadow{INFINITY, -INFINITY};
  const Vec2 off_middle = glm::abs(strip.to_local(footprint.centre) - strip.size_m / 2.0f);
  const float reach_m = footprint.reach(strip.inward);
  if (off_middle.y > strip.size_m.y / 2 + reach_m ||
      off_middle.x > strip.size_m.x / 2 + footprint.reach(strip.along)) {
    return shadow;
  }
  Vec2 from = strip.to_local(footprint.centre + across - ahead);
  for (const Vec2 corner : {across + ahead, ahead - across, -across - ahead, across - ahead}) {
    const Vec2 to = strip.to_local(footprint.centre + corner);
    if (std::max(from.y, to.y) > depth_m.low && std::min(from.y, to.y) < depth_m.high) {
      const bool level = std::abs(to.y - from.y) < 1e-3f;
      for (const Vec2 end : {from, to}) {
        const float y = std::clamp(end.y, depth_m.low, depth_m.high);
        const float x = level ? end.x : mix(from.x, to.x, ramp(from.y, to.y, y));
        shadow = {std::min(shadow.low, x), std::max(shadow.high, x)};
      }
    }
    from = to;
  }
  return shadow;
}

class Planner {
 public:
  Planner(const WorldFile& file, const Ground& ground)
      : file_(&file),
        ground_(&ground),
        first_cell_(cell_of(file.size_m / -2.0f, cell_m)),
        cells_(cell_of(file.size_m / 2.0f, cell_m) - first_cell_ + 1),
        newest_in_cell_(static_cast<size_t>(cells_.x) * cells_.y, none),
        is_disturbed_(newest_in_cell_.size()) {
    for (const Road& road : ground.roads().roads()) {
      hashes_.push_back(hash_of(file.roads[lines_m_.size()], road.profile));
      lines_m_.push_back(building_line_m(road.profile));
      widest_line_m_ = std::max(widest_line_m_, lines_m_.back());
    }
  }

  std::vector<Building> plan(LotCache* cache);

 private:
  static constexpr float cell_m = 32;
  static constexpr uint32_t none = UINT32_MAX;
  struct Filed {
    uint32_t building;
    uint32_t next;
  };

  Strip strip_at(RoadPlace place, float side, Vec2 size_m) const;
  void for_each_slot_in(const MapBox& box, const auto& visit) const;
  void for_each_cell_under(const Rectangle& area, const auto& visit);
  void block_plots(const Strip& strip);
  Range first_free_run(const Strip& strip, uint32_t road, uint32_t neighbour);
  bool is_buildable(const Rectangle& footprint) const;
  float bustle_of(uint32_t road) const;
  Building& file_building(const Building& building);
  Building& add(const Rectangle& footprint, uint8_t district);
  float build_at(RoadPlace place, float side, uint8_t district, uint32_t& neighbour);
  void place_landmark(const LandmarkSpec& spec);
  void line_link(const Link& link, float side);
  void settle(Building& building) const;

  // `part` is 0 for the link itself, and 1 and 2 for its sides.
  uint64_t key_of(const Link& link, uint64_t part) const {
    const std::array ends_m{link.from.at_m, link.to.at_m};
    return hash_bytes(std::as_bytes(std::span(ends_m)), hashes_[link.road]) + part;
  }
  void disturb(const MapBox& box);
  void find_changes();
  void add_frontage(uint64_t key, bool may_reuse, const auto& plan);

  const WorldFile* file_;
  const Ground* ground_;
  std::vector<float> lines_m_;
  float widest_line_m_ = 0;
  Int2 first_cell_;
  Int2 cells_;
  std::vector<uint32_t> newest_in_cell_;
  std::vector<Filed> filed_;
  std::vector<Range> blocked_;
  std::vector<Building> buildings_;
  Random random_;

  bool remembers_ = false;
  LotCache stale_;
  LotCache fresh_;
  std::vector<uint64_t> hashes_;    // of each road
  std::vector<bool> is_disturbed_;  // each cell
  MapBox seen_;                     // by the frontage in hand
};

// `side` is 1 on the road's left. The strip's front is a chord of the building line.
Strip Planner::strip_at(RoadPlace place, float side, Vec2 size_m) const {
  const auto on_line = [&](float at_m) {
    const RoadSample sample = ground_->roads().at({place.road, at_m});
    return sample.position + sample.left() * (side * lines_m_[place.road]);
  };
  const Vec2 origin = on_line(place.at_m);
  const Vec2 along =
      normalize(on_line(place.at_m + std::max(size_m.x * 0.7f, 4.0f)) - origin + 1e-6f);
  return {origin, along, left_of(along) * side, size_m};
}

void Planner::for_each_slot_in(const MapBox& box, const auto& visit) const {
  if (box.low.x > box.high.x) return;
  for_each_cell(glm::max(cell_of(box.low, cell_m) - first_cell_, 0),
                glm::min(cell_of(box.high, cell_m) - first_cell_, cells_ - 1),
                [&](Int2 cell) { visit(static_cast<size_t>(cell.y) * cells_.x + cell.x); });
}

void Planner::for_each_cell_under(const Rectangle& area, const auto& visit) {
  for_each_slot_in(box_of(area), [&](size_t slot) { visit(newest_in_cell_[slot]); });
}

void Planner::block_plots(const Strip& strip) {
  for (const Plot& plot : ground_->plots()) {
    const float reach_m = plot.level_radius_m + 3 * building_reach_m;
    if (length_squared(plot.centre - strip.origin) > square(reach_m)) continue;
    for (const Rectangle& cleared : plot.cleared) {
      const Range shadow = shadow_on(strip, cleared);
      if (shadow.low < shadow.high) blocked_.push_back(shadow);
    }
  }
}

// The first stretch of the strip, wide enough to build on, that no road or building takes.
Range Planner::first_free_run(const Strip& strip, uint32_t road, uint32_t neighbour) {
  const Rectangle area = strip.part({0, strip.size_m.x});
  seen_.hold(area.centre, length(area.half_m));
  blocked_.clear();
  const RoadGraph& roads = ground_->roads();
  roads.for_each_near(area.centre, length(area.half_m) + widest_line_m_, [&](uint32_t i, float) {
    const RoadSample& sample = roads.samples()[i];
    if (sample.level == Level::Tunnel) return;
    // A chord cuts a little into its own pavement on the outside of a bend.
    const float radius_m = lines_m_[sample.road] - (sample.road == road ? 0.9f : 0);
    const Vec2 local = strip.to_local(sample.position);
    const float squared =
        square(radius_m) - square(local.y - std::clamp(local.y, 0.0f, strip.size_m.y));
    if (squared <= 0) return;
    const float half_m = std::sqrt(squared);
    if (local.x + half_m > 0) blocked_.push_back({local.x - half_m, local.x + half_m});
  });
  for_each_cell_under(area, [&](uint32_t entry) {
    for (; entry != none; entry = filed_[entry].next) {
      const Rectangle& other = buildings_[filed_[entry].building].footprint;
      // Round a gentle bend the fronts meet, and the backs may overlap.
      if (filed_[entry].building == neighbour && dot(other.forward, area.forward) > 0.98f) continue;
      const Range shadow = shadow_on(strip, other);
      if (shadow.low < shadow.high) blocked_.push_back(shadow);
    }
  });
  block_plots(strip);
  std::ranges::sort(blocked_, {}, &Range::low);
  float start_m = 0;
  for (const Range& range : blocked_) {
    if (range.low - start_m >= narrowest_m) return {start_m, std::min(range.low, strip.size_m.x)};
    start_m = std::max(start_m, range.high);
  }
  return {start_m, strip.size_m.x};
}

bool Planner::is_buildable(const Rectangle& footprint) const {
  constexpr StandRules rules{.from_road_m = -far_from_edge_m};  // lots see to roads themselves
  if (ground_->has_land() && stand_on(*ground_, footprint, rules).refusal != Refusal::None) {
    return false;
  }
  const Zones& zones = ground_->zones();
  const Vec2 across = left_of(footprint.forward) * footprint.half_m.x;
  const Vec2 ahead = footprint.forward * footprint.half_m.y;
  const std::array spots{Vec2{0},        across + ahead, ahead - across, -across - ahead,
                         across - ahead, ahead,          -ahead};
  return std::ranges::all_of(spots, [&](Vec2 offset) {
    const Vec2 spot = footprint.centre + offset;
    return zones.water.edge_distance(spot) > from_water_m && !zones.parks.contains(spot) &&
           std::abs(spot.x) < file_->size_m.x / 2 && std::abs(spot.y) < file_->size_m.y / 2;
  });
}

// Avenues are busy, and so is any street that has been given a name.
float Planner::bustle_of(uint32_t road) const {
  const RoadSpec& spec = file_->roads[road];
  if (spec.profile.kind == RoadClass::Avenue) return 0.85f;
  return spec.name.empty()
             ? 0.25f + 0.55f * unit_from_hash(
                                   hash_cell(3, cell_of(spec.points[0] + spec.points.back(), 1)))
             : 1;
}

Building& Planner::file_building(const Building& building) {
  for_each_cell_under(building.footprint, [&](uint32_t& newest) {
    filed_.push_back({static_cast<uint32_t>(buildings_.size()), newest});
    newest = static_cast<uint32_t>(filed_.size()) - 1;
  });
  return buildings_.emplace_back(building);
}

Building& Planner::add(const Rectangle& footprint, uint8_t district) {
  return file_building({.footprint = footprint,
                        .seed = random_.next(),
                        .district = district,
                        .style = file_->city.districts[district].style});
}

void Planner::place_landmark(const LandmarkSpec& spec) {
  constexpr float search_m = 400;
  const LandmarkRules& rules = landmark_rules[static_cast<size_t>(spec.kind) - 1];
  const RoadGraph& roads = ground_->roads();
  std::vector<std::pair<float, uint32_t>> nearest;
  roads.for_each_near(spec.near, search_m, [&](uint32_t i, float squared) {
    if (i % 3 == 0 && roads.profile_at(i).pavement_m > 0) nearest.emplace_back(squared, i);
  });
  std::ranges::sort(nearest);
  for (const auto& [squared, index] : nearest) {
    const RoadSample& sample = roads.samples()[index];
    const float side = dot(spec.near - sample.position, sample.left()) > 0 ? 1 : -1;
    const Strip strip = strip_at({sample.road, sample.along_m}, side, rules.size_m);
    const Range run = first_free_run(strip, sample.road, none);
    const Rectangle footprint = strip.part(run);
    const std::optional<uint8_t> district = ground_->zones().district_at(footprint.centre);
    if (run.high - run.low < rules.size_m.x || !district || !is_buildable(footprint)) continue;
    Building& building = add(footprint, *district);
    building.height_m = rules.height_m;
    building.landmark = spec.kind;
    building.bustle = 1;
    return;
  }
}

// Builds on the next lot if there is room, and returns how far to move along the road.
float Planner::build_at(RoadPlace place, float side, uint8_t district, uint32_t& neighbour) {
  const LotRules& rules = lot_rules[static_cast<size_t>(file_->city.districts[district].style)];
  const auto draw = [this](Range range) { return random_.between(range.low, range.high); };
  const float width_m = draw(rules.width_m);
  const uint32_t beside = std::exchange(neighbour, none);
  if (random_.chance(rules.gap_share)) return width_m;

  // Looking past the lot shows whether it would leave a sliver, which it then takes in.
  const Vec2 size_m{width_m + rules.width_m.low, draw(rules.depth_m)};
  Strip strip = strip_at(place, side, size_m);
  Range run = first_free_run(strip, place.road, beside);
  // Where something stands behind, a shallower building still closes the street.
  const auto try_depth = [&](float depth_m, float within_m) {
    const Strip shallow{strip.origin, strip.along, strip.inward, {size_m.x, depth_m}};
    const Range free = first_free_run(shallow, place.road, beside);
    if (free.low > within_m || free.high - free.low < narrowest_m) return false;
    strip = shallow;
    run = free;
    return true;
  };
  if (run.low > 3 && try_depth(shallowest_m, run.low - 4) && run.low <= 3) {
    try_depth((shallowest_m + size_m.y) / 2, run.low + 0.3f);
  }
  if (run.low > 3 || run.high - run.low < narrowest_m) {
    return std::clamp(run.low - 0.2f, 1.0f, size_m.x);
  }
  if (run.high >= size_m.x) run.high = run.low + width_m;
  const Rectangle footprint = strip.part(run);
  if (!is_buildable(footprint)) return narrowest_m;

  // Tall buildings gather in clusters, and need a lot that can carry them.
  const float cluster = 1 + 1.2f * noise(7, footprint.centre / 420.0f);
  const bool tall = random_.chance(rules.tall_share * cluster);
  const float share = random_.unit();
  const float height_m = tall ? mix(rules.tall_m.low, rules.tall_m.high, square(share))
                              : mix(rules.height_m.low, rules.height_m.high, share);
  const float slenderest_m = 14 * std::min(footprint.half_m.x, footprint.half_m.y);
  neighbour = static_cast<uint32_t>(buildings_.size());
  Building& building = add(footprint, district);
  building.height_m = std::min(height_m, slenderest_m);
  building.bustle = bustle_of(place.road);

  // The building line is longer than the centreline on the outside of a bend.
  const Vec2 corner = strip.to_map({run.high, 0});
  const RoadSample there = ground_->roads().at({place.road, place.at_m + run.high});
  const float stretch = std::max(0.5f, 1 - there.curvature * side * lines_m_[place.road]);
  return std::max(1.0f, run.high + dot(corner - there.position, there.forward) / stretch);
}

// Each side of each link has its own random stream, so that no edit reshuffles the whole city.
void Planner::line_link(const Link& link, float side) {
  const RoadGraph& roads = ground_->roads();
  const float end_m = roads.roads()[link.road].closed
                          ? link.to.at_m
                          : std::min(link.to.at_m, roads.roads()[link.road].length_m - narrowest_m);
  uint32_t neighbour = none;
  RoadPlace place{link.road, link.from.at_m};
  const RoadSample start = roads.at(place);
  random_ = {hash_cell(side > 0 ? 1 : 2, cell_of(start.position + start.forward * 16.0f, 8))};
  while (place.at_m < end_m) {
    const RoadSample sample = roads.at(place);
    const std::optional<uint8_t> district = ground_->zones().district_at(
        sample.position + sample.left() * (side * (lines_m_[link.road] + shallowest_m)));
    if (district && sample.level == Level::Ground) {
      place.at_m += build_at(place, side, *district, neighbour);
    } else {
      place.at_m += narrowest_m;
      neighbour = none;
    }
  }
}

void Planner::settle(Building& building) const {
  const RoadGraph& roads = ground_->roads();
  const Rectangle& footprint = building.footprint;
  building.base_m = ground_->hill_height(footprint.centre + footprint.forward * footprint.half_m.y);
  if (ground_->has_land()) {
    // Its shops open on the street, so its back may be dug into the hill.
    const Rectangle front{footprint.centre + footprint.forward * footprint.half_m.y,
                          footprint.forward,
                          {footprint.half_m.x, 0.1f}};
    building.base_m = stand_on(*ground_, front).floor_m - kerb_height_m;
    building.plinth_m = std::max(building.base_m - stand_on(*ground_, footprint).base_m, 0.0f);
  }
  building.street_faces = 1;
  Vec2 outward = footprint.forward;
  for (int face = 1; face < 4; ++face) {
    outward = left_of(outward);
    const Vec2 middle = footprint.centre + outward * footprint.reach(outward);
    roads.for_each_near(middle, widest_line_m_ + street_slack_m, [&](uint32_t i, float squared) {
      const RoadSample& sample = roads.samples()[i];
      if (sample.level == Level::Ground &&
          squared < square(lines_m_[sample.road] + street_slack_m) &&
          std::abs(dot(sample.forward, outward)) < 0.6f) {
        building.street_faces |= 1 << face;
      }
    });
  }
}

void Planner::disturb(const MapBox& box) {
  for_each_slot_in(box, [&](size_t slot) { is_disturbed_[slot] = true; });
}

// Marks the land round each link and site that has come or gone since the cache was filled.
void Planner::find_changes() {
  const RoadGraph& roads = ground_->roads();
  for (const Link& link : roads.links()) {
    MapBox& box = fresh_.obstacles[key_of(link, 0)];
    const Road& road = roads.roads()[link.road];
    const auto steps = static_cast<int>((link.to.at_m - link.from.at_m) / road.spacing_m) + 1;
    const uint32_t first = roads.sample_at({link.road, link.from.at_m});
    for (int step = 0; step <= steps; ++step) {
      const uint32_t sample = roads.step(first, step);
      if (sample != no_sample)
        box.hold(roads.samples()[sample].position, lines_m_[link.road] + street_slack_m);
    }
  }
  for (const Plot& plot : ground_->plots()) {
    for (const Rectangle& area : plot.cleared) {
      fresh_.obstacles[hash_bytes(std::as_bytes(std::span(&area, 1)))] = box_of(area);
    }
  }
  for (const auto& [key, box] : fresh_.obstacles) {
    if (!stale_.obstacles.contains(key)) disturb(box);
  }
  for (const auto& [key, box] : stale_.obstacles) {
    if (fresh_.obstacles.contains(key)) continue;
    disturb(box);
    for (const uint64_t side : {1, 2}) {
      if (stale_.frontages.contains(key + side)) disturb(stale_.frontages[key + side].seen);
    }
  }
}

// Takes a frontage from the cache if nothing that it looked at has changed, or else plans it.
void Planner::add_frontage(uint64_t key, bool may_reuse, const auto& plan) {
  auto known = stale_.frontages.extract(key);
  if (known) {
    for_each_slot_in(known.mapped().seen,
                     [&](size_t slot) { may_reuse = may_reuse && !is_disturbed_[slot]; });
  }
  if (known && may_reuse) {
    for (const Building& building : known.mapped().buildings) file_building(building);
    fresh_.frontages.insert(std::move(known));
    return;
  }
  const size_t first = buildings_.size();
  seen_ = {};
  plan();
  const std::span added = std::span(buildings_).subspan(first);
  for (Building& building : added) settle(building);
  if (!remembers_) return;
  fresh_.frontages[key] = {{added.begin(), added.end()}, seen_};
  const std::span<const Building> gone =
      known ? known.mapped().buildings : std::span<const Building>{};
  const auto are_alike = [](const Rectangle& a, const Rectangle& b) {
    return a.centre == b.centre && a.forward == b.forward && a.half_m == b.half_m;
  };
  if (std::ranges::equal(added, gone, are_alike, &Building::footprint, &Building::footprint))
    return;
  for (const Building& building : added) disturb(box_of(building.footprint));
  for (const Building& building : gone) disturb(box_of(building.footprint));
}

std::vector<Building> Planner::plan(LotCache* cache) {
  // On land, every lot also depends on the heights under it.
  remembers_ = cache != nullptr && !ground_->has_land();
  if (remembers_) {
    fresh_ = {file_->city, file_->size_m};
    if (cache->city == file_->city && cache->size_m == file_->size_m) stale_ = std::move(*cache);
    find_changes();
  }
  add_frontage(0, false, [&] {
    for (const LandmarkSpec& landmark : file_->city.landmarks) place_landmark(landmark);
  });
  // The grander road gets the corner.
  for (const RoadClass kind : {RoadClass::Avenue, RoadClass::Street}) {
    for (const Link& link : ground_->roads().links()) {
      if (file_->roads[link.road].profile.kind != kind) continue;
      add_frontage(key_of(link, 1), true, [&] { line_link(link, 1); });
      add_frontage(key_of(link, 2), true, [&] { line_link(link, -1); });
    }
  }
  if (remembers_) *cache = std::move(fresh_);
  for (const Vec2 point : file_->built->cleared) {
    std::erase_if(buildings_,
                  [point](const Building& on) { return on.footprint.edge_distance(point) < 0; });
  }
  return std::move(buildings_);
}

}  // namespace

std::vector<Building> plan_buildings(const WorldFile& file, const Ground& ground, LotCache* cache) {
  if (file.city.districts.empty()) return {};
  return Planner(file, ground).plan(cache);
}

}  // namespace lowbeam
