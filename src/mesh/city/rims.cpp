#include "mesh/city/rims.hpp"

#include "mesh/city/earthworks.hpp"
#include "mesh/city/workshop.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr float kerb_batter_m = 0.03f;
constexpr float kerbstone_m = 0.22f;
constexpr Finishing plinth{Fabric::Concrete, Vec3{0.12f}};

Vec3 place(const Rim& rim, Vec2 offset) {
  return rim.position + at_height(rim.outward * offset.x, offset.y + rim.rise * offset.x);
}

// As if the road were at street level.
Rim levelled(Rim rim) {
  rim.position.y = 0;
  return rim;
}

// A wall `out_m` from the asphalt, between the road's own level and the street's.
void add_wall(Quads& quads, const Rim& a, const Rim& b, float out_m, float from_road_m,
              float from_street_m, float side, const Finishing& finishing) {
  const auto at = [&](const Rim& rim, float y) {
    return Corner{at_height(on_map(rim.position) + rim.outward * out_m, y), {rim.along_m, y}};
  };
  add_quad_facing(quads, at_height(a.outward * side, 0),
                  {at(a, a.position.y + from_road_m), at(b, b.position.y + from_road_m),
                   at(b, from_street_m), at(a, from_street_m)},
                  finishing);
}

void add_pavement(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  if (a.pavement_m == 0) return;
  if (style.is_near()) {
    add_kerb(mesh.quads, a, b, style.paving, a.pavement_m);
    sweep(mesh.quads, a, b, {a.pavement_m, kerb_height_m}, {a.pavement_m + 0.1f, land_sheet_m},
          style.paving);
  } else {
    sweep(mesh.quads, a, b, {0, 0}, {a.pavement_m, kerb_height_m}, style.paving);
  }
}

void add_deck_edge(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr Vec2 top{barrier_width_m, barrier_height_m};
  constexpr Vec2 fascia_foot{barrier_width_m, -0.55f};
  constexpr Vec2 inner_top{0.18f, barrier_height_m};
  Quads& quads = mesh.quads;
  const auto light = [&](Vec2 offset, float radius_m, Vec3 colour, float glow) {
    add_wire(quads, place(a, offset), place(b, offset), radius_m, 0, {Fabric::Wire, colour, glow});
  };
  if (style.is_near()) {
    sweep(quads, a, b, {0, -0.05f}, {0.13f, 0.3f}, cast_concrete);
    sweep(quads, a, b, {0.13f, 0.3f}, inner_top, cast_concrete);
    sweep(quads, a, b, inner_top, top, cast_concrete);
    light({0.13f, 0.8f}, 0.012f, style.trim, 3);
  } else {
    sweep(quads, a, b, {0, 0}, top, cast_concrete);
  }
  if (style.is_solid) {
    add_wall(quads, a, b, top.x, top.y, land_sheet_m, 1, cast_concrete);
    return;
  }
  sweep(quads, a, b, top, fascia_foot, cast_concrete);
  sweep(quads, a, b, fascia_foot, {top.x - deck_overhang_m, -deck_depth_m}, cast_concrete);
  light({top.x + 0.12f, -0.35f}, 0.06f, style.trim, 7);
}

void add_cutting_wall(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr Vec2 top{barrier_width_m, barrier_height_m};
  add_wall(mesh.quads, a, b, 0, -0.05f, top.y, -1, cast_concrete);
  sweep(mesh.quads, levelled(a), levelled(b), {0, top.y}, top, cast_concrete);
  sweep(mesh.quads, levelled(a), levelled(b), top, {top.x, land_sheet_m}, cast_concrete);
  if (style.is_near()) {
    sweep(mesh.quads, a, b, {-0.05f, -0.05f}, {-0.05f, 0.7f}, plinth);
    sweep(mesh.quads, a, b, {-0.05f, 0.7f}, {0, 0.75f}, plinth);
    add_wire(mesh.quads, place(a, {-0.06f, 0.9f}), place(b, {-0.06f, 0.9f}), 0.01f, 0,
             {Fabric::Wire, style.trim, 4});
  }
  Finishing verge = style.paving;
  verge.sunk = 2;
  sweep(mesh.quads, levelled(a), levelled(b), {top.x, -0.01f}, {cutting_verge_m, -0.01f}, verge);
}

}  // namespace

