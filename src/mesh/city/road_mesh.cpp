#include <algorithm>

#include "mesh/city/earthworks.hpp"
#include "mesh/city/lane_paint.hpp"
#include "mesh/city/street_mesh.hpp"
#include "world/footing.hpp"

// Links are ribbons from mouth to mouth, and junctions are fans between the mouths. They share
// their corners, so they can neither gape nor overlap.
namespace lowbeam {
namespace {

constexpr int last_level_with_streets = 2;
constexpr int last_level_with_avenues = 3;
constexpr int last_level_with_tunnels = 2;

bool is_back_street(const RoadGraph& roads, const Link& link) {
  const RoadPlace middle{link.road, (link.from.at_m + link.to.at_m) / 2};
  return roads.roads()[link.road].profile.kind == RoadClass::Street &&
         roads.samples()[roads.sample_at(middle)].level == Level::Ground;
}

// One link, or an expressway's way through a merge.
class Ribbon {
 public:
  Ribbon(StreetMesh& mesh, const World& world, const Square& square, const Link& link,
         bool has_rims)
      : mesh_(&mesh),
        world_(&world),
        square_(square),
        link_(link),
        profile_(world.roads().roads()[link.road].profile),
        has_rims_(has_rims) {}

  // In pieces that are the same for every square, so that squares of any size fit together.
  void add() {
    constexpr float longest_piece_m = 40;
    if (length_m() <= 0) return;
    for (const Link::End& end : {link_.from, link_.to}) {
      const RoadSample mouth = at(end.mouth_m);
      if (mouth.level != Level::Ground && end.junction != no_junction &&
          square_.holds(mouth.position) &&
          level_of(world_->roads(), world_->roads().junctions()[end.junction]) == Level::Ground) {
        add_barrier_ends(mouth);
      }
    }
    is_cobbled_ = is_cobbled(*world_, profile_, at(link_.from.mouth_m + length_m() / 2).position);
    const int pieces = 2 * static_cast<int>(std::ceil(length_m() / (2 * longest_piece_m)));
    const auto end_of = [&](int piece) {
      return mix(link_.from.mouth_m, link_.to.mouth_m, ratio(piece, pieces));
    };
    for (int piece = 0; piece < pieces; ++piece) {
      const Vec2 middle = at((end_of(piece) + end_of(piece + 1)) / 2).position;
      if (!square_.holds(middle)) continue;
      in_first_half_ = 2 * piece < pieces;
      if (square_.level <= last_level_with_tunnels) paving_ = paving_at(*world_, middle);
      add_piece(end_of(piece), end_of(piece + 1));
    }
  }

 private:
  float length_m() const { return link_.to.mouth_m - link_.from.mouth_m; }
  RoadSample at(float at_m) const {
    RoadSample sample = world_->roads().at({link_.road, at_m});
    sample.along_m = at_m;
    return sample;
  }
  static Vec3 place(const RoadSample& sample, float left_m, float up_m = 0) {
    return at_height(sample.position + sample.left() * left_m,
                     sample.height_m + sample.bank * left_m + up_m);
  }

  void add_piece(float from_m, float to_m) {
    const RoadGraph& roads = world_->roads();
    const int steps = static_cast<int>(std::ceil((to_m - from_m) / sample_spacing_m));
    const auto level_at = [&](float at_m) {
      return roads.samples()[roads.sample_at({link_.road, at_m})].level;
    };
    float start_m = from_m;
    Level level = level_at(from_m);
    for (int step = 1; step <= steps; ++step) {
      const float at_m = step == steps ? to_m : mix(from_m, to_m, ratio(step, steps));
      const Level next = level_at(at_m);
      if (next == level && step < steps) continue;
      add_curve(at(start_m), at(at_m), level);
      if (next != level && std::max(level, next) == Level::Tunnel) {
        add_portal(at(at_m), next == Level::Tunnel ? 1 : -1);
      }
      if (next != level && std::min(level, next) == Level::Ground &&
          std::max(level, next) != Level::Tunnel)
        add_barrier_ends(at(at_m));
      start_m = at_m;
      level = next;
    }
  }

