#include "world/city/furnisher.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

class Highway {
 public:
  Highway(Furnisher& to, uint32_t link)
      : to_(&to),
        link_(to.roads().links()[link]),
        profile_(to.roads().roads()[link_.road].profile) {}

  void furnish() {
    const bool has_median = profile_.kind == RoadClass::Expressway && !profile_.is_one_way();
    // An expressway's lamps and piers carry on through its merges.
    const Vec2 whole_m = has_median ? Vec2{link_.from.at_m, link_.to.at_m} : between_mouths();
    along(whole_m, 34, [&](const RoadSample& at) { add_lamp(at, has_median); });
    along(whole_m, 36, [&](const RoadSample& at) { add_pier(at); });
    if (to_->square.level <= 2) {
      along(between_mouths(), 9, [&](const RoadSample& at) { add_tunnel_lights(at); });
    }
    if (has_median && to_->square.level <= last_level_with_posts) {
      along(between_mouths(), 380, [&](const RoadSample& at) { add_gantry(at); });
    }
    add_bridges();
  }

 private:
  Vec2 between_mouths() const { return {link_.from.mouth_m, link_.to.mouth_m}; }
  RoadSample at(float at_m) const { return to_->roads().at({link_.road, at_m}); }
  bool is_over_water(const RoadSample& sample) const {
    const Ground& ground = to_->world.ground;
    return ground.has_land() ? ground.at(sample.position).depth_m() > 0
                             : ground.zones().water.contains(sample.position);
  }
  float edge_m() const { return profile_.half_width_m() + barrier_width_m; }

  // At even steps, wherever the centreline is in the square.
  void along(Vec2 range_m, float step_m, const auto& visit) const {
    const int count = static_cast<int>(std::round((range_m.y - range_m.x) / step_m));
    for (int i = 0; i < count; ++i) {
      const RoadSample sample = at(mix(range_m.x, range_m.y, ratio(2 * i + 1, 2 * count)));
      if (to_->square.edge_distance(sample.position) < edge_m()) visit(sample);
    }
  }

  void add_block(const Pose& frame, Vec3 centre, Vec3 half_m) {
    to_->furnished.blocks.push_back({{frame.to_world(Pose{centre}), half_m}});
  }

  void add_lamp(const RoadSample& sample, bool on_median) {
    if (sample.level == Level::Tunnel || !profile_.is_urban() || profile_.is_narrow() ||
        (sample.level == Level::Ground && profile_.pavement_m > 0)) {
      return;
    }
    if (on_median && sample.level == Level::Ground && sample.junction != no_junction &&
        !to_->roads().junctions()[sample.junction].merge) {
      return;
    }
    const Vec2 outward = sample.left() * to_->roads().kerb_side();
    const bool has_verge = sample.level == Level::Ground && to_->world.has_land();
    const Vec2 spot =
        sample.position + outward * (on_median ? 0 : edge_m() + (has_verge ? 0.6f : -0.15f));
    const bool is_on_land = !on_median && (has_verge || sample.level == Level::Cutting);
    const Pose pose = standing(spot, is_on_land ? to_->land_m(spot) : sample.height_m, -outward);
    if (has_verge && !on_median && to_->roads().asphalt_distance(pose.position, 1) < 0.6f) return;
    if (on_median ? to_->is_clear(pose.position + up_axis * 3.0f, 6, 3, link_.road)
                  : to_->is_clear(pose.position, 9, 0.3f, link_.road)) {
      to_->put({on_median ? Furniture::TwinLamp : Furniture::StreetLamp, pose, sodium_lamp});
    }
  }

