#include "ui/road_map.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 water_colour{0.075f, 0.19f, 0.29f};
constexpr Vec3 park_colour{0.085f, 0.16f, 0.125f};

struct Pen {
  Vec3 colour;
  float thinnest;
  float thickest;
};
constexpr std::array<Pen, 6> pens{{{water_colour * 1.45f, 1.1f, 1.1f},
                                   {water_colour, 1.4f, 40},
                                   {{0.2f, 0.22f, 0.27f}, 1.6f, 9},
                                   {{0.33f, 0.36f, 0.41f}, 1, 9},
                                   {{0.54f, 0.57f, 0.62f}, 1.7f, 11},
                                   {{0.74f, 0.75f, 0.76f}, 2.2f, 11}}};

// A road's stroke ends where the road has left its first heading by this much.
constexpr float stray_m = 1.8f;
// Water at the map's border is drawn on out to this many times as far.
constexpr float beyond = 12;

}  // namespace

MapView MapView::fitting(const Box& area_m, const Box& box) {
  const Vec2 scales = box.size() / glm::max(area_m.size(), 100.0f);
  return {area_m.centre(), box.centre(), std::min(scales.x, scales.y)};
}

// Values on a square grid.
struct RoadMap::Field {
  static constexpr int side = 112;  // in cells

  Box area_m;
  std::vector<float> values = std::vector<float>(size_t{side + 1} * (side + 1));

  float& at(int x, int y) { return values[y * (side + 1) + x]; }
  float at(int x, int y) const { return values[y * (side + 1) + x]; }
  Vec2 place(int x, int y) const { return mix(area_m.low, area_m.high, Vec2{x, y} / float{side}); }
  Vec2 corner(int x, int y) const {
    return place(x, y) * Vec2{x % side == 0 ? beyond : 1, y % side == 0 ? beyond : 1};
  }
};

RoadMap::RoadMap(const World& world) {
  if (world.has_land()) add_land(world);
  add_rings(world.file.city.parks, park_colour);
  add_rings(world.file.city.water, water_colour);
  add_quays(world.file);
  for (const RiverSpec& river : world.file.water.rivers) {
    for (size_t i = 1; i < river.points.size(); ++i) {
      all_.strokes.push_back({river.points[i - 1], river.points[i], river.width_m, Ink::River});
    }
  }
  add_roads(world.roads());
}

void RoadMap::add_roads(const RoadGraph& roads) {
  const auto ink_of = [&](const RoadSample& sample) {
    const RoadClass kind = roads.roads()[sample.road].profile.kind;
    if (sample.level == Level::Tunnel) return Ink::Tunnel;
    if (kind == RoadClass::Expressway) return Ink::Fast;
    return kind == RoadClass::Street ? Ink::Minor : Ink::Major;
  };
  std::array<std::vector<Stroke>, pens.size()> by_ink;
  for (const Road& road : roads.roads()) {
    const std::span samples = roads.samples().subspan(road.first_sample, road.sample_count);
    const size_t last = road.closed ? samples.size() : samples.size() - 1;
    size_t first = 0;
    for (size_t i = 1; i <= last; ++i) {
      const RoadSample& from = samples[first];
      const RoadSample& to = samples[i % samples.size()];
      const bool has_bent = std::abs(dot(to.position - from.position, from.left())) > stray_m;
      if (i < last && !has_bent && ink_of(to) == ink_of(from)) continue;
      by_ink[static_cast<size_t>(ink_of(from))].push_back(
          {from.position, to.position, 2 * road.profile.half_width_m(), ink_of(from)});
      bounds_m_ = {glm::min(bounds_m_.low, glm::min(from.position, to.position)),
                   glm::max(bounds_m_.high, glm::max(from.position, to.position))};
      first = i;
    }
  }
  for (const std::vector<Stroke>& strokes : by_ink) {
    all_.strokes.insert(all_.strokes.end(), strokes.begin(), strokes.end());
  }
}

void RoadMap::add_rings(const Rings& rings, Vec3 colour) {
  OutlineFiller filler;
  for (const std::vector<Vec2>& ring : rings) filler.add_ring(ring);
  for (const Facet& corners : filler.fill()) all_.patches.push_back({corners, colour});
}

void RoadMap::add_quays(const WorldFile& file) {
  for (const std::vector<Vec2>& ring : file.city.water) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Vec2 from = ring[i];
      const Vec2 to = ring[(i + 1) % ring.size()];
      const Vec2 past_m = glm::abs(from + to) - file.size_m;
      if (std::max(past_m.x, past_m.y) > -2) {
        all_.patches.push_back(
            {{from * 0.998f, to * 0.998f, to * beyond, from * beyond}, water_colour});
      } else {
        all_.strokes.push_back({from, to, 0, Ink::Shore});
      }
    }
  }
}

