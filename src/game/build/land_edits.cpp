#include "game/build/land_edits.hpp"

#include <format>

#include "core/noise.hpp"
#include "game/build/contours.hpp"
#include "game/build/figures.hpp"
#include "game/build/standing_things.hpp"
#include "world/city/outline.hpp"
#include "world/file_parts.hpp"
#include "world/land.hpp"

namespace lowbeam::build {
namespace {

constexpr std::string_view city_is_flat = "A city of districts keeps its own land and water";
constexpr float lift_per_s = 0.25f;  // at the brush's middle, as a share of its radius
constexpr float settling_s = 0.22f;

// How long the brush dwelt on each node. Points are set along the path, so a fast hand leaves no
// gaps.
NodeValues dwell_times(const HeightGrid& grid, const ToolUse& use, const MapBox& box) {
  const GridFrame& frame = grid.frame();
  const float radius_m = use.settings.brush_m;
  const auto node_at = [&](Vec2 point) {
    return glm::clamp(Int2{glm::round((point - frame.corner_m) / frame.cell_m)}, Int2{0},
                      frame.size - 1);
  };
  std::vector<Vec2> dabs{use.path.back()};
  for (size_t i = use.path.size() - 1; i > 0; --i) {
    const int steps = 1 + static_cast<int>(distance(use.path[i - 1], use.path[i]) / (radius_m / 3));
    for (int step = 1; step <= steps; ++step) {
      const Vec2 dab = mix(use.path[i], use.path[i - 1], ratio(step, steps));
      if (distance(dab, dabs.back()) > radius_m / 6) dabs.push_back(dab);
    }
  }
  // A moving brush still does a fair share of what a resting one would.
  const float each_s = use.seconds / std::sqrt(static_cast<float>(dabs.size()));
  NodeValues times(node_at(box.low), node_at(box.high));
  for (const Vec2 dab : dabs) {
    for_each_cell(node_at(dab - radius_m), node_at(dab + radius_m), [&](Int2 node) {
      times.at(node) += each_s * ease(radius_m, 0, distance(grid.position_of(node), dab));
    });
  }
  return times;
}

void sculpt(const World& world, const ToolUse& use, const MapBox& box, HeightGrid& grid) {
  if (grid.empty()) grid = HeightGrid::for_sculpting(world.file.size_m);
  NodeValues times = dwell_times(grid, use, box);
  const float radius_m = use.settings.brush_m;
  const int reach = std::max(1, static_cast<int>(radius_m / 5 / grid.frame().cell_m.x));
  const bool lifts = use.tool == Tool::Raise || use.tool == Tool::Lower;
  NodeValues heights =
      lifts ? NodeValues(Int2{0}, Int2{-1}) : NodeValues(times.low - reach, times.high() + reach);
  for_each_cell(heights.low, heights.high(), [&](Int2 node) {
    heights.at(node) = world.ground.land().natural_height(grid.position_of(node));
  });
  const auto change_at = [&](Int2 node, float dwelt_s) {
    if (lifts) {
      // A little unevenness makes a hill of what would be a dome.
      const float grain = 1 + 0.22f * noise(3, grid.position_of(node) / (radius_m * 0.9f));
      return (use.tool == Tool::Raise ? lift_per_s : -lift_per_s) * radius_m * dwelt_s * grain;
    }
    float wanted_m = use.height_m;
    if (use.tool == Tool::Smooth) {
      wanted_m = 0;
      for (const int stride : {1, reach}) {
        for_each_cell(Int2{-1}, Int2{1},
                      [&](Int2 way) { wanted_m += heights.at(node + way * stride) / 18; });
      }
    }
    return (wanted_m - heights.at(node)) * lag_share(dwelt_s, settling_s);
  };
  for_each_cell(times.low, times.high(), [&](Int2 node) {
    if (times.at(node) > 0) {
      grid.set_height(node, grid.height_at_node(node) + change_at(node, times.at(node)));
    }
  });
}

// A net over the ground within a circle, by which its shape can be read from above.
void add_net(const World& world, Vec2 centre, float radius_m, Plan& plan) {
  constexpr int lines = 3;  // on each side of the middle
  constexpr int steps = 14;
  for (const Vec2 along : {Vec2{1, 0}, Vec2{0, 1}}) {
    for (int line = -lines; line <= lines; ++line) {
      const float aside = ratio(line, lines + 0.7f);
      const Vec2 middle = centre + left_of(along) * (aside * radius_m);
      const Vec2 half = along * (std::sqrt(1 - square(aside)) * radius_m);
      Figure& thread = plan.figures.emplace_back(Figure{Figure::Kind::Thread});
      for (int step = 0; step <= steps; ++step) {
        thread.points.push_back(on_surface(world, middle + half * (ratio(2 * step, steps) - 1)));
      }
    }
  }
}

std::vector<Vec2> outline_for(const ToolUse& use) {
  const float spacing_m = std::max(8.0f, use.reach_m);
  std::vector<Vec2> ring;
  for (const Vec2 point : use.path) {
    if (ring.empty() || distance(point, ring.back()) > spacing_m) ring.push_back(point);
  }
  if (ring.size() >= 3 && std::abs(area_of(ring)) > 6 * square(spacing_m)) return ring;
  const Vec2 centre = use.path.back();
  ring = circle_round(centre, use.settings.brush_m, 20);
  for (Vec2& point : ring) {
    point = mix(centre, point, 1 + 0.2f * noise(5, point / (use.settings.brush_m * 1.3f)));
  }
  return ring;
}

bool is_off_map(const World& world, Vec2 point) {
  return Rectangle{.half_m = world.file.size_m / 2.0f}.edge_distance(point) > 0;
}

}  // namespace

Plan plan_brush(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  const float radius_m = use.settings.brush_m;
  Plan plan{
      .figures = {draped_area(world, circle_round(hand, radius_m, 36)), pin_at(world, hand, 0)}};
  if (world.has_city()) plan.objection = {std::string(city_is_flat), hand};
  if (is_off_map(world, hand)) plan.objection = {"That is off the map", hand};
  if (use.seconds == 0) {
    add_net(world, hand, radius_m, plan);
    return plan;
  }
  MapBox box;
  for (const Vec2 point : use.path) box.hold(point, radius_m);
  plan.apply = [&world, use, box](WorldFile& file) { sculpt(world, use, box, file.land.sculpt); };
  constexpr float spline_reach_m = 16;
  constexpr float block_m = 256;  // the grid is copied in blocks of 8 KiB
  plan.extent = {box.low - spline_reach_m, box.high + spline_reach_m};
  const Int2 blocks = cell_of(box.high, block_m) - cell_of(box.low, block_m) + 2;
  plan.bytes = size_t{8192} * blocks.x * blocks.y;
  return plan;
}

Plan plan_flood(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  if (world.has_city()) return refused(std::string(city_is_flat), hand);
  // A little under the ground, so that level land is left dry.
  const float level_m = std::floor(world.ground.hill_height(hand) * 10 - 5) / 10;
  Plan plan{.caption = std::format("Water up to {:.1f} m", level_m),
            .figures = {Contours(world, hand, std::max(100.0f, 45 * use.reach_m)).at(level_m),
                        pin_at(world, hand, 0)},
            .objection = check_flood(world, level_m)};
  if (level_m != world.file.water.level_m) {
    plan.apply = [level_m](WorldFile& file) { file.water.level_m = level_m; };
  }
  return plan;
}

Plan plan_drain(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  if (world.has_city()) return refused(std::string(city_is_flat), hand);
  const GroundPoint there = world.ground.at(hand);
  if (there.depth_m() <= 0) return refused("There is no water here", hand);
  const WaterSpec& water = world.file.water;
  Plan plan{.figures = {pin_at(world, hand, 0)}};
  for (ptrdiff_t i = 0; i < std::ssize(water.lakes); ++i) {
    if (edge_distance(water.lakes[i].outline, hand) > 0) continue;
    plan.caption = "Take away this lake";
    plan.apply = [i](WorldFile& file) { file.water.lakes.erase(file.water.lakes.begin() + i); };
    return plan;
  }
  if (water.level_m && (water.rivers.empty() || there.water_m < *water.level_m + 0.05f)) {
    plan.caption = "Drain all the water at this level";
    plan.apply = [](WorldFile& file) {
      file.water.level_m.reset();
      file.water.sea.clear();
    };
  } else if (!water.rivers.empty()) {
    const auto remoteness = [&](const RiverSpec& river) {
      float least_m = INFINITY;
      for (size_t i = 1; i < river.points.size(); ++i) {
        least_m =
            std::min(least_m, distance_to_segment(hand, river.points[i - 1], river.points[i]));
      }
      return least_m;
    };
    const auto i = std::ranges::min_element(water.rivers, {}, remoteness) - water.rivers.begin();
    plan.caption = "Take away this river";
    plan.apply = [i](WorldFile& file) { file.water.rivers.erase(file.water.rivers.begin() + i); };
  }
  return plan;
}

Plan plan_woods(const World& world, const ToolUse& use) {
  const Vec2 hand = use.path.back();
  std::vector<Vec2> ring = outline_for(use);
  Plan plan;
  MapBox& box = plan.extent.emplace();
  for (Vec2& point : ring) {
    const Vec2 half_m = glm::floor(world.file.size_m / 2.0f);
    point = glm::clamp(rounded(point), -half_m, half_m);
    box.hold(point, far_from_edge_m);
  }
  plan.figures = {draped_area(world, ring)};
  const auto is_wet = [&](Vec2 point) { return world.ground.at(point).depth_m() > 0; };
  if (world.has_city()) {
    plan.objection = {"A city of districts plants its own parks", hand};
  } else if (is_off_map(world, hand)) {
    plan.objection = {"That is off the map", hand};
  } else if (is_wet((box.low + box.high) / 2.0f) && std::ranges::all_of(ring, is_wet)) {
    plan.objection = {"Trees do not grow in water", hand};
  } else if (world.file.woods.patches.size() >= max_patches) {
    plan.objection = {"This world has all the woods that it can hold", hand};
  }
  const WoodsPatch patch{{ring}, use.tool == Tool::Woods ? 1.0f : 0.0f};
  plan.apply = [patch](WorldFile& file) { file.woods.patches.push_back(patch); };
  return plan;
}

}  // namespace lowbeam::build
