#pragma once

#include <string_view>

#include "world/site.hpp"

namespace lowbeam {

inline constexpr Vec3 sodium_light{1.0f, 0.50f, 0.15f};
inline constexpr Vec3 tungsten_light{1.0f, 0.62f, 0.28f};
inline constexpr Material dark_metal{Finish::Paint, {0.035f, 0.04f, 0.045f}};
inline constexpr Material white_trim{Finish::Paint, {0.62f, 0.62f, 0.58f}};
inline constexpr Material bare_concrete{Finish::Concrete, {0.33f, 0.32f, 0.30f}};

// Adds parts to a site in a local frame, so that each building is described once, facing +z.
class SiteFrame {
 public:
  SiteFrame(Site& site, const Pose& pose) : site_(&site), pose_(pose) {}

  SiteFrame moved(Vec3 offset, float yaw = 0) const;
  SiteFrame turned(Vec3 axis, float radians) const;
  const Pose& pose() const { return pose_; }

  // A `solid` box stops the car; `trim` is too small or too high to matter.
  void solid(Vec3 centre, Vec3 size_m, const Material& material) const;
  void trim(Vec3 centre, Vec3 size_m, const Material& material) const;
  void column(Vec3 foot, float radius_m, float height_m, const Material& material) const;
  void gable(Vec3 foot, Vec3 size_m, const Material& material) const;
  void rod(Vec3 from, Vec3 to, float thickness_m, const Material& material) const;
  void sign(Vec3 centre, Vec2 size_m, std::string_view text, Vec3 colour, float glow) const;
  void lamp(Lamp lamp) const;
  void haze(Haze haze) const;

  // The rest are fitted to a wall in the plane z = 0.
  void window(Vec2 centre, Vec2 size_m, const Material& glass, Int2 panes) const;
  void door(float x, float sill_m, const Material& material) const;
  void wall_lamp(Vec2 centre) const;

  // A pole at the origin whose arm reaches out along +z.
  void street_lamp() const;
  void bin() const;

 private:
  float wakes_at() const;
  void add(PartShape shape, Vec3 centre, Vec3 size_m, const Material& material, bool solid) const;

  Site* site_;
  Pose pose_;
};

}  // namespace lowbeam
