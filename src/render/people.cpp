#include "render/people.hpp"

#include <utility>

#include "core/random.hpp"
#include "mesh/people.hpp"

namespace lowbeam {
namespace {

constexpr float detailed_m = 38;
constexpr float two_steps_m = 1.42f;
constexpr size_t max_dodges = 32;
// Street furniture stands within these of the pavement's edges.
constexpr float kerbside_m = 1.25f;
constexpr float wallside_m = 1.15f;

constexpr std::array<Vec3, 12> coats{{{0.02f, 0.02f, 0.024f},
                                      {0.03f, 0.04f, 0.085f},
                                      {0.07f, 0.07f, 0.075f},
                                      {0.09f, 0.05f, 0.028f},
                                      {0.05f, 0.07f, 0.04f},
                                      {0.36f, 0.26f, 0.15f},
                                      {0.2f, 0.2f, 0.22f},
                                      {0.5f, 0.48f, 0.44f},
                                      {0.24f, 0.03f, 0.03f},
                                      {0.45f, 0.3f, 0.04f},
                                      {0.04f, 0.11f, 0.15f},
                                      {0.1f, 0.03f, 0.05f}}};

uint32_t choose_outfit(Random& random, float rain) {
  const auto bit = [](Attire attire, bool worn) {
    return worn ? 1U << static_cast<int>(attire) : 0;
  };
  uint32_t outfit = bit(Attire::Body, true);
  outfit |= bit(Attire::Umbrella, random.between(0.05f, 0.55f) < std::min(rain, 0.42f));
  outfit |= bit(Attire::LongCoat, random.chance(0.4f));
  outfit |= bit(Attire::LongHair, random.chance(0.35f));
  outfit |= bit(Attire::Backpack, random.chance(0.2f));
  outfit |= bit(Attire::Hat, random.chance(0.12f));
  return outfit | (random.next() & 0xffff00);  // a float holds 24 bits
}

bool is_within(const Walk& walk, Vec2 spot, float reach_m) {
  return length_squared(glm::clamp(spot, walk.low, walk.high) - spot) <= square(reach_m);
}

}  // namespace

PeopleDrawer::PeopleDrawer(Stage& stage, const World& world)
    : walks_(world),
      seed_(world.file.seed),
      near_(&stage.add_batch(Layer::People, make_person(true), Seen::ByEyeAndMirror)),
      far_(&stage.add_batch(Layer::People, make_person(false))) {
  dodges_.reserve(max_dodges);
  size_t people = 0;
  for (const Walk& walk : walks_.all()) people += walk.people;
  out_of_reach_until_m_.resize(people);
  near_walks_.reserve(walks_.all().size());
}

// Each way has its own half of the pavement. Some stand by the wall, and on an open walk the rest
// turn round at its ends.
PeopleDrawer::Person PeopleDrawer::place(const Walk& walk, uint32_t id, double time_s) const {
  Random random{id};
  const bool stands = random.chance(0.12f);
  const float speed_m_s = stands ? 0 : random.between(1.1f, 1.6f);
  const double walked_m = random.unit() * 2 * walk.length_m + speed_m_s * time_s;
  // Out along the walk for one length, and back for the next.
  const double laps = walked_m / (2 * walk.length_m);
  const float lap_m =
      static_cast<float>(laps - std::floor(laps)) * 2 * walk.length_m - walk.length_m;
  float way = random.chance(0.5f) ? 1 : -1;
  float along_m = wrap(lap_m * way, walk.length_m);
  if (!walk.closed) {
    along_m = std::abs(lap_m);
    way = std::copysign(ramp(0, 0.8f, std::min(along_m, walk.length_m - along_m)), lap_m);
  }
  const Footstep step = walks_.at(walk, along_m);
  const Vec2 to_wall = left_of(step.forward);
  const float free_m = std::max(0.0f, step.width_m - kerbside_m - wallside_m);
  const float from_kerb_m =
      stands
          ? step.width_m - 0.75f
          : (step.width_m + kerbside_m - wallside_m + free_m * way * random.between(0.7f, 1)) / 2;
  const Vec2 forward =
      stands ? -to_wall + step.forward * random.spread(1.5f)
             : step.forward * way + to_wall * ((1 - std::abs(way)) * (along_m < 1 ? 1.0f : -1.0f));
  const double steps = walked_m / two_steps_m;
  return {id,
          step.kerb + at_height(to_wall * from_kerb_m, 0),
          normalize(forward),
          -to_wall,
          step.width_m - from_kerb_m,
          static_cast<float>(steps - std::floor(steps)),
          stands ? 0 : 0.35f + speed_m_s * 0.45f};
}

// Someone in the car's path runs to the side, and walks back when it has gone. However fast it
// comes, no one is ever left inside it.
void PeopleDrawer::step_clear(Person& person, const CarSnapshot& car, double time_s) {
  constexpr Vec2 body_half_m{1.45f, 3.2f};  // of any car, and a person's own width
  constexpr float safe_m = 2.1f;
  constexpr float warning_s = 1.4f;
  const float speed_m_s = length(on_map(car.velocity));
  const Vec2 facing = normalize(on_map(car.pose.forward()) + 1e-4f);
  const Vec2 heading = speed_m_s > 2 ? on_map(car.velocity) / speed_m_s : facing;
  const Vec2 offset = on_map(person.position - car.pose.position);
  const float ahead_m = dot(offset, heading);
  const float leftward_m = dot(offset, left_of(heading));
  const bool is_in_path = std::abs(leftward_m) < safe_m && ahead_m > -body_half_m.y - 1 &&
                          ahead_m < body_half_m.y + 1 + speed_m_s * warning_s &&
                          std::abs(person.position.y - car.pose.position.y) < 2.5f;
  auto dodge = std::ranges::find(dodges_, person.id, &Dodge::id);
  if (dodge == dodges_.end()) {
    if (!is_in_path) return;
    Vec2 away = left_of(heading) * std::copysign(1.0f, leftward_m);
    if (-dot(away, person.to_road) * (safe_m - std::abs(leftward_m)) > person.to_wall_m - 0.2f) {
      away = -away;
    }
    if (dodges_.size() == max_dodges) dodges_.pop_back();
    dodge = dodges_.insert(dodges_.end(), {person.id, away, 0, time_s});
  }
  const auto dt_s = static_cast<float>(time_s - std::exchange(dodge->seen_s, time_s));
  const float wanted_m = is_in_path ? safe_m - dot(offset, dodge->away) : 0;
  const float hurry = ramp(0, 0.5f, wanted_m - dodge->moved_m);
  dodge->moved_m = move_toward(dodge->moved_m, wanted_m, mix(0.9f, 4.5f, hurry) * std::abs(dt_s));
  const Rectangle body{Vec2{0}, facing, body_half_m};
  while (is_in_path && body.edge_distance(offset + dodge->away * dodge->moved_m) < 0) {
    dodge->moved_m += 0.02f;
  }

  person.position += at_height(dodge->away * dodge->moved_m, 0);
  person.forward = normalize(person.forward * (1 - hurry) + dodge->away * (hurry * 1.01f));
  person.steps += dodge->moved_m / two_steps_m;
  person.stride = mix(person.stride, 1.6f, hurry);
  if (!is_in_path && dodge->moved_m == 0) dodges_.erase(dodge);
}

void PeopleDrawer::draw(const Sight& sight, const Person& person, float size) const {
  const Snapshot& moment = *sight.moment;
  Random random{scramble(person.id)};
  const float stature = random.between(0.92f, 1.08f) * size;
  const Vec3 coat = coats[static_cast<size_t>(square(random.unit()) * coats.size())];
  const uint32_t outfit = choose_outfit(random, moment.weather.rain);
  // Heads turn to follow a car that passes close.
  const Vec2 to_car = on_map(moment.car.pose.position - person.position);
  const float bearing =
      std::atan2(dot(to_car, left_of(person.forward)), dot(to_car, person.forward));
  const float glance = bearing * ease(1.9f, 1.1f, std::abs(bearing)) *
                       ease(random.between(8, 18), 5, length(to_car));

  const Vec3 from_eye = person.position - sight.eye;
  const bool is_near = length_squared(from_eye) < square(detailed_m * sight.detail);
  (is_near ? near_ : far_)
      ->add({{from_eye, stature},
             {std::atan2(person.forward.x, person.forward.y), 2 * pi * person.steps, person.stride,
              0.8f * glance},
             {coat, static_cast<float>(outfit)}});
  if (const float depth = ramp(50, 35, length(from_eye)); depth > 0) {
    sight.add_contact_shadow(Pose{person.position}, Vec2{0.06f}, 0.42f, 0.6f * depth);
  }
}

void PeopleDrawer::list_near_walks(Vec2 eye, float reach_m) {
  constexpr float spare_m = 40;
  listed_at_ = eye;
  listed_m_ = reach_m + spare_m;
  near_walks_.clear();
  std::span<double> rest = out_of_reach_until_m_;
  for (const Walk& walk : walks_.all()) {
    if (is_within(walk, eye, listed_m_)) near_walks_.push_back({&walk, rest.first(walk.people)});
    rest = rest.subspan(walk.people);
  }
}

void PeopleDrawer::gather(const Sight& sight) {
  const double time_s = sight.moment->time_s;
  const float reach_m = std::min(1.7f * sight.tier->plants_m, sight.fog_end_m);
  const Vec2 eye = on_map(sight.eye);
  std::erase_if(dodges_, [&](const Dodge& dodge) { return std::abs(time_s - dodge.seen_s) > 0.5; });
  constexpr double briskest_m_s = 4;  // round the outside of a corner
  closing_m_ += distance(sight.eye, std::exchange(last_eye_, sight.eye)) +
                briskest_m_s * std::abs(time_s - std::exchange(last_time_s_, time_s)) +
                std::abs(reach_m - std::exchange(last_reach_m_, reach_m));
  if (distance(eye, listed_at_) + reach_m > listed_m_) list_near_walks(eye, reach_m);
  for (const auto& [near, until_m] : near_walks_) {
    const Walk& walk = *near;
    if (!is_within(walk, eye, reach_m) ||
        !sight.view.sees(at_height((walk.low + walk.high) / 2.0f, sight.eye.y),
                         distance(walk.low, walk.high) / 2 + 20)) {
      continue;
    }
    for (uint32_t i = 0; i < walk.people; ++i) {
      if (closing_m_ < until_m[i]) continue;
      Person person = place(walk, hash_pair(hash_pair(seed_, walk.first_leg), i), time_s);
      const float distance_m = distance(person.position, sight.eye);
      until_m[i] = closing_m_ + distance_m - reach_m;
      if (distance_m > reach_m || !sight.view.sees(person.position, 5)) continue;
      step_clear(person, sight.moment->car, time_s);
      if (sight.shows(person.position + up_axis, Vec3{0.6f, 1.1f, 0.6f})) {
        draw(sight, person, ramp(reach_m, 0.92f * reach_m, distance_m));
      }
    }
  }
}

}  // namespace lowbeam
