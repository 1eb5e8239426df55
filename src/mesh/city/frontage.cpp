#include "mesh/city/mason.hpp"
#include "mesh/city/signage.hpp"

// What stands out from a wall: shops, balconies, ledges and porches.
namespace lowbeam {
namespace {

constexpr Vec3 iron{0.025f, 0.027f, 0.03f};
constexpr Vec3 white_paint{0.7f, 0.69f, 0.65f};
constexpr Vec3 porch_light{1, 0.62f, 0.3f};
constexpr std::array<Vec3, 6> shop_paints{{{0.03f, 0.13f, 0.09f},
                                           {0.24f, 0.03f, 0.03f},
                                           {0.03f, 0.09f, 0.22f},
                                           {0.62f, 0.56f, 0.44f},
                                           {0.13f, 0.06f, 0.03f},
                                           {0.08f, 0.25f, 0.3f}}};
constexpr std::array<Vec3, 5> awning_cloths{{{0.5f, 0.035f, 0.03f},
                                             {0.03f, 0.22f, 0.12f},
                                             {0.7f, 0.36f, 0.04f},
                                             {0.03f, 0.13f, 0.42f},
                                             {0.3f, 0.03f, 0.07f}}};

void add_awning(Quads& quads, const Side& side, Vec2 span_m, float top_m, Finishing cloth) {
  constexpr float reach_m = 1.25f;
  const auto at = [&](float x_m, float below_m, float z_m) {
    return side.at({x_m, top_m - below_m, z_m});
  };
  const auto both_sides = [&](std::array<Vec3, 4> corners) {
    add_sheet(quads, corners, cloth);
    add_sheet(quads, {corners[3], corners[2], corners[1], corners[0]}, cloth, Vec2{0}, 0.8f);
  };
  const auto [left_m, right_m] = std::array{span_m.x, span_m.y};
  both_sides({at(left_m, 0.5f, reach_m), at(right_m, 0.5f, reach_m), at(right_m, 0, 0.1f),
              at(left_m, 0, 0.1f)});
  both_sides({at(left_m, 0.7f, reach_m), at(right_m, 0.7f, reach_m), at(right_m, 0.5f, reach_m),
              at(left_m, 0.5f, reach_m)});
}

// `place` is in the wall's frame.
void hang_sign(const Mason& mason, const Side& side, CitySign sign, Vec3 place, bool is_blade) {
  sign.centre = side.at(place);
  sign.out = is_blade ? left_of(side.out) : side.out;
  sign.seen_to_m = 260;
  mason.mesh.signs.push_back(sign);
  const Vec3 half_m = is_blade ? Vec3{sign.half_depth_m, sign.half_m.y, sign.half_m.x}
                               : Vec3{sign.half_m, sign.half_depth_m};
  const uint32_t lettered = is_blade ? faces_of::ends : faces_of::front;
  add_box(mason.mesh.quads, side, place - half_m, place + half_m,
          {Fabric::Render, sign.colour * 0.04f + 0.015f},
          mason.level == 0 ? faces_of::ledge : lettered);
  mason.add_lamp(side.at({place.x, place.y, 1.5f}), sign.colour, is_blade ? 9 : 3);
}

void add_signs(const Mason& mason, const Side& side, Vec2 span_m, float top_m, Random& random) {
  using enum SignStyle;
  constexpr std::array colours{neon::yellow, neon::orange, neon::white,  neon::red,
                               neon::cyan,   neon::green,  neon::magenta};
  const bool is_loud = mason.world.built->spec().style == Vernacular::Eastern;
  const auto design = [&](size_t room) {
    CitySign sign{.half_depth_m = 0.06f,
                  .style = one_of(std::array{PaleBox, ColouredBox, ColouredBox, Tubes}, random),
                  .colour = colours[random.below(is_loud || random.chance(0.3f) ? 7 : 3)]};
    sign.trim = sign.colour;
    const Trade trade = is_loud ? static_cast<Trade>(random.below(3)) : Trade::HighStreet;
    sign.text = invent_text(random, trade, room, is_loud && sign.style == Tubes);
    return sign;
  };
  constexpr float letter_m = 0.46f;
  CitySign fascia = design(static_cast<size_t>(std::max(3.0f, (span_m.y - span_m.x) / 0.36f - 2)));
  fascia.half_m = Vec2{static_cast<float>(fascia.text.count) * 0.72f + 1, 1.3f} * (letter_m / 2);
  hang_sign(mason, side, fascia, {(span_m.x + span_m.y) / 2, top_m - 0.48f, 0.2f}, false);
  if (mason.edifice.eaves_m() < top_m + 4.5f || !random.chance(is_loud ? 0.85f : 0.16f)) return;
  CitySign blade = design(5);
  blade.half_m = Vec2{1.3f, static_cast<float>(blade.text.count) + 0.5f} * (is_loud ? 0.4f : 0.24f);
  hang_sign(mason, side, blade,
            {span_m.x + 0.2f, top_m + 0.3f + blade.half_m.y, blade.half_m.x + 0.1f}, true);
}

// Blank wall over any row of windows that a shop's top would cut through.
void cover_cut_windows(const Mason& mason, const Frontage& wall, Vec2 span_m, float top_m) {
  const Bays& bays = wall.bays;
  const bool is_on_plinth = top_m < mason.edifice.floor_m;
  const float foot_m = is_on_plinth ? mason.edifice.floor_m : bays.foot_m;
  const float storey_m = is_on_plinth ? plinth_storey_m : bays.storey_m;
  const float share = wrap((top_m - foot_m) / storey_m, 1);
  if (share < 0.12f || share > 0.86f || (!is_on_plinth && top_m < foot_m)) return;
  const Look& look = mason.look;
  const float end_m = top_m + (0.9f - share) * storey_m;
  const auto at = [&](float x_m, float y_m) { return wall.side.at({x_m, y_m, 0.015f}); };
  add_sheet(mason.mesh.quads,
            {at(span_m.x, top_m), at(span_m.y, top_m), at(span_m.y, end_m), at(span_m.x, end_m)},
            is_on_plinth ? mason.walling(Cladding::Stone, look.lower_storeys())
                         : mason.walling(look.cladding, look.wall),
            {span_m.x - bays.margin_m, is_on_plinth ? plinth_storey_m : top_m - foot_m});
}

// It stands on the street, whatever the height of the floor.
void add_shop(const Mason& mason, const Frontage& wall, Vec2 span_m, Random& random) {
  constexpr float proud_m = 0.12f;
  constexpr float height_m = 3.95f;
  const Side& side = wall.side;
  const float middle_m = (span_m.x + span_m.y) / 2;
  const float ground_m = mason.world.ground.height(side.on_map(middle_m, 1.2f));
  const float top_m = ground_m + height_m;
  if (top_m > mason.edifice.eaves_m() + 0.3f) return;
  const Vec3 paint = one_of(shop_paints, random);
  const Vec3 light = mix(Vec3{1, 0.55f, 0.22f}, Vec3{0.95f, 0.8f, 0.55f}, random.unit());
  const PanelKind kind = random.chance(0.55f) ? PanelKind::Shop : PanelKind::Diner;
  Quads& quads = mason.mesh.quads;
  add_sheet(
      quads,
      {side.at({span_m.x, ground_m - 1.5f, proud_m}), side.at({span_m.y, ground_m - 1.5f, proud_m}),
       side.at({span_m.y, top_m, proud_m}), side.at({span_m.x, top_m, proud_m})},
      {.fabric = Fabric::Shopfront,
       .colour = paint,
       .pattern = {span_m.y - span_m.x, light.g, kind, random.below(4096)}},
      {0, -1.5f});
  cover_cut_windows(mason, wall, span_m, top_m);
  if (mason.level == 0) {
    add_box(quads, side, {span_m.x, ground_m - 1.5f, 0}, {span_m.y, top_m, proud_m},
            {Fabric::Render, paint}, faces_of::ends);
    add_box(quads, side, {span_m.x - 0.05f, top_m, 0}, {span_m.y + 0.05f, top_m + 0.14f, 0.3f},
            mason.trim(), faces_of::ledge);
  }
  mason.add_lamp(side.at({middle_m, ground_m + 2.2f, 1.5f}), light, 1.6f * (span_m.y - span_m.x));
  if (random.chance(0.62f) && wall.street_m > 1.5f) {
    const Finishing cloth{.fabric = Fabric::Cloth,
                          .colour = one_of(awning_cloths, random),
                          .pattern = {random.chance(0.6f) ? 1 : 0, 0, 0, 0}};
    add_awning(quads, side, span_m + Vec2{0.3f, -0.3f}, top_m - 0.88f, cloth);
  }
  add_signs(mason, side, span_m, top_m, random);
}

void add_balcony(const Mason& mason, const Side& side, Vec2 span_m, float floor_m, float reach_m,
                 bool is_solid) {
  Quads& quads = mason.mesh.quads;
  const float wall_m = is_solid ? 0.55f : 0;
  const bool is_close = mason.level == 0;
  add_box(quads, side, {span_m.x, floor_m - 0.16f, 0}, {span_m.y, floor_m + wall_m, reach_m},
          mason.trim(),
          is_close ? faces_of::ledge : faces_of::front | faces_of::top | faces_of::bottom);
  const Finishing railing{Fabric::Railings, iron};
  const auto at = [&](float x_m, float z_m) { return side.at({x_m, floor_m + wall_m, z_m}); };
  add_screen(quads, at(span_m.x, reach_m), at(span_m.y, reach_m), 1 - wall_m, railing);
  if (!is_close) return;
  for (const float x_m : {span_m.x, span_m.y}) {
    add_screen(quads, at(x_m, 0), at(x_m, reach_m), 1 - wall_m, railing);
  }
}

void add_balconies(const Mason& mason, const Frontage& wall, Random& random) {
  constexpr int most_storeys = 30;
  const Bays& bays = wall.bays;
  const int storeys = std::min(bays.storeys, most_storeys);
  if (mason.look.balconies == Balconies::Running) {
    const bool is_solid = mason.edifice.seed % 3 != 0;
    for (int storey = 1; storey < storeys && bays.count > 1 && wall.street_m > 1.3f; ++storey) {
      add_balcony(mason, wall.side, {0.3f, wall.side.width_m - 0.3f}, bays.floor_of(storey) + 0.1f,
                  1.2f, is_solid);
    }
    return;
  }
  if (!wall.on_street || (mason.level > 0 && bays.count * storeys > 30)) return;
  const uint32_t rhythm = random.below(3);
  for (int bay = 0; bay < std::min(bays.count, 12); ++bay) {
    const int from_end = std::min(bay, bays.count - 1 - bay);
    for (int storey = 1; storey < storeys; ++storey) {
      if (rhythm == 0 ? storey % 2 == 0 : (from_end + rhythm) % 2 == 0) continue;
      const float x_m = bays.middle_of(bay);
      const float floor_m = bays.floor_of(storey) + 0.2f;
      add_balcony(mason, wall.side, {x_m - 0.95f, x_m + 0.95f}, floor_m, 0.62f, false);
      if (random.chance(0.4f) && mason.level == 0) {
        add_flowers(mason.mesh.quads, wall.side.at({x_m - 0.9f, floor_m + 0.68f, 0.68f}),
                    wall.side.at({x_m + 0.9f, floor_m + 0.68f, 0.68f}), 0.55f, mason.edifice.seed);
      }
    }
  }
}

void add_window_boxes(const Mason& mason, const Frontage& wall) {
  const Bays& bays = wall.bays;
  const int storey = std::min(bays.storeys - 1, 1);
  const float sill_m = bays.floor_of(storey) + 0.29f * bays.storey_m;
  for (int bay = 0; bay < std::min(bays.count, 8); ++bay) {
    if (bay == bays.door) continue;
    const float x_m = bays.middle_of(bay);
    add_box(mason.mesh.quads, wall.side, {x_m - 0.55f, sill_m - 0.22f, 0},
            {x_m + 0.55f, sill_m - 0.04f, 0.22f}, {Fabric::Render, {0.3f, 0.11f, 0.05f}},
            faces_of::ledge);
    add_flowers(mason.mesh.quads, wall.side.at({x_m - 0.65f, sill_m - 0.2f, 0.25f}),
                wall.side.at({x_m + 0.65f, sill_m - 0.2f, 0.25f}), 0.5f, mason.edifice.seed);
  }
}

// A lean-to on two posts.
void add_porch(const Mason& mason, const Side& side, float middle_m, float floor_m) {
  constexpr float half_m = 1.35f;
  constexpr float reach_m = 1.5f;
  Quads& quads = mason.mesh.quads;
  const auto at = [&](float x_m, float y_m, float z_m) {
    return side.at({middle_m + x_m, floor_m + y_m, z_m});
  };
  const std::array roof{at(-half_m, 2.42f, reach_m), at(half_m, 2.42f, reach_m),
                        at(half_m, 2.95f, 0), at(-half_m, 2.95f, 0)};
  add_sheet(quads, roof,
            {.fabric = mason.look.roofing,
             .colour = mason.look.roof,
             .pattern = {0, 0, 2 * half_m, 1e4f}});
  const Finishing timber{Fabric::Render, mason.look.cladding == Cladding::Boards
                                             ? white_paint
                                             : Vec3{0.16f, 0.09f, 0.05f}};
  add_sheet(quads, {roof[3], roof[2], roof[1], roof[0]}, timber, Vec2{0}, 0.7f);
  add_box(quads, side, {middle_m - half_m, floor_m + 2.27f, reach_m - 0.2f},
          {middle_m + half_m, floor_m + 2.42f, reach_m - 0.03f}, timber,
          faces_of::post | faces_of::bottom);
  for (const float x_m : {middle_m - half_m + 0.2f, middle_m + half_m - 0.2f}) {
    add_box(quads, side, {x_m - 0.06f, floor_m, reach_m - 0.2f},
            {x_m + 0.06f, floor_m + 2.3f, reach_m - 0.08f}, timber, faces_of::post);
  }
}

// Returns how far out from the wall they reach.
float add_doorsteps(const Mason& mason, const Frontage& wall, bool has_room, bool has_porch) {
  constexpr float tread_m = 0.28f;
  constexpr float half_m = 0.85f;
  const Side& side = wall.side;
  Quads& quads = mason.mesh.quads;
  const float x_m = wall.bays.middle_of(wall.bays.door);
  const float floor_m = wall.bays.foot_m;
  const float ground_m = mason.world.ground.height(side.on_map(x_m, has_room ? 2.5f : 1));
  const int risers = std::max(static_cast<int>((floor_m - ground_m) / 0.2f), 1);
  // With no room in front, a long flight runs down along the wall, on the side that has more of it.
  const bool runs_along = !has_room && risers > 4;
  const float way = 2 * x_m < side.width_m ? 1 : -1;
  const float spare_m = std::max(x_m, side.width_m - x_m) - half_m;
  const int steps =
      std::min(risers, runs_along ? std::max(static_cast<int>(spare_m / tread_m) + 1, 4) : 9);
  // Along the wall, and out from it.
  const Vec2 tread =
      runs_along ? Vec2{way * tread_m, 0} : Vec2{0, has_room ? tread_m : 0.6f * tread_m};
  const float open_landing_m = has_room || runs_along ? 0.7f : 0.2f;
  const float landing_m = has_porch ? 1.5f : open_landing_m;
  Vec2 gone{0};
  for (int step = 0; step < (mason.level == 0 ? steps : 1); ++step) {
    gone = tread * static_cast<float>(step);
    const float own_half_m = step == 0 && has_porch ? 1.3f : half_m;
    const Vec3 low{x_m - own_half_m + std::min(gone.x, 0.0f),
                   std::min(ground_m, mason.edifice.base_m) - 0.6f, 0};
    const Vec3 high{x_m + own_half_m + std::max(gone.x, 0.0f),
                    mix(floor_m, ground_m, ratio(step, steps)), landing_m + gone.y};
    // In shade, only their colours tell the treads from the risers.
    add_box(quads, side, low, high, {Fabric::Render, mason.look.plinth * 0.7f},
            faces_of::front | faces_of::ends);
    add_box(quads, side, low, high, {Fabric::Render, mason.look.plinth * 1.6f}, faces_of::top);
  }
  if (runs_along && mason.level == 0) {
    const auto at = [&](float down_m, float y_m) {
      return side.at({x_m + way * down_m, y_m, landing_m});
    };
    const Finishing railing{Fabric::Railings, iron};
    add_screen(quads, at(-half_m, floor_m), at(half_m, floor_m), 0.9f, railing);
    add_screen(quads, at(half_m, floor_m), at(half_m + std::abs(gone.x), ground_m), 0.9f, railing);
  }
  return landing_m + gone.y;
}

}  // namespace

void add_shops(const Mason& mason, const Frontage& wall) {
  const Bays& bays = wall.bays;
  Random random{hash_cell(mason.edifice.seed, cell_of(wall.side.left, 1))};
  for (int bay = 0; bay < bays.count;) {
    const int taken = bays.count - bay <= 3 ? bays.count - bay : 2;
    const Vec2 span_m = bays.margin_m + Vec2{bay, bay + taken} * bays.width_m;
    add_shop(mason, wall, span_m + Vec2{0.1f, -0.1f}, random);
    bay += taken;
  }
}

void add_trimmings(const Mason& mason, const Frontage& wall) {
  const Edifice& edifice = mason.edifice;
  const Side& side = wall.side;
  const Bays& bays = wall.bays;
  if (bays.count == 0 || edifice.kind > BuildingKind::Hall) return;
  Quads& quads = mason.mesh.quads;
  Random random{hash_pair(edifice.seed, 4)};
  if (mason.look.balconies != Balconies::None) add_balconies(mason, wall, random);
  if (mason.level > 0 || !wall.on_street) return;
  const Finishing pipe{Fabric::Render, Vec3{0.13f, 0.12f, 0.11f}};
  add_box(quads, side, {0.12f, edifice.base_m, 0}, {0.21f, edifice.eaves_m(), 0.11f}, pipe,
          faces_of::front | faces_of::ends);
  if (mason.look.glazing == Glazing::Shuttered && random.chance(0.55f))
    add_window_boxes(mason, wall);
  if (edifice.kind == BuildingKind::House || mason.look.glazing >= Glazing::Wide) return;
  const auto add_ledge = [&](float top_m, Vec2 section_m) {
    add_box(quads, side, {0, top_m - section_m.y, 0}, {side.width_m, top_m, section_m.x},
            mason.trim(), faces_of::ledge);
  };
  if (edifice.kind != BuildingKind::Shop && bays.storeys > 1)
    add_ledge(bays.floor_of(1), {0.1f, 0.18f});
  if (edifice.roof == RoofShape::Hipped) add_ledge(edifice.eaves_m() - 0.02f, {0.2f, 0.3f});
}

// Steps down to the ground, a lamp, and for a house a porch and its garden.
void add_entrance(const Mason& mason, const Frontage& wall) {
  const Edifice& edifice = mason.edifice;
  const Side& side = wall.side;
  const float x_m = wall.bays.middle_of(wall.bays.door);
  const float floor_m = wall.bays.foot_m;
  Quads& quads = mason.mesh.quads;
  const bool has_room = edifice.house != nullptr ? edifice.house->has_garden() : !wall.on_street;
  const bool has_porch = has_room && edifice.kind == BuildingKind::House && edifice.seed % 4 != 0;
  const float reach_m = add_doorsteps(mason, wall, has_room, has_porch);
  if (has_porch) add_porch(mason, side, x_m, floor_m);
  if (edifice.house != nullptr && has_room) add_garden(mason, side.on_map(x_m, reach_m));
  if (edifice.kind == BuildingKind::Shed || edifice.seed % 5 == 0) return;
  const Vec3 bulb{x_m + (edifice.kind >= BuildingKind::Works ? 2.0f : 0.9f), floor_m + 2.0f, 0.14f};
  add_box(quads, side, bulb - Vec3{0.07f, 0.11f, 0.14f}, bulb + Vec3{0.07f, 0.11f, 0.02f},
          {Fabric::Render, porch_light, 7}, faces_of::ledge);
  if (mason.level == 0) {
    add_box(quads, side, bulb - Vec3{0.1f, -0.11f, 0.14f}, bulb + Vec3{0.1f, 0.16f, 0.05f},
            {Fabric::Render, Vec3{0.02f}}, faces_of::ledge);
  }
  mason.add_lamp(side.at(bulb + Vec3{0, 0, 1}), porch_light, 7);
  mason.add_lamp(side.at(bulb + Vec3{0, 0, 0.2f}), porch_light * 0.5f, 0, 0.6f);
}

}  // namespace lowbeam
