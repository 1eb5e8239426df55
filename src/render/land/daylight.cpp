#include "render/land/daylight.hpp"

#include <array>

namespace lowbeam {
namespace {

struct Key {
  float sun_height;
  Daylight light;
};

// An evening, from blue dusk back through the long orange light to white noon.
// A low glow takes blue away, or it would turn the sky mauve.
// clang-format off
constexpr std::array<Key, 6> keys{{
  //         horizon                  zenith                    glow                     sun                    sky light                 cloud
  {-0.16f, {{0.016f, 0.028f, 0.075f}, {0.004f, 0.011f, 0.045f}, {0.02f, 0.014f, 0.012f}, {0, 0, 0},             {0.026f, 0.042f, 0.09f},  {0.008f, 0.012f, 0.028f}}},
  {-0.07f, {{0.05f, 0.115f, 0.24f},   {0.007f, 0.042f, 0.15f} , {0.3f, 0.12f, -0.06f},   {0, 0, 0},             {0.06f, 0.11f, 0.22f},    {0.04f, 0.06f, 0.11f}}},
  {0.0f,   {{0.33f, 0.2f, 0.14f},     {0.018f, 0.068f, 0.17f},  {1.25f, 0.36f, -0.07f},  {3.2f, 0.95f, 0.2f},   {0.1f, 0.115f, 0.17f},    {0.7f, 0.24f, 0.1f}}},
  {0.12f,  {{0.52f, 0.38f, 0.26f},    {0.028f, 0.115f, 0.26f},  {0.85f, 0.32f, -0.1f} ,    {4.3f, 2.15f, 0.7f},   {0.125f, 0.155f, 0.215f}, {1.0f, 0.58f, 0.26f}}},
  {0.3f,   {{0.39f, 0.53f, 0.62f},    {0.012f, 0.135f, 0.39f},   {0.24f, 0.17f, -0.07f},   {3.4f, 2.55f, 1.5f},   {0.14f, 0.19f, 0.28f},    {1.0f, 0.86f, 0.66f}}},
  {0.62f,  {{0.42f, 0.62f, 0.86f},    {0.028f, 0.15f, 0.52f},   {0.14f, 0.13f, 0.1f},    {2.6f, 2.46f, 2.2f},   {0.15f, 0.21f, 0.31f},    {1.05f, 1.03f, 1.0f}}},
}};
// clang-format on

// The same brightness, washed toward pearl.
Vec3 paled(Vec3 colour, float share) {
  return mix(colour, Vec3{1.05f, 0.98f, 1.02f} * dot(colour, Vec3{0.3f, 0.55f, 0.15f}), share);
}

}  // namespace

Daylight daylight_at(float sun_height, float morning) {
  size_t upper = 1;
  while (upper + 1 < keys.size() && keys[upper].sun_height < sun_height) ++upper;
  const float t = ramp(keys[upper - 1].sun_height, keys[upper].sun_height, sun_height);
  const float dawn = morning * ease(0.5f, 0.15f, sun_height) * ease(-0.14f, -0.02f, sun_height);
  const auto between = [&](Vec3 Daylight::* part, float paleness) {
    return paled(mix(keys[upper - 1].light.*part, keys[upper].light.*part, t), paleness * dawn);
  };
  return {between(&Daylight::horizon, 0.75f) * (1 + 0.4f * dawn),
          between(&Daylight::zenith, 0.25f) * (1 + 0.8f * dawn),
          between(&Daylight::glow, 0.45f),
          between(&Daylight::sun, 0.45f) * (1 - 0.2f * dawn),
          between(&Daylight::sky_light, 0.1f) * (1 + 0.9f * dawn),
          between(&Daylight::cloud, 0.5f)};
}

}  // namespace lowbeam
