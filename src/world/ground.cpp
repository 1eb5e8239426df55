#include "world/ground.hpp"

#include <utility>

#include "world/city/built_spec.hpp"
#include "world/earthworks.hpp"
#include "world/land.hpp"
#include "world/road_heights.hpp"
#include "world/road_levels.hpp"
#include "world/road_surfaces.hpp"

namespace lowbeam {
namespace {

constexpr float earthworks_m = 15;  // from the asphalt's edge to untouched land
constexpr float beach_m = 1.5f;     // above the water; sand and shingle
constexpr float kerb_slope_m = 0.3f;
constexpr float fillet_m = 5;  // rounds the corners where asphalt meets asphalt

float rounded_union(float a, float b) {
  const float closeness = std::max(0.0f, fillet_m - std::abs(a - b)) / fillet_m;
  return std::min(a, b) - square(closeness) * fillet_m / 4;
}

float nearest_edge(const std::vector<Rectangle>& rectangles, Vec2 point, float least_m) {
  for (const Rectangle& r : rectangles) least_m = std::min(least_m, r.edge_distance(point));
  return least_m;
}

// The kerb is a short slope, which a tyre can climb.
float kerb_m(const GroundPoint& ground) {
  return kerb_height_m * ramp(0, kerb_slope_m, ground.asphalt_edge_m) *
         ramp(kerb_slope_m, 0, ground.pavement_edge_m);
}

bool needs_land(const WorldFile& file) {
  const LandSpec& land = file.land;
  if (!land.heights.is_flat() || !land.sculpt.is_flat() || land.island.is_set() ||
      file.water != WaterSpec{} || !file.woods.patches.empty()) {
    return true;
  }
  const bool is_hilly = !land.hills.empty() || !land.bumps.empty() || !land.mountains.empty();
  const bool has_districts = !file.city.districts.empty();
  if (has_districts ? is_hilly : *file.built != BuiltSpec{}) return true;
  return std::ranges::any_of(file.roads, [&](const RoadSpec& road) {
    if (std::ranges::any_of(road.passages, [](Passage way) { return way != Passage{}; }))
      return true;
    if (road.profile.is_urban()) return is_hilly;
    return has_districts || std::ranges::any_of(road.rises_m, [](float m) { return m != 0; });
  });
}

}  // namespace

Ground::Ground(const WorldFile& file, RoadGraph roads, std::vector<Plot> plots)
    : style_(file.road_style),
      cover_(file.land.cover),
      roads_(std::move(roads)),
      zones_(file.city, file.size_m),
      has_land_(needs_land(file)),
      has_town_(!file.city.water.empty() || !file.city.districts.empty()),
      plots_(std::move(plots)) {
  const auto land = std::make_shared<Land>(file, plots_);
  land_ = land;
  for (const Road& road : roads_.roads()) {
    (road.profile.is_urban() ? has_town_ : has_country_roads_) = true;
  }
  if (has_land_) {
    solve_road_heights(roads_, style_, *this);
    if (!file.land.heights.empty() && !file.built->buildings.empty()) land->settle_to(roads_);
    choose_levels(roads_, *this);
  } else {
    drape_roads();
  }
}

float Ground::hill_height(Vec2 point) const { return land_->at(point, 0).height_m; }

Water Ground::water_at(Vec2 point) const {
  if (zones_.water.edge_distance(point) < 1) return {water_level_m};
  return land_->water_at(point);
}

float Ground::woods_share(Vec2 point) const { return land_->woods_share(point); }

void Ground::drape_roads() {
  for (uint32_t i = 0; i < roads_.samples().size(); ++i) {
    const RoadSample& sample = roads_.samples()[i];
    const auto slope = [&](Vec2 direction) {
      return (hill_height(sample.position + direction) - hill_height(sample.position - direction)) /
             2;
    };
    if (roads_.profile_at(i).is_urban()) {
      const float edge_m = zones_.water.edge_distance(sample.position);
      if (sample.level == Level::Ground && edge_m < 1) roads_.set_level(i, Level::Deck);
      // Town roads on any hills make a world with land, so these are on the level.
      roads_.set_surface(i, sample.height_m, sample.grade, 0);
      continue;
    }
    // Where it has to meet another road or a plot, a road lies in the hills' own plane.
    float freedom = ease(14, 60, sample.junction_m);
    for (const Plot& plot : plots_) {
      freedom *= ease(0, 45, distance(sample.position, plot.centre) - plot.level_radius_m);
    }
    roads_.set_surface(i, hill_height(sample.position), slope(sample.forward),
                       mix(slope(sample.left()), bank_of_bend(roads_, i, style_), freedom));
  }
}

// Fills in the road's fields and returns the height of its surface, carried out sideways. That is
// a weighted mean of nearby samples' planes, so it is smooth through junctions and hairpins.
float Ground::measure_roads(Vec2 point, GroundPoint& ground) const {
  const float half_width_m = style_.asphalt_width_m / 2;
  const float reach_m = std::max(half_width_m, style_.junction_radius_m) + far_from_edge_m + 2;
  struct Nearest {
    const RoadSample* sample = nullptr;
    float squared = INFINITY;
  };
  Nearest first;
  Nearest other_road;
  float junction_edge_m = INFINITY;
  float sum_m = 0;
  float total_weight = 0;
  roads_.for_each_near(point, reach_m, [&](uint32_t index, float squared) {
    const RoadSample& sample = roads_.samples()[index];
    if (has_town_ && roads_.profile_at(index).is_urban()) return;
    const float weight = square((square(reach_m) - squared) / square(squared + 16));
    sum_m += sample.surface_height(point) * weight;
    total_weight += weight;
    const bool same_road = first.sample != nullptr && first.sample->road == sample.road;
    if (squared < first.squared) {
      if (!same_road) other_road = first;
      first = {&sample, squared};
    } else if (!same_road && squared < other_road.squared) {
      other_road = {&sample, squared};
    }
    if (const Junction* junction = roads_.junction_at(index)) {
      junction_edge_m =
          std::min(junction_edge_m, distance(point, junction->position) - style_.junction_radius_m);
    }
  });
  if (first.sample == nullptr || total_weight == 0) return 0;

  float edge_m = distance_to_stretch(*first.sample, point) - half_width_m;
  if (other_road.sample != nullptr) {
    edge_m = rounded_union(edge_m, distance_to_stretch(*other_road.sample, point) - half_width_m);
  }
  ground.asphalt_edge_m = std::min(rounded_union(edge_m, junction_edge_m), far_from_edge_m);
  const Vec2 offset = point - first.sample->position;
  const float ahead_m = dot(offset, first.sample->forward);
  ground.left_m = dot(offset, first.sample->left()) - first.sample->curvature * square(ahead_m) / 2;
  ground.along_m = first.sample->along_m + ahead_m;
  ground.junction_m = first.sample->junction_m;
  return sum_m / total_weight;
}

// Adds the town's roads, paving and water to what the country's roads have measured.
void Ground::measure_town(Vec2 point, GroundPoint& ground) const {
  float asphalt_m = far_from_edge_m;
  float paving_m = zones_.paving_edge_m(point);
  uint32_t measured = no_junction;
  roads_.for_each_near(point, roads_.widest_m() + 8, [&](uint32_t index, float squared) {
    const RoadSample& sample = roads_.samples()[index];
    const RoadProfile& profile = roads_.profile_at(index);
    // It is too far off to be the nearest edge.
    if (sample.junction == no_junction &&
        squared > square(profile.half_width_m() + std::max(asphalt_m, 0.0f) + 3)) {
      return;
    }
    if (!profile.is_urban() || sample.level == Level::Tunnel) return;
    float edge_m = roads_.edge_distance(index, point);
    paving_m = std::min(paving_m, edge_m - std::max(profile.pavement_m, 2.0f));
    if (sample.level != Level::Ground) {
      // The pavements of the last sample on the ground must not close round its end.
      if (std::abs(sample.height_m - hill_height(sample.position)) < 0.5f) {
        asphalt_m = std::min(asphalt_m, edge_m);
      }
      return;
    }
    if (sample.junction != no_junction) {
      if (std::exchange(measured, sample.junction) == sample.junction) return;
      edge_m = roads_.junctions()[measured].edge_distance(point);
    }
    asphalt_m = std::min(asphalt_m, edge_m);
    if (profile.pavement_m > 0) {
      ground.pavement_edge_m = std::min(ground.pavement_edge_m, edge_m - profile.pavement_m);
    }
  });
  ground.water_edge_m = zones_.water.edge_distance(point);
  ground.asphalt_edge_m = std::min(ground.asphalt_edge_m, asphalt_m);
  ground.concrete_edge_m = std::min(ground.concrete_edge_m, paving_m);
  ground.clearing_edge_m = std::min({ground.clearing_edge_m, paving_m, ground.water_edge_m - 3});
}

void Ground::measure_land(Vec2 point, GroundPoint& ground) const {
  const LandPoint land = land_->at(point, ease(0, far_from_edge_m, ground.clearing_edge_m));
  ground.height_m = land.height_m;
  ground.water_m = land.water_m;
  ground.water_edge_m = land.water_edge_m;
  const float paving_m = zones_.paving_edge_m(point);
  const float quay_m = zones_.water.edge_distance(point);
  if (quay_m < 1) ground.water_m = water_level_m;
  ground.water_edge_m = std::min(ground.water_edge_m, quay_m);
  cut_and_fill(roads_, style_, point, ground);
  ground.concrete_edge_m = std::min({ground.concrete_edge_m, paving_m, ground.pavement_edge_m});
  ground.clearing_edge_m =
      std::min({ground.clearing_edge_m, ground.concrete_edge_m, ground.water_edge_m - 3});
  ground.height_m += kerb_m(ground);
  if (quay_m < 0 && ground.asphalt_edge_m > 0) ground.height_m = sea_bed_m;
}

GroundPoint Ground::at(Vec2 point) const {
  GroundPoint ground;
  for (const Plot& plot : plots_) {
    if (length_squared(point - plot.centre) >
        square(plot.level_radius_m + plot.sprawl_m + 3 * far_from_edge_m)) {
      continue;
    }
    ground.clearing_edge_m = nearest_edge(plot.cleared, point, ground.clearing_edge_m);
    ground.concrete_edge_m = nearest_edge(plot.concrete, point, ground.concrete_edge_m);
  }
  if (has_land_) {
    measure_land(point, ground);
    return ground;
  }
  if (has_country_roads_) ground.height_m = measure_roads(point, ground);
  const float wildness = ease(style_.shoulder_m() + 0.5f, earthworks_m, ground.asphalt_edge_m);
  if (has_town_) measure_town(point, ground);
  ground.earthworks = 1 - wildness;
  if (wildness > 0) {
    const float bumps = ease(0, far_from_edge_m, ground.clearing_edge_m);
    ground.height_m = mix(ground.height_m, land_->at(point, bumps).height_m, wildness);
  }
  if (has_town_) {
    ground.height_m += kerb_m(ground);
    if (ground.water_edge_m < 1) ground.water_m = water_level_m;
    if (ground.water_edge_m < 0 && wildness == 1) ground.height_m = sea_bed_m;
  }
  return ground;
}

Vec3 Ground::normal(Vec2 point, float height_there_m) const {
  constexpr float step_m = 0.25f;
  // A greater drop is a quay's edge, beside which the ground is level. Cliffs and retaining walls
  // must keep their slope, or a car would be lifted up them.
  const float quay_m = has_land_ && zones_.water.edge_distance(point) > 1 ? INFINITY : 1;
  const auto fall_m = [&](Vec2 step) {
    const float drop_m = height_there_m - height(point + step);
    return std::abs(drop_m) < quay_m ? drop_m : 0;
  };
  return normalize(Vec3{fall_m({step_m, 0}), step_m, fall_m({0, step_m})});
}

Surface Ground::surface(const GroundPoint& point) const {
  if (point.asphalt_edge_m < 0 || point.concrete_edge_m < 0) return Surface::Asphalt;
  const bool is_shore = point.depth_m() > -beach_m;
  return is_shore || point.asphalt_edge_m < style_.shoulder_m() ? Surface::Gravel : cover_;
}

}  // namespace lowbeam
