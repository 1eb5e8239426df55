#include "render/city/buildings.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr float slack_m = Occlusion::slack_m;
constexpr float piece_shadows_m = 75;
constexpr std::array<uint32_t, 12> panel_indices{0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5};

// A box looks the same turned half round, which keeps this well conditioned.
Quat box_turn(Vec2 forward) {
  if (forward.y < 0) forward = -forward;
  return normalize(Quat{1 + forward.y, 0, forward.x, 0});
}

bool is_over_sunken_road(const RoadGraph& roads, const Rectangle& footprint) {
  constexpr float widest_half_m = 16;
  bool found = false;
  roads.for_each_near(
      footprint.centre, length(footprint.half_m) + widest_half_m, [&](uint32_t i, float) {
        const RoadSample& sample = roads.samples()[i];
        found = found ||
                (sample.level >= Level::Cutting &&
                 footprint.edge_distance(sample.position) < roads.profile_at(i).half_width_m() + 2);
      });
  return found;
}

// Gives each piece of the kit its batch.
std::vector<PieceBounds> stage_kit(const CitySpec& city, Stage& stage, std::span<Batch*> batches) {
  std::vector<PieceBounds> bounds;
  for (const Mesh& mesh : make_kit(city)) {
    const size_t kind = bounds.size();
    const bool is_mirrored =
        kind >= kit_piece_count || static_cast<KitPiece>(kind) == KitPiece::Lantern;
    batches[kind] = &stage.add_kept_batch(Layer::Piece, stage.add_mesh(mesh),
                                          is_mirrored ? Seen::ByEyeAndMirror : Seen::ByEye);
    bounds.push_back(bounds_of(mesh));
  }
  return bounds;
}

}  // namespace

BuildingDrawer::BuildingDrawer(const World& world, Stage& stage, Signwriter& signwriter,
                               LampField& lamp_field)
    : world_(&world),
      city_(&world.city),
      kit_bounds_(stage_kit(world.file.city, stage, batches_)),
      wardrobe_(world, kit_bounds_),
      tiles_(city_->last_tile() - city_->first_tile() + 1),
      proxies_{&stage.add_batch(Layer::Proxy, Stage::box, Seen::ByBeams),
               &stage.add_batch(Layer::Proxy, Stage::box, Seen::BySun),
               &stage.add_batch(Layer::Proxy, Stage::box, Seen::ByRain)} {
  batches_[Garment::panel] =
      &stage.add_kept_batch(Layer::Facade, stage.add_indices(panel_indices), Seen::ByEyeAndMirror);
  batches_[Garment::sign] = &stage.add_kept_batch(Layer::Sign, Stage::quad, Seen::ByEyeAndMirror);
  signwriter.add_city_glyphs();
  lamp_field.add_source(
      [this](Int2 tile, std::vector<Lamp>& lamps) { wardrobe_.add_lamps(tile, lamps); });

  for_each_cell(city_->first_tile(), city_->last_tile(), [&](Int2 tile) {
    Vec3 low{INFINITY};
    Vec3 high{-INFINITY};
    for (const Building& building : city_->buildings_in(tile)) {
      const Bounds bounds = bounds_round(building);
      const Vec2 reach_m{bounds.area.reach({1, 0}), bounds.area.reach({0, 1})};
      low = glm::min(low, at_height(bounds.area.centre - reach_m, bounds.bottom_m));
      high = glm::max(high, at_height(bounds.area.centre + reach_m, bounds.top_m));
    }
    std::optional<Bounds>& bounds = tile_bounds_.emplace_back();
    if (low.y > high.y) return;
    bounds = {
        {.centre = on_map(low + high) / 2.0f, .half_m = on_map(high - low) / 2.0f}, low.y, high.y};
  });
}

BuildingDrawer::Bounds BuildingDrawer::bounds_round(const Building& building) {
  Rectangle area = building.footprint;
  area.half_m += overhang_m;
  return {area, building.base_m - building.plinth_m,
          building.base_m + building.height_m + headroom_of(building)};
}

// Returns whether any of it is drawn.
bool BuildingDrawer::wear(const Building& building, Attire attire, float hidden_to_m) {
  const Frustum& wide = vantage_.wide();
  bool shows = false;
  for (const Garment& garment : wardrobe_.of(building, attire)) {
    if (garment.top_m < hidden_to_m) continue;
    const Vec3 place{garment.data[0]};
    const Vec3 to_eye = wide.pose().position - place;
    if (garment.kind == Garment::panel) {
      const float tilt = garment.data[4].x;
      if ((tilt == 0 ? dot(on_map(to_eye), Vec2{garment.data[1]}) : to_eye.y * tilt) < -slack_m) {
        continue;
      }
    } else {
      const float seen_to_m =
          garment.data[0].w * (garment.kind == Garment::sign ? 1 : vantage_.detail());
      if (length_squared(to_eye) > square(seen_to_m)) continue;
    }
    if (attire == Attire::Near && !wide.sees(place, garment.radius_m + slack_m)) continue;
    std::vector<Vec4>& data = batches_[garment.kind]->data;
    data.insert(data.end(), garment.instance().begin(), garment.instance().end());
    ++count_.instances;
    shows = true;
  }
  return shows;
}

