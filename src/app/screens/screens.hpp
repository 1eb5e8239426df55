#pragma once

#include <memory>

#include "app/game.hpp"
#include "ui/figures.hpp"
#include "ui/widgets.hpp"

namespace lowbeam {

std::unique_ptr<Screen> driving_screen(const Game& game);
std::unique_ptr<Screen> title_screen();
std::unique_ptr<Screen> pause_screen();
inline constexpr size_t controls_tab = 2;
std::unique_ptr<Screen> settings_screen(size_t tab = 0);
std::unique_ptr<Screen> sky_screen();
std::unique_ptr<Screen> worlds_screen(const Game& game);
std::unique_ptr<Screen> garage_screen(Game& game);
std::unique_ptr<Screen> map_screen();
std::unique_ptr<Screen> missions_screen(const Game& game);
std::unique_ptr<Screen> briefing_screen(uint32_t mission);
// Making it saves the run.
std::unique_ptr<Screen> results_screen(Game& game);
// Of the replay that the drive is playing, whose text is `file`.
std::unique_ptr<Screen> replay_screen(std::string file);
std::unique_ptr<Screen> photo_screen(const Game& game);

// For moving a view about: each is from -1 to 1, with y down the screen.
float held(const Input& input, Button button);
Vec2 arrows_held(const Input& input, bool with_letters);
float pages_held(const Input& input);  // Q and E, or the shoulder buttons
Vec2 stick(const Game& game, Vec2 raw);

// Rows of a menu that show and change the game's options, from the top of `rest` down.
class OptionRows {
 public:
  OptionRows(Game& game, Ui& ui, const Box& rest) : game_(&game), ui_(&ui), rest_(rest) {}

  static float height_of(size_t rows) {
    return static_cast<float>(rows) * (theme::row_height + gap) - gap;
  }
  Box next() { return cut_top(rest_, theme::row_height, gap); }

  void toggle(std::string_view label, std::string_view option, bool on);
  // `index` may be one past the choices, for a value that is shown as `other`.
  void choice(std::string_view label, std::string_view option,
              std::span<const std::string_view> choices, size_t index, std::string_view other = {});
  void percent(std::string_view label, std::string_view option, float value,
               const Scale& scale = {});

 private:
  static constexpr float gap = 5;

  Game* game_;
  Ui* ui_;
  Box rest_;
};

// For a slider.
inline constexpr Scale hours_of_day{0, 23.75f, 0.25f};

}  // namespace lowbeam