  // Halves it until it is as good as straight.
  // NOLINTNEXTLINE(misc-no-recursion)
  void add_curve(const RoadSample& a, const RoadSample& b, Level level) {
    const float tolerance_m =
        0.04f * static_cast<float>(1 << (world_->has_land() ? 1 : 2) * square_.level);
    // Its walls must follow the land, and it twists as it banks.
    const float longest_m = world_->has_land() ? static_cast<float>(7 << square_.level) : INFINITY;
    const float length_m = b.along_m - a.along_m;
    const RoadSample middle = at(a.along_m + length_m / 2);
    const Vec3 bow = place(middle, 0) - (place(a, 0) + place(b, 0)) / 2.0f;
    const float swerve_m =
        length_m / 8 * (distance(a.forward, middle.forward) + distance(b.forward, middle.forward));
    if (length_m > longest_m ||
        (length_m > sample_spacing_m && std::max(swerve_m, 4 * std::abs(bow.y)) > tolerance_m)) {
      add_curve(a, middle, level);
      add_curve(middle, b, level);
    } else {
      add_span(a, b, level);
    }
  }

  void add_span(const RoadSample& a, const RoadSample& b, Level level) {
    if ((level == Level::Ground && square_.level > last_level_with_avenues &&
         !world_->has_land()) ||
        (level == Level::Tunnel && square_.level > last_level_with_tunnels)) {
      return;
    }
    Vec2 openness{1};
    if (level == Level::Tunnel) {
      openness = {openness_at(world_->roads(), {link_.road, a.along_m}),
                  openness_at(world_->roads(), {link_.road, b.along_m})};
    }
    for (const int direction : {1, -1}) {
      if (profile_.lanes(direction) > 0) add_lanes(a, b, direction, level, openness);
    }
    if (profile_.kind == RoadClass::Expressway && !profile_.is_one_way() && square_.level <= 2) {
      add_median(a, b, openness);
    }
    if (!has_rims_ || (level == Level::Ground && square_.level > last_level_with_verges(*world_)))
      return;
    add_rims(a, b, level, openness);
    if (level == Level::Deck) add_underside(a, b);
    if (level == Level::Tunnel) add_roof(a, b, openness);
  }

  void add_lanes(const RoadSample& a, const RoadSample& b, int direction, Level level,
                 Vec2 openness) {
    const Link::End& ahead = direction > 0 ? link_.to : link_.from;
    const float half_m = profile_.half_width_m();
    const auto [inner_m, lanes_start_m, lane_m, marks] =
        paint_lanes(world_->roads(), link_, direction, level, is_cobbled_);
    const float side = world_->roads().kerb_side() * static_cast<float>(direction);
    const auto corner = [&](const RoadSample& sample, float out_m, float open) {
      return Corner{place(sample, out_m * side),
                    {out_m - lanes_start_m, std::abs(ahead.mouth_m - sample.along_m)},
                    open};
    };
    const float outer_m = has_rims_ ? half_m : half_m - profile_.margin_m + 0.3f;
    add_quad_facing(mesh_->quads, up_axis,
                    {corner(a, inner_m, openness.x), corner(a, outer_m, openness.x),
                     corner(b, outer_m, openness.y), corner(b, inner_m, openness.y)},
                    {.fabric = Fabric::Lanes,
                     // Where real roads overlap in one plane, this tells them apart.
                     .sunk = world_->has_land() ? link_.road % 3 : 0,
                     .pattern = {lane_m, half_m - lanes_start_m, length_m(), marks}});
  }

  Rim rim(const RoadSample& sample, float left_m, float side, float openness) const {
    return {
        place(sample, left_m), sample.left() * side, sample.along_m, profile_.pavement_m, openness,
        sample.bank * side};
  }

  void add_rims(const RoadSample& a, const RoadSample& b, Level level, Vec2 openness) {
    RimStyle style{level,   square_.level,     level == Level::Deck && is_solid(a, b),
                   paving_, trim_of(profile_), land_of(*world_)};
    for (const float side : {1.0f, -1.0f}) {
      // At a sharp corner two pavements overlap, and this tells them apart.
      style.paving.sunk = (side > 0) == in_first_half_ ? 0 : 1;
      const float left_m = side * profile_.half_width_m();
      add_rim(*mesh_, rim(a, left_m, side, openness.x), rim(b, left_m, side, openness.y), style);
    }
  }

