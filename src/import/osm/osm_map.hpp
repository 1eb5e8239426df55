#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/ground_heights.hpp"

// An OpenStreetMap file as plain data.
namespace lowbeam::osm {

inline constexpr uint32_t missing = UINT32_MAX;  // for what a file names but does not hold
inline constexpr size_t max_nodes = 10'000'000;
inline constexpr size_t max_references = 30'000'000;  // to nodes, members and tags, in all

struct Tags {
  std::vector<std::pair<std::string, std::string>> pairs;

  // Empty if there is no such key.
  std::string_view operator[](std::string_view key) const {
    for (const auto& [name, value] : pairs) {
      if (name == key) return value;
    }
    return {};
  }
  // Whether it is there, with any value but "no".
  bool has(std::string_view key) const { return !(*this)[key].empty() && (*this)[key] != "no"; }
};

struct Node {
  LatLon place;
  bool has_signals = false;
  bool is_tree = false;
};

struct Way {
  int64_t id = 0;
  std::vector<uint32_t> nodes;  // indices, or `missing`
  Tags tags;
};

struct Multipolygon {
  int64_t id = 0;
  std::vector<uint32_t> outer;  // indices of ways, or `missing`
  std::vector<uint32_t> inner;
  Tags tags;
};

// In the order of their ids, whatever the file's, and without those that are marked as deleted.
struct Map {
  std::vector<Node> nodes;
  std::vector<Way> ways;
  std::vector<Multipolygon> multipolygons;
};

// XML or PBF, told apart by content. Throws InputError.
Map read_map(std::string_view bytes);

// The XML with what editors and query servers add to it put in the standard's terms, and every
// line and column where it was. Throws InputError for a server's report of its own failure.
std::string standard_xml(std::string_view xml);

}  // namespace lowbeam::osm
