#include <algorithm>

#include "mesh/city/earthworks.hpp"
#include "mesh/city/street_mesh.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr size_t kerb_points = std::tuple_size_v<Kerb>;
using Rims = std::array<Rim, kerb_points>;

const RoadProfile& profile_of(const RoadGraph& roads, const Arm& arm) {
  return roads.roads()[arm.road].profile;
}

Rims rims_between(const RoadGraph& roads, const Arm& arm, const Arm& next, bool is_tilted) {
  const std::array mouths{roads.at({arm.road, arm.stop_at_m()}),
                          roads.at({next.road, next.stop_at_m()})};
  Rims rims;
  float along_m = 0;
  for (size_t i = 0; i < kerb_points; ++i) {
    const float t = ratio(i, kerb_points - 1);
    const Vec2 before = arm.kerb[std::max<size_t>(i, 1) - 1];
    const Vec2 run = arm.kerb[std::min(i + 1, kerb_points - 1)] - before;
    along_m += distance(before, arm.kerb[i]);
    const Vec2 heights_m = is_tilted ? Vec2{mouths[0].surface_height(arm.kerb[i]),
                                            mouths[1].surface_height(arm.kerb[i])}
                                     : Vec2{mouths[0].height_m, mouths[1].height_m};
    rims[i] = {at_height(arm.kerb[i], mix(heights_m.x, heights_m.y, t)),
               -left_of(run) / (length(run) + 1e-6f), along_m,
               mix(profile_of(roads, arm).pavement_m, profile_of(roads, next).pavement_m, t)};
  }
  // Across the nose of a merge, the kerb runs square to the roads and keeps its own direction.
  for (const auto& [rim, outward] :
       {std::pair{&rims.front(), left_of(arm.heading)}, {&rims.back(), -left_of(next.heading)}}) {
    if (dot(rim->outward, outward) > 0.5f) rim->outward = outward;
  }
  for (size_t i = 0; is_tilted && i < kerb_points; ++i) {
    const Vec2 out = arm.kerb[i] + rims[i].outward;
    rims[i].rise = mix(mouths[0].surface_height(out), mouths[1].surface_height(out),
                       ratio(i, kerb_points - 1)) -
                   rims[i].position.y;
  }
  return rims;
}

// Where the backs of two pavements meet.
Vec2 building_corner(const Rims& rims) {
  const Rim& first = rims.front();
  const Rim& last = rims.back();
  const Vec2 from = on_map(first.position) + first.outward * first.pavement_m;
  const Vec2 to = on_map(last.position) + last.outward * last.pavement_m;
  const Vec2 onward = left_of(first.outward);
  const float closing = dot(onward, last.outward);
  const float reach_m = std::abs(closing) < 0.2f ? -1 : dot(to - from, last.outward) / closing;
  return reach_m > 0 && reach_m < 1.2f * distance(from, to) ? from + onward * reach_m
                                                            : (from + to) / 2.0f;
}

