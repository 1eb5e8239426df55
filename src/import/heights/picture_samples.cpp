#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.hpp"
#include "import/bitmap.hpp"
#include "import/heights/heightmap.hpp"
#include "import/heights/samples.hpp"

namespace lowbeam {
namespace {

// Map tiles pack metres into the three channels of a colour.
struct Packing {
  std::string_view name;
  float zero_m;
  float step_m;

  float metres(glm::u16vec4 pixel) const {
    return zero_m +
           step_m * static_cast<float>((pixel.r >> 8) << 16 | (pixel.g >> 8) << 8 | pixel.b >> 8);
  }
};
constexpr std::array<Packing, 2> packings{
    {{"Tract-RGB", -10'000, 0.1f}, {"Terrarium", -32'768, 1 / 256.0f}}};

// The share of a few thousand pixels, spread over the picture, that pass a test.
float share_of(const DeepBitmap& picture, const auto& passes) {
  const size_t count = static_cast<size_t>(picture.size.x) * picture.size.y;
  int tried = 0;
  int passed = 0;
  for (size_t i = 1; i < count; i += count / 4099 + 1, ++tried) passed += passes(i) ? 1 : 0;
  return ratio(passed, tried);
}

bool is_grey(const DeepBitmap& picture) {
  constexpr int tint = 6 << 8;  // what compression and colour profiles leave in a grey
  return share_of(picture, [&](size_t i) {
           const glm::u16vec4 pixel = picture.pixel(i);
           const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
           return pixel.a == 0 || most - least <= tint;
         }) > 0.98f;
}

// Packed heights are all heights that the Earth has, and their lowest channel is never still.
bool is_packed(const DeepBitmap& picture, const Packing& packing) {
  const auto is_earthly = [&](size_t i) {
    return picture.pixel(i).a == 0 || std::abs(packing.metres(picture.pixel(i))) < 9000;
  };
  const auto varies = [&](size_t i) { return picture.pixel(i) != picture.pixel(i - 1); };
  return share_of(picture, is_earthly) == 1 && share_of(picture, varies) > 0.1f;
}

Grid<float> values_of(const DeepBitmap& picture, const auto& value_of) {
  Grid<float> values(picture.size);
  for (size_t i = 0; i < values.cells.size(); ++i) {
    const glm::u16vec4 pixel = picture.pixel(i);
    values.cells[i] = pixel.a == 0 ? NAN : value_of(pixel);
  }
  return values;
}

}  // namespace

bool shows_heights(std::string_view picture_bytes) {
  // Only its pixels could tell, and they would take a gigabyte.
  if (const DeepBitmap header = measure_bitmap(picture_bytes);
      header.channels > 2 && std::max(header.size.x, header.size.y) > max_bitmap_px) {
    throw InputError(
        "{}x{} is larger than a painted map's limit of {} pixels a side; give heights to --height",
        header.size.x, header.size.y, max_bitmap_px);
  }
  const DeepBitmap picture = decode_deep_bitmap(picture_bytes, check_heightmap_size);
  // A painted map may be nearly all white country.
  const auto is_blank = [&](size_t i) {
    return picture.pixel(i).g > 0xf000 || picture.pixel(i).a == 0;
  };
  return is_grey(picture)
             ? share_of(picture, is_blank) < 0.7f
             : std::ranges::any_of(
                   packings, [&](const Packing& packing) { return is_packed(picture, packing); });
}

Samples read_height_picture(std::string_view bytes) {
  const DeepBitmap picture = decode_deep_bitmap(bytes, check_heightmap_size);
  if (is_grey(picture)) {
    const auto level = [](glm::u16vec4 pixel) { return static_cast<float>(pixel.g); };
    return {.values = values_of(picture, level), .white = UINT16_MAX};
  }
  for (const Packing& packing : packings) {
    if (!is_packed(picture, packing)) continue;
    return {.values = values_of(picture, [&](glm::u16vec4 pixel) { return packing.metres(pixel); }),
            .is_in_metres = true,
            .assumed = {std::format("metres packed into colours as {} does", packing.name)}};
  }
  throw InputError(
      "it is in colour, and a heightmap is grey, from black for low ground to white for high");
}

}  // namespace lowbeam
