#include "import/osm/strands.hpp"

#include <algorithm>
#include <unordered_map>

#include "import/osm/tags.hpp"

namespace lowbeam::osm {
namespace {

constexpr float same_point_m = 0.05f;

// Cuts a way where it meets another or itself, and leaves out the stretches to missing nodes.
void cut_way(const Way& way, const RoadKind& kind, std::span<const Vec2> points,
             std::span<const uint8_t> uses, Strands& strands) {
  std::vector<uint32_t> nodes = way.nodes;
  if (kind.is_reversed) std::ranges::reverse(nodes);
  Strand strand{.profile = kind.profile, .is_roundabout = kind.is_roundabout, .way = way.id};
  for (size_t i = 0; i < nodes.size(); ++i) {
    const uint32_t node = nodes[i];
    if (node == missing) continue;
    const bool is_last = i + 1 == nodes.size() || nodes[i + 1] == missing;
    if (strand.points.empty()) {
      strand.from = node;
    } else if (is_last || uses[node] > 1) {
      strand.to = node;
      strand.points.push_back(points[node]);
      strand.passages.assign(strand.points.size() - 1, kind.passage);
      if (strand.from != strand.to || strand.length_m() > 1) strands.push_back(strand);
      strand.from = node;
      strand.points.clear();
    } else if (distance(points[node], strand.points.back()) < same_point_m) {
      continue;
    }
    if (!is_last) strand.points.push_back(points[node]);
  }
}

Strand joined(Strands& strands, std::span<const Tip> run) {
  Strand whole;
  float longest_m = -1;
  for (const Tip tip : run) {
    Strand& part = strands[tip.strand];
    if (tip.is_end) part.reverse();
    if (const float length_m = part.length_m(); length_m > longest_m) {
      longest_m = length_m;
      whole.profile = part.profile;
      whole.is_roundabout = part.is_roundabout;
      whole.way = part.way;
    }
    if (whole.points.empty()) whole.from = part.from;
    whole.to = part.to;
    whole.points.insert(whole.points.end(), part.points.begin() + (whole.points.empty() ? 0 : 1),
                        part.points.end());
    whole.passages.insert(whole.passages.end(), part.passages.begin(), part.passages.end());
  }
  return whole;
}

void join_where(Strands& strands, const auto& joins) {
  std::vector<std::optional<Tip>> partners(2 * strands.size());
  for (const std::vector<Tip>& tips : gather_tips(strands)) {
    if (tips.size() != 2 || !flows_through(strands, tips[0], tips[1]) || !joins(tips[0], tips[1])) {
      continue;
    }
    partners[tips[0].index()] = tips[1];
    partners[tips[1].index()] = tips[0];
  }
  Strands result;
  for (const std::vector<Tip>& run : runs_of(strands, partners)) {
    result.push_back(joined(strands, run));
  }
  strands = std::move(result);
}

}  // namespace

float Strand::length_m() const {
  float total_m = 0;
  for (size_t i = 1; i < points.size(); ++i) total_m += distance(points[i - 1], points[i]);
  return total_m;
}

Vec2 Strand::heading_from(bool its_end) const {
  constexpr float reach_m = 6;
  const auto point = [&](size_t i) { return points[its_end ? points.size() - 1 - i : i]; };
  size_t out = 1;
  while (out + 1 < points.size() && distance(point(0), point(out)) < reach_m) ++out;
  return point(out) == point(0) ? Vec2{0, 1} : normalize(point(out) - point(0));
}

void Strand::reverse() {
  std::swap(from, to);
  std::swap(profile.lanes_forward, profile.lanes_back);
  std::ranges::reverse(points);
  std::ranges::reverse(passages);
}

std::vector<std::vector<Tip>> gather_tips(Strands& strands) {
  std::unordered_map<uint32_t, uint32_t> numbers;
  std::vector<std::vector<Tip>> tips;
  for (uint32_t i = 0; i < strands.size(); ++i) {
    for (const bool is_end : {false, true}) {
      uint32_t& knot = is_end ? strands[i].to : strands[i].from;
      knot = numbers.try_emplace(knot, numbers.size()).first->second;
      tips.resize(numbers.size());
      tips[knot].push_back({i, is_end});
    }
  }
  return tips;
}

bool flows_through(const Strands& strands, Tip in, Tip out) {
  const bool is_one_way = strands[in.strand].profile.is_one_way();
  return is_one_way == strands[out.strand].profile.is_one_way() &&
         (!is_one_way || in.is_end != out.is_end);
}

bool is_same_road(const Strands& strands, Tip in, Tip out) {
  RoadProfile profile = strands[in.strand].profile;
  if (in.is_end == out.is_end) std::swap(profile.lanes_forward, profile.lanes_back);
  return profile == strands[out.strand].profile &&
         strands[in.strand].is_roundabout == strands[out.strand].is_roundabout;
}

std::vector<std::vector<Tip>> runs_of(const Strands& strands,
                                      std::span<const std::optional<Tip>> partners) {
  std::vector<std::vector<Tip>> runs;
  std::vector<bool> taken(strands.size());
  const auto follow = [&](Tip first) {
    if (taken[first.strand]) return;
    std::vector<Tip>& run = runs.emplace_back();
    for (std::optional tip = first; tip && !taken[tip->strand];
         tip = partners[tip->other().index()]) {
      taken[tip->strand] = true;
      run.push_back(*tip);
    }
  };
  for (uint32_t i = 0; i < strands.size(); ++i) {
    for (const Tip tip : {Tip{i, false}, Tip{i, true}}) {
      if (!partners[tip.index()] && !(tip.is_end && strands[i].profile.is_one_way())) follow(tip);
    }
  }
  for (uint32_t i = 0; i < strands.size(); ++i) follow({i, false});
  return runs;
}

Strands cut_into_strands(const Map& map, std::span<const Vec2> points, Notes& skipped) {
  std::vector<std::pair<const Way*, RoadKind>> roads;
  std::vector<uint8_t> uses(map.nodes.size());
  for (const Way& way : map.ways) {
    const std::optional<RoadKind> kind = road_kind_of(way.tags);
    if (kind) {
      roads.emplace_back(&way, *kind);
      for (const uint32_t node : way.nodes) {
        if (node != missing && uses[node] < 2) ++uses[node];
      }
    } else if (way.tags.has("highway")) {
      const bool is_area = way.tags["area"] == "yes";
      skipped.add(is_area ? "squares and other areas, which have no centreline"
                          : "paths, tracks and other ways that are not for cars",
                  "way", way.id);
    } else if (way.tags.has("railway") || way.tags["route"] == "ferry") {
      skipped.add("railways and ferries, which are not drawn", "way", way.id);
    }
  }
  Strands strands;
  for (const auto& [way, kind] : roads) {
    const size_t before = strands.size();
    cut_way(*way, kind, points, uses, strands);
    if (strands.size() == before) {
      skipped.add("roads with no two neighbouring nodes in the file", "way", way->id);
    } else if (std::ranges::count(way->nodes, missing) > 0) {
      skipped.add("stretches of road whose nodes are not in the file", "way", way->id);
    }
  }
  return strands;
}

// Mappers cut a road at every change of tag. A change of width that is soon over is not kept.
void join_at_plain_knots(Strands& strands) {
  constexpr float shortest_change_m = 45;
  join_where(strands, [&](Tip in, Tip out) { return is_same_road(strands, in, out); });
  std::vector<bool> is_absorbed(strands.size());
  const auto absorb = [&](Tip part, Tip into) {
    const float length_m = strands[part.strand].length_m();
    if (is_absorbed[part.strand] || length_m > shortest_change_m ||
        length_m > strands[into.strand].length_m()) {
      return false;
    }
    is_absorbed[part.strand] = true;
    return true;
  };
  join_where(strands, [&](Tip in, Tip out) { return absorb(in, out) || absorb(out, in); });
  join_where(strands, [&](Tip in, Tip out) { return is_same_road(strands, in, out); });
}

}  // namespace lowbeam::osm
