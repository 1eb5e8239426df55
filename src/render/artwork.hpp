#pragma once

#include "render/leaf_textures.hpp"
#include "render/surface_textures.hpp"

namespace lowbeam {

// The pictures that every world of one flora shares. They take no GPU to paint, so a host that is
// waiting for one can have them ready.
struct Artwork {
  explicit Artwork(Flora flora)
      : flora(flora), surfaces(paint_surfaces(flora == Flora::Land)), leaves(paint_leaves(flora)) {}

  Flora flora;
  std::vector<Picture> surfaces;
  std::vector<Picture> leaves;
};

}  // namespace lowbeam
