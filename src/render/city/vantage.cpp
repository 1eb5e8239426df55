#include "render/city/vantage.hpp"

#include <utility>

namespace lowbeam {
namespace {

constexpr float slack_m = Occlusion::slack_m;
constexpr float spare_turn_rad = 7 * degree;
// A corner of the view swings further than its middle.
constexpr float spare_view_rad = 12 * degree;

}  // namespace

bool Vantage::still_holds(const Sight& sight, float detail) const {
  const Pose& then = wide_.pose();
  const Pose& now = sight.view.pose();
  const auto is_near = [](float a, float b) { return std::abs(a - b) <= 0.02f * b; };
  return distance(then.position, now.position) <= slack_m &&
         std::abs(dot(then.rotation, now.rotation)) > 1 - square(spare_turn_rad / 2) / 2 &&
         is_near(sight.view.tangents().x, tangents_.x) &&
         is_near(sight.view.tangents().y, tangents_.y) &&
         is_near(sight.view.reach_m(), wide_.reach_m()) && is_near(detail, detail_) &&
         sight.occludes == occludes_;
}

bool Vantage::renew(const Sight& sight, float detail, bool insist) {
  const Vec3 moved = sight.eye - std::exchange(last_eye_, sight.eye);
  if (!insist && still_holds(sight, detail)) return false;
  // It is made for a place ahead of a moving eye, so that it lasts twice as long.
  Pose pose = sight.view.pose();
  if (length(moved) > 0.01f && length(moved) < 2 * slack_m) {
    pose.position += normalize(moved) * (slack_m * 0.95f);
  }
  const auto widened = [](float tangent) {
    return exact::tan(std::min(exact::atan(tangent) + spare_view_rad, 1.5f));
  };
  tangents_ = sight.view.tangents();
  wide_ = Frustum(pose, {widened(tangents_.x), widened(tangents_.y)}, sight.view.reach_m());
  detail_ = detail;
  occludes_ = sight.occludes;
  occlusion.aim(wide_);
  ++renewals_;
  return true;
}

}  // namespace lowbeam
