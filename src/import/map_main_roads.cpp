#include "import/map_main_roads.hpp"

#include <algorithm>

#include "import/map_shapes.hpp"
#include "import/map_strokes.hpp"

namespace lowbeam {
namespace {

constexpr float grade = 0.07f;
constexpr float tunnel_depth_m = 12;
constexpr float expressway_rise_m = 9;
constexpr float level_start_m = 36;  // from a junction to the foot of a slope
constexpr float interchange_spacing_m = 700;

LayingRules painted_rules(RoadClass kind) {
  return {.kind = kind, .clearance_m = 28, .sharpest_rad = 48 * degree, .may_dangle = true};
}

float steps_to_m(size_t steps) { return static_cast<float>(steps) * network_step_m; }
bool is_closed(const Line& line) { return line.front() == line.back(); }

// A stroke that stops just short of another road is meant to meet it, so both ends run on a little.
Line line_along(const std::vector<Vec2>& stroke, const Painting& painting) {
  constexpr int overshoot_steps = 4;
  std::vector<Vec2> points = evenly_spaced(stroke, network_step_m);
  for (int end = 0; end < 2 && stroke.front() != stroke.back(); ++end) {
    const Vec2 step = normalize(points.back() - points[points.size() - 4]) * network_step_m;
    for (int i = 0; i < overshoot_steps && painting.area_at(points.back() + step) != Ink::Water;
         ++i) {
      points.push_back(points.back() + step);
    }
    std::ranges::reverse(points);
  }
  Line line;
  for (const Vec2 point : points) line.push_back(at_height(point, 0));
  return line;
}

// Makes each point's rise at least as large as its neighbours' less one step of the grade.
void slope_down_from_peaks(std::vector<float>& rises_m, float slope = grade) {
  for (int pass = 0; pass < 2; ++pass) {
    for (size_t i = 1; i < rises_m.size(); ++i) {
      rises_m[i] = std::max(rises_m[i], rises_m[i - 1] - slope * network_step_m);
    }
    std::ranges::reverse(rises_m);
  }
}

// The road starts down where the tunnel's ink starts, or sooner if it must to pass under water.
void sink_tunnels(Line& line, const Painting& painting) {
  const auto is_tunnel = [&](size_t i) {
    return painting.inks.nearest(painting.cell_at(on_map(line[i]))) == Ink::Tunnel;
  };
  const auto is_wet = [&](size_t i) {
    return std::ranges::any_of(four_ways, [&](Int2 way) {
      return painting.area_at(on_map(line[i]) + Vec2{way} * network_step_m) == Ink::Water;
    });
  };
  std::vector<float> depths_m(line.size());
  for (size_t first = 1; first + 1 < line.size(); ++first) {
    if (!is_tunnel(first)) continue;
    size_t last = first;
    // Another road may be painted across it.
    for (size_t i = first; i + 1 < line.size() && i < last + 5; ++i) last = is_tunnel(i) ? i : last;
    for (size_t i = first; i <= last && last > first + 4; ++i) {
      depths_m[i] = std::min(steps_to_m(std::min(i - first, last - i)) * grade, tunnel_depth_m);
    }
    first = last;
  }
  // A longer slope may itself reach water.
  for (bool deepened = true; deepened;) {
    deepened = false;
    for (size_t i = 1; i + 1 < line.size(); ++i) {
      const bool wet = is_wet(i - 1) || is_wet(i) || is_wet(i + 1);
      if (!wet || depths_m[i] <= 0 || depths_m[i] == tunnel_depth_m) continue;
      depths_m[i] = tunnel_depth_m;
      deepened = true;
    }
    slope_down_from_peaks(depths_m);
  }
  for (size_t i = 0; i < line.size(); ++i) line[i].y = depths_m[i] < 0.2f ? 0 : -depths_m[i];
}

// Cuts the start back to where it can come down on built-up land, clear of other roads. It ends on
// a road that crosses it there, or else on level ground for a side street to meet.
void land_expressway(Line& line, const Network& network, const Painting& painting) {
  constexpr size_t search_steps = 14;
  constexpr size_t level_steps = 7;
  const auto slope_steps = static_cast<size_t>(passing_rise_m / grade / network_step_m) + 2;
  const auto lead_steps = static_cast<size_t>(level_start_m / network_step_m);
  const std::vector<Network::Crossing> crossings = network.crossings(line);
  for (size_t start = 0; start + 3 * search_steps < line.size(); ++start) {
    const auto next = std::ranges::upper_bound(crossings, static_cast<float>(start), {},
                                               &Network::Crossing::along);
    const bool meets =
        next != crossings.end() && next->along < static_cast<float>(start + search_steps);
    const float foot = meets ? next->along : static_cast<float>(start + level_steps);
    const size_t slope_start = static_cast<size_t>(foot) + lead_steps;
    bool clear = true;
    for (size_t i = meets ? static_cast<size_t>(foot) : start; i <= slope_start + slope_steps;
         ++i) {
      const Vec2 point = on_map(line[i]);
      clear = clear && painting.areas.holds(painting.cell_at(point * 1.03f)) &&
              is_district(painting.area_at(point));
      if (i >= slope_start) {
        network.for_each_near(point, 20, [&](uint32_t, float) { clear = false; });
      }
    }
    if (!clear) continue;
    for (size_t i = 0; i < line.size(); ++i) {
      const float climbed_m = (steps_to_m(i) - foot * network_step_m - level_start_m) * grade;
      line[i].y = std::clamp(climbed_m, 0.0f, line[i].y);
    }
    line.erase(line.begin(), line.begin() + static_cast<ptrdiff_t>(start));
    return;
  }
}

void raise_expressway(Line& line, float rise_m, const Network& network, const Painting& painting) {
  constexpr float over_water_m = 9;
  std::vector<float> extra_m;
  for (const Vec3 point : line) {
    // Only wide water earns a high bridge.
    const bool open = std::ranges::all_of(four_ways, [&](Int2 way) {
      return painting.area_at(on_map(point) + Vec2{way} * 110.0f) == Ink::Water;
    });
    extra_m.push_back(open ? over_water_m : 0);
  }
  slope_down_from_peaks(extra_m, 0.04f);
  const bool closed = is_closed(line);
  for (size_t i = 0; i < line.size(); ++i) {
    const float from_seam_m = steps_to_m(std::min(i, line.size() - 1 - i));
    line[i].y = rise_m + std::min(extra_m[i], from_seam_m * 0.04f);
  }
  for (int end = 0; end < 2 && !closed; ++end) {
    land_expressway(line, network, painting);
    std::ranges::reverse(line);
  }
}

// From beside the crossing, up alongside the expressway (`way` 1 along it), and in to its
// centreline. `side` is 1 on the left, looking that way. Empty if it does not fit.
Line ramp_beside(const Line& expressway, size_t crossing, int way, float side) {
  constexpr float foot_offset_m = 26;
  constexpr float top_offset_m = 15;
  constexpr int merge_steps = 6;
  constexpr int overshoot_steps = 3;
  const float rise_m = expressway[crossing].y;
  const int top = static_cast<int>((level_start_m + rise_m / grade) / network_step_m) + 3;
  const int last = static_cast<int>(expressway.size()) - 1;
  const auto point = [&](int step) {
    const int index = static_cast<int>(crossing) + step * way;
    return expressway[is_closed(expressway) ? (index + last) % last : std::clamp(index, 0, last)];
  };
  if (last < 4 * top) return {};
  Line ramp;
  for (int step = -overshoot_steps; step <= top + merge_steps; ++step) {
    const Vec2 ahead = on_map(point(step + 1) - point(step - 1));
    if (point(step + 2).y != rise_m || length(ahead) < network_step_m * 1.5f) return {};
    const auto at = static_cast<float>(step);
    const auto top_at = static_cast<float>(top);
    const float offset_m = mix(foot_offset_m, top_offset_m, ease(3, top_at - 2, at)) *
                           lowbeam::ramp(top_at + merge_steps, top_at, at);
    ramp.push_back(
        at_height(on_map(point(step)) + left_of(normalize(ahead)) * (side * offset_m),
                  std::clamp((at * network_step_m - level_start_m) * grade, 0.0f, rise_m)));
  }
  return ramp;
}

// A diamond: a ramp on and a ramp off for each carriageway, or none.
bool lay_interchange(Network& network, const Painting& painting, const Line& expressway,
                     size_t crossing, uint32_t family) {
  LayingRules rules = painted_rules(RoadClass::Ramp);
  rules.family = family;
  rules.allows = [&](Vec3 point) {
    return point.y > passing_rise_m || painting.area_at(on_map(point)) != Ink::Water;
  };
  const auto ramp_ends = [&] {
    const float reach_m = 300 + expressway[crossing].y / grade;  // past the top of any ramp
    int count = 0;
    network.for_each_near(on_map(expressway[crossing]), reach_m, [&](uint32_t node, float) {
      const std::vector<Network::Edge>& edges = network.nodes()[node].edges;
      if (edges.size() == 4 &&
          std::ranges::count(edges, RoadClass::Ramp, &Network::Edge::kind) == 2)
        ++count;
    });
    return count;
  };
  const int ends_before = ramp_ends();
  return network.attempt([&] {
    for (const int way : {1, -1}) {
      for (const float side : {1.0f, -1.0f}) {
        Line ramp = ramp_beside(expressway, crossing, way, side);
        if (side > 0) std::ranges::reverse(ramp);  // traffic on the left comes toward the crossing
        if (ramp.empty() || network.lay(ramp, rules) != 1) return false;
      }
    }
    return ramp_ends() == ends_before + 4;
  });
}

void lay_expressway(Network& network, const Painting& painting, Line line) {
  // It passes over any that is already there.
  float rise_m = expressway_rise_m;
  for (size_t i = 12; i + 12 < line.size(); ++i) {
    network.for_each_near(on_map(line[i]), 2 * network_step_m, [&](uint32_t node, float) {
      const float other_m = network.nodes()[node].position.y;
      if (other_m > 0) rise_m = std::max(rise_m, std::ceil(other_m + passing_rise_m));
    });
  }
  raise_expressway(line, rise_m, network, painting);
  LayingRules rules = painted_rules(RoadClass::Expressway);
  rules.family = network.new_family();
  const std::vector<Network::Crossing> crossings = network.crossings(line);
  network.lay(line, rules);
  std::vector<Vec3> interchanges;
  for (const Network::Crossing& crossing : crossings) {
    const bool crowded = std::ranges::any_of(interchanges, [&](Vec3 other) {
      return distance(other, crossing.position) < interchange_spacing_m;
    });
    const auto index = static_cast<size_t>(std::round(crossing.along));
    if (!crowded && line[index].y == rise_m &&
        lay_interchange(network, painting, line, index, *rules.family)) {
      interchanges.push_back(crossing.position);
    }
  }
}

}  // namespace

Rings lay_painted_roads(Network& network, const Painting& painting) {
  Rings painted;
  const auto lines_in = [&](Ink ink) {
    std::vector<Line> lines;
    for (const std::vector<Vec2>& stroke : trace_strokes(painting, ink)) {
      lines.push_back(line_along(painted.emplace_back(stroke), painting));
    }
    return lines;
  };
  std::vector<Line> avenues = lines_in(Ink::Avenue);
  for (Line& line : avenues) sink_tunnels(line, painting);
  // A tunnel has least freedom, so it goes first.
  std::ranges::stable_partition(avenues, [](const Line& line) {
    return std::ranges::any_of(line, [](Vec3 point) { return point.y < 0; });
  });
  for (const Line& line : avenues) network.lay(line, painted_rules(RoadClass::Avenue));
  for (const Line& line : lines_in(Ink::Expressway)) lay_expressway(network, painting, line);
  for (const Line& line : lines_in(Ink::Street)) {
    network.lay(line, painted_rules(RoadClass::Street));
  }
  return painted;
}

void arch_bridges(Network& network, const Painting& painting) {
  constexpr float highest_m = 7;
  constexpr float arch_grade = 0.055f;
  const std::span<const Network::Node> nodes = network.nodes();
  const auto is_wet = [&](uint32_t node) {
    return nodes[node].position.y == 0 &&
           painting.area_at(on_map(nodes[node].position)) == Ink::Water;
  };
  std::vector<bool> done(nodes.size());
  for (uint32_t start = 0; start < nodes.size(); ++start) {
    if (done[start] || nodes[start].edges.size() != 2 || !is_wet(start)) continue;
    std::vector<uint32_t> span{start};
    done[start] = true;
    for (const Network::Edge& way : nodes[start].edges) {
      for (uint32_t next = way.to; !done[next] && nodes[next].edges.size() == 2 && is_wet(next);) {
        done[next] = true;
        span.push_back(next);
        next = nodes[next].edges[done[nodes[next].edges[0].to] ? 1 : 0].to;
      }
      std::ranges::reverse(span);
    }
    // A parabola, level for a step at each bank.
    if (span.size() < 6) continue;
    const float length_m = steps_to_m(span.size() - 3);
    const float crown_m = std::min(highest_m, arch_grade * length_m / 4);
    for (size_t i = 2; i + 2 < span.size(); ++i) {
      const float share = steps_to_m(i - 1) / length_m;
      network.set_rise(span[i], 4 * crown_m * share * (1 - share));
    }
  }
}

}  // namespace lowbeam
