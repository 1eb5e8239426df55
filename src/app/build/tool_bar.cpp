#include "app/build/tool_bar.hpp"

#include <algorithm>

namespace lowbeam::build {
namespace {

struct Group {
  std::string_view name;
  Icon icon;
  Tool first;
  size_t count;
  bool has_setting = false;
};

constexpr std::array<Group, ToolBar::group_count> groups{
    {{"Look", Icon::Arrows, Tool::Look, 1},
     {"Land", Icon::Hill, Tool::Raise, 4, true},
     {"Water", Icon::Waves, Tool::Flood, 2},
     {"Roads", Icon::Road, Tool::Road, 3, true},
     {"Place", Icon::House, Tool::House, 5, true},
     {"Course", Icon::Flag, Tool::Start, 2},
     {"Remove", Icon::Bin, Tool::Remove, 1}}};

constexpr std::array brushes_m{12.0f, 25.0f, 40.0f, 70.0f, 120.0f, 200.0f};
constexpr size_t drawn_classes = 3;  // country, street and avenue
constexpr float padding = 4;
constexpr float gap = 6;
constexpr float row_height = 40;
constexpr float setting_width = 92 + 2 * row_height;

// A card for a row of keys, in the middle of the bottom of `room`, which then ends above it.
Box take_card(Box& room, Vec2 inside) {
  const Vec2 size = inside + 2 * padding;
  return around(cut_bottom(room, size.y, gap).centre(), size);
}

Box inside_of(const Box& card) { return inset(card, Vec2{padding}); }

template <typename Choice>
void cycle(Choice& choice, int step, size_t count) {
  choice = static_cast<Choice>((static_cast<size_t>(choice) + count + step) % count);
}

// Undo is on the key that says Z, wherever the layout puts it.
bool was_typed(const Input& input, std::string_view letter) {
  for (size_t i = 0; i < printing_key_count; ++i) {
    const auto key = static_cast<Button>(i);
    if (input.was_pressed(key) && input.label(key) == letter) return true;
  }
  return false;
}

}  // namespace

Tool ToolBar::tool() const {
  return static_cast<Tool>(static_cast<size_t>(groups[group_].first) + last_used_[group_]);
}

void ToolBar::choose(Tool tool) {
  group_ = std::ranges::upper_bound(groups, tool, {}, &Group::first) - groups.begin() - 1;
  last_used_[group_] = static_cast<size_t>(tool) - static_cast<size_t>(groups[group_].first);
}

// Takes up the tool that was last used in it, or the next if it is the chosen group already.
void ToolBar::choose_group(size_t group) {
  if (group == group_) cycle(last_used_[group], 1, groups[group].count);
  group_ = group;
}

std::string_view ToolBar::setting(Ui& ui) const {
  if (guide_to(tool()).manner == Manner::Brush || tool() == Tool::Woods ||
      tool() == Tool::Clearing) {
    return ui.format("{} m across", 2 * settings_.brush_m);
  }
  if (tool() == Tool::House) return house_kind_names[static_cast<size_t>(settings_.house)];
  if (tool() == Tool::Lamp) return lamp_kind_names[static_cast<size_t>(settings_.lamp)];
  const bool draws = tool() == Tool::Road || tool() == Tool::Bridge;
  return draws ? road_class_names[static_cast<size_t>(settings_.road)] : "";
}

void ToolBar::step_setting(int step) {
  if (tool() == Tool::House) {
    cycle(settings_.house, step, house_kind_names.size());
  } else if (tool() == Tool::Lamp) {
    cycle(settings_.lamp, step, lamp_kind_names.size());
  } else if (tool() == Tool::Road || tool() == Tool::Bridge) {
    cycle(settings_.road, step, drawn_classes);
  } else {
    const auto index = std::ranges::find(brushes_m, settings_.brush_m) - brushes_m.begin() + step;
    settings_.brush_m = brushes_m[std::clamp<ptrdiff_t>(index, 0, std::ssize(brushes_m) - 1)];
  }
}

bool ToolBar::offer(Ui& ui, const Key& key) {
  keys_.push_back(key);
  return ui.take_tap(key.box, key.label) && key.face != Face::Disabled;
}

void ToolBar::offer_groups(Ui& ui, Box& room) {
  const float width = std::min(64.0f * group_count, room.size().x - 2 * padding);
  const Box keys = inside_of(cards_.emplace_back(take_card(room, {width, 54})));
  for (size_t i = 0; i < groups.size(); ++i) {
    const auto digit = static_cast<Button>(static_cast<size_t>(Button::Digit1) + i);
    const bool tapped = offer(ui, {cell(keys, i, groups.size(), 1, 0), groups[i].name,
                                   groups[i].icon, i == group_ ? Face::Chosen : Face::Plain});
    if (ui.input().was_pressed(digit) || (tapped && i != group_)) choose_group(i);
  }
}

void ToolBar::offer_setting(Ui& ui, const Box& card) {
  Box keys = inside_of(cards_.emplace_back(card));
  if (setting(ui).empty()) {
    keys_.push_back({keys, "No options", Icon::None, Face::Disabled});
    return;
  }
  const bool less = offer(ui, {cut_left(keys, row_height), "Less", Icon::Back});
  const bool more = offer(ui, {cut_right(keys, row_height), "More", Icon::Next});
  if (less || ui.input().was_pressed(Button::LeftBracket)) step_setting(-1);
  if (more || ui.input().was_pressed(Button::RightBracket)) step_setting(1);
  setting_ = setting(ui);
  if (!setting_.empty() && setting_[0] >= 'a') setting_[0] -= 'a' - 'A';
  if (offer(ui, {keys, setting_, Icon::None, Face::Value})) step_setting(1);
}

// The setting stands beside the tools where there is room, and otherwise above them. A group keeps
// its layout whichever of its tools is chosen.
void ToolBar::offer_tools(Ui& ui, Box& room) {
  const Group& group = groups[group_];
  if (group.count == 1) return;
  const float width = std::min(84 * static_cast<float>(group.count), room.size().x - 2 * padding);
  const float aside = gap + setting_width + 2 * padding;
  const bool is_beside = group.has_setting && width + 2 * padding + aside <= room.size().x;
  Box row = take_card(room, {width + (is_beside ? aside : 0), row_height});
  const Box card = cut_left(row, width + 2 * padding, gap);
  cards_.push_back(card);
  for (size_t i = 0; i < group.count; ++i) {
    if (offer(ui, {cell(inside_of(card), i, group.count, 1, 0),
                   tool_guides[static_cast<size_t>(group.first) + i].name, Icon::None,
                   i == last_used_[group_] ? Face::Chosen : Face::Plain})) {
      last_used_[group_] = i;
    }
  }
  if (!group.has_setting || (!is_beside && setting(ui).empty())) return;
  offer_setting(ui, is_beside ? row : take_card(room, {setting_width, row_height}));
}

ToolBar::Command ToolBar::offer_commands(Ui& ui, Box room, const Offers& offers) {
  constexpr float wide = 92;
  const Input& input = ui.input();
  const bool shifted = input.is_held(Button::LeftShift) || input.is_held(Button::RightShift);
  Command command = Command::None;
  const auto add = [&](Command which, const Key& key, bool typed) {
    if (offer(ui, key) || typed) command = which;
  };
  const auto face = [](bool enabled) { return enabled ? Face::Plain : Face::Disabled; };
  Box top = cut_top(room, row_height + 2 * padding);
  Box left = inside_of(cards_.emplace_back(cut_left(top, 3 * row_height + 2 * padding)));
  add(Command::Menu, {cut_left(left, row_height), "Menu", Icon::Lines}, false);
  add(Command::Undo, {cut_left(left, row_height), "Undo", Icon::Undo, face(offers.undo)},
      was_typed(input, "Z") && !shifted);
  add(Command::Redo, {cut_left(left, row_height), "Redo", Icon::Redo, face(offers.redo)},
      was_typed(input, shifted ? "Z" : "Y"));
  const float width = (offers.race ? 2 * wide : wide) + 2 * padding;
  Box right = inside_of(cards_.emplace_back(cut_right(top, width)));
  add(Command::Drive, {cut_right(right, wide), "Drive", Icon::Play, Face::Primary},
      input.was_pressed(Button::Enter) || input.was_pressed(Button::PadSouth));
  if (offers.race) add(Command::Race, {right, "Race", Icon::Flag}, false);
  return command;
}

ToolBar::Command ToolBar::update(Ui& ui, const Offers& offers) {
  keys_.clear();
  cards_.clear();
  Box room = inset(ui.area, Vec2{ui.is_small() ? 8.0f : 22.0f});
  const Command command = offer_commands(ui, room, offers);
  offer_groups(ui, room);
  offer_tools(ui, room);
  crest_ = {room.centre().x, room.high.y};
  return command;
}

bool ToolBar::covers(Vec2 point) const {
  return std::ranges::any_of(
      cards_, [&](const Box& card) { return inset(card, Vec2{-gap / 2}).contains(point); });
}

void ToolBar::draw_key(Ui& ui, const Key& key) {
  constexpr float icon_size = 20;
  const Box& box = key.box;
  const bool is_stacked = box.size().y > row_height + 1;
  const bool is_square = !is_stacked && box.size().x < row_height + 1;
  Vec3 colour = key.face == Face::Value ? theme::amber : theme::paper;
  if (key.face == Face::Disabled) {
    colour = theme::dim;
  } else if (key.face == Face::Primary || key.face == Face::Chosen) {
    const bool is_amber = key.face == Face::Primary || is_stacked;
    ui.canvas.panel(box, theme::corner, {is_amber ? theme::amber : theme::paper, 1});
    colour = theme::ink;
  } else if (ui.by_touch() ? ui.grip(box).has_value()
                           : box.contains(ui.point(ui.input().pointer))) {
    ui.canvas.panel(box, theme::corner, {theme::paper, 0.12f});
  }
  if (is_stacked) {
    draw_icon(ui.canvas, key.icon, box.centre() - Vec2{0, 8}, icon_size + 2, colour);
    ui.canvas.text(key.label, box.centre() + Vec2{0, 16},
                   theme::small_text - (box.size().x < 54 ? 1.0f : 0.0f), {colour, 1},
                   Align::Centre);
  } else if (is_square) {
    draw_icon(ui.canvas, key.icon, box.centre(), icon_size, colour);
  } else if (key.icon != Icon::None) {
    draw_icon(ui.canvas, key.icon, {box.low.x + 21, box.centre().y}, icon_size - 2, colour);
    ui.canvas.text(key.label, {box.low.x + 37, box.centre().y}, theme::body_text, {colour, 1});
  } else {
    ui.canvas.text(key.label, box.centre(), theme::small_text + 1, {colour, 1}, Align::Centre);
  }
}

void ToolBar::draw(Ui& ui) const {
  for (const Box& card : cards_) {
    ui.canvas.panel(card, theme::corner + padding, {theme::slate, 0.9f});
  }
  for (const Key& key : keys_) draw_key(ui, key);
}

}  // namespace lowbeam::build
