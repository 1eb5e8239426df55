#include "platform/sdl/window.hpp"

#include <format>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>

#include <SDL3/SDL.h>

namespace lowbeam {
namespace {

// All in the order of Button.
constexpr std::array<SDL_Scancode, key_count> scancodes{
    SDL_SCANCODE_A,           SDL_SCANCODE_B,
    SDL_SCANCODE_C,           SDL_SCANCODE_D,
    SDL_SCANCODE_E,           SDL_SCANCODE_F,
    SDL_SCANCODE_G,           SDL_SCANCODE_H,
    SDL_SCANCODE_I,           SDL_SCANCODE_J,
    SDL_SCANCODE_K,           SDL_SCANCODE_L,
    SDL_SCANCODE_M,           SDL_SCANCODE_N,
    SDL_SCANCODE_O,           SDL_SCANCODE_P,
    SDL_SCANCODE_Q,           SDL_SCANCODE_R,
    SDL_SCANCODE_S,           SDL_SCANCODE_T,
    SDL_SCANCODE_U,           SDL_SCANCODE_V,
    SDL_SCANCODE_W,           SDL_SCANCODE_X,
    SDL_SCANCODE_Y,           SDL_SCANCODE_Z,
    SDL_SCANCODE_1,           SDL_SCANCODE_2,
    SDL_SCANCODE_3,           SDL_SCANCODE_4,
    SDL_SCANCODE_5,           SDL_SCANCODE_6,
    SDL_SCANCODE_7,           SDL_SCANCODE_8,
    SDL_SCANCODE_9,           SDL_SCANCODE_0,
    SDL_SCANCODE_MINUS,       SDL_SCANCODE_EQUALS,
    SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET,
    SDL_SCANCODE_SEMICOLON,   SDL_SCANCODE_APOSTROPHE,
    SDL_SCANCODE_COMMA,       SDL_SCANCODE_PERIOD,
    SDL_SCANCODE_SLASH,       SDL_SCANCODE_UP,
    SDL_SCANCODE_DOWN,        SDL_SCANCODE_LEFT,
    SDL_SCANCODE_RIGHT,       SDL_SCANCODE_SPACE,
    SDL_SCANCODE_RETURN,      SDL_SCANCODE_ESCAPE,
    SDL_SCANCODE_BACKSPACE,   SDL_SCANCODE_DELETE,
    SDL_SCANCODE_F1,          SDL_SCANCODE_LSHIFT,
    SDL_SCANCODE_RSHIFT};
constexpr std::array<SDL_GamepadButton, pad_button_count> pad_buttons{
    SDL_GAMEPAD_BUTTON_SOUTH,         SDL_GAMEPAD_BUTTON_EAST,
    SDL_GAMEPAD_BUTTON_WEST,          SDL_GAMEPAD_BUTTON_NORTH,
    SDL_GAMEPAD_BUTTON_START,         SDL_GAMEPAD_BUTTON_BACK,
    SDL_GAMEPAD_BUTTON_DPAD_UP,       SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,     SDL_GAMEPAD_BUTTON_DPAD_RIGHT,
    SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    SDL_GAMEPAD_BUTTON_LEFT_STICK,    SDL_GAMEPAD_BUTTON_RIGHT_STICK};
constexpr std::array<uint8_t, 3> mouse_buttons{SDL_BUTTON_LEFT, SDL_BUTTON_MIDDLE,
                                               SDL_BUTTON_RIGHT};

void set_button(Input& input, const auto& codes, auto code, size_t first, bool down) {
  const auto found = std::ranges::find(codes, code);
  if (found != codes.end()) input.set(static_cast<Button>(first + (found - codes.begin())), down);
}

// The typeface is Latin, so other scripts keep the US letter, which such keyboards also print.
void read_key_labels(Input& input) {
  for (size_t i = 0; i < printing_key_count; ++i) {
    const SDL_Keycode letter = SDL_GetKeyFromScancode(scancodes[i], SDL_KMOD_NONE, false);
    input.key_labels[i] =
        letter <= 0xff ? SDL_GetKeyName(letter) : SDL_GetScancodeName(scancodes[i]);
  }
}

}  // namespace

Window::Window(const std::string& title, Int2 size, std::filesystem::path wheel_file)
    : wheels_(std::make_unique<Wheels>(std::move(wheel_file))) {
  SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11,wayland");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD | SDL_INIT_HAPTIC)) {
    window_ = SDL_CreateWindow(title.c_str(), size.x, size.y,
                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  }
  if (window_ == nullptr) {
    throw std::runtime_error(
        std::format("cannot open a window ({}); `lowbeam render` needs none", SDL_GetError()));
  }
  SDL_SetWindowMinimumSize(window_, 320, 180);
}

Window::~Window() {
  wheels_.reset();
  SDL_Quit();
}

void Window::handle(const SDL_Event& event, Input& input) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
      closed_ = true;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      set_button(input, scancodes, event.key.scancode, 0, event.key.down);
      break;
    case SDL_EVENT_DROP_FILE:
      desk_.drop(event.drop.data);
      break;
    case SDL_EVENT_DROP_COMPLETE:
      desk_.end_drop();
      break;
    case SDL_EVENT_KEYMAP_CHANGED:
      labels_stale_ = true;
      break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      if (gamepad_ == SDL_GetGamepadFromID(event.gdevice.which)) gamepad_ = nullptr;
      SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
      input.release_all();
      break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      input.release_all();
      [[fallthrough]];
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
      focused_ = event.type == SDL_EVENT_WINDOW_FOCUS_GAINED;
      break;
    case SDL_EVENT_GAMEPAD_ADDED:
      if (!Wheels::takes(event.gdevice.which)) gamepad_ = SDL_OpenGamepad(event.gdevice.which);
      break;
    case SDL_EVENT_JOYSTICK_ADDED:
      if (Wheels::takes(event.jdevice.which)) wheels_->add(event.jdevice.which);
      break;
    case SDL_EVENT_JOYSTICK_REMOVED:
      wheels_->remove(event.jdevice.which);
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      gamepad_ = SDL_GetGamepadFromID(event.gbutton.which);
      set_button(input, pad_buttons, static_cast<SDL_GamepadButton>(event.gbutton.button),
                 key_count, event.gbutton.down);
      break;
    case SDL_EVENT_MOUSE_MOTION: {
      Int2 size;
      SDL_GetWindowSize(window_, &size.x, &size.y);
      input.move_mouse(Vec2{event.motion.x, event.motion.y} / Vec2{size});
      break;
    }
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      set_button(input, mouse_buttons, event.button.button, static_cast<size_t>(Button::MouseLeft),
                 event.button.down);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      input.scroll += event.wheel.y;
      break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
      input.touch(event.tfinger.fingerID, {event.tfinger.x, event.tfinger.y});
      break;
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
      input.lift(event.tfinger.fingerID, event.type == SDL_EVENT_FINGER_CANCELED);
      break;
    default:
      break;
  }
}

