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
constexpr float portal_reach_m = 15;
constexpr float same_storey_m = 3;

// A knot, and a sample of another road that comes near it.
struct Meeting {
  uint32_t knot;
  const RoadSample* other;
  uint32_t other_knot;
  float gap_m;
  float above_m;  // the knot, by the file; zero if they are on one storey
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
    slack_m = 0.02f * apart_m + (mine.junction == meeting.other->junction ? 0 : slack_m);
  }
  crossings.ties.push_back({meeting.knot, meeting.other_knot, rise_m, rise_m + slack_m});
  crossings.ties.push_back({meeting.other_knot, meeting.knot, rise_m, rise_m + slack_m});
}

void separate(const RoadKnots& knots, const Meeting& meeting, bool is_upper, Crossings& crossings) {
  const RoadSample& mine = knots[meeting.knot];
  const RoadSample& other = *meeting.other;
  const float risen_m = std::abs(mine.height_m - other.height_m);
  const float apart_m = risen_m >= same_storey_m ? std::min(storey_m, risen_m) : storey_m;
  const bool is_sunk = storey_of(is_upper ? other : mine) < -same_storey_m ||
                       storey_of(is_upper ? mine : other) < same_storey_m;
  (is_sunk ? crossings.underpasses : crossings.overpasses)
      .push_back({is_upper ? meeting.knot : meeting.other_knot,
                  is_upper ? meeting.other_knot : meeting.knot, -apart_m, -apart_m});
}

std::vector<Meeting> find_meetings(const RoadGraph& roads, const RoadKnots& knots) {
  std::vector<Meeting> meetings;
  std::vector<float> by_road_m(knots.size(), INFINITY);
  for (uint32_t knot = 0; knot < knots.size(); ++knot) {
    const RoadSample& mine = knots[knot];
    const size_t first = meetings.size();
    bool has_storeys = false;
    for_each_neighbour(roads, mine, beside_m, [&](uint32_t i, float gap_m) {
      const RoadSample& other = roads.samples()[i];
      const float above_m = storey_of(mine) - storey_of(other);
      const bool is_level = std::abs(above_m) < same_storey_m;
      if (is_level ? !is_abreast(other, mine.position) : gap_m > 0.5f) return;
      const uint32_t other_knot = knots.locate(other).nearest();
      if (other_knot == knot) return;
      meetings.push_back({knot, &other, other_knot, gap_m, is_level ? 0 : above_m});
      has_storeys = has_storeys || !is_level;
    });
    if (!has_storeys) continue;
    const std::vector<uint32_t> reached = knots.measure_from({&knot, 1}, longest_fork_m, by_road_m);
    for (Meeting& meeting : std::span(meetings).subspan(first)) {
      meeting.by_road_m = by_road_m[meeting.other_knot];
    }
    for (const uint32_t i : reached) by_road_m[i] = INFINITY;
  }
  return meetings;
}

bool share_a_way(const RoadKnots& knots, const Meeting& meeting) {
  const uint32_t junction = meeting.other->junction;
  return meeting.by_road_m < same_way_m ||
         (junction != no_junction && junction == knots[meeting.knot].junction);
}

// The nearest place where the same two roads truly cross, if it is near enough to count.
const Meeting* crossing_near(const RoadKnots& knots, const Meeting& meeting,
                             std::span<const Meeting* const> crosses) {
  const RoadSample& mine = knots[meeting.knot];
  const Meeting* nearest = nullptr;
  float least_m = meeting.above_m == 0 ? portal_reach_m : crossing_reach_m;
  for (const Meeting* cross : crosses) {
    const float away_m = distance(cross->other->position, mine.position);
    if (away_m < least_m &&
        knots[cross->knot].road + cross->other->road == mine.road + meeting.other->road) {
      least_m = away_m;
      nearest = cross;
    }
  }
  return nearest;
}

}  // namespace

Crossings find_crossings(const RoadGraph& roads, const RoadKnots& knots,
                         std::span<const HeightLimits::Limit> hopeless) {
  const std::vector<Meeting> meetings = find_meetings(roads, knots);
  std::vector<std::vector<const Meeting*>> crosses_on(roads.roads().size());
  for (const Meeting& meeting : meetings) {
    const RoadSample& mine = knots[meeting.knot];
    const auto is_here = [&](const HeightLimits::Limit& limit) {
      return knots[limit.from].road + knots[limit.to].road == mine.road + meeting.other->road &&
             distance(knots[limit.from].position, mine.position) < crossing_reach_m;
    };
    if (meeting.above_m == 0 || share_a_way(knots, meeting) || !truly_cross(roads, mine, meeting) ||
        std::ranges::any_of(hopeless, is_here)) {
      continue;
    }
    crosses_on[mine.road].push_back(&meeting);
    crosses_on[meeting.other->road].push_back(&meeting);
  }
  Crossings crossings;
  for (const Meeting& meeting : meetings) {
    const uint32_t road = knots[meeting.knot].road;
    const Meeting* cross = crossing_near(knots, meeting, crosses_on[road]);
    if (cross == nullptr || share_a_way(knots, meeting)) {
      tie(knots, meeting, meeting.above_m == 0 || share_a_way(knots, meeting) ? 0.2f : storey_m,
          crossings);
    } else if (meeting.above_m != 0) {
      separate(knots, meeting, meeting.above_m > 0, crossings);
    } else if (meeting.gap_m < 0 && road != meeting.other->road) {
      // The map ends its bridge or tunnel short of the other road's edge.
      separate(knots, meeting, (cross->above_m > 0) == (knots[cross->knot].road == road),
               crossings);
    }
  }
  return crossings;
}

}  // namespace lowbeam
