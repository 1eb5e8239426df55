#include "render/car.hpp"

#include "core/error.hpp"
#include "render/headlights.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 tail_red{1.0f, 0.01f, 0.004f};
constexpr Vec3 reversing_white{1.0f, 0.88f, 0.7f};

bool has_finish(const Vertex& vertex, CarFinish finish) {
  return vertex.skin.finish == static_cast<uint8_t>(finish);
}

// Gives a pane the uv of its cracks: metres in its plane, from a point a little off its middle.
void lay_out_cracks(Mesh& mesh) {
  Vec3 sum{0};
  Vec3 normal = up_axis * 1e-3f + forward_axis * 1e-3f;
  float count = 0;
  for (const Vertex& vertex : mesh.vertices) {
    if (!has_finish(vertex, CarFinish::Glass)) continue;
    sum += vertex.position;
    normal += vertex.normal;
    ++count;
  }
  const Pose pane{sum / std::max(count, 1.0f), facing(normalize(normal))};
  for (Vertex& vertex : mesh.vertices) {
    if (has_finish(vertex, CarFinish::Glass)) {
      vertex.uv = Vec2{pane.to_local(vertex.position)} - Vec2{0.2f, 0.03f};
    }
  }
}

Mesh write_plate(Signwriter& signwriter, Vec3 place, float yaw) {
  const Sign sign{{place + at_height(direction_of(yaw), 0) * 0.004f, turn_about(up_axis, yaw)},
                  {0.21f, 0.05f},
                  "LOW 834M",
                  Vec3{0.005f}};
  Mesh mesh = signwriter.write(std::span(&sign, 1), Vec3{0});
  for (Vertex& vertex : mesh.vertices) vertex.skin = skin_of(CarFinish::Letter, sign.colour);
  return mesh;
}

// Puts the triangles that are blended last, and returns the number of indices before them.
uint32_t put_glazing_last(Mesh& mesh) {
  std::vector<uint32_t> opaque;
  std::vector<uint32_t> blended;
  for (auto first = mesh.indices.begin(); first != mesh.indices.end(); first += 3) {
    const Vertex& vertex = mesh.vertices[*first];
    auto& list = has_finish(vertex, CarFinish::Glass) || has_finish(vertex, CarFinish::Letter)
                     ? blended
                     : opaque;
    list.insert(list.end(), first, first + 3);
  }
  std::ranges::copy(blended, std::ranges::copy(opaque, mesh.indices.begin()).out);
  return static_cast<uint32_t>(opaque.size());
}

void set_dents(const CarSnapshot& car, CarUniforms& uniforms) {
  size_t count = 0;
  for (const Dent& dent : car.dents) {
    if (dent.radius_m > 0) {
      uniforms.dents[count++] = {{dent.centre, dent.radius_m}, {dent.push_m, 0}};
    }
  }
  uniforms.counts.x = static_cast<float>(count);
}

// Rivals keep their lamps.
float soundness_of(const Sight& sight, const CarSnapshot& car, Panel panel) {
  return &car == &sight.moment->car ? lamp_share(*sight.moment, panel) : 1;
}

}  // namespace

CarDrawer::CarDrawer(Stage& stage, Signwriter& signwriter, const CarModel& model)
    : shape_(model.shape), is_textured_(model.texture.side_px > 0) {
  Mesh whole;
  Mesh coarse;
  const auto add = [&](CarPiece piece) {
    lay_out_cracks(piece.mesh);
    for (Mesh* mesh : {&piece.mesh, &piece.coarse}) {
      for (Vertex& vertex : mesh->vertices) {
        vertex.skin.detail = static_cast<uint8_t>(fixings_.size());
        vertex.skin.wakes_at = piece.mount == Mount::Body ? 0 : 1;  // dents pass wheels by
      }
    }
    append(whole, piece.mesh);
    append(coarse, piece.coarse);
    fixings_.push_back(
        {piece.mount, piece.wheel, piece.panel, piece.moves_with.value_or(piece.panel)});
  };
  for (const CarPiece& piece : model.pieces) add(piece);
  if (model.has_plates) {
    add({.mesh = write_plate(signwriter, shape_.front_plate, 0), .panel = Panel::FrontBumper});
    add({.mesh = write_plate(signwriter, shape_.rear_plate, pi), .panel = shape_.rear_plate_panel});
  }
  LB_ASSERT(fixings_.size() <= max_car_pieces);
  const uint32_t opaque = put_glazing_last(whole);
  const gpu::IndexRange all = stage.add_mesh(whole);
  body_ = &stage.add_batch(Layer::Car, gpu::IndexRange{all.first, opaque});
  const gpu::IndexRange rough = coarse.indices.empty() ? all : stage.add_mesh(coarse);
  reflection_ = &stage.add_batch(Layer::Car, rough, Seen::ByMirror);
  far_ = &stage.add_batch(Layer::Car, rough);
  glazing_ =
      &stage.add_batch(Layer::Glazing, gpu::IndexRange{all.first + opaque, all.count - opaque});
  proxy_ = &stage.add_batch(Layer::Caster, model.proxy, Seen::ByCarShadowAndRain);
}

