#include "sim/traffic/lane_graph.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace lowbeam {
namespace {

constexpr std::array<float, 5> cars_per_km{3, 17, 24, 18, 8};  // by RoadClass
constexpr float straight_cosine = 0.75f;
constexpr float giving_way_m_s = 7;

// Along the road, the places between which a way is straight to within a few centimetres.
std::vector<float> find_corners(const RoadGraph& roads, const Carriageway& way) {
  const float spacing_m = roads.roads()[way.road].spacing_m;
  const float low_m = std::min(way.start_m, way.end_m);
  const float high_m = std::max(way.start_m, way.end_m);
  std::vector corners_m{low_m};
  RoadSample corner = roads.at({way.road, low_m});
  for (int i = static_cast<int>(low_m / spacing_m) + 2;
       static_cast<float>(i) * spacing_m < high_m + 1; ++i) {
    const float at_m = static_cast<float>(i) * spacing_m;
    const RoadSample& here = roads.samples()[roads.sample_at({way.road, at_m})];
    const float change = distance(here.forward, corner.forward) +
                         2 * std::abs(here.grade - corner.grade) +
                         std::abs(here.bank - corner.bank);
    if (change * (at_m - corners_m.back() + 15) > 0.3f && at_m - spacing_m > corners_m.back() + 1) {
      corners_m.push_back(at_m - spacing_m);
      corner = roads.samples()[roads.sample_at({way.road, corners_m.back()})];
    }
  }
  corners_m.push_back(high_m);
  if (way.direction < 0) std::ranges::reverse(corners_m);
  return corners_m;
}

bool has_tunnel(const RoadGraph& roads, const Carriageway& way) {
  const int strides = 1 + static_cast<int>(way.length_m() / 30);
  return std::ranges::any_of(std::views::iota(0, strides + 1), [&](int i) {
    const float at_m = mix(way.start_m, way.end_m, ratio(i, strides));
    return roads.samples()[roads.sample_at({way.road, at_m})].level == Level::Tunnel;
  });
}

Spot spot_in_lane(const RoadGraph& roads, const Carriageway& way, int lane, float at_m) {
  const RoadSample road = roads.at({way.road, at_m});
  const auto direction = static_cast<float>(way.direction);
  return {roads.lane_centre({way.road, at_m}, way.direction, std::min(lane, way.lanes - 1)),
          normalize(at_height(road.forward, road.grade)) * direction, road.bank * direction};
}

// How a transit looks to a driver at the stop line.
struct Choice {
  const Transit* transit;
  Vec2 toward;     // its exit's mouth
  float cosine;    // of the change of heading
  float leftward;  // positive if it goes left of the way straight on
  bool is_straight = false;
  bool crosses = false;  // the oncoming lanes

