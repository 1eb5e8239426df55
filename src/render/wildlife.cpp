#include "render/wildlife.hpp"

#include "core/noise.hpp"

namespace lowbeam {
namespace {

// Calls `visit(spot, land, random)` for one spot in each cell near the eye that is off the road.
void for_each_haunt(const Sight& sight, const Tiles& tiles, uint32_t seed, float cell_m,
                    float reach_m, const auto& visit) {
  const float darkness = ease(0.25f, 0.05f, sight.moment->weather.daylight);
  if (darkness == 0) return;
  const Vec2 centre = on_map(sight.eye + sight.view.pose().forward() * (reach_m * 0.8f));
  for_each_cell(
      cell_of(centre - reach_m, cell_m), cell_of(centre + reach_m, cell_m), [&](Int2 cell) {
        Random random{hash_cell(seed, cell)};
        const Vec2 spot = (Vec2{cell} + random.in_unit_square()) * cell_m;
        const float presence = darkness * ease(reach_m, reach_m * 0.7f, distance(spot, centre));
        const std::optional<Vec4> land = presence > 0 ? tiles.shape_near(spot) : std::nullopt;
        if (land && land->y > 5 && land->z > 8) visit(at_height(spot, land->x), presence, random);
      });
}

// How far through its own cycle something is, from 0 to 1.
float phase_of(double time_s, float period_s, float offset) {
  return static_cast<float>(std::fmod(time_s / period_s + offset, 1.0));
}

void gather_fireflies(const Sight& sight, const Tiles& tiles) {
  constexpr Vec3 colour{0.62f, 1.0f, 0.16f};
  const float dryness = ease(0.5f, 0.1f, sight.moment->weather.rain);
  if (dryness == 0) return;
  for_each_haunt(sight, tiles, 1, 5.8f, 30, [&](Vec3 home, float presence, Random random) {
    const float period_s = random.between(3, 6);
    const float pulse = phase_of(sight.moment->time_s, period_s, random.unit());
    const float glow = presence * dryness * ease(0, 0.15f, pulse) * ease(0.6f, 0.25f, pulse);
    if (glow == 0 || noise(7, on_map(home) / 45.0f) < 0) return;
    // Each flash is a short, rising curve.
    const Vec3 start = home + up_axis * random.between(0.5f, 2.2f);
    const Vec3 drift = random.in_cube(1.2f) * Vec3{1, 0.3f, 1};
    sight.add_glow(start + drift * pulse + up_axis * square(pulse), 0.17f, colour * (glow * 3.5f));
  });
}

void gather_eyes(const Sight& sight, const Tiles& tiles) {
  constexpr Vec3 amber{1.0f, 0.42f, 0.03f};
  constexpr float stay_s = 11;
  constexpr uint32_t packs = 3;  // each moves on at its own time
  const Pose& car = sight.moment->car.pose;
  for (uint32_t pack = 0; pack < packs; ++pack) {
    const double stays = sight.moment->time_s / stay_s + ratio(pack, packs);
    const auto stay = static_cast<float>(std::fmod(stays, 1.0));
    for_each_haunt(sight, tiles, hash_pair(pack, stays), 64, 44,
                   [&](Vec3 foot, float presence, Random random) {
                     const Vec3 head = foot + up_axis * random.between(0.75f, 1.25f);
                     const Vec3 from_car = normalize(head - car.position);
                     const float period_s = random.between(2, 4);
                     const float blink = phase_of(sight.moment->time_s, period_s, random.unit());
                     const float open = ease(0.0f, 0.03f, std::abs(blink - 0.5f) - 0.015f) *
                                        ease(0, 0.05f, stay) * ease(1, 0.95f, stay) *
                                        ease(13, 17, distance(head, car.position));
                     const float shine =
                         presence * open * ease(0.55f, 0.92f, dot(from_car, car.forward()));
                     if (shine == 0) return;
                     const Vec3 apart = at_height(left_of(on_map(from_car)), 0) * 0.11f;
                     for (const Vec3 eye : {head + apart, head - apart}) {
                       sight.add_glow(eye, 0.17f, amber * (shine * 7), 0.3f + 0.5f * open);
                     }
                   });
  }
}

}  // namespace

void gather_wildlife(const Sight& sight, const Tiles& tiles) {
  gather_fireflies(sight, tiles);
  gather_eyes(sight, tiles);
}

}  // namespace lowbeam
