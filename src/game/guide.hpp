#pragma once

#include <optional>

#include "world/router.hpp"

namespace lowbeam {

// Keeps a line of road from a car to its goal, and finds another when the car leaves it.
class Guide {
 public:
  // `roads` must outlive it.
  explicit Guide(const RoadGraph& roads) : roads_(&roads) {}

  // Once a frame. It searches at once for a new goal, and otherwise at most once a second.
  void follow(const Pose& car, const std::optional<Vec3>& goal, float dt_s);
  // Empty where no road leads there.
  std::span<const Vec3> ahead() const { return std::span(line_).subspan(passed_); }
  float left_m() const { return left_m_; }

 private:
  void search(const Pose& car, Vec3 goal);

  const RoadGraph* roads_;
  std::optional<Router> router_;  // made when it is first needed
  std::optional<Vec3> goal_;
  std::vector<Vec3> line_;
  size_t passed_ = 0;
  float left_m_ = 0;
  float since_search_s_ = 0;
};

}  // namespace lowbeam
