#include "mesh/city/earthworks.hpp"

#include "mesh/city/workshop.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr Finishing coping{Fabric::Concrete, {0.46f, 0.42f, 0.35f}};
constexpr Finishing gravel{
    .fabric = Fabric::Lawn, .colour = {0.27f, 0.235f, 0.18f}, .sunk = 3, .pattern = {1, 0, 0, 0}};

Vec2 spot_at(const Rim& rim, float out_m) { return on_map(rim.position) + rim.outward * out_m; }

// The heights are the world's, at `a` and at `b`. It faces outward if `side` is 1.
void add_upright(Quads& quads, const Rim& a, const Rim& b, float out_m, Vec2 bottoms_m, Vec2 tops_m,
                 float side) {
  const auto at = [&](const Rim& rim, float y) {
    return Corner{at_height(spot_at(rim, out_m), y), {rim.along_m, y}};
  };
  add_quad_facing(quads, at_height((a.outward + b.outward) * side, 0),
                  {at(a, bottoms_m.x), at(b, bottoms_m.y), at(b, tops_m.y), at(a, tops_m.x)},
                  dry_stone);
}

void add_verge(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr Vec2 shoulder{0.8f, -0.16f};
  if (a.pavement_m == 0) {
    if (style.size <= last_level_with_pavements) sweep(mesh.quads, a, b, {0, 0}, shoulder, gravel);
    add_footing(mesh.quads, a, b, style.size <= last_level_with_pavements ? shoulder : Vec2{0},
                style);
    return;
  }
  if (style.is_near()) {
    add_kerb(mesh.quads, a, b, style.paving, a.pavement_m);
  } else {
    sweep(mesh.quads, a, b, {0, 0}, {a.pavement_m, kerb_height_m}, style.paving);
  }
  add_footing(mesh.quads, a, b, {a.pavement_m, kerb_height_m}, style);
}

void add_parapet(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr Vec2 top{barrier_width_m, barrier_height_m};
  constexpr Vec2 fascia_foot{barrier_width_m, -0.9f};
  constexpr float cap_m = 0.14f;
  Quads& quads = mesh.quads;
  sweep(quads, a, b, {0, -0.05f}, {0.04f, top.y - cap_m}, dry_stone);
  if (style.is_near()) sweep(quads, a, b, {-0.02f, top.y - cap_m}, {-0.02f, top.y}, coping);
  sweep(quads, a, b, {-0.02f, style.is_near() ? top.y : top.y - cap_m}, top, coping);
  if (style.is_solid) {
    add_footing(quads, a, b, top, style);
    return;
  }
  sweep(quads, a, b, top, {top.x, -0.1f}, dry_stone);
  sweep(quads, a, b, {top.x, -0.1f}, fascia_foot, coping);
  sweep(quads, a, b, fascia_foot, {top.x - deck_overhang_m, -deck_depth_m}, coping);
}

// Its cap reaches back over the trench that the terrain's coarser cells leave behind it.
void add_retaining_wall(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  const auto raised = [&](Rim rim) {
    rim.position.y = std::max(style.land->ground.height(spot_at(rim, 1.5f)), rim.position.y) + 0.4f;
    rim.rise = 0;
    return rim;
  };
  const Rim top_a = raised(a);
  const Rim top_b = raised(b);
  add_upright(mesh.quads, a, b, 0, Vec2{a.position.y, b.position.y} - 0.3f,
              {top_a.position.y, top_b.position.y}, -1);
  sweep(mesh.quads, top_a, top_b, {0, 0}, {barrier_width_m, 0}, coping);
  sweep(mesh.quads, top_a, top_b, {barrier_width_m, 0}, {cutting_verge_m, -0.5f}, gravel);
  add_footing(mesh.quads, top_a, top_b, {cutting_verge_m, -0.5f}, style);
}

// A tunnel shows from outside wherever the land over it is thin.
void add_lined_wall(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  add_tunnel_wall(mesh, a, b, style);
  add_footing(mesh.quads, a, b, {barrier_width_m, tunnel_shell_m}, style);
}

}  // namespace

