#include "sim/route.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

// One, for a car that has to back out of a one-way street that leads nowhere.
int lanes_of(const RoadGraph& roads, Way way) {
  return std::max(1, profile_of(roads, way).lanes(way.direction));
}

}  // namespace

Route::Route(const World& world)
    : world_(&world), tour_(world), driven_(world.roads().links().size()) {}

RoadPlace Route::place_on(Way way, float gone_m) const {
  const RoadGraph& roads = world_->roads();
  return {roads.links()[way.link].road,
          start_of(roads, way).mouth_m + static_cast<float>(way.direction) * gone_m};
}

// An alley is driven down its middle.
Vec3 Route::line_at(Way way, int lane, float gone_m) const {
  const RoadGraph& roads = world_->roads();
  const RoadPlace place = place_on(way, gone_m);
  const Vec3 in_lane = roads.lane_centre(place, way.direction, lane);
  if (!profile_of(roads, way).is_narrow()) return in_lane;
  return mix(in_lane, roads.lane_centre(place, -way.direction, lane), 0.4f);
}

// The lane of `way` from which to make the first turn of the plan that follows it, if it has one.
std::optional<int> Route::lane_needed(Way way, std::span<const Way> plan) const {
  const RoadGraph& roads = world_->roads();
  const RoadProfile& profile = profile_of(roads, way);
  if (profile.kind == RoadClass::Expressway && !profile.is_one_way()) return 0;
  const int innermost = lanes_of(roads, way) - 1;
  for (auto next = plan.rbegin(); next != plan.rend(); way = *next++) {
    const float turn = turn_between(roads, way, *next);
    if (turn != 0) return turn * roads.kerb_side() > 0 ? 0 : innermost;
    if (*next == way.reversed()) return 0;
    if (lanes_of(roads, *next) <= innermost) return innermost;
  }
  return std::nullopt;
}

void Route::start_leg(Way way, int lane, float gone_m) {
  const RoadGraph& roads = world_->roads();
  const Link& link = roads.links()[way.link];
  tour_.take(way);
  const std::span<const Way> plan = tour_.plan_after(way);
  leg_ = {.way = way,
          .length_m = link.to.mouth_m - link.from.mouth_m,
          .first_lane = lane,
          .last_lane = lane_needed(way, plan).value_or(lane),
          .changes_lane_m = gone_m};
  constexpr float shortest_change_m = 14;
  if (leg_.length_m - gone_m < shortest_change_m) leg_.last_lane = lane;
  gone_m_ = gone_m;
  if (plan.empty()) return;

  // A turn leads straight into the lane that the one after it needs.
  const Way next = plan.back();
  leg_.next = next;
  leg_.next_lane = std::min(leg_.last_lane, lanes_of(roads, next) - 1);
  if (turn_between(roads, way, next) != 0) {
    leg_.next_lane = lane_needed(next, plan.first(plan.size() - 1)).value_or(0);
  }
  if (next == way.reversed()) {
    constexpr float turning_room_m = 2;
    leg_.next_gone_m = std::min(turning_room_m, leg_.length_m / 2);
    leg_.length_m -= leg_.next_gone_m;
  }
  const RoadPlace exit = place_on(way, leg_.length_m);
  const RoadPlace entry = place_on(next, leg_.next_gone_m);
  const Vec3 from = line_at(way, leg_.last_lane, leg_.length_m);
  const Vec3 to = line_at(next, leg_.next_lane, leg_.next_gone_m);
  const float handle_m = 0.38f * distance(from, to);  // nearly a circle, round a right angle
  const auto handle = [&](RoadPlace place, int direction) {
    return at_height(roads.at(place).forward * (handle_m * static_cast<float>(direction)), 0);
  };
  leg_.curve = {from, from + handle(exit, way.direction), to - handle(entry, next.direction), to};
  leg_.curve_m = (distance(from, to) + 2 * handle_m + distance(leg_.curve[1], leg_.curve[2])) / 2;
}