void add_tunnel_wall(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr float shoulder_m = headroom_m - tunnel_haunch_m;
  Quads& quads = mesh.quads;
  sweep(quads, a, b, {0, -0.05f}, {0, 0.7f}, plinth);
  sweep(quads, a, b, {0, 0.7f}, {0, 1.3f}, {Fabric::Tiles, {0.02f, 0.2f, 0.26f}});
  sweep(quads, a, b, {0, 1.3f}, {0, shoulder_m}, {Fabric::Tiles, {0.36f, 0.37f, 0.36f}});
  sweep(quads, a, b, {0, shoulder_m}, {-tunnel_haunch_m, headroom_m},
        {Fabric::Concrete, Vec3{0.1f}});
  if (!style.is_near()) return;
  for (const float y : {3.55f, 3.75f}) {
    add_wire(quads, place(a, {-0.1f, y}), place(b, {-0.1f, y}), 0.035f, 0,
             {Fabric::Wire, Vec3{0.02f}});
  }
}

void sweep(Quads& quads, const Rim& a, const Rim& b, Vec2 from, Vec2 to,
           const Finishing& finishing) {
  const bool is_ground = finishing.fabric <= Fabric::Water;
  const bool is_upright = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  const auto at = [&](const Rim& rim, Vec2 offset) {
    return Corner{place(rim, offset),
                  is_ground ? Vec2{offset.x, rim.along_m}
                            : Vec2{rim.along_m, is_upright ? offset.y : offset.x},
                  rim.openness};
  };
  add_quad_facing(quads, at_height((a.outward + b.outward) * (from.y - to.y), 2 * (to.x - from.x)),
                  {at(a, from), at(b, from), at(b, to), at(a, to)}, finishing);
}

void add_kerb(Quads& quads, const Rim& a, const Rim& b, const Finishing& paving, float width_m) {
  constexpr Vec2 edge{kerb_batter_m, kerb_height_m};
  sweep(quads, a, b, {0, -0.01f}, edge, paving);
  sweep(quads, a, b, edge, {width_m, kerb_height_m}, paving);
}

void add_rim(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr std::array by_level{add_pavement, add_deck_edge, add_cutting_wall, add_tunnel_wall};
  (style.land != nullptr ? add_land_rim : by_level[static_cast<size_t>(style.level)])(mesh, a, b,
                                                                                      style);
}

bool is_solid_deck(const World& world, Vec3 place) {
  if (!world.has_land()) {
    return place.y < solid_deck_m && world.ground.zones().water.edge_distance(on_map(place)) >= 1;
  }
  const GroundPoint ground = world.ground.at(on_map(place));
  return place.y - ground.height_m < solid_deck_m && ground.depth_m() < 0;
}

void add_barrier_end(StreetMesh& mesh, const Rim& rim, float width_m) {
  const Pose pose{place(rim, {width_m / 2, 0.55f}), turn_about(up_axis, yaw_of(rim.outward))};
  Workshop shop{std::move(mesh.quads)};
  shop.box(pose, {0.3f, 0.6f, width_m / 2 + 0.03f}, {Fabric::Stripes, {0.6f, 0.38f, 0.03f}, 0.25f});
  shop.box({pose.position + up_axis * 0.68f, pose.rotation}, Vec3{0.08f},
           {Fabric::Lamp, {1, 0.35f, 0.02f}, 14});
  mesh.quads = std::move(shop.quads);
}

Finishing paving_at(const World& world, Vec2 spot) {
  const auto slabs = [](Vec3 colour, Vec2 size_m, float shift) {
    return Finishing{
        .fabric = Fabric::Pavement, .colour = colour, .pattern = {size_m, shift, kerbstone_m}};
  };
  if (world.has_land()) return slabs({0.27f, 0.235f, 0.185f}, {0.6f, 0.9f}, 0.5f);
  switch (style_at(world, spot)) {
    case DistrictStyle::Downtown:
      return slabs({0.13f, 0.135f, 0.15f}, {0.7f, 1.2f}, 0.5f);
    case DistrictStyle::Neon:
      return slabs({0.125f, 0.115f, 0.125f}, {0.42f, 0.42f}, 0);
    case DistrictStyle::OldTown:
      return slabs({0.16f, 0.1f, 0.075f}, {0.17f, 0.32f}, 0.5f);
    case DistrictStyle::Tenements:
      return slabs({0.15f, 0.145f, 0.135f}, {0.75f, 0.75f}, 0.5f);
    default:
      return slabs({0.13f, 0.125f, 0.115f}, {4.5f, 2.4f}, 0);
  }
}

}  // namespace lowbeam
