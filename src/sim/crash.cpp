#include "sim/crash.hpp"

#include "core/random.hpp"

namespace lowbeam {
namespace {

Loose kind_of(Panel panel) { return is_wheel(panel) ? Loose::Wheel : Loose::Panel; }

// A wheel keeps its shape, and all else is dented with the body.
Vec3 centre_of(const Damage& damage, const CarShape& shape, Panel panel) {
  return is_wheel(panel) ? shape.panel(panel).centre : damage.dented(shape.panel(panel).centre);
}

// The car's touches with the ground, or with everything else, as one blow in the world's frame.
std::optional<Blow> blow_of(std::span<const Touch> touches, bool from_ground, float mass_kg) {
  const auto counts = [&](const Touch& touch) {
    return touch.body == 0 && (touch.other == met_ground) == from_ground;
  };
  Blow blow{.push = Vec3{0}};
  float impulse_n_s = 0;
  float twice_work_j = 0;
  for (const Touch& touch : touches) {
    if (!counts(touch)) continue;
    impulse_n_s += touch.impulse_n_s;
    twice_work_j += touch.impulse_n_s * std::max(0.0f, touch.closing_m_s);
    blow.point += (touch.point - blow.point) * (touch.impulse_n_s / impulse_n_s);
    blow.push += touch.normal * touch.impulse_n_s;
  }
  if (length(blow.push) < 1e-3f) return std::nullopt;
  blow.push = normalize(blow.push);
  blow.speed_m_s = std::sqrt(twice_work_j / mass_kg);
  for (const Touch& touch : touches) {
    if (counts(touch)) {
      blow.spread_m += distance(touch.point, blow.point) * touch.impulse_n_s / impulse_n_s;
    }
  }
  return blow;
}

LooseBody part_of(const CarState& car, const CarSpec& spec, const BodyState& before, Panel panel,
                  uint32_t step) {
  constexpr float thinnest_m = 0.03f;
  const Pose hanging = is_wheel(panel) ? Pose{} : hanging_pose(car.damage, spec.shape, panel);
  const Pose pose = frame_of(spec, car).to_world(
      hanging.to_world(Pose{centre_of(car.damage, spec.shape, panel)}));
  // It lets go partway through the blow, and so keeps some of the speed that the car lost.
  Random random{hash_pair(step, panel)};
  const Vec3 velocity = car.body.velocity_at(pose.position);
  const Vec3 lost = before.velocity_at(pose.position) - velocity;
  const Vec3 outward = normalize(pose.position - car.body.pose.position + up_axis * 0.7f);
  const float burst_m_s = std::min(0.16f * length(lost), 5.0f);
  const Vec3 flung = lost * random.between(0.1f, 0.3f) + outward * burst_m_s;
  return {.kind = kind_of(panel),
          .id = static_cast<uint32_t>(panel),
          .half_m = glm::max(spec.shape.panel(panel).half_m, thinnest_m),
          .mass_kg = panel_mass_kg(panel),
          .state = {pose, velocity + flung, car.body.spin_rad_s + random.in_cube(2 * burst_m_s)},
          .born_step = step,
          .within_car = 1};
}

// How far the hull reaches from the centre of mass.
float reach_m(const CarSpec& spec, const Damage& damage, Vec3 direction) {
  float most_m = 0;
  for (const Vec3 corner : corners_of(spec, damage)) {
    most_m = std::max(most_m, dot(corner, direction));
  }
  return most_m;
}

EventKind event_of(Panel panel, Condition condition) {
  if (condition == Condition::Gone) return EventKind::GlassShatters;
  if (condition == Condition::Off) return EventKind::PanelTearsOff;
  return is_glass(panel) ? EventKind::GlassCrazes : EventKind::PanelLoosens;
}

}  // namespace

HullCorners corners_of(const CarSpec& spec, const Damage& damage) {
  HullCorners corners;
  for (size_t i = 0; i < corners.size(); ++i) {
    const Vec3 whole = spec.shape.hull[i / 2] * Vec3{i % 2 == 0 ? 1 : -1, 1, 1};
    corners[i] = damage.dented(whole) - spec.centre_of_mass;
  }
  return corners;
}

bool suffer_touches(CarState& car, const CarSpec& spec, const BodyState& before,
                    std::span<const Touch> touches, float dt_s, std::vector<Event>& events) {
  constexpr float audible_m_s = 0.5f;
  constexpr float scraping_m_s = 2;
  const Pose frame = frame_of(spec, car);
  const Quat to_car = conjugate(frame.rotation);
  bool folded = false;
  for (const bool from_ground : {false, true}) {
    const std::optional<Blow> blow = blow_of(touches, from_ground, spec.mass_kg);
    if (!blow) continue;
    if (blow->speed_m_s > audible_m_s) {
      events.push_back({EventKind::Blow, blow->point, before.velocity, blow->speed_m_s});
    }
    const Vec3 velocity = car.body.velocity_at(blow->point);
    const auto* fastest = &*std::ranges::max_element(
        touches, {}, [](const Touch& touch) { return touch.body == 0 ? touch.sliding_m_s : 0; });
    if (fastest->sliding_m_s > scraping_m_s) {
      events.push_back({EventKind::Scrape, blow->point, velocity, fastest->sliding_m_s});
    }
    if (blow->speed_m_s <= harmless_m_s) continue;
    const Vec3 push = to_car * blow->push;
    const float reached_m = reach_m(spec, car.damage, -push);
    take_blow(car.damage, spec,
              {frame.to_local(blow->point), push, blow->spread_m, blow->speed_m_s});
    // The physics stopped it at first touch, but it went on for as far as it folded.
    const float fold_m = reached_m - reach_m(spec, car.damage, -push);
    if (!from_ground) car.body.pose.position -= blow->push * Vec3{fold_m, 0, fold_m};
    folded = true;
  }
  constexpr float most_m_s2 = 300;  // a real body folds, and so stops over several steps
  const Vec3 felt = up_axis * -gravity_m_s2 - (car.body.velocity - before.velocity) / dt_s;
  swing_panels(car.damage, spec,
               {to_car * glm::clamp(felt, -most_m_s2, most_m_s2), car.local_velocity()}, dt_s);
  return folded;
}

void shed_panels(CarState& car, const CarSpec& spec, const BodyState& before, uint32_t step,
                 LooseBodies& loose, std::vector<Event>& events) {
  for (size_t i = 0; i < panel_count; ++i) {
    const auto panel = static_cast<Panel>(i);
    const Condition due = due_condition(car.damage, panel);
    if (due == car.damage.panels[i].condition || !spec.shape.panels[i].exists()) continue;
    const LooseBody part = part_of(car, spec, before, panel, step);
    events.push_back({event_of(panel, due), part.state.pose.position, part.state.velocity,
                      length(part.state.velocity)});
    car.damage.panels[i].condition = due;
    if (due == Condition::Off) loose.add(part);
  }
}

void clear_refitted(const Damage& damage, LooseBodies& loose) {
  for (uint32_t i = 0; i < panel_count; ++i) {
    if (damage.has(static_cast<Panel>(i))) loose.remove(kind_of(static_cast<Panel>(i)), i);
  }
}

void show_damage(CarSnapshot& shown, const Damage& damage, const CarShape& shape,
                 const LooseBodies& loose, float behind_s) {
  constexpr float out_of_sight_m = 400;
  shown.dents = damage.dents;
  shown.health = damage.health();
  for (uint32_t i = 0; i < panel_count; ++i) {
    const auto panel = static_cast<Panel>(i);
    if (damage.has(panel)) {
      shown.panels[i] = {damage.panels[i].condition, hanging_pose(damage, shape, panel)};
      continue;
    }
    const LooseBody* body = loose.find(kind_of(panel), i);
    if (body == nullptr ||
        distance(body->state.pose.position, shown.pose.position) > out_of_sight_m) {
      shown.panels[i] = {Condition::Gone};
      continue;
    }
    const Pose lying = body->pose_before(behind_s);
    const Quat rotation = conjugate(shown.pose.rotation) * lying.rotation;
    shown.panels[i] = {
        Condition::Off,
        {shown.pose.to_local(lying.position) - rotation * centre_of(damage, shape, panel),
         rotation}};
  }
}

}  // namespace lowbeam
