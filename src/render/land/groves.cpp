#include "render/land/groves.hpp"

#include <algorithm>
#include <utility>

#include "mesh/plants.hpp"
#include "render/land/terrain.hpp"
#include "render/woods.hpp"

namespace lowbeam {
namespace {

constexpr int tiles_a_side = 2;
constexpr float grove_m = tiles_a_side * tile_m;
constexpr int ring_groves = 40;
static_assert(2 * tiers.back().groves_m < (ring_groves - 1) * grove_m);
constexpr size_t trees_per_run = 16;
constexpr size_t run_texels = 2 * trees_per_run;
constexpr uint32_t runs_per_row = terrain_map_side / run_texels;

Int2 first_texel_of(uint32_t run) {
  return {run % runs_per_row * run_texels, terrain_map_side + run / runs_per_row};
}

Rectangle area_of(Int2 coordinates) {
  return {.centre = (Vec2{coordinates} + 0.5f) * grove_m, .half_m = Vec2{grove_m / 2}};
}

}  // namespace

Groves::Groves(gpu::Device& device, const gpu::Texture& map, Stage& stage)
    : device_(&device),
      map_(&map),
      ring_(size_t{ring_groves} * ring_groves),
      cards_(&stage.add_batch(Layer::Groves, stage.add_quads(trees_per_run))) {
  for (uint32_t run = runs_per_row * grove_rows; run-- > 0;) free_runs_.push_back(run);
  wanted_.reserve(ring_.size());
}

Groves::Grove& Groves::slot_of(Int2 coordinates) {
  const Int2 place = (coordinates % ring_groves + ring_groves) % ring_groves;
  return ring_[place.y * ring_groves + place.x];
}

void Groves::set_world(const World& world, const std::optional<Rectangle>& changed) {
  world_ = &world;
  for (Grove& grove : ring_) {
    if (!grove.coordinates) continue;
    Rectangle area = area_of(*grove.coordinates);
    area.half_m += far_from_edge_m;
    grove.is_stale |= !changed || changed->overlaps(area);
  }
  if (!changed) last_eye_.reset();
}

void Groves::clear(Grove& grove) {
  free_runs_.insert(free_runs_.end(), grove.runs.begin(), grove.runs.end());
  grove.runs.clear();
  grove.coordinates.reset();
}

void Groves::plant(Int2 coordinates) {
  Grove& grove = slot_of(coordinates);
  clear(grove);
  std::vector<Vec4> texels;
  Vec2 heights_m{INFINITY, -INFINITY};
  const Int2 first = coordinates * tiles_a_side;
  for_each_cell(first, first + (tiles_a_side - 1), [&](Int2 tile) {
    for (const Scattered& tree : scatter_trees(*world_, tile)) {
      const float height_m = (tree_kinds[tree.kind].height_m + portrait_headroom_m) * tree.scale;
      texels.emplace_back(tree.position, height_m);
      texels.emplace_back(leaf_colour(tree.kind) * shade_of(tree),
                          static_cast<float>(portrait_layer(tree.kind)) + tree.scale / 4);
      heights_m = {std::min(heights_m.x, tree.position.y),
                   std::max(heights_m.y, tree.position.y + height_m)};
    }
  });
  texels.resize((texels.size() + run_texels - 1) / run_texels * run_texels);
  for (size_t at = 0; at < texels.size() && !free_runs_.empty(); at += run_texels) {
    grove.runs.push_back(free_runs_.back());
    free_runs_.pop_back();
    device_->write(*map_, {first_texel_of(grove.runs.back()), {run_texels, 1}},
                   std::as_bytes(std::span(texels).subspan(at, run_texels)));
  }
  grove.coordinates = coordinates;
  grove.is_stale = false;
  if (texels.empty()) return;
  grove.centre = at_height(area_of(coordinates).centre, (heights_m.x + heights_m.y) / 2);
  grove.radius_m = length(Vec3{grove_m + portrait_width_m, heights_m.y - heights_m.x, grove_m}) / 2;
}

// Those in sight come first, a few to a frame, and then one more.
void Groves::plant_what_is_due(const Sight& sight) {
  constexpr float cut_m = 150;  // a jump of the eye, after which nothing may wait
  const Vec2 eye = on_map(sight.eye);
  const float reach_m = std::min(sight.tier->groves_m, sight.fog_end_m);
  const std::optional<Vec3> before = std::exchange(last_eye_, sight.eye);
  const bool is_cut = !before || distance(*before, sight.eye) > cut_m;
  wanted_.clear();
  for_each_cell(cell_of(eye - reach_m, grove_m), cell_of(eye + reach_m, grove_m), [&](Int2 place) {
    const Grove& grove = slot_of(place);
    if (grove.coordinates == place && !grove.is_stale) return;
    const Vec2 middle = area_of(place).centre;
    const float away_m = distance(middle, eye);
    if (away_m > reach_m + grove_m / 2) return;
    const bool shows = sight.view.sees(at_height(middle, sight.eye.y - sight.altitude_m),
                                       grove_m + 0.15f * away_m);
    wanted_.emplace_back(shows ? away_m - 2 * reach_m : away_m, place);
  });
  std::ranges::sort(wanted_, {}, &std::pair<float, Int2>::first);
  for (size_t i = 0; i < wanted_.size(); ++i) {
    const auto [rank, place] = wanted_[i];
    const size_t allowed = slot_of(place).is_stale ? 12 : 2;
    if (i > 0 && (rank >= 0 || (!is_cut && i >= allowed))) break;
    plant(place);
  }
}

void Groves::gather(const Sight& sight, FrameUniforms& frame) {
  constexpr float shadows_to_m = 800;
  const Vec2 eye = on_map(sight.eye);
  const bool is_sunny = sight.moment->weather.sun.y > 0.02f && frame.key_colour.r > 0.1f;
  const float shadows_from_m = std::max(tree_card_m(sight) * 1.3f, sight.tier->sun_shadow_m * 1.6f);
  frame.detail.z = tree_card_m(sight);
  frame.detail.w = sight.tier->groves_m;
  plant_what_is_due(sight);
  for (Grove& grove : ring_) {
    if (grove.runs.empty()) continue;
    const float away_m = distance(on_map(grove.centre), eye);
    if (away_m > sight.tier->groves_m + 2 * grove_m) {
      clear(grove);
    } else if (sight.view.sees(grove.centre, grove.radius_m)) {
      // From low down, far shadows are too thin to see.
      const bool shades = is_sunny && away_m < shadows_to_m + 4 * sight.altitude_m;
      for (const uint32_t run : grove.runs) {
        cards_->add({{first_texel_of(run), 0, 0}});
        if (shades) cards_->add({{first_texel_of(run), 1, shadows_from_m}});
      }
    }
  }
}

}  // namespace lowbeam