  bool suits(int lane, int lanes) const { return is_straight || lane == (crosses ? lanes - 1 : 0); }
  int exit_lane(int lane, int lanes, int exit_lanes) const {
    return crosses ? std::max(0, exit_lanes - lanes + lane) : std::min(lane, exit_lanes - 1);
  }
};

std::vector<Choice> size_up(const RoadGraph& roads, const Carriageways& found,
                            std::span<const Transit> transits) {
  const Carriageway& entry = found.ways[transits.front().from];
  const Spot line = spot_in_lane(roads, entry, 0, entry.last_mouth_m);
  std::vector<Choice> choices;
  for (const Transit& transit : transits) {
    const Carriageway& exit = found.ways[transit.to];
    const Spot mouth = spot_in_lane(roads, exit, 0, exit.first_mouth_m);
    const Vec2 toward = on_map(mouth.position - line.position);
    choices.push_back({&transit, toward, dot(line.forward, mouth.forward),
                       dot(toward, left_of(on_map(line.forward)))});
  }
  Choice& main = *std::ranges::max_element(choices, {}, [&](const Choice& choice) {
    const auto lanes = static_cast<float>(found.ways[choice.transit->to].lanes);
    return choice.cosine > straight_cosine ? choice.cosine + lanes : choice.cosine;
  });
  main.is_straight = main.cosine > straight_cosine || (choices.size() == 1 && main.cosine > -0.5f);
  for (Choice& choice : choices) {
    if (main.is_straight && choice.cosine > 0) {
      choice.leftward = dot(choice.toward, left_of(main.toward));
    }
    choice.crosses = !choice.is_straight && choice.leftward * roads.kerb_side() <= 0;
  }
  return choices;
}

// All but where it goes.
Turn turn_for(const Choice& choice) {
  if (choice.is_straight) return {.precedence = 2, .appeal = 3};
  const int32_t side = choice.leftward > 0 ? 1 : -1;
  const int32_t precedence = choice.crosses ? 0 : 1;
  if (choice.cosine < -0.6f) {
    return {.side = side, .precedence = precedence, .appeal = 0.05f, .is_tight = true};
  }
  return {.side = side, .precedence = precedence, .appeal = choice.crosses ? 0.7f : 1.2f};
}

Path lay_turn(const RoadGraph& roads, const Carriageways& found, const Transit& transit, Int2 lanes,
              float limit_m_s, Paths& paths) {
  const Carriageway& entry = found.ways[transit.from];
  const Carriageway& exit = found.ways[transit.to];
  Spot last = spot_in_lane(roads, entry, lanes.x, entry.end_m);
  paths.add(last.position, last.bank);
  const auto go_along = [&](const Carriageway& way, int lane, float from_m, float to_m) {
    constexpr float stride_m = 15;
    const int strides = 1 + static_cast<int>(std::abs(to_m - from_m) / stride_m);
    for (int i = 0; i <= strides; ++i) {
      const Spot next = spot_in_lane(roads, way, lane, mix(from_m, to_m, ratio(i, strides)));
      if (distance(last.position, next.position) < 0.5f) continue;
      paths.add_curve(last, next);
      last = next;
    }
  };
  go_along(entry, lanes.x, entry.end_m, entry.last_mouth_m);
  for (const uint32_t index : transit.over) {
    const Carriageway& way = found.ways[index];
    if (std::abs(way.to.at_m - way.from.at_m) > 12) {
      go_along(way, lanes.y, way.first_mouth_m, way.last_mouth_m);
    }
  }
  go_along(exit, lanes.y, exit.first_mouth_m, exit.start_m);
  return paths.finish(limit_m_s);
}

}  // namespace

LaneGraph::LaneGraph(const RoadGraph& roads) : kerb_side_(roads.kerb_side()) {
  const Carriageways found = find_carriageways(roads);
  first_lanes_.assign(found.ways.size(), no_index);
  crossings_.resize(found.crossings);
  for (const Transit& transit : found.transits) {
    if (!transit.over.empty()) crossings_[found.ways[transit.from].crossing].is_cluster = true;
    if (first_lanes_[transit.from] == no_index) add_lanes(roads, found, transit.from);
  }
  for (std::span rest = found.transits; !rest.empty();) {
    const auto others = std::ranges::find_if(
        rest, [&](const Transit& transit) { return transit.from != rest.front().from; });
    add_turns(roads, found, {rest.begin(), others});
    rest = {others, rest.end()};
  }
  for (Turn& turn : turns_) {
    const Lane& exit = lanes_[turn.to];
    const bool is_dead_end = exit.turn_count == 1 && turns_[exit.first_turn].is_tight;
    turn.appeal *= exit.cars_per_km * (is_dead_end ? 0.1f : 1);
  }
  for (Crossing& crossing : crossings_) finish_crossing(crossing);
}

void LaneGraph::add_lanes(const RoadGraph& roads, const Carriageways& found, uint32_t way_index) {
  const Carriageway& way = found.ways[way_index];
  const RoadProfile& profile = roads.roads()[way.road].profile;
  const std::vector<float> corners_m = find_corners(roads, way);
  const auto first = static_cast<uint32_t>(lanes_.size());
  first_lanes_[way_index] = first;
  for (int k = 0; k < way.lanes; ++k) {
    for (const float at_m : corners_m) {
      const Spot spot = spot_in_lane(roads, way, k, at_m);
      paths_.add(spot.position, spot.bank);
    }
    Lane lane{.path = paths_.finish(profile.speed_limit_m_s),
              .crossing = way.crossing,
              .outer = k > 0 ? first + k - 1 : no_index,
              .inner = k + 1 < way.lanes ? first + k + 1 : no_index,
              .width_m = profile.lane_m,
              .cars_per_km = cars_per_km[static_cast<size_t>(profile.kind)]};
    lane.has_tunnel = has_tunnel(roads, way);
    lane.berths = std::max(1, static_cast<int>((lane.path.length_m + 1) / berth_m));
    if (way.to.junction != no_junction) {
      lane.signal = signal_of(roads, roads.junctions()[way.to.junction], way.to.arm);
    }
    lanes_.push_back(lane);
  }
  if (const uint32_t back = first_lanes_[way_index ^ 1];
      back != no_index && profile.kind != RoadClass::Expressway) {
    lanes_.back().oncoming = back + found.ways[way_index ^ 1].lanes - 1;
    lanes_[lanes_.back().oncoming].oncoming = first + way.lanes - 1;
  }
}