void BuildingDrawer::draw_occluder(const Building& building, float hidden_to_m) {
  constexpr float row_tangent = 0.007f;
  const Vec3 eye = vantage_.wide().pose().position;
  // Seen from a tunnel, the earth under a building hides as much as it does.
  const float depth_m = building.base_m - eye.y;
  const bool is_footed = depth_m < 0 || !is_over_sunken_road(world_->roads(), building.footprint);
  for (const Mass& mass : masses_of(building)) {
    if (mass.top_m < hidden_to_m) continue;
    // Each is sunk into what it stands on, or shrinking and rounding would open a gap under it.
    float sunk_m = building.landmark == Landmark::None ? 2.5f * slack_m : 0;
    if (mass.bottom_m == building.base_m && is_footed) {
      sunk_m = 2.5f * slack_m + std::max(depth_m, 0.0f) +
               row_tangent * distance(on_map(eye), mass.footprint.centre);
    }
    vantage_.occlusion.draw(mass.footprint, mass.bottom_m - sunk_m, mass.top_m);
  }
}

void BuildingDrawer::consider(const Building& building, float beyond_m, const Frustum& view) {
  const auto is_within = [&](Attire attire) {
    const float scale =
        attire == Attire::Middle ? std::max(1.0f, vantage_.detail()) : vantage_.detail();
    return beyond_m < attire_reach_m[static_cast<size_t>(attire)] * scale;
  };
  const Bounds bounds = bounds_round(building);
  const float top_m = is_within(Attire::Middle) ? bounds.top_m : wardrobe_.far_top_m(building);
  const float hidden_to_m = vantage_.occlusion.hidden_to(bounds.area, bounds.bottom_m, top_m);
  bool shows = false;
  if (hidden_to_m < top_m) {
    shows = wear(building, Attire::Far, hidden_to_m);
    for (const Attire attire : {Attire::Middle, Attire::Near}) {
      shows = (is_within(attire) && wear(building, attire, hidden_to_m)) || shows;
    }
  }
  if (view.sees(bounds.centre(), bounds.radius_m())) {
    ++count_.in_view;
    count_.hidden += shows ? 0 : 1;
  }
  // Its cables cross the street, and may show when it does not.
  Rectangle street = building.footprint;
  street.half_m += longest_cable_m;
  if (is_within(Attire::Cables) &&
      !vantage_.occlusion.hides(street, building.base_m, building.base_m + highest_cable_m)) {
    wear(building, Attire::Cables, -INFINITY);
  }
  if (shows && vantage_.occludes() && !is_modelled(*world_, building)) {
    draw_occluder(building, hidden_to_m);
  }
}

// Null if it has no building.
const BuildingDrawer::Bounds* BuildingDrawer::bounds_of_tile(Int2 tile) const {
  const Int2 slot = tile - city_->first_tile();
  if (slot != glm::clamp(slot, Int2{0}, tiles_ - 1)) return nullptr;
  const std::optional<Bounds>& bounds = tile_bounds_[slot.y * tiles_.x + slot.x];
  return bounds ? &*bounds : nullptr;
}

void BuildingDrawer::list_tile(Int2 tile, const Frustum& view) {
  const Bounds* bounds = bounds_of_tile(tile);
  const Frustum& wide = vantage_.wide();
  if (bounds == nullptr || !wide.sees(bounds->centre(), bounds->radius_m() + longest_cable_m))
    return;
  const Vec2 eye = on_map(wide.pose().position);
  const bool has_clutter = bounds->area.edge_distance(eye) < clutter_seen_to_m * vantage_.detail();
  const std::span buildings = city_->buildings_in(tile);
  if (!has_clutter && vantage_.occlusion.hides(bounds->area, bounds->bottom_m, bounds->top_m)) {
    // Counted by their feet, which is quick and can only count too few.
    const auto in_view = std::ranges::count_if(buildings, [&](const Building& building) {
      return view.sees(at_height(building.footprint.centre, building.base_m), 0);
    });
    count_.in_view += in_view;
    count_.hidden += in_view;
    return;
  }
  for (const Building& building : buildings) {
    const Bounds own = bounds_round(building);
    if (wide.sees(own.centre(), own.radius_m() + (has_clutter ? longest_cable_m / 2 : slack_m))) {
      candidates_.emplace_back(building.footprint.edge_distance(eye), &building);
    }
  }
}

