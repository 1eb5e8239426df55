#include "sim/route.hpp"

namespace lowbeam {

Route::Route(const World& world)
    : world_(&world),
      random_{scramble(world.file.seed)},
      times_planned_(world.roads().samples().size()),
      driven_(world.roads().samples().size()) {}

Route::Waypoint Route::after(const Waypoint& from) {
  const RoadGraph& roads = world_->roads();
  const uint32_t ahead = roads.step(from.sample, from.direction);
  Waypoint best =
      ahead == no_sample ? Waypoint{from.sample, -from.direction} : Waypoint{ahead, from.direction};
  const Junction* junction = roads.junction_at(from.sample);
  if (junction == nullptr) return best;

  const Vec2 heading = roads.samples()[from.sample].forward * static_cast<float>(from.direction);
  float least = INFINITY;
  for (const uint32_t sample : junction->samples) {
    for (const int direction : {1, -1}) {
      const uint32_t next = roads.step(sample, direction);
      if (next == no_sample || (sample == from.sample && direction != from.direction)) continue;
      const bool hairpin =
          dot(heading, roads.samples()[next].forward) * static_cast<float>(direction) < -0.7f;
      const float cost =
          static_cast<float>(times_planned_[next]) + random_.unit() + (hairpin ? 2.0f : 0.0f);
      if (cost >= least) continue;
      least = cost;
      best = {next, direction};
    }
  }
  return best;
}

void Route::push(Waypoint waypoint) {
  const RoadSample& sample = world_->roads().samples()[waypoint.sample];
  const float lane_m = world_->file.road_style.asphalt_width_m * 0.22f;
  waypoint.lane =
      sample.position - sample.left() * (lane_m * static_cast<float>(waypoint.direction));
  waypoint.line = waypoint.lane;
  ++times_planned_[waypoint.sample];
  std::ranges::copy(std::span(waypoints_).subspan(1), waypoints_.begin());
  waypoints_.back() = waypoint;

  constexpr size_t newest = size - 1;
  constexpr size_t smoothing = 3;
  Vec2 sum{0};
  for (size_t i = newest - smoothing; i <= newest + smoothing; ++i) sum += waypoints_[i].lane;
  waypoints_[newest].line = sum / static_cast<float>(2 * smoothing + 1);

  const Vec2 in = point(newest - 2) - point(newest - 4);
  const Vec2 out = point(newest) - point(newest - 2);
  waypoints_[newest - 2].bend = std::abs(exact::atan2(dot(out, left_of(in)), dot(out, in))) /
                                std::max(0.5f, (length(in) + length(out)) / 2);
}

void Route::restart(Vec2 position, Vec2 heading) {
  const RoadGraph& roads = world_->roads();
  const uint32_t nearest = roads.nearest_sample(position);
  const int direction = dot(heading, roads.samples()[nearest].forward) < 0 ? -1 : 1;
  waypoints_.fill({.lane = position, .line = position});
  for (int back = behind; back >= 0; --back) {
    const uint32_t sample = roads.step(nearest, -back * direction);
    push({sample == no_sample ? nearest : sample, direction});
  }
  for (size_t i = behind + 1; i < waypoints_.size(); ++i) push(after(waypoints_.back()));
}

void Route::follow(Vec2 position) {
  const auto is_passed = [&] {
    // At a dead end the line folds onto itself, so near enough counts there.
    const float here_m = distance(position, point(behind));
    return distance(position, point(behind + 1)) <= here_m ||
           (bend(behind + 1) > 0.25f && here_m < 6);
  };
  for (size_t moves = 0; moves < behind && is_passed(); ++moves) {
    driven_[waypoints_[behind].sample] = true;
    push(after(waypoints_.back()));
  }
}

float Route::share_of_roads_driven() const {
  return ratio(std::count(driven_.begin(), driven_.end(), true), driven_.size());
}

}  // namespace lowbeam