void RoadMap::add_land(const World& world) {
  constexpr int bands = 3;
  constexpr float deepest_m = 3;  // so that dry land, whose water is far below, has a shore too
  const Vec2 half_m = world.file.size_m * 0.56f;
  Field heights{{-half_m, half_m}};
  Field depths = heights;
  for (int y = 0; y <= Field::side; ++y) {
    for (int x = 0; x <= Field::side; ++x) {
      const Vec2 place = heights.place(x, y);
      const float ground_m = world.ground.hill_height(place);
      const float water_m = world.ground.water_at(place).level_m;
      heights.at(x, y) = std::max(ground_m, water_m);
      depths.at(x, y) = std::clamp(water_m - ground_m, -4 * deepest_m, 4 * deepest_m);
    }
  }
  const auto [low_m, high_m] = std::ranges::minmax(heights.values);
  for (int band = 1; band <= bands && high_m - low_m > 20; ++band) {
    const float share = ratio(band, bands + 1);
    add_above(heights, mix(low_m, high_m, share * share * 0.5f + share * 0.4f),
              map_land_colour + Vec3{0.07f, 0.1f, 0.06f} * share, false);
  }
  add_above(depths, 0, water_colour, true);
}

// Whole cells are joined along their rows.
void RoadMap::add_above(const Field& field, float level, Vec3 colour, bool has_shore) {
  for (int y = 0; y < Field::side; ++y) {
    bool in_run = false;
    for (int x = 0; x < Field::side; ++x) {
      const Vec4 over =
          Vec4{field.at(x, y), field.at(x + 1, y), field.at(x + 1, y + 1), field.at(x, y + 1)} -
          level;
      const Facet corners{field.corner(x, y), field.corner(x + 1, y), field.corner(x + 1, y + 1),
                          field.corner(x, y + 1)};
      const bool is_whole = std::min({over.x, over.y, over.z, over.w}) > 0;
      if (!is_whole) {
        add_cut_cell(corners, over, colour, has_shore);
      } else if (in_run) {
        all_.patches.back().corners[1] = corners[1];
        all_.patches.back().corners[2] = corners[2];
      } else {
        all_.patches.push_back({corners, colour});
      }
      in_run = is_whole;
    }
  }
}

void RoadMap::add_cut_cell(const Facet& corners, Vec4 over, Vec3 colour, bool has_shore) {
  std::array<Vec2, 6> outline{};
  size_t count = 0;
  std::array<Vec2, 4> cuts{};
  size_t cut_count = 0;
  for (int i = 0; i < 4; ++i) {
    const int next = (i + 1) % 4;
    if (over[i] > 0) outline[count++] = corners[i];
    if ((over[i] > 0) == (over[next] > 0)) continue;
    outline[count++] = cuts[cut_count++] =
        mix(corners[i], corners[next], over[i] / (over[i] - over[next]));
  }
  for (size_t i = 1; i + 1 < count; i += 2) {
    all_.patches.push_back(
        {{outline[0], outline[i], outline[i + 1], outline[std::min(i + 2, count - 1)]}, colour});
  }
  for (size_t i = over.x > 0 ? 0 : 1; has_shore && i < cut_count; i += 2) {
    all_.strokes.push_back({cuts[i], cuts[(i + 1) % cut_count], 0, Ink::Shore});
  }
}

void RoadMap::Shapes::draw(Canvas& canvas, const MapView& view) const {
  for (const Patch& patch : patches) {
    Facet corners = patch.corners;
    for (Vec2& corner : corners) corner = view.on_canvas(corner);
    canvas.facet(corners, {patch.colour, 1});
  }
  for (const Stroke& stroke : strokes) {
    const Pen& pen = pens[static_cast<size_t>(stroke.ink)];
    canvas.line(view.on_canvas(stroke.from), view.on_canvas(stroke.to),
                std::clamp(stroke.width_m * view.scale, pen.thinnest, pen.thickest),
                {pen.colour, 1});
  }
}

void RoadMap::draw(Canvas& canvas, const MapView& view) const { all_.draw(canvas, view); }

void RoadMap::draw_near(Canvas& canvas, const MapView& view, float reach_m) {
  constexpr float spare_m = 60;
  if (!near_m_.contains(view.centre_m - reach_m) || !near_m_.contains(view.centre_m + reach_m)) {
    near_m_ = {view.centre_m - (reach_m + spare_m), view.centre_m + (reach_m + spare_m)};
    const auto is_near = [this](Vec2 low, Vec2 high) {
      return low.x < near_m_.high.x && low.y < near_m_.high.y && high.x > near_m_.low.x &&
             high.y > near_m_.low.y;
    };
    near_.patches.clear();
    for (const Patch& patch : all_.patches) {
      const Facet& at = patch.corners;
      if (is_near(glm::min(glm::min(at[0], at[1]), glm::min(at[2], at[3])),
                  glm::max(glm::max(at[0], at[1]), glm::max(at[2], at[3])))) {
        near_.patches.push_back(patch);
      }
    }
    near_.strokes.clear();
    for (const Stroke& stroke : all_.strokes) {
      if (is_near(glm::min(stroke.from, stroke.to), glm::max(stroke.from, stroke.to))) {
        near_.strokes.push_back(stroke);
      }
    }
  }
  near_.draw(canvas, view);
}

}  // namespace lowbeam
