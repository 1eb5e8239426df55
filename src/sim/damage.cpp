#include "sim/damage.hpp"

namespace lowbeam {
namespace {

struct Make {
  float loosens_m_s;  // of wear
  float parts_m_s;
  float mass_kg;    // zero for what shatters
  float swing_rad;  // how far it can turn once loose
};

constexpr Make make_of(Panel panel) {
  if (is_wheel(panel)) return {4, 17, 20, 0};
  if (is_glass(panel)) return {3, 9, 0, 0};
  switch (panel) {
    case Panel::Bonnet:
      return {6.5f, 22, 14, 0.55f};
    case Panel::Boot:
      return {4.5f, 18, 12, 0.9f};
    case Panel::LeftDoor:
    case Panel::RightDoor:
      return {4, 15, 22, 1.15f};
    case Panel::LeftWing:
    case Panel::RightWing:
      return {7, 16, 5, 0.12f};
    case Panel::FrontBumper:
    case Panel::RearBumper:
      return {3.5f, 10, 7, 0.2f};
    case Panel::LeftMirror:
    case Panel::RightMirror:
      return {1, 3, 1.5f, 0.9f};
    case Panel::Shell:
      return {INFINITY, INFINITY, 0, 0};
    default:
      return {2, 7, 0, 0.2f};  // a lamp
  }
}

// Ends fold by about 4 cm for each m/s, until what is left is solid. Flanks and roofs have less.
float deepest_m(const CarShape& shape, Vec3 push) {
  return length(push * Vec3{0.42f, 0.3f, 0.3f * shape.wheelbase_m});
}

void add_dent(Damage& damage, const CarShape& shape, const Blow& blow, float excess_m_s) {
  constexpr float fold_m_per_m_s = 0.045f;
  constexpr float same_place_m = 0.4f;
  const Vec3 moved_m = damage.dented(blow.point) - blow.point;
  const Vec3 centre = blow.point - moved_m;
  const float limit_m = deepest_m(shape, blow.push);
  const float room_m = std::max(0.0f, limit_m - length(damage.dented(centre) - centre));
  const Vec3 push_m =
      blow.push * (room_m * (1 - exact::exp(-fold_m_per_m_s * excess_m_s / limit_m)));

  Dent& dent = *std::ranges::min_element(damage.dents, {}, [&](const Dent& other) {
    const float away_m = distance(other.centre, centre);
    if (other.radius_m == 0) return std::pair{1, 0.0f};
    return std::pair{away_m < same_place_m ? 0 : 2, away_m};
  });
  if (dent.radius_m == 0) dent.centre = centre;
  dent.push_m += push_m;
  // At less than one and a half times its depth, a dent would fold the surface over itself.
  dent.radius_m =
      std::max(dent.radius_m, 0.4f + 1.55f * length(dent.push_m) + 0.8f * blow.spread_m);
}

float distance_to(const PanelShape& panel, Vec3 point) {
  return length(glm::max(glm::abs(point - panel.centre) - panel.half_m, 0.0f));
}

void swing(PanelState& state, const PanelShape& shape, const Make& make, const Shaking& shaking,
           float dt_s) {
  constexpr float rebound = 0.35f;
  constexpr float friction_per_s = 1.6f;
  constexpr float ajar = 0.12f;  // a bent panel no longer shuts
  const Vec3 arm = turn_about(shape.hinge_axis, state.angle_rad) * (shape.centre - shape.hinge);
  const Vec3 sweep = cross(shape.hinge_axis, arm);  // of its centre, for each radian
  const float arm_m = std::max(length(sweep), 0.1f);
  // The air presses on its face, and the flow over the body draws it outward in gusts. Wear grows
  // steadily in the wind, so it serves as their clock.
  const float speed_m_s = length(shaking.velocity);
  const Vec3 half_m = shape.half_m;
  const float area_m2 =
      4 * std::max({half_m.x * half_m.y, half_m.y * half_m.z, half_m.z * half_m.x});
  const float air_per_m = 0.5f * air_kg_m3 * area_m2 / std::max(make.mass_kg, 1.0f);
  const float lift = 0.25f + 0.15f * exact::sin(14 * state.wear_m_s);
  const Vec3 pushed_m_s2 = shaking.felt_m_s2 - shaking.velocity * (air_per_m * speed_m_s);
  const float along_m_s2 = dot(pushed_m_s2, sweep) / arm_m + lift * air_per_m * square(speed_m_s);
  state.swing_rad_s += (0.75f * along_m_s2 / arm_m - friction_per_s * state.swing_rad_s) * dt_s;
  state.angle_rad += state.swing_rad_s * dt_s;

  const float stopped_rad = std::clamp(state.angle_rad, ajar * make.swing_rad, make.swing_rad);
  if (stopped_rad != state.angle_rad) {
    state.wear_m_s += 0.5f * std::max(0.0f, std::abs(state.swing_rad_s) * arm_m - 0.6f);
    state.swing_rad_s *= -rebound;
    state.angle_rad = stopped_rad;
  }
  // Buffeting works it off in about half a minute at 100 km/h.
  if (make.mass_kg > 0) {
    state.wear_m_s += make.parts_m_s * square(ramp(8, 80, speed_m_s)) * 0.3f * dt_s;
  }
}

}  // namespace

Vec3 Damage::dented(Vec3 point) const {
  Vec3 moved = point;
  for (const Dent& dent : dents) moved += dent.push_at(point);
  return moved;
}

// It never stops altogether, so that a wreck can always reach a filling station.
float Damage::health() const { return mix(1.0f, 0.35f, ramp(3, 40, engine_wear_m_s)); }

float Damage::bend(size_t wheel) const {
  constexpr Make make = make_of(Panel::FrontLeftWheel);
  return ramp(make.loosens_m_s * 0.7f, make.parts_m_s, panel(wheel_panel(wheel)).wear_m_s);
}

float Damage::lost_mass_kg() const {
  float lost_kg = 0;
  for (size_t i = 0; i < panel_count; ++i) {
    if (!has(static_cast<Panel>(i))) lost_kg += panel_mass_kg(static_cast<Panel>(i));
  }
  return lost_kg;
}

float panel_mass_kg(Panel panel) { return make_of(panel).mass_kg; }

void take_blow(Damage& damage, const CarSpec& spec, const Blow& blow) {
  constexpr float jolt = 0.12f;  // the share of a blow that every panel feels, however far off
  // The floor is stiff: it takes a hard landing with no dent, and passes the rest to the wheels.
  const bool from_below = blow.push.y > 0.7f;
  const float excess_m_s = blow.speed_m_s - harmless_m_s * (from_below ? 2.5f : 1);
  if (excess_m_s <= 0) return;
  const float reach_m = std::min(0.6f + 0.07f * excess_m_s, 2.2f) + blow.spread_m;
  const Vec3 point = 2.0f * blow.point - damage.dented(blow.point);
  for (size_t i = 1; i < panel_count; ++i) {
    const PanelShape& shape = spec.shape.panels[i];
    if (!shape.exists()) continue;
    const bool shielded = from_below && !is_wheel(static_cast<Panel>(i));
    const float share =
        shielded ? jolt : mix(jolt, 1.0f, ease(reach_m, 0.1f, distance_to(shape, point)));
    damage.panels[i].wear_m_s += excess_m_s * share;
    if (damage.panels[i].condition == Condition::Loose) {
      damage.panels[i].swing_rad_s += 0.4f * excess_m_s * share;
    }
  }
  // The engine is at the heavy end.
  const Vec3 engine{0, spec.centre_of_mass.y,
                    std::copysign(spec.shape.wheelbase_m / 2, spec.centre_of_mass.z)};
  damage.engine_wear_m_s +=
      excess_m_s * mix(jolt, 1.0f, ease(reach_m + 1, 0.9f, distance(engine, point)));
  if (!from_below) add_dent(damage, spec.shape, blow, excess_m_s);
}

void swing_panels(Damage& damage, const CarSpec& spec, const Shaking& shaking, float dt_s) {
  for (size_t i = 0; i < panel_count; ++i) {
    const Make make = make_of(static_cast<Panel>(i));
    if (damage.panels[i].condition == Condition::Loose && make.swing_rad > 0) {
      swing(damage.panels[i], spec.shape.panels[i], make, shaking, dt_s);
    }
  }
}

Condition due_condition(const Damage& damage, Panel panel) {
  const PanelState& state = damage.panel(panel);
  const Make make = make_of(panel);
  if (!damage.has(panel)) return state.condition;
  if (state.wear_m_s >= make.parts_m_s || !damage.has(carrier_of(panel))) {
    return make.mass_kg > 0 ? Condition::Off : Condition::Gone;
  }
  return state.wear_m_s >= make.loosens_m_s ? Condition::Loose : Condition::Sound;
}

// NOLINTNEXTLINE(misc-no-recursion): a carrier is fixed to the shell
Pose hanging_pose(const Damage& damage, const CarShape& shape, Panel panel) {
  constexpr float most_bend_rad = 0.16f;
  if (panel == Panel::Shell) return {};
  if (is_wheel(panel)) {
    const size_t wheel = index_of(panel) - index_of(Panel::FrontLeftWheel);
    return {.rotation = turn_about(forward_axis, most_bend_rad * damage.bend(wheel))};
  }
  Pose pose;
  if (const float angle_rad = damage.panel(panel).angle_rad; angle_rad != 0) {
    const Vec3 hinge = damage.dented(shape.panel(panel).hinge);
    pose.rotation = turn_about(shape.panel(panel).hinge_axis, angle_rad);
    pose.position = hinge - pose.rotation * hinge;
  }
  return hanging_pose(damage, shape, carrier_of(panel)).to_world(pose);
}

void refit_wheels(Damage& damage) {
  constexpr Make make = make_of(Panel::FrontLeftWheel);
  for (size_t wheel = 0; wheel < 4; ++wheel) {
    if (damage.has(wheel_panel(wheel))) continue;
    damage.panels[index_of(wheel_panel(wheel))] = {Condition::Loose,
                                                   (make.loosens_m_s + make.parts_m_s) / 2};
  }
}

}  // namespace lowbeam
