#include "sim/manoeuvre.hpp"

#include <array>

#include "sim/assists.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

constexpr float stride_m = 0.4f;
constexpr float clearance_m = 0.18f;
constexpr float walking_m_s = 3;
constexpr float overhang_m = 1.1f;  // of a bumper past the asphalt
constexpr uint32_t steps_per_look = 4;

using Outline = std::array<Vec3, 4>;  // on the road: the leading corners, then the trailing

// The car, rolled on along an arc in the plane that it stands on.
class Roll {
 public:
  Roll(const Simulation& simulation, float steer, float way, float margin_m)
      : simulation_(simulation), spec_(simulation.car_spec()), way_(way) {
    const float speed_m_s = simulation.state().car.local_velocity().z;
    curvature_ = exact::tan(std::clamp(steer, -1.0f, 1.0f) * steering_range_rad(spec_, speed_m_s)) /
                 spec_.shape.wheelbase_m;
    for (const Vec3 point : spec_.shape.hull) {
      half_width_m_ = std::max(half_width_m_, point.x + margin_m);
      ends_m_ = {std::max(ends_m_.x, point.z + margin_m), std::min(ends_m_.y, point.z - margin_m)};
    }
    if (way < 0) std::swap(ends_m_.x, ends_m_.y);
  }

  // How far it gets before `is_stopped(outline)`; infinite if past `reach_m`.
  float room_m(float reach_m, const auto& is_stopped) const {
    for (int i = 1; static_cast<float>(i) * stride_m <= reach_m; ++i) {
      const float gone_m = static_cast<float>(i) * stride_m;
      if (is_stopped(after(gone_m))) return gone_m - stride_m;
    }
    return INFINITY;
  }

  Outline after(float gone_m) const {
    const float turn_rad = curvature_ * gone_m * way_;
    const Vec2 forward = direction_of(turn_rad);
    const float axle_m = spec_.shape.wheelbase_m / 2;
    const Vec2 middle =
        Vec2{0, -axle_m} + direction_of(turn_rad / 2) * (gone_m * way_) + forward * axle_m;
    const auto corner = [&](float side, float along_m) {
      const Vec2 local = middle + left_of(forward) * (side * half_width_m_) + forward * along_m;
      return simulation_.state().car.body.pose.to_world(at_height(local, 0) - spec_.centre_of_mass);
    };
    return {corner(1, ends_m_.x), corner(-1, ends_m_.x), corner(-1, ends_m_.y),
            corner(1, ends_m_.y)};
  }

 private:
  const Simulation& simulation_;
  const CarSpec& spec_;
  float way_;
  float curvature_ = 0;
  float half_width_m_ = 0;
  Vec2 ends_m_{0};  // leading, trailing
};

// Along one flank, across the leading end and back down the other, at the height of a bumper.
bool touches_scenery(const Simulation& simulation, const Outline& outline) {
  constexpr Vec3 bumper_m{0, 0.45f, 0};
  for (size_t i = 0; i < 3; ++i) {
    const Vec3 from = outline[(i + 3) % 4];
    const Vec3 span = outline[i] - from;
    if (simulation.physics().cast_ray(from + bumper_m, normalize(span), length(span))) return true;
  }
  return false;
}

bool touches_traffic(const Simulation& simulation, const Outline& outline, float gap_m) {
  const Vec2 middle = on_map(outline[0] + outline[1]) / 2.0f;
  const Vec2 onward = normalize(on_map(outline[0] - outline[3]));
  const Rectangle end{
      middle - onward, onward, {distance(outline[0], outline[1]) / 2 + 0.1f, 1 + gap_m}};
  const Fleet& fleet = simulation.traffic().fleet();
  return std::ranges::any_of(fleet.near_cars(), [&](uint32_t i) {
    if (length_squared(fleet.car(i).spot - middle) > square(12)) return false;
    const RoadUser other = fleet.road_user(i);
    return other.is_level_with(outline[0]) && other.footprint.overlaps(end);
  });
}

