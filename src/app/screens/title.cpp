#include "app/build/build_screens.hpp"
#include "app/screens/mission_card.hpp"

namespace lowbeam {
namespace {

// The name, over the beam of a dipped lamp.
void draw_logo(Canvas& canvas, const Box& box, float cap_height) {
  Vec2 pen{box.low.x, box.centre().y};
  for (const char& letter : std::string_view("LOWBEAM")) {
    canvas.text({&letter, 1}, pen, cap_height, {theme::paper, 1});
    pen.x += canvas.text_width({&letter, 1}, cap_height) + cap_height * 0.14f;
  }
  const Vec2 lamp{box.low.x + 2, pen.y + cap_height * 0.86f};
  canvas.wash({lamp - Vec2{0, 1.5f}, {pen.x + cap_height, lamp.y + 1.5f}}, theme::amber,
              {1, 0, 1, 0});
  canvas.disc(lamp, 9, {theme::amber, 0.22f});
  canvas.disc(lamp, 4.5f, {theme::amber, 1});
}

class TitleScreen final : public Screen {
 public:
  std::string_view name() const override { return "title"; }
  bool stops_time() const override { return false; }

  void update(Game& game, Ui& ui) override {
    age_s_ += ui.dt_s();
    const float width = ui.is_small() ? 290 : 330;
    const float logo_height = ui.is_small() ? 38 : 64;
    const float row = theme::row_height;
    Box column = inset(page_area(ui), {ui.is_small() ? 8 : 0, 0});
    const float height = 4 * (row + theme::gap) + 2.2f * logo_height;
    if (ui.is_upright()) {
      ui.canvas.wash({{0, ui.canvas.size().y * 0.5f}, ui.canvas.size()}, theme::ink,
                     {0, 0, 0.9f, 0.9f});
      ui.canvas.wash({Vec2{0}, ui.canvas.size() * Vec2{1, 0.4f}}, theme::ink, {0.8f, 0.8f, 0, 0});
      draw_logo(ui.canvas, cut_top(column, column.size().y * 0.26f), logo_height);
      column = cut_bottom(column, 4 * (row + theme::gap) + 8);
    } else {
      draw_shade(ui, ui.is_small() ? 130.0f : 360.0f);
      column = cut_left(column, width);
      column.low.y = std::max(column.low.y + 12, column.centre().y - height / 2);
      draw_logo(ui.canvas,
                cut_top(column, logo_height,
                        std::min(1.2f * logo_height,
                                 column.size().y - logo_height - 4 * row - 3 * theme::gap)),
                logo_height);
    }
    offer_choices(game, ui, column);
    place_ = ui.is_upright() ? Vec2{0.5f, 0.5f} : Vec2{ui.is_small() ? 0.74f : 0.68f, 0.6f};
    aspect_ = ui.canvas.size().x / ui.canvas.size().y;
  }

  void dress(Game& game, Snapshot& moment) override {
    const float swing = game.drive().camera.steady ? 0 : exact::sin(age_s_ / 9);
    moment.camera = view_of_car(game.drive().simulation(), moment.car,
                                {.bearing_rad = 2.62f + 0.16f * swing,
                                 .distance_m = 8.2f,
                                 .rise_rad = 0.04f,
                                 .fov_rad = 40 * degree,
                                 .place = place_,
                                 .aspect = aspect_});
  }

 private:
  static void offer_choices(Game& game, Ui& ui, Box column) {
    const Career& career = game.career();
    const std::optional<uint32_t> next = career.next_mission();
    const bool needs_lesson = next && career.missions()[*next].kind == MissionKind::Lesson &&
                              game.keeper().save().worlds.empty();
    if (button(ui, cut_top(column, theme::row_height, theme::gap),
               needs_lesson ? "Learn to drive" : "Drive", {Icon::Play, true})) {
      needs_lesson ? start_mission(game, *next) : game.close();
    }
    const bool is_native = game.abilities().is_native;
    const size_t total = 5 + (needs_lesson ? 1 : 0) + (is_native ? 1 : 0);
    const Box grid = cut_top(column, 3 * theme::row_height + 2 * theme::gap);
    size_t count = 0;
    // Where there are seven, the last row holds three.
    const auto offer = [&](std::string_view label, Icon icon) {
      const size_t index = count++;
      const Box row = cell(grid, std::min<size_t>(index / 2, 2), 1, 3, theme::gap);
      const Box box = index < 4 ? cell(row, index % 2, 2, 1, theme::gap)
                                : cell(row, index - 4, total - 4, 1, theme::gap);
      return button(ui, box, label, {icon});
    };
    if (needs_lesson && offer("Free drive", Icon::Road)) game.close();
    if (offer("Missions", Icon::Flag)) game.open(missions_screen(game));
    if (offer("World", Icon::Globe)) game.open(worlds_screen(game));
    if (offer("Garage", Icon::Car)) game.open(garage_screen(game));
    if (offer("Build", Icon::Build)) game.open(build::shelf_screen());
    if (offer("Settings", Icon::Sliders)) game.open(settings_screen());
    if (is_native && offer("Quit", Icon::Power)) game.requests.quit = true;
  }

  float age_s_ = 0;
  Vec2 place_{0.5f};
  float aspect_ = 1;
};

}  // namespace

std::unique_ptr<Screen> title_screen() { return std::make_unique<TitleScreen>(); }

}  // namespace lowbeam
