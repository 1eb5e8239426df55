#include "app/session.hpp"

#include <utility>

#include "app/bindings.hpp"
#include "core/error.hpp"
#include "game/locale.hpp"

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

bool is_touched(const Input& input) {
  return input.held.any() || input.pressed.any() || !input.touches.empty() || !input.taps.empty() ||
         input.wheel.turned || !input.wheel.prompt.empty() ||
         asks_anything(driving_controls(input));
}

}  // namespace

Session::Session(const World& world, const Options& options, const Host& host)
    : world_(&world),
      host_(host),
      drive_(world, options.outlook_in(world), options.autopilot, options.car),
      interface_(drive_, governor_, host.can_quit, host.can_fill_screen) {
  apply(options);
  choose_tier(options.tier);
}

void Session::apply(const Options& options) {
  drive_.gloom = options.gloom.value_or(drive_.gloom);
  drive_.shows_flashes = options.flashes;
  drive_.camera = options.camera;
  drive_.controls.assists = options.assists;
  drive_.controls.manual_gears = options.manual_gears;
  if (options.paint) drive_.repaint(*options.paint);
  drive_.controls.high_beam = options.high_beam;
  drive_.on_autopilot = options.autopilot;
  occlusion_ = options.occlusion;
  interface_.volumes = options.volumes;
}

void Session::set_option(std::string_view name, std::string_view value) {
  const Outlook outlook = drive_.outlook();
  Options options{.hour = outlook.hour,
                  .clock_rate = outlook.clock_rate,
                  .rain = outlook.rain,
                  .forecast = outlook.forecast,
                  .flashes = drive_.shows_flashes,
                  .camera = drive_.camera,
                  .assists = drive_.controls.assists,
                  .manual_gears = drive_.controls.manual_gears,
                  .high_beam = drive_.controls.high_beam,
                  .autopilot = drive_.on_autopilot,
                  .occlusion = occlusion_,
                  .volumes = interface_.volumes,
                  .car = drive_.car()};
  options.set(name, value);
  if (options.seed) throw InputError("the seed cannot change during a drive");
  if (name == "car") drive_.change_car(options.car);
  apply(options);
  drive_.set_outlook(options.outlook_in(*world_));
  if (name == "quality") choose_tier(options.tier);
  untouched_s_ = 0;
}

const SoundScene& Session::hear() {
  return listener_.hear(drive_.snapshot(), drive_.car().voice, locale_of(drive_.simulation()),
                        interface_.volumes);
}

Feedback Session::feel() {
  const Feedback feedback = feel_.of(drive_.snapshot());
  return drive_.on_autopilot ? Feedback{} : feedback;
}

void Session::choose_tier(std::optional<size_t> tier) {
  governor_.choose(tier.value_or(suggested_tier_.value_or(default_tier)), tier.has_value());
}

// Steps through the tiers, with "auto" between the highest and the lowest.
void Session::step_quality(int step) {
  constexpr size_t choices = tiers.size() + 1;
  const size_t now = governor_.is_players_choice() ? governor_.tier() : tiers.size();
  const size_t next = (now + choices + step) % choices;
  choose_tier(next < tiers.size() ? std::optional(next) : std::nullopt);
}

void Session::use_device(gpu::Device* device) {
  renderer_.reset();
  device_ = device;
  if (device == nullptr || suggested_tier_) return;
  suggested_tier_ = host_.adapts ? first_tier(host_.machine, device->info()) : default_tier;
  if (!governor_.is_players_choice()) choose_tier(std::nullopt);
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
  return untouched_s_ > idle_after_s && !is_touched(input);
}

double Session::frame_interval_s(const Input& input) const {
  if (!host_.adapts) return 0;
  const int target_fps = tiers[governor_.tier()].target_fps;
  if (is_idle(input)) return drive_.on_autopilot && !is_paused() ? 1.0 / 30 : idle_interval_s;
  return target_fps < 60 ? 1.0 / target_fps : 0;
}

bool Session::draw(const Input& input, const Display& display) {
  const Tier& tier = tiers[governor_.tier()];
  if (!renderer_ || renderers_tier_ != governor_.tier() || renderers_car_ != drive_.cars_driven()) {
    renderer_.reset();  // first, so that two never share the GPU's memory
    renderer_ = std::make_unique<Renderer>(*device_, *world_, drive_.car().make_model(), tier);
    renderers_tier_ = governor_.tier();
    renderers_car_ = drive_.cars_driven();
    governor_.forget_frames();
  }
  const float scale =
      governor_.render_scale() * std::min(1.0f, tier.max_pixel_ratio / display.pixel_ratio);
  render_scale_ = host_.adapts ? scale : 1;
  renderer_->set_occlusion(occlusion_);
  renderer_->resize(display.size_px, render_scale_);
  return renderer_->draw(drive_.snapshot(),
                         host_.shows_interface ? &interface_.draw(input) : nullptr);
}

Requests Session::frame(const Input& input, const Display& whole_display, double elapsed_s) {
  const Display display =
      device_ == nullptr ? whole_display : fitted(whole_display, device_->info().max_texture_px);
  const Display before = std::exchange(last_display_, display);
  if (device_ == nullptr) last_display_.visible = false;
  if (!last_display_.visible) return {};
  const double dt_s =
      before.visible ? std::min(elapsed_s, host_.adapts ? longest_frame_s : measured_frame_s) : 0;

  if (!host_.adapts || !before.visible || before.size_px != display.size_px || is_paused() ||
      untouched_s_ > idle_after_s) {
    governor_.forget_frames();
  } else {
    governor_.count_frame(elapsed_s);
  }
  untouched_s_ = is_touched(input) ? 0 : untouched_s_ + dt_s;
  since_loss_s_ += dt_s;

  const Requests requests = interface_.read(input, display, static_cast<float>(dt_s));
  if (requests.quality_step != 0) step_quality(requests.quality_step);
  drive_.advance(is_paused() ? 0 : dt_s);
  // Time spent waiting for shaders is neither driven nor held against the machine.
  last_display_.visible = draw(input, display);
  return requests;
}

}  // namespace lowbeam
