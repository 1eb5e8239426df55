#include "platform/wheel_map.hpp"

#include <format>

#include "core/json_reader.hpp"

namespace lowbeam {
namespace {

constexpr size_t steering = 0;
constexpr float least_lock = 0.1f;  // 45 degrees of a 900 degree wheel
constexpr float least_press = 0.4f;
constexpr float tremor = 0.03f;
constexpr float settling_s = 0.25f;

const Channel* find_channel(std::span<const Channel> channels, const Binding& binding) {
  const auto found = std::ranges::find(channels, binding.channel, &Channel::name);
  return found == channels.end() ? nullptr : &*found;
}

}  // namespace

WheelMap parse_wheel_map(std::string_view json) {
  const JsonValue file = JsonValue::parse(json);
  WheelMap map;
  for (size_t i = 0; i < map.size(); ++i) {
    const std::optional<JsonValue> control = file.find(wheel_controls[i].key);
    if (!control) continue;
    control->allow_keys({"channel", "rest", "full"});
    map[i] = {(*control)["channel"].text(100), (*control)["rest"].number(-1, 1),
              (*control)["full"].number(-1, 1)};
    if (map[i].full == map[i].rest) control->refuse("rest and full are the same");
  }
  return map;
}

std::string wheel_map_json(const WheelMap& map) {
  std::string lines;
  for (size_t i = 0; i < map.size(); ++i) {
    if (map[i].channel.empty()) continue;
    lines += std::format(R"({}  "{}": {{"channel": "{}", "rest": {}, "full": {}}})",
                         lines.empty() ? "" : ",\n", wheel_controls[i].key, map[i].channel,
                         map[i].rest, map[i].full);
  }
  return "{\n" + lines + "\n}\n";
}

void WheelSetup::Travel::follow(float value, float dt_s) {
  constexpr float deliberate = 0.08f;
  low = std::min(low, value);
  high = std::max(high, value);
  if (high > marked_high + deliberate || low < marked_low - deliberate) {
    rising = high > marked_high + deliberate;
    marked_low = low;
    marked_high = high;
  }
  still_s += dt_s;
  if (std::abs(value - still_at) > tremor) {
    still_at = value;
    still_s = 0;
  }
}

std::optional<Binding> WheelSetup::shown_by(const Channel& channel, const Travel& travel) const {
  if (channel.is_axis ? travel.still_s < settling_s : step_ < wheel_axis_count) return std::nullopt;
  if (step_ == steering) {
    // Straight ahead is the axis's own zero. The wheel may begin anywhere, and swing back past it.
    const auto reached = [&](float end) { return std::abs(end - travel.start) > tremor ? end : 0; };
    const float lock = std::ranges::max({reached(travel.low), reached(travel.high)}, {}, square);
    // A pedal, unlike a wheel, goes back to an end.
    if (std::abs(lock) < least_lock || std::abs(channel.value) > std::abs(lock) / 2) {
      return std::nullopt;
    }
    return Binding{channel.name, 0, lock};
  }
  const float full = travel.rising ? travel.high : travel.low;
  const float rest = travel.rising ? travel.low : travel.high;
  const float stroke = travel.high - travel.low;
  if (stroke < least_press || std::abs(channel.value - rest) > 0.1f * stroke) return std::nullopt;
  return Binding{channel.name, channel.value, full};
}

// Two pedals may share an axis, if they move it opposite ways.
bool WheelSetup::is_free(const Binding& binding) const {
  const auto clashes = [&](const Binding& other) {
    return other.channel == binding.channel &&
           (other.full > other.rest) == (binding.full > binding.rest);
  };
  return binding.channel != map_[steering].channel && std::ranges::none_of(map_, clashes);
}

void WheelSetup::watch(std::span<const Channel> channels, float dt_s) {
  if (travels_.size() != channels.size()) {
    travels_.clear();
    for (const Channel& channel : channels) travels_.emplace_back(channel.value);
  }
  for (size_t i = 0; i < channels.size(); ++i) {
    travels_[i].follow(channels[i].value, dt_s);
    const std::optional<Binding> binding = shown_by(channels[i], travels_[i]);
    if (!binding) continue;
    travels_[i] = Travel(channels[i].value);
    if (!is_free(*binding)) continue;
    map_[step_++] = *binding;
    travels_.clear();
    return;
  }
}

void WheelSetup::skip() {
  step_ = step_ == steering ? wheel_controls.size() : step_ + 1;
  travels_.clear();
}

float WheelReader::share(std::span<const Channel> channels, size_t control) {
  constexpr float slack = 0.02f;  // a pedal's spring never brings it back to quite the same place
  const Binding& binding = map_[control];
  const Channel* channel = find_channel(channels, binding);
  const float pressed = channel == nullptr ? 0 : ramp(binding.rest, binding.full, channel->value);
  seen_at_rest_[control] = channel != nullptr && (seen_at_rest_[control] || pressed < 5 * slack);
  if (!seen_at_rest_[control]) return 0;
  // Nothing within the slack, and the true share from twice that on.
  return std::min(pressed, std::max(0.0f, 2 * (pressed - slack)));
}

void WheelReader::read(std::span<const Channel> channels, Input& input) {
  constexpr float deliberate_turn = 0.02f;
  WheelInput& wheel = input.wheel;
  wheel.throttle = share(channels, 1);
  wheel.brake = share(channels, 2);
  for (size_t control = wheel_axis_count; control < map_.size(); ++control) {
    const size_t button = static_cast<size_t>(Button::WheelShiftUp) + control - wheel_axis_count;
    input.set(static_cast<Button>(button), share(channels, control) > 0.5f);
  }
  const Binding& binding = map_[steering];
  const Channel* channel = find_channel(channels, binding);
  if (channel == nullptr) {
    wheel.steer = 0;
    wheel.steers = false;
    last_turn_.reset();
    return;
  }
  wheel.steer =
      std::clamp((channel->value - binding.rest) / (binding.full - binding.rest), -1.0f, 1.0f);
  if (!last_turn_) last_turn_ = wheel.steer;
  if (std::abs(wheel.steer - *last_turn_) > deliberate_turn) {
    last_turn_ = wheel.steer;
    wheel.turned = wheel.steers = true;
  }
  if (wheel.throttle > 0.2f) wheel.steers = true;
}

}  // namespace lowbeam
