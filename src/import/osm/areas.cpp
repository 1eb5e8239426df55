#include "import/osm/areas.hpp"

#include <algorithm>

#include "import/bounds.hpp"
#include "import/osm/projection.hpp"
#include "world/file_parts.hpp"

namespace lowbeam::osm {
namespace {

// Until 2017 a multipolygon's tags could be on its outer ways instead.
const Tags& tags_for(const Map& map, const Multipolygon& relation) {
  if (cover_of(relation.tags) != Cover::None) return relation.tags;
  const auto tagged = std::ranges::find_if(relation.outer, [&](uint32_t way) {
    return way != missing && cover_of(map.ways[way].tags) != Cover::None;
  });
  return tagged == relation.outer.end() ? relation.tags : map.ways[*tagged].tags;
}

void mark(std::span<const uint32_t> ways, Cover cover, std::vector<Cover>& covered) {
  for (const uint32_t way : ways) {
    if (way != missing) covered[way] = cover;
  }
}

size_t count_points(const Rings& rings) {
  size_t count = 0;
  for (const Line& ring : rings) count += ring.size();
  return count;
}

Rings simplified(const Rings& rings, float tolerance_m) {
  Rings result;
  for (const Line& ring : rings) {
    Line fewer = osm::simplified(ring, tolerance_m);
    if (fewer.size() >= 3) result.push_back(std::move(fewer));
  }
  return result;
}

// The largest first, for as long as a world has room for them.
std::vector<const Area*> fit_outlines(std::vector<Area>& areas, Vec2 half_m, size_t most,
                                      float tolerance_m, Notes& skipped) {
  constexpr float least_m2 = 60;
  std::vector<std::pair<float, const Area*>> sized;
  for (Area& area : areas) {
    area.outline = simplified(clipped(area.outline, half_m), tolerance_m);
    float size_m2 = 0;
    for (const Line& ring : area.outline) size_m2 = std::max(size_m2, std::abs(area_m2(ring)));
    if (size_m2 > least_m2) sized.emplace_back(-size_m2, &area);
  }
  std::ranges::sort(sized);
  std::vector<const Area*> fitted;
  size_t points = 0;
  for (const auto& [minus_m2, area] : sized) {
    points += count_points(area->outline);
    if (fitted.size() < most && points < max_outline_points / 2) {
      fitted.push_back(area);
    } else {
      skipped.add("the smallest waters and woods, past a world's limit", area->kind, area->id);
    }
  }
  return fitted;
}

std::vector<Area> areas_where(std::span<const Area> areas, const auto& is_wanted) {
  std::vector<Area> wanted;
  std::ranges::copy_if(areas, std::back_inserter(wanted), is_wanted, &Area::cover);
  return wanted;
}

bool is_underground(const Tags& tags) {
  return tags.has("tunnel") || tags["location"] == "underground" || tags["covered"] == "yes";
}

// Ways of one width are joined, since each river is levelled from its own source.
void add_rivers(const Map& map, std::span<const Vec2> points, WorldFile& file) {
  constexpr float shortest_m = 20;
  for (const auto& [kind, width_m] : {std::pair{"river", 10.0f}, {"canal", 7}, {"stream", 2.5f}}) {
    std::vector<uint32_t> ways;
    for (uint32_t i = 0; i < map.ways.size(); ++i) {
      const Tags& tags = map.ways[i].tags;
      if (tags["waterway"] == kind && !is_underground(tags)) ways.push_back(i);
    }
    for (const Line& whole : join_ways(map, points, ways, true).open) {
      for (const Line& piece : clipped(whole, file.size_m / 2.0f)) {
        Line line = osm::simplified(piece, 1);
        if (distance(line.front(), line.back()) > shortest_m && line.size() < max_road_points &&
            file.water.rivers.size() < max_rivers) {
          file.water.rivers.push_back({std::move(line), width_m});
        }
      }
    }
  }
}

}  // namespace

std::vector<Area> find_areas(const Map& map, std::span<const Vec2> points, Notes& skipped) {
  std::vector<Area> areas;
  const auto add = [&](Area area, std::span<const uint32_t> outer,
                       std::span<const uint32_t> inner) {
    Lines lines = join_ways(map, points, outer, false);
    if (!close_gaps(lines) || lines.closed.empty()) {
      skipped.add(area.cover == Cover::Building ? "buildings whose outlines are not whole"
                                                : "waters and woods whose outlines are not whole",
                  area.kind, area.id);
      return;
    }
    area.outline = std::move(lines.closed);
    for (Line& hole : join_ways(map, points, inner, false).closed) {
      area.outline.push_back(std::move(hole));
    }
    areas.push_back(std::move(area));
  };
  std::vector<Cover> covered(map.ways.size(), Cover::None);  // by a relation that it belongs to
  for (const Multipolygon& relation : map.multipolygons) {
    const Tags& tags = tags_for(map, relation);
    const Cover cover = cover_of(tags);
    if (cover == Cover::None) continue;
    add({cover, {}, &tags, "relation", relation.id}, relation.outer, relation.inner);
    mark(relation.outer, cover, covered);
    // In the newer style, a building in a courtyard is another building.
    if (&tags != &relation.tags) mark(relation.inner, cover, covered);
  }
  for (uint32_t i = 0; i < map.ways.size(); ++i) {
    const Way& way = map.ways[i];
    const Cover cover = cover_of(way.tags);
    if (cover != Cover::None && cover != covered[i]) {
      add({cover, {}, &way.tags, "way", way.id}, std::span(&i, 1), {});
    }
  }
  return areas;
}

void add_buildings(std::span<const Area> areas, WorldFile& file, Notes& skipped) {
  constexpr float tolerance_m = 0.08f;
  std::vector<BuildingSpec>& buildings = file.built.edit().buildings;
  for (const Area& area : areas) {
    if (area.cover != Cover::Building) continue;
    BuildingSpec building = building_of(*area.tags);
    building.outline = simplified(area.outline, tolerance_m);
    Bounds box;
    for (const Line& ring : building.outline) {
      for (const Vec2 point : ring) box.take_in(at_height(point, 0));
    }
    const char* cause = nullptr;
    if ((*area.tags)["location"] == "underground") {
      cause = "buildings under the ground";
    } else if (building.outline.empty()) {
      cause = "buildings with no area";
    } else if (any(greaterThan(on_map(glm::max(-box.low, box.high)), file.size_m / 2.0f))) {
      cause = "buildings far from every road";
    } else if (2 * length(box.half()) > max_building_span_m ||
               count_points(building.outline) > max_building_points ||
               buildings.size() == max_listed_buildings) {
      cause = "buildings past a world's limits of size or number";
    }
    if (cause == nullptr) {
      buildings.push_back(std::move(building));
    } else {
      skipped.add(cause, area.kind, area.id);
    }
  }
}

void add_woods(std::span<const Area> areas, WorldFile& file, Notes& skipped) {
  constexpr float park_keep = 0.35f;
  const Vec2 half_m = file.size_m / 2.0f;
  file.woods = {.road_clearance_m = 6,
                .bands = {},
                .keep_beyond = 0.8f,
                .boulders_per_hectare = 0,
                .plants_per_hectare = 300,
                .keep_elsewhere = 0.06f};
  std::vector<Area> woods =
      areas_where(areas, [](Cover cover) { return cover == Cover::Woods || cover == Cover::Park; });
  for (const Area* area : fit_outlines(woods, half_m, max_patches, 1.5f, skipped)) {
    file.woods.patches.push_back({area->outline, area->cover == Cover::Woods ? 1 : park_keep});
  }
}

void add_water(const Map& map, std::span<const Vec2> points, std::span<const Area> areas,
               WorldFile& file, Notes& skipped) {
  constexpr float tolerance_m = 0.5f;
  const Vec2 half_m = file.size_m / 2.0f;
  std::vector<Area> waters = areas_where(areas, [](Cover cover) { return cover == Cover::Water; });
  std::erase_if(waters, [](const Area& area) {
    return is_underground(*area.tags) || (*area.tags)["amenity"] == "fountain";
  });
  for (const Area* area : fit_outlines(waters, half_m, max_lakes, tolerance_m, skipped)) {
    file.water.lakes.push_back({area->outline});
  }
  add_rivers(map, points, file);
  std::vector<uint32_t> coast;
  for (uint32_t i = 0; i < map.ways.size(); ++i) {
    if (map.ways[i].tags["natural"] == "coastline") coast.push_back(i);
  }
  file.water.sea = simplified(sea_of(join_ways(map, points, coast, true), half_m), tolerance_m);
}

}  // namespace lowbeam::osm
