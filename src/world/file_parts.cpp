#include "world/file_parts.hpp"

#include <format>

#include "world/cell_index.hpp"

namespace lowbeam {

std::vector<JsonValue> optional_items(const JsonValue& parent, std::string_view key, size_t most) {
  const auto list = parent.find(key);
  return list ? list->items(0, most) : std::vector<JsonValue>{};
}

Vec2 read_pair(const JsonValue& value, Vec2 low, Vec2 high) {
  const std::vector<float> numbers = value.numbers(2, 2);
  const Vec2 pair{numbers[0], numbers[1]};
  if (pair == glm::clamp(pair, low, high)) return pair;
  // The slow way, which names the one at fault.
  const std::vector<JsonValue> items = value.items(2, 2);
  return {items[0].number(low.x, high.x), items[1].number(low.y, high.y)};
}

Vec2 read_point(const JsonValue& value, Vec2 world_size_m) {
  return read_pair(value, world_size_m * -0.5f, world_size_m * 0.5f);
}

std::vector<Vec2> read_points(const JsonValue& value, size_t at_least, size_t at_most,
                              Vec2 world_size_m) {
  std::vector<Vec2> points;
  for (const JsonValue& item : value.items(at_least, at_most)) {
    points.push_back(read_point(item, world_size_m));
  }
  return points;
}

Rings read_rings(const JsonValue& parent, std::string_view key, Vec2 world_size_m) {
  Rings rings;
  for (const JsonValue& item : optional_items(parent, key, 5000)) {
    rings.push_back(read_points(item, 3, max_outline_points, world_size_m));
  }
  if (!rings.empty()) OutlineBudget{}.spend(parent[key], rings);
  return rings;
}

void OutlineBudget::spend(const JsonValue& place, const Rings& rings) {
  if (rings.empty()) return;
  for (const std::vector<Vec2>& ring : rings) {
    points_ += ring.size();
    for (size_t i = 0; i < ring.size(); ++i) {
      length_m_ += distance(ring[i], ring[(i + 1) % ring.size()]);
    }
  }
  const MapBox box = box_round(rings);
  area_km2_ += (box.high.x - box.low.x) * (box.high.y - box.low.y) / 1e6f;
  if (points_ > max_outline_points) {
    place.refuse(std::format("past the limit of {} points", max_outline_points));
  }
  if (length_m_ > max_outline_m) {
    place.refuse(std::format("past the limit of {} km of outline", max_outline_m / 1000));
  }
  if (area_km2_ > max_outline_km2) {
    place.refuse(std::format("past the limit of {} square km in all", max_outline_km2));
  }
}

}  // namespace lowbeam
