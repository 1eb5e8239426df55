#pragma once

#include <memory>

#include "app/feel.hpp"
#include "app/game.hpp"
#include "app/governor.hpp"
#include "audio/listener.hpp"
#include "render/artwork.hpp"

namespace lowbeam {

class Renderer;

// The program around a Session, and what it wants of it.
struct Host {
  Machine machine;
  bool adapts = true;  // off for pictures and benchmarks: full size, every frame, one tier
  Abilities abilities;
};

// The game in a window, a page or a picture, with a renderer that adapts to the machine. It
// outlives any one GPU device.
class Session {
 public:
  Session(World world, const Options& options, const Host& host);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Call with null before a device goes, and again with its replacement.
  void use_device(gpu::Device* device);
  // Notes a loss. Returns false once they go on although a lower tier has been tried.
  bool survive_device_loss();

  // How long to leave between frames; zero for the display's own rate.
  double frame_interval_s(const Input& input) const;
  // `elapsed_s` is the time since the last call. Nothing moves while the display is hidden.
  Requests frame(const Input& input, const Display& display, double elapsed_s);
  // These two are for a host with time on its hands. While it waits for a device, the first paints
  // what the renderer will need. While it waits for shaders, the second does about a millisecond of
  // what would fall on the next frames, and returns whether there is more.
  void paint_ahead();
  bool work_ahead();
  // Draws the last frame's world again on another device, for one whose screen cannot be read.
  // Returns its size.
  Int2 photograph(gpu::Device& device) const;

  // A host that has speakers or motors calls these once after each frame.
  const SoundScene& hear();
  Feedback feel();

  // Changes an option during the drive. Throws InputError.
  void set_option(std::string_view name, std::string_view value);

  Game& game() { return game_; }
  Drive& drive() { return game_.drive(); }
  const Governor& governor() const { return governor_; }
  bool drew_last_frame() const { return last_display_.visible; }
  float render_scale() const { return render_scale_; }
  float occluded_fraction() const;
  bool is_paused() const { return game_.is_in_menu(); }

 private:
  void choose_tier();
  bool is_idle(const Input& input) const;
  void prepare_renderer();
  bool draw(const Display& display, bool with_interface);

  Host host_;
  Game game_;
  Governor governor_{default_tier};
  std::optional<size_t> chosen_tier_;
  Listener listener_;
  Feel feel_;
  gpu::Device* device_ = nullptr;
  std::optional<size_t> suggested_tier_;  // by the first device
  std::optional<Artwork> painted_;
  std::unique_ptr<Renderer> renderer_;
  size_t renderers_tier_ = 0;
  uint32_t renderers_car_ = 0;
  float render_scale_ = 1;
  Display last_display_{.visible = false};
  double untouched_s_ = 0;
  double since_loss_s_ = 0;
  int recent_losses_ = 0;
};

}  // namespace lowbeam
