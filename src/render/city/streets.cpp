#include "render/city/streets.hpp"

#include <utility>

#include "core/random.hpp"

namespace lowbeam {

StreetDrawer::StreetDrawer(QuadPool& pool, const World& world, const Tier& tier, Stage& stage,
                           Signwriter& signwriter)
    : tiles_(world, tier, pool),
      run_(stage.add_indices(run_indices())),
      ground_(&stage.add_kept_batch(Layer::Street, run_)),
      fixtures_(stage, run_, true),
      furniture_(stage, signwriter, world, pool, fixtures_, {stage, run_}) {}

void StreetDrawer::set_world(const World& world, const std::optional<Rectangle>& changed) {
  tiles_.set_world(world, changed);
  renewals_.reset();
}

// A hash of the tiles in view and the props that have fallen, in any order.
uint32_t StreetDrawer::contents(const Sight& sight, const Vantage& vantage) const {
  uint32_t sum = 0;
  for (const StreetTile* tile : tiles_.in_use()) {
    if (vantage.faces(tile->centre, tile->half_m)) sum += hash_pair(1, tile->serial);
  }
  for (const PropSnapshot& prop : sight.moment->props) sum += hash_pair(2, prop.id);
  return sum;
}

void StreetDrawer::choose(const Sight& sight, const Vantage& vantage) {
  ground_->restart();
  fixtures_.restart();
  furniture_.forget_chosen();
  glows_.clear();
  for (const StreetTile* tile : tiles_.in_use()) {
    if (!vantage.shows(tile->centre, tile->half_m)) continue;
    furniture_.choose(sight, vantage, tiles_, *tile);
    for (const Run& run : tile->runs) {
      if (!vantage.shows((run.low + run.high) / 2.0f, (run.high - run.low) / 2.0f)) continue;
      if (run.layer == Layer::Street) {
        ground_->add({{run.number, 0, 0, 0}});
      } else {
        fixtures_.add(run);
      }
    }
    for (const Lamp& lamp : tile->glows) {
      if (vantage.shows(lamp.position, Vec3{lamp.halo_m})) glows_.push_back(&lamp);
    }
  }
}

void StreetDrawer::add_glows(const Sight& sight) const {
  const float strength = sight.street_lamps();
  if (strength == 0) return;
  const float end_m = tiles_.reach_of(3);
  for (const Lamp* lamp : glows_) {
    const float presence = ramp(end_m, end_m * 0.7f, distance(lamp->position, sight.eye));
    sight.add_glow(lamp->position - up_axis * 0.1f, lamp->halo_m,
                   lamp->colour * (2 * strength * presence));
  }
}

void StreetDrawer::gather(const Sight& sight, const Vantage& vantage) {
  const bool has_moved = std::exchange(renewals_, vantage.renewals()) != vantage.renewals();
  if (has_moved || !tiles_.is_settled()) tiles_.update(sight);
  const uint32_t now = contents(sight, vantage);
  if (std::exchange(contents_, now) != now || has_moved) choose(sight, vantage);
  furniture_.gather(sight);
  add_glows(sight);
  for (const StreetTile* tile : tiles_.in_use()) {
    furniture_.gather_fallen(sight, *tile);
    if (!sight.may_cast(tile->centre, length(tile->half_m))) continue;
    for (const Slab& slab : tile->shelters) sight.add_proxy(slab.pose, slab.half_m);
    furniture_.gather_shadows(sight, *tile);
  }
}

bool StreetDrawer::work_ahead(const Sight& sight) {
  if (!tiles_.is_settled()) tiles_.update(sight);
  return !tiles_.is_settled();
}

void add_street_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps) {
  for (const Lamp& lamp : furnish(world, {tile}).lamps) {
    if (lamp.candela > 0) lamps.push_back(lamp);
  }
}

}  // namespace lowbeam