void BuildingDrawer::choose(const Sight& sight) {
  count_ = {};
  for (Batch* batch : batches_) {
    if (batch != nullptr) batch->restart();
  }

  // Square rings of tiles, outward, so that what hides is drawn before what it hides.
  const Int2 middle = cell_of(on_map(vantage_.eye()), tile_m);
  const int rings = static_cast<int>((sight.view.reach_m() + building_reach_m) / tile_m) + 1;
  for (int ring = 1; ring <= rings; ++ring) {
    candidates_.clear();
    if (ring == 1) list_tile(middle, sight.view);
    for (int i = -ring; i < ring; ++i) {
      for (const Int2 step : {Int2{i, -ring}, Int2{ring, i}, Int2{-i, ring}, Int2{-ring, -i}}) {
        list_tile(middle + step, sight.view);
      }
    }
    std::ranges::sort(candidates_);
    for (const auto& [distance_m, building] : candidates_) {
      consider(*building, distance_m, sight.view);
    }
  }
}

// They dwindle toward the end of their range, as the pieces themselves do.
void BuildingDrawer::add_piece_proxies(const Sight& sight, std::span<const Garment> garments,
                                       Batch& batch, float smallest_m) {
  for (const Garment& garment : garments) {
    if (garment.kind >= kit_piece_count || !kit[garment.kind].casts_shadow) continue;
    const auto& [place, scale, tint, unused, spare] = garment.data;
    const Vec3 centre = kit_bounds_[garment.kind].centre * Vec3{scale};
    const Vec3 half_m = kit_bounds_[garment.kind].half_m * Vec3{scale};
    const Vec3 offset = Vec3{place} - sight.eye;
    const float fade = ramp(piece_shadows_m, piece_shadows_m * 0.7f, length(offset));
    if (fade == 0 || std::min(half_m.x, half_m.z) < smallest_m) continue;
    const Vec2 out{scale.w, tint.w};
    batch.add({{offset + at_height(left_of(out) * centre.x + out * (centre.z * fade), centre.y), 0},
               to_vec4(box_turn(out)),
               {half_m * Vec3{1, 1, fade}, 0}});
  }
}

void BuildingDrawer::add_proxies(const Sight& sight) {
  constexpr float without_sun_m = 90;
  const float reach_m =
      sight.sun_casters == nullptr ? without_sun_m : sight.sun_casters->half_depth_m;
  const Vec2 eye = on_map(sight.eye);
  for_each_cell(cell_of(eye - reach_m, tile_m), cell_of(eye + reach_m, tile_m), [&](Int2 tile) {
    const Bounds* bounds = bounds_of_tile(tile);
    if (bounds == nullptr || !sight.may_cast(bounds->centre(), bounds->radius_m())) return;
    for (const Building& building : city_->buildings_in(tile)) {
      const float half_height_m = building.height_m / 2;
      const Vec3 centre = at_height(building.footprint.centre, building.base_m + half_height_m);
      const float radius_m = length(Vec3{building.footprint.half_m, half_height_m});
      const bool in_sun =
          sight.sun_casters != nullptr && sight.sun_casters->holds(centre, radius_m);
      const bool in_rain = sight.roofs != nullptr && sight.roofs->holds(centre, radius_m);
      if (!in_sun && !in_rain && !sight.beams.sees(centre, radius_m)) continue;
      const Quat turn = box_turn(building.footprint.forward);
      for (const Mass& mass : masses_of(building)) {
        sight.add_proxy({at_height(mass.footprint.centre, (mass.bottom_m + mass.top_m) / 2), turn},
                        at_height(mass.footprint.half_m, (mass.top_m - mass.bottom_m) / 2));
      }
      const float beyond_m = building.footprint.edge_distance(eye);
      if (in_rain && beyond_m < piece_shadows_m / 2) {
        add_piece_proxies(sight, wardrobe_.of(building, Attire::Middle), *sight.proxies_in_rain,
                          0.5f);
      }
      if (in_sun && beyond_m < piece_shadows_m) {
        add_piece_proxies(sight, wardrobe_.of(building, Attire::Middle), *sight.proxies_in_sun, 0);
        add_piece_proxies(sight, wardrobe_.of(building, Attire::Near), *sight.proxies_in_sun, 0);
      }
    }
  });
}

void BuildingDrawer::gather(Sight& sight, FrameUniforms& frame) {
  const float detail = sight.detail * sight.tier->plants_m / tiers[default_tier].plants_m;
  if (vantage_.renew(sight, detail)) choose(sight);
  frame.street_glow.w = detail;
  sight.occlusion = &vantage_.occlusion;
  sight.proxies_in_beams = proxies_[0];
  sight.proxies_in_sun = proxies_[1];
  sight.proxies_in_rain = proxies_[2];
  add_proxies(sight);
}

}  // namespace lowbeam