Pose CarDrawer::pose_of(const Fixing& fixing, const CarSnapshot& car) const {
  const Pose& moved = car.panel(fixing.moves_with).pose;
  if (fixing.mount == Mount::Body) return moved;

  const Vec3 hub = shape_.hub(fixing.wheel);
  const PanelSnapshot& panel = car.panel(wheel_panel(fixing.wheel));
  const bool is_on = panel.condition <= Condition::Loose;
  if (fixing.mount == Mount::Wheel && !is_on) return panel.pose.to_world(Pose{hub});

  const WheelSnapshot& wheel = car.wheels[fixing.wheel];
  const Vec3 pushed = at_height(on_map(dented(car, hub)), hub.y + wheel.rise_m);
  Pose pose{pushed, turn_about(up_axis, wheel.steer_rad)};
  if (fixing.mount == Mount::Wheel) {
    pose.rotation *= turn_about(left_axis, wheel.spin_rad) * panel.pose.rotation;
  }
  return pose;
}

void CarDrawer::gather_lamps(Sight& sight, const CarSnapshot& car, CarUniforms& uniforms) const {
  const bool reversing = car.gear < 0;
  const float tail = car.braking ? 3.5f : sight.headlamps();
  uniforms.lamps = {mix(2.0f, car.high_beam ? 22.0f : 14.0f, sight.headlamps()),
                    0.12f + 1.5f * std::sqrt(tail), car.braking ? 4.5f : 0.03f + 0.12f * tail,
                    reversing ? 9 : 0.05f};
  uniforms.lamps *= std::sqrt(sight.lamp_strength);
  const float glare = sight.lamp_strength * sight.headlamps();
  if (glare == 0) return;

  const Vec3 back = -car.pose.forward();
  for (size_t side = 0; side < 2; ++side) {
    const auto place = [&](Panel panel, Vec3 left) {
      const Vec3 at_rest = left * Vec3{side == 0 ? 1 : -1, 1, 1};
      return car.pose.to_world(car.panel(panel).pose.to_world(dented(car, at_rest)));
    };
    const Panel head_panel = panel_after(Panel::LeftHeadlamp, side);
    const Vec3 head = place(head_panel, shape_.headlamp);
    const float from_ahead = dot(normalize(head - sight.eye), back);
    const float dazzle = 0.1f * ease(-0.1f, 0.5f, from_ahead) + ease(0.8f, 1, from_ahead);
    sight.add_glow(head, car.high_beam ? 1.5f : 1.0f,
                   headlamp_colour * (2.5f * dazzle * glare * soundness_of(sight, car, head_panel)),
                   0.75f);

    const Panel tail_panel = panel_after(Panel::LeftTailLamp, side);
    const Vec3 rear = place(tail_panel, shape_.tail_lamp);
    const float red = glare * soundness_of(sight, car, tail_panel);
    const float from_behind = ease(0, 0.6f, dot(normalize(sight.eye - rear), back));
    sight.add_glow(rear, 0.6f, tail_red * (0.3f * std::sqrt(tail) * red * from_behind), 0.6f);
    if (red > 0) {
      sight.lamps.push_back(
          {rear + back * 0.25f, back, tail_red, 1.5f * tail * red, 4.5f + tail, 0.05f});
    }
    if (reversing) {
      sight.add_glow(place(Panel::RearBumper, shape_.reversing_lamp), 0.4f,
                     reversing_white * (from_behind * soundness_of(sight, car, Panel::RearBumper)));
    }
  }
  const Vec3 behind = car.pose.to_world(shape_.tail_lamp * Vec3{0, 1, 1}) + back * 0.25f;
  if (reversing) sight.lamps.push_back({behind, back, reversing_white, 70 * glare, 20, 0.2f});
}

void CarDrawer::gather_shadows(Sight& sight, const CarSnapshot& car) const {
  Vec3 foot{0};
  for (const WheelSnapshot& wheel : car.wheels) foot.y += wheel.rise_m / 4;
  const auto grounded = std::ranges::count_if(car.wheels, &WheelSnapshot::grounded);
  if (grounded >= 2 && car.pose.up().y > 0.7f) {
    sight.add_contact_shadow(car.pose.to_world(Pose{foot}), half_footprint_m() - 0.4f, 0.95f,
                             0.92f);
  }
  for (size_t i = 0; i < panel_count; ++i) {
    if (car.panels[i].condition != Condition::Off) continue;
    // Only a part that has come down to about the car's own level is taken to lie on the road.
    const PanelShape& panel = shape_.panels[i];
    const Vec3 centre = car.panels[i].pose.to_world(dented(car, panel.centre));
    sight.add_contact_shadow(car.pose.to_world(Pose{centre * Vec3{1, 0, 1}}), Vec2{0},
                             length(panel.half_m), 0.7f * ramp(0.6f, 0.3f, std::abs(centre.y)));
  }
}

