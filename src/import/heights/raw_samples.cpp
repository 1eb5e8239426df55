#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "import/heights/heightmap.hpp"
#include "import/heights/samples.hpp"

namespace lowbeam {
namespace {

uint16_t word_at(std::string_view bytes, size_t index, bool high_byte_first) {
  const auto first = static_cast<uint8_t>(bytes[2 * index]);
  const auto second = static_cast<uint8_t>(bytes[2 * index + 1]);
  return high_byte_first ? first << 8 | second : second << 8 | first;
}

// The south-west corner, from a name that holds the likes of N43E007 or s09_w140.
std::optional<LatLon> corner_in(std::string_view file_name) {
  std::string name = lower_case(file_name);
  std::erase(name, '_');
  for (std::string_view rest = name; rest.size() >= 7; rest.remove_prefix(1)) {
    int latitude = 0;
    int longitude = 0;
    if ((rest[0] == 'n' || rest[0] == 's') && (rest[3] == 'e' || rest[3] == 'w') &&
        read_within(rest.substr(1, 2), latitude, 0, 89) &&
        read_within(rest.substr(4, 3), longitude, 0, 180)) {
      return LatLon{latitude * (rest[0] == 'n' ? 1.0 : -1.0),
                    longitude * (rest[3] == 'e' ? 1.0 : -1.0)};
    }
  }
  return std::nullopt;
}

Samples blank_raw(size_t bytes, int bytes_each, std::optional<Int2> grid) {
  if (grid) {
    const auto expected = static_cast<size_t>(int64_t{grid->x} * grid->y * bytes_each);
    if (bytes != expected) {
      throw InputError("it has {} bytes, but --grid {}x{} needs {}", bytes, grid->x, grid->y,
                       expected);
    }
    check_heightmap_size(grid->x, grid->y);
    return {Grid<float>(*grid)};
  }
  const auto side = std::llround(std::sqrt(static_cast<double>(bytes) / bytes_each));
  if (std::cmp_not_equal(side * side * bytes_each, bytes)) {
    throw InputError(
        "its {} bytes are not a square of {}-bit samples: it is cut off, or needs --grid WxH",
        bytes, 8 * bytes_each);
  }
  check_heightmap_size(side, side);
  return {.values = Grid<float>({side, side}),
          .assumed = {std::format("{0}x{0} samples, from the file's length (--grid)", side)}};
}

// Land read in the wrong order of bytes is noise.
bool has_high_byte_first(std::string_view bytes) {
  const size_t count = bytes.size() / 2;
  const auto roughness = [&](bool high_byte_first) {
    int64_t sum = 0;
    for (size_t i = 1; i < count; i += count / 50'000 + 1) {
      sum += std::abs(word_at(bytes, i, high_byte_first) - word_at(bytes, i - 1, high_byte_first));
    }
    return sum;
  };
  return 2 * roughness(true) < roughness(false);
}

}  // namespace

void check_heightmap_size(int64_t width, int64_t height) {
  if (std::min(width, height) < 2) {
    throw InputError("{}x{} samples are too few; it needs at least 2 each way", width, height);
  }
  if (std::max(width, height) > max_heightmap_side || width * height > max_heightmap_samples) {
    throw InputError("{}x{} is larger than the limit of {} samples a side and {} million in all",
                     width, height, max_heightmap_side, max_heightmap_samples / 1'000'000);
  }
}

Samples read_hgt(std::string_view file_name, std::string_view bytes) {
  constexpr std::array<Int2, 3> sizes{{{1201, 1201}, {3601, 3601}, {1801, 3601}}};
  const auto size =
      std::ranges::find(sizes, bytes.size(), [](Int2 each) { return size_t{2} * each.x * each.y; });
  if (size == sizes.end()) {
    throw InputError(
        "it is cut off, or not an SRTM tile: it has {} bytes, where a tile has 2884802 (1201x1201) "
        "or 25934402 (3601x3601)",
        bytes.size());
  }
  Samples samples{.values = Grid<float>(*size), .is_in_metres = true};
  for (size_t i = 0; i < samples.values.cells.size(); ++i) {
    const auto height_m = static_cast<int16_t>(word_at(bytes, i, true));
    samples.values.cells[i] = height_m == INT16_MIN ? NAN : static_cast<float>(height_m);
  }
  const glm::dvec2 step = glm::dvec2{1, -1} / glm::dvec2{*size - 1};
  if (const std::optional<LatLon> corner = corner_in(file_name)) {
    samples.place = {.first = {corner->longitude, corner->latitude + 1}, .step = step};
  } else {
    samples.cell_m = Georeference{.first = {0, 45}, .step = step}.cell_m_at({0, 0});
    samples.assumed.emplace_back("latitude 45, since its name holds no place such as N43E007");
  }
  return samples;
}

Samples read_r16(std::string_view bytes, std::optional<Int2> grid) {
  Samples samples = blank_raw(bytes.size(), 2, grid);
  samples.white = UINT16_MAX;
  const bool high_byte_first = has_high_byte_first(bytes);
  if (high_byte_first) samples.assumed.emplace_back("the high byte first, which is much smoother");
  for (size_t i = 0; i < samples.values.cells.size(); ++i) {
    samples.values.cells[i] = word_at(bytes, i, high_byte_first);
  }
  return samples;
}

Samples read_r32(std::string_view bytes, std::optional<Int2> grid) {
  Samples samples = blank_raw(bytes.size(), sizeof(float), grid);
  std::memcpy(samples.values.cells.data(), bytes.data(), bytes.size());
  return samples;
}

}  // namespace lowbeam
