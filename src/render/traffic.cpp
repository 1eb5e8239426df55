#include "render/traffic.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "render/headlights.hpp"

namespace lowbeam {
namespace {

constexpr float near_detail_m = 42;
constexpr float middle_detail_m = 150;
constexpr float mirrored_m = 70;
constexpr float shadowed_m = 120;
constexpr Vec2 fades_out_m{430, 500};  // short of where the snapshot ends
constexpr size_t lighting_cars = 6;

constexpr Vec3 tail_red{1.0f, 0.01f, 0.004f};
constexpr Vec3 amber{1.0f, 0.27f, 0.005f};
constexpr Vec3 cold_white{0.78f, 0.87f, 1.0f};
constexpr Vec3 taxi_yellow{0.8f, 0.44f, 0.015f};

// As on a real street, most are white, grey or black.
constexpr std::array<Vec3, 16> paints{{{0.72f, 0.72f, 0.69f},
                                       {0.72f, 0.72f, 0.69f},
                                       {0.6f, 0.57f, 0.48f},
                                       {0.34f, 0.36f, 0.39f},
                                       {0.34f, 0.36f, 0.39f},
                                       {0.11f, 0.12f, 0.13f},
                                       {0.014f, 0.015f, 0.018f},
                                       {0.014f, 0.015f, 0.018f},
                                       {0.015f, 0.035f, 0.14f},
                                       {0.03f, 0.13f, 0.42f},
                                       {0.17f, 0.29f, 0.38f},
                                       {0.44f, 0.015f, 0.02f},
                                       {0.14f, 0.012f, 0.025f},
                                       {0.02f, 0.1f, 0.055f},
                                       {0.3f, 0.22f, 0.13f},
                                       {0.02f, 0.22f, 0.25f}}};

uint32_t chance_of(const TrafficSnapshot& car) { return scramble(car.id + 1); }

bool is_taxi(const TrafficSnapshot& car) {
  return static_cast<BodyStyle>(car.style) == BodyStyle::Saloon && (chance_of(car) >> 8) % 5 == 0;
}

Vec3 headlamp_colour_of(const TrafficSnapshot& car) {
  return (chance_of(car) >> 16) % 3 == 0 ? cold_white : headlamp_colour;
}

Vec3 size_of(const BodySpec& body) { return {body.width_m, body.height_m, body.length_m}; }

Mesh make_taxi_sign() {
  const Vec3 roof{0, usual_body(BodyStyle::Saloon).height_m, -0.25f};
  Mesh mesh;
  add_box(mesh, {roof}, {0.23f, 0.02f, 0.09f}, skin_of(CarFinish::Matte, Vec3{0.02f}));
  add_gable(mesh, {roof + up_axis * 0.1f, turn_about(up_axis, pi / 2)}, {0.08f, 0.08f, 0.21f},
            skin_of(CarFinish::Gloss, {1.0f, 0.72f, 0.25f}, 2.2f));
  return mesh;
}

}  // namespace

TrafficDrawer::TrafficDrawer(Stage& stage) {
  for (size_t style = 0; style < models_.size(); ++style) {
    Model& model = models_[style];
    model.body = usual_body(static_cast<BodyStyle>(style));
    if (model.body.style == BodyStyle::Supercar) continue;  // the traffic has none
    model.shape = shape_of(model.body);
    for (const int detail : {0, 1}) {
      model.batches[detail] =
          &stage.add_batch(Layer::Traffic, make_traffic_car(model.body, detail));
    }
  }
  const gpu::IndexRange outline =
      stage.add_mesh(make_traffic_car(usual_body(BodyStyle::Hatchback), 2));
  far_ = &stage.add_batch(Layer::Traffic, outline);
  mirrored_ = &stage.add_batch(Layer::Traffic, outline, Seen::ByMirror);
  taxi_signs_ = &stage.add_batch(Layer::Traffic, make_taxi_sign());
}

TrafficDrawer::Lit TrafficDrawer::lamps_of(const Sight& sight, const TrafficSnapshot& car) {
  constexpr double blinks_per_s = 1.45;
  const double blinks = sight.moment->time_s * blinks_per_s + unit_from_hash(chance_of(car));
  const auto blink = static_cast<float>(blinks - std::floor(blinks));
  const float dark = std::max(ramp(0, 0.15f, sight.dusk), car.is_underground ? 1.0f : 0.0f);
  return {.head = std::max(dark, car.honking ? 1.0f : 0.0f),
          .brake = car.braking ? 1.0f : 0.0f,
          .indicator = car.indicator != 0 || car.wrecked
                           ? ramp(0, 0.05f, blink) * ramp(0.6f, 0.5f, blink)
                           : 0};
}

void TrafficDrawer::add_body(const Sight& sight, const TrafficSnapshot& car, const Lit& lit,
                             float distance_m) const {
  const Model& model = models_[car.style];
  const CarShape& shape = model.shape;
  const float strength = std::sqrt(sight.lamp_strength);
  const auto add_to = [&](Batch* batch, Vec3 scale, float spin_rad) {
    batch->add({{car.pose.position - sight.eye, car.indicator},
                to_vec4(car.pose.rotation),
                {is_taxi(car) ? taxi_yellow : paints[chance_of(car) % paints.size()], 1},
                {scale, shape.wheel_radius_m},
                {spin_rad, car.steer_rad, shape.track_m / 2, shape.wheelbase_m / 2},
                Vec4{mix(1.0f, 12.0f, lit.head), 0.12f + 1.3f * lit.head + 1.6f * lit.brake,
                     0.03f + 0.12f * lit.head + 4.5f * lit.brake, 0.05f + 7 * lit.indicator} *
                    strength});
  };
  const Vec3 stretched = size_of(model.body) / size_of(usual_body(BodyStyle::Hatchback));
  if (sight.has_mirror && distance_m < mirrored_m) add_to(mirrored_, stretched, 0);
  if (distance_m > middle_detail_m * sight.detail) {
    add_to(far_, stretched * (car.presence * ramp(fades_out_m.y, fades_out_m.x, distance_m)), 0);
    return;
  }
  add_to(model.batches[distance_m < near_detail_m * sight.detail ? 0 : 1], Vec3{1},
         wrap(car.rolled_m / shape.wheel_radius_m, 2 * pi));
  if (is_taxi(car)) add_to(taxi_signs_, Vec3{1}, 0);
}

void TrafficDrawer::add_glows(const Sight& sight, const TrafficSnapshot& car, const Lit& lit,
                              float distance_m) const {
  const CarShape& shape = models_[car.style].shape;
  const float from_ahead = dot(sight.eye - car.pose.position, car.pose.forward()) / distance_m;
  // A far lamp's glow stands for the lamp itself, which by then is less than a pixel.
  const float glare = sight.lamp_strength * car.presence *
                      ramp(fades_out_m.y, fades_out_m.x, distance_m) * mix(0.25f, 1.0f, sight.dusk);
  const float far = 1 + 4 * ramp(20, 200, distance_m);
  const bool is_front = from_ahead > 0;
  const float facing = ease(0, 0.5f, std::abs(from_ahead));
  const float dazzle = (0.5f + 1.1f * ease(0.85f, 1, from_ahead)) * (car.honking ? 3.0f : 1.0f);
  const Vec3 colour = is_front ? headlamp_colour_of(car) * (lit.head * dazzle)
                               : tail_red * (far * (0.45f * lit.head + 0.7f * lit.brake));
  const Vec3 left = is_front ? shape.headlamp : shape.tail_lamp;
  for (const int side : {-1, 1}) {
    const Vec3 lamp = car.pose.to_world(left * Vec3{side, 1, 1});
    sight.add_glow(lamp, is_front ? 0.9f : 0.6f, colour * (glare * facing), 0.7f);
    if (lit.indicator > 0 && side * car.indicator >= 0) {
      sight.add_glow(lamp + car.pose.left() * (0.12f * static_cast<float>(side)), 0.5f,
                     amber * (1.3f * lit.indicator * glare * facing), 0.8f);
    }
  }
}

// The sun's maps hold only what stands still, so by day the soft shadow leans away from it instead.
void TrafficDrawer::add_shadows(const Sight& sight, const TrafficSnapshot& car,
                                float distance_m) const {
  const Vec3 half_m = size_of(models_[car.style].body) / 2.0f;
  if (car.pose.up().y < 0.8f) return;
  const Vec3 sun = sight.moment->weather.sun;
  const float sunshine =
      sight.moment->weather.daylight * (1 - sight.moment->weather.rain) * ramp(0, 0.2f, sun.y);
  const Vec3 lean = conjugate(car.pose.rotation) * sun * Vec3{-0.45f, 0, -0.45f} * sunshine;
  sight.add_contact_shadow(car.pose.to_world(Pose{lean}), on_map(half_m + glm::abs(lean)) - 0.4f,
                           0.95f, 0.88f * ramp(shadowed_m, 0.75f * shadowed_m, distance_m));
}

// Each fades as it nears the first car that is left out, so that none pops.
void TrafficDrawer::light_the_road(Sight& sight) {
  std::ranges::sort(by_distance_);
  const float limit_m =
      by_distance_.size() > lighting_cars ? by_distance_[lighting_cars].first : mirrored_m;
  for (const auto& [distance_m, car] : by_distance_) {
    const Lit lit = lamps_of(sight, *car);
    const float share = ramp(limit_m, 0.7f * limit_m, distance_m) * sight.lamp_strength * lit.head;
    if (share == 0) continue;
    const CarShape& shape = models_[car->style].shape;
    const Vec3 forward = car->pose.forward();
    // A slow car is likely to be in a queue, where its whole light would bleach the one ahead.
    const float candela = mix(45.0f, 420.0f, ramp(2, 11, length(car->velocity)));
    constexpr Vec3 between{0, 1, 1};
    sight.lamps.push_back({car->pose.to_world(shape.headlamp * between) + forward * 0.1f,
                           normalize(forward - up_axis * 0.45f), headlamp_colour_of(*car),
                           candela * share, 22, 0.74f});
    sight.lamps.push_back({car->pose.to_world(shape.tail_lamp * between) - forward * 0.3f, -forward,
                           tail_red, (2.5f + 7 * lit.brake) * share, 5, 0.05f});
  }
}

void TrafficDrawer::gather(Sight& sight) {
  by_distance_.clear();
  for (const TrafficSnapshot& car : sight.moment->traffic) {
    const float distance_m = distance(car.pose.position, sight.eye);
    if (distance_m > fades_out_m.y) continue;
    const Vec3 half_m = size_of(models_[car.style].body) / 2.0f;
    if (distance_m < mirrored_m) {
      by_distance_.emplace_back(distance_m, &car);
      // The lower body and the cabin.
      sight.add_proxy(car.pose.to_world(Pose{up_axis * 0.55f}),
                      {half_m.x - 0.05f, 0.3f, half_m.z - 0.1f}, true);
      sight.add_proxy(car.pose.to_world(Pose{{0, half_m.y + 0.4f, -0.25f}}),
                      {0.7f * half_m.x, half_m.y - 0.42f, 0.4f * half_m.z}, true);
    }
    const Vec3 reach_m = glm::abs(car.pose.forward()) * half_m.z + Vec3{1.1f, half_m.y, 1.1f};
    if (!sight.shows(car.pose.to_world(up_axis * half_m.y), reach_m)) continue;
    const Lit lit = lamps_of(sight, car);
    if (distance_m < sight.fog_end_m) add_body(sight, car, lit, distance_m);
    if (distance_m < shadowed_m) add_shadows(sight, car, distance_m);
    add_glows(sight, car, lit, distance_m);
  }
  light_the_road(sight);
}

}  // namespace lowbeam
