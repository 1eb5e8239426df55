#pragma once

#include <span>
#include <string_view>

#include "world/ground.hpp"

// Where things may stand. Woods, houses and the build mode all ask these.
namespace lowbeam {

struct World;

enum class Refusal : uint8_t { None, OffMap, Water, Slope, Road, Overlap };

// For the player, such as "It would stand in water".
std::string_view reason_for(Refusal refusal);

struct StandRules {
  float max_slope = 0.45f;  // rise over run
  float from_road_m = 1;    // beyond the asphalt and any pavement
  float above_water_m = 0.3f;
  float from_pavement_m = INFINITY;  // if less will do there
};

struct Stand {
  Refusal refusal = Refusal::None;
  float floor_m = 0;  // the highest ground under it
  float base_m = 0;   // the lowest, which a plinth must reach
};

// For something thin, where `there` is `ground.at(spot)`. These know water, slopes, roads and
// sites, but not buildings, so they can be asked while a world is being built.
Refusal refusal_at(const Ground& ground, Vec2 spot, const GroundPoint& there,
                   const StandRules& rules = {});
// The same but for the slope, which costs most.
Refusal refusal_by_place(const Ground& ground, Vec2 spot, const GroundPoint& there,
                         const StandRules& rules);
// The heights are given whatever the refusal.
Stand stand_on(const Ground& ground, std::span<const Vec2> outline, const StandRules& rules = {});
Stand stand_on(const Ground& ground, const Rectangle& footprint, const StandRules& rules = {});

// Those rules, and also the map's edge and the buildings.
Refusal why_not(const World& world, const Rectangle& footprint, const StandRules& rules = {});
Refusal why_not(const World& world, Vec2 spot, const StandRules& rules = {});

}  // namespace lowbeam
