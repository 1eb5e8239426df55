#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/embedded.hpp"
#include "core/math.hpp"

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): stb's name

namespace lowbeam {

struct Box {
  Vec2 low{0};
  Vec2 high{0};

  Vec2 size() const { return high - low; }
  Vec2 centre() const { return (low + high) / 2.0f; }
  bool contains(Vec2 point) const { return point == glm::clamp(point, low, high); }
};

// The game's typeface, drawn into one 8-bit picture at whichever pixel sizes are asked for.
class GlyphAtlas {
 public:
  // `gutter_px` keeps glyphs apart in a picture that will be shrunk.
  GlyphAtlas(int side_px, int gutter_px);
  GlyphAtlas(const GlyphAtlas&) = delete;
  GlyphAtlas& operator=(const GlyphAtlas&) = delete;
  ~GlyphAtlas();

  using Place = std::function<void(const Box& pixels, const Box& uv)>;

  // Places each glyph of UTF-8 text whose capitals are `cap_px` tall, from the start of its
  // baseline with y down. Glyphs that find no room are left out, and `is_full` then says so.
  void lay_out(std::string_view text, int cap_px, const Place& place);
  float width_px(std::string_view text, int cap_px) const;

  bool is_full() const { return full_; }
  void clear();

  int side_px() const { return side_px_; }
  // Only the rows in use.
  std::span<const uint8_t> pixels() const;
  // Changes whenever the pixels do.
  uint32_t revision() const { return revision_; }

 private:
  struct Glyph {
    Box pixels;
    Box uv;
  };

  const Glyph& glyph(char32_t letter, int cap_px);
  float advance_in_caps(char32_t letter) const;
  float advance_px(char32_t letter, int cap_px) const;

  std::unique_ptr<stbtt_fontinfo> font_;
  float cap_units_ = 1;
  std::array<float, 128> ascii_advances_{};
  int side_px_;
  int gutter_px_;
  std::vector<uint8_t> pixels_;
  std::map<std::pair<char32_t, int>, Glyph> glyphs_;
  Int2 pen_{0};
  int shelf_bottom_ = 0;
  bool full_ = false;
  uint32_t revision_ = 0;
};

std::span<const EmbeddedFile> built_in_fonts();

}  // namespace lowbeam
