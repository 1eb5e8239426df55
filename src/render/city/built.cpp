#include "render/city/built.hpp"

#include "mesh/city/furniture_models.hpp"
#include "render/city/wardrobe.hpp"
#include "world/city/built.hpp"

namespace lowbeam {
namespace {

constexpr float occluders_m = 420;
constexpr float shades_m = 170;

Vec3 centre_of(const Run& run) { return (run.low + run.high) / 2.0f; }
float radius_of(const Run& run) { return distance(run.low, run.high) / 2; }

}  // namespace

BuiltDrawer::BuiltDrawer(const World& world, const Tier& tier, QuadPool& pool, Stage& stage,
                         Signwriter& signwriter)
    : world_(&world),
      tiles_(world, tier, pool),
      run_(stage.add_indices(run_indices())),
      fixtures_(stage, run_),
      lamp_posts_{pool.add(make_furniture(Furniture::Lantern)),
                  pool.add(make_furniture(Furniture::StreetLamp))} {
  solids_ = &stage.add_kept_batch(Layer::Built, run_, Seen::ByEyeAndMirror);
  openwork_ = &stage.add_kept_batch(Layer::Openwork, run_);
  signs_ = &stage.add_kept_batch(Layer::Sign, Stage::quad, Seen::ByEyeAndMirror);
  casters_ = {&stage.add_batch(Layer::BuiltCaster, run_, Seen::ByBeams),
              &stage.add_batch(Layer::BuiltCaster, run_, Seen::BySun),
              &stage.add_batch(Layer::BuiltCaster, run_, Seen::ByRain)};
  signwriter.add_city_glyphs();
}

std::optional<MapBox> BuiltDrawer::set_world(const World& world,
                                             const std::optional<Rectangle>& changed) {
  world_ = &world;
  return tiles_.set_world(world, changed);
}

void BuiltDrawer::draw_occluders(const BuiltTile& tile) {
  const Vec3 eye = vantage_.eye();
  for (const auto& [footprint, bottom_m, top_m] : tile.mesh.cores) {
    const float distance_m = distance(footprint.centre, on_map(eye));
    const float radius_m = length(Vec3{footprint.half_m, (top_m - bottom_m) / 2});
    if (distance_m > std::min(occluders_m, 22 * radius_m) ||
        !vantage_.wide().sees(at_height(footprint.centre, (bottom_m + top_m) / 2), radius_m)) {
      continue;
    }
    // It is sunk, or shrinking and rounding would open a gap under it; but not into a tunnel.
    const float sunk_m = eye.y > bottom_m ? 2.5f * Occlusion::slack_m + 0.007f * distance_m : 0;
    vantage_.occlusion.draw(footprint, bottom_m - sunk_m, top_m);
  }
}

void BuiltDrawer::choose_from(const BuiltTile& tile) {
  if (!vantage_.shows(tile.centre, tile.half_m)) return;
  if (vantage_.occludes()) draw_occluders(tile);
  const auto first_screen = std::ssize(openwork_->data);
  for (const Run& run : tile.runs) {
    if (!vantage_.shows(centre_of(run), (run.high - run.low) / 2.0f)) continue;
    (run.layer == Layer::Openwork ? openwork_ : solids_)->add({{0, 0, 0, run.number}});
  }
  // Within a tile they keep their own order, in which a fence comes after its flowers.
  std::reverse(openwork_->data.begin() + first_screen, openwork_->data.end());
  for (const CitySign& sign : tile.mesh.signs) {
    if (!vantage_.shows(sign.centre, Vec3{length(sign.half_m) + sign.halo_m()})) continue;
    const Garment garment = garment_of(sign);
    signs_->data.insert(signs_->data.end(), garment.data.begin(), garment.data.end());
  }
}

void BuiltDrawer::choose() {
  for (Batch* batch : {solids_, openwork_, signs_}) batch->restart();
  for (const BuiltTile* tile : tiles_.in_use()) choose_from(*tile);
  std::ranges::reverse(openwork_->data);  // it is blended, so the furthest goes first
}

void BuiltDrawer::add_casters(const Sight& sight, const BuiltTile& tile) const {
  const auto add = [&](Batch* batch, const auto& holds) {
    if (!holds(tile.centre, length(tile.half_m))) return;
    for (const Run& run : tile.runs) {
      if (run.layer == Layer::Built && holds(centre_of(run), radius_of(run))) {
        batch->add({{-sight.eye, run.number}});
      }
    }
  };
  const auto add_in = [&](Batch* batch, const OrthoBox* box) {
    if (box == nullptr) return;
    add(batch, [box](Vec3 centre, float radius_m) { return box->holds(centre, radius_m); });
  };
  if (sight.headlamps() > 0) {
    add(casters_[0], [&](Vec3 centre, float radius_m) {
      return sight.beams.sees(centre, radius_m) && sight.shows(centre, radius_m);
    });
  }
  add_in(casters_[1], sight.sun_casters);
  add_in(casters_[2], sight.roofs);
}

void BuiltDrawer::add_small_things(const Sight& sight, const BuiltTile& tile) const {
  const BuiltMesh& mesh = tile.mesh;
  for (const Rectangle& shade : mesh.shades) {
    const float presence =
        ramp(shades_m, shades_m * 0.6f, distance(shade.centre, on_map(sight.eye)));
    if (presence > 0) sight.add_contact_shadow(shade, 2.2f, 0.5f * presence);
  }
  for (const Furnishing& post : mesh.lamp_posts) {
    if (!sight.shows(post.pose.position + up_axis * 4.0f, 5)) continue;
    for (const Run& run : lamp_posts_[post.kind == Furniture::Lantern ? 0 : 1]) {
      fixtures_.add(run, post);
    }
  }
  const float strength = 2 * sight.street_lamps();
  if (strength == 0) return;
  for (const Lamp& lamp : mesh.lamps)
    sight.add_glow(lamp.position, lamp.halo_m, lamp.colour * strength);
}

void BuiltDrawer::gather(Sight& sight) {
  if (vantage_.renew(sight, 1, tiles_.is_busy())) {
    tiles_.update(vantage_.wide(), sight.altitude_m);
    choose();
  }
  if (!world_->has_city()) sight.occlusion = &vantage_.occlusion;
  for (const BuiltTile* tile : tiles_.in_use()) {
    add_casters(sight, *tile);
    if (sight.shows(tile->centre, tile->half_m + 3.0f)) add_small_things(sight, *tile);
  }
}

void add_built_lamps(const World& world, Int2 tile, std::vector<Lamp>& lamps) {
  for (const Lamp& lamp : mesh_built(world, {tile}).lamps) {
    if (lamp.candela > 0) lamps.push_back(lamp);
  }
}

}  // namespace lowbeam
