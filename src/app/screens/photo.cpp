#include "app/screens/screens.hpp"
#include "game/sky.hpp"
#include "world/footing.hpp"

namespace lowbeam {
namespace {

// The camera circles a pivot, which can itself be flown about. Nothing here touches the drive, so a
// photograph's weather does not rain on a mission.
class PhotoScreen final : public Screen {
 public:
  explicit PhotoScreen(const Game& game)
      : pivot_(game.moment().car.pose.position + up_axis * 0.7f),
        lens_degrees_(
            std::clamp(std::round(game.moment().camera.fov_rad / degree), lens.low, lens.high)),
        weather_(game.drive().simulation().state().weather),
        gloom_(game.drive().gloom) {
    const Vec3 boom = game.moment().camera.pose.position - pivot_;
    distance_m_ = std::clamp(length(boom), 4.0f, furthest_m);
    yaw_rad_ = yaw_of(on_map(boom));
    rise_rad_ = exact::atan2(boom.y, length(on_map(boom)));
  }

  std::string_view name() const override { return "photo"; }

  void update(Game& game, Ui& ui) override {
    const Input& input = ui.input();
    Box rest = page_area(ui);
    if (!ui.by_touch()) {
      ui.canvas.wash({{0, rest.high.y - 74}, ui.canvas.size()}, theme::ink, {0, 0, 0.7f, 0.7f});
    }
    Box top = cut_top(rest, theme::row_height, theme::gap);
    const bool back =
        round_button(ui, cut_left(top, 40).centre(), "Back", Icon::Back) || ui.goes_back();
    const bool toggled =
        round_button(ui, cut_right(top, 40).centre(), "Adjust", Icon::Sliders, is_adjusting_) ||
        input.was_pressed(Button::X) || input.was_pressed(Button::PadWest);
    const Vec2 shutter =
        ui.is_upright() ? Vec2{rest.centre().x, rest.high.y - 34} : rest.high - 34.0f;
    ui.canvas.disc(shutter, 34, {theme::ink, 0.4f});
    ui.canvas.disc(shutter, 32, {theme::paper, 1}, 3);
    ui.canvas.disc(shutter, 25, {theme::paper, 1});
    if (ui.take_tap(around(shutter, Vec2{76}), "Take") || ui.confirms())
      game.requests.save_picture = true;
    if (ui.is_upright()) cut_bottom(rest, 80);
    if (!ui.by_touch()) draw_keys(ui, cut_bottom(rest, 24, theme::gap));
    Box panel;
    if (is_adjusting_) {
      const float height = std::min(OptionRows::height_of(5), rest.size().y);
      panel = cut_bottom(rest, height);
      if (!ui.is_upright()) panel = cut_left(panel, 310);
      adjust(game, ui, panel);
    } else {
      fly(game, ui);
    }
    if (!ui.grip(panel)) point(ui);
    if (back && !is_adjusting_) game.close();
    is_adjusting_ = !back && is_adjusting_ != toggled;
  }

  void dress(Game& game, Snapshot& moment) override {
    constexpr float clearance_m = 0.3f;
    const Vec3 car = moment.car.pose.position;
    if (distance(pivot_, car) > furthest_m) pivot_ = car + normalize(pivot_ - car) * furthest_m;
    distance_m_ = std::clamp(distance_m_, 2.5f, furthest_m);
    rise_rad_ = std::clamp(rise_rad_, -0.5f, 1.5f);
    Vec3 eye = pivot_ + outward() * distance_m_;
    const float floor_m =
        footing_height(game.world().ground, {eye.x, std::max(eye.y, car.y + 1), eye.z});
    eye.y = std::max(eye.y, floor_m + clearance_m);
    pivot_.y = std::max(pivot_.y, car.y - 2);
    moment.camera = {{eye, facing(-outward())}, lens_degrees_ * degree};
    moment.weather = look_of(weather_, game.world().file.sky, gloom_);
    moment.weather.flash = 0;
    moment.weather.flickers = false;
    moment.weather.exposure *= exposure_;
    moment.markers = {};
    moment.ghost.reset();
  }

 private:
  static constexpr float furthest_m = 40;
  static constexpr Scale lens{14, 90, 2};

  Vec3 outward() const {
    return at_height(direction_of(yaw_rad_) * exact::cos(rise_rad_), exact::sin(rise_rad_));
  }
  // Right, up and forward, as the camera is turned.
  void shift(Vec3 by) {
    const Vec2 forward = -direction_of(yaw_rad_);
    pivot_ += at_height(forward * by.z - left_of(forward) * by.x, by.y);
  }

