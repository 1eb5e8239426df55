#pragma once

#include <array>
#include <string_view>

namespace lowbeam {

// All that differs between one level of quality and another. None of it reaches the simulation.
struct Tier {
  std::string_view name;
  int target_fps;
  float render_scale;
  float max_pixel_ratio;
  int samples;            // with 1, edges are smoothed afterwards instead
  float draw_distance_m;  // the fog closes in to hide it
  int beam_shadow_px;
  int lamps;          // those that really light things; the rest only glow
  int hazes;          // glows in the fog
  int air_px;         // picture rows to each row of the air's slices
  int grass_blades;   // to a cell, near the eye
  float lush_m;       // beyond this the grass thins
  float plants_m;     // undergrowth ends here
  float near_tree_m;  // trees nearer than this have every twig
};

// clang-format off
inline constexpr std::array<Tier, 4> tiers{{
  // name    fps  scale  ratio  samples distance shadow lamps hazes air blades lush plants trees
  {"eco",    30,  0.75f, 1.0f,  1,      110,     256,   12,   4,    20, 4,     8,   36,    20},
  {"low",    30,  1.0f,  1.25f, 1,      150,     512,   32,   8,    18, 9,     8,   50,    30},
  {"medium", 60,  1.0f,  1.5f,  1,      205,     1024,  96,   12,   15, 16,    9,   64,    42},
  {"high",   60,  1.0f,  2.0f,  4,      205,     1536,  255,  16,   10, 26,    10,  80,    50},
}};
// clang-format on

inline constexpr size_t default_tier = 2;

}  // namespace lowbeam
