#include "game/guide.hpp"

namespace lowbeam {

void Guide::search(const Pose& car, Vec3 goal) {
  if (!router_) router_.emplace(*roads_);
  router_->find_line(car.position, on_map(car.forward()), goal, line_);
  goal_ = goal;
  passed_ = 0;
  since_search_s_ = 0;
  left_m_ = 0;
  for (size_t i = 1; i < line_.size(); ++i) left_m_ += distance(line_[i - 1], line_[i]);
}

void Guide::follow(const Pose& car, const std::optional<Vec3>& goal, float dt_s) {
  constexpr float strayed_m = 30;
  constexpr float same_goal_m = 20;
  constexpr size_t looked_ahead = 8;
  if (!goal) {
    goal_.reset();
    line_.clear();
    passed_ = 0;
    return;
  }
  since_search_s_ += dt_s;
  const auto away_m = [&](size_t i) { return distance(on_map(line_[i]), on_map(car.position)); };
  for (size_t i = passed_ + 1; i < std::min(passed_ + looked_ahead, line_.size()); ++i) {
    if (away_m(i) >= away_m(passed_)) continue;
    for (; passed_ < i; ++passed_) left_m_ -= distance(line_[passed_], line_[passed_ + 1]);
  }
  const bool has_strayed = line_.empty() || away_m(passed_) > strayed_m;
  if (!goal_ || distance(*goal, *goal_) > same_goal_m || (has_strayed && since_search_s_ > 1)) {
    search(car, *goal);
  }
}

}  // namespace lowbeam
