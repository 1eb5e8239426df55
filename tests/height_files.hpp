#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include <zlib.h>

#include "core/noise.hpp"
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

}  // namespace lowbeam
