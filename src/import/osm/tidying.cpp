// Changes to how a map's roads join, where cars could not drive them as they are.
#include <algorithm>
#include <map>

#include "import/osm/strands.hpp"
#include "import/osm/tags.hpp"
#include "world/circuits.hpp"
#include "world/region.hpp"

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

// Cuts `length_m` off one end of a strand, as a new strand at the list's end, and returns its tip
// at the old knot. The knot between them takes the next number.
Tip cut_off(Strands& strands, Tip tip, float length_m, uint32_t& knots) {
  Strand first = strands[tip.strand];
  float left_m = tip.is_end ? first.length_m() - length_m : length_m;
  size_t span = 0;
  const auto span_m = [&] { return distance(first.points[span], first.points[span + 1]); };
  for (; span + 2 < first.points.size() && left_m > span_m(); ++span) left_m -= span_m();
  const Vec2 cut = mix(first.points[span], first.points[span + 1], left_m / (span_m() + 1e-3f));
  Strand second = first;
  first.points.resize(span + 2);
  first.passages.resize(span + 1);
  second.points.erase(second.points.begin(), second.points.begin() + static_cast<ptrdiff_t>(span));
  second.passages.erase(second.passages.begin(),
                        second.passages.begin() + static_cast<ptrdiff_t>(span));
  first.points.back() = second.points.front() = cut;
  first.to = second.from = knots++;
  strands[tip.strand] = tip.is_end ? first : second;
  strands.push_back(tip.is_end ? second : first);
  return {static_cast<uint32_t>(strands.size() - 1), tip.is_end};
}

// A sharp bend can only be rounded within one strand, so the change of profile is moved off it.
Tip carry_round(Strands& strands, Tip tip, const RoadProfile& profile, uint32_t& knots) {
  constexpr float run_m = 30;
  if (strands[tip.strand].length_m() > 2 * run_m) tip = cut_off(strands, tip, run_m, knots);
  strands[tip.strand].profile = profile;
  return tip;
}

// How far from a tip its strand comes level with a point ahead of it.
float overrun_m(const Strands& strands, Tip tip, Vec2 point) {
  const Strand& strand = strands[tip.strand];
  float least_m = INFINITY;
  float along_m = 0;
  float found_m = 0;
  for (size_t i = 1; i < strand.points.size(); ++i) {
    const Vec2 offset = offset_from_segment(point, strand.points[i - 1], strand.points[i]);
    if (length(offset) < least_m) {
      least_m = length(offset);
      found_m = along_m + distance(point - offset, strand.points[i - 1]);
    }
    along_m += distance(strand.points[i - 1], strand.points[i]);
  }
  const bool is_street = strand.profile.kind == RoadClass::Street;
  if (least_m > widest_turning_loop_m / (is_street ? 2.0f : 1)) return INFINITY;
  return tip.is_end ? along_m - found_m : found_m;
}

// From the end of one strand to the start of another beside it. What one runs on for is left over.
void add_turning_loop(Strands& strands, Tip out, Tip back, uint32_t& knots) {
  RoadProfile profile = strands[out.strand].profile;
  profile.lanes_forward = 1;
  profile.margin_m = std::max(profile.margin_m, 0.9f);
  const Vec2 overruns_m{overrun_m(strands, out, point_at(strands, back)),
                        overrun_m(strands, back, point_at(strands, out))};
  for (const auto& [tip, extra_m] : {std::pair{&out, overruns_m.x}, {&back, overruns_m.y}}) {
    const float spare_m = strands[tip->strand].length_m() - extra_m;
    if (extra_m > shortest_loop_m && spare_m > 1) {
      constexpr float slip_road_m = 25;
      cut_off(strands, *tip, extra_m + std::min(slip_road_m, spare_m / 2), knots);
    } else {
      *tip = carry_round(strands, *tip, profile, knots);
    }
  }
  const Vec2 from = point_at(strands, out);
  const Vec2 to = point_at(strands, back);
  const Strand& before = strands[out.strand];
  const Vec2 onward = -before.heading_from(true);
  const Vec2 across = left_of(onward) * dot(to - from, left_of(onward));
  const Vec2 apex =
      from + onward * (std::max(0.0f, dot(to - from, onward)) + 0.35f * length(across));
  strands.push_back({before.to,
                     strands[back.strand].from,
                     {from, apex + across * 0.25f, apex + across * 0.75f, to},
                     std::vector(3, before.passages.back()),
                     profile,
                     false,
                     before.way});
}

