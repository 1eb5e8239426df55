#include "world/site_frame.hpp"

#include "core/random.hpp"

namespace lowbeam {

SiteFrame SiteFrame::moved(Vec3 offset, float yaw) const {
  return {*site_, pose_.to_world(Pose{offset, turn_about(up_axis, yaw)})};
}

SiteFrame SiteFrame::turned(Vec3 axis, float radians) const {
  return {*site_, {pose_.position, pose_.rotation * turn_about(axis, radians)}};
}

// All that is added at one origin shares a switch, as a window does with the light it casts.
float SiteFrame::wakes_at() const {
  return unit_from_hash(hash_pair(hash_cell(0, Int2{on_map(pose_.position) * 16.0f}),
                                  static_cast<int>(pose_.position.y)));
}

void SiteFrame::add(PartShape shape, Vec3 centre, Vec3 size_m, const Material& material,
                    bool solid) const {
  site_->parts.push_back(
      {shape, pose_.to_world(Pose{centre}), size_m / 2.0f, material, solid, wakes_at()});
}

void SiteFrame::solid(Vec3 centre, Vec3 size_m, const Material& material) const {
  add(PartShape::Box, centre, size_m, material, true);
}

void SiteFrame::trim(Vec3 centre, Vec3 size_m, const Material& material) const {
  add(PartShape::Box, centre, size_m, material, false);
}

void SiteFrame::column(Vec3 foot, float radius_m, float height_m, const Material& material) const {
  add(PartShape::Column, foot + up_axis * (height_m / 2), {2 * radius_m, height_m, 2 * radius_m},
      material, true);
}

void SiteFrame::gable(Vec3 foot, Vec3 size_m, const Material& material) const {
  add(PartShape::Gable, foot + up_axis * (size_m.y / 2), size_m, material, false);
}

void SiteFrame::rod(Vec3 from, Vec3 to, float thickness_m, const Material& material) const {
  const SiteFrame along(*site_, pose_.to_world(Pose{(from + to) / 2.0f, facing(to - from)}));
  along.trim(Vec3{0}, {thickness_m, thickness_m, distance(from, to) + thickness_m / 2}, material);
}

void SiteFrame::sign(Vec3 centre, Vec2 size_m, std::string_view text, Vec3 colour,
                     float glow) const {
  site_->signs.push_back(
      {pose_.to_world(Pose{centre}), size_m / 2.0f, std::string(text), colour, glow, wakes_at()});
}

void SiteFrame::lamp(Lamp lamp) const {
  lamp.position = pose_.to_world(lamp.position);
  lamp.direction = pose_.rotation * normalize(lamp.direction);
  lamp.wakes_at = wakes_at();
  site_->lamps.push_back(lamp);
}

void SiteFrame::haze(Haze haze) const {
  haze.position = pose_.to_world(haze.position);
  haze.wakes_at = wakes_at();
  site_->hazes.push_back(haze);
}

void SiteFrame::window(Vec2 centre, Vec2 size_m, const Material& glass, Int2 panes) const {
  const SiteFrame at = moved({centre, 0});
  const Material& frame = glass.finish == Finish::Shop ? dark_metal : white_trim;
  at.trim({0, 0, 0.01f}, {size_m, 0.04f}, glass);
  for (int i = 0; i <= panes.x; ++i) {
    const float width_m = i % panes.x == 0 ? 0.11f : 0.045f;
    at.trim({size_m.x * (ratio(i, panes.x) - 0.5f), 0, 0.04f}, {width_m, size_m.y, 0.08f}, frame);
  }
  for (int i = 1; i < panes.y; ++i) {
    at.trim({0, size_m.y * (ratio(i, panes.y) - 0.5f), 0.035f}, {size_m.x, 0.045f, 0.07f}, frame);
  }
  at.trim({0, size_m.y / 2 + 0.06f, 0.06f}, {size_m.x + 0.2f, 0.13f, 0.12f}, frame);
  at.trim({0, -size_m.y / 2 - 0.035f, 0.09f}, {size_m.x + 0.26f, 0.07f, 0.2f}, frame);
  if (glass.glow == 0) return;
  // Stood off from the glass and wider than a hemisphere, so that the sill and wall catch some.
  const float candela = glass.glow * size_m.x * size_m.y * 4;
  at.lamp({.position = {0, 0.1f, 0.55f},
           .direction = {0, -0.35f, 1},
           .colour = glass.colour,
           .candela = candela,
           .range_m = 3.5f + std::sqrt(candela) * 1.1f,
           .cone_cos = -0.55f});
}

void SiteFrame::door(float x, float sill_m, const Material& material) const {
  const SiteFrame at = moved({x, sill_m, 0});
  at.trim({0, 1.08f, 0.02f}, {1.2f, 2.2f, 0.06f}, white_trim);
  at.trim({0, 1.02f, 0.04f}, {0.95f, 2.04f, 0.06f}, material);
  for (const float side : {-0.21f, 0.21f}) {
    at.trim({side, 0.55f, 0.06f}, {0.28f, 0.66f, 0.05f}, material);
    at.trim({side, 1.45f, 0.06f}, {0.28f, 0.78f, 0.05f}, material);
  }
  at.trim({0.39f, 1.0f, 0.1f}, Vec3{0.06f}, {Finish::Paint, {0.6f, 0.45f, 0.15f}});
}

void SiteFrame::wall_lamp(Vec2 centre) const {
  trim({centre.x, centre.y + 0.12f, 0.12f}, {0.2f, 0.04f, 0.24f}, dark_metal);
  trim({centre, 0.13f}, {0.11f, 0.18f, 0.11f}, {Finish::Glow, tungsten_light, 10});
  lamp({.position = {centre, 0.45f},
        .direction = {0, -0.6f, 1},
        .colour = tungsten_light,
        .candela = 12,
        .range_m = 7,
        .cone_cos = -0.85f,
        .halo_m = 0.7f});
}

void SiteFrame::street_lamp() const {
  constexpr Material steel{Finish::Paint, {0.16f, 0.17f, 0.17f}};
  column({0, -0.5f, 0}, 0.11f, 1.6f, steel);
  column({0, 1.1f, 0}, 0.065f, 5.5f, steel);
  rod({0, 6.55f, 0}, {0, 7.0f, 0.5f}, 0.07f, steel);
  rod({0, 7.0f, 0.5f}, {0, 7.2f, 1.7f}, 0.07f, steel);
  trim({0, 7.2f, 2.0f}, {0.3f, 0.12f, 0.8f}, steel);
  trim({0, 7.11f, 2.05f}, {0.2f, 0.09f, 0.55f}, {Finish::Glow, sodium_light, 24});
  lamp({.position = {0, 7.0f, 2.05f},
        .direction = {0, -1, 0.15f},
        .colour = sodium_light,
        .candela = 210,
        .range_m = 18,
        .cone_cos = 0.0f,
        .halo_m = 2.0f});
  haze({{0, 6.0f, 2.1f}, sodium_light * 0.8f, 2.2f});
}

void SiteFrame::bin() const {
  column({0, 0, 0}, 0.27f, 0.85f, {Finish::Paint, {0.03f, 0.08f, 0.05f}});
  column({0, 0.85f, 0}, 0.3f, 0.07f, dark_metal);
}

}  // namespace lowbeam
