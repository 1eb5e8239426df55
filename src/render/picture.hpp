#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gpu/device.hpp"

namespace lowbeam {

// A square of 8-bit texels whose side is a power of two.
struct Picture {
  int side = 0;
  int channels = 4;
  std::vector<uint8_t> bytes = std::vector<uint8_t>(static_cast<size_t>(side) * side * channels);

  uint8_t* at(Int2 texel) {
    return &bytes[(static_cast<size_t>(texel.y) * side + texel.x) * channels];
  }
};

// Uploads the layers with all their smaller levels. `alpha_gain` is applied at each halving, so
// that thin needles do not dissolve with distance.
std::unique_ptr<gpu::Texture> upload_pictures(gpu::Device& device, std::vector<Picture> layers,
                                              gpu::Sampling sampling, float alpha_gain = 1);

}  // namespace lowbeam
