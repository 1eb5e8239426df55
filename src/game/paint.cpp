#include "game/paint.hpp"

#include <ranges>

#include "core/text.hpp"

namespace lowbeam {

std::optional<Vec3> read_paint(std::string_view text) {
  for (const Paint& paint : paints) {
    if (paint.name == lower_case(text)) return paint.colour();
  }
  const std::optional<uint32_t> hex = read_hex_colour(text);
  return hex ? std::optional(colour_from_hex(*hex)) : std::nullopt;
}

std::string paint_form() {
  return "a colour such as \"#e03c28\", or one of " +
         comma_separated(paints | std::views::transform(&Paint::name));
}

}  // namespace lowbeam
