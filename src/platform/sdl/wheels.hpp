#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "platform/wheel_map.hpp"

struct SDL_Joystick;
struct SDL_Haptic;

namespace lowbeam {

// It stops by itself unless this is called again soon.
void rumble(SDL_Joystick* device, const Feedback& feedback);

// Every joystick that is not a gamepad, since pedals and levers are often devices of their own.
class Wheels {
 public:
  // Keeps the set-up in `file`, unless that is empty. Throws InputError for a broken one.
  explicit Wheels(std::filesystem::path file);
  Wheels(const Wheels&) = delete;
  Wheels& operator=(const Wheels&) = delete;
  ~Wheels();

  static bool takes(uint32_t joystick);
  // A wheel that has not been set up asks to be.
  void add(uint32_t joystick);
  void remove(uint32_t joystick);
  void set_up();

  void read(Input& input);
  void give(const Feedback& feedback);

 private:
  void list_channels();
  void continue_setup(WheelSetup& setup, Input& input, float dt_s);
  void open_motor();
  void close_motor();

  std::filesystem::path file_;
  std::vector<SDL_Joystick*> devices_;
  std::vector<Channel> channels_;  // each device's axes and then its buttons
  WheelReader reader_;
  std::optional<WheelSetup> setup_;
  std::string_view news_;
  float news_left_s_ = 0;
  uint64_t last_read_ms_ = 0;
  SDL_Joystick* steering_device_ = nullptr;
  SDL_Haptic* motor_ = nullptr;
  int force_effect_ = -1;
  uint64_t renew_at_ms_ = 0;
};

}  // namespace lowbeam
