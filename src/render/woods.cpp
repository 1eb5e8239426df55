#include "render/woods.hpp"

#include "mesh/plants.hpp"
#include "mesh/props.hpp"

namespace lowbeam {
namespace {

constexpr float contact_shadows_m = 80;
constexpr float mirrored_trees_m = 160;
constexpr float small_things_m = 150;

void add_to(Batch& batch, const Sight& sight, const Placement& thing, float growth = 1) {
  batch.add_model(thing.position - sight.eye, thing.rotation, thing.scale * growth,
                  Vec4{Vec3{thing.shade}, 1});
}

// Reflector posts and undergrowth are not solid: they give way to the car and spring back.
Quat pushed_aside(const Pose& car, Vec3 foot) {
  const Vec3 offset = foot - car.position;
  if (length_squared(offset) > square(4)) return {1, 0, 0, 0};
  const Vec3 local = car.to_local(foot);
  const float pressed = ease(1.25f, 0.9f, std::abs(local.x)) * ease(3.0f, 2.2f, std::abs(local.z));
  return turn_about(car.left(), pressed * 1.4f);
}

}  // namespace

WoodsDrawer::Caster WoodsDrawer::add_caster(Stage& stage, const Mesh& mesh, Seen seen) {
  const gpu::IndexRange indices = stage.add_mesh(mesh);
  return {&stage.add_batch(Layer::Solid, indices, seen),
          &stage.add_batch(Layer::Caster, indices, Seen::ByBeams),
          &stage.add_batch(Layer::Caster, indices, Seen::BySun)};
}

// Batches draw in the order they are added, so the near ones come first and hide the far.
WoodsDrawer::WoodsDrawer(Stage& stage, Flora flora)
    : draws_cards_(flora == Flora::Forest),
      posts_(add_caster(stage, make_reflector_post(), Seen::ByEyeAndMirror)) {
  const uint32_t kinds = flora == Flora::Land ? tree_kinds.size() : forest_tree_kinds;
  for (uint32_t kind = 0; kind < (flora == Flora::Land ? plant_kinds : forest_plant_kinds);
       ++kind) {
    plants_[kind] = &stage.add_batch(Layer::Foliage, make_plant(static_cast<PlantKind>(kind)));
  }
  for (uint32_t kind = 0; kind < boulder_kinds; ++kind) {
    boulders_[kind] = add_caster(stage, make_boulder(kind, flora == Flora::Forest));
  }
  for (uint32_t kind = 0; kind < kinds; ++kind) {
    const TreeMesh mesh = make_tree(kind, Detail::Near);
    trees_[kind].near = {&stage.add_batch(Layer::Solid, mesh.wood),
                         &stage.add_batch(Layer::Foliage, mesh.needles)};
  }
  for (uint32_t kind = 0; kind < kinds; ++kind) {
    const TreeMesh mesh = make_tree(kind, Detail::Far);
    const Caster wood = add_caster(stage, mesh.wood);
    const gpu::IndexRange needles = stage.add_mesh(mesh.needles);
    trees_[kind].far = {wood.solid, &stage.add_batch(Layer::Foliage, needles)};
    trees_[kind].in_sun = {wood.in_sun, &stage.add_batch(Layer::LeafCaster, needles, Seen::BySun)};
    trees_[kind].in_beams = wood.in_beams;
  }
  for (uint32_t kind = 0; kind < kinds; ++kind) {
    const gpu::IndexRange card = stage.add_mesh(make_tree_card(kind));
    trees_[kind].card = &stage.add_batch(Layer::Foliage, card);
    trees_[kind].mirrored = &stage.add_batch(Layer::Foliage, card, Seen::ByMirror);
  }
}

void WoodsDrawer::gather_tree_shadows(const Sight& sight, const Placement& tree, float distance_m) {
  const TreeLevels& levels = trees_[tree.kind];
  const float height_m = tree_kinds[tree.kind].height_m * tree.scale;
  if (sight.beams.sees(tree.position + up_axis * 2.0f, 3)) add_to(*levels.in_beams, sight, tree);
  if (sight.sun_casters != nullptr &&
      sight.sun_casters->holds(tree.position + up_axis * (height_m / 2), height_m / 2)) {
    add_to(*levels.in_sun.wood, sight, tree);
    add_to(*levels.in_sun.needles, sight, tree);
  }
  // Where the sun casts no shadows, this is also the crown's.
  const bool stands_in = sight.tier->cascades == 0;
  const float softness_m =
      stands_in ? height_m * 0.24f : 1 + 3 * tree_kinds[tree.kind].radius_m * tree.scale;
  const float presence = ease(contact_shadows_m, contact_shadows_m * 0.7f, distance_m);
  if (presence > 0 && sight.view.sees(tree.position, softness_m)) {
    sight.add_contact_shadow({on_map(tree.position)}, softness_m, 0.7f * presence);
  }
}

void WoodsDrawer::gather_tree(const Sight& sight, const Placement& tree) {
  constexpr float crown_radius_m = 4;
  const Vec2 to_eye = on_map(sight.eye - tree.position);
  const float distance_m = length(to_eye);
  if (distance_m > std::min(sight.fog_end_m + crown_radius_m, sight.tier->woods_m)) return;
  gather_tree_shadows(sight, tree, distance_m);
  const TreeLevels& levels = trees_[tree.kind];

  // Three balls up the trunk fit a tree far better than one round it.
  const float sixth_m = tree_kinds[tree.kind].height_m * tree.scale / 6;
  const auto sees_at = [&](float sixths) {
    return sight.view.sees(tree.position + up_axis * (sixths * sixth_m),
                           sixth_m + crown_radius_m * (draws_cards_ ? 0.5f : 1.3f));
  };
  const bool sees_crown = sees_at(3) || sees_at(5);
  if (!sees_crown && !sees_at(1)) return;
  Placement card = tree;
  card.rotation =
      normalize(Quat{distance_m + to_eye.y + 1e-4f, 0, to_eye.x, 0});  // halfway from +z to the eye
  if (sight.has_mirror && distance_m < mirrored_trees_m) add_to(*levels.mirrored, sight, card);
  if (!draws_cards_ && distance(tree.position, sight.eye) > tree_card_m(sight)) return;
  if (draws_cards_ && distance_m > tree_card_m(sight, false)) {
    // Toward the last tiles they give way to the far land's own trees.
    add_to(*levels.card, sight, card,
           ease(sight.tier->woods_m, sight.tier->woods_m * 0.85f, distance_m));
    return;
  }
  const TreeBatches& batches =
      distance_m < sight.tier->near_tree_m * sight.detail ? levels.near : levels.far;
  add_to(*batches.wood, sight, tree);
  if (sees_crown) add_to(*batches.needles, sight, tree);
}

void WoodsDrawer::gather_boulder(const Sight& sight, const Placement& boulder) {
  const float radius_m = boulder.scale * 1.5f;
  const float distance_m = distance(boulder.position, sight.eye);
  if (distance_m > std::min(sight.fog_end_m, small_things_m)) return;
  const Caster& batches = boulders_[boulder.kind];
  if (sight.beams.sees(boulder.position, radius_m)) add_to(*batches.in_beams, sight, boulder);
  if (sight.sun_casters != nullptr && sight.sun_casters->holds(boulder.position, radius_m)) {
    add_to(*batches.in_sun, sight, boulder);
  }
  if (!sight.view.sees(boulder.position, radius_m)) return;
  add_to(*batches.solid, sight, boulder, ease(small_things_m, small_things_m * 0.8f, distance_m));
  if (distance_m < contact_shadows_m) {
    sight.add_contact_shadow({on_map(boulder.position)}, radius_m * 1.3f, 0.8f);
  }
}

void WoodsDrawer::gather_plant(const Sight& sight, const Placement& plant) {
  const float reach_m = sight.tier->plants_m;
  const float squared = length_squared(plant.position - sight.eye);
  if (squared > square(reach_m) || !sight.view.sees(plant.position + up_axis, 2)) return;
  const auto kind = static_cast<PlantKind>(plant.kind);
  if (kind >= PlantKind::Bush && kind <= PlantKind::Broom && squared < square(reach_m * 0.7f)) {
    sight.add_contact_shadow({on_map(plant.position)}, 2 * plant.scale,
                             0.8f * ease(reach_m * 0.7f, reach_m * 0.45f, std::sqrt(squared)));
  }
  Placement bent = plant;
  bent.rotation = pushed_aside(sight.moment->car.pose, plant.position) * plant.rotation;
  add_to(*plants_[plant.kind], sight, bent, ease(reach_m, reach_m * 0.75f, std::sqrt(squared)));
}

// A reflector sends a beam back where it came from, so it flares when the car points at it.
void WoodsDrawer::gather_post(const Sight& sight, const Placement& post) const {
  if (sight.sun_casters != nullptr && sight.sun_casters->holds(post.position, 1)) {
    add_to(*posts_.in_sun, sight, post);
  }
  if (!sight.view.sees(post.position + up_axis * 0.5f, 1)) return;
  const CarSnapshot& car = sight.moment->car;
  const Quat rotation = pushed_aside(car.pose, post.position) * post.rotation;
  const Vec3 chip = post.position + rotation * (up_axis * reflector_height_m);
  const float distance_m = distance(chip, car.pose.position);
  const Vec3 from_car = (chip - car.pose.position) / distance_m;
  const float reach_m = car.high_beam ? 200.0f : 120.0f;
  const float flare = sight.headlamps() * sight.lamp_strength *
                      ease(0.72f, 0.99f, dot(from_car, car.pose.forward())) *
                      ease(0.3f, 0.95f, dot(from_car, normalize(chip - sight.eye))) *
                      ease(reach_m * 1.5f, 10, distance_m) *
                      ramp(sight.fog_end_m, sight.fog_end_m * 0.8f, distance_m);
  posts_.solid->add_model(post.position - sight.eye, rotation, 1, {1, 1, 1, 0.02f + 5 * flare});
  if (distance_m < 50 && flare > 0) posts_.in_beams->add_model(post.position - sight.eye, rotation);
  if (flare > 0) {
    sight.add_glow(chip, 0.3f + distance_m * 0.007f, reflector_colour * (flare * 3.5f));
  }
}

void WoodsDrawer::gather(const Sight& sight, const Tiles& tiles) {
  for (const Tile* tile : tiles.in_sight()) {
    for (const Placement& post : tile->posts) gather_post(sight, post);
    const float nearest_m = distance(on_map(tile->centre()), on_map(sight.eye)) - tile_m * 0.75f;
    if (nearest_m > sight.fog_end_m) continue;
    for (const Placement& tree : tile->trees) gather_tree(sight, tree);
    for (const Placement& boulder : tile->boulders) gather_boulder(sight, boulder);
    if (nearest_m > sight.tier->plants_m) continue;
    for (const Placement& plant : tile->plants) gather_plant(sight, plant);
  }
}

}  // namespace lowbeam
