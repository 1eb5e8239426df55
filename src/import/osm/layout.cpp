// From strands to a world's roads: rounded, spread apart, and joined through junctions.
#include <algorithm>

#include "core/error.hpp"
#include "import/map_shapes.hpp"
#include "import/osm/beads.hpp"
#include "import/osm/projection.hpp"
#include "import/osm/tags.hpp"
#include "world/file_parts.hpp"

namespace lowbeam::osm {
namespace {

using Run = std::vector<Tip>;

constexpr float straight_on_cosine = 0.85f;
constexpr size_t most_arms = 32;
constexpr float tolerance_m = 0.12f;
constexpr size_t most_beads_between_points = 12;  // or the spline would swing wide

// A bridge or tunnel keeps every gap that it reaches into, so even the shortest survives.
std::vector<Passage> passages_for(const Strand& strand, size_t gaps) {
  std::vector<Passage> passages(gaps);
  const float gap_m = ratio(std::max(strand.length_m(), 0.01f), gaps);
  float along_m = 0;
  for (size_t i = 0; i < strand.passages.size(); ++i) {
    const auto first = static_cast<size_t>(along_m / gap_m + 0.2f);
    along_m += distance(strand.points[i], strand.points[i + 1]);
    const size_t last =
        std::max(first, static_cast<size_t>(std::max(along_m / gap_m - 0.2f, 0.0f)));
    for (size_t k = std::min(first, gaps - 1); k <= std::min(last, gaps - 1); ++k) {
      if (passages[k].structure == Structure::Open) passages[k] = strand.passages[i];
    }
  }
  return passages;
}

Beads thread(Strands& strands, size_t knots) {
  Beads beads{std::vector<Vec2>(knots)};
  for (Strand& strand : strands) {
    const std::vector<Vec2> line = evenly_spaced(strand.points, bead_spacing_m);
    strand.passages = passages_for(strand, line.size() - 1);
    beads.points[strand.from] = line.front();
    beads.points[strand.to] = line.back();
    std::vector<uint32_t>& string = beads.strings.emplace_back(1, strand.from);
    for (size_t i = 1; i + 1 < line.size(); ++i) {
      string.push_back(static_cast<uint32_t>(beads.points.size()));
      beads.points.push_back(line[i]);
    }
    string.push_back(strand.to);
  }
  return beads;
}

// At each knot, the straightest pairs of like strands become one road, and a roundabout a ring.
std::vector<std::optional<Tip>> pair_up(const Strands& strands,
                                        std::span<const std::vector<Tip>> tips) {
  std::vector<std::optional<Tip>> partners(2 * strands.size());
  for (const std::vector<Tip>& knot : tips) {
    if (knot.size() > most_arms) {
      throw InputError("more than the limit of {} roads meet at a node of way {}", most_arms,
                       strands[knot[0].strand].way);
    }
    std::vector<std::tuple<float, size_t, size_t>> pairs;
    for (size_t i = 0; i < knot.size(); ++i) {
      for (size_t k = 0; k < i; ++k) {
        const Strand& a = strands[knot[i].strand];
        const Strand& b = strands[knot[k].strand];
        const bool is_ring = a.is_roundabout && b.is_roundabout;
        const float cosine = dot(a.heading_from(knot[i].is_end), b.heading_from(knot[k].is_end));
        if (flows_through(strands, knot[i], knot[k]) &&
            (is_ring || (is_same_road(strands, knot[i], knot[k]) &&
                         (knot.size() == 2 || cosine < -straight_on_cosine)))) {
          pairs.emplace_back(cosine, i, k);
        }
      }
    }
    std::ranges::sort(pairs);
    for (const auto& [cosine, i, k] : pairs) {
      if (partners[knot[i].index()] || partners[knot[k].index()]) continue;
      partners[knot[i].index()] = knot[k];
      partners[knot[k].index()] = knot[i];
    }
  }
  return partners;
}

// A ring's first bead is its last too.
std::vector<uint32_t> string_of(const Beads& beads, const Run& run) {
  std::vector<uint32_t> whole;
  for (const Tip tip : run) {
    const std::vector<uint32_t>& string = beads.strings[tip.strand];
    if (!whole.empty()) whole.pop_back();
    if (tip.is_end) {
      whole.insert(whole.end(), string.rbegin(), string.rend());
    } else {
      whole.insert(whole.end(), string.begin(), string.end());
    }
  }
  return whole;
}

// Takes the corners off. One pass is for all, and the rest only for where a car could not follow.
void round_off(Beads& beads, std::vector<uint32_t> string, bool is_ring, float radius_m,
               int passes) {
  if (is_ring) string.push_back(string[1]);
  std::vector<Vec2> moves(string.size());
  for (int pass = 0; pass < passes; ++pass) {
    for (size_t i = 1; i + 1 < string.size(); ++i) {
      const Vec2 in = beads.points[string[i]] - beads.points[string[i - 1]];
      const Vec2 out = beads.points[string[i + 1]] - beads.points[string[i]];
      const bool is_tight = length(out - in) * radius_m > length(in) * length(out);
      moves[i] = pass == 0 || (is_tight && !is_ring) ? (out - in) / 4.0f : Vec2{0};
    }
    for (size_t i = 1; i + 1 < string.size(); ++i) beads.points[string[i]] += moves[i];
  }
}

// With only the points that its shape, its junctions and its passages need.
RoadSpec road_of(const Strands& strands, const Beads& beads, size_t knots, const Run& run,
                 bool is_ring) {
  RoadSpec road{.closed = is_ring, .profile = strands[run[0].strand].profile};
  if (run[0].is_end) std::swap(road.profile.lanes_forward, road.profile.lanes_back);
  std::vector<Passage> passages;
  for (const Tip tip : run) {
    const std::vector<Passage>& own = strands[tip.strand].passages;
    passages.insert(passages.end(), own.begin(), own.end());
    if (tip.is_end) std::reverse(passages.end() - std::ssize(own), passages.end());
  }
  const std::vector<uint32_t> string = string_of(beads, run);
  std::vector<Vec3> line;
  std::vector<bool> kept;
  for (size_t i = 0; i < string.size(); ++i) {
    line.push_back(at_height(beads.points[string[i]], 0));
    kept.push_back(string[i] < knots || passages[i] != passages[i - 1]);
  }
  mark_needed(line, tolerance_m, kept);
  for (size_t i = 0, last = 0; i + (is_ring ? 1 : 0) < string.size(); ++i) {
    if (!kept[i] && i - last < most_beads_between_points) continue;
    const Vec2 point = to_centimetres(beads.points[string[i]]);
    if (i > 0 && distance(point, road.points.back()) < 1) {
      if (string[i] >= knots || string[last] < knots) continue;
      road.points.pop_back();
      road.passages.pop_back();
      if (distance(point, road.points.back()) < 1) continue;
    }
    last = i;
    road.points.push_back(point);
    road.passages.push_back(passages[std::min(i, passages.size() - 1)]);
  }
  if (std::ranges::count(road.passages, Passage{}) == std::ssize(road.passages)) {
    road.passages.clear();
  }
  return road;
}

// A roundabout is as wide all round as it is at its widest.
void even_out(Strands& strands, const Run& run) {
  if (!strands[run[0].strand].is_roundabout) return;
  const Tip widest = std::ranges::max(
      run, {}, [&](Tip tip) { return strands[tip.strand].profile.half_width_m(); });
  for (const Tip tip : run) strands[tip.strand].profile = strands[widest.strand].profile;
}

}  // namespace

std::vector<RoadSpec> lay_out(Strands strands) {
  const std::vector<std::vector<Tip>> tips = gather_tips(strands);
  const std::vector<std::optional<Tip>> partners = pair_up(strands, tips);
  const std::vector<Run> runs = runs_of(strands, partners);
  const auto is_ring = [&](const Run& run) { return partners[run[0].index()].has_value(); };
  Beads beads = thread(strands, tips.size());
  const auto round_all = [&](int passes) {
    for (const Run& run : runs) {
      round_off(beads, string_of(beads, run), is_ring(run),
                tightest_radius_m(strands[run[0].strand].profile), passes);
    }
  };
  for (const Run& run : runs) even_out(strands, run);
  round_all(4);
  spread(beads, strands, tips);
  round_all(2);
  std::vector<RoadSpec> roads;
  roads.reserve(runs.size());
  for (const Run& run : runs) {
    RoadSpec road = road_of(strands, beads, tips.size(), run, is_ring(run));
    // A way that comes back along itself is a dead end, and no ring.
    if ((road.closed || road.points.size() == 3) &&
        distance(road.points.front(), road.points.back()) < 1) {
      road.points.pop_back();
      if (!road.passages.empty()) road.passages.pop_back();
    }
    road.closed = road.closed && road.points.size() > 2;
    if (road.points.size() > 2 || distance(road.points.front(), road.points.back()) > min_road_m) {
      roads.push_back(std::move(road));
    }
  }
  if (roads.empty()) throw InputError("none of its roads is as long as a car");
  return roads;
}

}  // namespace lowbeam::osm
