#include "render/sites.hpp"

#include "mesh/props.hpp"

namespace lowbeam {

SiteDrawer::SiteDrawer(Stage& stage, Signwriter& signwriter, std::span<const Site> sites) {
  for (const Site& site : sites) {
    const gpu::IndexRange indices = stage.add_mesh(make_site(site));
    entries_.push_back(
        {&site, &stage.add_batch(Layer::Solid, indices),
         &stage.add_batch(Layer::BeamShadow, indices),
         &stage.add_batch(Layer::Lettering, signwriter.write(site.signs, site.centre))});
  }
}

void SiteDrawer::gather(Sight& sight) const {
  constexpr Quat unturned{1, 0, 0, 0};
  for (const auto& [site, solid, shadow, lettering] : entries_) {
    const Vec3 from_eye = site->centre - sight.eye;
    if (length(from_eye) > site->radius_m + 2 * sight.view.reach_m()) continue;
    sight.hazes.insert(sight.hazes.end(), site->hazes.begin(), site->hazes.end());
    if (length(from_eye) > site->radius_m + sight.view.reach_m()) continue;
    sight.lamps.insert(sight.lamps.end(), site->lamps.begin(), site->lamps.end());
    if (sight.beams.sees(site->centre, site->radius_m)) shadow->add_model(from_eye, unturned);
    if (!sight.view.sees(site->centre, site->radius_m)) continue;
    solid->add_model(from_eye, unturned);
    lettering->add_model(from_eye, unturned);
    for (const Lamp& lamp : site->lamps) {
      if (lamp.halo_m > 0)
        sight.add_glow(lamp.position - lamp.direction * 0.25f, lamp.halo_m, lamp.colour * 1.2f);
    }
  }
}

}  // namespace lowbeam
