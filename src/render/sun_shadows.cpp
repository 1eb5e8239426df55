#include "render/sun_shadows.hpp"

namespace lowbeam {
namespace {

constexpr float sun_step_rad = 0.0004f;
constexpr float due = 0.6f;  // of the way to being wrong

struct Spread {
  float reach;  // of the tier's
  float reach_of_previous;
  float casters_m;
};

// By Flora. A street is seen a long way down, and a tower shades it from afar.
constexpr std::array<Spread, 3> spreads{{{2.6f, 0.31f, 450}, {1, 0.46f, 130}, {1.8f, 0.35f, 250}}};

}  // namespace

SunShadows::SunShadows(const Tier& tier, int cascade_px, Flora flora)
    : count_(tier.cascades),
      cascade_px_(cascade_px),
      flora_(flora),
      last_reach_m_(tier.sun_shadow_m * spreads[static_cast<size_t>(flora)].reach) {
  fit(1);
}

void SunShadows::fit(float zoom) {
  const Spread& spread = spreads[static_cast<size_t>(flora_)];
  zoom_ = zoom;
  float reach_m = last_reach_m_ * zoom;
  for (size_t i = count_; i-- > 0; reach_m *= spread.reach_of_previous) {
    reach_m_[i] = reach_m;
    boxes_[i] = {.half_width_m = reach_m * 1.2f + 8,
                 .half_depth_m = reach_m * 1.2f + spread.casters_m};
  }
  forget();
}

// At 1 the map no longer covers its reach, or the sun is far from where it was.
float SunShadows::staleness(size_t cascade, Vec3 eye, Vec3 sun) const {
  constexpr float far_from_sun_rad = 0.03f;
  if (!drawn_[cascade]) return 1;
  const OrthoBox& box = boxes_[cascade];
  const float strayed = distance(eye, box.pose.position) / (box.half_width_m - reach_m_[cascade]);
  const float turned_rad = length(sun + box.pose.forward());
  const float step_rad = sun_step_rad * static_cast<float>(cascade + 1);
  return std::max(strayed,
                  turned_rad < step_rad
                      ? 0
                      : mix(due, 1.0f, turned_rad / step_rad * sun_step_rad / far_from_sun_rad));
}

void SunShadows::plan(Sight& sight, Uniforms& uniforms, Plan& plan) {
  FrameUniforms& frame = uniforms.frame;
  const Vec3 sun = sight.moment->weather.sun;
  sight.sun_casters = nullptr;
  if (count_ == 0 || sun.y <= 0 || frame.key_colour.r == 0) return;

  // From the air they reach further, in steps, since each step means drawing them all again.
  const float zoom = std::min(1 + sight.altitude_m / 70, 6.0f);
  if (zoom > 1.4f * zoom_ || zoom < zoom_ / 1.4f || (zoom == 1 && zoom_ > 1)) fit(zoom);

  std::array<float, max_cascades> stale{};
  for (size_t i = 0; i < count_; ++i) stale[i] = staleness(i, sight.eye, sun);
  const float stalest = std::ranges::max(stale);
  for (size_t i = 0; i < count_; ++i) {
    // One a frame, unless more cannot wait.
    if (stale[i] >= 1 || (stale[i] == stalest && stalest >= due && sight.sun_casters == nullptr)) {
      boxes_[i].aim(sight.eye, -sun, cascade_px_);
      drawn_[i] = plan.cascades[i] = true;
      sight.sun_casters = &boxes_[i];  // the last is the largest
    }
    frame.cascades[i] = uniforms.projections[first_cascade_map + i].matrix =
        boxes_[i].projection(sight.eye);
    frame.cascade_reach[static_cast<int>(i)] = reach_m_[i];
    frame.cascade_texel[static_cast<int>(i)] = ratio(2 * boxes_[i].half_width_m, cascade_px_);
  }
  frame.key_colour.w = static_cast<float>(count_);

  const OrthoBox round_car{
      {sight.moment->car.pose.to_world(up_axis * 0.6f), facing(-sun)}, 2.8f, 30};
  frame.car_shadow = uniforms.projections[car_shadow_map].matrix = round_car.projection(sight.eye);
  plan.car_shadow = true;
}

}  // namespace lowbeam
