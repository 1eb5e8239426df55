#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include <tiffio.h>
#include <unistd.h>
#include <zlib.h>

#include "core/noise.hpp"
#include "platform/native_reading.hpp"
#include "world/cells.hpp"

// Small heightmaps, as their files' bytes.
namespace lowbeam {

using LevelAt = std::function<int(Int2)>;

inline std::string high_byte_first(uint32_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

// `level_at(at, channel)` for 1 (grey), 2 (with alpha), 3 (RGB) or 4 channels.
inline std::string png_file(Int2 size, int bits, int channels,
                            const std::function<int(Int2, int)>& level_at) {
  std::string rows;
  for_each_cell(Int2{0}, size - 1, [&](Int2 at) {
    if (at.x == 0) rows += '\0';
    for (int i = 0; i < channels; ++i) rows += high_byte_first(level_at(at, i), bits / 8);
  });
  uLongf length = compressBound(rows.size());
  std::string packed(length, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &length,
            reinterpret_cast<const Bytef*>(rows.data()), rows.size(), 1);
  const auto chunk = [](const std::string& named) {
    return high_byte_first(named.size() - 4, 4) + named +
           high_byte_first(crc32_z(0, reinterpret_cast<const Bytef*>(named.data()), named.size()),
                           4);
  };
  const int colour_type = (channels > 2 ? 2 : 0) + (channels % 2 == 0 ? 4 : 0);
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR" + high_byte_first(size.x, 4) + high_byte_first(size.y, 4) +
               high_byte_first(bits << 8 | colour_type, 2) + std::string(3, '\0')) +
         chunk("IDAT" + packed.substr(0, length)) + chunk("IEND");
}

inline std::string grey_png(Int2 size, int bits, const LevelAt& level_at) {
  return png_file(size, bits, 1, [&](Int2 at, int) { return level_at(at); });
}

inline std::string raw_file(Int2 size, bool is_high_first, const LevelAt& level_at) {
  std::string bytes;
  for_each_cell(Int2{0}, size - 1, [&](Int2 at) {
    const auto level = static_cast<uint16_t>(level_at(at));
    bytes += static_cast<char>(is_high_first ? level >> 8 : level);
    bytes += static_cast<char>(is_high_first ? level : level >> 8);
  });
  return bytes;
}

// Rolling land that uses most of 16 bits.
inline int hills(Int2 at) {
  return static_cast<int>(32'000 + 20'000 * noise(3, Vec2{at} / 41.0f) +
                          4000 * noise(4, Vec2{at} / 13.0f));
}

struct GeoTiff {
  int compression = COMPRESSION_NONE;
  bool tiled = false;
  const char* mode = "w";
  std::array<double, 3> scale{0.001, 0.001, 0};
  std::array<double, 6> tie{0, 0, 0, 7, 44, 0};
  std::vector<uint16_t> keys{1024, 0, 1, 2};

  static constexpr Int2 size{50, 37};
  static constexpr Int2 missing{20, 20};
  static int height_m(Int2 at) { return 20 + 3 * at.x + at.y * at.y; }

  template <typename Number>
  std::string bytes() const {
    const auto path =
        std::filesystem::temp_directory_path() / std::format("lowbeam-{}.tif", getpid());
    TIFF* file = TIFFOpen(path.c_str(), mode);
    describe<Number>(file);
    const Int2 block = tiled ? Int2{16} : Int2{size.x, 8};
    uint32_t index = 0;
    for_each_cell(Int2{0}, (size - 1) / block, [&](Int2 place) {
      std::vector<Number> numbers;
      for_each_cell(place * block, place * block + block - 1, [&](Int2 at) {
        if (tiled || at.y < size.y)
          numbers.push_back(static_cast<Number>(at == missing ? 7777 : height_m(at)));
      });
      (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
          file, index++, numbers.data(), static_cast<tmsize_t>(std::span(numbers).size_bytes()));
    });
    TIFFClose(file);
    std::string written = read_file(path, 1 << 20);
    std::filesystem::remove(path);
    return written;
  }

  template <typename Number>
  void describe(TIFF* file) const {
    static std::string name = "geo";
    static const std::array<TIFFFieldInfo, 4> fields{
        {{33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
         {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name.data()},
         {TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name.data()},
         {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name.data()}}};
    TIFFMergeFieldInfo(file, fields.data(), fields.size());
    constexpr bool is_float = std::is_floating_point_v<Number>;
    constexpr int whole = std::is_signed_v<Number> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    std::vector<std::pair<int, int>> tags{
        {TIFFTAG_IMAGEWIDTH, size.x},
        {TIFFTAG_IMAGELENGTH, size.y},
        {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Number)},
        {TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : whole},
        {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_COMPRESSION, compression},
        {tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tiled ? 16 : 8}};
    if (tiled) tags.emplace_back(TIFFTAG_TILEWIDTH, 16);
    if (compression != COMPRESSION_NONE) tags.emplace_back(TIFFTAG_PREDICTOR, is_float ? 3 : 2);
    for (const auto& [tag, value] : tags) TIFFSetField(file, tag, value);
    std::vector<uint16_t> directory{1, 1, 0, static_cast<uint16_t>(keys.size() / 4)};
    directory.insert(directory.end(), keys.begin(), keys.end());
    TIFFSetField(file, 33550, 3, scale.data());
    TIFFSetField(file, 33922, 6, tie.data());
    TIFFSetField(file, 34735, static_cast<int>(directory.size()), directory.data());
    TIFFSetField(file, TIFFTAG_GDAL_NODATA, "7777");
  }
};

}  // namespace lowbeam
