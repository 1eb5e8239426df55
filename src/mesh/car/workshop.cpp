#include "mesh/car/workshop.hpp"

namespace lowbeam::coachwork {
namespace {

using namespace measures;

Shell loft_body(const Loft& loft, bool is_fine) {
  const Vec3 fine_m{0.075f, loft.body_high.y / 16, 0.075f};
  const Vec3 coarse_m{0.4f, loft.body_high.y / 4, loft.usual.length_m / 13};
  return {{loft.body_low, loft.body_high, loft.style->body.edge_radius_m,
           is_fine ? fine_m : coarse_m, is_fine ? 3 : 1, is_fine},
          [&](Vec3 blank) { return loft.body(blank); },
          [&](Vec3 point) { return loft.depth_in_house(point); }};
}

Shell loft_house(const Loft& loft, bool is_fine) {
  const Vec3 cell_m = is_fine ? Vec3{0.1f, 0.12f, 0.085f} : Vec3{0.35f, 1, 0.4f};
  return {{loft.house_low, loft.house_high, 0.075f, cell_m, is_fine ? 3 : 1, is_fine},
          [&](Vec3 blank) { return loft.house(blank); },
          [&](Vec3 point) { return loft.deck_y(point.x, point.z) - point.y; }};
}

}  // namespace

Workshop::Workshop(const BodySpec& spec, bool is_fine)
    : loft(spec.style),
      style(loft.style),
      trim(&trim_of(spec)),
      is_fine(is_fine),
      body(loft_body(loft, is_fine)),
      house(loft_house(loft, is_fine)) {}

Sheet Workshop::sheet(Elevation elevation) const {
  switch (elevation) {
    case Elevation::Nose:
      return {blank_x + loft.nose_z() - blank_z, y};
    case Elevation::Tail:
      return {blank_x + blank_z - loft.tail_z(), y};
    case Elevation::Side:
      return {z, y};
    case Elevation::Plan:
      return {blank_x, blank_z};
    case Elevation::Back:
      break;
  }
  return {x, y};
}

Region Workshop::inside(const Outline& outline) const {
  if (!outline.exists()) return {Measure{1}};
  return sheet(outline.elevation).inside(outline.corners, is_fine ? outline.radius_m : 0, 0.55f);
}

Region Workshop::circle(Elevation elevation, Vec2 centre, float radius_m) const {
  const Vec2 low = centre - radius_m;
  const Vec2 high = centre + radius_m;
  return sheet(elevation).inside({low, {high.x, low.y}, high, {low.x, high.y}}, radius_m, 0.55f);
}

Region Workshop::bumper(float end) const {
  return {end * z > loft.axle_z + 0.15f, y < (end > 0 ? style->front : style->rear).bumper_y};
}

Facing Workshop::sunk(Skin skin, float depth_m, Skin wall) const {
  return is_fine ? Facing{skin, depth_m, wall} : Facing{skin};
}

Facing Workshop::barred(Bars bars, Skin skin) const {
  skin.finish = static_cast<uint8_t>(CarFinish::Grille);
  Facing facing = sunk(skin, 0.025f);
  const std::array<Sheet, 3> patterns{
      {{0, 0.7f * y}, {0.7f * x, 0}, {0.45f * x + 0.8f * y, 0.45f * x - 0.8f * y}}};
  facing.uv = patterns[static_cast<size_t>(bars)];
  return facing;
}

void add_pillow(Mesh& mesh, const Pose& pose, Vec3 half_m, Skin skin, int sides) {
  add_grid(mesh, sides, sides / 2, [&](int column, int row) {
    const Vec2 tilt = direction_of(pi * ratio(row, sides / 2));
    const Vec3 out = at_height(direction_of(2 * pi * ratio(column, sides)) * tilt.x, -tilt.y);
    // On the surface where the fourth powers sum to 1.
    const Vec3 point = out / std::sqrt(length(out * out));
    return Vertex{pose.to_world(point * half_m),
                  pose.rotation * normalize(point * point * point / half_m),
                  {},
                  skin};
  });
}

}  // namespace lowbeam::coachwork
