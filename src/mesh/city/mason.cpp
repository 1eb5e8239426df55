#include "mesh/city/mason.hpp"

namespace lowbeam {
namespace {

static_assert(static_cast<int>(Fabric::Walling) == 19, "as built_quads.wgsl has it");

float packed(auto low, auto middle, auto high) {
  const auto byte = [](auto value) { return static_cast<uint32_t>(value) & 255; };
  return static_cast<float>(byte(low) | byte(middle) << 8 | byte(high) << 16);
}

// Six steps of each channel's root.
int byte_of(Vec3 colour) {
  const glm::ivec3 steps = glm::clamp(glm::ivec3{glm::sqrt(colour) * 12.0f - 1.3f}, 0, 5);
  return steps.r + 6 * steps.g + 36 * steps.b;
}

}  // namespace

void add_sheet(Quads& quads, const std::array<Vec3, 4>& corners, const Finishing& finishing,
               Vec2 first_uv, float openness) {
  const Vec3 normal = cross(corners[2] - corners[0], corners[3] - corners[1]);
  if (length_squared(normal) < 1e-8f) return;
  const Vec3 across = normalize(corners[1] - corners[0] + corners[2] - corners[3]);
  const Vec3 up = normalize(cross(normal, across));
  std::array<Corner, 4> made;
  for (size_t i = 0; i < 4; ++i) {
    const Vec3 offset = corners[i] - corners[0];
    made[i] = {corners[i], first_uv + Vec2{dot(offset, across), dot(offset, up)}, openness};
  }
  add_quad(quads, made, finishing);
}

void add_box(Quads& quads, const Side& side, Vec3 low, Vec3 high, const Finishing& finishing,
             uint32_t faces) {
  // Bits 0 to 2 of a corner's number are its x, y and z.
  const auto face = [&](uint32_t which, std::array<int, 4> numbers, float openness = 1) {
    if ((faces & which) == 0) return;
    std::array<Vec3, 4> corners{};
    std::ranges::transform(numbers, corners.begin(), [&](int number) {
      return side.at(mix(low, high, Vec3{number & 1, number >> 1 & 1, number >> 2}));
    });
    add_sheet(quads, corners, finishing, Vec2{low}, openness);
  };
  face(faces_of::front, {4, 5, 7, 6});
  face(faces_of::ends, {0, 4, 6, 2});
  face(faces_of::ends, {5, 1, 3, 7});
  face(faces_of::back, {1, 0, 2, 3});
  face(faces_of::top, {6, 7, 3, 2});
  face(faces_of::bottom, {0, 1, 5, 4}, 0.8f);
}

void add_screen(Quads& quads, Vec3 from, Vec3 to, float height_m, Finishing finishing) {
  const float length_m = distance(from, to);
  const Vec3 rise = up_axis * height_m;
  finishing.pattern.x = length_m;
  finishing.pattern.y = height_m;
  add_quad(quads,
           {{{from, {0, 0}},
             {to, {length_m, 0}},
             {to + rise, {length_m, height_m}},
             {from + rise, {0, height_m}}}},
           finishing);
}

Finishing Mason::walling(Cladding cladding, Vec3 colour, Glazing glazing, const Bays& bays) const {
  const int kinds = static_cast<int>(cladding) + 16 * static_cast<int>(glazing);
  const uint32_t seed = hash_pair(edifice.seed, static_cast<int>(bays.width_m * 997));
  return {.fabric = Fabric::Walling,
          .colour = colour,
          .pattern = {bays.width_m, bays.storey_m, packed(bays.count, bays.storeys, bays.door + 1),
                      packed(seed, kinds, byte_of(look.paint))}};
}

void Mason::add_lamp(Vec3 position, Vec3 colour, float candela, float halo_m) const {
  mesh.lamps.push_back({.position = position,
                        .colour = colour,
                        .candela = candela,
                        .range_m = 4.5f + std::sqrt(candela) * 1.7f,
                        .cone_cos = -1,
                        .halo_m = halo_m});
}

}  // namespace lowbeam
