#include "sim/props.hpp"

#include <algorithm>

namespace lowbeam {

const Props::Tile& Props::tile_at(Int2 coordinates) {
  const auto kept = std::ranges::find(tiles_, coordinates, &Tile::coordinates);
  if (kept != tiles_.end()) return *kept;
  Tile& tile = tiles_.emplace_back(Tile{coordinates});
  const std::vector<Furnishing> things = furnish(*world_, {coordinates}).things;
  for (size_t i = 0; i < things.size(); ++i) {
    const FurnitureKind& kind = kind_of(things[i].kind);
    if (kind.mass_kg == 0) continue;
    tile.props.push_back(
        {prop_id(coordinates, i), things[i].pose.to_world(Pose{up_axis * kind.half_m.y}), kind});
  }
  return tile;
}

void Props::knock_over(const CarSpec& spec, const BodyState& car, uint32_t step, float dt_s,
                       LooseBodies& loose) {
  if (!world_->has_furniture()) return;
  Vec3 car_half_m{0};
  for (const Vec3 corner : spec.shape.hull) {
    car_half_m = glm::max(car_half_m, glm::abs(corner - spec.centre_of_mass));
  }
  const Vec3 travel_m = conjugate(car.pose.rotation) * car.velocity * (2 * dt_s);
  const Vec3 reach_m = car_half_m + glm::abs(travel_m) + 0.1f;
  const float radius_m = length(reach_m) + 1;
  const Int2 low = cell_of(on_map(car.pose.position) - radius_m, tile_m);
  const Int2 high = cell_of(on_map(car.pose.position) + radius_m, tile_m);
  std::erase_if(tiles_, [&](const Tile& tile) {
    return tile.coordinates != glm::clamp(tile.coordinates, low - 1, high + 1);
  });
  for_each_cell(low, high, [&](Int2 coordinates) {
    for (const Prop& prop : tile_at(coordinates).props) {
      if (length_squared(prop.pose.position - car.pose.position) > square(radius_m)) continue;
      const Vec3 gap_m = glm::max(glm::abs(car.pose.to_local(prop.pose.position)) - reach_m, 0.0f);
      if (length(gap_m) > length(prop.kind.half_m) || loose.find(Loose::Prop, prop.id) != nullptr) {
        continue;
      }
      loose.add({Loose::Prop, prop.id, prop.kind.half_m, prop.kind.mass_kg, {prop.pose}, step});
    }
  });
}

void show_props(const LooseBodies& loose, float ago_s, std::vector<PropSnapshot>& props) {
  props.clear();
  for (const LooseBody& body : loose.slots) {
    if (body.kind != Loose::Prop) continue;
    props.push_back({body.id, body.pose_before(ago_s).to_world(Pose{up_axis * -body.half_m.y})});
  }
}

}  // namespace lowbeam
