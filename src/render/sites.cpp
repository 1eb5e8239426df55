#include "render/sites.hpp"

#include "mesh/props.hpp"

namespace lowbeam {

namespace {

constexpr float smallest_roof_m2 = 0.04f;

std::vector<Rectangle> footprints_of(const Site& site) {
  std::vector<Rectangle> footprints;
  for (const Part& part : site.parts) {
    const bool stands_on_ground = part.pose.position.y - part.half_m.y < site.centre.y + 0.3f;
    if (part.solid && stands_on_ground && std::min(part.half_m.x, part.half_m.z) > 0.2f) {
      footprints.push_back(
          {on_map(part.pose.position), on_map(part.pose.forward()), on_map(part.half_m)});
    }
  }
  return footprints;
}

}  // namespace

SiteDrawer::SiteDrawer(Stage& stage, Signwriter& signwriter, std::span<const Site> sites) {
  for (const Site& site : sites) {
    const gpu::IndexRange indices = stage.add_mesh(make_site(site));
    entries_.push_back(
        {&site, &stage.add_batch(Layer::Solid, indices, Seen::ByEyeAndMirror),
         &stage.add_batch(Layer::Lettering, signwriter.write(site.signs, site.centre),
                          Seen::ByEyeAndMirror),
         &stage.add_batch(Layer::Caster, indices, Seen::ByBeams),
         &stage.add_batch(Layer::Caster, indices, Seen::BySun),
         &stage.add_batch(Layer::Caster, make_site(site, smallest_roof_m2), Seen::ByRain),
         footprints_of(site)});
  }
}

void SiteDrawer::gather_lights(Sight& sight, const Site& site) {
  const float beyond_m = distance(site.centre, sight.eye) - site.radius_m;
  const float reach_m = std::min(sight.view.reach_m(), sight.tier->woods_m);
  if (sight.dusk == 0 || beyond_m > 2 * reach_m) return;
  for (Haze haze : site.hazes) {
    haze.colour *= wakefulness(haze.wakes_at, sight.dusk) * sight.lamp_strength;
    sight.hazes.push_back(haze);
  }
  if (beyond_m > reach_m) return;
  for (Lamp lamp : site.lamps) {
    lamp.colour *= wakefulness(lamp.wakes_at, sight.dusk) * sight.lamp_strength;
    if (lamp.colour.r == 0) continue;
    sight.lamps.push_back(lamp);
    if (lamp.halo_m > 0) {
      sight.add_glow(lamp.position - lamp.direction * 0.25f, lamp.halo_m, lamp.colour * 1.2f);
    }
  }
}

void SiteDrawer::gather(Sight& sight) const {
  for (const Entry& entry : entries_) {
    const Site& site = *entry.site;
    gather_lights(sight, site);
    if (distance(site.centre, sight.eye) > sight.tier->woods_m) continue;
    const auto add_if = [&](bool wanted, Batch* batch) {
      if (wanted) batch->add_model(site.centre - sight.eye, {1, 0, 0, 0});
    };
    const auto is_in = [&](const OrthoBox* box) {
      return box != nullptr && box->holds(site.centre, site.radius_m);
    };
    const bool seen = sight.view.sees(site.centre, site.radius_m);
    add_if(seen, entry.solid);
    add_if(seen, entry.lettering);
    add_if(sight.beams.sees(site.centre, site.radius_m), entry.in_beams);
    add_if(is_in(sight.sun_casters), entry.in_sun);
    add_if(is_in(sight.roofs), entry.roofs);
    if (!seen) continue;
    for (const Rectangle& footprint : entry.footprints) {
      sight.add_contact_shadow(
          footprint, std::min(1.8f, 0.3f + std::min(footprint.half_m.x, footprint.half_m.y)), 0.6f);
    }
  }
}

}  // namespace lowbeam
