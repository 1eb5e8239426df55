#include "render/city/furniture.hpp"

#include <algorithm>

#include "mesh/city/furniture_models.hpp"
#include "mesh/plants.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t steam_puffs = 8;
constexpr float contact_shadows_m = 45;
constexpr Vec3 crown_centre{0, 4.8f, 0};
constexpr float crown_radius_m = 3.4f;

bool has_fallen(const Sight& sight, const StreetTile& tile, size_t index) {
  return tile.square.level == 0 &&
         std::ranges::count(sight.moment->props, prop_id(tile.square.coordinates, index),
                            &PropSnapshot::id) > 0;
}

// It has shrunk to nothing by then.
float last_seen_m(const StreetTiles& tiles, Furniture kind) {
  const int level = last_level_of(kind);
  return tiles.reach_of(level) * (level == 0 && kind_of(kind).mass_kg > 0 ? 0.6f : 1.0f);
}

}  // namespace

FurnitureDrawer::Model FurnitureDrawer::upload(QuadPool& pool, const Quads& quads) {
  Model model{pool.add(quads)};
  Vec3 low{INFINITY};
  Vec3 high{-INFINITY};
  for (const Run& run : model.runs) {
    low = glm::min(low, run.low);
    high = glm::max(high, run.high);
  }
  model.centre = (low + high) / 2.0f;
  model.radius_m = distance(low, high) / 2;
  return model;
}

FurnitureDrawer::FurnitureDrawer(Stage& stage, Signwriter& signwriter, const World& world,
                                 QuadPool& pool, FixtureBatches fixtures)
    : lit_lens_(upload(pool, make_lit_lens())),
      fixtures_(fixtures),
      steam_(&stage.add_batch(Layer::Steam, stage.add_quads(steam_puffs))) {
  for (size_t kind = 0; kind < furniture_kinds; ++kind) {
    models_[kind] = upload(pool, make_furniture(static_cast<Furniture>(kind)));
  }
  Model& tree = models_[static_cast<size_t>(Furniture::Tree)];
  tree.centre = crown_centre;
  tree.radius_m = crown_centre.y;
  Mesh leaves = make_street_tree_crown();
  if (world.has_land()) {
    for (Vertex& vertex : leaves.vertices) vertex.skin.finish = static_cast<uint8_t>(Leaf::Cluster);
  }
  const gpu::IndexRange crown = stage.add_mesh(leaves);
  crowns_ = &stage.add_batch(Layer::Foliage, crown, Seen::ByEyeAndMirror);
  crowns_in_sun_ = &stage.add_batch(Layer::LeafCaster, crown, Seen::BySun);
  for (const DistrictSpec& district : world.file.city.districts) {
    const Sign name{
        .half_m = signpost_half_m * Vec2{0.88f, 0.55f}, .text = district.name, .glow = 0.9f};
    district_names_.push_back(
        &stage.add_batch(Layer::Lettering, signwriter.write({&name, 1}, Vec3{0})));
  }
}

void FurnitureDrawer::add(const Sight& sight, const Model& model, const Furnishing& thing) const {
  for (const Run& run : model.runs) fixtures_.add(sight, run, thing);
}

void FurnitureDrawer::add_aspect(const Sight& sight, const Furnishing& head, Aspect aspect,
                                 float presence) const {
  constexpr std::array<Vec3, 3> colours{
      {{1, 0.025f, 0.015f}, {1, 0.36f, 0.01f}, {0.02f, 1, 0.42f}}};
  Furnishing lens = head;
  lens.pose.position.y += signal_lens_gap_m * (1 - static_cast<float>(aspect));
  lens.colour = colours[static_cast<size_t>(aspect)];
  add(sight, lit_lens_, lens);
  const float facing_eye = dot(lens.pose.forward(), normalize(sight.eye - lens.pose.position));
  sight.add_glow(lens.pose.to_world(forward_axis * 0.2f),
                 0.5f + 0.007f * distance(sight.eye, lens.pose.position),
                 lens.colour * (5 * sight.lamp_strength * presence * ease(0.1f, 0.7f, facing_eye)));
}

