#include "world/shortcuts.hpp"

namespace lowbeam {

Vec3 collectible_place(const Ground& ground, Vec3 collectible) {
  constexpr float hangs_m = 1.3f;
  return collectible + up_axis * (ground.height(on_map(collectible)) + hangs_m);
}

}  // namespace lowbeam
