#include "world/shortcuts.hpp"

#include "world/footing.hpp"
#include "world/site_frame.hpp"

namespace lowbeam {
namespace {

constexpr float paved_m = 6;
constexpr float cleared_m = 9;
constexpr Vec3 warning_amber{1.0f, 0.5f, 0.04f};

// One slope of a jump, in a frame whose origin is under the crest and whose +z leads down it.
void add_slope(const SiteFrame& at, float height_m, float run_m) {
  constexpr float width_m = 4.6f;
  constexpr float sunk_m = 0.9f;  // of its foot, so that uneven ground leaves no step
  constexpr float thick_m = 0.24f;
  const float length_m = length(Vec2{height_m, run_m}) + sunk_m;
  const SiteFrame deck =
      at.moved(up_axis * height_m).turned(left_axis, exact::atan2(height_m, run_m));
  deck.solid({0, -thick_m / 2, length_m / 2}, {width_m, thick_m, length_m},
             {Finish::Boards, {0.3f, 0.2f, 0.11f}});
  for (const float side : {-1.0f, 1.0f}) {
    deck.trim({side * width_m / 2, -0.08f, length_m / 2}, {0.14f, 0.3f, length_m}, dark_metal);
    deck.trim({side * width_m / 2, 0.08f, length_m / 2}, {0.07f, 0.03f, length_m},
              {Finish::Glow, warning_amber, 2.5f});
    for (const float share : {0.2f, 0.45f, 0.7f}) {
      deck.moved({0.62f * side, 0, share * run_m}, 0.9f * side)
          .trim(Vec3{0}, {0.36f, 0.02f, 1.85f}, {Finish::Paint, {0.8f, 0.55f, 0.04f}});
    }
    const float x = side * (width_m / 2 - 0.15f);
    for (int bay = 0; bay < 3; ++bay) {
      const auto top = [&](int leg) {
        return Vec3{x, height_m * (1 - ratio(leg, 4)) - thick_m, run_m * ratio(leg, 4)};
      };
      const Vec3 foot{x, -0.3f, top(bay).z};
      at.rod(foot, top(bay) + forward_axis * 0.01f, 0.12f, dark_metal);
      at.rod(foot, top(bay + 1), 0.07f, dark_metal);
    }
  }
}

}  // namespace

Vec3 collectible_place(const Ground& ground, Vec3 collectible) {
  constexpr float hangs_m = 1.3f;
  constexpr float snaps_m = 3.5f;
  const GroundPoint below = ground.at(on_map(collectible));
  Vec3 place = collectible + up_axis * std::max(below.height_m, below.water_m);
  const Footing road = footing_at(ground, place + up_axis * snaps_m);
  if (road.level != Level::Ground && road.height_m > place.y - snaps_m) place.y = road.height_m;
  return place + up_axis * hangs_m;
}

Rectangle paving_of(const ShortcutSpec& shortcut) {
  return {(shortcut.from + shortcut.to) / 2.0f, normalize(shortcut.to - shortcut.from),
          Vec2{paved_m, distance(shortcut.from, shortcut.to)} / 2.0f};
}

Plot plan_shortcut(const ShortcutSpec& shortcut) {
  const Rectangle paving = paving_of(shortcut);
  return {.centre = paving.centre,
          .cleared = {{paving.centre, paving.forward, {cleared_m / 2, paving.half_m.y}}},
          .concrete = {paving},
          .sprawl_m = paving.half_m.y};
}

Site build_jump(const ShortcutSpec& shortcut, const Ground& ground) {
  constexpr float run_per_rise = 5.5f;
  const Rectangle paving = paving_of(shortcut);
  const float run_m = run_per_rise * shortcut.ramp_m;
  const auto on_ground = [&](float along_m) {
    const Vec2 spot = paving.centre + paving.forward * along_m;
    return at_height(spot, ground.height(spot));
  };
  const Pose pose{(on_ground(-run_m) + on_ground(run_m)) / 2.0f,
                  facing(on_ground(run_m) - on_ground(-run_m))};
  Site site{.name = "Jump", .centre = pose.position, .radius_m = run_m + 3};
  const SiteFrame frame(site, pose);
  for (const float yaw : {0.0f, pi}) add_slope(frame.moved(Vec3{0}, yaw), shortcut.ramp_m, run_m);
  frame.moved({-cleared_m / 2 + 0.5f, -0.2f, 0}, pi / 2).street_lamp();
  return site;
}

}  // namespace lowbeam
