#include "world/city/square.hpp"

#include <algorithm>

namespace lowbeam {

Ways::Ways(const RoadGraph& roads, const Square& square, float within_m) {
  const float half_m = square.side_m() / 2 + within_m + sample_spacing_m;
  const Vec2 middle = square.middle();
  const auto note = [](std::vector<uint32_t>& found, uint32_t number) {
    const auto place = std::ranges::lower_bound(found, number);
    if (place == found.end() || *place != number) found.insert(place, number);
  };
  uint32_t last_link = UINT32_MAX;
  roads.for_each_near(middle, half_m * std::numbers::sqrt2_v<float>, [&](uint32_t index, float) {
    const RoadSample& sample = roads.samples()[index];
    const Vec2 offset = glm::abs(sample.position - middle);
    if (sample.link == last_link || std::max(offset.x, offset.y) > half_m) return;
    last_link = sample.link;
    note(links, sample.link);
  });
  for (const uint32_t link : links) {
    for (const Link::End& end : {roads.links()[link].from, roads.links()[link].to}) {
      if (end.junction != no_junction) note(junctions, end.junction);
    }
  }
}

}  // namespace lowbeam
