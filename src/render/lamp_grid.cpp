#include "render/lamp_grid.hpp"

#include "world/woods.hpp"

namespace lowbeam {
namespace {

constexpr float cell_m = 8;
constexpr float grid_reach_m = lamp_grid_side * cell_m / 2;

// Keeps the `count` things of least `remoteness`, in order, and returns the remoteness of the first
// one dropped. Fading each toward that limit means that none pops as the order changes.
template <typename Thing>
float keep_nearest(std::vector<Thing>& things, size_t count, float limit, const auto& remoteness) {
  std::erase_if(things, [&](const Thing& thing) { return remoteness(thing) >= limit; });
  std::ranges::sort(things, {}, remoteness);
  if (things.size() <= count) return limit;
  const float first_dropped = remoteness(things[count]);
  things.resize(count);
  return first_dropped;
}

struct Ball {
  Vec3 centre;
  float radius_m;
};

// The smallest that holds all that it lights.
Ball ball_round(const Lamp& lamp) {
  const float cosine = std::max(lamp.cone_cos, 0.0f);
  const bool is_narrow = square(cosine) > 0.5f;
  const float ahead_m = lamp.range_m * (is_narrow ? 0.5f / cosine : cosine);
  return {lamp.position + lamp.direction * ahead_m,
          is_narrow ? ahead_m : lamp.range_m * std::sqrt(1 - square(cosine))};
}

}  // namespace

void bin_lamps(Sight& sight, Uniforms& uniforms) {
  const Vec3 focus = sight.eye + sight.view.pose().forward() * 8.0f;
  const auto remoteness = [&](const Lamp& lamp) {
    return distance(lamp.position, focus) / lamp.range_m;
  };
  const float limit = keep_nearest(sight.lamps, sight.tier->lamps, 14, remoteness);

  const Vec2 centre = on_map(sight.eye + sight.view.pose().forward() * (grid_reach_m / 2));
  const Vec2 corner = Vec2{cell_of(centre - grid_reach_m, cell_m)} * cell_m;
  uniforms.frame.lamp_grid = {corner - on_map(sight.eye), 1 / cell_m, 0};
  uniforms.lamp_cells = {};
  uint8_t number = 0;
  for (const Lamp& lamp : sight.lamps) {
    const Ball lit = ball_round(lamp);
    const Vec2 spot = on_map(lit.centre) - corner;
    const float within_grid_m =
        grid_reach_m - cell_m - lit.radius_m - distance(on_map(lit.centre), centre);
    const float fade = ramp(limit, limit * 0.8f, remoteness(lamp)) * ramp(0, 20, within_grid_m);
    if (fade == 0 || !sight.view.sees(lit.centre, lit.radius_m)) continue;
    const bool all_round = lamp.cone_cos <= -1;
    uniforms.lamps[++number] = {{lamp.position - sight.eye, 1 / square(lamp.range_m)},
                                {lamp.colour * (lamp.candela * fade), 1.25f / (1 - lamp.cone_cos)},
                                {lamp.direction, all_round ? -3 : lamp.cone_cos}};
    // A full cell keeps the lamps that came first, which are the nearest for their size.
    for_each_cell(
        cell_of(spot - lit.radius_m, cell_m), cell_of(spot + lit.radius_m, cell_m), [&](Int2 cell) {
          const Vec2 nearest = glm::clamp(spot, Vec2{cell} * cell_m, Vec2{cell + 1} * cell_m);
          if (length_squared(nearest - spot) > square(lit.radius_m)) return;
          LampCell& list = uniforms.lamp_cells[cell.y * lamp_grid_side + cell.x];
          const auto slot = std::ranges::find(list, 0);
          if (slot != list.end()) *slot = number;
        });
  }
}

void choose_hazes(Sight& sight, float fog_density, FrameUniforms& frame) {
  constexpr float glow_per_density_m = 42;
  const auto remoteness = [&](const Haze& haze) {
    return distance(haze.position, sight.eye) / haze.radius_m;
  };
  const float limit = keep_nearest(sight.hazes, sight.tier->hazes, 90, remoteness);
  size_t count = 0;
  for (const Haze& haze : sight.hazes) {
    // A haze outlasts its lamp, so that a station is a glow before it is anything else.
    const float distance_m = distance(haze.position, sight.eye);
    const float fade =
        ramp(limit, limit * 0.7f, remoteness(haze)) *
        ramp(std::min(sight.view.reach_m(), sight.tier->woods_m) * 1.5f, 0, distance_m);
    // From within, a haze would only wash the picture out.
    const float outside = mix(0.04f, 1.0f, ease(1, 9, remoteness(haze)));
    frame.hazes[count++] = {{haze.position - sight.eye, 1 / haze.radius_m},
                            {haze.colour * (fade * outside * fog_density * glow_per_density_m), 0}};
  }
  frame.lamp_grid.w = static_cast<float>(count);
}

}  // namespace lowbeam
