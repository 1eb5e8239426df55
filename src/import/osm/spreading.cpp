// A map's centrelines know nothing of widths. Here every two beads that are near each other get a
// least distance, which grows with how far apart they are by road, and are nudged toward it. The
// nudges are blurred along the roads, so that a street moves aside and keeps its shape.
#include <algorithm>
#include <queue>

#include "core/error.hpp"
#include "import/osm/beads.hpp"
#include "import/osm/tags.hpp"
#include "world/region.hpp"

namespace lowbeam::osm {
namespace {

constexpr int rounds = 5;  // each finds the neighbours afresh
constexpr int nudges_per_round = 14;
constexpr int most_neighbours = 600;
constexpr float slack_m = 1.5f;        // what a round can close
constexpr float by_road_reach_m = 90;  // enough to climb over another road
constexpr float crossing_reach_m = 20;
constexpr float least_verge_m = 1.6f;  // holds two barriers

// A bead as one of its strands has it.
struct Place {
  uint32_t bead = 0;
  uint32_t before = 0;  // itself, at a strand's ends
  uint32_t after = 0;
  uint32_t strand = 0;
  float along_m = 0;
  Passage passage;
  uint32_t crosses = missing;  // a strand that passes over, under or through its own nearby
};

// A bead, and another or the line through it, that must be kept apart.
struct Gap {
  uint32_t bead = 0;
  uint32_t other = 0;
  uint32_t other_end = 0;
  float least_m = 0;
};

bool is_fast(const RoadProfile& profile) {
  return profile.kind == RoadClass::Expressway || profile.kind == RoadClass::Ramp;
}

// Main roads hold their line, and what is underground moves unseen.
float give_of(const RoadProfile& profile, Passage passage) {
  if (passage.structure == Structure::Tunnel) return 3;
  if (profile.kind == RoadClass::Expressway) return 0.3f;
  if (profile.is_narrow()) return 2;
  return profile.kind == RoadClass::Street ? 1 : 0.6f;
}

class Spreader {
 public:
  Spreader(Beads& beads, const Strands& strands, std::span<const std::vector<Tip>> tips);
  void run();

 private:
  void measure();
  void list_near_knots();
  void for_each_pair(float reach_m, const auto& visit) const;
  void mark_crossings();
  float by_road_m(const Place& a, const Place& b) const;
  float least_gap_m(const Place& a, const Place& b) const;
  float room_for_knot_m(Tip tip) const;
  void find_gaps();
  void nudge(float blur);

