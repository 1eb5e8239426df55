#include "app/session.hpp"

#include <utility>

#include "app/build/project.hpp"
#include "game/locale.hpp"
#include "render/renderer.hpp"

namespace lowbeam {
namespace {

constexpr double idle_after_s = 20;
constexpr double idle_interval_s = 0.1;
constexpr double longest_frame_s =
    0.25;  // after a stall the drive carries on; it does not catch up
constexpr double forgive_losses_s = 60;

// With fewer, larger pixels if it is more than the GPU can draw to.
Display fitted(Display display, int max_px) {
  const int longest_px = std::max(display.size_px.x, display.size_px.y);
  if (longest_px <= max_px) return display;
  display.size_px = glm::max(display.size_px * max_px / longest_px, 1);
  display.pixel_ratio *= ratio(max_px, longest_px);
  return display;
}

bool is_touched(const Input& input, const Bindings& bindings) {
  return input.held.any() || input.pressed.any() || !input.touches.empty() || !input.taps.empty() ||
         input.pointer_moved || input.scroll != 0 || input.wheel.turned ||
         !input.wheel.prompt.empty() || bindings.shaped(length(input.left_stick)) > 0 ||
         bindings.shaped(length(input.right_stick)) > 0 || asks_anything(bindings.controls(input));
}

}  // namespace

Session::Session(World world, const Options& options, const Host& host)
    : host_(host), game_(std::move(world), options, host.abilities) {
  choose_tier();
}

Session::~Session() = default;

void Session::set_option(std::string_view name, std::string_view value) {
  game_.set_option(name, value);
  if (name == "quality") choose_tier();
  untouched_s_ = 0;
}

const SoundScene& Session::hear() {
  return listener_.hear(game_.moment(), drive().car().voice, locale_of(drive().simulation()),
                        game_.preferences().volumes);
}

Feedback Session::feel() {
  const Feedback feedback = feel_.of(drive().snapshot());
  return drive().on_autopilot || is_paused() ? Feedback{} : feedback;
}

float Session::occluded_fraction() const {
  return renderer_ ? renderer_->cull_count().hidden_share() : 0;
}

void Session::choose_tier() {
  chosen_tier_ = game_.preferences().tier;
  governor_.choose(chosen_tier_.value_or(suggested_tier_.value_or(default_tier)),
                   chosen_tier_.has_value());
}

void Session::use_device(gpu::Device* device) {
  renderer_.reset();
  device_ = device;
  if (device == nullptr || suggested_tier_) return;
  suggested_tier_ = host_.adapts ? first_tier(host_.machine, device->info()) : default_tier;
  if (!governor_.is_players_choice()) choose_tier();
}

bool Session::survive_device_loss() {
  constexpr int losses_allowed = 2;
  recent_losses_ = since_loss_s_ > forgive_losses_s ? 1 : recent_losses_ + 1;
  since_loss_s_ = 0;
  if (recent_losses_ == losses_allowed && host_.adapts) governor_.drop_tier();
  if (recent_losses_ <= losses_allowed) return true;
  recent_losses_ = 0;  // whatever the host tries next starts afresh
  return false;
}

bool Session::is_idle(const Input& input) const {
  return untouched_s_ > idle_after_s && !is_touched(input, game_.preferences().bindings);
}

double Session::frame_interval_s(const Input& input) const {
  if (!host_.adapts) return 0;
  const int target_fps = tiers[governor_.tier()].target_fps;
  const bool moves_by_itself =
      is_paused() ? !game_.screen().stops_time() : game_.drive().on_autopilot;
  if (is_idle(input)) return moves_by_itself ? 1.0 / 30 : idle_interval_s;
  return target_fps < 60 ? 1.0 / target_fps : 0;
}

void Session::prepare_renderer() {
  const std::optional<WorldChange> change = game_.take_world_change();
  const bool has_new_car =
      std::exchange(renderers_car_, game_.cars_driven()) != game_.cars_driven();
  if (!renderer_ || renderers_tier_ != governor_.tier()) {
    renderer_.reset();  // first, so that two never share the GPU's memory
    renderers_tier_ = governor_.tier();
    renderer_ =
        std::make_unique<Renderer>(*device_, game_.shown_world(), drive().car().make_model(),
                                   tiers[renderers_tier_], std::exchange(painted_, {}));
  } else if (has_new_car) {
    renderer_->set_car(drive().car().make_model(), game_.shown_world());
  } else if (change) {
    renderer_->set_world(game_.shown_world(), change->within);
  } else {
    return;
  }
  governor_.forget_frames();
}

bool Session::draw(const Display& display, bool with_interface) {
  prepare_renderer();
  const Tier& tier = tiers[governor_.tier()];
  const float scale =
      governor_.render_scale() * std::min(1.0f, tier.max_pixel_ratio / display.pixel_ratio);
  render_scale_ = host_.adapts ? scale : 1;
  renderer_->set_occlusion(game_.preferences().occlusion);
  renderer_->resize(display.size_px, with_interface ? render_scale_ : 1);
  return renderer_->draw(game_.moment(), with_interface && host_.abilities.shows_interface
                                             ? &game_.ui().canvas
                                             : nullptr);
}

void Session::paint_ahead() { painted_.emplace(flora_of(game_.shown_world())); }

bool Session::work_ahead() {
  if (!renderer_) return false;
  prepare_renderer();  // whose world may be gone
  return renderer_->work_ahead();
}

Int2 Session::photograph(gpu::Device& device) const {
  Renderer renderer(device, game_.shown_world(), game_.drive().car().make_model(),
                    tiers[governor_.tier()]);
  renderer.resize(last_display_.size_px, 1);
  renderer.draw(game_.moment());
  return last_display_.size_px;
}

Requests Session::frame(const Input& input, const Display& whole_display, double elapsed_s) {
  const Display display =
      device_ == nullptr ? whole_display : fitted(whole_display, device_->info().max_texture_px);
  const Display before = std::exchange(last_display_, display);
  if (device_ == nullptr) last_display_.visible = false;
  if (!last_display_.visible) {
    // A hidden page may never be woken.
    if (before.visible) game_.keeper().sync();
    if (game_.project) game_.project->keep_draft();
    return {};
  }
  const double dt_s =
      before.visible ? std::min(elapsed_s, host_.adapts ? longest_frame_s : measured_frame_s) : 0;

  if (!host_.adapts || !before.visible || before.size_px != display.size_px || is_paused() ||
      untouched_s_ > idle_after_s) {
    governor_.forget_frames();
  } else {
    governor_.count_frame(elapsed_s);
  }
  untouched_s_ = is_touched(input, game_.preferences().bindings) ? 0 : untouched_s_ + dt_s;
  since_loss_s_ += dt_s;

  game_.tier_in_use = governor_.tier();
  const Requests requests = game_.frame(input, display, dt_s);
  if (game_.preferences().tier != chosen_tier_) choose_tier();
  // Time spent waiting for shaders is neither driven nor held against the machine.
  last_display_.visible = draw(display, !requests.save_picture);
  return requests;
}

}  // namespace lowbeam