void add_corner_pavement(StreetMesh& mesh, const Rims& rims, size_t stride, const RimStyle& style) {
  const float kerbstone_m = style.is_near() ? style.paving.pattern.w : 0;
  const Vec2 corner = building_corner(rims);
  const auto back_of = [&](size_t i) {
    const Rim& end = 2 * i < kerb_points ? rims.front() : rims.back();
    const Vec2 back = mix(corner, on_map(end.position) + end.outward * end.pavement_m,
                          std::abs(ratio(2 * i, kerb_points - 1) - 1));
    // A long, gentle curve bulges toward that corner, and the pavement must keep its width.
    const float width_m = dot(back - on_map(rims[i].position), rims[i].outward);
    return back + rims[i].outward * std::max(0.0f, 0.9f * rims[i].pavement_m - width_m);
  };
  // Slabs lie square to the first road, rather than fanning round the curve.
  const auto paved = [&](Vec2 spot, float y) {
    const Vec2 offset = spot - corner;
    const Vec2 across = rims.front().outward;
    return Corner{at_height(spot, y), {dot(offset, across) + 100, dot(offset, left_of(across))}};
  };
  const auto on_top = [&](const Rim& rim, Vec2 spot) {
    return paved(spot, rim.position.y + kerb_height_m +
                           rim.rise * dot(spot - on_map(rim.position), rim.outward));
  };
  for (size_t i = 0; i + stride < kerb_points; i += stride) {
    const Rim& a = rims[i];
    const Rim& b = rims[i + stride];
    const Corner back_a = on_top(a, back_of(i));
    const Corner back_b = on_top(b, back_of(i + stride));
    if (style.land != nullptr) {
      const Vec3 middle = (a.position + b.position + back_a.position + back_b.position) / 4.0f;
      if (style.land->roads().asphalt_distance(middle, 1) < 0) continue;
      add_footing(mesh.quads, {back_a.position, a.outward, a.along_m},
                  {back_b.position, b.outward, b.along_m}, Vec2{0}, style);
    }
    if (style.is_near()) add_kerb(mesh.quads, a, b, style.paving, kerbstone_m);
    add_quad_facing(mesh.quads, up_axis,
                    {on_top(a, on_map(a.position) + a.outward * kerbstone_m),
                     on_top(b, on_map(b.position) + b.outward * kerbstone_m), back_b, back_a},
                    style.paving);
    if (!style.is_near() || style.land != nullptr) continue;
    add_quad_facing(
        mesh.quads, at_height(a.outward, 0),
        {back_a, back_b, paved(back_of(i + stride), land_sheet_m), paved(back_of(i), land_sheet_m)},
        style.paving);
  }
}

// A yellow box keeps a crossroads of avenues clear.
Vec2 box_half_m(const RoadGraph& roads, const Junction& junction) {
  const std::vector<Arm>& arms = junction.arms;
  const auto is_avenue = [&](const Arm& arm) {
    return profile_of(roads, arm).kind == RoadClass::Avenue;
  };
  if (arms.size() != 4 || !std::ranges::all_of(arms, is_avenue) ||
      std::abs(dot(arms[0].heading, arms[1].heading)) > 0.25f) {
    return Vec2{0};
  }
  return {profile_of(roads, arms[0]).half_width_m(), profile_of(roads, arms[1]).half_width_m()};
}

void add_fan(Quads& quads, Vec3 outward, const Corner& centre, std::span<const Corner> outline,
             const Finishing& finishing) {
  const size_t count = outline.size();
  for (size_t i = 0; i < count; i += 2) {
    add_quad_facing(
        quads, outward,
        {centre, outline[i], outline[(i + 1) % count], outline[std::min(i + 2, count) % count]},
        finishing);
  }
}

// A box from the middle to each mouth.
void add_shelters(StreetMesh& mesh, const RoadGraph& roads, const Junction& junction, Vec3 middle,
                  float top_m) {
  for (const Arm& arm : junction.arms) {
    const RoadSample mouth = roads.at({arm.road, arm.stop_at_m()});
    const Vec3 from = middle + up_axis * (top_m - 0.5f);
    const Vec3 to = at_height(mouth.position, mouth.height_m + top_m - 0.5f);
    mesh.shelters.push_back({{(from + to) / 2.0f, facing(to - from)},
                             {profile_of(roads, arm).half_width_m() + barrier_width_m, 0.45f,
                              distance(from, to) / 2 + 0.3f}});
  }
}

// What lines the asphalt from one arm to the next.
void add_corner(StreetMesh& mesh, const World& world, const Junction& junction, const Rims& rims,
                size_t stride, const RimStyle& style) {
  if (style.level == Level::Ground) {
    if (style.size > last_level_with_verges(world)) return;
    if (rims.front().pavement_m + rims.back().pavement_m > 0) {
      add_corner_pavement(mesh, rims, stride, style);
      return;
    }
    if (!world.has_land()) return;
  }
  for (size_t k = stride; k < kerb_points; k += stride)
    add_rim(mesh, rims[k - stride], rims[k], style);
  const Vec2 gap = on_map(rims.back().position - rims.front().position);
  if (junction.merge && style.is_near() && style.level == Level::Deck && length(gap) > 0.1f &&
      length(gap) < 3) {
    add_barrier_end(mesh, {rims.front().position, normalize(gap)}, length(gap));
  }
}

