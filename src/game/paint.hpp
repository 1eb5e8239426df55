#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/math.hpp"

namespace lowbeam {

struct Paint {
  std::string_view name;
  uint32_t hex;

  Vec3 colour() const { return colour_from_hex(hex); }
};

inline constexpr std::array<Paint, 12> paints{{{"orange", 0xd66c1f},
                                               {"red", 0xb8141c},
                                               {"wine", 0x621427},
                                               {"yellow", 0xe6b417},
                                               {"lime", 0x86bd22},
                                               {"green", 0x1b5a40},
                                               {"teal", 0x1b97a3},
                                               {"blue", 0x1e4fb8},
                                               {"violet", 0x5f32a6},
                                               {"white", 0xe2e2dc},
                                               {"silver", 0x989da4},
                                               {"black", 0x1c1d21}}};

// A paint's name or "#rrggbb", as linear light.
std::optional<Vec3> read_paint(std::string_view text);
// What `read_paint` takes, for messages.
std::string paint_form();

}  // namespace lowbeam
