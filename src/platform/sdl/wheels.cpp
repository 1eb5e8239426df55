#include "platform/sdl/wheels.hpp"

#include <format>
#include <fstream>
#include <iostream>
#include <utility>

#include <SDL3/SDL.h>

#include "core/error.hpp"
#include "platform/native_files.hpp"

namespace lowbeam {
namespace {

// A force lapses after this, so a stalled game cannot leave a strong wheel pulling.
constexpr uint32_t feedback_ms = 300;
constexpr float news_s = 4;
constexpr size_t max_file_bytes = 64 << 10;

std::string name_of(SDL_Joystick* device) {
  std::array<char, 33> text{};
  SDL_GUIDToString(SDL_GetJoystickGUID(device), text.data(), text.size());
  return text.data();
}

// On the steering axis, a positive level pulls to the left.
SDL_HapticEffect constant_force(float share) {
  return {
      .constant = {.type = SDL_HAPTIC_CONSTANT,
                   .direction = {.type = SDL_HAPTIC_STEERING_AXIS},
                   .length = feedback_ms,
                   .level = static_cast<Sint16>(std::clamp(share, -1.0f, 1.0f) * SDL_MAX_SINT16)}};
}

WheelMap load_map(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return {};
  std::string text(max_file_bytes, '\0');
  file.read(text.data(), max_file_bytes);
  text.resize(file.gcount());
  try {
    if (text.size() == max_file_bytes) throw InputError("larger than the limit of 64 KiB");
    return parse_wheel_map(text);
  } catch (const InputError& error) {
    throw InputError("{}: {}. Delete it to set the wheel up again", path.string(), error.what());
  }
}

}  // namespace

void rumble(SDL_Joystick* device, const Feedback& feedback) {
  const auto strength = [](float share) {
    return static_cast<Uint16>(saturate(share) * SDL_MAX_UINT16);
  };
  SDL_RumbleJoystick(device, strength(feedback.heavy_rumble), strength(feedback.light_rumble),
                     feedback_ms);
}

Wheels::Wheels(std::filesystem::path file) : file_(std::move(file)), reader_(load_map(file_)) {}

Wheels::~Wheels() {
  close_motor();
  for (SDL_Joystick* device : devices_) SDL_CloseJoystick(device);
}

bool Wheels::takes(uint32_t joystick) {
  return SDL_GetJoystickTypeForID(joystick) == SDL_JOYSTICK_TYPE_WHEEL || !SDL_IsGamepad(joystick);
}

void Wheels::add(uint32_t joystick) {
  SDL_Joystick* device = SDL_OpenJoystick(joystick);
  if (device == nullptr) return;
  devices_.push_back(device);
  list_channels();
  open_motor();
  if (steering_device_ == nullptr && SDL_GetJoystickType(device) == SDL_JOYSTICK_TYPE_WHEEL) {
    set_up();
  }
  // Pedals can pass for a wheel, and be found before it.
  if (device == steering_device_) setup_.reset();
}

void Wheels::remove(uint32_t joystick) {
  const auto found = std::ranges::find(devices_, joystick, SDL_GetJoystickID);
  if (found == devices_.end()) return;
  if (*found == steering_device_) close_motor();
  SDL_CloseJoystick(*found);
  devices_.erase(found);
  list_channels();
  if (devices_.empty()) setup_.reset();
}

void Wheels::set_up() {
  if (devices_.empty()) {
    news_ = "No wheel is plugged in";
    news_left_s_ = news_s;
  } else {
    setup_.emplace();
  }
}

void Wheels::list_channels() {
  channels_.clear();
  for (SDL_Joystick* device : devices_) {
    for (int i = 0; i < SDL_GetNumJoystickAxes(device); ++i) {
      channels_.push_back({std::format("{} axis {}", name_of(device), i), true});
    }
    for (int i = 0; i < SDL_GetNumJoystickButtons(device); ++i) {
      channels_.push_back({std::format("{} button {}", name_of(device), i), false});
    }
  }
}

void Wheels::open_motor() {
  const auto found = std::ranges::find_if(devices_, [this](SDL_Joystick* device) {
    return reader_.map()[0].channel.starts_with(name_of(device));
  });
  if (found == devices_.end() || *found == steering_device_) return;
  close_motor();
  steering_device_ = *found;
  motor_ = SDL_OpenHapticFromJoystick(steering_device_);
  if (motor_ == nullptr) return;
  const SDL_HapticEffect effect = constant_force(0);
  force_effect_ = SDL_CreateHapticEffect(motor_, &effect);
  if (force_effect_ >= 0) SDL_SetHapticAutocenter(motor_, 0);  // the tyres centre it now
}

void Wheels::close_motor() {
  if (motor_ != nullptr) SDL_CloseHaptic(std::exchange(motor_, nullptr));
  steering_device_ = nullptr;
  force_effect_ = -1;
}

void Wheels::continue_setup(WheelSetup& setup, Input& input, float dt_s) {
  reader_.read({}, input);  // as if unplugged, so that nothing stays pressed
  if (input.was_pressed(Button::Enter)) {
    input.pressed.reset(static_cast<size_t>(Button::Enter));
    setup.skip();
  } else {
    setup.watch(channels_, dt_s);
  }
  if (!setup.is_over()) return;
  const WheelMap map = setup.map();
  setup_.reset();
  if (map[0].channel.empty()) return;
  reader_ = WheelReader(map);
  open_motor();
  news_ = "The wheel is ready";
  news_left_s_ = news_s;
  try {
    if (!file_.empty()) write_whole(file_, [&](std::ostream& out) { out << wheel_map_json(map); });
  } catch (const std::system_error& error) {
    std::cerr << "lowbeam: " << error.what() << '\n';
    news_ = "The wheel is ready, but its set-up could not be saved";
  }
}

void Wheels::read(Input& input) {
  const uint64_t now_ms = SDL_GetTicks();
  const float dt_s = std::min(ratio(now_ms - std::exchange(last_read_ms_, now_ms), 1000), 0.1f);
  auto channel = channels_.begin();
  for (SDL_Joystick* device : devices_) {
    for (int i = 0; i < SDL_GetNumJoystickAxes(device); ++i) {
      channel++->value =
          std::max(-1.0f, ratio(SDL_GetJoystickAxis(device, i), SDL_JOYSTICK_AXIS_MAX));
    }
    for (int i = 0; i < SDL_GetNumJoystickButtons(device); ++i) {
      channel++->value = SDL_GetJoystickButton(device, i) ? 1 : 0;
    }
  }
  if (setup_) {
    continue_setup(*setup_, input, dt_s);
  } else {
    reader_.read(channels_, input);
  }
  news_left_s_ = std::max(0.0f, news_left_s_ - dt_s);
  input.wheel.prompt = news_left_s_ > 0 ? news_ : "";
  if (setup_) input.wheel.prompt = setup_->prompt();
}

void Wheels::give(const Feedback& feedback) {
  if (force_effect_ < 0) {
    if (steering_device_ != nullptr) rumble(steering_device_, feedback);
    return;
  }
  const SDL_HapticEffect effect = constant_force(feedback.steering_force);
  SDL_UpdateHapticEffect(motor_, force_effect_, &effect);
  if (SDL_GetTicks() < renew_at_ms_) return;
  renew_at_ms_ = SDL_GetTicks() + feedback_ms / 2;
  SDL_RunHapticEffect(motor_, force_effect_, 1);
}

}  // namespace lowbeam
