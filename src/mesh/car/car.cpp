#include "mesh/car/measure.hpp"
#include "mesh/car/sketch.hpp"
#include "mesh/car/wheel.hpp"

namespace lowbeam {
namespace {

using namespace coachwork;

// A body in pieces, whole and at its own sizes.
struct Panels {
  std::array<Mesh, panel_count> meshes;
  Mesh rear_side_glass;  // the left
};

Mesh with_mirror_image(Mesh mesh) {
  append(mesh, mirrored(mesh));
  return mesh;
}

// car_shading.wgsl draws a stripe where paint's v is about 1.
void lay_stripes(Mesh& mesh, bool has_stripes) {
  constexpr float stripe_x = 0.125f;
  for (Vertex& vertex : mesh.vertices) {
    if (vertex.skin.finish != skins::paint.finish) continue;
    vertex.uv.y =
        has_stripes && vertex.skin.openness == 255 ? std::abs(vertex.position.x) / stripe_x : 0;
  }
}

Panels build_panels(const BodySpec& body, bool is_fine) {
  Workshop shop(body, is_fine);
  for (const auto stage :
       {cut_openings, cut_front, cut_rear, cut_glasshouse, cut_panels, add_fittings, add_innards}) {
    stage(shop);
  }
  const Fit fit(shop.loft, body);
  Panels panels{.rear_side_glass = fit(std::move(shop.rear_side_glass))};
  for (size_t i = 0; i < index_of(Panel::FrontLeftWheel); ++i) {
    const auto panel = static_cast<Panel>(i);
    Mesh& mesh = panels.meshes[i];
    mesh =
        is_right_of_pair(panel) ? mirrored(panels.meshes[i - 1]) : fit(std::move(shop.pieces[i]));
    lay_stripes(mesh, shop.trim->stripes);
    if (!is_right_of_pair(panel) && !is_right_of_pair(panel_after(panel, 1))) {
      mesh = with_mirror_image(std::move(mesh));
    }
  }
  lay_stripes(shop.one_sided, false);
  append(panels.meshes[index_of(Panel::Shell)], fit(std::move(shop.one_sided)));
  return panels;
}

// In `columns`, so that they bend as their letters do.
void add_plates(Panels& panels, const CarShape& shape, int columns) {
  const auto add = [&](Panel panel, Vec3 middle, float end) {
    Mesh& mesh = panels.meshes[index_of(panel)];
    add_grid(mesh, columns, 1, [&](int column, int row) {
      const Vec3 corner{0.48f * (ratio(column, columns) - 0.5f) * end, row == 0 ? -0.055f : 0.055f,
                        0};
      return Vertex{middle + corner, forward_axis * end, {}, skins::plate};
    });
    for (int i = 0; i < columns; i += 2) {
      const Vec3 offset{0.49f * (ratio(i + 1, columns) - 0.5f), 0, -0.026f * end};
      if (columns > 1) {
        add_box(mesh, {middle + offset}, {ratio(0.49f, columns), 0.061f, 0.02f}, skins::plastic);
      }
    }
  };
  add(Panel::FrontBumper, shape.front_plate, 1);
  add(shape.rear_plate_panel, shape.rear_plate, -1);
}

void add_wheels(Mesh& mesh, const Mesh& left, const CarShape& shape, bool turn = true) {
  for (size_t i = 0; i < 4; ++i) {
    Mesh placed = i % 2 == 0 ? left : mirrored(left);
    for (Vertex& vertex : placed.vertices) {
      vertex.position += shape.hub(i);
      vertex.skin.detail = turn ? static_cast<uint8_t>(i + 1) : 0;
    }
    append(mesh, placed);
  }
}

Mesh make_sketch(const BodySpec& body, bool is_tiny) {
  const Loft loft(body.style);
  const CarShape shape = measure_wheels(loft, body);
  Mesh mesh = with_mirror_image(Fit(loft, body)(sketch_body(loft, trim_of(body), is_tiny)));
  lay_stripes(mesh, false);
  Mesh wheel;
  if (is_tiny) {
    const Vec3 top{body.tyre_width_m / 2 + 0.02f, Vec2{body.wheel_radius_m}};
    add_face(wheel, {},
             std::array{top * Vec3{1, -1, 0.7f}, top * Vec3{1, -1, -0.7f}, top * Vec3{1, 0.9f, -1},
                        top * Vec3{1, 0.9f, 1}},
             skins::rubber);
  } else {
    wheel = make_plain_wheel(shape, trim_of(body), false);
  }
  add_wheels(mesh, wheel, shape, !is_tiny);
  return mesh;
}

// Shadows are cast by back faces, so it needs an underside.
Mesh make_proxy(const BodySpec& body, const CarShape& shape) {
  Mesh mesh = make_sketch(body, false);
  const Vec3 low = shape.hull[4];
  const float front_z = shape.hull[2].z;
  const float rear_z = shape.hull[8].z + 0.15f;
  add_box(mesh, {{0, low.y + 0.1f, (front_z + rear_z) / 2}},
          {low.x - 0.08f, 0.1f, (front_z - rear_z) / 2}, {});
  return mesh;
}

}  // namespace

CarShape shape_of(const BodySpec& body) {
  return measure_car(Loft(body.style), body, build_panels(body, false).meshes);
}

CarModel make_car(const BodySpec& body) {
  Panels coarse = build_panels(body, false);
  Panels fine = build_panels(body, true);
  CarModel model{.shape = measure_car(Loft(body.style), body, coarse.meshes)};
  add_plates(fine, model.shape, 12);
  const auto add_panel = [&](Panel panel) {
    model.pieces.push_back({.mesh = std::move(fine.meshes[index_of(panel)]),
                            .panel = panel,
                            .coarse = std::move(coarse.meshes[index_of(panel)])});
    if (panel == Panel::RearWindow && style_of(body.style).boot_lifts_window()) {
      model.pieces.back().moves_with = Panel::Boot;
    }
  };
  for (size_t i = 1; i < index_of(Panel::FrontLeftWheel); ++i) add_panel(static_cast<Panel>(i));

  const Trim& trim = trim_of(body);
  const Mesh wheel = make_wheel(model.shape, trim);
  const Mesh plain_wheel = make_plain_wheel(model.shape, trim, true);
  const Mesh hub = make_hub(model.shape, trim);
  for (size_t i = 0; i < 4; ++i) {
    const auto on_side = [&](const Mesh& left) { return i % 2 == 0 ? left : mirrored(left); };
    model.pieces.push_back({.mesh = on_side(wheel),
                            .mount = Mount::Wheel,
                            .wheel = i,
                            .panel = wheel_panel(i),
                            .coarse = on_side(plain_wheel)});
    model.pieces.push_back({.mesh = on_side(hub), .mount = Mount::Hub, .wheel = i});
    if (i < 2 && !fine.rear_side_glass.indices.empty()) {
      model.pieces.push_back({.mesh = on_side(fine.rear_side_glass),
                              .panel = panel_after(Panel::LeftWindow, i),
                              .moves_with = Panel::Shell,
                              .coarse = on_side(coarse.rear_side_glass)});
    }
  }
  // Last, so that the panels hide most of what is inside before it is shaded.
  add_panel(Panel::Shell);
  model.proxy = make_proxy(body, model.shape);
  return model;
}

Mesh make_traffic_car(const BodySpec& body, int detail) {
  if (detail > 0) return make_sketch(body, detail > 1);
  Panels panels = build_panels(body, false);
  const CarShape shape = measure_car(Loft(body.style), body, panels.meshes);
  add_plates(panels, shape, 1);
  Mesh mesh = with_mirror_image(std::move(panels.rear_side_glass));
  add_wheels(mesh, make_plain_wheel(shape, trim_of(body), true), shape);
  for (const Mesh& panel : panels.meshes) append(mesh, panel);
  return mesh;
}

}  // namespace lowbeam
