#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "platform/input.hpp"

// Wheels and pedals agree on nothing: not which axis is which, nor which way it runs, nor where it
// rests. So the player shows each control by moving it.
namespace lowbeam {

// An axis, from -1 to 1, or a button, 0 or 1.
struct Channel {
  std::string name;  // with its device's, and the same on every run
  bool is_axis = false;
  float value = 0;
};

struct Binding {
  std::string channel;  // empty for a control that was left out
  float rest = 0;
  float full = 1;
};

struct WheelControl {
  std::string_view key;  // in the file
  std::string_view prompt;
};

// Those after the axes are in the order of Button.
inline constexpr size_t wheel_axis_count = 3;
inline constexpr std::array<WheelControl, 9> wheel_controls{{
    {"steer", "Turn the wheel left as far as full lock should be, then back. Enter cancels"},
    {"throttle", "Press the throttle right down and let go. Enter skips"},
    {"brake", "Press the brake right down and let go. Enter skips"},
    {"shift_up", "Press the control for a gear up. Enter skips"},
    {"shift_down", "Press the control for a gear down. Enter skips"},
    {"handbrake", "Press the control for the handbrake. Enter skips"},
    {"boost", "Press the control for boost. Enter skips"},
    {"horn", "Press the control for the horn. Enter skips"},
    {"reset", "Press the control for back to the road. Enter skips"},
}};

using WheelMap = std::array<Binding, wheel_controls.size()>;

// Throws InputError.
WheelMap parse_wheel_map(std::string_view json);
std::string wheel_map_json(const WheelMap& map);

// Asks for each control in turn, and binds the channel that goes there and comes back.
class WheelSetup {
 public:
  void watch(std::span<const Channel> channels, float dt_s);
  void skip();

  bool is_over() const { return step_ == wheel_controls.size(); }
  std::string_view prompt() const { return wheel_controls[step_].prompt; }
  // With no steering if it was cancelled.
  const WheelMap& map() const { return map_; }

 private:
  // What one channel has done during this step.
  struct Travel {
    float start;
    float low;
    float high;
    float marked_low;  // as they were when `rising` was last decided
    float marked_high;
    float still_at;
    float still_s = 0;
    bool rising = false;  // whether the end it reached last is the high one

    explicit Travel(float at)
        : start(at), low(at), high(at), marked_low(at), marked_high(at), still_at(at) {}
    void follow(float value, float dt_s);
  };

  std::optional<Binding> shown_by(const Channel& channel, const Travel& travel) const;
  bool is_free(const Binding& binding) const;

  WheelMap map_;
  size_t step_ = 0;
  std::vector<Travel> travels_;
};

// Turns channels into input.
class WheelReader {
 public:
  explicit WheelReader(WheelMap map = {}) : map_(std::move(map)) {}
  void read(std::span<const Channel> channels, Input& input);
  const WheelMap& map() const { return map_; }

 private:
  float share(std::span<const Channel> channels, size_t control);

  WheelMap map_;
  // Some pedals report the middle or the far end until they first move, so each control counts only
  // once it has been seen at rest.
  std::array<bool, wheel_controls.size()> seen_at_rest_{};
  std::optional<float> last_turn_;
};

}  // namespace lowbeam
