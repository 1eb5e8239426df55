#pragma once

#include <numeric>

#include "game/drive.hpp"
#include "game/sky.hpp"
#include "gpu/webgpu/native_device.hpp"
#include "render/renderer.hpp"
#include "worlds.hpp"

// Renders moments of a test's own making, and reads the pictures by places in the world.
namespace lowbeam {

inline constexpr Int2 photo_size{480, 270};

struct Photo {
  std::vector<uint8_t> rgba;
  Camera camera;

  Vec3 pixel(Int2 at) const {
    const uint8_t* bytes = &rgba.at((static_cast<size_t>(at.y) * photo_size.x + at.x) * 4);
    return {bytes[0], bytes[1], bytes[2]};
  }

  Int2 place_of(Vec3 point) const {
    const Vec3 local = camera.pose.to_local(point);
    const float px_per_tangent = ratio(photo_size.y, 2 * std::tan(camera.fov_rad / 2));
    return {Vec2{photo_size} / 2.0f - Vec2{local} / local.z * px_per_tangent};
  }

  // The mean of the pixels about a point, from 0 to 255.
  Vec3 colour_at(Vec3 point, int reach_px = 1) const {
    Vec3 sum{0};
    for_each_cell(place_of(point) - reach_px, place_of(point) + reach_px,
                  [&](Int2 at) { sum += pixel(at); });
    return sum / square(static_cast<float>(2 * reach_px + 1));
  }

  float light_at(Vec3 point, int reach_px = 1) const {
    return dot(colour_at(point, reach_px), Vec3{1.0f / 3});
  }

  float mean_light() const {
    return ratio(std::accumulate(rgba.begin(), rgba.end(), 0), rgba.size());
  }

  int pixels_unlike(const Photo& other, float levels) const {
    int count = 0;
    for_each_cell(Int2{0}, photo_size - 1,
                  [&](Int2 at) { count += distance(pixel(at), other.pixel(at)) > levels ? 1 : 0; });
    return count;
  }
};

class Studio {
 public:
  explicit Studio(World world, const Tier& tier = tiers[default_tier],
                  const CarModel& car = built_in_car().make_model())
      : world_(std::move(world)), tier_(tier), renderer_(device_, world_, car, tier_) {
    renderer_.resize(photo_size, 1);
  }

  Photo shoot(const Snapshot& moment) {
    renderer_.draw(moment);
    return {device_.read_screen(), moment.camera};
  }

  Renderer& renderer() { return renderer_; }
  const World& world() const { return world_; }

 private:
  World world_;
  Tier tier_;
  gpu::NativeDevice device_;
  Renderer renderer_;
};

inline Weather weather_of(const Outlook& outlook, float gloom = 0.4f) {
  return look_of(weather_at_start(outlook, 1), forest().file.sky, gloom);
}

// A dry night, with the car at the origin and facing +z.
inline Snapshot view_from(Vec3 eye, Vec3 target) {
  return {.camera = {{eye, facing(target - eye)}}, .weather = weather_of({})};
}

}  // namespace lowbeam
