#pragma once

#include "render/picture.hpp"

namespace lowbeam {

// The layers that materials.wgsl lists. The last few are only for a world with land.
std::vector<Picture> paint_surfaces(bool has_land);

// Four unrelated cloudy fields, one in each channel.
Picture paint_noise();

}  // namespace lowbeam
