#include "import/model_car.hpp"

#include <map>

#include "core/error.hpp"
#include "import/find_wheels.hpp"

namespace lowbeam {
namespace {

CarFinish finish_of(const ModelPart& part) {
  const ModelMaterial& material = part.material;
  const auto named = [&](auto... words) {
    return ((material.name.find(words) != std::string::npos) || ...);
  };
  if (named("headl", "head_l")) return CarFinish::Headlamp;
  if (named("taill", "tail_l", "brakel", "brake_l")) return CarFinish::TailLamp;
  // Glass that its maker left opaque may have nothing behind it.
  if (material.see_through) return CarFinish::Glass;
  if (named("glass", "window") && !material.textured) return CarFinish::Gloss;
  if (material.textured) return CarFinish::Textured;
  if (named("paint")) return CarFinish::Paint;
  if (material.roughness > 0.6f) return CarFinish::Matte;
  return material.metallic > 0.6f ? CarFinish::Metal : CarFinish::Gloss;
}

void give_finish(ModelPart& part) {
  const CarFinish finish = finish_of(part);
  for (Vertex& vertex : part.mesh.vertices) {
    vertex.skin.finish = static_cast<uint8_t>(finish);
    if (finish == CarFinish::Paint) vertex.skin = skin_of(finish, Vec3{1});
    if (finish == CarFinish::Glass) vertex.skin = skin_of(finish, Vec3{0.01f});
  }
}

// A part that its maker named comes off as that panel. `centre` is in the car's frame.
Panel panel_of(const ModelPart& part, Vec3 centre) {
  const size_t side = centre.x > 0 ? 0 : 1;
  if (is_called(part, {"door"})) return panel_after(Panel::LeftDoor, side);
  if (is_called(part, {"bonnet", "hood"})) return Panel::Bonnet;
  if (is_called(part, {"boot", "trunk", "tailgate"})) return Panel::Boot;
  if (is_called(part, {"bumper"})) return centre.z > 0 ? Panel::FrontBumper : Panel::RearBumper;
  if (is_called(part, {"windscreen", "windshield"})) return Panel::Windscreen;
  return Panel::Shell;
}

// Halves long edges, so that a dent has vertices to move. Whether an edge is halved depends on it
// alone, so neighbours stay joined.
// NOLINTNEXTLINE(misc-no-recursion): each call halves an edge
void add_finely(Mesh& mesh, std::array<Vertex, 3> corners, float longest_m) {
  const auto edge_m = [&](int i) {
    return distance(corners[i].position, corners[(i + 1) % 3].position);
  };
  const int longest = std::ranges::max({0, 1, 2}, {}, edge_m);
  if (edge_m(longest) <= longest_m) {
    for (const Vertex& corner : corners) {
      mesh.indices.push_back(mesh.next_index());
      mesh.vertices.push_back(corner);
    }
    return;
  }
  std::ranges::rotate(corners, corners.begin() + longest);
  const auto& [a, b, c] = corners;
  const Vertex middle{(a.position + b.position) / 2.0f, (a.normal + b.normal) / 2.0f,
                      (a.uv + b.uv) / 2.0f, a.skin};
  add_finely(mesh, {a, middle, c}, longest_m);
  add_finely(mesh, {middle, b, c}, longest_m);
}

Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const Vertex& vertex : mesh.vertices) bounds.take_in(vertex.position);
  return bounds;
}

// The body's points that lie furthest in twelve directions, folded to the left.
void fit_hull(CarShape& shape, std::span<const Vec3> points, const Bounds& bounds) {
  constexpr std::array<Vec3, 12> directions{{{0.2f, -0.4f, 1},
                                             {0.2f, 0.4f, 1},
                                             {1, -0.8f, 1},
                                             {1, 0.8f, 1},
                                             {1, -0.6f, 0.2f},
                                             {1, -0.6f, -0.2f},
                                             {1, 0.4f, 0.2f},
                                             {1, 0.4f, -0.2f},
                                             {0.6f, -0.6f, -1},
                                             {0.6f, 0.6f, -1},
                                             {0.3f, 1, 0.2f},
                                             {0.3f, 1, -0.2f}}};
  for (size_t i = 0; i < directions.size(); ++i) {
    const Vec3 stretched = directions[i] / bounds.half();
    const Vec3 corner =
        std::ranges::max(points, {}, [&](Vec3 point) { return dot(point, stretched); });
    // However low the model, the hull clears kerbs, and more so at its ends.
    const float overhang_m = std::max(0.0f, std::abs(corner.z) - shape.wheelbase_m / 2);
    shape.hull[i] = glm::max(corner, Vec3{0.1f, 0.2f + 0.1f * overhang_m, -INFINITY});
  }
}