  std::vector<Vec2>& points_;
  const Strands& strands_;
  std::span<const std::vector<Tip>> tips_;
  std::vector<Vec2> mapped_;
  std::vector<float> gives_;
  std::vector<Place> places_;
  std::vector<float> lengths_m_;
  std::vector<std::vector<std::pair<uint32_t, float>>> near_knots_;  // with how far by road
  std::vector<Gap> gaps_;
};

Spreader::Spreader(Beads& beads, const Strands& strands, std::span<const std::vector<Tip>> tips)
    : points_(beads.points),
      strands_(strands),
      tips_(tips),
      mapped_(beads.points),
      gives_(mapped_.size(), INFINITY),
      lengths_m_(strands.size()) {
  for (uint32_t s = 0; s < strands.size(); ++s) {
    const std::vector<uint32_t>& string = beads.strings[s];
    const size_t last = string.size() - 1;
    for (size_t i = 0; i <= last; ++i) {
      const Passage passage = strands[s].passages[std::min(i, last - 1)];
      places_.push_back({string[i], string[std::max<size_t>(i, 1) - 1],
                         string[std::min(i + 1, last)], s, 0, passage});
      gives_[string[i]] = std::min(gives_[string[i]], give_of(strands[s].profile, passage));
    }
  }
}

void Spreader::measure() {
  std::ranges::fill(lengths_m_, 0);
  for (Place& place : places_) {
    place.along_m = lengths_m_[place.strand] +=
        distance(points_[place.before], points_[place.bead]);
  }
}

void Spreader::list_near_knots() {
  constexpr size_t most = 48;
  near_knots_.assign(tips_.size(), {});
  for (uint32_t knot = 0; knot < tips_.size(); ++knot) {
    auto& near = near_knots_[knot];
    std::priority_queue<std::pair<float, uint32_t>> frontier;  // by minus the distance
    for (frontier.emplace(0, knot); !frontier.empty() && near.size() < most;) {
      const auto [minus_m, reached] = frontier.top();
      frontier.pop();
      if (std::ranges::count(near, reached, &std::pair<uint32_t, float>::first) > 0) continue;
      near.emplace_back(reached, -minus_m);
      for (const Tip tip : tips_[reached]) {
        const float further_m = lengths_m_[tip.strand] - minus_m;
        const Strand& strand = strands_[tip.strand];
        if (further_m < by_road_reach_m) {
          frontier.emplace(-further_m, tip.is_end ? strand.from : strand.to);
        }
      }
    }
  }
}

// Calls `visit(a, b)` once for each two places within reach, by their indices.
void Spreader::for_each_pair(float reach_m, const auto& visit) const {
  struct Entry {
    int row;
    Vec2 point;
    uint32_t place;
  };
  const auto order = [](const Entry& it) { return std::tuple{it.row, it.point.x, it.place}; };
  std::vector<Entry> entries;
  entries.reserve(places_.size());
  for (uint32_t i = 0; i < places_.size(); ++i) {
    const Vec2 point = points_[places_[i].bead];
    entries.push_back({cell_of(point, reach_m).y, point, i});
  }
  std::ranges::sort(entries, {}, order);
  auto below = entries.begin();
  for (auto it = entries.begin(); it != entries.end(); ++it) {
    int neighbours = 0;
    const auto scan = [&](auto other, int row) {
      for (; other != entries.end() && other->row == row && other->point.x < it->point.x + reach_m;
           ++other) {
        if (length_squared(other->point - it->point) < square(reach_m)) {
          ++neighbours;
          visit(it->place, other->place);
        }
      }
    };
    const std::tuple first_below{it->row + 1, it->point.x - reach_m, 0U};
    while (below != entries.end() && order(*below) < first_below) ++below;
    scan(it + 1, it->row);
    scan(below, it->row + 1);
    if (neighbours > most_neighbours) {
      throw InputError("too many roads lie on top of each other near way {}",
                       strands_[places_[it->place].strand].way);
    }
  }
}

// Roads that cross cannot be parted, so near there they are left alone.
void Spreader::mark_crossings() {
  const auto straddles = [this](const Place& a, const Place& b) {
    const Vec2 across = left_of(points_[a.after] - points_[a.bead]);
    return (dot(points_[b.bead] - points_[a.bead], across) > 0) !=
           (dot(points_[b.after] - points_[a.bead], across) > 0);
  };
  const auto mark = [this](uint32_t index, uint32_t crossed) {
    constexpr auto count = static_cast<uint32_t>(crossing_reach_m / bead_spacing_m);
    const uint32_t strand = places_[index].strand;
    for (uint32_t i = std::max(index, count) - count; i <= index + count + 1; ++i) {
      if (i < places_.size() && places_[i].strand == strand) places_[i].crosses = crossed;
    }
  };
  for_each_pair(3 * bead_spacing_m, [&](uint32_t i, uint32_t k) {
    const Place& a = places_[i];
    const Place& b = places_[k];
    if (a.bead == b.bead || a.bead == b.after || a.after == b.bead || a.after == b.after) return;
    if (!straddles(a, b) || !straddles(b, a)) return;
    mark(i, b.strand);
    mark(k, a.strand);
  });
}

float Spreader::by_road_m(const Place& a, const Place& b) const {
  float least_m = a.strand == b.strand ? std::abs(a.along_m - b.along_m) : INFINITY;
  const Strand& goal = strands_[b.strand];
  const auto go_by = [&](uint32_t knot, float to_knot_m) {
    if (to_knot_m > std::min(least_m, by_road_reach_m)) return;
    for (const auto& [reached, between_m] : near_knots_[knot]) {
      if (reached == goal.from) least_m = std::min(least_m, to_knot_m + between_m + b.along_m);
      if (reached != goal.to) continue;
      least_m = std::min(least_m, to_knot_m + between_m + lengths_m_[b.strand] - b.along_m);
    }
  };
  go_by(strands_[a.strand].from, a.along_m);
  go_by(strands_[a.strand].to, lengths_m_[a.strand] - a.along_m);
  return least_m;
}

float Spreader::least_gap_m(const Place& a, const Place& b) const {
  const RoadProfile& first = strands_[a.strand].profile;
  const RoadProfile& second = strands_[b.strand].profile;
  const float widths_m = first.half_width_m() + second.half_width_m();
  const float full_m = widths_m + std::max({least_verge_m, first.pavement_m, second.pavement_m});
  const float now_m = distance(points_[a.bead], points_[b.bead]);
  const bool is_one_bend = a.strand == b.strand ||
                           (strands_[a.strand].is_roundabout && strands_[b.strand].is_roundabout);
  if (!is_one_bend && now_m > full_m + bead_spacing_m) return 0;
  const float apart_m = by_road_m(a, b);
  if (a.crosses == b.strand || b.crosses == a.strand) return 0;
  if (a.passage.layer != b.passage.layer) {
    if (a.crosses != missing && b.crosses != missing) return 0;
    // A viaduct may run along above a street.
    const bool is_raised =
        a.passage.structure == Structure::Bridge || b.passage.structure == Structure::Bridge;
    if (is_raised && apart_m > by_road_reach_m && now_m < widths_m / 2) return 0;
  }
  if (!is_one_bend) {
    // The sine of half the angle at which two roads may part.
    return std::min(full_m, apart_m * (is_fast(first) && is_fast(second) ? 0.1f : 0.2f));
  }
  // A chord of the tightest circle, and past half way round, the neck of a loop.
  const float radius_m = tightest_radius_m(first) + (strands_[a.strand].is_roundabout ? 2.0f : 0);
  if (apart_m < pi * radius_m) return 2 * radius_m * exact::sin(apart_m / (2 * radius_m));
  return std::max(full_m, 2 * radius_m - 0.3f * (apart_m - pi * radius_m));
}

// How much of a strand is taken by the other roads at one of its ends, and by a kerb.
float Spreader::room_for_knot_m(Tip tip) const {
  const Strand& strand = strands_[tip.strand];
  const std::vector<Tip>& tips = tips_[tip.is_end ? strand.to : strand.from];
  float widest_m = 0;
  for (const Tip other : tips) {
    if (other != tip) widest_m = std::max(widest_m, strands_[other.strand].profile.half_width_m());
  }
  if (tips.size() != 2) return 2 + std::max(widest_m, 1.0f);
  const auto heading = [&](Tip of) { return strands_[of.strand].heading_from(of.is_end); };
  return dot(heading(tips[0]), heading(tips[1])) < -0.8f ? 3 : 4 + widest_m;
}

void Spreader::find_gaps() {
  gaps_.clear();
  float reach_m = 0;
  for (uint32_t s = 0; s < strands_.size(); ++s) {
    const Strand& strand = strands_[s];
    reach_m = std::max(reach_m, 2 * tightest_radius_m(strand.profile) + slack_m + 2);
    const float least_m = room_for_knot_m({s, false}) + room_for_knot_m({s, true});
    if (strand.from != strand.to && lengths_m_[s] < least_m + slack_m) {
      gaps_.push_back({strand.from, strand.to, strand.to, least_m});
    }
  }
  for_each_pair(reach_m, [&](uint32_t i, uint32_t k) {
    const Place& a = places_[i];
    const Place& b = places_[k];
    const Vec2 offset = points_[a.bead] - points_[b.bead];
    const float along_m = std::abs(a.along_m - b.along_m);
    // Most pairs are of one straight street.
    if (a.bead == b.bead || (a.strand == b.strand && length(offset) > 0.985f * along_m)) return;
    const float least_m = least_gap_m(a, b);
    if (least_m == 0 || length(offset) > least_m + slack_m + 1) return;
    // A bead is pushed square to the other road, unless they are round one bend or corner.
    const bool is_beside = a.strand != b.strand && least_m > 0.3f * length(offset);
    const uint32_t next = dot(offset, points_[b.after] - points_[b.bead]) > 0 ? b.after : b.before;
    gaps_.push_back({a.bead, b.bead, is_beside && next != a.bead ? next : b.bead, least_m});
  });
}

void Spreader::nudge(float blur) {
  std::vector<Vec3> sums(points_.size());  // of x, z and a weight
  for (const Gap& gap : gaps_) {
    const Vec2 offset =
        offset_from_segment(points_[gap.bead], points_[gap.other], points_[gap.other_end]);
    const float gap_m = length(offset);
    if (gap_m >= gap.least_m || gap_m == 0) continue;
    // The worst counts most.
    const float short_m = gap.least_m - gap_m;
    const Vec2 push = offset * (std::min(short_m, 2.0f) * short_m / gap_m /
                                (gives_[gap.bead] + gives_[gap.other]));
    sums[gap.bead] += Vec3{push * gives_[gap.bead], short_m};
    sums[gap.other] += Vec3{push * -gives_[gap.other], short_m};
  }
  for (size_t i = 0; i < points_.size(); ++i) {
    if (sums[i].z > 0) points_[i] += Vec2{sums[i]} / sums[i].z;
    sums[i] = {};
  }
  for (const Place& place : places_) {
    if (place.bead == place.after) continue;
    sums[place.bead] += Vec3{points_[place.after] - mapped_[place.after], 1};
    sums[place.after] += Vec3{points_[place.bead] - mapped_[place.bead], 1};
  }
  for (size_t i = 0; i < points_.size(); ++i) {
    points_[i] = mix(points_[i], mapped_[i] + Vec2{sums[i]} / sums[i].z, blur);
  }
}

void Spreader::run() {
  for (int round = 0; round < rounds; ++round) {
    measure();
    list_near_knots();
    if (round == 0) mark_crossings();
    find_gaps();
    for (int i = 0; i < nudges_per_round; ++i) nudge(round + 1 < rounds ? 0.5f : 0.25f);
  }
}

}  // namespace

void spread(Beads& beads, const Strands& strands, std::span<const std::vector<Tip>> tips) {
  Spreader(beads, strands, tips).run();
}

}  // namespace lowbeam::osm
