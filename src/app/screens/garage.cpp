#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

bool is_built_in(const Car& car) { return !find_file(built_in_cars(), car.source).empty(); }

std::string lock_on(Game& game, std::string_view prize) {
  const Price price = game.career().prizes().price_of(prize);
  if (price.is_paid(game.keeper().save())) return {};
  if (price.mission_id.empty()) return std::format("Find {} collectibles", price.finds);
  return std::format("Win “{}”, {}", price.mission_title, price.world);
}

void draw_figure(Canvas& canvas, Box row, std::string_view label, std::string_view value,
                 float share) {
  draw_label(canvas, cut_left(row, 62), label, theme::small_text, theme::grey);
  draw_label(canvas, cut_right(row, 62), value, theme::small_text, theme::paper, Align::Right);
  draw_bar(canvas, around(row.centre(), {row.size().x, 4}), share, theme::amber);
}

// Any car or paint can be looked at, and whatever is still locked is put back on leaving.
class GarageScreen final : public Screen {
 public:
  explicit GarageScreen(Game& game) : kept_(game.drive().car()) {
    for (const EmbeddedFile& file : built_in_cars()) {
      cars_.push_back(built_in_car(file.name));
      cars_.back().paint = saved_paint(game.keeper(), cars_.back());
    }
    shown_ = std::ranges::find(cars_, kept_.source, &Car::source) - cars_.begin();
    if (shown_ == cars_.size()) cars_.emplace_back();
    cars_[shown_] = kept_;
    brought_ = shown_;
    first_paint_ = kept_.paint;
  }

  std::string_view name() const override { return "garage"; }

  void update(Game& game, Ui& ui) override {
    const float width = ui.is_small() ? 290 : 340;
    const bool is_low = ui.area.size().y < 380;
    ui.is_upright() ? draw_edge_shades(ui, 0.7f) : draw_shade(ui, width * 0.4f);
    Page frame = page(ui, "Garage");
    const float height = is_low ? 228 : 306;
    Box column = ui.is_upright() ? cut_bottom(frame.body, height) : cut_left(frame.body, width);
    choose_car(game, ui, cut_top(column, 58, theme::gap));
    if (!is_low) describe(game, ui, cut_top(column, 84, theme::gap));
    choose_paint(game, ui, cut_top(column, 100, theme::gap));
    const Box last = cut_top(column, theme::row_height);
    const bool is_free = car_lock(game).empty() && paint_lock(game).empty();
    const bool done = button(ui, cell(last, 0, 2, 1, theme::gap), is_free ? "Done" : "Locked",
                             {is_free ? Icon::Tick : Icon::Lock, true, is_free});
    if (button(ui, cell(last, 1, 2, 1, theme::gap), "Open a file", {Icon::Open})) {
      game.errands.to_open = FileKind::Car;
    }
    turn_car(game, ui, frame.body);
    if (is_free) kept_ = game.drive().car();
    if (done || frame.closed) leave(game);
  }

  void dress(Game& game, Snapshot& moment) override {
    moment.camera = view_of_car(game.drive().simulation(), moment.car, view_);
  }

 private:
  // Each says how to unlock it, or is empty if it is free.
  std::string car_lock(Game& game) const {
    return shown_ == brought_ ? "" : lock_on(game, cars_[shown_].source);
  }
  std::string paint_lock(Game& game) const {
    const size_t paint = paint_index(game);
    return paint == paints.size() || game.drive().car().paint == first_paint_
               ? ""
               : lock_on(game, paints[paint].name);
  }

  static size_t paint_index(const Game& game) {
    return std::ranges::find(paints, game.drive().car().paint, &Paint::colour) - paints.begin();
  }

  void choose_car(Game& game, Ui& ui, const Box& box) {
    if (game.drive().car().source != cars_[shown_].source) {  // a file has been opened
      shown_ = brought_ = cars_.size();
      cars_.push_back(game.drive().car());
      first_paint_ = cars_.back().paint;
    }
    const Handling handling = ui.control(box, "Car", true);
    draw_row(ui.canvas, box, handling.lit);
    Box inner = inset(box, {8, 8});
    const Box back = cut_left(inner, 28);
    draw_icon(ui.canvas, Icon::Back, back.centre(), 20, theme::paper);
    draw_icon(ui.canvas, Icon::Next, cut_right(inner, 28).centre(), 20, theme::paper);
    const Car& car = cars_[shown_];
    const std::string lock = car_lock(game);
    draw_label(ui.canvas, cut_top(inner, 26), car.name, theme::large_text, theme::paper,
               Align::Centre);
    draw_label(ui.canvas, inner,
               lock.empty() ? ui.format("{} of {}  ·  {}-wheel drive{}", shown_ + 1, cars_.size(),
                                        driven_names[static_cast<size_t>(car.brochure.driven)],
                                        car.brochure.boost_kw > 0 ? "  ·  boost" : "")
                            : lock,
               theme::small_text, lock.empty() ? theme::grey : theme::amber, Align::Centre);
    int step = handling.step + ui.page_step();
    if (handling.pressed) step = handling.tap && handling.tap->x < back.high.x + 50 ? -1 : 1;
    if (step == 0) return;
    shown_ = (shown_ + cars_.size() + step) % cars_.size();
    first_paint_ = cars_[shown_].paint;
    game.change_car(cars_[shown_]);
  }

