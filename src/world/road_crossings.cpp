#include "world/road_crossings.hpp"

#include <algorithm>

#include "world/earthworks.hpp"

namespace lowbeam {
namespace {

constexpr float storey_m = tunnel_depth_m + 0.5f;  // rounding a crest takes some of the extra
constexpr float beside_m = 1.5f;       // with less between them, there is no room for a step
constexpr float same_way_m = 35;       // along the roads; a bridge does not cross its own approach
constexpr float longest_fork_m = 240;  // there and back along two roads that part slowly
constexpr float crossing_reach_m = 70;

// A knot, and a sample of another road that comes near it.
struct Meeting {
  uint32_t knot;
  const RoadSample* other;
  uint32_t other_knot;
  float gap_m;
  float by_road_m = INFINITY;
};

// How far above layer 0 the file would have it.
float storey_of(const RoadSample& sample) {
  constexpr std::array<float, 3> hints_m{0, 3.2f, -3.2f};
  return static_cast<float>(sample.passage.layer) * storey_m +
         hints_m[static_cast<size_t>(sample.passage.structure)] + sample.height_m;
}

bool is_tunnel(const RoadSample& sample) { return sample.passage.structure == Structure::Tunnel; }

// Roads on different layers also touch where they fork, or run side by side.
bool truly_cross(const RoadGraph& roads, const RoadSample& mine, const Meeting& meeting) {
  const RoadSample& other = *meeting.other;
  if (meeting.by_road_m < same_way_m) return false;
  const float centres_m = distance(mine.position, other.position);
  const float half_width_m = roads.roads()[other.road].profile.half_width_m();
  if (std::abs(dot(mine.left(), other.forward)) > 0.35f && centres_m < half_width_m + 0.5f) {
    return true;
  }
  if (meeting.by_road_m < longest_fork_m) return false;
  return meeting.gap_m < (is_tunnel(mine) || is_tunnel(other) ? 0 : -half_width_m);
}

// `from` and `to` may differ by the slope between them, and by more across a gap.
void tie(const RoadKnots& knots, const Meeting& meeting, float slack_m, Crossings& crossings) {
  const RoadSample& mine = knots[meeting.knot];
  if (!is_abreast(*meeting.other, mine.position)) return;
  float rise_m = 0.1f + 0.4f * std::max(meeting.gap_m, 0.0f) +
                 0.12f * distance(knots[meeting.other_knot].position, meeting.other->position) +
                 std::abs(mine.height_m - meeting.other->height_m);
  if (mine.junction != no_junction || meeting.other->junction != no_junction) {
    // Its plane may tilt from one to the other.
    const float apart_m = distance(mine.position, knots[meeting.other_knot].position);
    rise_m = std::max(rise_m, 0.08f * apart_m);
    slack_m = 0.05f * apart_m + (mine.junction == meeting.other->junction ? 0 : slack_m);
  }
  crossings.ties.push_back({meeting.knot, meeting.other_knot, rise_m, rise_m + slack_m});
  crossings.ties.push_back({meeting.other_knot, meeting.knot, rise_m, rise_m + slack_m});
}

void separate(const RoadKnots& knots, const Meeting& meeting, Crossings& crossings) {
  const RoadSample& mine = knots[meeting.knot];
  const RoadSample& other = *meeting.other;
  const bool is_upper = storey_of(mine) > storey_of(other);
  const RoadSample& lower = is_upper ? other : mine;
  const float apart_m = mine.passage == other.passage
                            ? std::min(storey_m, std::abs(mine.height_m - other.height_m))
                            : storey_m;
  (storey_of(lower) < -3 ? crossings.underpasses : crossings.overpasses)
      .push_back({is_upper ? meeting.knot : meeting.other_knot,
                  is_upper ? meeting.other_knot : meeting.knot, -apart_m, -apart_m});
}

// Those between layers. The rest are tied at once.
std::vector<Meeting> find_meetings(const RoadGraph& roads, const RoadKnots& knots,
                                   Crossings& crossings) {
  std::vector<Meeting> meetings;
  std::vector<float> by_road_m(knots.size(), INFINITY);
  for (uint32_t knot = 0; knot < knots.size(); ++knot) {
    const size_t first = meetings.size();
    for_each_neighbour(roads, knots[knot], beside_m, [&](uint32_t i, float gap_m) {
      const RoadSample& other = roads.samples()[i];
      const Meeting meeting{knot, &other, knots.locate(other).nearest(), gap_m};
      if (meeting.other_knot == knot) return;
      if (std::abs(storey_of(knots[knot]) - storey_of(other)) < 3 ||
          (other.junction != no_junction && other.junction == knots[knot].junction)) {
        tie(knots, meeting, 0.2f, crossings);
      } else if (gap_m < 0.5f) {
        meetings.push_back(meeting);
      }
    });
    if (first == meetings.size()) continue;
    const std::vector<uint32_t> reached = knots.measure_from({&knot, 1}, longest_fork_m, by_road_m);
    for (Meeting& meeting : std::span(meetings).subspan(first)) {
      meeting.by_road_m = by_road_m[meeting.other_knot];
    }
    for (const uint32_t i : reached) by_road_m[i] = INFINITY;
  }
  return meetings;
}

}  // namespace

Crossings find_crossings(const RoadGraph& roads, const RoadKnots& knots) {
  Crossings crossings;
  const std::vector<Meeting> meetings = find_meetings(roads, knots, crossings);
  // Where the two roads of a meeting truly cross nearby, they keep apart here too.
  std::vector<std::vector<const Meeting*>> crosses_on(roads.roads().size());
  for (const Meeting& meeting : meetings) {
    if (!truly_cross(roads, knots[meeting.knot], meeting)) continue;
    crosses_on[knots[meeting.knot].road].push_back(&meeting);
    crosses_on[meeting.other->road].push_back(&meeting);
  }
  for (const Meeting& meeting : meetings) {
    const RoadSample& mine = knots[meeting.knot];
    const auto is_this_crossing = [&](const Meeting* cross) {
      return knots[cross->knot].road + cross->other->road == mine.road + meeting.other->road &&
             distance(cross->other->position, mine.position) < crossing_reach_m;
    };
    if (meeting.by_road_m >= same_way_m &&
        std::ranges::any_of(crosses_on[mine.road], is_this_crossing)) {
      separate(knots, meeting, crossings);
    } else {
      tie(knots, meeting, storey_m, crossings);
    }
  }
  return crossings;
}

}  // namespace lowbeam
