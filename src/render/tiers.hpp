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
  int samples;  // on top of the edge smoothing that every tier has

  float draw_distance_m;  // the fog closes in to hide it
  float woods_m;          // beyond this the land is coarse and its trees are only a likeness
  float tree_card_m;      // beyond this a tree is one card
  float near_tree_m;      // within this it has every twig
  float plants_m;         // undergrowth ends here
  int grass_blades;       // to a cell, near the eye
  float lush_m;           // beyond this the grass thins

  int cascades;  // of the sun's shadow; with none, contact shadows stand in
  int cascade_px;
  float sun_shadow_m;
  int beam_shadow_px;

  int lamps;    // those that really light things; the rest only glow
  int hazes;    // glows in the fog
  int air_px;   // picture rows to each row of the air's slices
  bool shafts;  // whether the air sees shadows and every lamp

  int rain_drops;
  int mirror_px;      // picture rows to each row of the wet road's reflection; 0 has none
  bool ample_mirror;  // whether country roads have it too, and water on a dry day

  // In a world with land.
  float terrain_patches;  // how many of its own patches each level reaches
  float groves_m;         // trees end here
  float horizon_m;        // in place of `draw_distance_m`
};

// clang-format off
inline constexpr std::array<Tier, 4> tiers{{
  //         the picture          distances and grass              shadows             light in the air     rain             land
  {"eco",    30, 0.75f, 1.0f,  1,  900, 160,  45, 20, 36,  4,  8,  0, 1,    0,   256,  12,  4,  20, false,  1500, 7, false, 3, 700,  5000},
  {"low",    30, 1.0f,  1.25f, 1, 1800, 220,  65, 30, 50,  9,  8,  2, 1024, 100, 512,  32,  8,  18, false,  3500, 6, false, 3, 1100, 7000},
  {"medium", 60, 1.0f,  1.5f,  1, 3400, 290,  85, 42, 64, 16,  9,  3, 2048, 150, 1024, 96,  12, 15, false,  6000, 5, true,  4, 1700, 10000},
  {"high",   60, 1.0f,  2.0f,  4, 3400, 290, 110, 50, 80, 24, 10,  4, 4096, 200, 1536, 255, 16, 9,  true,  14000, 4, true,  5, 2400, 10000},
}};
// clang-format on

inline constexpr size_t default_tier = 2;

}  // namespace lowbeam