  void add_barrier_ends(const RoadSample& sample) {
    if (!has_rims_ || square_.level > 0) return;
    for (const float side : {1.0f, -1.0f}) {
      const Rim end = rim(sample, side * profile_.half_width_m(), side, 1);
      if (world_->has_land()) {
        add_newel(*mesh_, *world_, end);
      } else {
        add_barrier_end(*mesh_, end, barrier_width_m);
      }
    }
  }

  void add_median(const RoadSample& a, const RoadSample& b, Vec2 openness) {
    constexpr Vec2 shoulder{0.13f, 0.9f};
    for (const float side : {1.0f, -1.0f}) {
      const Rim from = rim(a, 0, side, openness.x);
      const Rim to = rim(b, 0, side, openness.y);
      sweep(mesh_->quads, from, to, shoulder, {0.3f, -0.05f}, cast_concrete);
      if (side > 0) sweep(mesh_->quads, from, to, shoulder * Vec2{-1, 1}, shoulder, cast_concrete);
    }
  }

  bool is_solid(const RoadSample& a, const RoadSample& b) const {
    return is_solid_deck(*world_, (place(a, 0) + place(b, 0)) / 2.0f);
  }

  // Its top is `top_m` above the road.
  void add_shelter(const RoadSample& a, const RoadSample& b, float top_m, float depth_m) {
    const Vec3 from = place(a, 0, top_m - depth_m / 2);
    const Vec3 to = place(b, 0, top_m - depth_m / 2);
    const float half_m = profile_.half_width_m() + barrier_width_m;
    const float overlap_m = 0.1f + half_m * distance(a.forward, b.forward) / 2;
    mesh_->shelters.push_back({{(from + to) / 2.0f, facing(to - from)},
                               {half_m, depth_m / 2, distance(from, to) / 2 + overlap_m}});
  }

  void add_underside(const RoadSample& a, const RoadSample& b) {
    const float half_m = profile_.half_width_m() + barrier_width_m;
    add_shelter(a, b, -0.03f, deck_depth_m - 0.2f);
    if (is_solid(a, b)) {
      if (world_->has_land()) {
        add_end_wall(a, -1, half_m, a.height_m - Vec2{solid_deck_m + 3, 0.4f}, dry_stone);
        add_end_wall(b, 1, half_m, b.height_m - Vec2{solid_deck_m + 3, 0.4f}, dry_stone);
        return;
      }
      const bool rises = b.height_m > a.height_m;
      const RoadSample& end = rises ? b : a;
      if (end.height_m > solid_deck_m - 1.5f) {
        add_end_wall(end, rises ? 1 : -1, half_m, {land_sheet_m, end.height_m - 0.1f},
                     cast_concrete);
      }
      return;
    }
    const float flat_m = half_m - deck_overhang_m;
    sweep(mesh_->quads, rim(a, 0, 1, 0.6f), rim(b, 0, 1, 0.6f), {flat_m, -deck_depth_m},
          {-flat_m, -deck_depth_m}, cast_concrete);
  }

  void add_roof(const RoadSample& a, const RoadSample& b, Vec2 openness) {
    const float flat_m = profile_.half_width_m() - tunnel_haunch_m;
    sweep(mesh_->quads, rim(a, 0, 1, openness.x), rim(b, 0, 1, openness.y), {flat_m, headroom_m},
          {-flat_m, headroom_m}, {Fabric::Concrete, Vec3{0.14f}});
    add_shelter(a, b, tunnel_shell_m, 0.9f);
    if (!world_->has_land()) return;
    const float half_m = profile_.half_width_m() + barrier_width_m;
    sweep(mesh_->quads, rim(a, 0, 1, 1), rim(b, 0, 1, 1), {-half_m, tunnel_shell_m},
          {half_m, tunnel_shell_m}, dry_stone);
  }

  // Across the road, seen from ahead if `way` is 1. The heights are the world's.
  void add_end_wall(const RoadSample& sample, float way, float half_m, Vec2 heights_m,
                    const Finishing& finishing) {
    const auto corner = [&](float left_m, float y) {
      return Corner{place(sample, left_m, y - sample.height_m), {left_m, y}};
    };
    add_quad_facing(mesh_->quads, at_height(sample.forward * way, 0),
                    {corner(-half_m, heights_m.x), corner(half_m, heights_m.x),
                     corner(half_m, heights_m.y), corner(-half_m, heights_m.y)},
                    finishing);
  }

