#include "render/car.hpp"

#include "core/error.hpp"
#include "render/headlights.hpp"

namespace lowbeam {
namespace {

constexpr Vec3 tail_red{1.0f, 0.01f, 0.004f};
constexpr Vec3 reversing_white{1.0f, 0.88f, 0.7f};

}  // namespace

CarDrawer::CarDrawer(Stage& stage, Signwriter& signwriter, const CarModel& model)
    : shape_(model.shape) {
  Mesh whole;
  for (CarPiece piece : model.pieces) {
    for (Vertex& vertex : piece.mesh.vertices) {
      vertex.skin.detail = static_cast<uint8_t>(fixings_.size());
    }
    append(whole, piece.mesh);
    fixings_.push_back({piece.mount, piece.wheel});
  }
  LB_ASSERT(fixings_.size() <= max_car_pieces);
  body_ = &stage.add_batch(Layer::Car, whole, Seen::ByEyeAndMirror);
  proxy_ = &stage.add_batch(Layer::Caster, model.proxy, Seen::ByCarShadowAndRain);

  const auto plate = [](Vec3 position, float yaw) {
    return Sign{{position, turn_about(up_axis, yaw)}, {0.21f, 0.05f}, "LOW 834M", Vec3{0.005f}};
  };
  const std::array plates{plate(shape_.front_plate, 0), plate(shape_.rear_plate, pi)};
  plates_ = &stage.add_batch(Layer::Lettering, signwriter.write(plates, Vec3{0}));
}

void CarDrawer::gather_lamps(Sight& sight, CarUniforms& uniforms) const {
  const CarSnapshot& car = sight.moment->car;
  const bool reversing = car.gear < 0;
  const float tail = car.braking ? 3.5f : sight.headlamps();
  uniforms.lamps = {mix(2.0f, car.high_beam ? 22.0f : 14.0f, sight.headlamps()),
                    0.05f + 1.5f * std::sqrt(tail), car.braking ? 4.5f : 0.12f * tail,
                    reversing ? 9 : 0.01f};
  uniforms.lamps *= std::sqrt(sight.lamp_strength);
  const float glare = sight.lamp_strength * sight.headlamps();
  if (glare == 0) return;

  const Vec3 back = -car.pose.forward();

  for (const float side : {-1.0f, 1.0f}) {
    const auto on_side = [&](Vec3 left) { return car.pose.to_world(left * Vec3{side, 1, 1}); };
    const float from_ahead = dot(normalize(on_side(shape_.headlamp) - sight.eye), back);
    const float from_behind = dot(normalize(sight.eye - on_side(shape_.tail_lamp)), back);
    const float dazzle = 0.25f * ease(-0.1f, 0.5f, from_ahead) + ease(0.7f, 1, from_ahead);
    sight.add_glow(on_side(shape_.headlamp), car.high_beam ? 1.5f : 1.0f,
                   headlamp_colour * (2.5f * dazzle * glare), 0.75f);
    sight.add_glow(on_side(shape_.tail_lamp), 0.6f,
                   tail_red * (0.3f * std::sqrt(tail) * glare * ease(0, 0.6f, from_behind)), 0.6f);
    sight.lamps.push_back({on_side(shape_.tail_lamp) + back * 0.25f, back, tail_red,
                           1.5f * tail * glare, 4.5f + tail, 0.05f});
    if (reversing) {
      sight.add_glow(on_side(shape_.reversing_lamp), 0.4f,
                     reversing_white * ease(0, 0.6f, from_behind));
    }
  }
  const Vec3 behind = car.pose.to_world(shape_.tail_lamp * Vec3{0, 1, 1}) + back * 0.25f;
  if (reversing) sight.lamps.push_back({behind, back, reversing_white, 70 * glare, 20, 0.2f});
}

void CarDrawer::gather(Sight& sight, Uniforms& uniforms) const {
  const CarSnapshot& car = sight.moment->car;
  for (size_t i = 0; i < fixings_.size(); ++i) {
    const auto [mount, index] = fixings_[i];
    const WheelSnapshot& wheel = car.wheels[index];
    Pose pose;
    if (mount != Mount::Body) {
      pose = {shape_.hub(index) + up_axis * wheel.rise_m, turn_about(up_axis, wheel.steer_rad)};
    }
    if (mount == Mount::Wheel) pose.rotation *= turn_about(left_axis, wheel.spin_rad);
    uniforms.car.pieces[i] = {{pose.position, 0}, to_vec4(pose.rotation)};
  }
  const Vec3 from_eye = car.pose.position - sight.eye;
  body_->add_model(from_eye, car.pose.rotation);
  proxy_->add_model(from_eye, car.pose.rotation);
  plates_->add_model(from_eye, car.pose.rotation);
  uniforms.frame.car = {from_eye, 0};
  const Vec2 heading = direction_of(yaw_of(on_map(car.pose.forward())));
  const Vec2 half_m{shape_.track_m / 2 + 0.2f, shape_.wheelbase_m / 2 + 0.85f};
  uniforms.frame.car_footprint = {heading, half_m};
  const bool grounded = std::ranges::any_of(
      car.wheels, [](const WheelSnapshot& wheel) { return wheel.rise_m > -0.08f; });
  sight.add_contact_shadow({on_map(car.pose.position), heading, half_m - 0.4f}, 0.95f,
                           grounded ? 0.92f : 0.5f);
  gather_lamps(sight, uniforms.car);
}

}  // namespace lowbeam
