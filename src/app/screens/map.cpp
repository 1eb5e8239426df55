#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

void draw_name(Canvas& canvas, Vec2 at, std::string_view name) {
  const Box plate = around(at, {canvas.text_width(name, theme::small_text) + 14, 19});
  canvas.panel(plate, 6, {theme::ink, 0.72f});
  canvas.text(name, at, theme::small_text, {theme::paper, 0.9f}, Align::Centre);
}

void draw_names(Ui& ui, const MapView& view, const World& world) {
  for (const DistrictSpec& district : world.file.city.districts) {
    if (district.outline.empty() || district.name.empty()) continue;
    Box bounds{Vec2{INFINITY}, Vec2{-INFINITY}};
    for (const Vec2 corner : district.outline[0]) {
      bounds = {glm::min(bounds.low, corner), glm::max(bounds.high, corner)};
    }
    if (bounds.size().x * view.scale < 70) continue;
    draw_name(ui.canvas, view.on_canvas(bounds.centre()), capitalised(ui, district.name));
  }
  for (const Site& site : world.sites) {
    if (view.scale > 0.25f)
      draw_name(ui.canvas, view.on_canvas(on_map(site.centre)) + Vec2{0, 24}, site.name);
  }
}

// Keys and pads move the map under a cross in its middle; fingers and the mouse point for
// themselves.
class MapScreen final : public Screen {
 public:
  std::string_view name() const override { return "map"; }

  void update(Game& game, Ui& ui) override {
    Navigator& navigator = game.navigator();
    const MissionStatus status = status_of(game.drive().simulation());
    const Box bounds_m = navigator.map().bounds_m();
    const MapView whole =
        MapView::fitting(bounds_m, inset(ui.area, Vec2{ui.is_small() ? 14.0f : 50.0f}));
    if (view_.scale == 0) {
      view_ = whole;
      view_.scale = std::max(whole.scale, 0.2f);
      if (view_.scale > whole.scale)
        view_.centre_m = on_map(game.drive().snapshot().car.pose.position);
    }
    view_.anchor = ui.area.centre();
    steer(game, ui);
    view_.scale = std::clamp(view_.scale, std::min(whole.scale * 0.8f, 2.0f), 2.5f);
    view_.centre_m = glm::clamp(view_.centre_m, bounds_m.low, bounds_m.high);
    navigator.follow(status, 0);

    ui.canvas.wash({Vec2{0}, ui.canvas.size()}, map_land_colour, Vec4{1});
    navigator.map().draw(ui.canvas, view_);
    draw_names(ui, view_, game.world());
    navigator.draw_marks(ui.canvas, view_, status, game.career());
    const Vec2 cursor = by_mouse_ ? ui.point(ui.input().pointer) : view_.anchor;
    if (!ui.by_touch()) draw_cursor(game, ui, cursor);
    const bool closed = draw_frame(game, ui);
    std::optional<Vec2> chosen = ui.take_tap({Vec2{0}, ui.canvas.size()}, "Place");
    if (ui.confirms()) chosen = cursor;
    if (chosen && status.mission == nullptr) choose(game, *chosen);
    if (closed || game.preferences().bindings.was_given(ui.input(), Action::Map)) game.close();
  }

 private:
  static constexpr float snap = 22;

  void zoom(float factor, Vec2 about) {
    const Vec2 place_m = view_.place_at(about);
    view_.scale = std::clamp(view_.scale * factor, 0.005f, 2.5f);
    view_.centre_m += place_m - view_.place_at(about);
  }

  void steer(const Game& game, Ui& ui) {
    constexpr float points_per_s = 420;
    const Input& input = ui.input();
    const Vec2 push = arrows_held(input, true) + stick(game, input.left_stick);
    by_mouse_ =
        (by_mouse_ || input.pointer_moved) && push == Vec2{0} && input.hands == Hands::Keyboard;
    view_.centre_m += (push * (points_per_s * ui.dt_s()) - ui.point(input.drag)) / view_.scale;
    zoom(input.pinch * exact::exp(0.2f * input.scroll), ui.point(input.pointer));
    zoom(exact::exp(1.8f * ui.dt_s() * pages_held(input)), view_.anchor);
  }

  const MissionShow::Start* start_at(const Game& game, Vec2 point) const {
    const MissionShow::Start* nearest = nullptr;
    float least = snap;
    for (const MissionShow::Start& start : game.drive().mission_show.starts()) {
      const float away = distance(view_.on_canvas(on_map(start.pose.position)), point);
      if (away >= least || game.career().is_in_mission()) continue;
      least = away;
      nearest = &start;
    }
    return nearest;
  }

  void draw_cursor(const Game& game, Ui& ui, Vec2 cursor) const {
    if (!by_mouse_) {
      ui.canvas.disc(cursor, 17, {theme::ink, 0.6f}, 5);
      ui.canvas.disc(cursor, 15.5f, {theme::paper, 1}, 2);
    }
    if (const MissionShow::Start* start = start_at(game, cursor)) {
      const MissionSpec& mission = game.career().missions()[start->mission];
      draw_notice(ui, cursor + Vec2{0, 24},
                  ui.format("{}  ·  {}", mission.title, name_of(mission.kind)), 1);
    }
  }

  // Returns whether the player has closed it.
  bool draw_frame(Game& game, Ui& ui) {
    draw_edge_shades(ui, 0.85f);
    const Page frame = page(ui, "Map",
                            {{{ui.label(Button::Q, Button::PadLeftShoulder),
                               ui.label(Button::E, Button::PadRightShoulder)},
                              "Zoom"}});
    const Navigator& navigator = game.navigator();
    std::string_view note = game.career().is_in_mission() ? "" : "Choose a place to go";
    if (navigator.left_m() > 0) {
      note = ui.format("{} by road", length_text(ui, navigator.left_m(), game.preferences().miles));
    } else if (navigator.destination) {
      note = "No road leads there";
    }
    draw_label(ui.canvas, frame.corner, note, theme::body_text, theme::amber, Align::Right);
    Box foot = page_area(ui);
    draw_label(ui.canvas, cut_bottom(foot, 24), game.world().file.credit, theme::small_text,
               theme::paper, Align::Right);
    const Vec2 corner = foot.high - Vec2{20, 28};
    if (round_button(ui, corner - Vec2{0, 50}, "Zoom in", Icon::Plus)) zoom(1.6f, view_.anchor);
    if (round_button(ui, corner, "Zoom out", Icon::Minus)) zoom(1 / 1.6f, view_.anchor);
    return frame.closed;
  }

  void choose(Game& game, Vec2 point) const {
    std::optional<Vec3>& destination = game.navigator().destination;
    if (destination && distance(view_.on_canvas(on_map(*destination)), point) < snap) {
      destination.reset();
    } else if (const MissionShow::Start* start = start_at(game, point)) {
      game.open(briefing_screen(start->mission));
    } else {
      const RoadGraph& roads = game.world().roads();
      const RoadSample& sample = roads.samples()[roads.nearest_sample(view_.place_at(point))];
      destination = at_height(sample.position, sample.height_m);
    }
  }

  MapView view_{.scale = 0};
  bool by_mouse_ = false;
};

}  // namespace

std::unique_ptr<Screen> map_screen() { return std::make_unique<MapScreen>(); }

}  // namespace lowbeam
