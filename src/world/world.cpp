#include "world/world.hpp"

#include "core/error.hpp"
#include "world/city/lot_cache.hpp"
#include "world/city/lots.hpp"
#include "world/city/villages.hpp"
#include "world/road_heights.hpp"
#include "world/shortcuts.hpp"
#include "world/station.hpp"
#include "world/town.hpp"

namespace lowbeam {
namespace {

void require_on_road(const WorldFile& file, const RoadGraph& roads, RoadPlace place, float margin_m,
                     std::string_view key) {
  const Road& road = roads.roads()[place.road];
  const float end_m = road.closed ? 0 : margin_m;
  if (place.at_m < end_m || place.at_m > road.length_m - end_m || road.length_m < 2 * margin_m) {
    throw InputError("{}.at_m: {} m does not fit on \"{}\", which is {:.0f} m long", key,
                     place.at_m, file.roads[place.road].name, road.length_m);
  }
}

bool plots_overlap(const Plot& a, const Plot& b) {
  return std::ranges::any_of(a.cleared, [&](const Rectangle& mine) {
    return std::ranges::any_of(b.cleared, [&](const Rectangle& r) { return mine.overlaps(r); });
  });
}

std::vector<Plot> plan_plots(const WorldFile& file, const RoadGraph& roads) {
  std::vector<Plot> plots;
  for (const SiteSpec& spec : file.sites) {
    const std::string key = std::format("sites[{}]", plots.size());
    const bool is_town = spec.kind == SiteKind::Town;
    require_on_road(file, roads, spec.place, is_town ? spec.length_m / 2 : 0, key);
    Plot plot = (is_town ? plan_town : plan_station)(spec, roads, file.road_style);
    for (size_t other = 0; other < plots.size(); ++other) {
      if (plots_overlap(plot, plots[other])) {
        throw InputError(R"({}: "{}" overlaps "{}")", key, spec.name, file.sites[other].name);
      }
    }
    plots.push_back(std::move(plot));
  }
  for (const ShortcutSpec& shortcut : file.pastimes->shortcuts) {
    plots.push_back(plan_shortcut(shortcut));
  }
  return plots;
}

std::vector<Pose> place_posts(const Ground& ground, const RoadStyle& style) {
  std::vector<Pose> posts;
  const RoadGraph& roads = ground.roads();
  const float setback_m = style.shoulder_m() * 0.8f + 0.1f;
  for (uint32_t road = 0; road < roads.roads().size(); ++road) {
    if (roads.roads()[road].profile.is_urban()) continue;
    const int count = static_cast<int>(roads.roads()[road].length_m / style.post_spacing_m);
    for (int i = 0; i < count; ++i) {
      const float at_m = (static_cast<float>(i) + 0.5f) * style.post_spacing_m;
      const RoadSample& sample = roads.samples()[roads.sample_at({road, at_m})];
      for (const float side : {-1.0f, 1.0f}) {
        const Vec2 spot = sample.position + sample.forward * (at_m - sample.along_m) +
                          sample.left() * (side * (style.asphalt_width_m / 2 + setback_m));
        if (sample.level != Level::Ground || (ground.has_land() && sample.junction_m < 20))
          continue;
        const GroundPoint there = ground.at(spot);
        // Junctions and sites widen the paving; no post stands in their mouths.
        if (there.asphalt_edge_m < setback_m * 0.7f || there.concrete_edge_m < 1) continue;
        posts.push_back(
            {at_height(spot, there.height_m), turn_about(up_axis, yaw_of(sample.forward * -side))});
      }
    }
  }
  return posts;
}

Ground ground_of(const WorldFile& file) {
  RoadGraph roads(roads_as_driven(file), file.traffic.drives_on_left);
  if (file.traffic.signals) roads.set_signals(*file.traffic.signals);
  std::vector<Plot> plots = plan_plots(file, roads);
  return {file, std::move(roads), std::move(plots)};
}

// It names what may differ, so that a field added later is compared.
bool make_same_ground(WorldFile file, const WorldFile& other) {
  const auto traits = [](const BuiltSpec& built) {
    return std::pair{built.buildings.empty(), built == BuiltSpec{}};
  };
  const auto are_alike = [](const ShortcutSpec& a, const ShortcutSpec& b) {
    return a.from == b.from && a.to == b.to && a.ramp_m == b.ramp_m;
  };
  if (traits(*file.built) != traits(*other.built) ||
      !std::ranges::equal(file.pastimes->shortcuts, other.pastimes->shortcuts, are_alike)) {
    return false;
  }
  file.name = other.name;
  file.spawn = other.spawn;
  file.built = other.built;
  file.pastimes = other.pastimes;
  return file == other;
}

}  // namespace

bool World::has_city() const { return !file.city.districts.empty(); }

World build_world(WorldFile file) { return build_world(std::move(file), nullptr, nullptr); }

World build_world(WorldFile file, const World* earlier, LotCache* lots) {
  Ground ground = earlier != nullptr && make_same_ground(file, earlier->file) ? earlier->ground
                                                                              : ground_of(file);
  require_on_road(file, ground.roads(), file.spawn, 0, "spawn");
  std::vector<Site> sites;
  sites.reserve(file.sites.size());
  for (const SiteSpec& spec : file.sites) {
    const auto build = spec.kind == SiteKind::Town ? build_town : build_station;
    sites.push_back(build(spec, ground, file.road_style));
  }
  for (const ShortcutSpec& shortcut : file.pastimes->shortcuts) {
    if (shortcut.ramp_m > 0) sites.push_back(build_jump(shortcut, ground));
  }
  std::vector<Pose> posts = place_posts(ground, file.road_style);
  City city(plan_buildings(file, ground, lots), file.size_m);
  auto built = std::make_shared<const Built>(plan_built(file, ground, city));
  return {std::move(file),  std::move(ground), std::move(city),
          std::move(sites), std::move(posts),  std::move(built)};
}

}  // namespace lowbeam
