#include "render/city/occlusion.hpp"

#include <algorithm>

namespace lowbeam {
namespace {

constexpr float lowest_tangent = -0.3f;
constexpr float fine_tangent = 0.22f;
// Nearer than this, the eye's slack could bring into view what is off the buffer's edge.
constexpr float nearest_hidden_m = 12;
constexpr float nothing_m = 1e9f;

// How far ahead rays from the origin enter a rectangle, or `nothing_m`.
Floats entry_depths(const Rectangle& box, Floats tangents) {
  Floats enters = in_all_lanes(-nothing_m);
  Floats leaves = in_all_lanes(nothing_m);
  const auto cross_slab = [&](Vec2 axis, float half_m) {
    const Floats pace = tangents * axis.x + axis.y;
    const Floats slowness = 1 / (pace == 0 ? in_all_lanes(1e-9f) : pace);
    const Floats a = (dot(box.centre, axis) - half_m) * slowness;
    const Floats b = (dot(box.centre, axis) + half_m) * slowness;
    enters = greater(enters, lesser(a, b));
    leaves = lesser(leaves, greater(a, b));
  };
  cross_slab(left_of(box.forward), box.half_m.x);
  cross_slab(box.forward, box.half_m.y);
  return ((enters < leaves) & (enters > 0.1f)) ? enters : in_all_lanes(nothing_m);
}

// Rows are spaced evenly in this, which makes them finest at the horizon, where far roofs crowd.
constexpr auto squeezed(auto tangent) {
  return tangent / ((tangent < 0 ? -tangent : tangent) + fine_tangent);
}
float unsqueezed(float level) { return level * fine_tangent / (1 - std::abs(level)); }
constexpr float lowest_level = squeezed(lowest_tangent);

int index_within(float place, int count) {
  return static_cast<int>(std::clamp(place, 0.0f, static_cast<float>(count - 1)));
}

}  // namespace

void Occlusion::aim(const Frustum& view) {
  const Pose& pose = view.pose();
  eye_ = pose.position;
  usable_ = std::abs(pose.forward().y) < 0.9f;
  if (!usable_) return;
  forward_ = normalize(on_map(pose.forward()));
  Vec2 widest{0};
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{1, 1}}) {
    const Vec3 ray = pose.rotation * Vec3{corner * view.tangents(), 1};
    const Vec2 level = turned(on_map(ray));
    usable_ = usable_ && level.y > 0.2f;
    // What lies below the horizon counts as above it too, for the wet road's mirror.
    widest = glm::max(widest, glm::abs(Vec2{level.x, ray.y} / level.y));
  }
  half_width_ = widest.x;
  columns_a_tangent_ = columns / (2 * widest.x);
  rows_a_level_ = rows / (squeezed(widest.y) - lowest_level);
  std::ranges::fill(depths_, in_all_lanes(nothing_m));
}

Occlusion::Corners Occlusion::corners_of(const Rectangle& footprint) const {
  constexpr Floats sides{-1, 1, -1, 1};
  constexpr Floats ends{-1, -1, 1, 1};
  const Vec2 centre = turned(footprint.centre - on_map(eye_));
  const Vec2 forward = turned(footprint.forward);
  const Vec2 side = left_of(forward) * footprint.half_m.x;
  const Vec2 end = forward * footprint.half_m.y;
  return {centre.x + sides * side.x + ends * end.x, centre.y + sides * side.y + ends * end.y};
}

void Occlusion::draw(const Rectangle& footprint, float bottom_m, float top_m) {
  const Rectangle box{turned(footprint.centre - on_map(eye_)), turned(footprint.forward),
                      footprint.half_m - slack_m};
  if (!usable_ || std::min(box.half_m.x, box.half_m.y) <= 0) return;
  const Corners corners = corners_of(footprint);
  if (greatest(corners.ahead) <= 0) return;
  // A corner behind the eye may carry a wall to either edge of the picture.
  const bool passes_eye = least(corners.ahead) < 0.1f;
  const Floats tangents = corners.across / corners.ahead;
  const int first = passes_eye ? 0 : index_within(column_at(least(tangents)), columns);
  const int last = passes_eye ? columns - 1 : index_within(column_at(greatest(tangents)), columns);
  const float rise = top_m - slack_m - eye_.y;
  const float drop = bottom_m + slack_m - eye_.y;
  const auto row_at = [this](Floats tangent) {
    return (squeezed(tangent) - lowest_level) * rows_a_level_;
  };

  for (int group = first / lane_count; group <= last / lane_count; ++group) {
    // The box is convex, so it covers a column if it covers both edges, and is furthest at one.
    const Floats edges =
        (lane_numbers + static_cast<float>(group * lane_count)) / columns_a_tangent_ - half_width_;
    const Floats left = entry_depths(box, edges);
    const Floats right = entry_depths(box, edges + 1 / columns_a_tangent_);
    const Floats depth = greater(left, right);
    const Ints hit = depth < nothing_m;
    if (!any(hit)) continue;
    const Floats top = hit ? row_at(lesser(rise / left, rise / right)) - 1 : in_all_lanes(-1);
    const Floats bottom = hit ? row_at(greater(drop / left, drop / right)) : in_all_lanes(rows);
    Floats* cells = &depths_[static_cast<size_t>(group) * rows];
    const int highest = index_within(greatest(top), rows);
    for (int row = index_within(least(bottom), rows); row <= highest; ++row) {
      const auto level = static_cast<float>(row);
      cells[row] = ((bottom <= level) & (top >= level) & (depth < cells[row])) ? depth : cells[row];
    }
  }
}

float Occlusion::hidden_to(const Rectangle& footprint, float bottom_m, float top_m) const {
  if (!usable_) return bottom_m;
  const Corners corners = corners_of(footprint);
  const float nearest_m = least(corners.ahead);
  if (nearest_m < nearest_hidden_m) return bottom_m;
  const Floats nearness = 1 / corners.ahead;
  const float bottom = squeezed(least(nearness * (bottom_m - eye_.y))) - lowest_level;
  if (bottom < 0) return bottom_m;
  const float top = squeezed(greatest(nearness * (top_m - eye_.y))) - lowest_level;
  const int lowest = index_within(bottom * rows_a_level_, rows);
  const int highest = index_within(top * rows_a_level_, rows);
  const int first = index_within(column_at(least(corners.across * nearness)), columns);
  const int last = index_within(column_at(greatest(corners.across * nearness)), columns);

  int open_row = highest + 1;
  for (int group = first / lane_count; group <= last / lane_count; ++group) {
    const Floats* cells = &depths_[static_cast<size_t>(group) * rows];
    const Ints column = Ints{0, 1, 2, 3} + group * lane_count;
    const Floats limit =
        ((column >= first) & (column <= last)) ? in_all_lanes(nearest_m) : in_all_lanes(INFINITY);
    for (int row = lowest; row < open_row; ++row) {
      if (any(cells[row] >= limit)) open_row = row;
    }
    if (open_row == lowest) return bottom_m;
  }
  if (open_row > highest) return INFINITY;
  return eye_.y + least(corners.ahead * unsqueezed(ratio(open_row, rows_a_level_) + lowest_level));
}

}  // namespace lowbeam