  // One column under the middle, or else two that straddle the road below.
  void add_pier(const RoadSample& sample) {
    if (sample.level != Level::Deck || !to_->square.holds(sample.position)) return;
    const bool is_wet = is_over_water(sample);
    const float land_m = to_->land_m(sample.position);
    if (is_wet ? is_hung(sample) : sample.height_m - land_m < solid_deck_m) return;
    const Pose frame = standing(sample.position, land_m, sample.forward);
    const float top_m = sample.height_m - land_m - deck_depth_m + 0.1f;
    // On a slope, a column beside the middle must reach further down.
    const float foot_m = is_wet || to_->world.has_land() ? sea_bed_m : -0.2f;
    const float column_m = 0.35f + edge_m() / 9;
    for (const float apart_m : {0.0f, edge_m() - 1.5f, edge_m() + 1.5f}) {
      const auto is_free = [&](float side) {
        const Vec3 foot = frame.to_world(left_axis * (side * apart_m));
        return to_->is_clear(foot, top_m - 3, column_m + 0.4f, link_.road) &&
               distance_to_building(to_->world, on_map(foot), 4) > column_m;
      };
      if (!is_free(1) || !is_free(-1)) continue;
      for (const float side : {1.0f, -1.0f}) {
        if (side < 0 && apart_m == 0) break;
        add_block(frame, {side * apart_m, (top_m + foot_m) / 2, 0},
                  {apart_m == 0 ? column_m : 0.7f, (top_m - foot_m) / 2, 0.8f});
      }
      add_block(frame, {0, top_m - 0.25f, 0},
                {std::max(apart_m + 0.9f, edge_m() - 1.8f), 0.5f, 0.95f});
      if (top_m > headroom_m && !is_wet && to_->square.level <= 1) {
        add_soffit_light(frame, top_m - 0.3f);
      }
      return;
    }
  }

  void add_soffit_light(const Pose& frame, float height_m) {
    for (const float way : {1.0f, -1.0f}) {
      const Pose pose = frame.to_world(Pose{{0, height_m, way}});
      to_->furnished.blocks.push_back(
          {{pose, {0.7f, 0.07f, 0.07f}}, Stuff::NightLight, white_lamp, 10});
      to_->furnished.lamps.push_back({.position = pose.to_world(Vec3{0, -0.8f, way * 2}),
                                      .colour = white_lamp,
                                      .candela = 45,
                                      .range_m = 16,
                                      .cone_cos = -1});
    }
  }

  void add_escape_doors(const Pose& frame) {
    constexpr Vec3 green{0.05f, 1, 0.3f};
    for (const float side : {1.0f, -1.0f}) {
      const auto on_wall = [&](float y) {
        return frame.to_world(Pose{{side * profile_.half_width_m(), y, 0}});
      };
      to_->furnished.blocks.push_back(
          {{on_wall(1.15f), {0.12f, 1.15f, 0.7f}}, Stuff::Light, green * 0.12f, 0.3f});
      to_->furnished.blocks.push_back(
          {{on_wall(2.7f), {0.35f, 0.14f, 0.05f}}, Stuff::Light, green, 6});
    }
  }

  void add_tunnel_lights(const RoadSample& sample) {
    if (sample.level != Level::Tunnel || !to_->square.holds(sample.position)) return;
    constexpr Vec3 colour{1.0f, 0.62f, 0.26f};
    const Pose frame{at_height(sample.position, sample.height_m),
                     facing(at_height(sample.forward, sample.grade))};
    if (static_cast<int>(sample.along_m / 9) % 9 == 0) add_escape_doors(frame);
    for (const float side : {1.0f, -1.0f}) {
      const Pose pose =
          frame.to_world(Pose{{side * (profile_.half_width_m() - 1.5f), headroom_m - 0.1f, 0}});
      to_->furnished.blocks.push_back({{pose, {0.13f, 0.06f, 1.3f}}, Stuff::Light, colour, 12});
      to_->furnished.lamps.push_back({.position = pose.position - up_axis * 0.6f,
                                      .colour = colour,
                                      .candela = 30,
                                      .range_m = 12,
                                      .cone_cos = -1,
                                      .wakes_at = -1});
    }
  }