  // The tunnel lies ahead if `way` is 1.
  void add_portal(const RoadSample& sample, float way) {
    if (world_->has_land()) {
      add_land_portal(*mesh_, {place(sample, 0), turn_about(up_axis, yaw_of(sample.forward * way))},
                      profile_.half_width_m());
      return;
    }
    const float half_m = profile_.half_width_m() + barrier_width_m;
    const float lintel_m = sample.height_m + headroom_m - tunnel_haunch_m / 2;
    add_end_wall(sample, -way, half_m, {lintel_m, lintel_m + 0.5f},
                 {Fabric::Stripes, {0.7f, 0.45f, 0.03f}});
    add_end_wall(sample, -way, half_m, {lintel_m + 0.5f, barrier_height_m}, cast_concrete);
    const auto across = [&](float left_m) {
      return Rim{place(sample, left_m, -sample.height_m), sample.forward * way, left_m};
    };
    const Vec3 proud = at_height(sample.forward * (-0.15f * way), lintel_m + 0.75f);
    add_wire(mesh_->quads, across(-half_m).position + proud, across(half_m).position + proud, 0.06f,
             0, {Fabric::Wire, {0.05f, 0.6f, 1}, 9});
    constexpr Vec2 top{barrier_width_m, barrier_height_m};
    sweep(mesh_->quads, across(-half_m), across(half_m), {0, top.y}, top, cast_concrete);
    sweep(mesh_->quads, across(-half_m), across(half_m), top, {top.x, land_sheet_m}, cast_concrete);
    Finishing lid = paving_;
    lid.sunk = 1;
    const float wide_m = half_m + cutting_verge_m;
    sweep(mesh_->quads, across(-wide_m), across(wide_m), {0.01f, -0.01f}, {9, -0.01f}, lid);
  }

  StreetMesh* mesh_;
  const World* world_;
  Square square_;
  Link link_;
  RoadProfile profile_;
  bool has_rims_;
  bool is_cobbled_ = false;
  bool in_first_half_ = true;
  Finishing paving_;
};

}  // namespace

float openness_at(const RoadGraph& roads, RoadPlace place) {
  constexpr int reach = 8;
  const uint32_t sample = roads.sample_at(place);
  for (int steps = 0; steps < reach; ++steps) {
    for (const uint32_t other : {roads.step(sample, steps), roads.step(sample, -steps)}) {
      if (other != no_sample && roads.samples()[other].level != Level::Tunnel) {
        return 1 - ratio(steps, reach);
      }
    }
  }
  return 0;
}

void add_roads(StreetMesh& mesh, const World& world, const Square& square) {
  const RoadGraph& roads = world.roads();
  const Ways ways(roads, square, 0);
  for (const uint32_t number : ways.links) {
    const Link& link = roads.links()[number];
    if (square.level > last_level_with_streets && !world.has_land() && is_back_street(roads, link))
      continue;
    Ribbon(mesh, world, square, link, true).add();
    if (roads.roads()[link.road].profile.kind != RoadClass::Expressway) continue;
    // Its lanes run on into a merge, as far as the middle.
    for (const Link::End& end : {link.from, link.to}) {
      if (end.junction == no_junction || !roads.junctions()[end.junction].merge) continue;
      const Link through{link.road,
                         {.mouth_m = std::min(end.at_m, end.mouth_m)},
                         {.mouth_m = std::max(end.at_m, end.mouth_m)}};
      Ribbon(mesh, world, square, through, false).add();
    }
  }
  for (const uint32_t number : ways.junctions) {
    const Junction& junction = roads.junctions()[number];
    const bool is_drawn = world.has_land() || junction.height_m > 0 ||
                          (square.level <= last_level_with_avenues &&
                           std::ranges::any_of(junction.arms, [&](const Arm& arm) {
                             return square.level <= last_level_with_streets ||
                                    !is_back_street(roads, roads.links()[arm.link]);
                           }));
    if (is_drawn && square.holds(junction.position)) {
      add_junction(mesh, world, junction, square.level);
    }
  }
}

}  // namespace lowbeam