  void fly(const Game& game, Ui& ui) {
    const Input& input = ui.input();
    const Vec2 keys{held(input, Button::D) - held(input, Button::A),
                    held(input, Button::S) - held(input, Button::W)};
    const Vec2 push = keys + stick(game, input.left_stick);
    shift(Vec3{push.x, pages_held(input) / 2, -push.y} * (6 * ui.dt_s()));
    const Vec2 turn =
        (arrows_held(input, false) + stick(game, input.right_stick)) * (1.3f * ui.dt_s());
    yaw_rad_ += turn.x;
    rise_rad_ -= turn.y;
    const float closer = held(input, Button::Equal) - held(input, Button::Minus) +
                         input.right_trigger - input.left_trigger;
    distance_m_ *= exact::exp(-closer * ui.dt_s());
  }

  void point(const Ui& ui) {
    const Input& input = ui.input();
    const Vec2 drag = ui.point(input.drag) / std::min(ui.canvas.size().x, ui.canvas.size().y);
    if (input.touches.size() > 1 || input.is_held(Button::MouseRight) ||
        input.is_held(Button::MouseMiddle)) {
      shift(Vec3{-drag.x, drag.y, 0} * (distance_m_ * lens_degrees_ * degree));
    } else {
      yaw_rad_ -= 2.4f * drag.x;
      rise_rad_ += 1.6f * drag.y;
    }
    distance_m_ *= exact::exp(-0.12f * input.scroll) / input.pinch;
  }

  void adjust(Game& game, Ui& ui, const Box& box) {
    OptionRows rows(game, ui, ui.begin_list(box, OptionRows::height_of(5)));
    const auto percent = [&](std::string_view label, float& value, const Scale& scale) {
      const std::string_view shown = ui.format("{}%", std::lround(value * 100));
      value = slider(ui, rows.next(), label, value, scale, shown).value_or(value);
    };
    Outlook sky = weather_.outlook();
    const Outlook was = sky;
    sky.hour = slider(ui, rows.next(), "Hour", sky.hour, hours_of_day, time_of_day(ui, sky.hour))
                   .value_or(sky.hour);
    percent("Rain", sky.rain, {.stride = 0.1f});
    percent("Gloom", gloom_, {.stride = 0.1f});
    percent("Light", exposure_, {0.5f, 2.5f, 0.1f});
    lens_degrees_ = slider(ui, rows.next(), "Lens", lens_degrees_, lens,
                           ui.format("{}°", std::lround(lens_degrees_)))
                        .value_or(lens_degrees_);
    ui.end_list();
    if (sky.hour != was.hour || sky.rain != was.rain) weather_.set(sky);
    if (sky.rain != was.rain) weather_.soak = std::min(1.0f, 2 * sky.rain);
  }

  void draw_keys(Ui& ui, const Box& box) const {
    const Input& input = ui.input();
    const bool on_pad = input.hands == Hands::Gamepad;
    const Hint take{{ui.label(Button::Enter, Button::PadSouth)}, "Take"};
    const Hint panel{{ui.label(Button::X, Button::PadWest)},
                     is_adjusting_ ? "Camera" : "Sky and lens"};
    if (is_adjusting_) {
      draw_hints(ui.canvas, box, {take, panel});
      return;
    }
    const std::string_view keys =
        ui.format("{} {} {} {}", input.label(Button::W), input.label(Button::A),
                  input.label(Button::S), input.label(Button::D));
    draw_hints(ui.canvas, {box.low, box.high - Vec2{70, 0}},
               {take,
                panel,
                {{on_pad ? "Left stick" : keys}, "Move"},
                {{on_pad ? "Right stick" : "Arrows"}, "Circle"},
                {{ui.label(Button::Q, Button::PadLeftShoulder),
                  ui.label(Button::E, Button::PadRightShoulder)},
                 "Height"},
                {{ui.label(Button::Minus, Button::PadLeftTrigger),
                  ui.label(Button::Equal, Button::PadRightTrigger)},
                 "Distance"}});
  }

  Vec3 pivot_;
  float distance_m_ = 0;
  float yaw_rad_ = 0;
  float rise_rad_ = 0;
  float lens_degrees_;
  WeatherState weather_;
  float gloom_;
  float exposure_ = 1;
  bool is_adjusting_ = false;
};

}  // namespace

std::unique_ptr<Screen> photo_screen(const Game& game) {
  return std::make_unique<PhotoScreen>(game);
}

}  // namespace lowbeam
