#include "render/city/streets.hpp"

namespace lowbeam {
namespace {

bool shows(const Sight& sight, const Run& run) {
  return sight.shows((run.low + run.high) / 2.0f, (run.high - run.low) / 2.0f);
}

bool may_cast(const Sight& sight, const StreetTile& tile) {
  const float radius_m = length(tile.half_m);
  const auto is_in = [&](const OrthoBox* box) {
    return box != nullptr && box->holds(tile.centre, radius_m);
  };
  return is_in(sight.roofs) || is_in(sight.sun_casters) || sight.beams.sees(tile.centre, radius_m);
}

}  // namespace

StreetDrawer::StreetDrawer(QuadPool& pool, const World& world, const Tier& tier, Stage& stage,
                           Signwriter& signwriter)
    : tiles_(world, tier, pool),
      run_(stage.add_indices(run_indices())),
      ground_(&stage.add_batch(Layer::Street, run_)),
      fixtures_(stage, run_),
      furniture_(stage, signwriter, world, pool, fixtures_) {}

void StreetDrawer::gather_in_sight(const Sight& sight, const StreetTile& tile) {
  furniture_.gather(sight, tiles_, tile);
  for (const Run& run : tile.runs) {
    if (!shows(sight, run)) continue;
    if (run.layer == Layer::Street) {
      ground_->add({{run.number, 0, 0, 0}});
    } else {
      fixtures_.add(sight, run);
    }
  }
  const float strength = wakefulness(0, sight.dusk) * sight.lamp_strength;
  if (strength == 0) return;
  const float end_m = tiles_.reach_of(3);
  for (const Lamp& lamp : tile.glows) {
    const float presence = ramp(end_m, end_m * 0.7f, distance(lamp.position, sight.eye));
    if (presence == 0 || !sight.shows(lamp.position, lamp.halo_m)) continue;
    sight.add_glow(lamp.position - up_axis * 0.1f, lamp.halo_m,
                   lamp.colour * (2 * strength * presence));
  }
}

void StreetDrawer::gather(const Sight& sight) {
  tiles_.update(sight);
  for (const StreetTile* tile : tiles_.in_use()) {
    if (sight.shows(tile->centre, tile->half_m)) gather_in_sight(sight, *tile);
    furniture_.gather_fallen(sight, *tile);
    if (!may_cast(sight, *tile)) continue;
    for (const Slab& slab : tile->shelters) sight.add_proxy(slab.pose, slab.half_m);
    furniture_.gather_shadows(sight, *tile);
  }
}

void add_street_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps) {
  for (const Lamp& lamp : furnish(world, {tile}).lamps) {
    if (lamp.candela > 0) lamps.push_back(lamp);
  }
}

}  // namespace lowbeam
