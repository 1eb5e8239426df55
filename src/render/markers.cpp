#include "render/markers.hpp"

#include <ranges>

#include "mesh/markers.hpp"

namespace lowbeam {
namespace {

// A city's signs have no green, so the way is marked in it.
constexpr Vec3 mint{0.08f, 1.0f, 0.36f};
constexpr Vec3 gold{1.0f, 0.56f, 0.07f};
constexpr Vec3 ice{0.3f, 0.62f, 1.0f};

Vec3 colour_of(MarkerKind kind) {
  if (kind == MarkerKind::Start) return ice;
  if (kind == MarkerKind::Quarry) return {1.0f, 0.08f, 0.04f};
  return kind == MarkerKind::Collectible ? gold : mint;
}

// It turns and bobs, each in its own time, and lights the ground below.
void dress_collectible(Sight& sight, const Marker& marker, Pose& pose) {
  constexpr double turn_s = 4;
  const double turns = sight.moment->time_s / turn_s + pose.position.x;
  const float angle = 2 * pi * static_cast<float>(turns - std::floor(turns));
  pose.rotation = turn_about(up_axis, angle) * turn_about(forward_axis, 0.2f);
  pose.position.y += 0.1f * exact::sin(2 * angle);
  const Vec3 light = gold * (marker.strength * sight.lamp_strength * sight.dusk);
  sight.add_glow(pose.position + up_axis * 0.2f, 1.7f, light * 0.8f);
  if (light.r > 0) sight.lamps.push_back({pose.position, -up_axis, light, 14, 7, -1});
}

}  // namespace

MarkerDrawer::MarkerDrawer(Stage& stage, const CarModel& car)
    : ghost_(&stage.add_batch(Layer::Marker, make_ghost(car))) {
  for (size_t i = 0; i < batches_.size(); ++i) {
    const auto kind = static_cast<MarkerKind>(i);
    batches_[i] = &stage.add_batch(Layer::Marker, make_marker(kind),
                                   kind == MarkerKind::Arrow ? Seen::ByEye : Seen::ByEyeAndMirror);
  }
}

void MarkerDrawer::gather(Sight& sight) const {
  const Snapshot& moment = *sight.moment;
  const float brightness = mix(1.5f, 2.8f, sight.dusk) / moment.weather.exposure;
  // Those further along the way come later, and must lie behind.
  for (const Marker& marker : std::views::reverse(moment.markers)) {
    Pose pose = marker.pose;
    if (marker.kind == MarkerKind::Collectible) {
      if (!sight.shows(pose.position, 7.0f)) continue;
      dress_collectible(sight, marker, pose);
    }
    batches_[static_cast<size_t>(marker.kind)]->add_model(
        pose.position - sight.eye, pose.rotation, marker.half_width_m,
        {colour_of(marker.kind) * brightness, marker.strength});
  }
  if (!moment.ghost) return;
  const float apart = ramp(0.5f, 5, distance(moment.ghost->position, moment.car.pose.position));
  ghost_->add_model(moment.ghost->position - sight.eye, moment.ghost->rotation, 0,
                    {ice * brightness, apart});
}

}  // namespace lowbeam
