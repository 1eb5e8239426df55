#include "core/noise.hpp"

#include "core/lanes.hpp"

// Each works on the four corners of a cell at once.
namespace lowbeam {
namespace {

constexpr Ints steps_x{0, 1, 0, 1};
constexpr Ints steps_y{0, 0, 1, 1};

Hashes hash_corners(uint32_t seed, Vec2 corner, Int2 period) {
  const auto x = Hashes((steps_x + static_cast<int>(corner.x)) & (period.x - 1));
  const auto y = Hashes((steps_y + static_cast<int>(corner.y)) & (period.y - 1));
  return scramble_each(seed + x * 0x9e3779b1U + y * 0x7feb352dU);
}

}  // namespace

float noise(uint32_t seed, Vec2 point, Int2 period) {
  const Vec2 corner = glm::floor(point);
  const float x = point.x - corner.x;
  const float y = point.y - corner.y;
  const Hashes hashes = hash_corners(seed, corner, period);
  const Floats slopes = (floats_of(hashes & 0xffff) * 0x1p-14f - 2) * (x - floats_of(steps_x)) +
                        (floats_of(hashes >> 16) * 0x1p-14f - 2) * (y - floats_of(steps_y));
  const Floats within{x, y, 0, 0};
  const Floats t = within * within * within * (within * (within * 6 - 15) + 10);
  const Floats rows =
      slopes * (1 - t[0]) + __builtin_shufflevector(slopes, slopes, 1, 0, 3, 2) * t[0];
  return rows[0] * (1 - t[1]) + rows[2] * t[1];
}

Pebble pebble_at(uint32_t seed, Vec2 point, Int2 period) {
  const Vec2 corner = glm::floor(point - 0.5f);
  const Hashes hashes = hash_corners(scramble(seed), corner, period);
  const auto offset = [](Ints steps, Hashes jitter, float within) {
    return floats_of(steps) + floats_of(jitter & 255) * (0.7f / 255) + (0.15f - within);
  };
  const Floats x = offset(steps_x, hashes, point.x - corner.x);
  const Floats y = offset(steps_y, hashes >> 8, point.y - corner.y);
  const Floats distances = root(x * x + y * y);
  const float nearest = least(distances);
  const Ints is_nearest = distances == nearest;
  return {least(is_nearest ? in_all_lanes(INFINITY) : distances) - nearest,
          unit_from_hash(__builtin_reduce_or(hashes & Hashes(is_nearest)))};
}

}  // namespace lowbeam
