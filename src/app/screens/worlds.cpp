#include "app/screens/screens.hpp"

namespace lowbeam {
namespace {

void draw_road(Canvas& canvas, const MapView& view, const RoadSpec& road, float width,
               Vec3 colour) {
  Vec2 pen = view.on_canvas(road.closed ? road.points.back() : road.points.front());
  for (const Vec2& point : road.points) {
    const Vec2 next = view.on_canvas(point);
    if (distance(pen, next) < 3 && &point != &road.points.back()) continue;
    canvas.line(std::exchange(pen, next), next, width, {colour, 1});
  }
}

// From a world's file alone, since building it would take too long.
void draw_sketch(Canvas& canvas, const Box& box, const WorldFile& file) {
  const MapView view = MapView::fitting({file.size_m / -2.0f, file.size_m / 2.0f}, box);
  for (const RoadSpec& road : file.roads) {
    if (road.profile.kind == RoadClass::Street) draw_road(canvas, view, road, 0.9f, theme::dim);
  }
  for (const RoadSpec& road : file.roads) {
    if (road.profile.kind != RoadClass::Street) draw_road(canvas, view, road, 1.6f, theme::amber);
  }
}

class WorldsScreen final : public Screen {
 public:
  explicit WorldsScreen(const Game& game) {
    for (const EmbeddedFile& file : built_in_worlds()) {
      files_.push_back(parse_world_file(find_file(built_in_worlds(), file.name)));
      if (files_.back().name == game.world().file.name) focus.control = files_.size() - 1;
    }
  }

  std::string_view name() const override { return "worlds"; }

  void update(Game& game, Ui& ui) override {
    constexpr float width = 840;
    draw_shade(ui, width);
    const Page frame = page(ui, "World");
    Box body = frame.body;
    body.high = glm::min(body.high, body.low + Vec2{width, ui.is_upright() ? 560 : 400});
    Box last = cut_bottom(body, theme::row_height, theme::gap);
    const size_t count = files_.size();
    // The frame in between says that it is loading, since building a world takes a moment.
    const std::optional<size_t> loading = std::exchange(chosen_, std::nullopt);
    for (size_t i = 0; i < count; ++i) {
      const Box box =
          cell(body, i, ui.is_upright() ? 1 : count, ui.is_upright() ? count : 1, theme::gap);
      const Handling handling = ui.control(box, files_[i].name);
      if (handling.pressed) chosen_ = i;
      draw_card(game, ui, box, i, handling.lit, chosen_ == i || loading == i);
    }
    if (!ui.is_upright()) last = cell(last, 0, count, 1, theme::gap);
    if (button(ui, last, "Open a file", {Icon::Open})) game.errands.to_open = FileKind::World;
    if (loading) {
      game.keeper().set(world_setting, std::string(built_in_worlds()[*loading].name));
      game.change_world(build_world(files_[*loading]));
    }
    if (frame.closed) game.close();
  }

 private:
  void draw_card(Game& game, Ui& ui, const Box& box, size_t index, bool lit,
                 bool is_loading) const {
    const WorldFile& file = files_[index];
    const WorldProgress& progress = game.keeper().progress_in(file.name);
    const Pastimes& pastimes = *file.pastimes;
    draw_row(ui.canvas, box, lit);
    Box inner = inset(box, Vec2{14});
    Box words;
    if (ui.is_upright()) {
      draw_sketch(ui.canvas, cut_left(inner, std::min(inner.size().y, inner.size().x * 0.42f), 14),
                  file);
      words = around(inner.centre(), {inner.size().x, 80});
    } else {
      words = cut_bottom(inner, 80, 6);
      draw_sketch(ui.canvas, inner, file);
    }
    draw_label(ui.canvas, cut_top(words, 28), file.name, theme::large_text, theme::paper);
    const auto write = [&](std::string_view text) {
      draw_label(ui.canvas, cut_top(words, 17), text, theme::small_text, theme::grey);
    };
    write(ui.format("{} of {} missions won", count_wins(progress), pastimes.missions.size()));
    write(ui.format("{} of {} collectibles", progress.found.size(), pastimes.collectibles.size()));
    if (is_loading || file.name == game.world().file.name) {
      draw_label(ui.canvas, words, is_loading ? "Loading…" : "You are here", theme::small_text,
                 theme::amber);
    } else {
      write(ui.format("{} across", length_text(ui, std::max(file.size_m.x, file.size_m.y),
                                               game.preferences().miles)));
    }
  }

  std::vector<WorldFile> files_;
  std::optional<size_t> chosen_;
};

}  // namespace

std::unique_ptr<Screen> worlds_screen(const Game& game) {
  return std::make_unique<WorldsScreen>(game);
}

}  // namespace lowbeam