// Lamps go where a car's would be, on whatever the body has there.
void fit_lamps(CarShape& shape, std::span<const Vec3> points, const Bounds& bounds) {
  const auto on_end = [&](float end, float across, float up) {
    const Vec2 wanted{across * bounds.high.x, std::max(0.45f, up * bounds.high.y)};
    return std::ranges::max(
               points, {},
               [&](Vec3 point) { return end * point.z - 3 * distance(Vec2{point}, wanted); }) +
           forward_axis * (0.03f * end);
  };
  shape.headlamp = on_end(1, 0.62f, 0.42f);
  shape.tail_lamp = on_end(-1, 0.62f, 0.5f);
  shape.reversing_lamp = on_end(-1, 0.4f, 0.4f);
  shape.exhaust = on_end(-1, 0.4f, 0.1f);
  const float eye_z = 0.3f * shape.wheelbase_m;
  shape.bonnet_eye = {0, 0.9f, eye_z};
  for (const Vec3 point : points) {
    if (point.z > eye_z - 0.2f) shape.bonnet_eye.y = std::max(shape.bonnet_eye.y, point.y + 0.25f);
  }
  for (const auto& [first, left] :
       {std::pair{Panel::LeftHeadlamp, shape.headlamp}, {Panel::LeftTailLamp, shape.tail_lamp}}) {
    for (const size_t side : {0, 1}) {
      const Vec3 centre = left * Vec3{side == 0 ? 1 : -1, 1, 1};
      shape.panels[index_of(first) + side] = {centre, Vec3{0.1f}, centre + up_axis * 0.1f};
    }
  }
}

PanelShape hinged(Panel panel, const Bounds& bounds) {
  const Vec3 centre = bounds.centre();
  const Vec3 half = bounds.half();
  if (panel == Panel::Bonnet) return {centre, half, centre + half * Vec3{0, 1, -1}, -left_axis};
  if (panel == Panel::Boot) return {centre, half, centre + half * Vec3{0, 1, 1}, left_axis};
  if (panel == Panel::LeftDoor || panel == Panel::RightDoor) {
    return {centre, half, centre + half * forward_axis, up_axis * -std::copysign(1.0f, centre.x)};
  }
  return {centre, half, centre + half * left_axis, forward_axis};
}

// Moves the model and its wheels into the car's frame.
void stand_up(Model& model, Undercarriage& under, const BodySpec& body) {
  constexpr float widest_m = 2.15f;
  constexpr float tallest_m = 3;
  Bounds turned;
  for (const ModelPart& part : model.parts) {
    for (const Vertex& vertex : part.mesh.vertices) turned.take_in(under.to_car * vertex.position);
  }
  const float scale =
      std::min({body.length_m / turned.half().z, std::max(body.width_m, widest_m) / turned.half().x,
                tallest_m / turned.half().y}) /
      2;
  Vec3 origin{0};
  for (const FoundWheel& wheel : under.wheels) {
    origin += (wheel.centre - up_axis * wheel.radius) / 4.0f;
  }
  for (FoundWheel& wheel : under.wheels) {
    wheel = {(wheel.centre - origin) * scale, wheel.radius * scale, wheel.width * scale};
  }
  for (ModelPart& part : model.parts) {
    for (Vertex& vertex : part.mesh.vertices) {
      vertex.position = (under.to_car * vertex.position - origin) * scale;
      vertex.normal = under.to_car * vertex.normal;
    }
  }
}

CarShape stance_of(const std::array<FoundWheel, 4>& wheels) {
  const CarShape shape{.wheelbase_m = wheels[0].centre.z - wheels[2].centre.z,
                       .track_m = wheels[0].centre.x + wheels[2].centre.x,
                       .wheel_radius_m = (wheels[0].radius + wheels[2].radius) / 2,
                       .tyre_width_m = (wheels[0].width + wheels[2].width) / 2};
  const bool drivable =
      shape.wheelbase_m >= 1.1f && shape.track_m >= 0.7f && shape.wheel_radius_m >= 0.12f;
  if (!drivable) {
    throw InputError(
        "at a car's size its wheels would be {:.2f} m across and {:.2f} m by {:.2f} m apart; is "
        "there more in the scene than the car?",
        2 * shape.wheel_radius_m, shape.wheelbase_m, shape.track_m);
  }
  return shape;
}

