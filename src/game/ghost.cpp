#include "game/ghost.hpp"

#include <array>

#include "core/packed_numbers.hpp"
#include "sim/clock.hpp"

namespace lowbeam {
namespace {

constexpr uint32_t steps_per_pose = steps_per_second / 5;
constexpr size_t max_poses =
    size_t{5} * 60 * 15;  // a quarter of an hour, so that a save stays small
constexpr float parts_per_metre = 50;
constexpr float parts_per_turn = 400;  // of a quaternion's unit
constexpr float leap_m = 40;           // no car goes so far between poses, unless it is reset

using Parts = std::array<int32_t, 7>;
constexpr int32_t max_parts = 1 << 24;

Parts parts_of(const Pose& pose) {
  const glm::ivec3 place = glm::round(pose.position * parts_per_metre);
  const Quat& turn = pose.rotation;
  const glm::ivec4 facing = glm::round(Vec4{turn.w, turn.x, turn.y, turn.z} * parts_per_turn);
  return {place.x, place.y, place.z, facing[0], facing[1], facing[2], facing[3]};
}

Pose pose_of(const Parts& parts) {
  const Vec4 turn{parts[3], parts[4], parts[5], parts[6]};
  return {Vec3{parts[0], parts[1], parts[2]} / parts_per_metre,
          normalize(Quat{turn[0], turn[1], turn[2], turn[3]})};
}

// Only the error of this guess is stored, which is mostly one letter.
struct SteadyMotion {
  Parts last{};
  Parts before{};

  int32_t guess(size_t i) const { return 2 * last[i] - before[i]; }
  void follow(const Parts& parts) {
    before = last;
    last = parts;
  }
};

}  // namespace

std::string Ghost::packed() const {
  std::string text;
  SteadyMotion motion;
  for (const Pose& pose : poses_) {
    const Parts parts = parts_of(pose);
    for (size_t i = 0; i < parts.size(); ++i) pack_number(text, parts[i] - motion.guess(i));
    motion.follow(parts);
  }
  return text;
}

Ghost Ghost::unpack(std::string_view text) {
  Ghost ghost;
  SteadyMotion motion;
  for (Unpacker numbers(text); !numbers.is_done() && ghost.poses_.size() < max_poses;) {
    Parts parts{};
    for (size_t i = 0; i < parts.size(); ++i) {
      const int32_t guess = motion.guess(i);
      parts[i] = guess + numbers.next(-max_parts - guess, max_parts - guess);
    }
    motion.follow(parts);
    ghost.poses_.push_back(pose_of(parts));
  }
  return ghost;
}

void Ghost::record(uint32_t step, const Pose& pose) {
  if (step % steps_per_pose != 0 || step / steps_per_pose >= max_poses) return;
  poses_.reserve(max_poses);
  poses_.resize(step / steps_per_pose, pose);
  poses_.push_back(pose);
}

std::optional<Pose> Ghost::at(double step) const {
  const auto index = static_cast<size_t>(step / steps_per_pose);
  if (index + 1 >= poses_.size()) return std::nullopt;
  const auto share = static_cast<float>(step / steps_per_pose - static_cast<double>(index));
  const Pose& from = poses_[index];
  const Pose& to = poses_[index + 1];
  const Vec3 stride = to.position - from.position;
  if (length(stride) > leap_m) return from;
  // A Catmull-Rom curve, as the straight line plus the bow that the strides either side give it.
  const auto bow = [&](Vec3 other) {
    return length(other) > leap_m ? Vec3{0} : (other - stride) / 2.0f;
  };
  const Vec3 before = bow(from.position - poses_[std::max<size_t>(index, 1) - 1].position);
  const Vec3 after = bow(poses_[std::min(index + 2, poses_.size() - 1)].position - to.position);
  Pose pose = blend(from, to, share);
  pose.position += (before * (1 - share) - after * share) * (share * (1 - share));
  return pose;
}

}  // namespace lowbeam