// A corner that is off the asphalt already may come no further off.
bool leaves_road(const World& world, const Outline& start, const Outline& outline, float past_m) {
  constexpr float step_m = 0.3f;
  const auto off_m = [&](Vec3 point) { return world.roads().asphalt_distance(point, 8); };
  for (size_t i = 0; i < 2; ++i) {
    const float corner_m = off_m(outline[i]);
    if (corner_m > 0 &&
        (std::abs(footing_height(world.ground, outline[i]) - outline[i].y) > step_m ||
         corner_m > std::max(past_m, off_m(start[i])))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Opening find_opening(const Simulation& simulation, float steer) {
  const float speed_m_s = simulation.state().car.local_velocity().z;
  const float reach_m = std::min(1.7f + 0.45f * speed_m_s, 4.1f);
  Opening best{steer, -1};
  for (const float change : {0.0f, 0.25f, -0.25f, 0.55f, -0.55f, 0.9f, -0.9f}) {
    Opening tried{std::clamp(steer + change, -1.0f, 1.0f)};
    const Roll roll(simulation, tried.steer, 1, clearance_m);
    tried.room_m = roll.room_m(reach_m, [&](const Outline& it) {
      tried.is_by_traffic = touches_traffic(simulation, it, 0.3f);
      return tried.is_by_traffic || touches_scenery(simulation, it);
    });
    if (tried.room_m > best.room_m) best = tried;
    // It slows before it swerves, since a swerve at speed can lead into worse.
    if (tried.room_m == INFINITY || speed_m_s > walking_m_s + 0.5f) break;
  }
  return best;
}

std::optional<Controls> Manoeuvre::drive(const Simulation& simulation, float bearing_rad) {
  const CarState& car = simulation.state().car;
  const float speed_m_s = car.local_velocity().z * way_;
  const float steer = side_ * way_;
  const bool looks = steps_++ % steps_per_look == 0;
  rolled_m_ += speed_m_s * step_s;
  if (looks) {
    // Each move that gets nowhere makes it bolder.
    const auto boldness = static_cast<float>(std::min(cramped_, 4));
    const Roll roll(simulation, steer, way_, clearance_m - 0.05f * boldness);
    const Outline start = roll.after(0);
    room_m_ = roll.room_m(2.5f, [&](const Outline& it) {
      return touches_scenery(simulation, it) || touches_traffic(simulation, it, 0.7f) ||
             leaves_road(simulation.world(), start, it, overhang_m + 0.5f * boldness);
    });
  }
  const float left_rad = std::abs(bearing_rad) > 2 ? pi : bearing_rad * side_;
  if (way_ > 0 ? left_rad < 0.5f : left_rad < 0.75f && rolled_m_ > 1.2f) return std::nullopt;
  stalled_s_ = speed_m_s < 0.2f ? stalled_s_ + step_s : 0;
  if ((looks && room_m_ < stride_m && speed_m_s < 0.3f) || stalled_s_ > 2.5f) {
    cramped_ = rolled_m_ < stride_m ? cramped_ + 1 : 0;
    way_ = -way_;
    rolled_m_ = stalled_s_ = 0;
    steps_ = 0;
    return Controls{.steer = -steer};
  }
  // It barely moves until the wheels have swung over.
  const float wanted_m_s =
      std::min(std::sqrt(5 * room_m_), car.steering * steer > 0.6f ? walking_m_s : 0.5f);
  const float climb = std::max(0.0f, 3 * car.body.pose.forward().y * way_) + 0.4f * stalled_s_;
  const float go =
      speed_m_s > wanted_m_s ? 0 : saturate(0.06f + 0.25f * (wanted_m_s - speed_m_s) + climb);
  const float stop = speed_m_s > std::max(wanted_m_s, 0.25f) + 0.05f ? 0.7f : 0;
  return Controls{.steer = steer, .throttle = way_ > 0 ? go : stop, .brake = way_ > 0 ? stop : go};
}

}  // namespace lowbeam