std::map<Panel, Mesh> sort_into_panels(const Model& model, const Undercarriage& under) {
  constexpr size_t fine_enough_triangles = 60'000;
  std::map<Panel, Mesh> panels;
  size_t triangles = model.triangles;
  for (size_t i = 0; i < model.parts.size(); ++i) {
    const Mesh& mesh = model.parts[i].mesh;
    const Panel named = panel_of(model.parts[i], bounds_of(mesh).centre());
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
      const uint32_t* index = &mesh.indices[first];
      const uint8_t owner = under.owners[i][index[0]];
      // An axle's rod would be left spanning two wheels that move apart.
      if (owner != under.owners[i][index[1]] || owner != under.owners[i][index[2]]) continue;
      Mesh& panel = panels[owner == on_the_body ? named : wheel_panel(owner)];
      const size_t before = panel.indices.size();
      add_finely(panel, {mesh.vertices[index[0]], mesh.vertices[index[1]], mesh.vertices[index[2]]},
                 owner == on_the_body && triangles < fine_enough_triangles ? 0.3f : INFINITY);
      triangles += (panel.indices.size() - before) / 3 - 1;
    }
  }
  return panels;
}

void borrow_wheels(CarModel& car, const BodySpec& body) {
  BodySpec donor = usual_body(body.style);
  donor.wheel_radius_m = body.wheel_radius_m;
  donor.tyre_width_m = body.tyre_width_m;
  for (CarPiece& piece : make_car(donor).pieces) {
    if (piece.mount != Mount::Wheel) continue;
    car.shape.panels[index_of(wheel_panel(piece.wheel))] = {
        car.shape.hub(piece.wheel), {body.tyre_width_m / 2, Vec2{body.wheel_radius_m}}};
    car.pieces.push_back(std::move(piece));
  }
}

}  // namespace

ModelCar car_from_model(Model model, bool backwards, BodySpec& body) {
  Undercarriage under = find_wheels(model, backwards);
  stand_up(model, under, body);
  std::ranges::for_each(model.parts, give_finish);
  CarModel car{
      .shape = stance_of(under.wheels), .texture = std::move(model.texture), .has_plates = false};
  CarShape& shape = car.shape;
  Bounds bounds;
  std::vector<Vec3> points;
  for (auto& [panel, mesh] : sort_into_panels(model, under)) {
    if (is_wheel(panel)) {
      // The simulation has one size of wheel and one track, but each is drawn as far out as it was.
      const size_t wheel = index_of(panel) - index_of(Panel::FrontLeftWheel);
      const FoundWheel& found = under.wheels[wheel];
      const float fit = shape.wheel_radius_m / found.radius;
      for (Vertex& vertex : mesh.vertices) {
        vertex.position = (vertex.position - found.centre) * Vec3{1, fit, fit} +
                          left_axis * (found.centre.x - shape.hub(wheel).x);
      }
      shape.panels[index_of(panel)] = {shape.hub(wheel),
                                       {found.width / 2, Vec2{shape.wheel_radius_m}}};
      add_cylinder(car.proxy, {shape.hub(wheel), turn_about(forward_axis, pi / 2)},
                   shape.wheel_radius_m, found.width / 2, {});
      car.pieces.push_back({"wheel", std::move(mesh), Mount::Wheel, wheel, panel});
      continue;
    }
    for (const Vertex& vertex : mesh.vertices) {
      bounds.take_in(vertex.position);
      points.emplace_back(std::abs(vertex.position.x), vertex.position.y, vertex.position.z);
    }
    shape.panels[index_of(panel)] = hinged(panel, bounds_of(mesh));
    if (model.triangles < 10'000) append(car.proxy, mesh);
    car.pieces.push_back({.name = "body", .mesh = std::move(mesh), .panel = panel});
  }
  if (points.empty() || std::min({bounds.half().x, bounds.half().y, bounds.half().z}) < 0.02f) {
    throw InputError("it has wheels but no body");
  }
  if (model.triangles >= 10'000) {
    add_box(car.proxy, {bounds.centre() * Vec3{1, 0.8f, 1}},
            bounds.half() * Vec3{0.85f, 0.6f, 0.92f}, {});
  }
  fit_hull(shape, points, bounds);
  fit_lamps(shape, points, bounds);
  body = {body.style,
          2 * bounds.half().z,
          std::max(2 * bounds.half().x, shape.track_m),
          std::max(bounds.high.y, 0.8f),
          shape.wheelbase_m,
          shape.wheel_radius_m,
          shape.tyre_width_m};
  if (under.is_guessed) borrow_wheels(car, body);
  return {std::move(car), under.is_guessed ? 0 : 4};
}

}  // namespace lowbeam