float Route::speed_limit_at(Vec3 point) const {
  constexpr float past_sites_m_s = 14;
  const RoadProfile& profile = profile_of(world_->roads(), leg_.way);
  const bool by_site =
      !profile.is_urban() && std::ranges::any_of(world_->ground.plots(), [&](const Plot& plot) {
        return distance(on_map(point), plot.centre) < plot.level_radius_m;
      });
  return by_site ? std::min(past_sites_m_s, profile.speed_limit_m_s) : profile.speed_limit_m_s;
}

void Route::extend() {
  constexpr float lane_change_m = 40;
  Waypoint waypoint;
  while (leg_.next && gone_m_ > leg_.length_m + leg_.curve_m) {
    waypoint.ends_link = leg_.way.link;
    waypoint.turns_round = leg_.next == leg_.way.reversed();
    start_leg(*leg_.next, leg_.next_lane,
              leg_.next_gone_m + gone_m_ - leg_.length_m - leg_.curve_m);
  }
  Vec3 point{0};
  if (gone_m_ <= leg_.length_m || !leg_.next) {
    const auto in_lane = [&](int lane) { return line_at(leg_.way, lane, gone_m_); };
    const float changed_m = std::min(leg_.changes_lane_m + lane_change_m, leg_.length_m);
    point = mix(in_lane(leg_.first_lane), in_lane(leg_.last_lane),
                ease(std::min(leg_.changes_lane_m, changed_m - 1), changed_m, gone_m_));
  } else {
    std::array<Vec3, 4> hull = leg_.curve;
    const float t = (gone_m_ - leg_.length_m) / leg_.curve_m;
    for (size_t count = 3; count > 0; --count) {
      for (size_t i = 0; i < count; ++i) hull[i] = mix(hull[i], hull[i + 1], t);
    }
    point = hull[0];
    waypoint.turns_round = leg_.next == leg_.way.reversed();
  }
  gone_m_ += sample_spacing_m;
  waypoint.speed_limit_m_s = leg_.next || gone_m_ < leg_.length_m ? speed_limit_at(point) : 0;
  std::ranges::copy(std::span(line_).subspan(1), line_.begin());
  std::ranges::copy(std::span(waypoints_).subspan(1), waypoints_.begin());
  line_.back() = point;
  waypoints_.back() = waypoint;

  const Vec2 in = this->point(size - 3) - this->point(size - 5);
  const Vec2 out = this->point(size - 1) - this->point(size - 3);
  waypoints_[size - 3].bend = std::abs(exact::atan2(dot(out, left_of(in)), dot(out, in))) /
                              std::max(0.5f, (length(in) + length(out)) / 2);
}

void Route::restart(Vec3 position, Vec2 heading) {
  const RoadGraph& roads = world_->roads();
  const auto [place, direction, lane] = nearest_lane(roads, position, heading);
  const Way way{roads.at(place).link, direction};
  const Link& link = roads.links()[way.link];
  const bool past_seam = place.at_m < link.from.at_m - sample_spacing_m;
  const float at_m = place.at_m + (past_seam ? roads.roads()[place.road].length_m : 0);
  start_leg(way, lane, (at_m - start_of(roads, way).mouth_m) * static_cast<float>(direction));
  gone_m_ = std::min(gone_m_, leg_.length_m) - behind * sample_spacing_m;
  line_.fill(position);
  for (size_t i = 0; i < size; ++i) extend();
}

void Route::follow(Vec2 position) {
  const auto is_passed = [&] {
    // At a dead end the line turns tighter than a car can, so near enough counts there.
    const float here_m = distance(position, point(behind));
    return distance(position, point(behind + 1)) <= here_m ||
           (here_m < 6 &&
            (waypoints_[behind + 1].turns_round || waypoints_[behind + 2].turns_round));
  };
  for (size_t moves = 0; moves < behind && is_passed(); ++moves) {
    if (const std::optional<uint32_t> link = waypoints_[behind].ends_link) driven_[*link] = true;
    extend();
  }
}

float Route::share_of_roads_driven() const {
  const std::span<const Link> links = world_->roads().links();
  float driven_m = 0;
  for (size_t i = 0; i < links.size(); ++i) {
    if (driven_[i]) driven_m += links[i].to.at_m - links[i].from.at_m;
  }
  return driven_m / world_->roads().total_length_m();
}

}  // namespace lowbeam