// The outside of a tunnel's roof, over its floor.
void add_lid(Quads& quads, Corner centre, std::vector<Corner> outline) {
  const auto raise = [](Corner& corner) {
    corner = {corner.position + up_axis * tunnel_shell_m, corner.uv};
  };
  raise(centre);
  std::ranges::for_each(outline, raise);
  add_fan(quads, up_axis, centre, outline, dry_stone);
}

}  // namespace

void add_junction(StreetMesh& mesh, const World& world, const Junction& junction, int level) {
  const RoadGraph& roads = world.roads();
  const Vec3 middle = at_height(
      junction.position,
      world.has_land() ? roads.samples()[junction.samples[0]].surface_height(junction.position)
                       : junction.height_m);
  const RimStyle style{level_of(roads, junction),
                       level,
                       is_solid_deck(world, middle),
                       paving_at(world, junction.position),
                       trim_of(profile_of(roads, junction.arms[0])),
                       land_of(world)};
  const float openness = style.level == Level::Tunnel ? 0 : 1;
  const Vec2 heading = junction.arms[0].heading;
  const auto corner_at = [&](Vec3 position) {
    const Vec2 offset = on_map(position) - junction.position;
    return Corner{position, {dot(offset, left_of(heading)), dot(offset, heading)}, openness};
  };
  std::vector<Corner> outline;
  std::vector<Corner> soffit;
  const Vec2 soffit_offset = style.level == Level::Deck
                                 ? Vec2{barrier_width_m - deck_overhang_m, -deck_depth_m}
                                 : Vec2{-tunnel_haunch_m, headroom_m};
  for (size_t i = 0; i < junction.arms.size(); ++i) {
    Rims rims = rims_between(roads, junction.arms[i], junction.arms[(i + 1) % junction.arms.size()],
                             world.has_land());
    const Vec3 bow = rims[3].position - (rims.front().position + rims.back().position) / 2.0f;
    const size_t stride = level > 0 || length(bow) < 0.01f ? 3 : 1;
    for (size_t k = 0; k < kerb_points; k += stride) {
      rims[k].openness = openness;
      outline.push_back(corner_at(rims[k].position));
      soffit.push_back(corner_at(rims[k].position +
                                 at_height(rims[k].outward * soffit_offset.x,
                                           soffit_offset.y + rims[k].rise * soffit_offset.x)));
    }
    add_corner(mesh, world, junction, rims, stride, style);
  }
  const bool has_setts = std::ranges::all_of(junction.arms, [&](const Arm& arm) {
    return is_cobbled(world, profile_of(roads, arm), junction.position);
  });
  // An expressway's lanes are laid over a merge.
  const Vec3 centre = middle - up_axis * (junction.merge ? 0.04f : 0);
  add_fan(
      mesh.quads, up_axis, corner_at(centre), outline,
      {.fabric = Fabric::Tarmac,
       .sunk = junction.merge ? 1U : 0U,
       .pattern = {box_half_m(roads, junction), has_setts ? 1 : 0, wrap(junction.position.x, 7)}});
  if (style.level == Level::Deck || style.level == Level::Tunnel) {
    add_fan(mesh.quads, -up_axis, corner_at(centre + up_axis * soffit_offset.y), soffit,
            cast_concrete);
    add_shelters(mesh, roads, junction, middle, style.level == Level::Deck ? 0 : tunnel_shell_m);
  }
  if (style.level == Level::Tunnel && world.has_land())
    add_lid(mesh.quads, corner_at(centre), std::move(outline));
}

}  // namespace lowbeam
