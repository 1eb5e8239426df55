#pragma once

#include <array>
#include <vector>

#include "game/build/plan.hpp"
#include "ui/widgets.hpp"

namespace lowbeam::build {

// Groups of tools along the bottom, with the chosen group's tools and setting above them, and the
// menu, undo and the way back to the car along the top.
class ToolBar {
 public:
  enum class Command : uint8_t { None, Menu, Undo, Redo, Race, Drive };
  struct Offers {
    bool undo = false;
    bool redo = false;
    bool race = false;
  };

  // Reads its taps and keys, and lays it out.
  Command update(Ui& ui, const Offers& offers);
  // Apart from `update`, so that it can lie over the preview.
  void draw(Ui& ui) const;

  Tool tool() const;
  void choose(Tool tool);
  const ToolSettings& settings() const { return settings_; }
  bool covers(Vec2 point) const;
  // The middle of the top of everything along the bottom.
  Vec2 crest() const { return crest_; }

  static constexpr size_t group_count = 7;

 private:
  enum class Face : uint8_t { Plain, Chosen, Primary, Value, Disabled };
  struct Key {
    Box box;
    std::string_view label;  // shown unless the key is square
    Icon icon = Icon::None;
    Face face = Face::Plain;
  };

  bool offer(Ui& ui, const Key& key);
  void offer_groups(Ui& ui, Box& room);
  void offer_tools(Ui& ui, Box& room);
  void offer_setting(Ui& ui, const Box& card);
  Command offer_commands(Ui& ui, Box room, const Offers& offers);
  void choose_group(size_t group);
  std::string_view setting(Ui& ui) const;
  void step_setting(int step);
  static void draw_key(Ui& ui, const Key& key);

  size_t group_ = 0;
  std::array<size_t, group_count> last_used_{};  // within each group
  ToolSettings settings_;
  std::string setting_;
  std::vector<Key> keys_;
  std::vector<Box> cards_;
  Vec2 crest_{0};
};

}  // namespace lowbeam::build
