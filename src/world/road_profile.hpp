#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lowbeam {

enum class RoadClass : uint8_t { Country, Street, Avenue, Expressway, Ramp };
inline constexpr std::array<std::string_view, 5> road_class_names{"country", "street", "avenue",
                                                                  "expressway", "ramp"};

inline constexpr float kerb_height_m = 0.12f;

// A road in cross-section. From the middle outward: the median, lanes, a margin of asphalt, then
// a kerb and pavement on the ground, or a barrier or wall on any other level.
struct RoadProfile {
  RoadClass kind = RoadClass::Country;
  uint8_t lanes_forward = 1;
  uint8_t lanes_back = 1;  // none on a one-way road
  float lane_m = 4.3f;
  float median_m = 0;  // painted, but for an expressway's, which carries a barrier
  float margin_m = 0;
  float pavement_m = 0;
  float speed_limit_m_s = 25;

  // `direction` is 1 along the road and -1 against it.
  int lanes(int direction) const { return direction > 0 ? lanes_forward : lanes_back; }
  bool is_one_way() const { return lanes_back == 0; }
  bool is_urban() const { return kind != RoadClass::Country; }
  // An alley or a drive: two cars could hardly pass, so it has no paint and no traffic.
  bool is_narrow() const { return lane_m < 2.5f; }
  // From the centreline to the asphalt's edge.
  float half_width_m() const {
    return (static_cast<float>(lanes_forward + lanes_back) * lane_m + median_m) / 2 + margin_m;
  }
  // How far a lane's centre is from the centreline, toward its own kerb. Lane 0 is next to that.
  float lane_offset_m(int lane) const {
    return half_width_m() - margin_m - (static_cast<float>(lane) + 0.5f) * lane_m;
  }

  bool operator==(const RoadProfile&) const = default;
};

inline constexpr std::array<RoadProfile, 5> default_profiles{
    {{},
     {RoadClass::Street, 1, 1, 3.3f, 0, 0.7f, 3.2f, 40 / 3.6f},
     {RoadClass::Avenue, 2, 2, 3.3f, 0.6f, 0.6f, 4.5f, 60 / 3.6f},
     {RoadClass::Expressway, 2, 2, 3.6f, 1.6f, 1.2f, 0, 100 / 3.6f},
     {RoadClass::Ramp, 1, 0, 4.2f, 0, 1.1f, 0, 60 / 3.6f}}};

constexpr const RoadProfile& default_profile(RoadClass kind) {
  return default_profiles[static_cast<size_t>(kind)];
}

}  // namespace lowbeam
