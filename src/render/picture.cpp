#include "render/picture.hpp"

#include <bit>

namespace lowbeam {
namespace {

Picture halved(Picture& from, float alpha_gain) {
  Picture to{from.side / 2, from.channels};
  const size_t texel = from.channels;
  const size_t row = from.side * texel;
  uint8_t* out = to.bytes.data();
  for (int y = 0; y < to.side; ++y) {
    const uint8_t* in = from.at({0, 2 * y});
    for (int x = 0; x < to.side; ++x, in += texel) {
      for (size_t c = 0; c < texel; ++c, ++in) {
        const float mean = ratio(in[0] + in[texel] + in[row] + in[row + texel], 4);
        *out++ = static_cast<uint8_t>(std::min(255.0f, mean * (c == 3 ? alpha_gain : 1) + 0.4f));
      }
    }
  }
  return to;
}

}  // namespace

std::unique_ptr<gpu::Texture> upload_pictures(gpu::Device& device, std::vector<Picture> layers,
                                              gpu::Sampling sampling, float alpha_gain) {
  const gpu::TextureDesc desc{
      .size = Int2{layers[0].side},
      .format = layers[0].channels == 1 ? gpu::Format::R8 : gpu::Format::Rgba8,
      .sampling = sampling,
      .layers = static_cast<int>(layers.size()),
      .levels = std::countr_zero(static_cast<unsigned>(layers[0].side)) + 1};
  auto texture = device.create_texture(desc);
  for (int layer = 0; layer < desc.layers; ++layer) {
    Picture& picture = layers[layer];
    for (int level = 0; level < desc.levels; ++level) {
      device.write(*texture, {.size = Int2{picture.side}, .layer = layer, .level = level},
                   std::as_bytes(std::span(picture.bytes)));
      picture = halved(picture, alpha_gain);
    }
  }
  return texture;
}

}  // namespace lowbeam
