#include "sim/brochure.hpp"

namespace lowbeam {
namespace {

constexpr float driver_kg = 75;

struct Build {
  float drag_coefficient;
  float centre_height;  // of the mass, as a share of the body's height
  float ride_hz;
  float bump_travel_m;
  float front_weight;  // with rear drive
};

// By BodyStyle.
constexpr std::array<Build, body_style_names.size()> builds{{{0.32f, 0.35f, 1.45f, 0.09f, 0.52f},
                                                             {0.29f, 0.36f, 1.4f, 0.095f, 0.52f},
                                                             {0.36f, 0.365f, 1.55f, 0.085f, 0.52f},
                                                             {0.36f, 0.36f, 1.9f, 0.065f, 0.43f},
                                                             {0.44f, 0.37f, 1.35f, 0.12f, 0.55f},
                                                             {0.36f, 0.34f, 1.4f, 0.11f, 0.55f}}};

// By Tyres: grip lengthways, and the share of it sideways.
constexpr std::array<Vec2, tyre_names.size()> tyre_grips{
    {{0.9f, 0.87f}, {0.95f, 0.95f}, {1.03f, 0.96f}, {1.15f, 0.97f}}};

const Build& build_of(const Brochure& car) { return builds[static_cast<size_t>(car.body.style)]; }

// From 0 for a shopping car to 1 for the quickest on the road.
float sportiness(const Brochure& car) { return ramp(70, 330, car.power_kw * 1000 / car.mass_kg); }

// Those have heavy axles and tall tyres.
bool is_truck(const Brochure& car) {
  return car.body.style == BodyStyle::Pickup || car.body.style == BodyStyle::Van;
}

Tyres usual_tyres(const Brochure& car) {
  if (is_truck(car)) return Tyres::Truck;
  if (sportiness(car) > 0.7f) return Tyres::Track;
  return sportiness(car) > 0.13f ? Tyres::Sport : Tyres::Touring;
}

float usual_front_weight(const Brochure& car) {
  if (car.body.style == BodyStyle::Supercar || car.driven == Driven::Rear) {
    return build_of(car).front_weight;
  }
  return car.driven == Driven::Front ? 0.61f : 0.57f;
}

EngineSpec derive_engine(const Brochure& car) {
  // Engines that peak early, as diesels and turbos do, run on well past it.
  const float overrun = mix(1.22f, 1.07f, ramp(3800, 6500, car.power_rpm));
  return {.power_kw = car.power_kw,
          .power_rpm = car.power_rpm,
          .torque_n_m = car.torque_n_m,
          .torque_rpm = car.torque_rpm,
          .idle_rpm = 800,
          .redline_rpm = car.redline_rpm.value_or(car.power_rpm * overrun),
          .inertia_kg_m2 = (0.07f + car.torque_n_m / 3200) * mix(1.0f, 0.7f, sportiness(car)),
          .braking_n_m = car.torque_n_m * 0.14f,
          .boost_kw = car.boost_kw};
}

// Where the air and the tyres take all the power.
float flat_out_m_s(const CarSpec& spec) {
  const float power_w = spec.engine.power_kw * 1000 * spec.gearbox.efficiency;
  const float rolling_n = 0.012f * spec.mass_kg * gravity_m_s2;
  float speed_m_s = 50;
  for (int i = 0; i < 12; ++i) {
    const float drag_n = 0.5f * air_kg_m3 * spec.drag_area_m2 * square(speed_m_s) + rolling_n;
    speed_m_s = mix(speed_m_s, power_w / drag_n, 0.33f);
  }
  return speed_m_s;
}

void derive_gearbox(const Brochure& car, CarSpec& spec) {
  constexpr std::array front_shares{1.0f, 0.0f, 0.4f};  // by Driven
  constexpr std::array efficiencies{0.91f, 0.895f, 0.885f};
  GearboxSpec& box = spec.gearbox;
  const auto driven = static_cast<size_t>(car.driven);
  box = {.gears = static_cast<int>(car.gears.value_or(sportiness(car) > 0.7f ? 7 : 6)),
         .efficiency = efficiencies[driven] - (is_truck(car) ? 0.03f : 0),
         .shift_s = mix(0.3f, 0.08f, sportiness(car)),
         .clutch_n_m = 1.5f * car.torque_n_m,
         .diff_preload_n_m = spec.mass_kg * 0.035f,
         .diff_lock = 0.22f,
         .front_share = front_shares[driven]};

  // Top gear meets the top speed at peak power, and first reaches about a quarter of that speed:
  // less where four tyres can put the torque down.
  const float top_m_s = flat_out_m_s(spec);
  const auto ratio_for = [&](float rpm, float speed_m_s) {
    return rpm / rpm_per_rad_s * spec.shape.wheel_radius_m / speed_m_s;
  };
  const float top = ratio_for(car.power_rpm, top_m_s * 1.04f);
  const float first =
      ratio_for(spec.engine.redline_rpm, top_m_s * (car.driven == Driven::All ? 0.215f : 0.265f));
  for (int gear = 0; gear < box.gears; ++gear) {
    // The steps shrink toward the top, where a drop in revs costs most.
    const float share = box.gears == 1 ? 1 : ratio(gear, box.gears - 1);
    box.ratios[gear] = first * exact::pow(top / first, share * (1.35f - 0.35f * share));
  }
}

void derive_axles(const Brochure& car, CarSpec& spec) {
  constexpr float damping_ratio = 0.46f;
  constexpr float braking_g = 1.35f;  // more than any tyre has, so that the tyres decide
  const Vec2 grip = tyre_grips[static_cast<size_t>(car.tyres.value_or(usual_tyres(car)))];
  const float radius_m = spec.shape.wheel_radius_m;
  const float ride_rad_s = 2 * pi * build_of(car).ride_hz * mix(0.97f, 1.08f, sportiness(car));
  const float moved_n =
      spec.mass_kg * gravity_m_s2 * spec.centre_of_mass.y / spec.shape.wheelbase_m / 2;
  const auto axle = [&](size_t wheel, float anti_roll, float braking_load_n, float width) {
    const float corner_kg = spec.load_at_rest_n(wheel) / gravity_m_s2;
    const float spring_n_m = corner_kg * square(ride_rad_s);
    return AxleSpec{spring_n_m, 2 * damping_ratio * corner_kg * ride_rad_s, spring_n_m * anti_roll,
                    braking_load_n * braking_g * grip.x * radius_m, grip.x * width};
  };
  // The driven end gets the softer bar, to keep its inner wheel down. More grip behind than in
  // front makes every car run wide before it spins.
  const bool pulls = car.driven == Driven::Front;
  const float tail_heavy = ramp(0, -0.25f, spec.centre_of_mass.z);
  spec.front = axle(0, pulls ? 0.35f : 0.62f, spec.load_at_rest_n(0) + moved_n, 1);
  spec.rear = axle(2, pulls ? 0.6f : 0.31f,
                   std::max(spec.load_at_rest_n(2) - moved_n, spec.load_at_rest_n(2) / 3),
                   1.07f + 0.08f * tail_heavy);
  spec.side_grip = grip.y;
  spec.handbrake_n_m = 1.9f * spec.load_at_rest_n(2) * radius_m * grip.x;
}

}  // namespace

CarSpec derive_spec(const Brochure& brochure, const CarShape& shape) {
  constexpr float filled = 0.84f;    // the share of width times height that meets the air
  constexpr float gathered = 0.79f;  // a car's mass lies nearer its middle than a solid box's
  const BodySpec& body = brochure.body;
  const Build& build = build_of(brochure);
  const float mass_kg = brochure.mass_kg + driver_kg;
  const Vec3 squares = Vec3{body.width_m, body.height_m, body.length_m} *
                       Vec3{body.width_m, body.height_m, body.length_m};
  const float front_weight = brochure.front_weight.value_or(usual_front_weight(brochure));
  CarSpec spec{
      .shape = shape,
      .mass_kg = mass_kg,
      .centre_of_mass = {0, std::min(build.centre_height * body.height_m, 0.43f * shape.track_m),
                         (front_weight - 0.5f) * shape.wheelbase_m},
      .inertia_kg_m2 = Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y} *
                       (gathered * mass_kg / 12),
      .drag_area_m2 = brochure.drag_coefficient.value_or(build.drag_coefficient) * filled *
                      body.width_m * body.height_m,
      .top_speed_m_s = brochure.top_speed_kmh.value_or(INFINITY) / kmh_per_m_s,
      // A wheel's mass goes with the load that it is built to carry.
      .wheel_inertia_kg_m2 = 0.008f * mass_kg * square(shape.wheel_radius_m),
      .bump_travel_m = build.bump_travel_m,
      .engine = derive_engine(brochure)};
  derive_gearbox(brochure, spec);
  derive_axles(brochure, spec);
  return spec;
}

}  // namespace lowbeam
