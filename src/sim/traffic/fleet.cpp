#include "sim/traffic/fleet.hpp"

#include <algorithm>
#include <utility>

namespace lowbeam {
namespace {

Traits draw_traits(Random random) {
  using enum BodyStyle;
  constexpr std::array styles{Hatchback, Hatchback, Hatchback, Saloon, Saloon,
                              Saloon,    Saloon,    Coupe,     Pickup, Van};
  const BodySpec body = usual_body(styles[random.below(styles.size())]);
  const bool is_heavy = body.style == Pickup || body.style == Van;
  return {.style = body.style,
          .half_m = glm::min(Vec2{body.width_m, body.length_m} / 2.0f, largest_half_m),
          .accel_m_s2 = is_heavy ? random.between(1.5f, 1.9f) : random.between(1.8f, 2.5f),
          .haste = random.between(0.86f, is_heavy ? 1 : 1.14f),
          .politeness = random.between(0, 0.5f)};
}

}  // namespace

Fleet::Fleet(const LaneGraph& graph, TrafficState& state, uint32_t seed)
    : graph_(&graph), state_(&state), seed_(seed) {}

void Fleet::count_entry(uint32_t entry, uint32_t lane) {
  if (lane == no_index) return;
  if (neighbours(entry).ahead == no_index) queues_[lane].first = entry;
  if (neighbours(entry).behind == no_index) queues_[lane].last = entry;
  ++queues_[lane].count;
}

void Fleet::read_state() {
  while (traits_.size() < size()) {
    traits_.push_back(draw_traits({hash_pair(seed_, traits_.size())}));
  }
  queues_.assign(graph_->lanes().size(), {});
  latest_claims_.assign(graph_->crossings().size(), no_index);
  for (std::vector<uint32_t>* list : {&near_, &in_district_}) {
    list->clear();
    list->reserve(size());
  }
  std::vector<bool> has_later_claim(size());
  for (const TrafficCar& it : state_->cars) {
    if (it.earlier_claim != no_index) has_later_claim[it.earlier_claim] = true;
  }
  for (uint32_t i = 0; i < size(); ++i) {
    const TrafficCar& it = car(i);
    count_entry(2 * i, it.lane);
    count_entry(2 * i + 1, it.sidestep.other_lane);
    if (it.turn != no_index && !has_later_claim[i]) latest_claims_[crossing_of(it.turn)] = i;
    if (it.remove == Remove::Near) near_.push_back(i);
    if (it.remove != Remove::Far) in_district_.push_back(i);
  }
}

Spot Fleet::spot(const TrafficCar& car, float along_m) const {
  if (along_m >= 0 || car.turn == no_index) {
    return graph_->paths().spot(graph_->lanes()[car.lane].path, along_m);
  }
  const Turn& turn = graph_->turns()[car.turn];
  return graph_->spot_on(turn, turn.path.length_m + along_m);
}

Spot Fleet::stance(const TrafficCar& car, float along_m) const {
  Spot front = spot(car, along_m + half_wheelbase_m);
  Spot rear = spot(car, along_m - half_wheelbase_m);
  if (car.sidestep.exists()) {
    const Vec3 left =
        at_height(left_of(normalize(on_map(front.position - rear.position))), rear.bank);
    front.position += left * car.sidestep.offset_m(along_m + half_wheelbase_m);
    rear.position += left * car.sidestep.offset_m(along_m - half_wheelbase_m);
  }
  return {(front.position + rear.position) / 2.0f, normalize(front.position - rear.position),
          (front.bank + rear.bank) / 2};
}

RoadUser Fleet::road_user(uint32_t index) const {
  const Motion moving = motion(index);
  const Spot body = stance(car(index), moving.along_m);
  const Vec2 heading = normalize(on_map(body.forward));
  return {{on_map(body.position), heading, traits(index).half_m},
          body.position.y,
          heading * moving.speed_m_s};
}

Neighbours Fleet::around(uint32_t lane, float along_m) const {
  Neighbours found{.behind = first_in(lane)};
  while (found.behind != no_index && bumper(found.behind, 0).along_m > along_m) {
    found = {found.behind, neighbours(found.behind).behind};
  }
  return found;
}

Bumper Fleet::bumper(uint32_t entry, float end) const {
  const uint32_t index = entry / 2;
  const float half_m = traits(index).half_m.y * end;
  const Motion moving = motion(index);
  if (entry % 2 == 0) return {moving.along_m + half_m, moving.speed_m_s};
  const Sidestep& sidestep = car(index).sidestep;
  if (sidestep.borrows != 0) return {sidestep.other_m + half_m, 0};
  return {moving.along_m + sidestep.other_m + half_m, moving.speed_m_s};
}

Bumper Fleet::leader(uint32_t lane, uint32_t entry) const {
  if (entry != no_index) return bumper(entry, -1);
  const Lane& own = graph_->lanes()[lane];
  Bumper nearest;
  for (uint32_t i = latest_claim(own.crossing); i != no_index; i = car(i).earlier_claim) {
    if (car(i).turn - own.first_turn >= own.turn_count) continue;
    Bumper back = bumper(2 * i, -1);
    back.along_m += graph_->turns()[car(i).turn].path.length_m + own.path.length_m;
    if (back.along_m < nearest.along_m) nearest = back;
  }
  return nearest;
}

void Fleet::insert(uint32_t entry, uint32_t lane, Neighbours between) {
  const auto links = [this](uint32_t of) -> Neighbours& { return car(of / 2).entries[of % 2]; };
  Queue& queue = queues_[lane];
  links(entry) = between;
  (between.ahead == no_index ? queue.first : links(between.ahead).behind) = entry;
  (between.behind == no_index ? queue.last : links(between.behind).ahead) = entry;
  ++queue.count;
}

void Fleet::erase(uint32_t entry, uint32_t lane) {
  const auto links = [this](uint32_t of) -> Neighbours& { return car(of / 2).entries[of % 2]; };
  Queue& queue = queues_[lane];
  const Neighbours between = std::exchange(links(entry), {});
  (between.ahead == no_index ? queue.first : links(between.ahead).behind) = between.behind;
  (between.behind == no_index ? queue.last : links(between.behind).ahead) = between.ahead;
  --queue.count;
}

void Fleet::claim(uint32_t index) {
  TrafficCar& it = car(index);
  const Turn& turn = graph_->turns()[it.next_turn];
  erase(2 * index, it.lane);
  it.along_m -= graph_->lanes()[it.lane].path.length_m + turn.path.length_m;
  it.lane = turn.to;
  it.turn = std::exchange(it.next_turn, no_index);
  it.earlier_claim = std::exchange(latest_claims_[crossing_of(it.turn)], index);
  insert(2 * index, it.lane, {.ahead = last_in(it.lane)});
}

void Fleet::withdraw_claim(uint32_t index) {
  TrafficCar& it = car(index);
  const Turn& turn = graph_->turns()[it.turn];
  erase(2 * index, it.lane);
  it.lane = turn.from;
  it.along_m += graph_->lanes()[it.lane].path.length_m + turn.path.length_m;
  it.next_turn = it.turn;
  release_claim(index);
  insert(2 * index, it.lane, {.behind = first_in(it.lane)});
}

void Fleet::release_claim(uint32_t index) {
  uint32_t* later = &latest_claims_[crossing_of(car(index).turn)];
  while (*later != index) later = &car(*later).earlier_claim;
  *later = std::exchange(car(index).earlier_claim, no_index);
  car(index).turn = no_index;
}

void Fleet::end_sidestep(uint32_t index) {
  Sidestep& sidestep = car(index).sidestep;
  if (sidestep.other_lane != no_index) erase(2 * index + 1, sidestep.other_lane);
  sidestep = {};
}

void Fleet::take_off_road(uint32_t index) {
  end_sidestep(index);
  if (car(index).turn != no_index) release_claim(index);
  erase(2 * index, car(index).lane);
  set_remove(index, Remove::Far);
  car(index) = {};
}

void Fleet::set_remove(uint32_t index, Remove remove) {
  const Remove was = std::exchange(car(index).remove, remove);
  const auto keep_listed = [&](std::vector<uint32_t>& list, Remove furthest) {
    if ((was <= furthest) == (remove <= furthest)) return;
    const auto place = std::ranges::lower_bound(list, index);
    if (remove <= furthest) {
      list.insert(place, index);
    } else {
      list.erase(place);
    }
  };
  keep_listed(near_, Remove::Near);
  keep_listed(in_district_, Remove::InDistrict);
}

}  // namespace lowbeam