// Where a dual carriageway leaves the map. Those nearest to each other are joined first.
void add_turning_loops(Strands& strands, Notes& assumed) {
  constexpr float furthest_overrun_m = 400;
  const std::vector<std::vector<Tip>> knot_tips = gather_tips(strands);
  std::vector<Tip> leaving;
  std::multimap<float, Tip> entering;  // by x
  for (const std::vector<Tip>& tips : knot_tips) {
    const RoadProfile& profile = strands[tips[0].strand].profile;
    if (tips.size() > 1 || !profile.is_one_way() || profile.is_narrow()) continue;
    if (tips[0].is_end) {
      leaving.push_back(tips[0]);
    } else {
      entering.emplace(point_at(strands, tips[0]).x, tips[0]);
    }
  }
  std::vector<std::tuple<float, uint32_t, uint32_t>> pairs;
  for (const Tip out : leaving) {
    const Vec2 end = point_at(strands, out);
    for (auto it = entering.lower_bound(end.x - furthest_overrun_m);
         it != entering.end() && it->first < end.x + furthest_overrun_m; ++it) {
      const Tip back = it->second;
      const float gap_m = distance(end, point_at(strands, back));
      if (gap_m < furthest_overrun_m && out.strand != back.strand &&
          dot(strands[out.strand].heading_from(true), strands[back.strand].heading_from(false)) >
              0.7f &&
          std::min(overrun_m(strands, out, point_at(strands, back)),
                   overrun_m(strands, back, end)) < furthest_overrun_m) {
        pairs.emplace_back(gap_m, out.strand, back.strand);
      }
    }
  }
  std::ranges::sort(pairs);
  auto knots = static_cast<uint32_t>(knot_tips.size());
  std::vector<bool> is_joined(2 * strands.size());
  for (const auto& [gap_m, out, back] : pairs) {
    if (is_joined[Tip{out, true}.index()] || is_joined[Tip{back, false}.index()]) continue;
    is_joined[Tip{out, true}.index()] = is_joined[Tip{back, false}.index()] = true;
    assumed.add("turning loops, where both sides of a divided road leave the map", "way",
                strands[out].way);
    add_turning_loop(strands, {out, true}, {back, false}, knots);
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

void carry_profiles_round_corners(Strands& strands) {
  const std::vector<std::vector<Tip>> knot_tips = gather_tips(strands);
  auto knots = static_cast<uint32_t>(knot_tips.size());
  for (const std::vector<Tip>& tips : knot_tips) {
    if (tips.size() != 2 || tips[0].strand == tips[1].strand ||
        !flows_through(strands, tips[0], tips[1])) {
      continue;
    }
    const auto heading = [&](Tip tip) { return strands[tip.strand].heading_from(tip.is_end); };
    if (dot(heading(tips[0]), heading(tips[1])) < -0.6f) continue;
    const auto [narrower, wider] = std::ranges::minmax(
        tips, {}, [&](Tip tip) { return strands[tip.strand].profile.half_width_m(); });
    RoadProfile profile = strands[narrower.strand].profile;
    if (narrower.is_end == wider.is_end) std::swap(profile.lanes_forward, profile.lanes_back);
    carry_round(strands, wider, profile, knots);
  }
}

void close_one_way_ends(Strands& strands, Notes& assumed) {
  add_turning_loops(strands, assumed);
  open_one_ways(strands, assumed);
}

}  // namespace lowbeam::osm
