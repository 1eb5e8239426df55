#include "mesh/car/measure.hpp"

namespace lowbeam::coachwork {
namespace {

struct Hinge {
  Vec3 place;  // within the panel's bounds, from -1 to 1
  Vec3 axis;
};

// Of the left one of a pair.
Hinge hinge_of(Panel panel, Hold hold) {
  switch (panel) {
    case Panel::Bonnet:
      return {{0, 1, -1}, -left_axis};
    case Panel::Boot:
      return hold == Hold::Bed ? Hinge{{0, -1, 0}, -left_axis} : Hinge{{0, 1, 1}, left_axis};
    case Panel::LeftDoor:
      return {{0.6f, 0, 1}, -up_axis};
    case Panel::LeftWing:
      return {{0.8f, 0, -1}, up_axis};
    case Panel::FrontBumper:
      return {{0.9f, 0.5f, 0}, forward_axis};
    case Panel::RearBumper:
      return {{-0.9f, 0.5f, 0}, -forward_axis};
    case Panel::LeftTailLamp:
      return {{0, -1, 0}, -left_axis};
    case Panel::LeftMirror:
      return {{-1, -1, 0}, -forward_axis};
    default:
      return {{0, -1, 0}, left_axis};
  }
}

PanelShape measure_panel(const Mesh& mesh, Panel panel, Hold hold) {
  constexpr float thinnest_m = 0.02f;
  Vec3 low{1e9f};
  Vec3 high{-1e9f};
  for (const Vertex& vertex : mesh.vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  const Vec3 centre = (low + high) / 2.0f;
  const Vec3 half_m = glm::max(high - centre, thinnest_m);
  const bool is_right = is_right_of_pair(panel);
  Hinge hinge = hinge_of(is_right ? static_cast<Panel>(index_of(panel) - 1) : panel, hold);
  if (is_right) hinge = {hinge.place * Vec3{-1, 1, 1}, hinge.axis * Vec3{1, -1, -1}};
  return {centre, half_m, centre + half_m * hinge.place, hinge.axis};
}

Vec3 lamp_on(const Loft& loft, const Outline& lamp, float end) {
  const Vec2 place = lamp.at({0.38f, 0.5f});
  if (lamp.elevation == Elevation::Plan) return loft.body({place.x, loft.body_high.y, place.y});
  return loft.on_end(end, place);
}

// A plate is flat, so it stands on the proudest point behind it.
Vec3 plate_on(const Loft& loft, float y, float end) {
  const auto reach = [&](float dy) { return loft.on_end(end, {0, y + dy}).z * end; };
  return {0, y, (std::max({reach(-0.05f), reach(0), reach(0.05f)}) + 0.012f) * end};
}

std::array<Vec3, 12> hull_of(const Loft& loft) {
  const Style& style = *loft.style;
  const float half_width_m = loft.usual.width_m / 2 - 0.01f;
  const auto low = [&](float z) { return style.body.sill(z) + 0.06f; };
  const auto shoulder = [&](float z) { return Vec3{half_width_m, loft.deck_y(1, z) - 0.04f, z}; };
  const float corner_x = loft.body_high.x;
  const float rear_z = style.house.rear_window.elevation == Elevation::Back
                           ? loft.house_low.z + 0.05f
                           : style.house.rear_window.high().y + 0.1f;
  return {loft.on_end(1, {0.42f, low(loft.nose_z()) + 0.04f}),
          loft.on_end(1, {0.42f, style.body.deck.back().y - 0.04f}),
          loft.on_end(1, {corner_x, low(loft.nose_z()) + 0.02f}),
          loft.on_end(1, {corner_x, loft.belt_y}),
          {half_width_m, low(0), loft.axle_z - loft.arch_m},
          {half_width_m, low(0), loft.arch_m - loft.axle_z},
          shoulder(loft.axle_z - 0.4f),
          shoulder(-loft.axle_z),
          loft.on_end(-1, {0.7f, low(loft.tail_z()) + 0.05f}),
          loft.on_end(-1, {0.7f, style.body.deck.front().y - 0.04f}),
          loft.house({0.7f, 0, style.house.header_z - 0.15f}),
          loft.house({0.7f, 0, rear_z})};
}

}  // namespace

CarShape measure_wheels(const Loft& loft, const BodySpec& body) {
  const float outside_m = body.width_m * loft.style->body.plan(loft.axle_z) - 0.03f;
  return {body.wheelbase_m, outside_m - body.tyre_width_m, body.wheel_radius_m, body.tyre_width_m};
}

CarShape measure_car(const Loft& loft, const BodySpec& body,
                     const std::array<Mesh, panel_count>& panels) {
  const Style& style = *loft.style;
  const Fit fit(loft, body);
  CarShape shape = measure_wheels(loft, body);
  shape.headlamp = fit(lamp_on(loft, style.front.lamp, 1));
  shape.tail_lamp = fit(lamp_on(loft, style.rear.lamp, -1));
  shape.reversing_lamp = fit(loft.on_end(-1, style.rear.vent.at({0.2f, 0.5f})));
  shape.front_plate = fit(plate_on(loft, style.front.plate_y, 1));
  shape.rear_plate = fit(plate_on(loft, style.rear.plate_y, -1));
  if (style.rear.plate_y > style.rear.bumper_y) shape.rear_plate_panel = Panel::Boot;
  shape.exhaust = fit(exhaust_of(loft));
  const float cowl_z = loft.cowl_z(0);
  shape.bonnet_eye = fit({0, loft.deck_y(0, cowl_z), cowl_z}) + Vec3{0, 0.33f, -0.05f};
  shape.hull = hull_of(loft);
  for (Vec3& point : shape.hull) point = fit(point);
  for (size_t i = 0; i < index_of(Panel::FrontLeftWheel); ++i) {
    shape.panels[i] = measure_panel(panels[i], static_cast<Panel>(i), style.hold);
  }
  for (size_t wheel = 0; wheel < 4; ++wheel) {
    const Vec3 half_m{body.tyre_width_m / 2, body.wheel_radius_m, body.wheel_radius_m};
    shape.panels[index_of(wheel_panel(wheel))] = {shape.hub(wheel), half_m, shape.hub(wheel),
                                                  forward_axis};
  }
  return shape;
}

}  // namespace lowbeam::coachwork
