#include "import/map_pictures.hpp"

#include <algorithm>
#include <format>

#include "canvas/glyph_atlas.hpp"
#include "import/map_painting.hpp"
#include "import/map_shapes.hpp"

namespace lowbeam {
namespace {

void blend(Bitmap& bitmap, Int2 at, Pixel colour, float share) {
  if (bitmap.holds(at)) bitmap[at] = Pixel{mix(Vec4{bitmap[at]}, Vec4{colour}, share) + 0.5f};
}

// In pixels, with smooth edges, and grown by `radius`.
void fill(Bitmap& bitmap, const Rectangle& shape, Pixel colour, float radius = 0) {
  const Vec2 reach = Vec2{shape.reach({1, 0}), shape.reach({0, 1})} + radius + 1.0f;
  for_each_cell(cell_of(shape.centre - reach, 1), cell_of(shape.centre + reach, 1), [&](Int2 at) {
    blend(bitmap, at, colour, ramp(0.5f, -0.5f, shape.edge_distance(Vec2{at} + 0.5f) - radius));
  });
}

void stroke(Bitmap& bitmap, std::vector<Vec2> points, float width, Ink ink) {
  points = evenly_spaced(points, 6);
  smooth(points, 200);
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 span = points[i] - points[i - 1];
    fill(bitmap, {points[i] - span / 2.0f, normalize(span), {0, length(span) / 2}}, colour_of(ink),
         width / 2);
  }
}

Pixel ground_colour(const Zones& zones, Vec2 point) {
  if (zones.water.contains(point)) return pixel_from_hex(0x9cc4de);
  if (zones.parks.contains(point)) return pixel_from_hex(0xa9d098);
  return pixel_from_hex(zones.district_at(point) ? 0xd9d5cd : 0xc2d6ae);
}

Pixel road_colour(RoadClass kind, Level level) {
  constexpr std::array<uint32_t, 5> colours{0xffffff, 0xffffff, 0xffe07a, 0xe8603c, 0xf09a50};
  if (level == Level::Tunnel) return pixel_from_hex(0x6a7890);
  return pixel_from_hex(level == Level::Cutting ? 0x303848 : colours[static_cast<size_t>(kind)]);
}

// The taller, the darker.
Pixel building_colour(const Building& building) {
  constexpr std::array<uint32_t, 6> colours{0x6c9cc0, 0xd078b8, 0xd09a68,
                                            0xb89a94, 0x9a9478, 0x8a94a0};
  if (building.landmark != Landmark::None) return pixel_from_hex(0xe01030);
  const Vec3 colour{pixel_from_hex(colours[static_cast<size_t>(building.style)])};
  return {colour * (0.35f + 20 / (26 + building.height_m * 0.6f)), 255};
}

}  // namespace

Bitmap draw_plan(const World& world, int side_px) {
  const Vec2 size_m = world.file.size_m;
  const float per_m = ratio(side_px, std::max(size_m.x, size_m.y));
  Bitmap plan(glm::max(Int2{size_m * per_m}, 1));
  plan.for_each([&](Int2 at) {
    plan[at] = ground_colour(world.ground.zones(), (Vec2{at} + 0.5f) / per_m - size_m / 2.0f);
  });
  const auto paint = [&](const Rectangle& area, Pixel colour) {
    fill(plan, {(area.centre + size_m / 2.0f) * per_m, area.forward, area.half_m * per_m}, colour);
  };
  for (const Building& building : world.city.buildings()) {
    paint(building.footprint, building_colour(building));
  }
  std::vector<RoadSample> samples(world.roads().samples().begin(), world.roads().samples().end());
  const auto profile = [&](const RoadSample& sample) {
    return world.roads().roads()[sample.road].profile;
  };
  std::ranges::stable_sort(samples, {}, [&](const RoadSample& sample) {
    return std::pair{sample.level == Level::Ground ? 0 : sample.height_m, profile(sample).kind};
  });
  for (const RoadSample& sample : samples) {
    paint({sample.position, sample.forward, {profile(sample).half_width_m(), sample_spacing_m}},
          road_colour(profile(sample).kind, sample.level));
  }
  return plan;
}

Bitmap draw_template() {
  Bitmap map(Int2{1024}, colour_of(Ink::Country));
  const auto area = [&](Ink ink, Vec2 low, Vec2 high) {
    fill(map, {(low + high) / 2.0f, {0, 1}, (high - low) / 2.0f}, colour_of(ink));
  };
  area(Ink::Tenements, {200, 200}, {820, 380});
  area(Ink::Neon, {200, 380}, {440, 620});
  area(Ink::Downtown, {440, 380}, {640, 620});
  area(Ink::Industrial, {640, 380}, {820, 520});
  area(Ink::Harbour, {640, 520}, {820, 620});
  area(Ink::OldTown, {280, 620}, {720, 860});
  area(Ink::Park, {560, 220}, {630, 270});
  area(Ink::Water, {0, 620}, {1024, 690});
  area(Ink::Water, {820, 560}, {1024, 1024});
  stroke(map, {{210, 470}, {810, 470}}, 6, Ink::Avenue);
  stroke(map, {{290, 810}, {710, 810}}, 6, Ink::Avenue);
  stroke(map, {{340, 210}, {340, 850}}, 6, Ink::Avenue);
  stroke(map, {{520, 210}, {520, 850}}, 6, Ink::Avenue);
  stroke(map, {{520, 560}, {520, 750}}, 6, Ink::Tunnel);
  stroke(map, {{740, 210}, {740, 600}}, 6, Ink::Avenue);
  stroke(map, {{210, 560}, {430, 540}}, 5, Ink::Street);
  stroke(map, {{335, 330}, {745, 330}}, 7, Ink::Expressway);
  return map;
}

Bitmap draw_colour_key() {
  constexpr int row_px = 44;
  constexpr int cap_px = 16;
  constexpr int atlas_px = 256;
  Bitmap key({420, row_px * std::ssize(colour_key) + 16}, pixel_from_hex(0xe8e8e8));
  GlyphAtlas atlas(atlas_px, 1);
  for (size_t i = 0; i < colour_key.size(); ++i) {
    const int middle = static_cast<int>(i) * row_px + row_px / 2 + 8;
    fill(key, {{56, middle}, {0, 1}, {40, 18}}, pixel_from_hex(colour_key[i].hex));
    const auto write = [&](int left, const std::string& text) {
      atlas.lay_out(text, cap_px, [&](const Box& pixels, const Box& uv) {
        for_each_cell(Int2{0}, Int2{pixels.size()} - 1, [&](Int2 at) {
          const Int2 texel = Int2{uv.low * float{atlas_px} + 0.5f} + at;
          blend(key, Int2{left, middle + cap_px / 2} + Int2{pixels.low} + at,
                pixel_from_hex(0x202020), ratio(atlas.pixels()[texel.y * atlas_px + texel.x], 255));
        });
      });
    };
    write(116, std::string(colour_key[i].name));
    write(290, std::format("#{:06x}", colour_key[i].hex));
  }
  return key;
}

}  // namespace lowbeam
