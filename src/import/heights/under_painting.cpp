#include "import/heights/under_painting.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "import/heights/filters.hpp"
#include "import/map_shapes.hpp"
#include "world/region.hpp"

namespace lowbeam {

void lay_under_painting(const Heightmap& map, bool keeps_rise, WorldFile& city,
                        std::vector<std::string>& assumed) {
  constexpr float node_gap_m = 24;  // nothing finer than a building's plot
  constexpr float street_slope = 0.07f;
  constexpr float quay_m = 50;
  const Int2 size = Int2{city.size_m / node_gap_m} + 2;
  const GridFrame frame{size, city.size_m / -2.0f, city.size_m / Vec2{size - 1}};
  Grid<float> heights_m =
      resampled(map.heights_m, size, Vec2{0}, Vec2{map.heights_m.size - 1} / Vec2{size - 1});
  const Vec2 range_m = range_of(heights_m);
  const float slope =
      quantile(size, 0.95f, [&](Int2 at) { return slope_at(heights_m, at, frame.cell_m); });
  const float gain = keeps_rise || slope == 0 ? 1 : street_slope / slope;

  const Region water(city.city.water, city.size_m);
  const Grid<float> to_water = distances_to(heights_m.transformed([&](Int2 at) -> uint8_t {
    return water.contains(frame.corner_m + Vec2{at} * frame.cell_m);
  }));
  heights_m.for_each([&](Int2 at) {
    const float wanted_m = (heights_m[at] - range_m.x) * gain;
    const float most_m = street_slope * std::max(0.0f, to_water[at] * node_gap_m - quay_m);
    // The lesser of the two, with no crease where they meet.
    heights_m[at] = wanted_m * most_m / std::max(std::hypot(wanted_m, most_m), 1e-3f);
  });
  city.land.heights = HeightGrid::from_metres(frame, heights_m.cells);
  assumed.emplace_back("the heights are stretched over the painting, and fall to 0 m at its water");
  if (keeps_rise) return;
  assumed.push_back(std::format("hills of up to {:.0f} m, which streets can climb (--height-range)",
                                range_of(heights_m).y));
}

}  // namespace lowbeam
