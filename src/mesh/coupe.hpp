#pragma once

#include "mesh/car_model.hpp"

namespace lowbeam {

inline constexpr CarShape coupe_shape{.wheelbase_m = 2.72f,
                                      .track_m = 1.6f,
                                      .wheel_radius_m = 0.345f,
                                      .tyre_width_m = 0.27f,
                                      .headlamp = {0.62f, 0.61f, 2.04f},
                                      .tail_lamp = {0.56f, 0.8f, -2.2f},
                                      .reversing_lamp = {0.5f, 0.5f, -2.25f},
                                      .rear_plate = {0, 0.585f, -2.296f},
                                      .front_plate = {0, 0.36f, 2.26f},
                                      .hull = {{{0.42f, 0.26f, 2.22f},
                                                {0.42f, 0.6f, 2.2f},
                                                {0.86f, 0.24f, 1.85f},
                                                {0.84f, 0.72f, 1.8f},
                                                {0.93f, 0.2f, 1.0f},
                                                {0.93f, 0.2f, -1.2f},
                                                {0.92f, 0.86f, 0.8f},
                                                {0.94f, 0.88f, -1.5f},
                                                {0.74f, 0.36f, -2.22f},
                                                {0.72f, 0.92f, -2.2f},
                                                {0.55f, 1.27f, 0.1f},
                                                {0.55f, 1.25f, -0.7f}}}};

std::vector<CarPiece> make_coupe(Vec3 paint);
// Its outline in few triangles, for shadows and for rain to land on.
Mesh make_coupe_proxy();

}  // namespace lowbeam
