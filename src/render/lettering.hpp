#pragma once

#include "canvas/glyph_atlas.hpp"
#include "mesh/mesh.hpp"
#include "render/picture.hpp"
#include "world/site.hpp"

namespace lowbeam {

// Turns signs into a quad for each letter, and collects the letters in one picture.
class Signwriter {
 public:
  // The text is as large as fits. Positions are relative to `origin`.
  Mesh write(std::span<const Sign> signs, Vec3 origin);
  // Makes room in the picture for the glyphs of a city's signs.
  void add_city_glyphs() { has_city_ = true; }
  Picture picture() const;

 private:
  GlyphAtlas atlas_{1024, 5};
  bool has_city_ = false;
};

}  // namespace lowbeam