  // It names the district that lies ahead, for each way.
  void add_gantry(const RoadSample& sample) {
    const Pose frame = standing(sample.position, sample.height_m, sample.forward);
    if (sample.level > Level::Deck || !to_->square.holds(sample.position) ||
        !to_->is_clear(frame.position, 9, edge_m() + 1, link_.road)) {
      return;
    }
    to_->put({Furniture::Gantry, frame, Vec3{1}, {2 * edge_m() - 0.3f, 1, 1}});
    for (const float way : {1.0f, -1.0f}) {
      const std::optional<uint8_t> district =
          to_->world.ground.zones().district_at(at(sample.along_m + way * 450).position);
      if (!district) continue;
      const float left_m = way * to_->roads().kerb_side() * profile_.half_width_m() / 2;
      const Pose board = frame.to_world(Pose{{left_m, gantry_height_m + 0.1f, -0.16f * way},
                                             turn_about(up_axis, way > 0 ? pi : 0)});
      to_->furnished.blocks.push_back(
          {{board, Vec3{signpost_half_m, 0.05f}}, Stuff::NightLight, {0.01f, 0.17f, 0.1f}, 0.9f});
      to_->furnished.blocks.push_back(
          {{board.to_world(Pose{{0, 0, -0.06f}}), Vec3{signpost_half_m + 0.06f, 0.04f}},
           Stuff::NightLight,
           Vec3{0.1f}});
      to_->furnished.signposts.push_back({board.to_world(Pose{{0, 0, 0.06f}}), *district});
    }
  }

  // A map may draw each way of a bridge as a road of its own, which leaves no room for a pylon.
  bool can_hang(const RoadSample& sample) const {
    constexpr float pylon_m = 6;
    return sample.level == Level::Deck && is_over_water(sample) &&
           (!to_->world.has_land() || to_->is_clear(at_height(sample.position, sample.height_m - 3),
                                                    60, edge_m() + pylon_m, link_.road));
  }

  // Calls `visit(range)` for each stretch over water that is long and high enough to hang from
  // pylons.
  void for_each_crossing(const auto& visit) const {
    constexpr float step_m = 12;
    constexpr float shortest_m = 170;
    const Vec2 range_m = between_mouths();
    if (range_m.y - range_m.x < shortest_m) return;
    const int steps = static_cast<int>((range_m.y - range_m.x) / step_m);
    float start_m = range_m.x;
    for (int step = 0; step <= steps; ++step) {
      const float at_m = range_m.x + static_cast<float>(step) * step_m;
      const RoadSample sample = at(at_m);
      if (step < steps && can_hang(sample)) continue;
      if (at_m - start_m > shortest_m) visit(Vec2{start_m, at_m});
      start_m = at_m;
    }
  }

  bool is_hung(const RoadSample& sample) const {
    bool hung = false;
    for_each_crossing([&](Vec2 range_m) {
      hung = hung || std::abs(ramp(range_m.x, range_m.y, sample.along_m) - 0.5f) < 0.44f;
    });
    return hung;
  }

  void add_bridges() {
    for_each_crossing([&](Vec2 range_m) {
      constexpr float longest_reach_m = 150;
      const float length_m = range_m.y - range_m.x;
      const int pylons = std::max(2, static_cast<int>(std::ceil(length_m / (2 * longest_reach_m))));
      for (int i = 0; i < pylons; ++i) {
        const float at_m = mix(range_m.x, range_m.y, ratio(2 * i + 1, 2 * pylons));
        if (to_->square.holds(at(at_m).position)) add_pylon(at_m, ratio(length_m, 2 * pylons));
      }
    });
  }

