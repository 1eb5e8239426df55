#pragma once

#include "mesh/city/dressing.hpp"

namespace lowbeam {

namespace neon {
inline constexpr Vec3 magenta{1, 0.03f, 0.42f};
inline constexpr Vec3 cyan{0.02f, 0.62f, 0.9f};
inline constexpr Vec3 orange{1, 0.2f, 0.02f};
inline constexpr Vec3 yellow{0.95f, 0.6f, 0.04f};
inline constexpr Vec3 red{1, 0.035f, 0.04f};
inline constexpr Vec3 violet{0.4f, 0.08f, 1};
inline constexpr Vec3 blue{0.05f, 0.22f, 1};
inline constexpr Vec3 green{0.08f, 0.75f, 0.25f};
inline constexpr Vec3 white{0.55f, 0.66f, 0.8f};
}  // namespace neon

// Hangs one wall's signs, each with its box and its lamp. Places are in the wall's frame.
class SignHanger {
 public:
  SignHanger(const Building& building, const Wall& wall, Dressing& dressing);

  // Over a shop, between two places along the wall.
  void fascia(Vec2 span_m, Trade trade);
  // Standing out from the wall, to be read from along the street.
  void blades(bool may_overhang_road);
  // Screens and boards that lie on the wall.
  void boards();
  // On a hoarding above it.
  void roof_sign();
  // A line of light along the top of the ground floor, which washes the wall.
  void canopy_light();
  // The owner's name at the top of a tower.
  void name(Vec3 colour);
  // A line of light between two places, either level or upright.
  void strip(Vec2 from, Vec2 to, float width_m, Vec3 colour);

  Vec3 any_colour();

 private:
  CitySign design(Trade trade, size_t room);
  void hang(CitySign sign, Vec3 place, bool is_blade);
  float upright_blade(float x_m, float foot_m);
  float level_blade(float x_m, float foot_m, float reach_m);
  Trade any_trade();

  const Building* building_;
  const Wall* wall_;
  Dressing* dressing_;
  Random random_;
};

}  // namespace lowbeam
