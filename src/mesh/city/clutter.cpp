#include <algorithm>
#include <optional>

#include "mesh/city/crowns.hpp"
#include "mesh/city/dressing.hpp"
#include "mesh/city/signage.hpp"

namespace lowbeam {
namespace {

using enum KitPiece;

// Chances: for a wall, for a column of windows, or for one window.
struct Habits {
  float ledges;
  float piers;
  float fire_escape;
  float cables;
  float lanterns;  // on a cable
  float balconies;
  float air_conditioners;
  float cages;
  float laundry;
  float shutters;
};

// clang-format off
constexpr std::array<Habits, district_style_names.size()> district_habits{{
  {0.4f, 0.8f, 0,     0,    0,     0,     0,     0,    0,     0},
  {0.7f, 0.4f, 0.3f,  0.9f, 0.2f,  0.2f,  0.36f, 0.2f, 0.04f, 0},
  {0.6f, 0.1f, 0.05f, 0.6f, 0.75f, 0.14f, 0.05f, 0,    0.05f, 0.8f},
  {0.4f, 0.2f, 0.75f, 0.5f, 0,     0.36f, 0.2f,  0.06f, 0.14f, 0},
  {0.5f, 0.9f, 0.2f,  0.2f, 0,     0,     0.12f, 0,    0,     0},
  {0.2f, 0.9f, 0,     0,    0,     0,     0.05f, 0,    0,     0}}};
// clang-format on

constexpr std::array<Vec3, 5> paints{{{0.05f, 0.16f, 0.11f},
                                      {0.06f, 0.12f, 0.22f},
                                      {0.2f, 0.06f, 0.04f},
                                      {0.3f, 0.3f, 0.28f},
                                      {0.07f, 0.07f, 0.08f}}};
constexpr int most_storeys = 12;  // any higher, and the street cannot see what hangs there

class WallClutter {
 public:
  WallClutter(const Building& building, const Facade& facade, const Wall& wall, Dressing& dressing)
      : habits_(&district_habits[static_cast<size_t>(building.style)]),
        facade_(&facade),
        wall_(&wall),
        dressing_(&dressing),
        random_{hash_pair(wall.seed, 5)},
        storeys_(std::min(wall.cells.y, most_storeys)) {}

  void add_relief();
  void add_pipes();
  void add_columns();
  void add_cables(const World& world);

 private:
  void put(KitPiece piece, Vec3 place, Vec3 scale, Vec3 tint) {
    dressing_->pieces.push_back({piece, wall_->at(place), wall_->out, scale, tint});
  }
  bool is_behind_sign(Vec2 spot) const;
  void add_to_window(Vec2 centre, Vec3 paint, bool shuttered);
  std::optional<float> gap_to_wall(const City& city, Vec3 from) const;

