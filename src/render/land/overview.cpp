#include "render/land/overview.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "world/city/built.hpp"

namespace lowbeam {
namespace {

constexpr int side = 128;
constexpr size_t texel_count = size_t{side} * side;
constexpr float margin = 1.3f;  // hills just off the map shade it too

constexpr float village_share = 0.25f;  // lit like a town, but not yet paved

// Truncated, with whatever is too small taken as zero.
uint32_t half_of(float value) {
  const auto bits = std::bit_cast<uint32_t>(std::clamp(value, -65'000.0f, 65'000.0f));
  return std::abs(value) < 1e-4f ? 0
                                 : (bits >> 16 & 0x8000) | ((bits & 0x7fffffff) - 0x38000000) >> 13;
}

}  // namespace

Overview::Overview(gpu::Device& device)
    : device_(&device),
      texture_(device.create_texture({.size = Int2{side}, .format = gpu::Format::Rgba16Float})),
      texels_(texel_count),
      halves_(2 * texel_count) {}

Overview::Texel& Overview::at(Int2 texel) {
  texel = glm::clamp(texel, 0, side - 1);
  return texels_[texel.y * side + texel.x];
}

void Overview::set_world(const World& world, std::optional<Rectangle> changed) {
  const float cell_m = margin * std::max(world.file.size_m.x, world.file.size_m.y) / side;
  if (std::exchange(cell_m_, cell_m) != cell_m) changed.reset();
  const float lowest_m = world.file.water.level_m.value_or(-INFINITY);
  for_each_cell(Int2{0}, Int2{side - 1}, [&](Int2 texel) {
    constexpr float town_reach_m = 2 * tile_m;
    const Vec2 spot = (Vec2{texel - side / 2} + 0.5f) * cell_m;
    if (changed && changed->edge_distance(spot) > town_reach_m) return;
    at(texel).height_m = std::max(world.ground.hill_height(spot), lowest_m);
    at(texel).town = std::max(ramp(0.04f, 0.3f, world.built->cover_at(spot)),
                              village_share * ramp(30, 12, distance_to_building(world, spot, 30)));
  });
  measure_hollows();
  to_light_ = Vec3{0};
}

float Overview::town_at(Vec2 spot) {
  const Vec2 place = spot / cell_m_ + (side - 1) / 2.0f;
  const Int2 low = cell_of(place, 1);
  const Vec2 t = glm::fract(place);
  return mix(mix(at(low).town, at(low + Int2{1, 0}).town, t.x),
             mix(at(low + Int2{0, 1}).town, at(low + 1).town, t.x), t.y);
}

void Overview::measure_hollows() {
  const int reach = std::clamp(static_cast<int>(70 / cell_m_), 1, 8);
  for_each_cell(Int2{0}, Int2{side - 1}, [&](Int2 texel) {
    float round_m = 0;
    for (const Int2 step : {Int2{reach, 0}, {-reach, 0}, {0, reach}, {0, -reach}}) {
      round_m += at(texel + step).height_m / 4;
    }
    const float rise = (round_m - at(texel).height_m) / (cell_m_ * static_cast<float>(reach));
    at(texel).hollowness = rise / (std::abs(rise) + 0.05f);
  });
}

// Line by line away from the light, each from the one before.
void Overview::cast_shade(Vec3 to_light) {
  const Vec2 toward = on_map(to_light) + Vec2{1e-4f, 0};
  const int along = std::abs(toward.x) > std::abs(toward.y) ? 0 : 1;
  const Vec2 step = toward / std::abs(toward[along]);
  const float fall_m = to_light.y / std::abs(toward[along]) * cell_m_;
  Int2 before{0};
  before[along] = step[along] > 0 ? 1 : -1;
  Int2 beside = before;
  beside[1 - along] = step[1 - along] > 0 ? 1 : -1;
  for (int line = 0; line < side; ++line) {
    for (int i = 0; i < side; ++i) {
      Int2 texel{i};
      texel[along] = before[along] > 0 ? side - 1 - line : line;
      const auto top_m = [&](Int2 offset) {
        const Texel& other = at(texel + offset);
        return line == 0 ? other.height_m : std::max(other.height_m, other.shade_m);
      };
      at(texel).shade_m =
          mix(top_m(before), top_m(beside), std::abs(step[1 - along])) - std::min(fall_m, 500.0f);
    }
  }
}

void Overview::update(FrameUniforms& frame) {
  constexpr float step_rad = 0.0015f;
  const float side_m = cell_m_ * side;
  frame.land = {Vec2{-side_m / 2}, 1 / side_m, 1};
  frame.sea.z = 1.5f + 0.12f * cell_m_;
  // Sunlit walls throw light into each other's shade.
  const float bounce = ramp(0, 1.3f * village_share, town_at(on_map(frame.eye))) *
                       square(frame.weather.w) * frame.sun.w;
  frame.sky_light *= mix(Vec4{1}, {1.7f, 1.36f, 1.08f, 1}, bounce);
  frame.ground_light *= mix(Vec4{1}, {1.6f, 1.4f, 1.2f, 1}, bounce);
  if (distance(to_light_, Vec3{frame.key_direction}) < step_rad) return;
  to_light_ = frame.key_direction;
  cast_shade(to_light_);
  for (size_t i = 0; i < texel_count; ++i) {
    const auto [shade_m, height_m, hollowness, town] = texels_[i];
    halves_[2 * i] = half_of(shade_m) | half_of(height_m) << 16;
    halves_[2 * i + 1] = half_of(hollowness) | half_of(town) << 16;
  }
  device_->write(*texture_, {.size = Int2{side}}, std::as_bytes(std::span(halves_)));
}

}  // namespace lowbeam
