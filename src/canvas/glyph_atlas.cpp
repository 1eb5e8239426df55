#include "canvas/glyph_atlas.hpp"

#include <bit>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace lowbeam {
namespace {

// Removes the first character from valid UTF-8.
char32_t take_letter(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  const int marks = std::countl_one(lead);
  const std::string_view bytes = text.substr(0, std::max(1, marks));
  char32_t letter = lead & 0x7fU >> marks;
  for (const char byte : bytes.substr(1)) letter = letter << 6 | (byte & 0x3f);
  text.remove_prefix(bytes.size());
  return letter;
}

}  // namespace

GlyphAtlas::GlyphAtlas(int side_px, int gutter_px)
    : font_(std::make_unique<stbtt_fontinfo>()), side_px_(side_px), gutter_px_(gutter_px) {
  stbtt_InitFont(font_.get(),
                 reinterpret_cast<const uint8_t*>(built_in_fonts().front().bytes.data()), 0);
  int cap_units = 0;
  stbtt_GetCodepointBox(font_.get(), 'H', nullptr, nullptr, nullptr, &cap_units);
  cap_units_ = static_cast<float>(cap_units);
  for (char32_t letter = 0; letter < ascii_advances_.size(); ++letter) {
    ascii_advances_[letter] = advance_in_caps(letter);
  }
}

GlyphAtlas::~GlyphAtlas() = default;

void GlyphAtlas::clear() {
  pixels_.clear();
  glyphs_.clear();
  pen_ = Int2{0};
  shelf_bottom_ = 0;
  full_ = false;
}

std::span<const uint8_t> GlyphAtlas::pixels() const { return pixels_; }

const GlyphAtlas::Glyph& GlyphAtlas::glyph(char32_t letter, int cap_px) {
  const auto [entry, is_new] = glyphs_.try_emplace({letter, cap_px});
  if (!is_new) return entry->second;
  const float scale = static_cast<float>(cap_px) / cap_units_;
  const int code = static_cast<int>(letter);
  Int2 low;
  Int2 high;
  stbtt_GetCodepointBitmapBox(font_.get(), code, scale, scale, &low.x, &low.y, &high.x, &high.y);
  const Int2 size = high - low;
  const Int2 cell = size + 2 * gutter_px_;
  if (pen_.x + cell.x > side_px_) pen_ = {0, shelf_bottom_};
  if (pen_.y + cell.y > side_px_ || cell.x > side_px_) {
    full_ = true;
    return entry->second;
  }
  shelf_bottom_ = std::max(shelf_bottom_, pen_.y + cell.y);
  pixels_.resize(static_cast<size_t>(side_px_) * shelf_bottom_);
  const Int2 ink = pen_ + gutter_px_;
  stbtt_MakeCodepointBitmap(font_.get(), &pixels_[ink.y * side_px_ + ink.x], size.x, size.y,
                            side_px_, scale, scale, code);
  const auto side = static_cast<float>(side_px_);
  entry->second = {{low - gutter_px_, high + gutter_px_},
                   {Vec2{pen_} / side, Vec2{pen_ + cell} / side}};
  pen_.x += cell.x;
  ++revision_;
  return entry->second;
}

// The wide digits all take the room of a zero, so that a changing number jitters less.
float GlyphAtlas::advance_in_caps(char32_t letter) const {
  constexpr float tracking = 0.03f;
  int units = 0;
  stbtt_GetCodepointHMetrics(font_.get(),
                             letter >= '2' && letter <= '9' ? '0' : static_cast<int>(letter),
                             &units, nullptr);
  // The typeface's own space is too narrow to see in small text.
  return static_cast<float>(units) / cap_units_ + (letter == ' ' ? 4 * tracking : tracking);
}

float GlyphAtlas::advance_px(char32_t letter, int cap_px) const {
  const float caps =
      letter < ascii_advances_.size() ? ascii_advances_[letter] : advance_in_caps(letter);
  return std::round(static_cast<float>(cap_px) * caps);
}

void GlyphAtlas::lay_out(std::string_view text, int cap_px, const Place& place) {
  Vec2 pen{0};
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    if (letter != ' ') {
      const Glyph& found = glyph(letter, cap_px);
      place({found.pixels.low + pen, found.pixels.high + pen}, found.uv);
    }
    pen.x += advance_px(letter, cap_px);
  }
}

float GlyphAtlas::width_px(std::string_view text, int cap_px) const {
  float width = 0;
  while (!text.empty()) width += advance_px(take_letter(text), cap_px);
  return width;
}

}  // namespace lowbeam
