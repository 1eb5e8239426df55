#include "render/people_walks.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t no_side = UINT32_MAX;

float length_of(const Link& link) { return link.to.mouth_m - link.from.mouth_m; }

bool has_pavement(const RoadGraph& roads, const Link& link) {
  constexpr float stride_m = 12;
  if (roads.roads()[link.road].profile.pavement_m < 1.5f) return false;
  for (int i = 0; static_cast<float>(i) * stride_m < length_of(link); ++i) {
    const float at_m = link.from.mouth_m + static_cast<float>(i) * stride_m;
    if (roads.samples()[roads.sample_at({link.road, at_m})].level != Level::Ground) return false;
  }
  return true;
}

// Scales the world's number of people.
float bustle_at(const World& world, Vec2 spot) {
  constexpr std::array by_style{1.3f, 2.2f, 1.2f, 0.8f, 0.2f, 0.1f};  // as DistrictStyle
  const std::optional district = world.ground.zones().district_at(spot);
  return district ? by_style[static_cast<size_t>(world.file.city.districts[*district].style)]
                  : 0.5f;
}

}  // namespace

Walks::Walks(const World& world) : world_(&world) {
  if (world.file.traffic.people_per_km == 0) return;
  std::vector<bool> is_free;
  for (const Link& link : world.roads().links()) {
    is_free.insert(is_free.end(), 2, has_pavement(world.roads(), link));
  }
  std::vector<bool> follows_another(is_free.size());
  for (uint32_t side = 0; side < is_free.size(); ++side) {
    if (is_free[side] && side_after(side) != no_side) follows_another[side_after(side)] = true;
  }
  // Open walks first, from their starts. What is left goes round.
  for (const bool goes_round : {false, true}) {
    for (uint32_t side = 0; side < is_free.size(); ++side) {
      if (is_free[side] && follows_another[side] == goes_round) add_walk(side, is_free);
    }
  }
}

// The arm whose kerb leads to this side, from the next side of the walk.
const Arm* Walks::corner_after(uint32_t side) const {
  const Link& link = world_->roads().links()[side / 2];
  const Link::End& end = side % 2 == 0 ? link.to : link.from;
  if (end.junction == no_junction) return nullptr;
  const std::vector<Arm>& arms = world_->roads().junctions()[end.junction].arms;
  return &arms[(end.arm + arms.size() - 1) % arms.size()];
}

uint32_t Walks::side_after(uint32_t side) const {
  const Arm* arm = corner_after(side);
  return arm == nullptr ? no_side : 2 * arm->link + (arm->direction < 0 ? 1 : 0);
}

void Walks::add_walk(uint32_t first_side, std::vector<bool>& is_free) {
  Walk walk{.first_leg = static_cast<uint32_t>(legs_.size())};
  float people = unit_from_hash(scramble(first_side));
  for (uint32_t side = first_side; side != no_side && is_free[side]; side = side_after(side)) {
    is_free[side] = false;
    Leg leg{side, walk.length_m, length_of(world_->roads().links()[side / 2])};
    const uint32_t next = side_after(side);
    walk.closed = next == first_side;
    if (next != no_side && (is_free[next] || walk.closed)) {
      // People keep to the middle of the pavement, which is a shorter way round than the kerb.
      const auto middle = [](const Footstep& step) {
        return on_map(step.kerb) + left_of(step.forward) * (step.width_m / 2);
      };
      leg.corner_m =
          0.1f + 1.1f * distance(middle(on_side(side, leg.straight_m)), middle(on_side(next, 0)));
    }
    for (const float share : {0.0f, 0.5f, 1.0f}) {
      const Vec2 spot = on_map(on_side(side, leg.straight_m * share).kerb);
      walk.low = glm::min(walk.low, spot - leg.straight_m / 8);
      walk.high = glm::max(walk.high, spot + leg.straight_m / 8);
      people +=
          bustle_at(*world_, spot) * world_->file.traffic.people_per_km * leg.straight_m / 3000;
    }
    walk.length_m += leg.straight_m + leg.corner_m;
    ++walk.leg_count;
    legs_.push_back(leg);
  }
  walk.people = static_cast<uint32_t>(people);
  if (walk.length_m > 5) walks_.push_back(walk);
}

Footstep Walks::on_side(uint32_t side, float along_m) const {
  const RoadGraph& roads = world_->roads();
  const Link& link = roads.links()[side / 2];
  const RoadProfile& profile = roads.roads()[link.road].profile;
  const bool along = side % 2 == 0;
  const RoadSample road =
      roads.at({link.road, along ? link.from.mouth_m + along_m : link.to.mouth_m - along_m});
  const Vec2 forward = along ? road.forward : -road.forward;
  const Vec2 kerb = road.position + left_of(forward) * profile.half_width_m();
  return {at_height(kerb, road.surface_height(kerb) + kerb_height_m), forward, profile.pavement_m};
}

Footstep Walks::at(const Walk& walk, float along_m) const {
  const std::span legs = std::span(legs_).subspan(walk.first_leg, walk.leg_count);
  const Leg& leg = *(std::ranges::upper_bound(legs.subspan(1), along_m, {}, &Leg::start_m) - 1);
  const float past_m = along_m - leg.start_m - leg.straight_m;
  if (past_m <= 0 || leg.corner_m == 0) return on_side(leg.side, along_m - leg.start_m);

  const float t = std::min(past_m / leg.corner_m, 0.999f);
  const Footstep from = on_side(leg.side, leg.straight_m);
  const Footstep to = on_side(side_after(leg.side), 0);
  const Kerb& kerb = corner_after(leg.side)->kerb;
  const float place = t * static_cast<float>(kerb.size() - 1);
  const size_t index = kerb.size() - 1 - static_cast<size_t>(place);
  return {at_height(mix(kerb[index], kerb[index - 1], place - std::floor(place)),
                    mix(from.kerb.y, to.kerb.y, t)),
          normalize(mix(from.forward, to.forward, t) + left_of(from.forward) * 1e-3f),
          mix(from.width_m, to.width_m, t)};
}

}  // namespace lowbeam
