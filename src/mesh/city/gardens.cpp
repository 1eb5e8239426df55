#include "mesh/city/mason.hpp"

namespace lowbeam {
namespace {

constexpr float sunk_m = 0.35f;  // the land is drawn straight between its own points

// A solid run that follows the ground: two sides, a top and two ends.
void add_run(Quads& quads, const FenceBay& bay, Vec2 section_m, const Finishing& sides,
             const Finishing& top, bool has_ends) {
  const Vec3 aside = at_height(left_of(normalize(on_map(bay.to - bay.from))) * section_m.x, 0);
  const Vec3 rise = up_axis * section_m.y;
  const std::array feet{bay.from - aside, bay.to - aside, bay.to + aside, bay.from + aside};
  for (size_t i = 0; i < 4; i += has_ends ? 1 : 2) {
    const Vec3 a = feet[i];
    const Vec3 b = feet[(i + 1) % 4];
    const float u_m = wrap(dot(on_map(a), normalize(on_map(b - a))), 64);
    const Vec2 span_m{u_m, u_m + distance(a, b)};
    add_quad(quads,
             {{{a - up_axis * sunk_m, {span_m.x, -sunk_m}, 0.45f},
               {b - up_axis * sunk_m, {span_m.y, -sunk_m}, 0.45f},
               {b + rise, {span_m.y, section_m.y}},
               {a + rise, {span_m.x, section_m.y}}}},
             sides);
  }
  add_sheet(quads, {feet[0] + rise, feet[1] + rise, feet[2] + rise, feet[3] + rise}, top);
}

void add_path(const Mason& mason, Vec2 from, Vec2 to) {
  constexpr float slab_m = 0.85f;
  const Side side(from, to);
  for (int i = 0; static_cast<float>(i) * slab_m < side.width_m - 0.3f; ++i) {
    const float x_m = static_cast<float>(i) * slab_m;
    const float ground_m = mason.world.ground.height(side.on_map(x_m + slab_m / 2, 0));
    add_box(mason.mesh.quads, side, {x_m + 0.04f, ground_m - sunk_m, -0.55f},
            {x_m + slab_m - 0.04f, ground_m + 0.07f, 0.55f},
            {Fabric::Render, {0.42f, 0.38f, 0.31f}}, faces_of::block);
  }
}

// Rows of different heights, the tallest at the back.
void add_bed(const Mason& mason, Vec2 from, Vec2 to, Vec2 back, Random& random) {
  constexpr float clump_m = 1.9f;
  const int clumps = static_cast<int>(std::round(distance(from, to) / clump_m));
  const auto on_ground = [&](Vec2 spot) {
    return at_height(spot, mason.world.ground.height(spot) - 0.05f);
  };
  for (int i = 0; i < clumps; ++i) {
    const uint32_t seed = random.next();
    const Vec2 left = mix(from, to, ratio(i, clumps));
    const Vec2 right = mix(from, to, ratio(i + 1, clumps));
    const float height_m = random.between(0.7f, 1.35f);
    add_flowers(mason.mesh.quads, on_ground(left + back * 0.8f), on_ground(right), height_m, seed);
    add_flowers(mason.mesh.quads, on_ground(left), on_ground(right + back * 0.8f), height_m * 0.8f,
                seed);
  }
}

}  // namespace

void add_flowers(Quads& quads, Vec3 from, Vec3 to, float height_m, uint32_t seed) {
  constexpr std::array<Vec3, 6> petals{{{0.7f, 0.02f, 0.03f},
                                        {0.75f, 0.08f, 0.32f},
                                        {0.8f, 0.55f, 0.04f},
                                        {0.28f, 0.16f, 0.62f},
                                        {0.8f, 0.78f, 0.72f},
                                        {0.8f, 0.2f, 0.03f}}};
  add_screen(quads, from, to, height_m,
             {.fabric = Fabric::Flowers,
              .colour = petals[(seed >> 5) % petals.size()],
              .pattern = {0, 0, wrap(from.x * 7.3f + from.z * 3.1f, 50), 1}});
}

void add_fence(Quads& quads, const FenceBay& bay, int level) {
  const Vec2 section_m = fence_sections_m[static_cast<size_t>(bay.kind)];
  switch (bay.kind) {
    case FenceKind::Pickets:
    case FenceKind::Rails: {
      const bool is_white = bay.kind == FenceKind::Pickets;
      add_screen(quads, bay.from - up_axis * 0.1f, bay.to - up_axis * 0.1f, section_m.y + 0.1f,
                 {is_white ? Fabric::Pickets : Fabric::Rails,
                  is_white ? Vec3{0.72f, 0.71f, 0.67f} : Vec3{0.24f, 0.17f, 0.11f}});
      if (level > 0) return;
      add_box(quads, {on_map(bay.from), on_map(bay.to)}, {-0.06f, bay.from.y - sunk_m, -0.06f},
              {0.06f, bay.from.y + section_m.y + 0.06f, 0.06f},
              {Fabric::Render, is_white ? Vec3{0.7f} : Vec3{0.2f, 0.14f, 0.09f}}, faces_of::block);
      return;
    }
    case FenceKind::Wall: {
      constexpr Vec3 stone{0.42f, 0.36f, 0.27f};
      add_run(quads, bay, section_m, {Fabric::DryStone, stone}, {Fabric::Render, stone * 1.25f},
              level == 0);
      return;
    }
    case FenceKind::Hedge: {
      const Finishing leaves{Fabric::Hedge, {0.045f, 0.1f, 0.025f}};
      add_run(quads, bay, section_m, leaves, leaves, level == 0);
      if (level > 0) return;
      // Sprigs break its straight edges.
      const Vec3 aside = at_height(left_of(normalize(on_map(bay.to - bay.from))) * section_m.x, 0);
      for (const Vec3 shift : {aside * 1.05f, aside * -1.05f}) {
        const Vec3 lift = shift + up_axis * (section_m.y - 0.3f);
        add_screen(quads, bay.from + lift, bay.to + lift, 0.55f, {.fabric = Fabric::Flowers});
      }
    }
  }
}

void add_garden(const Mason& mason, Vec2 doorstep) {
  const House& house = *mason.edifice.house;
  if (mason.level > 0) return;
  const Vec2 gate = house.gate();
  const Vec2 forward = house.walls.forward;
  if (dot(gate - doorstep, forward) > 0.5f) add_path(mason, doorstep, gate);
  Random random{hash_pair(house.seed, 5)};
  for (const float side : {-1.0f, 1.0f}) {
    const Vec2 aside = left_of(forward) * side;
    const Vec2 start = gate - forward * 1.0f;
    if (random.chance(0.85f)) {
      add_bed(mason, start + aside * 1.1f, start + aside * (house.walls.half_m.x + 1), -forward,
              random);
    }
    const Vec2 corner = point_on(house.walls, house.walls.half_m * Vec2{side, 1}) + forward * 0.9f;
    if (random.chance(0.6f)) add_bed(mason, corner - aside * 2.4f, corner, -forward, random);
  }
}

}  // namespace lowbeam