  static void describe(const Game& game, Ui& ui, const Box& box) {
    constexpr float hp_per_kw = 1.341f;
    constexpr float lb_per_kg = 2.2046f;
    const Brochure& car = game.drive().car().brochure;
    const bool miles = game.preferences().miles;
    draw_row(ui.canvas, box, false);
    const auto row = [&](size_t index) { return cell(inset(box, {14, 9}), index, 1, 3, 0); };
    draw_figure(ui.canvas, row(0), "Power",
                ui.format("{:.0f} {}", car.power_kw * (miles ? hp_per_kw : 1), miles ? "hp" : "kW"),
                car.power_kw / 480);
    draw_figure(ui.canvas, row(1), "Torque", ui.format("{:.0f} Nm", car.torque_n_m),
                car.torque_n_m / 750);
    draw_figure(ui.canvas, row(2), "Weight",
                ui.format("{:.0f} {}", car.mass_kg * (miles ? lb_per_kg : 1), miles ? "lb" : "kg"),
                car.mass_kg / 2600);
  }

  void choose_paint(Game& game, Ui& ui, const Box& box) {
    const size_t count = paints.size();
    const size_t current = paint_index(game);
    size_t wanted = current;
    Box swatches = inset(box, {10, 5});
    Box caption = inset(cut_top(swatches, 24), {4, 0});
    for (size_t i = 0; i < count; ++i) {
      if (ui.take_tap(cell(swatches, i, count / 2, 2, 0), paints[i].name)) wanted = i;
    }
    const Handling handling = ui.control(box, "Paint", true);
    if (handling.step != 0) wanted = (current + count + handling.step) % count;
    draw_row(ui.canvas, box, handling.lit);
    draw_label(ui.canvas, cut_left(caption, 60),
               current < count ? capitalised(ui, paints[current].name) : "Custom", theme::body_text,
               theme::paper);
    draw_label(ui.canvas, caption, paint_lock(game), theme::small_text, theme::amber, Align::Right);
    for (size_t i = 0; i < count; ++i) {
      const Vec2 centre = cell(swatches, i, count / 2, 2, 0).centre();
      const uint32_t hex = paints[i].hex;
      ui.canvas.disc(centre, 12, {Vec3{hex >> 16, hex >> 8 & 255, hex & 255} / 255.0f, 1});
      ui.canvas.disc(centre, i == current ? 16 : 12.5f, {theme::paper, i == current ? 1 : 0.25f},
                     i == current ? 2 : 1);
      if (paints[i].colour() != first_paint_ &&
          !game.career().prizes().is_unlocked(paints[i].name, game.keeper().save())) {
        ui.canvas.disc(centre, 8, {theme::ink, 0.8f});
        draw_icon(ui.canvas, Icon::Lock, centre, 10, theme::paper);
      }
    }
    if (wanted == current) return;
    game.drive().repaint(paints[wanted].colour());
    if (paint_lock(game).empty()) cars_[shown_].paint = paints[wanted].colour();
  }

  // `stage` is the part of the screen that the menu leaves.
  void turn_car(const Game& game, Ui& ui, const Box& stage) {
    const float stick = game.preferences().bindings.shaped(ui.input().right_stick.x);
    if (ui.grip(stage)) view_.bearing_rad -= ui.point(ui.input().drag).x / 150;
    view_.bearing_rad -= stick * 2 * ui.dt_s();
    view_.place = stage.centre() / ui.canvas.size();
    view_.aspect = ui.canvas.size().x / ui.canvas.size().y;
  }

  void leave(Game& game) {
    Drive& drive = game.drive();
    if (drive.car().source != kept_.source) drive.change_car(kept_);
    drive.repaint(kept_.paint);
    if (is_built_in(kept_)) {
      game.keeper().set("car", kept_.source);
      save_paint(game.keeper(), kept_);
    }
    game.close();
  }

  std::vector<Car> cars_;
  size_t shown_ = 0;
  size_t brought_ = 0;   // the one that the player came in, or opened, which is never locked
  Vec3 first_paint_{0};  // that the car on show came in, which is never locked either
  Car kept_;             // the last that was not locked
  CarView view_{.bearing_rad = 0.65f, .distance_m = 8.4f, .rise_rad = 0.1f, .fov_rad = 38 * degree};
};

}  // namespace

std::unique_ptr<Screen> garage_screen(Game& game) { return std::make_unique<GarageScreen>(game); }

}  // namespace lowbeam
