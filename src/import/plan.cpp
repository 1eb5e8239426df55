#include "import/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <string>
#include <vector>

#include "import/brush.hpp"
#include "world/city/built.hpp"
#include "world/city/outline.hpp"
#include "world/land.hpp"

namespace lowbeam {
namespace {

struct Sheet {
  Bitmap pixels;
  Vec2 size_m;
  float per_m;

  Vec2 place_of(Int2 at) const { return (Vec2{at} + 0.5f) / per_m - size_m / 2.0f; }
  Vec2 pixel_at(Vec2 place) const { return (place + size_m / 2.0f) * per_m; }
  void paint(const Rectangle& area, Pixel colour, float grown_px = 0) {
    fill(pixels, {pixel_at(area.centre), area.forward, area.half_m * per_m}, colour, grown_px);
  }
};

Vec3 tint(uint32_t hex) { return Vec3{pixel_from_hex(hex)}; }

// `altitude` runs from 0 at the map's lowest dry land to 1 at its highest.
Vec3 cover_colour(const World& world, Vec2 place, float altitude) {
  const Zones& zones = world.ground.zones();
  if (zones.parks.contains(place)) return tint(0xa9d098);
  if (zones.district_at(place)) return tint(0xd9d5cd);
  const Vec3 open = mix(mix(tint(0xcfe0b4), tint(0xe6dfb4), ramp(0.1f, 0.6f, altitude)),
                        tint(0xe0cdb8), ramp(0.6f, 1, altitude));
  return mix(open, tint(0x86b47a), 0.6f * world.ground.woods_share(place));
}

void paint_land(const World& world, Sheet& sheet) {
  const Grid<LandPoint> land = sheet.pixels.transformed(
      [&](Int2 at) { return world.ground.land().at(sheet.place_of(at), 0); });
  Vec2 range_m{INFINITY, -INFINITY};
  for (const LandPoint& point : land.cells) {
    const float height_m = std::max(point.height_m, point.water_m);
    range_m = {std::min(range_m.x, height_m), std::max(range_m.y, height_m)};
  }
  range_m.y = std::max(range_m.y, range_m.x + 100);
  const Vec3 sun = normalize(Vec3{-1, 1.1f, -1});
  land.for_each([&](Int2 at) {
    const Vec2 place = sheet.place_of(at);
    const float depth_m =
        world.ground.zones().water.contains(place) ? 4 : land[at].water_m - land[at].height_m;
    if (depth_m > 0) {
      sheet.pixels[at] = {mix(tint(0xa8d2e8), tint(0x78a8d0), ramp(0, 14, depth_m)), 255};
      return;
    }
    const auto fall = [&](Int2 way) {
      return (land.nearest(at - way).height_m - land.nearest(at + way).height_m) * sheet.per_m;
    };
    // Slopes are doubled, or gentle country would look flat.
    const float lit = dot(normalize(Vec3{fall({1, 0}), 1, fall({0, 1})}), sun) - sun.y;
    const Vec3 colour = cover_colour(world, place, ramp(range_m.x, range_m.y, land[at].height_m));
    sheet.pixels[at] = {
        lit > 0 ? mix(colour, tint(0xfffcec), lit) : mix(colour, tint(0x38445c), -0.6f * lit), 255};
  });
}

// On a large map they are narrower than a pixel.
void paint_rivers(const World& world, Sheet& sheet) {
  for (const RiverSpec& river : world.file.water.rivers) {
    if (river.width_m * sheet.per_m > 4) continue;
    for (size_t i = 1; i < river.points.size(); ++i) {
      const Vec2 span = river.points[i] - river.points[i - 1];
      if (span == Vec2{0}) continue;
      sheet.paint({river.points[i] - span / 2.0f, normalize(span), {0, length(span) / 2}},
                  pixel_from_hex(0x78a8d0), 1);
    }
  }
}

// The taller, the darker.
Pixel building_colour(const Building& building) {
  constexpr std::array<uint32_t, 6> colours{0x6c9cc0, 0xd078b8, 0xd09a68,
                                            0xb89a94, 0x9a9478, 0x8a94a0};
  if (building.landmark != Landmark::None) return pixel_from_hex(0xe01030);
  return {tint(colours[static_cast<size_t>(building.style)]) *
              (0.35f + 20 / (26 + building.height_m * 0.6f)),
          255};
}

Pixel roof_colour() { return pixel_from_hex(0xb0786c); }

// From four points in each pixel.
void paint_outline(const Rings& rings, Sheet& sheet) {
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};
  for_each_edge(rings, [&](Vec2 corner, Vec2) {
    low = glm::min(low, sheet.pixel_at(corner));
    high = glm::max(high, sheet.pixel_at(corner));
  });
  for_each_cell(cell_of(low, 1), cell_of(high, 1), [&](Int2 at) {
    float share = 0;
    for_each_cell(Int2{0}, Int2{1}, [&](Int2 quarter) {
      const Vec2 place = sheet.place_of(at) + (Vec2{quarter} - 0.5f) / (2 * sheet.per_m);
      share += contains(rings, place) ? 0.25f : 0;
    });
    blend(sheet.pixels, at, roof_colour(), share);
  });
}

void paint_buildings(const World& world, Sheet& sheet) {
  for (const Building& building : world.city.buildings()) {
    sheet.paint(building.footprint, building_colour(building));
  }
  for (const BuildingSpec& building : world.built->spec().buildings) {
    paint_outline(building.outline, sheet);
  }
  for (const House& house : world.built->houses()) sheet.paint(house.walls, roof_colour(), 0.4f);
  for (const Site& site : world.sites) {
    sheet.paint({on_map(site.centre)}, roof_colour(), std::max(4.0f, 16 * sheet.per_m));
  }
}

Pixel road_colour(RoadClass kind, Level level) {
  constexpr std::array<uint32_t, 5> colours{0xffc850, 0xffffff, 0xffe07a, 0xe8603c, 0xf09a50};
  if (level == Level::Tunnel) return pixel_from_hex(0x8a98b0);
  return pixel_from_hex(level == Level::Cutting ? 0x303848 : colours.at(static_cast<size_t>(kind)));
}

void paint_stretch(const RoadSample& sample, const RoadProfile& profile, bool is_edge,
                   Sheet& sheet) {
  const float half_m = profile.half_width_m();
  const float widened_px =
      std::max(0.0f, (profile.is_urban() ? 0.7f : 1.3f) - half_m * sheet.per_m);
  const Pixel edge = pixel_from_hex(sample.level == Level::Deck ? 0x383030 : 0x8c8070);
  sheet.paint({sample.position, sample.forward, {half_m, sample_spacing_m}},
              is_edge ? edge : road_colour(profile.kind, sample.level),
              widened_px + (is_edge ? 0.7f : 0));
}

// Level by level, each with its dark edges first, so that junctions are open and bridges are not.
void paint_roads(const RoadGraph& roads, Sheet& sheet) {
  std::vector<RoadSample> samples(roads.samples().begin(), roads.samples().end());
  const auto profile = [&](const RoadSample& sample) { return roads.roads()[sample.road].profile; };
  std::ranges::stable_sort(samples, {}, [&](const RoadSample& sample) {
    return std::pair{sample.level == Level::Ground ? 0 : sample.height_m, profile(sample).kind};
  });
  for (const Level level : {Level::Tunnel, Level::Cutting, Level::Ground, Level::Deck}) {
    for (const bool is_edge : {true, false}) {
      for (const RoadSample& sample : samples) {
        if (sample.level == level) paint_stretch(sample, profile(sample), is_edge, sheet);
      }
    }
  }
}

void paint_start(const World& world, Sheet& sheet) {
  const Vec2 start = world.roads().at(world.file.spawn).position;
  sheet.paint({start}, pixel_from_hex(0xffffff), 7);
  sheet.paint({start}, pixel_from_hex(0xe01030), 5);
}

// A round length, and whom the data is from.
void paint_legend(const World& world, Sheet& sheet) {
  constexpr int cap_px = 12;
  const Vec2 size_px{sheet.pixels.size};
  float bar_m = std::pow(10.0f, std::floor(std::log10(sheet.size_m.x / 4)));
  if (bar_m * sheet.per_m < size_px.x / 20) bar_m *= 5;
  const float bar_px = bar_m * sheet.per_m;
  const Pixel ink = pixel_from_hex(0x202020);
  for_each_cell(Int2{0, size_px.y - 28}, sheet.pixels.size - 1,
                [&](Int2 at) { blend(sheet.pixels, at, pixel_from_hex(0xffffff), 0.6f); });
  fill(sheet.pixels, {{12 + bar_px / 2, size_px.y - 14}, {0, 1}, {bar_px / 2, 2}}, ink);
  const std::string length =
      bar_m < 1000 ? std::format("{:.0f} m", bar_m) : std::format("{:.0f} km", bar_m / 1000);
  write_text(sheet.pixels, {bar_px + 22, size_px.y - 8}, length + "      " + world.file.credit,
             cap_px, ink);
}

}  // namespace

Bitmap draw_plan(const World& world, int side_px) {
  const Vec2 size_m = world.file.size_m;
  const float per_m = ratio(side_px, std::max(size_m.x, size_m.y));
  Sheet sheet{Bitmap(glm::max(Int2{size_m * per_m + 0.5f}, 1)), size_m, per_m};
  paint_land(world, sheet);
  paint_rivers(world, sheet);
  paint_buildings(world, sheet);
  paint_roads(world.roads(), sheet);
  paint_start(world, sheet);
  paint_legend(world, sheet);
  return sheet.pixels;
}

}  // namespace lowbeam
