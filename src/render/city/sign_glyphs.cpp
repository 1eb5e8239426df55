#include "render/city/sign_glyphs.hpp"

#include <algorithm>

#include "canvas/glyph_atlas.hpp"
#include "mesh/city/sign_words.hpp"
#include "mesh/mesh.hpp"
#include "world/cells.hpp"

namespace lowbeam {
namespace {

constexpr int cell_px = 64;
constexpr int cells_a_row = 16;
constexpr int first_row = 10;
constexpr int first_printed = 64;

// Each word is one tube through points whose two digits are x and y, from 0 to 8 and upward. A tube
// that starts with ~ has its corners rounded.
// clang-format off
constexpr std::array<std::string_view, sign_alphabet.size()> tubes{
  "", "004880 2363", "0008 ~08787404 ~04848000", "~878808008081", "0008 ~08888000", "88080080 0464", "880800 0464",
  "~878808008084 8454", "0008 8088 0484", "4048 2868 2060", "~88801002", "0008 8803 3580", "080080", "0008438880",
  "00088088", "~480800808848", "0008 ~08888303", "~480800808848 5380", "0008 ~08888404 4480", "~8788080484800001",
  "0888 4048", "~08008088", "084088", "0820456088", "0088 0880", "084488 4440", "08880080",
  "~481810707848", "264840", "~07088885 850080", "~08888434 ~34848000", "60680383", "880805 ~05858000",
  "~780800808505", "088830", "~441418787444 ~440400808444", "~108088080484",
  "~04008084 0484 ~25163728 ~55466758", "08884408 4440 2060", "~400507384640 ~408587584640", "481085057048",
  "3038 5058 0383 0585", "~0438685482 ~0430605486 8682", "0484 578451",
  "0787 ~874420 3654", "~884503 5450", "4847 05078785 ~858130", "1777 4741 0181", "0686 5850 5602", "0676 ~76717050 ~383310",
  "0687 0384 3850", "~282503 2787 ~878220", "07878101", "0686 2824 ~686230", "1837 0524 ~106186", "0777 ~776310 4380",
  "2820 2573", "1777 0484 ~484420", "0686 4840 2401 6481", "0705 3836 ~878220"};
// clang-format on

using Tube = std::vector<Vec2>;

// Chaikin's corner cutting.
Tube rounded(const Tube& tube) {
  Tube cut{tube.front()};
  for (size_t i = 1; i < tube.size(); ++i) {
    if (i > 1) cut.push_back(mix(tube[i - 1], tube[i], 0.27f));
    if (i + 1 < tube.size()) cut.push_back(mix(tube[i - 1], tube[i], 0.73f));
  }
  cut.push_back(tube.back());
  return cut;
}

Int2 corner_of(size_t cell) {
  return Int2{cell % cells_a_row, first_row + cell / cells_a_row} * cell_px;
}

// Full within the glass, with a glow of a quarter as much round it.
void draw_length(Picture& picture, Int2 corner, Vec2 from, Vec2 to) {
  constexpr float glow_px = 9.5f;
  const Vec2 along = to - from;
  const float per_length2 = 1 / (length_squared(along) + 1e-6f);
  for_each_cell(
      Int2{glm::min(from, to) - glow_px}, Int2{glm::max(from, to) + glow_px}, [&](Int2 texel) {
        const Vec2 offset = Vec2{texel} + 0.5f - from;
        const float off_px = length(offset - along * saturate(dot(offset, along) * per_length2));
        const float level =
            0.75f * ramp(4.2f, 1.4f, off_px) + 0.25f * square(ramp(glow_px, 2, off_px));
        uint8_t& byte = *picture.at(corner + texel);
        byte = std::max(byte, static_cast<uint8_t>(level * 255));
      });
}

void draw_tubes(Picture& picture, size_t glyph) {
  for (std::string_view rest = tubes[glyph]; !rest.empty();) {
    std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    const bool is_round = word.starts_with('~');
    Tube tube;
    for (word.remove_prefix(is_round ? 1 : 0); !word.empty(); word.remove_prefix(2)) {
      tube.push_back(Vec2{13, 53} + Vec2{word[0] - '0', word[1] - '0'} * Vec2{4.75f, -5.25f});
    }
    if (is_round) tube = rounded(rounded(tube));
    for (size_t i = 1; i < tube.size(); ++i) {
      draw_length(picture, corner_of(glyph), tube[i - 1], tube[i]);
    }
  }
}

void draw_printed(Picture& picture, GlyphAtlas& atlas, size_t glyph) {
  constexpr int cap_px = 48;
  constexpr float widest_px = 52;
  constexpr float baseline_px = 56;
  atlas.lay_out(sign_alphabet.substr(glyph, 1), cap_px, [&](const Box& pixels, const Box& uv) {
    const Vec2 source = uv.low * static_cast<float>(atlas.side_px());
    const Vec2 size = pixels.size();
    const float squeeze = std::max(size.x / widest_px, 0.6f);
    for_each_cell(Int2{0}, Int2{cell_px - 1}, [&](Int2 texel) {
      const Vec2 spot{(static_cast<float>(texel.x) - 31.5f) * squeeze + size.x / 2 - 0.5f,
                      static_cast<float>(texel.y) - baseline_px - pixels.low.y};
      if (spot.x < 0 || spot.y < 0 || spot.x >= size.x - 1 || spot.y >= size.y) return;
      const Int2 left{source + spot};
      const uint8_t* ink = &atlas.pixels()[left.y * atlas.side_px() + left.x];
      *picture.at(corner_of(first_printed + glyph) + texel) =
          to_byte(mix(ratio(ink[0], 255), ratio(ink[1], 255), glm::fract(spot.x)));
    });
  });
}

}  // namespace

void paint_sign_glyphs(Picture& picture) {
  GlyphAtlas atlas(512, 1);
  for (size_t glyph = 0; glyph < sign_alphabet.size(); ++glyph) {
    draw_tubes(picture, glyph);
    if (glyph < printed_glyphs) draw_printed(picture, atlas, glyph);
  }
}

}  // namespace lowbeam
