#include "render/city/furniture.hpp"

#include <algorithm>

#include "mesh/city/furniture_models.hpp"
#include "mesh/plants.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t steam_puffs = 8;
constexpr float steam_height_m = 4;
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
                                 QuadPool& pool, FixtureBatches standing, FixtureBatches changing)
    : lit_lens_(upload(pool, make_lit_lens())),
      standing_(standing),
      changing_(changing),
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

void FurnitureDrawer::add_aspect(const Sight& sight, const Chosen& head, float presence) const {
  constexpr std::array<Vec3, 3> colours{
      {{1, 0.025f, 0.015f}, {1, 0.36f, 0.01f}, {0.02f, 1, 0.42f}}};
  const Aspect aspect = head.signal->aspect_at(sight.moment->time_s);
  Furnishing lens = *head.thing;
  lens.pose.position.y += signal_lens_gap_m * (1 - static_cast<float>(aspect));
  lens.colour = colours[static_cast<size_t>(aspect)];
  for (const Run& run : lit_lens_.runs) changing_.add(run, lens, head.gone_m);
  const float facing_eye = dot(lens.pose.forward(), normalize(sight.eye - lens.pose.position));
  sight.add_glow(lens.pose.to_world(forward_axis * 0.2f),
                 0.5f + 0.007f * distance(sight.eye, lens.pose.position),
                 lens.colour * (5 * sight.lamp_strength * presence * ease(0.1f, 0.7f, facing_eye)));
}

void FurnitureDrawer::forget_chosen() {
  lively_.clear();
  signposts_.clear();
}

void FurnitureDrawer::choose(const Sight& sight, const Vantage& vantage, const StreetTiles& tiles,
                             const StreetTile& tile) {
  const Signal* next_signal = tile.signals.data();
  for (size_t i = 0; i < tile.things.size(); ++i) {
    const Furnishing& thing = tile.things[i];
    const Signal* signal = thing.kind == Furniture::SignalHead ? next_signal++ : nullptr;
    const float gone_m = last_seen_m(tiles, thing.kind);
    const float nearest_m =
        distance(on_map(thing.pose.position), on_map(vantage.eye())) - Occlusion::slack_m;
    if (nearest_m > gone_m) continue;
    const Model& model = models_[static_cast<size_t>(thing.kind)];
    const bool steams = thing.kind == Furniture::Vent;
    const float radius_m =
        model.radius_m * std::max({thing.stretch.x, thing.stretch.y, thing.stretch.z}) +
        (steams ? steam_height_m : 0);
    if (!vantage.shows(thing.pose.to_world(model.centre * thing.stretch), Vec3{radius_m}) ||
        has_fallen(sight, tile, i)) {
      continue;
    }
    for (const Run& run : model.runs) standing_.add(run, thing, gone_m);
    if (signal != nullptr || steams || thing.kind == Furniture::Tree ||
        nearest_m < contact_shadows_m) {
      lively_.push_back({&thing, signal, gone_m});
    }
  }
  for (const Signpost& post : tile.signposts) {
    if (vantage.shows(post.pose.position, Vec3{signpost_half_m.x})) signposts_.push_back(&post);
  }
}

void FurnitureDrawer::gather(const Sight& sight) const {
  for (const Chosen& chosen : lively_) {
    const Furnishing& thing = *chosen.thing;
    const Vec3 from_eye = thing.pose.position - sight.eye;
    const float presence = ease(chosen.gone_m, chosen.gone_m * 0.8f, length(on_map(from_eye)));
    if (chosen.signal != nullptr) add_aspect(sight, chosen, presence);
    if (thing.kind == Furniture::Vent) steam_->add({{from_eye, 0.5f * presence}});
    if (thing.kind == Furniture::Tree) {
      crowns_->add_model(from_eye, thing.pose.rotation, thing.stretch.x * presence,
                         {thing.colour, 1});
    }
    const Vec3 half_m = kind_of(thing.kind).half_m;
    const float shade = ease(contact_shadows_m, contact_shadows_m * 0.7f, length(from_eye));
    if (shade > 0 && half_m.y > 0) {
      sight.add_contact_shadow(thing.pose, on_map(half_m) * 0.7f, 0.25f + 0.6f * half_m.z,
                               0.6f * shade);
    }
  }
  for (const Signpost* post : signposts_) {
    district_names_[post->district]->add_model(post->pose.position - sight.eye,
                                               post->pose.rotation);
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
    if (!sight.shows(thing.pose.to_world(model.centre), model.radius_m)) continue;
    for (const Run& run : model.runs) changing_.add(run, thing);
  }
}

}  // namespace lowbeam