void FurnitureDrawer::add_extras(const Sight& sight, const Furnishing& thing) const {
  const Vec3 from_eye = thing.pose.position - sight.eye;
  if (thing.kind == Furniture::Tree) {
    crowns_->add_model(from_eye, thing.pose.rotation, thing.stretch.x, {thing.colour, 1});
  }
  const Vec3 half_m = kind_of(thing.kind).half_m;
  const float presence = ease(contact_shadows_m, contact_shadows_m * 0.7f, length(from_eye));
  if (presence > 0 && half_m.y > 0) {
    sight.add_contact_shadow(thing.pose, on_map(half_m) * 0.7f, 0.25f + 0.6f * half_m.z,
                             0.6f * presence);
  }
}

void FurnitureDrawer::gather(const Sight& sight, const StreetTiles& tiles,
                             const StreetTile& tile) const {
  auto signal = tile.signals.begin();
  for (size_t i = 0; i < tile.things.size(); ++i) {
    Furnishing thing = tile.things[i];
    const bool is_signal = thing.kind == Furniture::SignalHead;
    if (is_signal) ++signal;
    const float end_m = last_seen_m(tiles, thing.kind);
    const float presence =
        ease(end_m, end_m * 0.8f, distance(on_map(thing.pose.position), on_map(sight.eye)));
    if (presence < 0.02f) continue;
    if (thing.kind == Furniture::Vent && sight.shows(thing.pose.position + up_axis * 2.0f, 3)) {
      steam_->add({{thing.pose.position - sight.eye, 0.5f * presence}});
    }
    const Model& model = models_[static_cast<size_t>(thing.kind)];
    const float stretch = std::max({thing.stretch.x, thing.stretch.y, thing.stretch.z});
    if (!sight.shows(thing.pose.to_world(model.centre * thing.stretch), model.radius_m * stretch) ||
        has_fallen(sight, tile, i)) {
      continue;
    }
    // Posts grow thin rather than short, so that their lamps stay on top of them.
    const bool is_post = thing.kind <= Furniture::SignalArm;
    thing.stretch *= Vec3{presence, is_post ? 1 : presence, presence};
    add(sight, model, thing);
    add_extras(sight, thing);
    if (is_signal) {
      add_aspect(sight, thing, (signal - 1)->aspect_at(sight.moment->time_s), presence);
    }
  }
  for (const Signpost& post : tile.signposts) {
    if (!sight.shows(post.pose.position, signpost_half_m.x)) continue;
    district_names_[post.district]->add_model(post.pose.position - sight.eye, post.pose.rotation);
  }
}

void FurnitureDrawer::gather_shadows(const Sight& sight, const StreetTile& tile) const {
  if (sight.sun_casters == nullptr) return;
  for (const Furnishing& thing : tile.things) {
    if (thing.kind == Furniture::Tree &&
        sight.sun_casters->holds(thing.pose.to_world(crown_centre * thing.stretch),
                                 crown_radius_m * thing.stretch.x)) {
      crowns_in_sun_->add_model(thing.pose.position - sight.eye, thing.pose.rotation,
                                thing.stretch.x);
    }
  }
}

void FurnitureDrawer::gather_fallen(const Sight& sight, const StreetTile& tile) const {
  if (tile.square.level > 0) return;
  for (const PropSnapshot& prop : sight.moment->props) {
    // Another tile's id comes out past the end.
    const uint32_t index = prop.id - prop_id(tile.square.coordinates, 0);
    if (index >= tile.things.size()) continue;
    Furnishing thing = tile.things[index];
    thing.pose = prop.pose;
    const Model& model = models_[static_cast<size_t>(thing.kind)];
    if (sight.shows(thing.pose.to_world(model.centre), model.radius_m)) add(sight, model, thing);
  }
}

}  // namespace lowbeam
