#include "mesh/car/loft.hpp"

namespace lowbeam::coachwork {
namespace {

constexpr float crown_m = 0.05f;
// Across the deck, from the middle out.
constexpr Curve wing{{0, 0}, {0.4f, 0}, {0.6f, 0.25f}, {0.82f, 1}, {1, 0.85f}};
constexpr Curve bulge{{0, 1}, {0.28f, 0.95f}, {0.36f, 0.8f}, {0.46f, 0.08f}, {0.56f, 0}, {1, 0}};

}  // namespace

Loft::Loft(BodyStyle which)
    : style(&style_of(which)),
      usual(usual_body(which)),
      axle_z(usual.wheelbase_m / 2),
      arch_m(usual.wheel_radius_m + style->body.arch_gap_m),
      belt_y(style->body.deck(0) - style->body.camber_m),
      body_low{0, 0, style->body.deck.front().x},
      body_high{usual.width_m / 2 - style->body.flare_m, belt_y - style->body.sill(0),
                style->body.deck.back().x},
      house_low{0, belt_y - usual.height_m - 0.06f, style->house.roof.front().x},
      house_high{0.75f, 0, style->house.roof.back().x} {}

float Loft::deck_at(float across, float z) const {
  const BodyLines& lines = style->body;
  const float over_wheel = ease(1.25f, 0, std::abs(std::abs(z) - axle_z));
  const float on_bonnet = ease(axle_z - 0.7f, axle_z - 0.3f, z) * ease(nose_z(), axle_z, z);
  return lines.deck(z) - lines.camber_m * square(across) +
         lines.wing_m[z > 0 ? 0 : 1] * wing(across) * over_wheel +
         lines.bulge_m * bulge(across) * on_bonnet;
}

Vec3 Loft::body(Vec3 blank) const {
  constexpr float end_reach_m = 1.2f;
  const BodyLines& lines = style->body;
  const float across = std::abs(blank.x) / body_high.x;
  const float up = blank.y / body_high.y;
  const Vec2 sweep = lines.sweep_m * (square(across) * (0.45f + 0.55f * square(across)));
  const auto nearness = [](float to_end_m) {
    return square(std::max(0.0f, 1 - to_end_m / end_reach_m));
  };
  const float z = blank.z - nearness(nose_z() - blank.z) * (lines.nose(up) + sweep.x) +
                  nearness(blank.z - tail_z()) * (lines.tail(up) + sweep.y);
  const float y = mix(lines.sill(z), deck_at(across, z), up);

  const Vec2 from_hub{std::max(0.0f, y - usual.wheel_radius_m), std::abs(std::abs(z) - axle_z)};
  const float corner_m = arch_m * lines.arch_roundness;
  const float past_arch_m = length(glm::max(from_hub - (arch_m - corner_m), 0.0f)) - corner_m;
  // The flank's hollows fill out toward an arch, so that its lip is flat.
  const float near_arch = ease(0.2f, 0, past_arch_m);
  const float flank = mix(lines.flank(up), 1.0f, near_arch * ease(0.9f, 0.7f, up));
  const float flare = lines.flare_m / body_high.x * ease(0.14f, 0.02f, past_arch_m);
  return {blank.x * (lines.plan(z) * flank + flare), y, z};
}

float Loft::bow_at(float across, float z) const {
  const HouseLines& lines = style->house;
  const float middle_z = lines.header_z - 0.6f;
  return square(across) * (lines.bow_m.y * ramp(middle_z, house_low.z, z) -
                           lines.bow_m.x * ramp(middle_z, house_high.z, z));
}

Vec3 Loft::house(Vec3 blank) const {
  const HouseLines& lines = style->house;
  const float across = blank.x / house_high.x;
  const float y = lines.roof(blank.z) + blank.y - crown_m * square(across);
  const float rise_m = y - belt_y;
  const float at_rear = square(std::max(0.0f, 1 - (blank.z - house_low.z) / 1.4f));
  return {
      across * (lines.half_width(blank.z) - lines.tumblehome * rise_m * (0.75f + 0.5f * rise_m)), y,
      blank.z + bow_at(across, blank.z) + lines.lean * std::max(rise_m - 0.08f, 0.0f) * at_rear};
}

float Loft::deck_y(float x, float z) const {
  return deck_at(std::abs(x) / (body_high.x * style->body.plan(z) * style->body.flank(1)), z);
}

float Loft::roof_y(float x, float z) const {
  const float across = std::min(1.0f, std::abs(x) / style->house.half_width(z));
  return style->house.roof(z - bow_at(across, z - bow_at(across, z))) - crown_m * square(across);
}

float Loft::depth_in_house(Vec3 point) const {
  const HouseLines& lines = style->house;
  const float half_width_m = lines.half_width(point.z);
  const float rear_z =
      house_low.z + bow_at(point.x / half_width_m, house_low.z) + 0.06f * lines.lean;
  return std::min({roof_y(point.x, point.z) - point.y, house_high.z - point.z,
                   half_width_m - lines.tumblehome * (point.y - belt_y) - point.x,
                   point.z - rear_z});
}

Vec3 Loft::at_height_of(Vec3 blank, float y) const {
  for (int i = 0; i < 4; ++i) blank.y = std::min(blank.y + y - body(blank).y, body_high.y);
  return body(blank);
}

Vec3 Loft::on_end(float end, Vec2 place) const {
  const float along_m = std::max(0.0f, place.x - body_high.x);
  return at_height_of({place.x - along_m, 0, end > 0 ? nose_z() - along_m : tail_z() + along_m},
                      place.y);
}

Vec3 Loft::on_side(float y, float z) const { return at_height_of({body_high.x, 0, z}, y); }

float Loft::cowl_z(float x) const {
  float z = style->house.header_z;
  while (z < house_high.z && roof_y(x, z) > deck_y(x, z)) z += 0.02f;
  return z;
}

Fit::Fit(const Loft& loft, const BodySpec& body) {
  constexpr float least_m = 0.12f;  // of body beyond an arch, whatever the sizes ask
  const BodySpec& usual = loft.usual;
  const float by_wheel = body.wheel_radius_m / usual.wheel_radius_m;
  const float top_y = usual.wheel_radius_m + loft.arch_m;
  const float deck_y = loft.style->body.deck(0);
  const float above =
      std::max(body.height_m - top_y * by_wheel, 2 * least_m) / (usual.height_m - top_y);
  // Extra height goes mostly to the glasshouse.
  heights_ = {{0, 0},
              {top_y, top_y * by_wheel},
              {deck_y, top_y * by_wheel + (deck_y - top_y) * std::min(above, std::sqrt(above))},
              {usual.height_m, top_y * by_wheel + (usual.height_m - top_y) * above}};

  const float arch_m = loft.arch_m * by_wheel;
  const float axle_z = body.wheelbase_m / 2;
  const Vec2 inner{loft.axle_z - loft.arch_m, std::max(axle_z - arch_m, least_m)};
  const Vec2 outer{loft.axle_z + loft.arch_m, axle_z + arch_m};
  const float overhangs =
      std::max(body.length_m - 2 * outer.y, 2 * least_m) / (usual.length_m - 2 * outer.x);
  const auto end = [&](float z) { return Vec2{z, outer.y + (z - outer.x) * overhangs}; };
  lengths_ = {-end(-loft.tail_z()), -outer, -inner, inner, outer, end(loft.nose_z())};
  scale_ = Vec3{body.width_m, body.height_m, body.length_m} /
           Vec3{usual.width_m, usual.height_m, usual.length_m};
}

Mesh Fit::operator()(Mesh mesh) const {
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = (*this)(vertex.position);
    vertex.normal = normalize(vertex.normal / scale_);
  }
  return mesh;
}

}  // namespace lowbeam::coachwork
