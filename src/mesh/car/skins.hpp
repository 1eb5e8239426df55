#pragma once

#include "mesh/car_model.hpp"

// What cars are made of.
namespace lowbeam::coachwork::skins {

inline Skin shaded(Skin skin, float openness) {
  skin.openness = to_byte(openness);
  return skin;
}

// NOLINTBEGIN(bugprone-throwing-static-initialization): packing a skin is only arithmetic
inline const Skin paint = skin_of(CarFinish::Paint, Vec3{1});
inline const Skin shadow = shaded(skin_of(CarFinish::Matte, Vec3{0.004f}), 0.1f);
inline const Skin plastic = skin_of(CarFinish::Matte, Vec3{0.02f});
inline const Skin rubber = skin_of(CarFinish::Matte, Vec3{0.022f});
inline const Skin gloss = skin_of(CarFinish::Gloss, Vec3{0.006f});
inline const Skin chrome = skin_of(CarFinish::Metal, Vec3{0.7f});
inline const Skin steel = skin_of(CarFinish::Metal, Vec3{0.16f});
inline const Skin glass = skin_of(CarFinish::Glass, {0.004f, 0.006f, 0.007f});
inline const Skin plate = skin_of(CarFinish::Matte, {0.75f, 0.72f, 0.6f}, 0.12f);
inline const Skin headlamp = skin_of(CarFinish::Headlamp, {1.0f, 0.85f, 0.62f});
inline const Skin tail_lamp = skin_of(CarFinish::TailLamp, {1.0f, 0.005f, 0.003f});
inline const Skin brake_lamp = skin_of(CarFinish::BrakeLamp, {1.0f, 0.005f, 0.003f});
inline const Skin reversing_lamp = skin_of(CarFinish::ReversingLamp, {1.0f, 0.9f, 0.75f});
inline const Skin indicator = skin_of(CarFinish::Indicator, {1.0f, 0.3f, 0.005f});
inline const Skin cloth = shaded(skin_of(CarFinish::Matte, Vec3{0.045f}), 0.55f);
inline const Skin leather = shaded(skin_of(CarFinish::Matte, {0.3f, 0.16f, 0.08f}), 0.55f);
inline const Skin primer = shaded(skin_of(CarFinish::Paint, Vec3{0.3f}), 0.5f);
inline const Skin alloy = shaded(skin_of(CarFinish::Metal, Vec3{0.4f}), 0.8f);
inline const Skin dark_metal = skin_of(CarFinish::Metal, Vec3{0.05f});
// NOLINTEND(bugprone-throwing-static-initialization)

}  // namespace lowbeam::coachwork::skins
