#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

#include "core/math.hpp"

namespace lowbeam {

// Writes JSON for people to read, in the order given. A float takes the fewest digits that read
// back as itself.
//
//     json.key("sky").object([&] { json.put("rain", 0.5f); });
class JsonWriter {
 public:
  enum class Layout : uint8_t { OneLine, Lines };

  JsonWriter& key(std::string_view name);

  void object(const auto& write_members, Layout layout = Layout::OneLine) {
    open('{', layout);
    write_members();
    close('}');
  }
  void list(const auto& items, const auto& write_item, Layout layout = Layout::OneLine) {
    open('[', layout);
    for (const auto& item : items) write_item(item);
    close(']');
  }

  void value(float number);
  template <std::integral Whole>
  void value(Whole number) {
    if constexpr (std::same_as<Whole, bool>) {
      literal(number ? "true" : "false");
    } else {
      literal(std::to_string(number));
    }
  }
  void value(std::string_view text);
  void literal(std::string_view text);  // JSON already
  void value(Vec2 pair);
  void value(Vec3 triple);
  template <typename T>
  void value(const std::vector<T>& items) {
    list(items, [this](const T& item) { this->value(item); });
  }

  void put(std::string_view name, const auto& thing) { key(name).value(thing); }
  // Leaves out what reading would supply anyway.
  template <typename T>
  void put_unless(std::string_view name, const T& thing, const std::type_identity_t<T>& usual) {
    if (thing != usual) put(name, thing);
  }
  // One object to a line, and nothing at all for no items.
  void put_objects(std::string_view name, const auto& items, const auto& write_members) {
    if (items.empty()) return;
    key(name).list(
        items, [&](const auto& item) { object([&] { write_members(item); }); }, Layout::Lines);
  }

  std::string finish() && { return std::move(text_ += '\n'); }

 private:
  void begin_item();
  void open(char bracket, Layout layout);
  void close(char bracket);
  void new_line();

  std::string text_;
  std::vector<Layout> open_;
  bool is_first_ = true;
  bool after_key_ = false;
};

}  // namespace lowbeam