void CarDrawer::pose_pieces(const Sight& sight, const CarSnapshot& car,
                            CarUniforms& uniforms) const {
  for (size_t i = 0; i < fixings_.size(); ++i) {
    const Fixing& fixing = fixings_[i];
    const Condition condition = car.panel(fixing.panel).condition;
    const bool is_gone =
        condition == Condition::Gone || car.panel(fixing.moves_with).condition == Condition::Gone;
    const float soundness = is_glass(fixing.panel) && condition != Condition::Sound
                                ? 0
                                : soundness_of(sight, car, fixing.panel);
    const Pose pose = pose_of(fixing, car);
    uniforms.pieces[i] = {{pose.position, is_gone ? -1 : soundness}, to_vec4(pose.rotation)};
  }
  set_dents(car, uniforms);
}

// Behind the windscreen and in the grille, red and blue in turn.
void CarDrawer::gather_beacons(Sight& sight, const CarSnapshot& car) const {
  constexpr double flashes_per_s = 1.2;
  const double flashes =
      (sight.moment->weather.flickers ? sight.moment->time_s * flashes_per_s : 0.25) +
      0.37 * static_cast<double>(&car - sight.moment->rivals.data());
  const float swing = exact::sin(2 * pi * static_cast<float>(flashes - std::floor(flashes)));
  const Vec3 colour = (swing > 0 ? tail_red : Vec3{0.02f, 0.12f, 1.0f}) * square(swing);
  const Vec3 side{std::copysign(0.3f, swing), 0, 0};
  const Vec3 screen = car.pose.to_world(shape_.bonnet_eye + side);
  sight.add_glow(screen, 1.5f, colour * 7.0f, 0.7f);
  sight.add_glow(car.pose.to_world(shape_.front_plate + up_axis * 0.2f - side), 0.8f, colour * 5.0f,
                 0.6f);
  sight.lamps.push_back(
      {screen + up_axis * 1.2f, -up_axis, colour, 170 * sight.lamp_strength, 20, -1});
}

void CarDrawer::gather_rival(Sight& sight, size_t number, CarUniforms& uniforms) const {
  constexpr float fine_m = 32;
  constexpr float lights_m = 110;
  const CarSnapshot& car = sight.moment->rivals[number - 1];
  const Vec3 from_eye = car.pose.position - sight.eye;
  const float distance_m = length(from_eye);
  pose_pieces(sight, car, uniforms);
  if (distance_m > sight.view.reach_m()) return;
  gather_lamps(sight, car, uniforms);
  if (car.has_beacons) gather_beacons(sight, car);
  const float beam =
      sight.headlamps() * sight.lamp_strength * ramp(lights_m, 0.7f * lights_m, distance_m);
  if (beam > 0) {
    const Vec3 forward = car.pose.forward();
    sight.lamps.push_back({car.pose.to_world(shape_.headlamp * Vec3{0, 1, 1}) + forward * 0.1f,
                           normalize(forward - up_axis * 0.4f), headlamp_colour, 520 * beam, 26,
                           0.74f});
  }
  sight.add_proxy(car.pose.to_world(Pose{up_axis * 0.6f}),
                  at_height(half_footprint_m() - 0.1f, 0.35f), true);
  if (!sight.shows(car.pose.position + up_axis, 3.0f)) return;
  gather_shadows(sight, car);
  const auto add_to = [&](Batch* batch) {
    batch->add_model(from_eye, car.pose.rotation, static_cast<float>(number), {car.paint, 1});
  };
  const bool is_near = distance_m < fine_m * sight.detail;
  add_to(is_near ? body_ : far_);
  if (is_near) add_to(glazing_);
  if (distance_m < lights_m) add_to(reflection_);
}

void CarDrawer::gather(Sight& sight, Uniforms& uniforms) const {
  const CarSnapshot& car = sight.moment->car;
  const Vec3 from_eye = car.pose.position - sight.eye;
  CarUniforms& own = uniforms.cars[0];
  pose_pieces(sight, car, own);
  for (Batch* batch : {body_, glazing_, reflection_}) {
    batch->add_model(from_eye, car.pose.rotation, 0, {car.paint, 1});
  }
  proxy_->add_model(from_eye, car.pose.rotation);
  uniforms.frame.car = {from_eye, 0};
  uniforms.frame.car_footprint = {direction_of(yaw_of(on_map(car.pose.forward()))),
                                  half_footprint_m()};
  gather_shadows(sight, car);
  gather_lamps(sight, car, own);

  own.counts.y = is_textured_ ? 1 : 0;
  own.counts.z = own.counts.x;
  LB_ASSERT(sight.moment->rivals.size() < max_drawn_cars);
  for (size_t number = 1; number <= sight.moment->rivals.size(); ++number) {
    gather_rival(sight, number, uniforms.cars[number]);
    own.counts.z += uniforms.cars[number].counts.x;
  }
}

Picture picture_of(const CarTexture& texture) {
  if (texture.side_px == 0) return {1, 4, {255, 255, 255, 255}};
  return {texture.side_px, 4, texture.rgba};
}

}  // namespace lowbeam
