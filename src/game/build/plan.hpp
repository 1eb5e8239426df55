#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "world/cell_index.hpp"
#include "world/city/built_spec.hpp"
#include "world/world.hpp"

// What a tool would do to a world, worked out before it is done: the same plan is first shown as a
// preview, and then applied to the world's file.
namespace lowbeam::build {

enum class Tool : uint8_t {
  Look,
  Raise,
  Lower,
  Smooth,
  Flatten,
  Flood,
  Drain,
  Road,
  Bridge,
  Move,
  House,
  Station,
  Lamp,
  Woods,
  Clearing,
  Start,
  Checkpoint,
  Remove,
};

// How a tool follows the hand.
enum class Manner : uint8_t {
  None,
  Brush,  // works for as long as it is held down
  Line,   // is dragged along, and works when it is let go
  Spot,   // works where it is let go
};

struct ToolGuide {
  std::string_view name;
  Manner manner;
  std::string_view hint;
};

inline constexpr std::array<ToolGuide, 18> tool_guides{{
    {"Look", Manner::None, "Drag to move about"},
    {"Raise", Manner::Brush, "Hold and drag to raise the ground"},
    {"Lower", Manner::Brush, "Hold and drag to lower the ground"},
    {"Smooth", Manner::Brush, "Rub out bumps and edges"},
    {"Flatten", Manner::Brush, "Drag outward from the height that you want"},
    {"Flood", Manner::Spot, "Choose where the shore should be"},
    {"Drain", Manner::Spot, "Choose the water to take away"},
    {"Draw", Manner::Line, "Drag a road, or set it out point by point"},
    {"Bridge", Manner::Line, "Drag from bank to bank, or over a road"},
    {"Move", Manner::Line, "Drag a road, its end or a junction"},
    {"House", Manner::Spot, "Houses turn to face the nearest road"},
    {"Station", Manner::Spot, "Choose a side of a road"},
    {"Lamp", Manner::Spot, "Lamps come on at dusk"},
    {"Woods", Manner::Line, "Plant a clump, or draw round a wood"},
    {"Clearing", Manner::Line, "Fell a clump, or draw round a clearing"},
    {"Start", Manner::Spot, "Choose the road on which drives begin"},
    {"Checkpoint", Manner::Spot, "Checkpoints along the roads make a race"},
    {"Remove", Manner::Spot, "Choose a road, building, lamp, wood or checkpoint"},
}};

constexpr const ToolGuide& guide_to(Tool tool) { return tool_guides[static_cast<size_t>(tool)]; }

// Each matters to a few tools only.
struct ToolSettings {
  float brush_m = 40;  // its radius
  RoadClass road = RoadClass::Country;
  HouseKind house = HouseKind::House;
  LampKind lamp = LampKind::Street;

  bool operator==(const ToolSettings&) const = default;
};

// One use of a tool.
struct ToolUse {
  Tool tool = Tool::Look;
  std::vector<Vec2> path;  // on the map, from where the hand came down to where it is; never empty
  ToolSettings settings;
  float reach_m = 3;   // how near counts as on a thing; it grows as the camera draws back
  float seconds = 0;   // for which a brush has been held since it last worked
  float height_m = 0;  // of the ground where the hand came down

  bool operator==(const ToolUse&) const = default;
};

// A shape of the preview.
struct Figure {
  enum class Kind : uint8_t {
    Line,
    Thread,  // a fine line
    Area,    // a closed line, with walls if it has a height
    Ribbon,  // pairs of points, left and right
    Pins,    // each point by itself, on a pole if it has a height
    Dashes,  // pairs of points
  };

  Kind kind = Kind::Line;
  std::vector<Vec3> points;
  float height_m = 0;
};

// Why the rules refuse something, in words for the player.
struct Objection {
  std::string reason;
  Vec2 where{0};
};

// The world that it was made for must outlive it.
struct Plan {
  std::string caption;  // what it would do
  std::vector<Figure> figures;
  std::optional<Objection> objection;
  std::function<void(WorldFile&)> apply;  // null where there is nothing to do
  std::optional<MapBox> extent;  // of all that would look different; nothing for everywhere
  size_t bytes = 0;              // of shared data that it would have to copy
  Vec2 end{0};                   // of a road, from which the next may go on

  bool can_apply() const { return apply && !objection; }
};

inline Plan refused(std::string reason, Vec2 where, std::vector<Figure> figures = {}) {
  return {.figures = std::move(figures), .objection = Objection{std::move(reason), where}};
}

Plan plan_use(const World& world, const ToolUse& use);

// Of the road or water at a point, or else of the ground.
float visible_height(const World& world, Vec2 point);
// The tallest of a district's buildings within a distance of a point, or null.
const Building* district_building_at(const World& world, Vec2 point, float within_m);

}  // namespace lowbeam::build
