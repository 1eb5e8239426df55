#include "mesh/city/dressing.hpp"

#include "mesh/city/crowns.hpp"
#include "mesh/city/kit_meshes.hpp"
#include "mesh/city/signage.hpp"

namespace lowbeam {
namespace {

using enum PanelKind;

struct GroundFloors {
  float width_m;
  std::array<PanelKind, 6> kinds;  // a quiet street has more of the last ones
  float awnings;
};

constexpr std::array<GroundFloors, district_style_names.size()> district_ground_floors{
    {{10, {Shop, Lobby, Diner, Lobby, Lobby, Shutter}, 0.1f},
     {5, {Shop, Diner, Shop, Diner, Shutter, Doorway}, 0.5f},
     {4.6f, {Diner, Shop, Diner, Doorway, Shutter, Doorway}, 0.8f},
     {5.5f, {Shop, Diner, Doorway, Shutter, Doorway, Shutter}, 0.5f},
     {8, {Shutter, Doorway, Shutter, Shutter, Blank, Blank}, 0},
     {9, {Shutter, Shutter, Shutter, Doorway, Blank, Blank}, 0}}};

constexpr std::array<Vec3, 8> shop_lights{{{1, 0.55f, 0.22f},
                                           {1, 0.62f, 0.3f},
                                           {1, 0.42f, 0.13f},
                                           {0.95f, 0.75f, 0.5f},
                                           {0.55f, 0.85f, 0.85f},
                                           {0.3f, 0.65f, 1},
                                           {1, 0.25f, 0.5f},
                                           {1, 0.7f, 0.4f}}};
constexpr std::array<Vec3, 5> cloths{{{0.5f, 0.04f, 0.04f},
                                      {0.03f, 0.22f, 0.16f},
                                      {0.6f, 0.3f, 0.04f},
                                      {0.04f, 0.14f, 0.4f},
                                      {0.42f, 0.05f, 0.22f}}};

bool is_lit_within(PanelKind kind) { return kind >= Shop && kind <= Lobby; }

// A works stands in its own yard, and opens on to it all round.
bool has_doors(const Facade& facade, const Wall& wall) {
  return wall.has_ground_floor && (wall.on_street || facade.kind == Works);
}

Vec3 light_of(PanelKind kind, DistrictStyle style, Random& random) {
  if (kind == Lobby) return shop_lights[3 + random.below(3)];
  if (style == DistrictStyle::Harbour) return shop_lights[4];
  const bool warm =
      style >= DistrictStyle::OldTown && (!is_lit_within(kind) || random.chance(0.7f));
  return shop_lights[random.below(warm ? 4 : shop_lights.size())];
}

Lamp lamp_at(Vec3 position, Vec3 colour, float candela) {
  return {.position = position,
          .colour = colour,
          .candela = candela,
          .range_m = 4.5f + std::sqrt(candela) * 1.7f,
          .cone_cos = -1};
}

Trade trade_of(PanelKind kind, Random& random) {
  if (kind == Lobby) return Trade::Firm;
  return kind == Shop ? Trade::Shop : static_cast<Trade>(random.below(2));
}

void add_ground_floor(const Building& building, const Facade& facade, const Wall& wall,
                      SignHanger& signs, Dressing& dressing) {
  const GroundFloors& habits = district_ground_floors[static_cast<size_t>(building.style)];
  const int units = std::max(1, static_cast<int>(wall.size_m.x / habits.width_m + 0.4f));
  const Vec2 size_m{ratio(wall.size_m.x, units), facade.ground_floor_m};
  Random random{hash_pair(wall.seed, 3)};
  for (int unit = 0; unit < units; ++unit) {
    const float left_m = size_m.x * static_cast<float>(unit);
    WallPanel panel{wall.at({left_m, -size_m.y, 0}), wall.out, size_m, 0, facade};
    const float place = random.unit();
    const PanelKind kind =
        habits.kinds[static_cast<size_t>(mix(place, square(place), building.bustle * 0.7f) * 6)];
    panel.facade.kind = kind;
    panel.light = light_of(kind, building.style, random);
    panel.seed = random.next();
    panel.footing_m = 2 + building.plinth_m;
    dressing.panels.push_back(panel);
    if (panel.facade.kind == Blank) continue;

    const float middle_m = left_m + size_m.x / 2;
    const bool is_works = facade.kind == Works;
    if (is_works) {
      dressing.lamps.push_back(lamp_at(wall.at({middle_m, -0.8f, 1.4f}), panel.light, 26));
    } else if (kind != Shutter) {
      dressing.lamps.push_back(lamp_at(wall.at({middle_m, 2.4f - size_m.y, 1.4f}), panel.light,
                                       is_lit_within(kind) ? 1.2f * size_m.x : 2));
    }
    if (is_works || kind == Doorway || (kind == Shutter && random.chance(0.5f))) continue;
    signs.fascia({left_m, left_m + size_m.x}, trade_of(kind, random));
    if (kind != Shutter && random.chance(habits.awnings)) {
      dressing.pieces.push_back({KitPiece::Awning,
                                 wall.at({middle_m, -1.85f, 0}),
                                 wall.out,
                                 {size_m.x - 0.6f, 1, 1},
                                 one_of(cloths, random)});
    }
  }
}

void add_wall(const Building& building, const Facade& facade, const Wall& wall,
              Dressing& dressing) {
  WallPanel panel{wall.origin, wall.out, wall.size_m, 0, facade, {}, wall.seed};
  panel.facade.cell_m = wall.cell_m;
  if (wall.has_ground_floor && !has_doors(facade, wall)) {
    panel.footing_m = facade.ground_floor_m + 2 + building.plinth_m;
  }
  const bool is_party_wall =
      !wall.on_street && facade.kind != Works && building.height_m < 40 && wall.seed % 3 == 0;
  if (is_party_wall || wall.cell_m.y < 2.2f || is_windowless(building, wall)) {
    panel.facade.kind = Blank;
  }
  dressing.panels.push_back(panel);
}

// Its roof, and its underside if it does not stand on the ground.
void add_lids(const Building& building, Facade facade, const Mass& mass, Dressing& dressing) {
  const Wall front(building, facade, mass, Face::Front);
  const Vec2 size_m{front.size_m.x, front.depth_m};
  facade.kind = Blank;
  facade.cladding = Finish::Concrete;
  facade.colour = facade.colour * 0.25f + 0.06f;
  dressing.panels.push_back({front.at({0, front.size_m.y, 0}), front.out, size_m, 1, facade});
  if (building.landmark != Landmark::None && !front.has_ground_floor) {
    dressing.panels.push_back({front.at({0, 0, -front.depth_m}), front.out, size_m, -1, facade});
  }
}

void dress_wall(const World& world, const Building& building, const Facade& facade,
                const Mass& mass, Face face, Dressing& dressing) {
  const Wall wall(building, facade, mass, face);
  SignHanger signs(building, wall, dressing);
  add_wall(building, facade, wall, dressing);
  if (has_doors(facade, wall)) add_ground_floor(building, facade, wall, signs, dressing);
  if (wall.has_ground_floor && wall.on_street) {
    if (building.style == DistrictStyle::Downtown) signs.canopy_light();
    signs.blades(building.style == DistrictStyle::Neon && is_open_overhead(world, wall));
  }
  if (building.landmark != Landmark::None) return;
  if (wall.on_street ||
      (face != Face::Back && wall.origin.y + wall.size_m.y > building.base_m + 32)) {
    signs.boards();
  }
  const bool is_top = mass.top_m == building.base_m + building.height_m;
  if (is_top && face == Face::Front && building.height_m <= 55) signs.roof_sign();
}

// Copies of one model, side by side and stacked, fill each mass.
void add_models(const World& world, const Building& building, Dressing& dressing) {
  constexpr Vec2 module_m{14, 14};
  constexpr float seen_to_m = 800;
  const auto model = static_cast<KitPiece>(kit_piece_count +
                                           building.seed % count_building_models(world.file.city));
  const Facade bare{.ground_floor_m = 0};
  for (const Mass& mass : masses_of(building)) {
    const Wall front(building, bare, mass, Face::Front);
    const Int2 modules = glm::max(Int2{front.size_m / module_m + 0.5f}, 1);
    const Vec2 size_m = front.size_m / Vec2{modules};
    for_each_cell(Int2{0}, modules - 1, [&](Int2 module) {
      const Vec2 foot_m = (Vec2{module} + Vec2{0.5f, 0}) * size_m;
      dressing.pieces.push_back({model,
                                 front.at({foot_m, -front.depth_m / 2}),
                                 front.out,
                                 {size_m, front.depth_m},
                                 Vec3{1},
                                 seen_to_m});
    });
  }
}

}  // namespace

bool is_modelled(const World& world, const Building& building) {
  return building.landmark == Landmark::None && count_building_models(world.file.city) > 0;
}

bool is_open_overhead(const World& world, const Wall& wall) {
  const RoadGraph& roads = world.roads();
  bool open = true;
  roads.for_each_near(
      on_map(wall.at({wall.size_m.x / 2, 0, 8})), 14 + wall.size_m.x / 2, [&](uint32_t i, float) {
        open =
            open && roads.profile_at(i).pavement_m > 0 && roads.samples()[i].level == Level::Ground;
      });
  return open;
}

void dress_shell(const World& world, const Building& building, Dressing& dressing) {
  if (is_modelled(world, building)) {
    add_models(world, building, dressing);
    return;
  }
  const Facade facade = facade_of(building);
  const Masses masses = masses_of(building);
  for (const Mass& mass : masses) {
    for (const Face face : faces) {
      dress_wall(world, building, facade, mass, face, dressing);
    }
    add_lids(building, facade, mass, dressing);
  }
  add_crown(building, facade, masses, dressing);
}

}  // namespace lowbeam