// Any lane may go straight on, and only the nearest may turn off. One left with nowhere to go may
// take any transit.
void LaneGraph::add_turns(const RoadGraph& roads, const Carriageways& found,
                          std::span<const Transit> transits) {
  const Carriageway& entry = found.ways[transits.front().from];
  const std::vector<Choice> choices = size_up(roads, found, transits);
  const bool merges =
      entry.to.junction != no_junction && roads.junctions()[entry.to.junction].merge;
  const bool is_minor = std::ranges::any_of(
      transits, [&](const Transit& transit) { return found.ways[transit.to].rank > entry.rank; });
  const uint32_t first_lane = first_lanes_[transits.front().from];
  const bool has_signal = lanes_[first_lane].signal.exists();
  const int32_t road_precedence = has_signal ? 0 : 3 * entry.rank;
  const bool slows = is_minor && !merges && !has_signal && choices.size() > 1;

  const auto add = [&](const Choice& choice, int lane) {
    const int exit_lane = choice.exit_lane(lane, entry.lanes, found.ways[choice.transit->to].lanes);
    Turn turn = turn_for(choice);
    turn.from = first_lane + lane;
    turn.to = first_lanes_[choice.transit->to] + exit_lane;
    turn.precedence += road_precedence;
    turn.merges = merges;
    if (merges && is_minor) turn.side = -static_cast<int32_t>(kerb_side_);
    const float limit_m_s =
        std::max(lanes_[turn.from].path.limit_m_s, lanes_[turn.to].path.limit_m_s);
    turn.path = lay_turn(roads, found, *choice.transit, {lane, exit_lane},
                         slows ? giving_way_m_s : limit_m_s, paths_);
    add_turn(turn);
  };
  for (int lane = 0; lane < entry.lanes; ++lane) {
    const auto suits = [&](const Choice& choice) { return choice.suits(lane, entry.lanes); };
    for (const Choice& choice : choices) {
      if (suits(choice) || std::ranges::none_of(choices, suits)) add(choice, lane);
    }
  }
}

void LaneGraph::add_turn(const Turn& turn) {
  Lane& lane = lanes_[turn.from];
  Crossing& crossing = crossings_[lane.crossing];
  if (lane.turn_count++ == 0) lane.first_turn = static_cast<uint32_t>(turns_.size());
  if (crossing.turn_count++ == 0) crossing.first_turn = static_cast<uint32_t>(turns_.size());
  turns_.push_back(turn);
}

void LaneGraph::finish_crossing(Crossing& crossing) {
  crossing.first_clash = static_cast<uint32_t>(clashes_.size());
  clashes_.resize(clashes_.size() + size_t{crossing.turn_count} * crossing.turn_count);
  const std::span turns = std::span(turns_).subspan(crossing.first_turn, crossing.turn_count);
  for (const Turn& turn : turns) {
    const std::span points = paths_.points(turn.path);
    crossing.centre +=
        (points.front().position + points.back().position) * ratio(0.5f, turns.size());
  }
  for (const Turn& turn : turns) {
    const Vec3 line = paths_.points(turn.path).front().position;
    crossing.radius_m = std::max(crossing.radius_m, distance(line, crossing.centre));
  }
}

Spot LaneGraph::spot_on(const Turn& turn, float along_m) const {
  if (along_m > turn.path.length_m) {
    return paths_.spot(lanes_[turn.to].path, along_m - turn.path.length_m);
  }
  if (along_m >= 0) return paths_.spot(turn.path, along_m);
  const Path& entry = lanes_[turn.from].path;
  return paths_.spot(entry, entry.length_m + along_m);
}

}  // namespace lowbeam
