#include "world/town.hpp"

#include <array>

#include "core/random.hpp"
#include "world/site_frame.hpp"

namespace lowbeam {
namespace {

constexpr float lot_width_m = 14.4f;
constexpr float pavement_m = 3.4f;
constexpr float storey_m = 2.8f;
constexpr float floor_m = 0.4f;
constexpr float lit_share = 0.45f;

// A frontage. Its frame stands on the asphalt's edge with +z toward the road.
struct Lot {
  Pose pose;
  int index = 0;  // along the street
  bool on_left = false;
  bool central = false;
};

int lots_per_side(const SiteSpec& spec) { return static_cast<int>(spec.length_m / lot_width_m); }

std::vector<Lot> lay_out_lots(const SiteSpec& spec, const RoadGraph& roads,
                              const RoadStyle& style) {
  std::vector<Lot> lots;
  const int count = lots_per_side(spec);
  for (int i = 0; i < count; ++i) {
    const float from_middle = ratio(2 * i + 1 - count, 2);
    const RoadSample& sample = roads.samples()[roads.sample_at(
        {spec.place.road, spec.place.at_m + from_middle * lot_width_m})];
    for (const bool on_left : {true, false}) {
      const Vec2 outward = on_left ? sample.left() : -sample.left();
      const Vec2 edge = sample.position + outward * (style.asphalt_width_m / 2);
      lots.push_back({{at_height(edge, sample.height_m), turn_about(up_axis, yaw_of(-outward))},
                      i,
                      on_left,
                      std::abs(from_middle) < 1.2f});
    }
  }
  return lots;
}

Material pick_walls(Random& random) {
  constexpr std::array<Material, 7> walls{{{Finish::Boards, {0.5f, 0.48f, 0.4f}},
                                           {Finish::Boards, {0.3f, 0.055f, 0.035f}},
                                           {Finish::Boards, {0.13f, 0.2f, 0.25f}},
                                           {Finish::Boards, {0.45f, 0.32f, 0.1f}},
                                           {Finish::Boards, {0.14f, 0.22f, 0.15f}},
                                           {Finish::Brick, {0.3f, 0.14f, 0.09f}},
                                           {Finish::Brick, {0.36f, 0.28f, 0.2f}}}};
  return walls[random.below(walls.size())];
}

void add_room_window(const SiteFrame& wall, Vec2 centre, Random& random) {
  const Vec3 colour = mix(sodium_light, Vec3{1.0f, 0.78f, 0.48f}, random.unit());
  const float glow = random.chance(lit_share) ? random.between(0.45f, 1.2f) : 0;
  wall.window(centre, {1.1f, 1.4f}, {Finish::Room, colour, glow}, {2, 2});
}

float window_height(int storey) { return floor_m + 1.55f + static_cast<float>(storey) * storey_m; }

// `eaves` is the middle of the walls' top, with the ridge along its z.
void add_pitched_roof(const SiteFrame& eaves, Vec2 plan_m, const Material& walls, Random& random) {
  constexpr float overhang_m = 0.5f;
  const float pitch = random.between(0.55f, 0.78f);
  const float rise_m = plan_m.x / 2 * exact::tan(pitch);
  const float slope_m = plan_m.x / 2 / exact::cos(pitch) + overhang_m;
  const float length_m = plan_m.y + 2 * overhang_m;
  const Material shingles{Finish::Shingles,
                          Vec3{0.09f, 0.085f, 0.085f} * random.between(0.7f, 1.5f)};
  eaves.gable(Vec3{0}, {plan_m.x, rise_m, plan_m.y}, walls);
  for (const float yaw : {0.0f, pi}) {
    const SiteFrame slope = eaves.moved({0, rise_m, 0}, yaw).turned(forward_axis, -pitch);
    slope.trim({slope_m / 2, 0.07f, 0}, {slope_m + 0.08f, 0.14f, length_m}, shingles);
    slope.trim({slope_m, 0.0f, 0}, {0.1f, 0.2f, length_m}, white_trim);
    for (const float end : {-0.5f, 0.5f}) {
      slope.trim({slope_m / 2, 0, end * length_m}, {slope_m, 0.22f, 0.06f}, white_trim);
    }
  }
  const Vec3 chimney{plan_m.x * 0.17f, rise_m, plan_m.y * random.spread(0.35f)};
  eaves.trim(chimney - up_axis * 0.3f, {0.6f, 2.4f, 0.8f}, {Finish::Brick, {0.25f, 0.12f, 0.08f}});
  eaves.trim(chimney + up_axis * 0.94f, {0.72f, 0.1f, 0.92f}, bare_concrete);
}

// Walls on a plinth, with windows in the sides and upstairs. `front` is the front wall's foot.
void add_shell(const SiteFrame& front, Vec2 plan_m, int storeys, const Material& walls,
               Random& random) {
  const float top_m = floor_m + static_cast<float>(storeys) * storey_m;
  front.solid({0, floor_m / 2 - 0.75f, -plan_m.y / 2},
              {plan_m.x + 0.1f, floor_m + 1.5f, plan_m.y + 0.1f}, bare_concrete);
  front.solid({0, (floor_m + top_m) / 2, -plan_m.y / 2}, {plan_m.x, top_m - floor_m, plan_m.y},
              walls);
  for (const float side : {-1.0f, 1.0f}) {
    const SiteFrame wall = front.moved({side * plan_m.x / 2, 0, -plan_m.y / 2}, side * pi / 2);
    for (const float end : {-0.5f, 0.5f}) {
      if (walls.finish == Finish::Boards) {
        wall.trim({end * plan_m.y, (floor_m + top_m) / 2, 0}, {0.18f, top_m - floor_m, 0.18f},
                  white_trim);
      }
      for (int storey = 0; storey < storeys; ++storey) {
        if (random.chance(0.75f)) {
          add_room_window(wall, {end * plan_m.y / 2, window_height(storey)}, random);
        }
      }
    }
    wall.rod({side * (0.4f - plan_m.y / 2), 0, 0.1f}, {side * (0.4f - plan_m.y / 2), top_m, 0.11f},
             0.08f, dark_metal);
  }
  for (int storey = 1; storey < storeys; ++storey) {
    for (const float x : {-0.31f, 0.0f, 0.31f}) {
      add_room_window(front, {x * plan_m.x, window_height(storey)}, random);
    }
  }
  add_room_window(front.moved({0, 0, -plan_m.y}, pi), {1, window_height(0)}, random);
}

void add_porch(const SiteFrame& front, float width_m) {
  constexpr Material deck{Finish::Boards, {0.2f, 0.14f, 0.09f}};
  front.solid({0, floor_m - 0.5f, 0.85f}, {width_m, 1.0f, 1.7f}, deck);
  front.trim({0, 0, 1.9f}, {1.5f, floor_m, 0.4f}, deck);
  front.moved({0, floor_m + 2.65f, 0})
      .turned(left_axis, 0.2f)
      .trim({0, 0, 1.0f}, {width_m + 0.4f, 0.12f, 2.1f}, {Finish::Shingles, Vec3{0.1f}});
  for (const float side : {-1.0f, 1.0f}) {
    const float x = side * (width_m / 2 - 0.1f);
    front.trim({x, floor_m + 1.15f, 1.58f}, {0.13f, 2.3f, 0.13f}, white_trim);
    front.rod({x, floor_m + 0.9f, 0}, {x, floor_m + 0.9f, 1.58f}, 0.07f, white_trim);
  }
}

// Pickets along x, with a gate in the middle.
void add_fence(const SiteFrame& line) {
  constexpr int pickets = 22;
  constexpr float run_m = 5.2f;
  for (const float side : {-1.0f, 1.0f}) {
    for (const float y : {0.3f, 0.75f}) {
      line.solid({side * (0.8f + run_m / 2), y, -0.04f}, {run_m, 0.07f, 0.05f}, white_trim);
    }
    for (int i = 0; i <= pickets; ++i) {
      line.trim({side * (0.8f + run_m * ratio(i, pickets)), 0.3f, 0}, {0.09f, 1.3f, 0.025f},
                white_trim);
    }
  }
}

void add_house(const SiteFrame& lot, Random& random) {
  const Vec2 plan_m{random.between(7.6f, 9.6f), random.between(7, 8.5f)};
  const int storeys = random.chance(0.55f) ? 2 : 1;
  const Material walls = pick_walls(random);
  const float garden_m = random.between(3.2f, 5.0f);
  const SiteFrame front = lot.moved({0, 0, -pavement_m - garden_m});
  add_shell(front, plan_m, storeys, walls, random);

  const Vec3 eaves{0, floor_m + static_cast<float>(storeys) * storey_m, -plan_m.y / 2};
  if (random.chance(0.55f)) {
    add_pitched_roof(front.moved(eaves), plan_m, walls, random);
    front.window({0, eaves.y + 0.95f}, {0.7f, 0.7f}, {Finish::Room, tungsten_light, 0}, {2, 2});
  } else {
    add_pitched_roof(front.moved(eaves, pi / 2), {plan_m.y, plan_m.x}, walls, random);
  }
  front.door(0, floor_m, {Finish::Paint, pick_walls(random).colour * 0.45f});
  for (const float x : {-0.31f, 0.31f}) {
    add_room_window(front, {x * plan_m.x, window_height(0)}, random);
  }
  add_porch(front, random.chance(0.5f) ? plan_m.x : 2.8f);
  if (random.chance(0.6f)) front.wall_lamp({0.9f, floor_m + 1.95f});
  front.trim({0, 0, (garden_m + 1.7f) / 2}, {1.2f, 0.08f, garden_m - 1.7f}, bare_concrete);
  if (random.chance(0.7f)) add_fence(lot.moved({0, 0, -pavement_m - 0.3f}));
  front.moved({plan_m.x / 2 + 0.7f, 0, -0.6f}).bin();
}

void add_shop(const SiteFrame& lot, size_t number, Random& random) {
  struct Trade {
    std::string_view name;
    std::string_view blade;
    Vec3 neon;
    bool open;
  };
  constexpr std::array<Trade, 6> trades{{{"THE OWL DINER", "EAT", {1.0f, 0.07f, 0.03f}, true},
                                         {"GENERAL STORE", "", tungsten_light, true},
                                         {"ROPE & TIMBER", "", tungsten_light, false},
                                         {"HALFWAY INN", "ROOMS", {1.0f, 0.3f, 0.03f}, true},
                                         {"THE LAST LAMP", "BAR", {1.0f, 0.08f, 0.12f}, true},
                                         {"POST OFFICE", "", tungsten_light, false}}};
  const Trade& trade = trades[number % trades.size()];
  const Vec2 plan_m{random.between(9.6f, 11), 9};
  const Material walls = pick_walls(random);
  const SiteFrame front = lot.moved({0, 0, -pavement_m});
  add_shell(front, plan_m, 2, walls, random);

  const float top_m = floor_m + 2 * storey_m;
  add_pitched_roof(front.moved({0, top_m, -plan_m.y / 2}, pi / 2), {plan_m.y, plan_m.x}, walls,
                   random);
  const Material glass{Finish::Shop, {1.0f, 0.7f, 0.38f}, trade.open ? 0.75f : 0.0f};
  for (const float x : {-0.29f, 0.29f}) {
    front.window({x * plan_m.x, 1.6f}, {3.2f, 1.7f}, glass, {3, 1});
  }
  front.door(0, 0.2f, {Finish::Paint, trade.neon * 0.1f});
  front.solid({0, 0, 0.25f}, {1.6f, 0.4f, 0.5f}, bare_concrete);
  front.trim({0, 3.35f, 0.08f}, {plan_m.x - 0.6f, 0.8f, 0.16f}, dark_metal);
  front.sign({0, 3.35f, 0.18f}, {7, 0.7f}, trade.name, trade.neon, trade.open ? 6 : 0);

  constexpr int stripes = 21;
  const SiteFrame awning = front.moved({0, 2.92f, 0}).turned(left_axis, 0.3f);
  for (int i = 0; i < stripes; ++i) {
    const float width_m = (plan_m.x - 0.6f) / stripes;
    awning.trim({static_cast<float>(2 * i + 1 - stripes) * width_m / 2, 0, 0.65f},
                {width_m, 0.04f, 1.3f},
                i % 2 == 0 ? Material{Finish::Paint, trade.neon * 0.3f} : white_trim);
  }
  if (trade.blade.empty()) return;
  const SiteFrame blade = front.moved({plan_m.x / 2 - 0.4f, 4.7f, 1.15f});
  blade.trim(Vec3{0}, {0.16f, 1.0f, 2.1f}, dark_metal);
  for (const float yaw : {pi / 2, -pi / 2}) {
    blade.moved(Vec3{0}, yaw).sign({0, 0, 0.1f}, {1.85f, 0.9f}, trade.blade, trade.neon, 12);
  }
  blade.lamp({.position = {0, 0, 0.6f},
              .colour = trade.neon,
              .candela = 26,
              .range_m = 11,
              .cone_cos = -1});
  blade.haze({Vec3{0}, trade.neon * 0.7f, 1.6f});
}

void add_name_board(const SiteFrame& at, std::string_view name) {
  for (const float x : {-1.0f, 1.0f}) at.column({x, -0.5f, -0.08f}, 0.05f, 2.6f, white_trim);
  at.trim({0, 1.7f, 0}, {2.7f, 0.85f, 0.04f}, white_trim);
  at.trim({0, 1.7f, 0.01f}, {2.58f, 0.73f, 0.04f}, {Finish::Paint, {0.015f, 0.09f, 0.05f}});
  at.sign({0, 1.7f, 0.045f}, {2.3f, 0.55f}, name, Vec3{0.85f}, 0);
}

}  // namespace

Plot plan_town(const SiteSpec& spec, const RoadGraph& roads, const RoadStyle& style) {
  Plot plot{.centre = roads.samples()[roads.sample_at(spec.place)].position,
            .level_radius_m = spec.length_m / 2 + 4};
  for (const Lot& lot : lay_out_lots(spec, roads, style)) {
    const auto behind_edge = [&](float from_m, float to_m, float width_m) {
      return Rectangle{on_map(lot.pose.to_world(Vec3{0, 0, -(from_m + to_m) / 2})),
                       on_map(lot.pose.forward()), Vec2{width_m, to_m - from_m} / 2.0f};
    };
    plot.cleared.push_back(behind_edge(0, 20, lot_width_m + 4));
    plot.concrete.push_back(behind_edge(-2, pavement_m, lot_width_m + 4));
  }
  return plot;
}

Site build_town(const SiteSpec& spec, const Ground& ground, const RoadStyle& style) {
  const RoadSample& middle = ground.roads().samples()[ground.roads().sample_at(spec.place)];
  Site site{.name = spec.name,
            .centre = at_height(middle.position, middle.height_m),
            .radius_m = spec.length_m / 2 + 22};
  Random random{static_cast<uint32_t>(hash_bytes(std::as_bytes(std::span(spec.name))))};
  size_t shops = 0;
  for (const Lot& lot : lay_out_lots(spec, ground.roads(), style)) {
    const SiteFrame frame(site, lot.pose);
    if (lot.central) {
      add_shop(frame, shops++, random);
    } else {
      add_house(frame, random);
    }
    ++site.buildings;
    if (lot.index % 4 == (lot.on_left ? 2 : 0)) {
      frame.moved({lot_width_m / 2, 0, -1.5f}).street_lamp();
    }
    // Each way in has a board on the driver's right.
    if (lot.index == (lot.on_left ? lots_per_side(spec) - 1 : 0)) {
      add_name_board(frame.moved({lot_width_m * 0.75f, 0, -3.8f}, pi / 2), spec.name);
    }
  }
  site.hazes.push_back(
      {site.centre + up_axis * 3.0f, sodium_light * 0.06f, spec.length_m / 4, 0.6f});
  return site;
}

}  // namespace lowbeam
