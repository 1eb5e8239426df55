#include "world/road_crossings.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "world/cell_index.hpp"
#include "world/earthworks.hpp"

namespace lowbeam {
namespace {

constexpr float storey_m = tunnel_depth_m + 0.5f;  // rounding a crest takes some of the extra
constexpr float beside_m = 1.5f;       // with less between them, there is no room for a step
constexpr float same_way_m = 35;       // along the roads; a bridge does not cross its own approach
constexpr float longest_fork_m = 240;  // there and back along two roads that part slowly
constexpr float crossing_reach_m = 70;
constexpr float same_storey_m = 3;
constexpr float tie_slack_m = 0.2f;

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
  // At a shallow angle, the centrelines themselves must meet.
  if (centres_m < 1.8f && meeting.by_road_m > 2 * same_way_m) return true;
  if (meeting.by_road_m < longest_fork_m) return false;
  return meeting.gap_m < (is_tunnel(mine) || is_tunnel(other) ? 0 : -half_width_m);
}

// The two knots may differ by the slope between them, and by more across a gap.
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

// Places where a knot's road crosses another road, to be found again from nearby.
class Crosses {
 public:
  struct Cross {
    Vec2 position;
    uint32_t upper_road;
    uint32_t lower_road;
    float overlap_m = 0;  // how far each way the two lie on each other
  };

  explicit Crosses(std::vector<Cross> crosses) : crosses_(std::move(crosses)) {
    std::vector<MapBox> boxes(crosses_.size());
    for (size_t i = 0; i < boxes.size(); ++i) boxes[i].hold(crosses_[i].position, crossing_reach_m);
    index_ = CellIndex(boxes, crossing_reach_m);
  }

  // The nearest in reach that is of the same two roads, or null.
  const Cross* between(const RoadSample& mine, uint32_t other_road) const {
    float reach_m = crossing_reach_m;
    const Cross* nearest = nullptr;
    for (const uint32_t i : index_.near(mine.position)) {
      const Cross& cross = crosses_[i];
      if (std::minmax(cross.upper_road, cross.lower_road) != std::minmax(mine.road, other_road)) {
        continue;
      }
      if (const float away_m = distance(cross.position, mine.position); away_m < reach_m) {
        reach_m = away_m;
        nearest = &cross;
      }
    }
    return nearest;
  }

 private:
  std::vector<Cross> crosses_;
  CellIndex index_;
};

Crosses find_crosses(const RoadGraph& roads, const RoadKnots& knots,
                     std::span<const Meeting> meetings,
                     std::span<const HeightLimits::Limit> hopeless) {
  std::vector<Crosses::Cross> found;
  for (const HeightLimits::Limit& limit : hopeless) {
    found.push_back({knots[limit.from].position, knots[limit.from].road, knots[limit.to].road});
  }
  const Crosses given_up(std::exchange(found, {}));
  const Meeting* last = nullptr;
  for (const Meeting& meeting : meetings) {
    const RoadSample& mine = knots[meeting.knot];
    const uint32_t other = meeting.other->road;
    if (meeting.above_m == 0 || share_a_way(knots, meeting) ||
        (last != nullptr && last->knot == meeting.knot && last->other->road == other) ||
        !truly_cross(roads, mine, meeting) || given_up.between(mine, other) != nullptr) {
      continue;
    }
    last = &meeting;
    const bool is_upper = meeting.above_m > 0;
    const float widths_m = roads.roads()[mine.road].profile.half_width_m() +
                           roads.roads()[other].profile.half_width_m() + beside_m;
    const float sine = std::max(std::abs(dot(mine.left(), meeting.other->forward)), 0.1f);
    found.push_back({mine.position, is_upper ? mine.road : other, is_upper ? other : mine.road,
                     widths_m / sine + 5});
  }
  return Crosses(std::move(found));
}

// A knot meets several samples that stand for one other knot. The tightest limit covers them all.
void drop_repeats(std::vector<HeightLimits::Limit>& limits) {
  const auto ends = [](const HeightLimits::Limit& limit) {
    return std::pair{limit.from, limit.to};
  };
  std::ranges::sort(limits, {}, [](const HeightLimits::Limit& limit) {
    return std::tuple{limit.from, limit.to, limit.rise_m, limit.loosest_m};
  });
  limits.erase(std::ranges::unique(limits, {}, ends).begin(), limits.end());
}

}  // namespace

Crossings find_crossings(const RoadGraph& roads, const RoadKnots& knots,
                         std::span<const HeightLimits::Limit> hopeless) {
  const std::vector<Meeting> meetings = find_meetings(roads, knots);
  const Crosses crosses = find_crosses(roads, knots, meetings, hopeless);
  Crossings crossings;
  for (const Meeting& meeting : meetings) {
    const RoadSample& mine = knots[meeting.knot];
    const bool is_level = meeting.above_m == 0;
    const Crosses::Cross* cross = crosses.between(mine, meeting.other->road);
    if (is_level && cross != nullptr &&
        distance(cross->position, mine.position) > cross->overlap_m) {
      cross = nullptr;
    }
    if (share_a_way(knots, meeting)) {
      tie(knots, meeting, tie_slack_m, crossings);
    } else if (cross == nullptr) {
      tie(knots, meeting, is_level ? tie_slack_m : storey_m, crossings);
    } else if (!is_level) {
      separate(knots, meeting, meeting.above_m > 0, crossings);
    } else if (meeting.gap_m < 0 && mine.road != meeting.other->road) {
      // The map ends its bridge or tunnel short of the other road's edge.
      separate(knots, meeting, cross->upper_road == mine.road, crossings);
    }
  }
  for (auto* limits : {&crossings.ties, &crossings.overpasses, &crossings.underpasses}) {
    drop_repeats(*limits);
  }
  return crossings;
}

}  // namespace lowbeam
