#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// The layers that materials.wgsl lists.
std::vector<Picture> paint_surfaces();

// Four unrelated cloudy fields, one in each channel.
Picture paint_noise();

}  // namespace lowbeam
