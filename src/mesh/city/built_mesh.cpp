#include "mesh/city/built_mesh.hpp"

#include "mesh/city/mason.hpp"
#include "mesh/city/roof_plan.hpp"

namespace lowbeam {
namespace {

constexpr int first_rough_level = 3;
constexpr float footing_m = 1.2f;  // the land is drawn coarser than it is, from afar more so

Bays bays_along(const Mason& mason, const Side& side) {
  const Edifice& edifice = mason.edifice;
  const float margin_m = mason.look.glazing >= Glazing::Wide ? 0.15f : 0.3f;
  const float room_m = side.width_m - 2 * margin_m;
  const int count = std::clamp(static_cast<int>(room_m / mason.look.bay_m + 0.3f), 0, 250);
  return {.count = count,
          .width_m = count > 0 ? ratio(room_m, count) : 3,
          .margin_m = margin_m,
          .storeys = edifice.storeys,
          .storey_m = edifice.storey_m,
          .foot_m = edifice.first_storey_m()};
}

Frontage survey(const Mason& mason, const Side& side) {
  constexpr float street_within_m = 10;
  Frontage wall{side, bays_along(mason, side)};
  if (!mason.is_near() || wall.bays.count == 0) return wall;
  const World& world = mason.world;
  const Vec2 before = side.on_map(side.width_m / 2, 0.2f);
  const Built::Entry* neighbour = world.built->standing_at(side.on_map(side.width_m / 2, 1.3f));
  const Vec3 foot = at_height(before, world.ground.height(before));
  wall.street_m = world.roads().asphalt_distance(foot, street_within_m);
  // Where it was cut back from a road, what is before it is its own old outline.
  wall.is_free = neighbour == nullptr || wall.street_m < 3;
  if (const House* house = mason.edifice.house) {
    wall.on_street = dot(side.out, house->walls.forward) > 0.9f;
  } else {
    wall.on_street = wall.is_free && wall.street_m < street_within_m &&
                     world.roads().asphalt_distance(foot + at_height(side.out, 0) * 0.5f,
                                                    street_within_m) < wall.street_m - 0.2f;
  }
  return wall;
}

void add_wall(const Mason& mason, const Side& side, Vec2 heights_m, const Finishing& finishing,
              const Bays& bays) {
  if (heights_m.y <= heights_m.x) return;
  const float end_m = side.width_m + 0.004f;
  add_sheet(mason.mesh.quads,
            {side.at({-0.004f, heights_m.x, 0}), side.at({end_m, heights_m.x, 0}),
             side.at({end_m, heights_m.y, 0}), side.at({-0.004f, heights_m.y, 0})},
            finishing, {-bays.margin_m, heights_m.x - bays.foot_m});
}

// Where the land falls far away from a wall, the plinth has storeys of its own.
void add_plinth(const Mason& mason, const Frontage& wall, Vec2 heights_m) {
  const Edifice& edifice = mason.edifice;
  const Side& side = wall.side;
  Bays bays = wall.bays;
  bays.door = -1;
  bays.storey_m = plinth_storey_m;
  bays.storeys = 0;
  if (edifice.floor_m - edifice.base_m > 3) {
    const Ground& ground = mason.world.ground;
    const float ground_m = std::max(ground.height(side.on_map(side.width_m * 0.2f, 0)),
                                    ground.height(side.on_map(side.width_m * 0.8f, 0)));
    bays.storeys =
        std::clamp(static_cast<int>((edifice.floor_m - ground_m + 0.5f) / plinth_storey_m), 0, 99);
  }
  bays.foot_m = edifice.floor_m - static_cast<float>(bays.storeys) * bays.storey_m;
  const Look& look = mason.look;
  const bool has_windows = look.glazing != Glazing::None && look.glazing != Glazing::Lancet;
  add_wall(mason, side, heights_m,
           mason.walling(Cladding::Stone, bays.storeys > 0 ? look.lower_storeys() : look.plinth,
                         has_windows ? Glazing::Sash : Glazing::None, bays),
           bays);
}

bool has_shops(const Edifice& edifice, const Frontage& wall) {
  return edifice.kind == BuildingKind::Shop && wall.on_street &&
         (!edifice.passage || wall.street_m > 1.5f);
}

// The front of a house, or else the longest wall on a street that is level with its floor.
void place_door(const Mason& mason, std::span<Frontage> walls) {
  const Edifice& edifice = mason.edifice;
  Frontage* best = nullptr;
  float best_score = 0;
  for (Frontage& wall : walls) {
    const Side& side = wall.side;
    if (wall.bays.count == 0 || !wall.is_free) continue;
    const float drop_m =
        edifice.floor_m - mason.world.ground.height(side.on_map(side.width_m / 2, 1));
    const float score = std::min(side.width_m, 12.0f) + (wall.on_street ? 30.0f : 0);
    if (score > best_score && (drop_m < 1.5f || (edifice.house != nullptr && wall.on_street))) {
      best = &wall;
      best_score = score;
    }
  }
  if (best == nullptr || has_shops(edifice, *best)) return;
  const float middle_m = dot(edifice.frame.centre - best->side.left, left_of(best->side.out));
  Bays& bays = best->bays;
  bays.door =
      std::clamp(static_cast<int>((middle_m - bays.margin_m) / bays.width_m), 0, bays.count - 1);
}

void add_walls(const Mason& mason, const Rings& rings, Vec2 heights_m, bool on_ground) {
  const Edifice& edifice = mason.edifice;
  const Look& look = mason.look;
  std::vector<Frontage> walls;
  for_each_edge(rings, [&](Vec2 from, Vec2 to) { walls.push_back(survey(mason, {from, to})); });
  if (on_ground && mason.is_near()) place_door(mason, walls);
  const bool has_plinth = mason.is_near() || edifice.floor_m - edifice.base_m > 1;
  const float plinth_m =
      std::clamp(has_plinth ? edifice.first_storey_m() : -INFINITY, heights_m.x, heights_m.y);
  for (const Frontage& wall : walls) {
    if (mason.is_near() && wall.is_free) {
      if (on_ground && has_shops(edifice, wall)) add_shops(mason, wall);
      if (wall.bays.door >= 0) add_entrance(mason, wall);
      if (!edifice.passage) add_trimmings(mason, wall);
    }
    if (plinth_m > heights_m.x) add_plinth(mason, wall, {heights_m.x, plinth_m});
    add_wall(mason, wall.side, {plinth_m, heights_m.y},
             mason.walling(look.cladding, look.wall, look.glazing, wall.bays), wall.bays);
  }
}

void add_ceiling(const Mason& mason, float height_m) {
  const Edifice& edifice = mason.edifice;
  for (const auto& [a, b, c, d] : fill(edifice.outline, edifice.frame.forward)) {
    add_sheet(mason.mesh.quads,
              {at_height(b, height_m), at_height(a, height_m), at_height(d, height_m),
               at_height(c, height_m)},
              mason.trim(), Vec2{0}, 0.6f);
  }
}

void add_canopy(const Mason& mason, float foot_m) {
  const Edifice& edifice = mason.edifice;
  const float eaves_m = edifice.eaves_m();
  for (const Vec2 post : posts_of(edifice)) {
    constexpr float half_m = canopy_post_half_m;
    add_box(mason.mesh.quads, {post, post + Vec2{1, 0}}, {-half_m, foot_m, -half_m},
            {half_m, eaves_m, half_m}, mason.trim(), faces_of::post);
  }
  add_ceiling(mason, eaves_m);
  mason.add_lamp(at_height(edifice.frame.centre, eaves_m - 0.8f), {0.9f, 0.9f, 0.8f}, 40);
}

void note_shape(const Mason& mason) {
  const Edifice& edifice = mason.edifice;
  const std::optional<Rectangle> core = core_of(edifice);
  if (!core || edifice.kind >= BuildingKind::Lighthouse) return;
  mason.mesh.cores.push_back({*core, edifice.base_m, edifice.eaves_m()});
  if (mason.is_near() && length(core->half_m) < 20) mason.mesh.shades.push_back(*core);
}

float size_of(const Built::Entry& entry) { return distance(entry.low, entry.high); }

// From afar a small thing is not worth its quads, and a crowded square keeps only its largest.
float least_size_m(const Built& built, const Square& square) {
  constexpr std::array least_m{0.0f, 0.0f, 5.0f, 8.0f, 11.0f};
  constexpr size_t most = 550;
  std::vector<float> sizes_m;
  built.for_each_in(square, [&](const Built::Entry& entry) {
    if (entry.list <= Built::List::Houses) sizes_m.push_back(size_of(entry));
  });
  if (sizes_m.size() <= most) return least_m.at(square.level);
  std::ranges::nth_element(sizes_m, sizes_m.end() - most);
  return std::max(least_m.at(square.level), *(sizes_m.end() - most));
}

}  // namespace

void build_edifice(const Mason& mason) {
  const Edifice& edifice = mason.edifice;
  const float foot_m = edifice.base_m - footing_m * static_cast<float>(1 + mason.level);
  if (edifice.kind == BuildingKind::Lighthouse) {
    add_lighthouse(mason);
    return;
  }
  if (edifice.kind == BuildingKind::Canopy) {
    add_canopy(mason, foot_m);
  } else if (const auto& passage = edifice.passage) {
    add_walls(mason, passage->piers, {foot_m, passage->top_m}, true);
    add_ceiling(mason, passage->top_m);
    add_walls(mason, edifice.outline, {passage->top_m, edifice.eaves_m()}, false);
  } else {
    add_walls(mason, edifice.outline, {foot_m, edifice.eaves_m()}, true);
  }
  add_roof(mason);
}

BuiltMesh mesh_built(const World& world, const Square& square) {
  BuiltMesh mesh;
  const int level = square.level;
  const float least_m = least_size_m(*world.built, square);
  world.built->for_each_in(square, [&](const Built::Entry& entry) {
    if (const std::optional<Furnishing> lamp = level <= 2 ? lamp_of(world, entry) : std::nullopt) {
      if (level <= last_level_with_posts) mesh.lamp_posts.push_back(*lamp);
      add_lamps_of(*lamp, mesh.lamps);
    }
    if (size_of(entry) < least_m) return;
    if (const auto edifice = settle(world, entry, level >= first_rough_level)) {
      const Mason mason{world, *edifice, look_of(*edifice, world.built->spec().style), level, mesh};
      build_edifice(mason);
      if (edifice->kind == BuildingKind::Church) add_church_tower(mason);
      if (level < first_rough_level) note_shape(mason);
    }
    if (level >= first_rough_level) return;
    for (const FenceBay& bay : fence_of(world, entry)) add_fence(mesh.quads, bay, level);
  });
  return mesh;
}

}  // namespace lowbeam