  // A frame like a wishbone, with two fans of lit stays.
  void add_pylon(float at_m, float reach_m) {
    const Vec3 light = is_fast(profile_) ? Vec3{1, 0.1f, 0.55f} : Vec3{1, 0.55f, 0.2f};
    const RoadSample sample = at(at_m);
    const Pose frame = standing(sample.position, sample.height_m, sample.forward);
    const float height_m = 22 + 0.55f * reach_m;
    const float half_m = 0.7f + height_m / 80;
    const float fork_m = height_m * 0.68f;
    // Its legs would stand on the other half of a divided road.
    for (const float side : {1.0f, -1.0f}) {
      const Vec3 knee = frame.to_world(left_axis * (side * (edge_m() + half_m + 2.2f)));
      if (to_->world.roads().asphalt_distance(knee, half_m) < half_m) return;
    }
    Furnished& out = to_->furnished;
    const auto add_limb = [&](Vec3 from, Vec3 to, float shrink) {
      const Quat lean = turn_about(forward_axis, exact::atan2(from.x - to.x, to.y - from.y));
      out.blocks.push_back({{frame.to_world(Pose{(from + to) / 2.0f, lean}),
                             {half_m * shrink, distance(from, to) / 2, half_m * shrink * 1.3f}},
                            Stuff::Concrete,
                            Vec3{0.55f}});
      for (const float way : {1.0f, -1.0f}) {
        const Vec3 proud{0, 0, way * (half_m * shrink * 1.3f + 0.3f)};
        out.cables.push_back(
            {frame.to_world(from + proud), frame.to_world(to + proud), 0, 0.1f, white_lamp, 4});
      }
    };
    add_limb({0, fork_m - 4, 0}, {0, height_m, 0}, 1.15f);
    add_block(frame, {0, -deck_depth_m - 0.6f, 0}, {edge_m() + 2 * half_m, 1, half_m});
    out.lamps.push_back({.position = frame.to_world(up_axis * (height_m + 1)),
                         .colour = {1, 0.03f, 0.02f},
                         .candela = 0,
                         .halo_m = 5});
    for (const float side : {1.0f, -1.0f}) {
      const Vec3 knee{side * (edge_m() + half_m + 2.2f), -2, 0};
      add_limb({knee.x * 0.75f, to_->land_m(sample.position) + sea_bed_m - sample.height_m, 0},
               knee + up_axis, 1.1f);
      add_limb(knee, {side * 0.4f, fork_m, 0}, 1);
      out.lamps.push_back({.position = frame.to_world(Vec3{side * edge_m() * 0.4f, 11, 0}),
                           .colour = light,
                           .candela = 130,
                           .range_m = 30,
                           .cone_cos = -1});
      constexpr int stays = 9;
      for (int i = -stays; i <= stays; ++i) {
        if (i == 0) continue;
        const RoadSample foot = at(at_m + reach_m * 0.96f * ratio(i, stays));
        out.cables.push_back(
            {at_height(foot.position + foot.left() * (side * (edge_m() - 0.1f)),
                       foot.height_m + 0.5f),
             frame.to_world(up_axis * mix(fork_m, height_m - 1, ratio(std::abs(i), stays))), 0,
             0.055f, mix(light, Vec3{0.6f}, 0.1f), 3});
      }
    }
  }

  Furnisher* to_;
  Link link_;
  RoadProfile profile_;
};

}  // namespace

void furnish_highway(Furnisher& to, uint32_t number) {
  const RoadGraph& roads = to.roads();
  const Link& link = roads.links()[number];
  // On land, a bridge or a tunnel may be too short for these samples to find.
  bool is_plain_street = roads.roads()[link.road].profile.pavement_m > 0 && !to.world.has_land();
  for (int step = 0; step <= 8 && is_plain_street; ++step) {
    const RoadPlace place{link.road, mix(link.from.mouth_m, link.to.mouth_m, ratio(step, 8))};
    is_plain_street = roads.samples()[roads.sample_at(place)].level == Level::Ground;
  }
  if (!is_plain_street) Highway(to, number).furnish();
}

}  // namespace lowbeam
