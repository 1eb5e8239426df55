#pragma once

#include <memory>

#include "app/feel.hpp"
#include "app/governor.hpp"
#include "app/interface.hpp"
#include "app/options.hpp"
#include "audio/listener.hpp"
#include "game/drive.hpp"
#include "render/renderer.hpp"

namespace lowbeam {

// The program around a Session, and what it wants of it.
struct Host {
  Machine machine;
  bool can_quit = false;
  bool can_fill_screen = true;
  bool adapts = true;  // off for pictures and benchmarks: full size, every frame, one tier
  bool shows_interface = true;
};

// The game in a window, a page or a picture: a drive, its interface, and a renderer that adapts to
// the machine. It outlives any one GPU device.
class Session {
 public:
  // `world` must outlive it.
  Session(const World& world, const Options& options, const Host& host);

  // Call with null before a device goes, and again with its replacement.
  void use_device(gpu::Device* device);
  // Notes a loss. Returns false once they go on although a lower tier has been tried.
  bool survive_device_loss();

  // How long to leave between frames; zero for the display's own rate.
  double frame_interval_s(const Input& input) const;
  // `elapsed_s` is the time since the last call. Nothing moves while the display is hidden.
  Requests frame(const Input& input, const Display& display, double elapsed_s);

  // A host that has speakers or motors calls these once after each frame.
  const SoundScene& hear();
  Feedback feel();

  // Changes an option during the drive. Throws InputError.
  void set_option(std::string_view name, std::string_view value);

  Drive& drive() { return drive_; }
  const Governor& governor() const { return governor_; }
  bool drew_last_frame() const { return last_display_.visible; }
  float render_scale() const { return render_scale_; }
  float occluded_fraction() const { return renderer_ ? renderer_->cull_count().hidden_share() : 0; }
  bool is_paused() const { return interface_.is_paused(); }

 private:
  void apply(const Options& options);
  void choose_tier(std::optional<size_t> tier);
  void step_quality(int step);
  bool is_idle(const Input& input) const;
  bool draw(const Input& input, const Display& display);

  const World* world_;
  Host host_;
  Drive drive_;
  Governor governor_{default_tier};
  Interface interface_;
  Listener listener_;
  Feel feel_;
  gpu::Device* device_ = nullptr;
  std::optional<size_t> suggested_tier_;  // by the first device
  std::unique_ptr<Renderer> renderer_;
  size_t renderers_tier_ = 0;
  uint32_t renderers_car_ = 0;
  float render_scale_ = 1;
  bool occlusion_ = true;
  Display last_display_{.visible = false};
  double untouched_s_ = 0;
  double since_loss_s_ = 0;
  int recent_losses_ = 0;
};

}  // namespace lowbeam
