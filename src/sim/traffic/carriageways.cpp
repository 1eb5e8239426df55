#include "sim/traffic/carriageways.hpp"

#include <algorithm>
#include <array>

#include "world/circuits.hpp"
#include "world/obstructions.hpp"

namespace lowbeam {
namespace {

constexpr float shortest_way_m = 8;  // holds one waiting car
constexpr float turning_room_m = 7;  // at a loose end
constexpr size_t max_exits = 8;      // from one way
constexpr size_t max_entries = 32;   // to one crossing, which keeps a table of every pair of turns

int rank_of(const Road& road) {
  constexpr std::array ranks{1, 1, 2, 3, 1};  // by RoadClass
  return road.is_roundabout() ? 4 : ranks[static_cast<size_t>(road.profile.kind)];
}

Carriageway way_along(const RoadGraph& roads, const Link& link) {
  const Road& road = roads.roads()[link.road];
  const auto arm_of = [&](const Link::End& end) {
    return end.junction == no_junction ? Arm{.stop_m = turning_room_m, .line_m = turning_room_m}
                                       : roads.junctions()[end.junction].arms[end.arm];
  };
  return {.road = link.road,
          .lanes = road.profile.is_narrow() ? 0 : road.profile.lanes_forward,
          .rank = rank_of(road),
          .start_m = link.from.at_m + arm_of(link.from).line_m,
          .end_m = link.to.at_m - arm_of(link.to).line_m,
          .first_mouth_m = link.from.at_m + arm_of(link.from).stop_m,
          .last_mouth_m = link.to.at_m - arm_of(link.to).stop_m,
          .from = link.from,
          .to = link.to};
}

Carriageway way_against(const RoadGraph& roads, const Carriageway& way) {
  return {.road = way.road,
          .direction = -1,
          .lanes = way.lanes > 0 ? roads.roads()[way.road].profile.lanes_back : 0,
          .rank = way.rank,
          .start_m = way.end_m,
          .end_m = way.start_m,
          .first_mouth_m = way.last_mouth_m,
          .last_mouth_m = way.first_mouth_m,
          .from = way.to,
          .to = way.from};
}

float half_lanes_m(const RoadProfile& profile) {
  return profile.half_width_m() - profile.margin_m - 0.4f;
}

// Where two links' lanes overlap, both start further out if they share a junction. Otherwise the
// lesser is closed, as is one that bends too tightly to drive.
Carriageway clear_of_others(const RoadGraph& roads, std::span<const Carriageway> links,
                            uint32_t link) {
  constexpr float stride_m = 3 * sample_spacing_m;
  Carriageway way = links[link];
  const float half_m = half_lanes_m(roads.roads()[way.road].profile);
  const auto reaches = [](const Carriageway& other, const Link::End& end) {
    return end.junction != no_junction &&
           (other.from.junction == end.junction || other.to.junction == end.junction);
  };
  const int strides = static_cast<int>(std::ceil(way.length_m() / stride_m));
  for (int i = 0; i < strides; ++i) {
    const float piece_m = ratio(links[link].length_m(), strides);
    const float at_m = links[link].start_m + (static_cast<float>(i) + 0.5f) * piece_m;
    const RoadSample here = roads.at({way.road, at_m});
    if (std::abs(here.curvature) * half_m > 0.7f) way.lanes = 0;
    const Rectangle mine{here.position, here.forward, {half_m, piece_m / 2}};
    roads.for_each_near(here.position, half_m + roads.widest_m(), [&](uint32_t index, float) {
      const RoadSample& there = roads.samples()[index];
      if (there.link == link || std::abs(there.height_m - here.height_m) > 3) return;
      const Carriageway& other = links[there.link];
      const Vec2 other_half_m{half_lanes_m(roads.profile_at(index)), sample_spacing_m / 2};
      if (!mine.overlaps({there.position, there.forward, other_half_m})) {
        return;
      }
      if (reaches(other, way.from) && (2 * i < strides || !reaches(other, way.to))) {
        way.start_m = std::max(way.start_m, at_m + stride_m);
      } else if (reaches(other, way.to)) {
        way.end_m = std::min(way.end_m, at_m - stride_m);
      } else if (std::pair(way.rank, there.link) < std::pair(other.rank, link)) {
        way.lanes = 0;
      }
    });
  }
  return way;
}

bool is_short(const Carriageway& way) { return way.length_m() < shortest_way_m; }

// Each way ends at one crossing, and the way opposite starts there.
void group_into_crossings(const RoadGraph& roads, Carriageways& found) {
  const auto count = static_cast<uint32_t>(found.ways.size());
  Groups groups(count + roads.junctions().size());
  for (uint32_t i = 0; i < count; ++i) {
    const Carriageway& way = found.ways[i];
    const bool is_ring = way.to.junction == no_junction && roads.roads()[way.road].closed;
    if (way.to.junction != no_junction) groups.join(i, count + way.to.junction);
    if (is_ring || (way.lanes > 0 && is_short(way))) groups.join(i, i ^ 1);
  }
  std::vector numbers(count + roads.junctions().size(), no_index);
  for (uint32_t i = 0; i < count; ++i) {
    uint32_t& number = numbers[groups.of(i)];
    if (number == no_index) number = found.crossings++;
    found.ways[i].crossing = number;
  }
}

void for_each_way_on(const RoadGraph& roads, std::span<const Carriageway> ways, uint32_t from,
                     const auto& visit) {
  const Link::End& end = ways[from].to;
  if (end.junction == no_junction) {
    if (roads.roads()[ways[from].road].closed) visit(from);
    return;
  }
  const std::vector<Arm>& arms = roads.junctions()[end.junction].arms;
  for (const Arm& out : arms) {
    const uint32_t next = 2 * out.link + (out.direction < 0 ? 1 : 0);
    if (ways[next].lanes > 0 && roads.allows_turn(arms[end.arm], out)) visit(next);
  }
}

// Breadth first, so each exit is reached over the fewest short ways. With no exit, cars turn round.
void add_transits(const RoadGraph& roads, uint32_t entry, Carriageways& found) {
  const size_t first = found.transits.size();
  std::vector<Transit> reached{{entry, entry}};
  for (size_t i = 0; i < reached.size() && reached.size() < 8 * max_exits; ++i) {
    const Carriageway& last = found.ways[reached[i].to];
    // A loop back over its own start would cut off the cars that follow.
    if (i > 0 && (!is_short(last) || last.to.junction == found.ways[entry].to.junction)) continue;
    for_each_way_on(roads, found.ways, reached[i].to, [&](uint32_t next) {
      if (std::ranges::count(std::span(reached).subspan(1), next, &Transit::to) > 0) return;
      Transit transit{entry, next, reached[i].over};
      if (i > 0) transit.over.push_back(reached[i].to);
      if (!is_short(found.ways[next]) && found.transits.size() < first + max_exits) {
        found.transits.push_back(transit);
      }
      reached.push_back(std::move(transit));
    });
  }
  if (found.transits.size() == first && found.ways[entry ^ 1].lanes > 0) {
    found.transits.push_back({entry, entry ^ 1});
  }
}

}  // namespace

Carriageways find_carriageways(const RoadGraph& roads) {
  std::vector<Carriageway> links;
  for (const Link& link : roads.links()) links.push_back(way_along(roads, link));
  const std::vector<bool> obstructed = find_obstructed_links(roads);
  Carriageways found;
  for (uint32_t i = 0; i < links.size(); ++i) {
    Carriageway way = clear_of_others(roads, links, i);
    if (obstructed[i]) way.lanes = 0;
    found.ways.insert(found.ways.end(), {way, way_against(roads, way)});
  }
  group_into_crossings(roads, found);

  std::vector<size_t> entries(found.crossings);
  for (uint32_t i = 0; i < found.ways.size(); ++i) {
    const Carriageway& way = found.ways[i];
    if (way.lanes > 0 && !is_short(way) && ++entries[way.crossing] <= max_entries) {
      add_transits(roads, i, found);
    }
  }
  std::vector<Step> steps;
  steps.reserve(found.transits.size());
  for (const Transit& transit : found.transits) steps.push_back({transit.from, transit.to});
  const std::vector<uint32_t> circuits = find_circuits(found.ways.size(), steps);
  std::erase_if(found.transits, [&](const Transit& transit) {
    return circuits[transit.from] != circuits[transit.to];
  });
  std::ranges::stable_sort(found.transits, {}, [&](const Transit& transit) {
    return found.ways[transit.from].crossing;
  });
  return found;
}

}  // namespace lowbeam