void Window::read_gamepad(Input& input) const {
  if (gamepad_ == nullptr) return;
  const auto axis = [this](SDL_GamepadAxis which) {
    return ratio(SDL_GetGamepadAxis(gamepad_, which), SDL_JOYSTICK_AXIS_MAX);
  };
  input.set_axes({axis(SDL_GAMEPAD_AXIS_LEFTX), axis(SDL_GAMEPAD_AXIS_LEFTY)},
                 {axis(SDL_GAMEPAD_AXIS_RIGHTX), axis(SDL_GAMEPAD_AXIS_RIGHTY)},
                 axis(SDL_GAMEPAD_AXIS_LEFT_TRIGGER), axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER));
}

bool Window::poll(Input& input) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) handle(event, input);
  if (focused_) {
    read_gamepad(input);
    wheels_->read(input);
  }
  if (std::exchange(labels_stale_, false)) read_key_labels(input);
  return !closed_;
}

void Window::give(const Feedback& wanted, const Input& input) {
  const Feedback feedback = focused_ ? wanted : Feedback{};
  if (gamepad_ != nullptr) {
    rumble(SDL_GetGamepadJoystick(gamepad_), input.hands == Hands::Gamepad ? feedback : Feedback{});
  }
  wheels_->give(input.wheel.steers ? feedback : Feedback{});
}

Display Window::display() const {
  constexpr SDL_WindowFlags unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED | SDL_WINDOW_HIDDEN;
  Display display{.pixel_ratio = SDL_GetWindowDisplayScale(window_),
                  .visible = (SDL_GetWindowFlags(window_) & unseen) == 0};
  SDL_GetWindowSizeInPixels(window_, &display.size_px.x, &display.size_px.y);
  return display;
}

NativeWindow Window::native() const {
  const SDL_PropertiesID properties = SDL_GetWindowProperties(window_);
  const auto pointer = [&](const char* name) {
    return SDL_GetPointerProperty(properties, name, nullptr);
  };
  if (void* surface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)) {
    return {NativeWindow::System::Wayland, pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
            surface};
  }
  return {.display = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER),
          .x11_window = static_cast<uint64_t>(
              SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
}

void Window::toggle_fullscreen() {
  SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
}

std::filesystem::path Window::usual_wheel_file() {
  const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetPrefPath("", "lowbeam"), SDL_free);
  return folder ? std::filesystem::path(folder.get()) / "wheel.json" : "";
}

float Window::memory_gb() { return ratio(SDL_GetSystemRAM(), 1024); }

}  // namespace lowbeam
