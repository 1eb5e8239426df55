#pragma once

#include <format>
#include <map>
#include <string>
#include <vector>

#include "import/osm/projection.hpp"
#include "import/osm_import.hpp"
#include "world/world.hpp"

// Small OpenStreetMap files, drawn in metres with x to the east and z to the south.
namespace lowbeam {

class MapText {
 public:
  explicit MapText(LatLon origin = {48.2, 11.6}) : projection_(origin) {}

  // Ways share a node wherever they share a point. Tags are written "key=value key=value".
  int way(const std::vector<Vec2>& points, std::string_view tags) {
    ways_ += std::format(R"(<way id="{}">)", ++way_count_);
    for (const Vec2 point : points) ways_ += std::format(R"(<nd ref="{}"/>)", node(point));
    ways_ += tags_of(tags) + "</way>\n";
    return way_count_;
  }

  int node(Vec2 point, std::string_view tags = "") {
    const auto [entry, is_new] = ids_.try_emplace({point.x, point.y}, ids_.size() + 1);
    const LatLon place = projection_.place_of(point);
    if (is_new) {
      nodes_ += std::format(R"(<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>)", entry->second,
                            place.latitude, place.longitude, tags_of(tags));
    }
    return entry->second;
  }

  void multipolygon(const std::vector<std::pair<int, std::string_view>>& members,
                    std::string_view tags) {
    relations_ += std::format(R"(<relation id="{}">)", ++way_count_);
    for (const auto& [id, role] : members) {
      relations_ += std::format(R"(<member type="way" ref="{}" role="{}"/>)", id, role);
    }
    relations_ += tags_of("type=multipolygon") + tags_of(tags) + "</relation>\n";
  }

  std::string xml() const {
    return R"(<osm version="0.6">)" + nodes_ + ways_ + relations_ + "</osm>";
  }
  OsmImport imported(const HeightsUnder& heights = {}) const {
    return import_osm(xml(), {.name = "Test", .heights = heights});
  }
  // By way of its file, as a player would have it.
  World world(const HeightsUnder& heights = {}) const {
    return build_world(parse_world_file(write_world_file(imported(heights).file)));
  }
  HeightsUnder heights(const std::function<float(Vec2)>& height_m) const {
    return [projection = projection_, height_m](const GeoBox&) {
      return GroundHeights{[=](LatLon place) { return height_m(projection.point_of(place)); }};
    };
  }

 private:
  static std::string tags_of(std::string_view text) {
    std::string tags;
    while (!text.empty()) {
      const std::string_view tag = text.substr(0, text.find(' '));
      const size_t equals = tag.find('=');
      tags += std::format(R"(<tag k="{}" v="{}"/>)", tag.substr(0, equals), tag.substr(equals + 1));
      text.remove_prefix(std::min(text.size(), tag.size() + 1));
    }
    return tags;
  }

  osm::Projection projection_;
  std::map<std::pair<float, float>, int> ids_;
  int way_count_ = 0;
  std::string nodes_;
  std::string ways_;
  std::string relations_;
};

inline std::vector<Vec2> box(Vec2 low, Vec2 high) {
  return {low, {high.x, low.y}, high, {low.x, high.y}, low};
}

// Anticlockwise on the map if `way` is 1. Its points are whole metres, from the south.
inline std::vector<Vec2> ring(Vec2 centre, float radius_m, int way) {
  std::vector<Vec2> points;
  for (int i = 0; i <= 8; ++i) {
    points.push_back(centre + glm::round(radius_m * direction_of(ratio(i * way, 4) * pi)));
  }
  return points;
}

// One street with a bend, in the protocol buffers of PBF. Each long tag takes two bytes there, and
// two thousand once unpacked.
inline std::string plain_street_pbf(size_t long_tags = 0) {
  const auto varint = [](uint64_t value) {
    std::string bytes;
    for (; value > 127; value >>= 7) bytes += static_cast<char>(value | 128);
    return bytes + static_cast<char>(value);
  };
  const auto number = [&](uint64_t key, uint64_t value) { return varint(key * 8) + varint(value); };
  const auto field = [&](uint64_t key, const std::string& bytes) {
    return varint(key * 8 + 2) + varint(bytes.size()) + bytes;
  };
  const auto deltas = [&](uint64_t key, std::initializer_list<uint64_t> steps) {
    std::string bytes;
    for (const uint64_t step : steps) bytes += varint(2 * step);
    return field(key, bytes);
  };
  const auto block = [&](const std::string& type, const std::string& data) {
    const std::string blob = field(1, data);
    const std::string header = field(1, type) + number(3, blob.size());
    return std::string(3, '\0') + static_cast<char>(header.size()) + header + blob;
  };
  const std::string strings = field(1, "") + field(1, "highway") + field(1, "residential") +
                              field(1, std::string(1000, 'a'));
  const std::string more_tags(long_tags, '\3');
  const std::string nodes = deltas(1, {1, 1, 1}) + deltas(8, {482'000'000, 10'000, 0}) +
                            deltas(9, {116'000'000, 0, 20'000});
  const std::string way =
      number(1, 7) + field(2, "\1" + more_tags) + field(3, "\2" + more_tags) + deltas(8, {1, 1, 1});
  return block("OSMHeader", field(4, "OsmSchema-V0.6")) +
         block("OSMData", field(1, strings) + field(2, field(2, nodes)) + field(2, field(3, way)));
}

}  // namespace lowbeam
