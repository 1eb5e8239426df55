#include "world/station.hpp"

#include "world/site_frame.hpp"

// The station's frame has its origin on the road's edge and +z toward the road, so the whole
// station lies at negative z.
namespace lowbeam {
namespace {

constexpr Vec3 canopy_light{1.0f, 0.56f, 0.2f};
constexpr Vec3 shop_light{1.0f, 0.72f, 0.4f};
constexpr Material enamel{Finish::Paint, {0.7f, 0.68f, 0.62f}};

Pose station_pose(const SiteSpec& spec, const RoadGraph& roads) {
  const RoadProfile& profile = roads.roads()[spec.place.road].profile;
  const RoadSample& sample = roads.samples()[roads.sample_at(spec.place)];
  const Vec2 outward = spec.on_left ? sample.left() : -sample.left();
  return {at_height(sample.position + outward * (profile.half_width_m() + profile.pavement_m),
                    sample.height_m),
          turn_about(up_axis, yaw_of(-outward))};
}

void add_pump(const SiteFrame& at, Vec3 brand) {
  at.solid({0, 0.55f, 0}, {0.95f, 0.8f, 0.5f}, {Finish::Paint, brand * 0.6f});
  at.solid({0, 1.35f, 0}, {0.95f, 0.8f, 0.42f}, enamel);
  at.trim({0, 1.88f, 0}, {1.02f, 0.26f, 0.5f}, {Finish::Glow, brand, 1.6f});
  for (const float yaw : {0.0f, pi}) {
    const SiteFrame face = at.moved(Vec3{0}, yaw);
    face.trim({0, 1.42f, 0.21f}, {0.62f, 0.44f, 0.03f}, dark_metal);
    face.sign({0, 1.5f, 0.235f}, {0.5f, 0.16f}, "00.00", {1.0f, 0.7f, 0.3f}, 2.5f);
    face.trim({0.52f, 1.15f, 0.1f}, {0.1f, 0.3f, 0.1f}, dark_metal);
    face.rod({0.52f, 1.7f, -0.1f}, {0.7f, 0.75f, -0.06f}, 0.035f, dark_metal);
    face.rod({0.7f, 0.75f, -0.06f}, {0.65f, 0.42f, 0.04f}, 0.035f, dark_metal);
    face.rod({0.65f, 0.42f, 0.04f}, {0.54f, 1.0f, 0.1f}, 0.035f, dark_metal);
  }
}

void add_canopy(const SiteFrame& at, const SiteSpec& spec) {
  constexpr float clearance_m = 4.6f;
  constexpr Vec2 size_m{19, 11};
  at.solid({0, clearance_m + 0.5f, 0}, {size_m.x, 1.0f, size_m.y}, enamel);
  at.trim({0, clearance_m + 0.6f, 0}, {size_m.x + 0.1f, 0.72f, size_m.y + 0.1f},
          {Finish::Glow, spec.colour, 0.35f});
  at.trim({0, clearance_m + 0.15f, 0}, {size_m.x + 0.16f, 0.08f, size_m.y + 0.16f},
          {Finish::Glow, mix(spec.colour, canopy_light, 0.35f), 6});
  at.trim({0, clearance_m + 1.02f, 0}, {size_m.x + 0.3f, 0.1f, size_m.y + 0.3f}, dark_metal);
  for (const float yaw : {0.0f, pi / 2, -pi / 2}) {
    const float face_m = (yaw == 0 ? size_m.y : size_m.x) / 2 + 0.07f;
    at.moved(Vec3{0}, yaw)
        .sign({0, clearance_m + 0.6f, face_m}, {8, 0.7f}, spec.name, shop_light, 4);
  }
  for (const float x : {-6.2f, 0.0f, 6.2f}) {
    for (const float z : {-2.9f, 2.9f}) {
      at.trim({x, clearance_m - 0.03f, z}, {1.5f, 0.06f, 0.8f}, dark_metal);
      at.trim({x, clearance_m - 0.06f, z}, {1.3f, 0.07f, 0.6f}, {Finish::Glow, canopy_light, 12});
      at.lamp({.position = {x, clearance_m - 0.55f, z},
               .colour = canopy_light,
               .candela = 62,
               .range_m = 17,
               .cone_cos = -0.62f});
    }
    at.trim({x + 3.1f, clearance_m - 0.05f, 0}, {0.12f, 0.1f, size_m.y - 0.4f}, enamel);
  }
  at.haze({{0, 3.4f, 0}, canopy_light * 0.55f, 10});

  for (const float x : {-4.6f, 4.6f}) {
    const SiteFrame island = at.moved({x, 0, 0});
    island.solid({0, 0, 0}, {5.2f, 0.3f, 1.2f}, bare_concrete);
    island.solid({0, clearance_m / 2, 0}, {0.42f, clearance_m, 0.42f}, enamel);
    island.trim({0, 0.6f, 0}, {0.46f, 0.9f, 0.46f}, {Finish::Paint, spec.colour * 0.6f});
    for (const float side : {-1.0f, 1.0f}) {
      add_pump(island.moved({side * 1.25f, 0, 0}), spec.colour);
      island.column({side * 2.4f, 0, 0}, 0.08f, 1.05f, {Finish::Paint, {0.75f, 0.5f, 0.03f}});
    }
  }
}

// `at` is the middle of the front wall's foot.
void add_shop(const SiteFrame& at, Vec3 brand) {
  constexpr Material brick{Finish::Brick, {0.3f, 0.17f, 0.12f}};
  constexpr Material glass{Finish::Shop, shop_light, 0.8f};
  at.solid({0, 1.4f, -3.5f}, {15, 4.8f, 7}, brick);
  at.trim({0, 3.85f, -3.5f}, {15.4f, 0.16f, 7.4f}, bare_concrete);
  at.trim({0, 3.2f, 0.35f}, {15.2f, 0.62f, 0.7f}, {Finish::Paint, brand * 0.45f});
  at.sign({-2, 3.2f, 0.72f}, {8, 0.5f}, "COFFEE  ·  MAPS  ·  SPARES", shop_light, 3);
  at.trim({3, 4.4f, -4}, {1.8f, 1.0f, 1.3f}, {Finish::Paint, Vec3{0.25f}});
  at.solid({0, -0.05f, 0.7f}, {15, 0.3f, 1.4f}, bare_concrete);
  at.window({-4.4f, 1.7f}, {4.6f, 1.9f}, glass, {3, 1});
  at.window({-0.7f, 1.4f}, {1.8f, 2.5f}, glass, {2, 1});
  at.window({2.6f, 1.7f}, {3.6f, 1.9f}, glass, {2, 1});
  at.sign({2.0f, 2.25f, 0.1f}, {1.2f, 0.4f}, "OPEN", {1.0f, 0.06f, 0.04f}, 9);
  at.solid({5.6f, 1.05f, 0.45f}, {1.0f, 1.9f, 0.8f}, {Finish::Paint, brand * 0.5f});
  at.trim({5.5f, 1.3f, 0.86f}, {0.6f, 1.15f, 0.03f}, {Finish::Glow, shop_light, 1.4f});
  at.moved({6.8f, 0.1f, 0.5f}).bin();
  for (const float side : {-1.0f, 1.0f}) {
    const SiteFrame wall = at.moved({side * 7.5f, 0, -3.5f}, side * pi / 2);
    wall.door(0, 0.05f, {Finish::Paint, {0.08f, 0.1f, 0.11f}});
    wall.wall_lamp({0, 2.6f});
  }
  at.solid({-10, 0.65f, -4}, {1.3f, 1.3f, 2.2f}, {Finish::Paint, {0.04f, 0.1f, 0.07f}});
  at.trim({-10, 1.33f, -4}, {1.4f, 0.08f, 2.3f}, dark_metal);
}

// Its faces look along the road.
void add_pole_sign(const SiteFrame& at, const SiteSpec& spec) {
  for (const float z : {-1.25f, 1.25f}) at.column({0, -0.5f, z}, 0.1f, 6.3f, dark_metal);
  at.trim({0, 6.7f, 0}, {0.34f, 1.9f, 3.7f}, dark_metal);
  at.trim({0, 4.9f, 0}, {0.26f, 1.4f, 2.6f}, dark_metal);
  for (const float yaw : {pi / 2, -pi / 2}) {
    const SiteFrame face = at.moved(Vec3{0}, yaw);
    face.trim({0, 6.7f, 0.17f}, {3.5f, 1.7f, 0.04f}, {Finish::Glow, spec.colour, 1.3f});
    face.sign({0, 6.95f, 0.21f}, {3.2f, 0.95f}, spec.name, shop_light, 6);
    face.sign({0, 6.25f, 0.21f}, {2.6f, 0.42f}, "FUEL ALL NIGHT", shop_light, 4);
    face.sign({0, 5.2f, 0.15f}, {2.3f, 0.52f}, "PETROL  1.62", sodium_light, 5);
    face.sign({0, 4.6f, 0.15f}, {2.3f, 0.52f}, "DIESEL  1.49", sodium_light, 5);
  }
  at.lamp({.position = {0, 6.7f, 0},
           .colour = mix(spec.colour, shop_light, 0.15f),
           .candela = 70,
           .range_m = 17,
           .cone_cos = -1});
  at.haze({{0, 6.7f, 0}, spec.colour * 0.5f, 3});
}

}  // namespace

Plot plan_station(const SiteSpec& spec, const RoadGraph& roads, const RoadStyle&) {
  const Pose pose = station_pose(spec, roads);
  const auto behind_edge = [&](float from_m, float to_m, float width_m) {
    return Rectangle{on_map(pose.to_world(Vec3{0, 0, -(from_m + to_m) / 2})),
                     on_map(pose.forward()), Vec2{width_m, to_m - from_m} / 2.0f};
  };
  // The forecourt starts under the asphalt, so that a bend opens no gap between them.
  return {.centre = on_map(pose.to_world(Vec3{0, 0, -11})),
          .level_radius_m = 28,
          .cleared = {behind_edge(-2, 34, 52)},
          .concrete = {behind_edge(-3, 24, 36)}};
}

Site build_station(const SiteSpec& spec, const Ground& ground, const RoadStyle&) {
  const Pose pose = station_pose(spec, ground.roads());
  Site site{
      .name = spec.name, .centre = pose.to_world(Vec3{0, 0, -13}), .radius_m = 28, .buildings = 1};
  const SiteFrame frame(site, pose);
  constexpr Vec3 pumps{0, 0, -11};
  add_canopy(frame.moved(pumps), spec);
  site.service_bay = pose.to_world(pumps);
  add_shop(frame.moved({0, 0, -22.5f}), spec.colour);
  add_pole_sign(frame.moved({-19.5f, 0, -5.5f}), spec);
  frame.moved({17.3f, 0, -17}, -pi / 2).street_lamp();
  return site;
}

}  // namespace lowbeam