  const Habits* habits_;
  const Facade* facade_;
  const Wall* wall_;
  Dressing* dressing_;
  Random random_;
  int storeys_;
};

bool WallClutter::is_behind_sign(Vec2 spot) const {
  const Vec3 point = wall_->at({spot, 0});
  return std::ranges::any_of(dressing_->signs, [&](const CitySign& sign) {
    return sign.out == wall_->out && std::abs(sign.centre.y - point.y) < sign.half_m.y + 1.2f &&
           distance(on_map(sign.centre), on_map(point)) < sign.half_m.x + 1.2f;
  });
}

void WallClutter::add_relief() {
  const Vec2 size_m = wall_->size_m;
  const Vec3 stone = facade_->colour * 1.2f + 0.03f;
  put(Cornice, {size_m.x / 2, size_m.y, 0}, {size_m.x + 0.3f, 1, 1}, stone);
  if (wall_->has_ground_floor) put(Block, {size_m.x / 2, 0, 0}, {size_m.x, 0.22f, 0.38f}, stone);
  if (random_.chance(habits_->ledges)) {
    const int stride = 1 + static_cast<int>(random_.below(2));
    const Vec3 scale{size_m.x, random_.between(0.12f, 0.26f), random_.between(0.15f, 0.36f)};
    for (int storey = stride; storey < std::min(wall_->cells.y, 2 * most_storeys);
         storey += stride) {
      put(Block, {size_m.x / 2, static_cast<float>(storey) * wall_->cell_m.y, 0}, scale, stone);
    }
  }
  if (random_.chance(habits_->piers)) {
    const int stride = wall_->cell_m.x > 4 ? 1 : 2;
    const Vec3 scale{random_.between(0.2f, 0.45f), size_m.y - 0.3f, random_.between(0.2f, 0.37f)};
    for (int pier = 0; pier <= wall_->cells.x; pier += stride) {
      const float x_m =
          std::clamp(static_cast<float>(pier) * wall_->cell_m.x, 0.25f, size_m.x - 0.25f);
      put(Block, {x_m, 0, 0}, scale, stone * 0.85f);
    }
  }
}

void WallClutter::add_pipes() {
  const float drop_m = wall_->has_ground_floor ? facade_->ground_floor_m : 0;
  const float girth = facade_->kind == PanelKind::Works ? 2.6f : 1;
  const Vec3 paint = one_of(paints, random_);
  put(Pipe, {wall_->size_m.x - 0.2f, -drop_m, 0}, {girth, wall_->size_m.y + drop_m - 0.4f, girth},
      paint);
  const float x_m = static_cast<float>(random_.below(wall_->cells.x)) * wall_->cell_m.x + 0.3f;
  for (uint32_t i = random_.below(4); i > 0; --i) {
    put(Pipe, {x_m + 0.2f * girth * static_cast<float>(i - 1), 0.2f, 0},
        {girth * 0.8f, wall_->size_m.y * random_.between(0.5f, 1.02f), girth}, paints[3]);
  }
}

void WallClutter::add_to_window(Vec2 centre, Vec3 paint, bool shuttered) {
  const Vec2 size_m = facade_->window * wall_->cell_m;
  const Vec3 sill{centre.x, centre.y - size_m.y / 2, 0};
  if (shuttered) {
    put(Shutters, sill, {size_m, 1}, paint);
  } else if (random_.chance(habits_->cages)) {
    put(Cage, sill, {size_m, 1}, one_of(paints, random_));
  }
  if (random_.chance(habits_->air_conditioners)) {
    const Vec3 place = sill + Vec3{random_.spread(0.6f), -0.68f, 0};
    put(AirConditioner, place, Vec3{1}, Vec3{0.5f, 0.49f, 0.45f} * random_.between(0.5f, 1.1f));
  }
  if (random_.chance(habits_->laundry)) {
    put(Laundry, sill + left_axis * 0.4f, Vec3{1}, paint * 2.0f);
  }
}

void WallClutter::add_columns() {
  const Vec2 cell_m = wall_->cell_m;
  const int stairs =
      random_.chance(habits_->fire_escape) ? static_cast<int>(random_.below(wall_->cells.x)) : -1;
  const Vec3 paint = one_of(paints, random_);
  const bool shuttered = random_.chance(habits_->shutters);
  for (int bay = 0; bay < wall_->cells.x; ++bay) {
    const bool balconies = random_.chance(habits_->balconies);
    for (int storey = 0; storey < storeys_; ++storey) {
      const Vec2 centre = (Vec2{bay, storey} + 0.5f) * cell_m;
      if (is_behind_sign(centre)) continue;
      const Vec3 floor{centre.x, centre.y - cell_m.y / 2 + 0.25f, 0};
      if (bay == stairs && storey + 1 < wall_->cells.y) {
        put(FireEscape, floor, {std::min(cell_m.x / 3.3f, 1.0f), cell_m.y / 3, 1},
            paint * 0.5f + 0.03f);
      } else if (balconies) {
        put(Balcony, floor, {cell_m.x / 2.9f, 1, 1}, mix(facade_->colour * 1.4f, paint, 0.3f));
      } else {
        add_to_window(centre, paint, shuttered);
      }
    }
  }
}

// To the first wall across the street that is high enough to tie a cable to.
std::optional<float> WallClutter::gap_to_wall(const City& city, Vec3 from) const {
  std::optional<float> nearest_m;
  const Vec2 far_end = on_map(from) + wall_->out * longest_cable_m;
  for_each_cell(cell_of(far_end - 24.0f, tile_m), cell_of(far_end + 24.0f, tile_m), [&](Int2 tile) {
    for (const Building& other : city.buildings_in(tile)) {
      const Rectangle& lot = other.footprint;
      const float facing = -dot(lot.forward, wall_->out);
      if (facing < 0.8f || std::min(other.height_m - 1, 12.0f) + other.base_m < from.y) continue;
      const float gap_m = (dot(on_map(from) - lot.centre, lot.forward) - lot.half_m.y) / facing;
      if (gap_m > 5 && gap_m < nearest_m.value_or(longest_cable_m) &&
          lot.edge_distance(on_map(from) + wall_->out * (gap_m + 0.1f)) < 0) {
        nearest_m = gap_m;
      }
    }
  });
  return nearest_m;
}

void WallClutter::add_cables(const World& world) {
  random_ = {hash_pair(wall_->seed, 7)};
  if (!random_.chance(habits_->cables * 0.7f) || !is_open_overhead(world, *wall_)) return;
  const Vec3 place{random_.between(0.1f, 0.9f) * wall_->size_m.x,
                   std::min(random_.between(3.8f, 7), wall_->size_m.y - 0.5f), 0};
  const std::optional<float> gap_m = gap_to_wall(world.city, wall_->at(place));
  if (!gap_m || place.y < 3.5f) return;
  const float sag_m = random_.between(0.9f, 1.5f);
  put(Cable, place, {1, sag_m, *gap_m}, Vec3{1});
  if (!random_.chance(habits_->lanterns)) {
    for (uint32_t i = random_.below(3); i > 0; --i) {
      put(Cable, place + up_axis * random_.between(0, 0.45f), {1, random_.between(0.7f, 2), *gap_m},
          Vec3{1});
    }
    return;
  }
  const int lanterns = static_cast<int>(*gap_m / 1.7f);
  const Vec3 second = random_.chance(0.5f) ? neon::orange : neon::yellow;
  for (int i = 1; i < lanterns; ++i) {
    const float t = ratio(i, lanterns);
    put(Lantern, place + Vec3{0, 4 * t * (t - 1) * sag_m, t * *gap_m}, Vec3{1},
        i % 2 == 0 ? second : Vec3{1, 0.07f, 0.03f});
  }
}

// Near the front, where the street can see it.
void clutter_roof(const Building& building, const Wall& front, Dressing& dressing) {
  Random random{hash_pair(front.seed, 6)};
  const auto put = [&](KitPiece piece, float chance, Vec3 scale, Vec3 tint) {
    const Vec3 place{mix(2.0f, front.size_m.x - 2.6f, random.unit()), front.size_m.y,
                     -std::min(random.between(2.6f, 6), front.depth_m / 2)};
    if (random.chance(chance)) {
      dressing.pieces.push_back({piece, front.at(place), front.out, scale, tint});
    }
  };
  put(Aerial, 0.7f, Vec3{random.between(0.8f, 1.4f)}, paints[3]);
  if (has_pitched_roof(building)) return;
  put(WaterTank, building.style == DistrictStyle::Tenements ? 0.7f : 0.3f, Vec3{1},
      {0.16f, 0.11f, 0.08f});
  put(RoofPlant, 0.8f, Vec3{1}, paints[3]);
  put(RoofPlant, 0.5f, Vec3{0.8f}, paints[1]);
  put(Block, 0.7f, {2.8f, 2.9f, 2.4f}, Vec3{0.18f});
}

}  // namespace

void dress_clutter(const Building& building, Dressing& dressing) {
  const Facade facade = facade_of(building);
  const Masses masses = masses_of(building);
  for (const Mass& mass : masses) {
    for (const Face face : faces) {
      const Wall wall(building, facade, mass, face);
      if (is_windowless(building, wall)) continue;
      WallClutter clutter(building, facade, wall, dressing);
      if (wall.on_street || building.height_m > 55 || facade.kind == PanelKind::Works) {
        clutter.add_relief();
      }
      if (facade.kind == PanelKind::Offices || face == Face::Back) continue;
      clutter.add_pipes();
      if (wall.on_street && wall.cell_m.y >= 2.2f) clutter.add_columns();
    }
  }
  if (building.landmark == Landmark::None) {
    clutter_roof(building, Wall(building, facade, *(masses.end() - 1), Face::Front), dressing);
  }
}

void dress_cables(const World& world, const Building& building, Dressing& dressing) {
  const Facade facade = facade_of(building);
  for (const Face face : faces) {
    if (!building.is_on_street(face)) continue;
    const Wall wall(building, facade, *masses_of(building).begin(), face);
    WallClutter(building, facade, wall, dressing).add_cables(world);
  }
}

}  // namespace lowbeam
