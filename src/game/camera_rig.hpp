#pragma once

#include <array>
#include <string_view>

#include "sim/simulation.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

// The first `driving_views` are for playing and the rest for pictures.
enum class View : uint8_t { Chase, Bonnet, Front, Rear, Side, Verge, Above };
inline constexpr size_t driving_views = 2;
inline constexpr std::array<std::string_view, 7> view_names{"chase", "bonnet", "front", "rear",
                                                            "side",  "verge",  "above"};

// Follows the car. It reads the simulation and never changes it.
class CameraRig {
 public:
  Camera follow(View view, const CarSnapshot& car, const Simulation& simulation, float dt_s);

 private:
  Camera chase(const CarSnapshot& car, const Simulation& simulation, float dt_s);

  Vec3 last_position_{INFINITY};
  float yaw_rad_ = 0;
  float slope_ = 0;
  float height_m_ = 0;
  float speed_m_s_ = 0;
  float boom_share_ = 1;
};

}  // namespace lowbeam
