#include "app/screens/screens.hpp"
#include "game/trackside.hpp"

namespace lowbeam {
namespace {

class ReplayScreen final : public Screen {
 public:
  explicit ReplayScreen(std::string file) : file_(std::move(file)) {}

  std::string_view name() const override { return "replay"; }
  bool stops_time() const override { return is_held_; }

  void update(Game& game, Ui& ui) override {
    constexpr float fading_s = 3;
    Drive& drive = game.drive();
    const Input& input = ui.input();
    const bool is_asleep = untouched_s_ > fading_s + 0.5f;
    const bool is_touched = input.pressed.any() || input.pointer_moved || !input.taps.empty() ||
                            (!is_asleep && !input.touches.empty());
    untouched_s_ = is_touched || is_held_ ? 0 : untouched_s_ + ui.dt_s();
    // The first touch only brings the controls back.
    if (is_asleep && !ui.goes_back()) return;
    ui.canvas.opacity *= ramp(fading_s + 0.5f, fading_s, untouched_s_);
    if (drive.snapshot().time_s >= drive.playback_length_s()) is_held_ = true;

    draw_edge_shades(ui, 0.7f);
    Page frame = page(ui, "Replay");
    const size_t rows = ui.is_upright() ? 2 : 1;
    const Box bar = cut_bottom(frame.body, 36, theme::gap);
    Box choices = cut_bottom(
        frame.body, static_cast<float>(rows) * (theme::row_height + theme::gap) - theme::gap);
    choices = cut_left(choices, std::min(choices.size().x, 680.0f));
    offer(game, ui, choices, rows);
    scrub(drive, ui, bar);
    if (frame.closed) {
      drive.stop_playing();
      game.close();
    }
  }

  void dress(Game& game, Snapshot& moment) override {
    if (camera_ == 0) moment.camera = trackside_.follow(game.world(), moment.car);
    if (camera_ == 1) {
      const auto turn = static_cast<float>(std::fmod(moment.time_s / 5, 2 * pi));
      moment.camera = view_of_car(game.drive().simulation(), moment.car,
                                  {.bearing_rad = turn, .distance_m = 7});
    }
  }

 private:
  void offer(Game& game, Ui& ui, const Box& box, size_t rows) {
    constexpr std::array<std::string_view, 3> cameras{"Trackside", "Circling", "Driver's"};
    Drive& drive = game.drive();
    size_t count = 0;
    const auto choice = [&](std::string_view label, Icon icon) {
      return button(ui, filled_cell(box, count++, rows == 1 ? 5 : 3, 5, theme::gap), label, {icon});
    };
    if (choice(is_held_ ? "Play" : "Pause", is_held_ ? Icon::Play : Icon::Pause)) {
      if (drive.snapshot().time_s >= drive.playback_length_s()) seek(drive, 0);
      is_held_ = !is_held_;
    }
    if (choice(cameras[camera_], Icon::Eye)) camera_ = (camera_ + 1) % cameras.size();
    if (choice("Photo", Icon::Camera)) game.open(photo_screen(game));
    if (choice("Save", Icon::Keep)) game.errands.to_keep = NamedFile{"lowbeam-replay.json", file_};
    if (choice("Open", Icon::Open)) game.errands.to_open = FileKind::Replay;
  }

  void scrub(Drive& drive, Ui& ui, const Box& box) {
    constexpr float stride_s = 5;
    const Handling handling = ui.control(box, "Time", true);
    const auto length_s = static_cast<float>(drive.playback_length_s());
    const auto now_s = static_cast<float>(drive.snapshot().time_s);
    draw_row(ui.canvas, box, handling.lit);
    Box track = inset(box, {14, 0});
    draw_label(ui.canvas, cut_left(track, 46), duration(ui, now_s, 0), theme::body_text,
               theme::paper);
    draw_label(ui.canvas, cut_right(track, 46), duration(ui, length_s, 0), theme::body_text,
               theme::grey, Align::Right);
    const auto share_at = [&](Vec2 point) { return ramp(track.low.x, track.high.x, point.x); };
    // A seek can take many steps, so a drag makes only one, as it ends.
    const std::optional<Vec2> grip = ui.grip(box);
    const std::optional<Vec2> wanted = handling.tap || grip ? handling.tap : dragged_to_;
    dragged_to_ = grip;
    const float share = grip ? share_at(*grip) : now_s / std::max(length_s, 0.01f);
    draw_bar(ui.canvas, around(track.centre(), {track.size().x, 4}), share, theme::amber);
    ui.canvas.disc({mix(track.low.x, track.high.x, share), track.centre().y}, 7, {theme::paper, 1});
    if (wanted) seek(drive, share_at(*wanted) * length_s);
    if (const int step = handling.step + ui.page_step())
      seek(drive, now_s + static_cast<float>(step) * stride_s);
  }

  void seek(Drive& drive, float time_s) {
    drive.seek(time_s);
    trackside_.cut();
  }

  std::string file_;
  TracksideCameras trackside_;
  size_t camera_ = 0;
  bool is_held_ = false;
  float untouched_s_ = 0;
  std::optional<Vec2> dragged_to_;
};

}  // namespace

std::unique_ptr<Screen> replay_screen(std::string file) {
  return std::make_unique<ReplayScreen>(std::move(file));
}

}  // namespace lowbeam
