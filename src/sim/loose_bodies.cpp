#include "sim/loose_bodies.hpp"

#include "sim/car_spec.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

void list_corners(const LooseBody& body, std::vector<Vec3>& corners) {
  const int sides = body.kind == Loose::Wheel ? 12 : 4;
  const float stretch = body.kind == Loose::Wheel ? 1 : std::numbers::sqrt2_v<float>;
  corners.clear();
  for (int side = 0; side < sides; ++side) {
    const Vec2 rim = direction_of(2 * pi * ratio(2 * side + 1, 2 * sides)) * stretch;
    for (const float x : {-1.0f, 1.0f}) corners.push_back(body.half_m * Vec3{x, rim});
  }
}

auto identity_of(const LooseBody& body) { return std::tuple{body.kind, body.id, body.born_step}; }

Contacts contacts_of(const LooseBody& body) {
  if (body.kind == Loose::Traffic) return Contacts::All;
  return body.within_car != 0 ? Contacts::None : Contacts::HeavyOnly;
}

}  // namespace

// A long, thin body would spin up about its length faster than the solver can follow.
Vec3 LooseBody::inertia_kg_m2() const {
  const Vec3 squares = half_m * half_m;
  const Vec3 box =
      Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y} * (mass_kg / 3);
  return glm::max(box, 0.2f * std::max({box.x, box.y, box.z}));
}

const LooseBody* LooseBodies::find(Loose kind, uint32_t id) const {
  for (const LooseBody& body : slots) {
    if (body.kind == kind && body.id == id) return &body;
  }
  return nullptr;
}

void LooseBodies::add(const LooseBody& body) {
  const auto worth = [](const LooseBody& slot) {
    return std::tuple{slot.kind != Loose::Nothing, slot.kind == Loose::Traffic, slot.born_step};
  };
  *std::ranges::min_element(slots, {}, worth) = body;
}

void LooseBodies::remove(Loose kind, uint32_t id) {
  if (const LooseBody* body = find(kind, id)) slots[body - slots.data()] = {};
}

void LooseBodies::lift_newborn(uint32_t step, const Ground& ground) {
  for (LooseBody& body : slots) {
    if (body.within_car == 0 || body.born_step != step) continue;
    Pose& pose = body.state.pose;
    const float reach_m = dot(abs(conjugate(pose.rotation) * up_axis), body.half_m);
    pose.position.y = std::max(pose.position.y, footing_height(ground, pose.position) + reach_m);
  }
}

void AwakeBodies::choose(LooseBodies& loose, Vec3 car, float car_radius_m, float reach_m,
                         std::vector<Body>& bodies) {
  slots_.clear();
  std::ranges::transform(loose.slots, names_.begin(), identity_of);
  for (size_t slot = 0; slot < max_loose_bodies; ++slot) {
    LooseBody& body = loose.slots[slot];
    if (body.kind == Loose::Nothing) continue;
    const float gap_m = distance(body.state.pose.position, car) - length(body.half_m);
    if (gap_m > car_radius_m) body.within_car = 0;
    if (body.is_asleep() && (gap_m > reach_m || body.within_car != 0)) continue;
    slots_.push_back(slot);
    list_corners(body, corners_[slot]);
    bodies.push_back(
        {corners_[slot], body.mass_kg, body.inertia_kg_m2(), body.state, contacts_of(body)});
  }
}

bool AwakeBodies::are_from(const LooseBodies& loose) const {
  return std::ranges::equal(loose.slots, names_, {}, identity_of);
}

void AwakeBodies::add_loads(const LooseBodies& loose, std::vector<Load>& loads) const {
  constexpr float most_per_s = 20;  // keeps the drag on something very light stable
  constexpr float spin_loss_per_s = 0.7f;
  for (const size_t slot : slots_) {
    const LooseBody& body = loose.slots[slot];
    const BodyState& state = body.state;
    // A convex body's mean outline is a quarter of its surface.
    const float area_m2 = 2 * dot(body.half_m, Vec3{body.half_m.y, body.half_m.z, body.half_m.x});
    const float drag_kg_s =
        std::min(0.3f * air_kg_m3 * area_m2 * length(state.velocity), most_per_s * body.mass_kg);
    const Vec3 momentum =
        state.pose.rotation *
        (body.inertia_kg_m2() * (conjugate(state.pose.rotation) * state.spin_rad_s));
    loads.push_back({state.velocity * -drag_kg_s, momentum * -spin_loss_per_s});
  }
}

void AwakeBodies::read_back(const RigidWorld& physics, LooseBodies& loose) const {
  for (size_t i = 0; i < slots_.size(); ++i) {
    LooseBody& body = loose.slots[slots_[i]];
    body.state = physics.state(i + 1);
    const bool still = length(body.state.velocity) < 0.15f && length(body.state.spin_rad_s) < 0.6f;
    body.still_steps = still ? body.still_steps + 1 : 0;
  }
}

}  // namespace lowbeam
