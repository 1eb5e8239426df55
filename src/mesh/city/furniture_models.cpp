#include "mesh/city/furniture_models.hpp"

#include "core/random.hpp"
#include "mesh/city/workshop.hpp"

namespace lowbeam {
namespace {

constexpr Finishing galvanised{Fabric::Steel, {0.2f, 0.21f, 0.22f}};
constexpr Finishing iron{Fabric::Steel, {0.025f, 0.028f, 0.03f}};
constexpr Finishing black{Fabric::Paint, Vec3{0.012f}};
constexpr Finishing coloured{.colour = Vec3{1}, .tinted = true};
constexpr Finishing timber{Fabric::Paint, {0.2f, 0.11f, 0.05f}};
constexpr Finishing concrete{Fabric::Concrete, Vec3{0.26f}};
constexpr Finishing bulb{Fabric::Lamp, Vec3{1}, 14, true};
// A faint glow stands for the way that these throw light back.
constexpr Finishing sign_white{Fabric::Lamp, Vec3{0.7f}, 0.12f};
constexpr Finishing sign_red{Fabric::Lamp, {0.6f, 0.02f, 0.02f}, 0.2f};
constexpr Finishing sign_blue{Fabric::Lamp, {0.02f, 0.1f, 0.55f}, 0.2f};
constexpr float lens_front_m = 0.135f;

Quat about_face() { return turn_about(up_axis, pi); }

void lamp_arm(Workshop& shop, float side) {
  const auto at = [side](Vec3 point) { return point * Vec3{1, 1, side}; };
  constexpr std::array<Vec3, 4> bend{
      {{0, 7.4f, 0}, {0, 7.95f, 0.2f}, {0, 8.3f, 0.8f}, {0, 8.44f, 2.1f}}};
  for (size_t i = 1; i < bend.size(); ++i) {
    shop.rod(at(bend[i - 1]), at(bend[i]), Vec2{0.055f}, 4, galvanised);
  }
  shop.box(at(street_lamp_bulb + up_axis * 0.13f), {0.17f, 0.06f, 0.48f}, galvanised);
  shop.box(at(street_lamp_bulb + up_axis * 0.04f), {0.12f, 0.035f, 0.33f}, bulb);
}

void street_lamp(Workshop& shop) {
  shop.turn({}, {{0.14f, 0}, {0.13f, 1.0f}, {0.09f, 1.1f}}, 6, galvanised);
  shop.rod({0, 1.1f, 0}, {0, 7.45f, 0}, {0.095f, 0.06f}, 6, galvanised);
  lamp_arm(shop, 1);
}

void twin_lamp(Workshop& shop) {
  street_lamp(shop);
  lamp_arm(shop, -1);
}

void lantern(Workshop& shop) {
  shop.turn({}, {{0.15f, 0}, {0.11f, 0.8f}, {0.055f, 1.0f}, {0.04f, 3.55f}, {0.13f, 3.7f}}, 6,
            iron);
  shop.turn({}, {{0.12f, 3.7f}, {0.21f, 4.15f}}, 6, {Fabric::Lamp, Vec3{1}, 6, true});
  shop.turn({}, {{0.2f, 4.13f}, {0.3f, 4.16f}, {0.06f, 4.38f}, {0, 4.6f}}, 6, iron);
}

void flood_mast(Workshop& shop) {
  shop.turn({}, {{0.55f, 0}, {0.55f, 0.9f}, {0.3f, 0.95f}}, 8,
            {Fabric::Stripes, {0.6f, 0.4f, 0.02f}});
  shop.rod({0, 0.9f, 0}, {0, 24, 0}, {0.32f, 0.16f}, 6, galvanised);
  shop.turn({}, {{0.2f, 23.9f}, {1.3f, 24}, {0, 24.5f}}, 6, galvanised);
  for (int i = 0; i < 3; ++i) {
    const Quat out = turn_about(up_axis, 2 * pi * ratio(i, 3));
    shop.box({flood_mast_bulb + out * forward_axis, out}, {0.5f, 0.25f, 0.2f}, bulb);
  }
}

void signal_pole(Workshop& shop) {
  shop.turn({}, {{0.18f, 0}, {0.17f, 0.5f}, {0.12f, 0.6f}, {0.09f, signal_arm_height_m + 0.9f}}, 6,
            iron);
  shop.box({0, 1.15f, 0.15f}, {0.07f, 0.11f, 0.05f}, {Fabric::Paint, {0.6f, 0.4f, 0.02f}});
}

void signal_arm(Workshop& shop) {
  shop.rod({0, signal_arm_height_m - 0.15f, 0}, {0, signal_arm_height_m, 1}, {0.08f, 0.05f}, 5,
           iron);
  shop.wire({0, signal_arm_height_m + 0.85f, 0}, {0, signal_arm_height_m, 0.65f}, 0.012f,
            {Fabric::Wire, iron.colour});
}

void signal_head(Workshop& shop) {
  shop.box(Vec3{0}, {0.18f, 0.53f, 0.12f}, black);
  shop.box({0, 0, -0.06f}, {0.31f, 0.66f, 0.012f}, black);
  for (const float place : {-1.0f, 0.0f, 1.0f}) {
    const Vec3 centre{0, place * signal_lens_gap_m, lens_front_m - 0.008f};
    shop.disc({centre}, 0.125f, 8,
              {Fabric::Steel, {0.03f + 0.02f * place, 0.03f - 0.02f * place, 0.01f}});
    shop.box(centre + Vec3{0, 0.14f, 0.1f}, {0.14f, 0.006f, 0.1f}, black);
  }
}

// Returns the pose of each layer of its face.
auto sign_post(Workshop& shop, int sides, float radius_m, const Finishing& rim) {
  shop.rod(Vec3{0}, {0, 2.85f, 0}, Vec2{0.038f}, 5, galvanised);
  const auto layer = [](float number) { return Pose{{0, 2.55f, 0.045f + 0.004f * number}}; };
  shop.disc({layer(0).position, about_face()}, radius_m, sides, galvanised);
  shop.disc(layer(0), radius_m, sides, rim);
  return layer;
}

void speed_sign(Workshop& shop) {
  const auto layer = sign_post(shop, 14, 0.34f, sign_red);
  shop.disc(layer(1), 0.26f, 14, sign_white);
  // The strokes of 40: a middle and a half size for each.
  for (const Vec4 stroke : {Vec4{-0.06f, 0, 0.018f, 0.12f},
                            {-0.16f, 0.04f, 0.018f, 0.08f},
                            {-0.1f, -0.035f, 0.078f, 0.018f},
                            {0.04f, 0, 0.018f, 0.11f},
                            {0.15f, 0, 0.018f, 0.11f},
                            {0.095f, 0.105f, 0.055f, 0.018f},
                            {0.095f, -0.105f, 0.055f, 0.018f}}) {
    shop.plate({layer(2).position + Vec3{stroke.x, stroke.y, 0}}, {stroke.z, stroke.w}, black);
  }
}

void give_way_sign(Workshop& shop) {
  shop.disc(sign_post(shop, 3, 0.5f, sign_red)(1), 0.32f, 3, sign_white);
}

void no_stopping_sign(Workshop& shop) {
  const auto layer = sign_post(shop, 14, 0.3f, sign_red);
  shop.disc(layer(1), 0.23f, 14, sign_blue);
  for (const float lean : {-pi / 4, pi / 4}) {
    shop.plate({layer(2).position, turn_about(forward_axis, lean)}, {0.03f, 0.24f}, sign_red);
  }
}

void gantry(Workshop& shop) {
  constexpr int bays = 10;
  const Finishing lattice{Fabric::Wire, galvanised.colour};
  for (const float x : {-0.5f, 0.5f}) {
    shop.box({x, gantry_height_m / 2, 0}, {0.008f, gantry_height_m / 2 + 0.6f, 0.18f}, galvanised);
  }
  for (const float rise_m : {-0.5f, 0.5f}) {
    shop.box({0, gantry_height_m + rise_m, 0}, {0.5f, 0.07f, 0.07f}, galvanised);
  }
  for (int i = 0; i < 2 * bays; ++i) {
    const float rise_m = i % 2 == 0 ? 0.5f : -0.5f;
    shop.wire({ratio(i - bays, 2 * bays), gantry_height_m + rise_m, 0},
              {ratio(i + 1 - bays, 2 * bays), gantry_height_m - rise_m, 0}, 0.035f, lattice);
  }
}

void hydrant(Workshop& shop) {
  constexpr Finishing red{Fabric::Paint, {0.5f, 0.03f, 0.02f}};
  shop.turn({},
            {{0.16f, 0}, {0.1f, 0.08f}, {0.1f, 0.56f}, {0.14f, 0.6f}, {0.08f, 0.73f}, {0, 0.8f}}, 7,
            red);
  shop.beam({-0.18f, 0.46f, 0}, {0.18f, 0.46f, 0}, 0.045f, red);
  shop.beam({0, 0.38f, 0}, {0, 0.38f, 0.17f}, 0.06f, galvanised);
}

void vending(Workshop& shop) {
  constexpr Finishing casing{.colour = Vec3{0.22f}, .tinted = true};
  constexpr Finishing lit_panel{Fabric::Lamp, Vec3{0.8f}, 1.6f, true};
  constexpr float front_m = 0.335f;
  shop.box({0, 0.05f, 0}, {0.47f, 0.05f, 0.3f}, black);
  shop.box({0, 0.95f, -0.03f}, {0.5f, 0.85f, 0.3f}, casing);
  shop.box({0, 0.96f, 0.3f}, {0.52f, 0.86f, 0.03f}, iron);
  shop.box({0, 1.84f, 0.03f}, {0.53f, 0.02f, 0.38f}, galvanised);
  shop.plate({{-0.09f, 1.17f, front_m}}, {0.37f, 0.41f}, {Fabric::Shelves, {0.8f, 0.92f, 1}, 1.1f});
  shop.plate({{0, 1.7f, front_m}}, {0.46f, 0.07f}, {Fabric::Lamp, Vec3{1}, 4, true});
  shop.plate({{-0.09f, 0.6f, front_m}}, {0.37f, 0.11f}, lit_panel);
  shop.plate({{0.4f, 1.15f, front_m}}, {0.07f, 0.3f}, galvanised);
  shop.plate({{0.4f, 1.37f, front_m + 0.005f}}, {0.045f, 0.025f},
             {Fabric::Burning, {0.1f, 1, 0.3f}, 2});
  shop.box({-0.05f, 0.29f, front_m}, {0.33f, 0.08f, 0.015f}, galvanised);
  for (const float side : {-1.0f, 1.0f}) {
    const Quat sideways = turn_about(up_axis, side * pi / 2);
    shop.plate({{side * 0.503f, 1.25f, -0.03f}, sideways}, {0.2f, 0.42f}, lit_panel);
    shop.disc({{side * 0.507f, 1.42f, -0.03f}, sideways}, 0.14f, 10,
              {Fabric::Lamp, Vec3{0.8f}, 1.2f});
    shop.plate({{side * 0.507f, 1.05f, -0.03f}, sideways}, {0.15f, 0.03f}, black);
  }
}

void cabinet(Workshop& shop) {
  constexpr Finishing green{Fabric::Paint, {0.07f, 0.1f, 0.085f}};
  shop.box({0, 0.6f, 0}, {0.48f, 0.6f, 0.2f}, green);
  shop.box({0, 1.22f, 0}, {0.52f, 0.025f, 0.24f}, green);
  shop.plate({{0, 0.62f, 0.203f}}, {0.006f, 0.52f}, black);
  shop.disc({{0.22f, 0.9f, 0.203f}, turn_about(forward_axis, pi)}, 0.1f, 3,
            {Fabric::Paint, {0.7f, 0.5f, 0.02f}});
}

void shelter(Workshop& shop) {
  shop.box({{0, 2.5f, 0.55f}, turn_about(left_axis, -0.07f)}, {2.05f, 0.05f, 0.8f}, iron);
  shop.box({0, 2.42f, 0.5f}, {1.5f, 0.02f, 0.04f}, {Fabric::Lamp, {0.8f, 0.9f, 1}, 7});
  for (const float x : {-1.9f, 0.55f, 1.9f}) shop.beam({x, 0, 0}, {x, 2.45f, 0}, 0.04f, iron);
  shop.box({-0.68f, 0.5f, 0.2f}, {1.1f, 0.025f, 0.17f}, timber);
  shop.box({-0.68f, 1.0f, 0}, {1.2f, 0.09f, 0.02f}, timber);
  shop.box({1.22f, 1.3f, 0}, {0.62f, 0.95f, 0.05f}, {Fabric::Lamp, Vec3{1}, 2.2f, true});
  shop.box({1.22f, 0.72f, 0}, {0.5f, 0.07f, 0.055f}, black);
  shop.disc({{1.22f, 1.5f, 0.055f}}, 0.42f, 12, {Fabric::Lamp, {1, 0.9f, 0.8f}, 2.5f});
}

void cable_pole(Workshop& shop) {
  shop.rod(Vec3{0}, {0, 9, 0}, {0.15f, 0.1f}, 6, concrete);
  shop.rod({0, 0.3f, 0}, {0, 1.7f, 0}, {0.155f, 0.148f}, 6, {Fabric::Stripes, {0.6f, 0.4f, 0.02f}});
  for (const float y : {7.7f, 8.5f}) shop.beam({0, y, -0.7f}, {0, y, 0.7f}, 0.04f, iron);
  shop.turn({{0.36f, 6.3f, 0}}, {{0, 0}, {0.24f, 0.03f}, {0.24f, 0.75f}, {0, 0.85f}}, 6,
            galvanised);
}

constexpr int tree_limbs = 6;
constexpr Vec3 tree_fork{0.05f, 2.7f, 0};

Vec3 limb_tip(int limb) {
  return tree_fork + at_height(direction_of(2.4f * static_cast<float>(limb)) *
                                   (1.5f - 0.22f * static_cast<float>(limb)),
                               1.3f + 0.42f * static_cast<float>(limb));
}

void tree(Workshop& shop) {
  constexpr Finishing bark{Fabric::Bark, {0.075f, 0.062f, 0.05f}};
  shop.disc({{0, 0.012f, 0}, turn_about(left_axis, -pi / 2)}, 0.62f, 8, black);
  shop.rod(Vec3{0}, tree_fork + up_axis * 0.15f, {0.19f, 0.13f}, 7, bark);
  for (int i = 0; i < tree_limbs; ++i) shop.rod(tree_fork, limb_tip(i), {0.09f, 0.025f}, 3, bark);
}

void vent(Workshop& shop) {
  shop.box({0, 0, 0}, {0.55f, 0.012f, 0.35f}, {Fabric::Ribs, Vec3{0.03f}});
}

void mooring(Workshop& shop) {
  shop.turn({}, {{0.3f, 0}, {0.18f, 0.12f}, {0.17f, 0.42f}, {0.28f, 0.52f}, {0, 0.62f}}, 8, iron);
}

// A gantry for ships, with its boom out over the water.
void crane(Workshop& shop) {
  constexpr float boom_m = 33;
  constexpr Vec3 apex{0, 54, crane_legs_m.y};
  const Finishing stay{Fabric::Wire, Vec3{0.2f}};
  for (const float side : {-1.0f, 1.0f}) {
    const float x = side * crane_legs_m.x;
    const float z = crane_legs_m.y;
    for (const float end : {-z, z}) {
      shop.box({x, boom_m / 2, end}, {0.7f, boom_m / 2, 0.7f}, coloured);
      shop.box({x, 0.9f, end}, {1.6f, 0.9f, 0.9f}, {Fabric::Stripes, {0.6f, 0.4f, 0.02f}});
      shop.beam({x, boom_m, end}, apex, 0.35f, coloured);
      shop.box({x * 0.6f, boom_m - 1.3f, end}, {0.6f, 0.2f, 0.5f},
               {Fabric::Lamp, {1, 0.8f, 0.55f}, 20});
    }
    for (const float y : {12.0f, boom_m}) shop.beam({x, y, -z}, {x, y, z}, 0.65f, coloured);
    shop.beam({x, 12, -z}, {x, boom_m, z}, 0.4f, coloured);
    shop.beam({-crane_legs_m.x, boom_m, side * z}, {crane_legs_m.x, boom_m, side * z}, 0.8f,
              coloured);
    shop.box({side * 2.2f, boom_m + 1.6f, 14}, {0.5f, 1.0f, 39}, coloured);
    for (const float reach_m : {-24.0f, 28.0f, 49.0f}) {
      shop.wire(apex, {side * 2.2f, boom_m + 2.5f, reach_m}, 0.12f, stay);
    }
    shop.wire({side * 2, boom_m, 22}, {side * 4, 19, 22}, 0.05f, stay);
  }
  shop.box({0, boom_m + 5, -14}, {4, 2.4f, 6}, {Fabric::Ribs, Vec3{0.55f}});
  shop.box({0, boom_m - 0.8f, 20}, {1.5f, 1.3f, 1.8f}, {Fabric::Paint, Vec3{0.55f}});
  shop.box({0, boom_m - 0.9f, 20.3f}, {1.55f, 0.5f, 1.55f}, {Fabric::Lamp, {0.6f, 0.9f, 1}, 2});
  shop.box({0, 18.7f, 22}, {6, 0.3f, 1.2f}, {Fabric::Paint, {0.6f, 0.4f, 0.02f}});
  for (const Vec3 top : {apex + up_axis, Vec3{0, boom_m + 3, 52.5f}}) {
    shop.box(top, Vec3{0.4f}, {Fabric::Lamp, {1, 0.03f, 0.02f}, 20});
  }
}

void bin(Workshop& shop) {
  shop.turn({}, {{0, 0}, {0.22f, 0.02f}, {0.26f, 0.72f}}, 8, coloured);
  shop.turn({}, {{0.24f, 0.72f}, {0.24f, 0.82f}}, 8, black);
  shop.turn({}, {{0.28f, 0.82f}, {0.2f, 0.91f}, {0, 0.94f}}, 8, galvanised);
}

void bollard(Workshop& shop) {
  shop.turn({}, {{0.13f, 0}, {0.125f, 0.12f}, {0.09f, 0.16f}, {0.08f, 0.64f}}, 8, iron);
  shop.turn({}, {{0.083f, 0.64f}, {0.083f, 0.68f}}, 8, {Fabric::Lamp, {0.7f, 0.4f, 0.05f}, 0.8f});
  shop.turn({}, {{0.08f, 0.68f}, {0.115f, 0.74f}, {0.11f, 0.83f}, {0.065f, 0.885f}, {0, 0.9f}}, 8,
            iron);
}

void bench(Workshop& shop) {
  for (const float z : {-0.06f, 0.16f}) shop.box({0, 0.44f, z}, {0.85f, 0.02f, 0.1f}, timber);
  for (const float y : {0.6f, 0.77f}) shop.box({0, y, -0.21f}, {0.85f, 0.065f, 0.02f}, timber);
  for (const float x : {-0.68f, 0.68f}) {
    shop.beam({x, 0, -0.25f}, {x, 0.82f, -0.25f}, 0.025f, iron);
    shop.box({x, 0.21f, 0.05f}, {0.025f, 0.21f, 0.17f}, iron);
  }
}

void cone(Workshop& shop) {
  constexpr Finishing orange{Fabric::Lamp, {0.85f, 0.14f, 0.01f}, 0.1f};
  shop.box({0, 0.02f, 0}, {0.19f, 0.02f, 0.19f}, black);
  shop.turn({}, {{0.14f, 0.04f}, {0.095f, 0.32f}}, 8, orange);
  shop.turn({}, {{0.095f, 0.32f}, {0.062f, 0.5f}}, 8, sign_white);
  shop.turn({}, {{0.062f, 0.5f}, {0.02f, 0.72f}}, 8, orange);
}

void trestle(Workshop& shop) {
  for (const float y : {0.5f, 0.85f}) {
    shop.box({0, y, 0}, {0.75f, 0.1f, 0.015f}, {Fabric::Stripes, {0.8f, 0.55f, 0.03f}});
  }
  for (const Vec2 foot : {Vec2{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
    shop.rod({foot.x * 0.65f, 0, foot.y * 0.25f}, {foot.x * 0.65f, 1, 0}, Vec2{0.025f}, 3,
             galvanised);
  }
  shop.box({0.65f, 1.06f, 0}, {0.07f, 0.07f, 0.03f}, {Fabric::Lamp, {1, 0.4f, 0.02f}, 9});
}

// Of slats, stained in its colour, round a heap of fruit.
void crate(Workshop& shop) {
  constexpr Finishing slat{.colour = Vec3{0.16f}, .tinted = true};
  const Vec3 half_m = kind_of(Furniture::Crate).half_m;
  shop.box({0, 0.19f, 0}, half_m - Vec3{0.02f, 0.03f, 0.02f}, black);
  for (const float y : {0.06f, 0.2f, 0.34f})
    shop.box({0, y, 0}, {half_m.x - 0.01f, 0.048f, half_m.z - 0.01f}, slat);
  for (const Vec2 corner : {Vec2{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}) {
    const Vec2 foot = corner * (on_map(half_m) - 0.02f);
    shop.beam(at_height(foot, 0), at_height(foot, 2 * half_m.y), 0.022f, timber);
    shop.turn({at_height(foot * 0.45f, 0.38f)}, {{0.11f, 0}, {0.09f, 0.06f}, {0, 0.09f}}, 4,
              {Fabric::Paint, {0.6f, 0.2f, 0.02f}});
  }
}

void sack(Workshop& shop) {
  shop.turn({}, {{0, 0}, {0.3f, 0.06f}, {0.31f, 0.3f}, {0.04f, 0.52f}, {0.09f, 0.62f}}, 7,
            {Fabric::Steel, {0.012f, 0.016f, 0.02f}});
}

}  // namespace

Quads make_furniture(Furniture kind) {
  constexpr std::array<void (*)(Workshop&), furniture_kinds> makers{
      street_lamp, twin_lamp,  lantern,       flood_mast,       signal_pole, signal_arm,
      signal_head, speed_sign, give_way_sign, no_stopping_sign, gantry,      hydrant,
      vending,     cabinet,    shelter,       cable_pole,       tree,        vent,
      mooring,     crane,      bin,           bollard,          bench,       cone,
      trestle,     crate,      sack};
  Workshop shop;
  makers[static_cast<size_t>(kind)](shop);
  return std::move(shop.quads);
}

Quads make_lit_lens() {
  Workshop shop;
  shop.disc({{0, 0, lens_front_m}}, 0.125f, 10, {Fabric::Burning, Vec3{1}, 7, true});
  return std::move(shop.quads);
}

Mesh make_street_tree_crown() {
  constexpr int cards_per_limb = 10;
  const Vec3 heart = tree_fork + up_axis * 1.9f;
  Mesh mesh;
  Random random{7};
  for (int i = 0; i < tree_limbs * cards_per_limb; ++i) {
    const Vec3 along = mix(tree_fork, limb_tip(i % tree_limbs), random.between(0.55f, 1.1f));
    const Vec3 root = along + random.in_cube(0.62f) + up_axis * 0.3f;
    const Vec3 out = normalize(root - heart + random.in_cube(1.3f));
    const Quat turn = facing(out) * turn_about(forward_axis, random.spread(pi));
    const float size_m = random.between(1.5f, 2.1f);
    const Vec3 green = Vec3{0.052f, 0.09f, 0.028f} * random.between(0.65f, 1.3f);
    add_grid(mesh, 1, 1, [&](int column, int row) {
      const Vec2 uv{column, row};
      const Vec3 position = root + turn * Vec3{uv - 0.5f, 0} * size_m;
      Skin skin = skin_of(0, green);
      skin.openness = to_byte(0.35f + 0.25f * distance(position, heart));
      skin.strength = to_byte(0.05f + 0.12f * uv.y);
      return Vertex{position, normalize(position - heart + up_axis), uv, skin};
    });
  }
  return mesh;
}

}  // namespace lowbeam