void add_footing(Quads& quads, const Rim& a, const Rim& b, Vec2 offset, const RimStyle& style) {
  // Far off, the terrain that is drawn strays further from the ground.
  const float buried_m = 1.2f * static_cast<float>(1 << std::min(style.size, 2));
  const auto bottom_m = [&](const Rim& rim) {
    const float ground_m = style.land->ground.height(spot_at(rim, offset.x + 2.5f));
    return std::min(ground_m, rim.position.y) - buried_m;
  };
  add_upright(quads, a, b, offset.x, {bottom_m(a), bottom_m(b)},
              Vec2{a.position.y, b.position.y} + Vec2{a.rise, b.rise} * offset.x + offset.y, 1);
}

void add_land_rim(StreetMesh& mesh, const Rim& a, const Rim& b, const RimStyle& style) {
  constexpr std::array by_level{add_verge, add_parapet, add_retaining_wall, add_lined_wall};
  const float out_m = style.level == Level::Ground ? std::max(0.6f * a.pavement_m, 0.4f) : 0.4f;
  const Vec3 middle =
      at_height((spot_at(a, out_m) + spot_at(b, out_m)) / 2.0f, (a.position.y + b.position.y) / 2);
  if (style.land->roads().asphalt_distance(middle, 1) < 0) return;
  by_level[static_cast<size_t>(style.level)](mesh, a, b, style);
}

void add_newel(StreetMesh& mesh, const World& world, const Rim& rim) {
  const Vec3 foot = at_height(spot_at(rim, barrier_width_m / 2 + 0.06f), rim.position.y);
  if (world.roads().asphalt_distance(foot, 1) < 0) return;
  const Quat turn = turn_about(up_axis, yaw_of(rim.outward));
  Workshop shop{std::move(mesh.quads)};
  shop.box({foot - up_axis * 0.4f, turn}, {0.4f, 1.6f, 0.36f}, dry_stone);
  shop.box({foot + up_axis * 1.27f, turn}, {0.47f, 0.07f, 0.43f}, coping);
  mesh.quads = std::move(shop.quads);
}

void add_land_portal(StreetMesh& mesh, const Pose& mouth, float half_width_m) {
  constexpr float wing_m = 1.6f;  // these two are halves
  constexpr float depth_m = 2;
  constexpr float top_m = headroom_m + 1.35f;
  constexpr float lintel_m = headroom_m - 0.15f;
  Workshop shop{std::move(mesh.quads)};
  const auto add = [&](Vec2 across_m, Vec2 heights_m, float proud_m, const Finishing& finishing) {
    const Vec3 low{across_m.x, heights_m.x, -proud_m};
    const Vec3 high{across_m.y, heights_m.y, proud_m > 0.2f ? 0.3f : 2 * depth_m};
    shop.box(mouth.to_world(Pose{(low + high) / 2.0f}), glm::abs(high - low) / 2.0f, finishing);
  };
  const float inner_m = half_width_m + 0.06f;
  const float outer_m = inner_m + 2 * wing_m;
  for (const float side : {1.0f, -1.0f}) {
    add(Vec2{inner_m + 0.1f, outer_m} * side, {-4, top_m}, 0.1f, dry_stone);
    add(Vec2{inner_m, inner_m + 0.7f} * side, {-1, lintel_m}, 0.3f, coping);
    // It fills the corner that the haunch cuts off.
    shop.box(mouth.to_world(
                 Pose{{side * half_width_m, headroom_m, 0.03f}, turn_about(forward_axis, pi / 4)}),
             {0.75f, 0.75f, 0.3f}, coping);
  }
  add(Vec2{-1, 1} * (inner_m + 0.1f), {headroom_m + 0.1f, top_m}, 0.1f, dry_stone);
  add(Vec2{-1, 1} * (inner_m + 0.7f), {lintel_m, lintel_m + 0.7f}, 0.3f, coping);
  add(Vec2{-1, 1} * (outer_m + 0.15f), {top_m - 0.25f, top_m + 0.05f}, 0.35f, coping);
  mesh.quads = std::move(shop.quads);
}

}  // namespace lowbeam
