// Changes to how a map's roads join, where cars could not drive them as they are.
#include <algorithm>
#include <map>

#include "import/osm/strands.hpp"
#include "import/osm/tags.hpp"
#include "world/circuits.hpp"

namespace lowbeam::osm {
namespace {

constexpr float one_junction_m = 5.5f;  // knots this close; the spreading parts those further off
constexpr float shortest_loop_m = 30;
constexpr float shortest_lone_road_m = 4;
constexpr float widest_turning_loop_m = 45;
constexpr float enough_circuit = 0.6f;  // of the length of the roads that hang together

Vec2 point_at(const Strands& strands, Tip tip) {
  const std::vector<Vec2>& points = strands[tip.strand].points;
  return tip.is_end ? points.back() : points.front();
}

// The points near it go part of the way, so that no kink is left.
void move_tip(Strand& strand, bool is_end, Vec2 to) {
  const auto point = [&](size_t i) -> Vec2& {
    return strand.points[is_end ? strand.points.size() - 1 - i : i];
  };
  const float reach_m = std::min(15.0f, strand.length_m());
  const Vec2 shift = to - point(0);
  Vec2 before = point(0);
  float along_m = 0;
  for (size_t i = 1; i + 1 < strand.points.size() && along_m < reach_m; ++i) {
    along_m += distance(before, point(i));
    before = point(i);
    point(i) += shift * ramp(reach_m, 0, along_m);
  }
  point(0) = to;
}

// Shortest first, each at the mean of its knots, so that a row of them does not all become one.
void draw_knots_together(Strands& strands) {
  const std::vector<std::vector<Tip>> tips = gather_tips(strands);
  std::vector<Vec3> sums;  // of x, z and one
  sums.reserve(tips.size());
  for (const std::vector<Tip>& knot : tips) sums.emplace_back(point_at(strands, knot[0]), 1);
  const auto centre = [&](uint32_t group) { return Vec2{sums[group]} / sums[group].z; };
  std::vector<std::pair<float, uint32_t>> short_ones;
  for (uint32_t i = 0; i < strands.size(); ++i) {
    const Strand& strand = strands[i];
    const bool is_loose = tips[strand.from].size() == 1 || tips[strand.to].size() == 1;
    if (strand.length_m() < (is_loose ? 1 : one_junction_m)) {
      short_ones.emplace_back(strand.length_m(), i);
    }
  }
  std::ranges::sort(short_ones);
  Groups groups(tips.size());
  for (const auto& [length_m, index] : short_ones) {
    const uint32_t a = groups.of(strands[index].from);
    const uint32_t b = groups.of(strands[index].to);
    if (a == b || distance(centre(a), centre(b)) > one_junction_m) continue;
    groups.join(a, b);
    sums[b] += sums[a];
  }
  for (Strand& strand : strands) {
    strand.from = groups.of(strand.from);
    strand.to = groups.of(strand.to);
    if (sums[strand.from].z > 1) move_tip(strand, false, centre(strand.from));
    if (sums[strand.to].z > 1) move_tip(strand, true, centre(strand.to));
  }
}

// Two strands between the same knots are one road if they enclose no island worth the name.
bool enclose_nothing(const Strand& a, const Strand& b) {
  constexpr float narrowest_island_m = 1.2f;  // on average
  const auto twice_area = [&](const Strand& strand) {
    float sum = 0;
    for (size_t i = 1; i < strand.points.size(); ++i) {
      sum += dot(left_of(strand.points[i - 1] - a.points[0]), strand.points[i] - a.points[0]);
    }
    return strand.from == a.from ? sum : -sum;
  };
  const float round_m = a.length_m() + b.length_m();
  return a.from != a.to && (round_m < shortest_loop_m || (a.passages[0] == b.passages[0] &&
                                                          std::abs(twice_area(a) - twice_area(b)) <
                                                              narrowest_island_m * round_m));
}

void merge_twins(Strands& strands) {
  std::map<std::pair<uint32_t, uint32_t>, size_t> first_between;
  Strands kept;
  for (Strand& strand : strands) {
    const auto [entry, is_new] =
        first_between.try_emplace(std::minmax(strand.from, strand.to), kept.size());
    if (is_new || !enclose_nothing(kept[entry->second], strand)) {
      kept.push_back(std::move(strand));
      continue;
    }
    Strand& twin = kept[entry->second];
    const bool goes_both_ways =
        !twin.profile.is_one_way() || !strand.profile.is_one_way() || twin.from != strand.from;
    if (strand.profile.lane_m > twin.profile.lane_m) twin = std::move(strand);
    if (goes_both_ways && twin.profile.is_one_way()) {
      twin.profile = made_two_way(twin.profile);
      twin.is_roundabout = false;
    }
  }
  strands = std::move(kept);
}

// From the end of one strand to the start of another that runs beside it.
Strand turning_loop(const Strand& out, const Strand& back) {
  const Vec2 from = out.points.back();
  const Vec2 to = back.points.front();
  const Vec2 onward = -normalize(out.heading_from(true) + back.heading_from(false));
  const Vec2 across = left_of(onward) * dot(to - from, left_of(onward));
  const Vec2 apex =
      from + onward * (std::max(0.0f, dot(to - from, onward)) + 0.35f * length(across));
  Strand loop = out.profile.lane_m < back.profile.lane_m ? back : out;
  loop.from = out.to;
  loop.to = back.from;
  loop.points = {from, apex + across * 0.25f, apex + across * 0.75f, to};
  loop.passages.assign(3, out.passages.back());
  loop.profile.lanes_forward = 1;
  return loop;
}

// Where a dual carriageway leaves the map. Those nearest to each other are joined first.
void add_turning_loops(Strands& strands, Notes& assumed) {
  std::vector<uint32_t> leaving;
  std::multimap<float, uint32_t> entering;  // by x
  for (const std::vector<Tip>& tips : gather_tips(strands)) {
    if (tips.size() > 1 || !strands[tips[0].strand].profile.is_one_way()) continue;
    if (tips[0].is_end) {
      leaving.push_back(tips[0].strand);
    } else {
      entering.emplace(point_at(strands, tips[0]).x, tips[0].strand);
    }
  }
  std::vector<std::tuple<float, uint32_t, uint32_t>> pairs;
  for (const uint32_t out : leaving) {
    const Vec2 end = strands[out].points.back();
    const Vec2 heading = strands[out].heading_from(true);
    for (auto it = entering.lower_bound(end.x - 3 * widest_turning_loop_m);
         it != entering.end() && it->first < end.x + 3 * widest_turning_loop_m; ++it) {
      const Strand& back = strands[it->second];
      const Vec2 gap = back.points.front() - end;
      if (std::abs(dot(gap, left_of(heading))) < widest_turning_loop_m &&
          length(gap) < 1.5f * widest_turning_loop_m &&
          dot(heading, back.heading_from(false)) > 0.7f) {
        pairs.emplace_back(length(gap), out, it->second);
      }
    }
  }
  std::ranges::sort(pairs);
  std::vector<bool> is_joined(2 * strands.size());
  for (const auto& [gap_m, out, back] : pairs) {
    if (is_joined[Tip{out, true}.index()] || is_joined[Tip{back, false}.index()]) continue;
    is_joined[Tip{out, true}.index()] = is_joined[Tip{back, false}.index()] = true;
    assumed.add("turning loops, where both sides of a divided road leave the map", "way",
                strands[out].way);
    strands.push_back(turning_loop(strands[out], strands[back]));
  }
}

// A small cut of a town may hold no way round a block. Only then are its one-way streets changed.
void open_one_ways(Strands& strands, Notes& assumed) {
  const size_t knots = gather_tips(strands).size();
  std::vector<Step> steps;
  Groups pieces(knots);
  for (const Strand& strand : strands) {
    pieces.join(strand.from, strand.to);
    steps.push_back({strand.from, strand.to});
    if (!strand.profile.is_one_way()) steps.push_back({strand.to, strand.from});
  }
  const std::vector<uint32_t> circuits = find_circuits(knots, steps);
  std::vector<float> pieces_m(knots);
  std::vector<float> circuits_m(knots);
  for (const Strand& strand : strands) {
    if (strand.profile.is_narrow()) continue;
    pieces_m[pieces.of(strand.from)] += strand.length_m();
    if (circuits[strand.from] == circuits[strand.to]) {
      circuits_m[circuits[strand.from]] += strand.length_m();
    }
  }
  const float longest_m = std::ranges::max(circuits_m);
  if (longest_m > enough_circuit * std::ranges::max(pieces_m)) return;
  for (Strand& strand : strands) {
    if (circuits[strand.from] == circuits[strand.to]) continue;
    strand.profile = made_two_way(strand.profile);
    strand.is_roundabout = false;
    assumed.add("one-way stretches made two-way, as the map holds no way back from them", "way",
                strand.way);
  }
}

}  // namespace

void merge_close_junctions(Strands& strands, Notes& skipped) {
  draw_knots_together(strands);
  std::erase_if(strands, [](const Strand& strand) {
    return strand.from == strand.to && strand.length_m() < shortest_loop_m;
  });
  merge_twins(strands);
  const std::vector<std::vector<Tip>> tips = gather_tips(strands);
  std::erase_if(strands, [&](const Strand& strand) {
    const bool is_scrap = tips[strand.from].size() + tips[strand.to].size() == 2 &&
                          strand.length_m() < shortest_lone_road_m;
    if (is_scrap) skipped.add("roads shorter than a car that join no other", "way", strand.way);
    return is_scrap;
  });
}

void close_one_way_ends(Strands& strands, Notes& assumed) {
  add_turning_loops(strands, assumed);
  open_one_ways(strands, assumed);
}

}  // namespace lowbeam::osm
