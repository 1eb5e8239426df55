#include "core/json_writer.hpp"

#include <algorithm>
#include <array>
#include <format>

#include <nlohmann/json.hpp>

namespace lowbeam {

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ": ";
  after_key_ = true;
  return *this;
}

// Adding zero turns -0 into 0, which is how "-0" is read.
void JsonWriter::value(float number) { literal(std::format("{}", number + 0.0f)); }

void JsonWriter::value(std::string_view text) {
  literal(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::ignore));
}

void JsonWriter::value(Vec2 pair) {
  list(std::array{pair.x, pair.y}, [this](float number) { value(number); });
}

void JsonWriter::value(Vec3 triple) {
  list(std::array{triple.x, triple.y, triple.z}, [this](float number) { value(number); });
}

void JsonWriter::new_line() {
  text_ += '\n';
  text_.append(2 * std::ranges::count(open_, Layout::Lines), ' ');
}

void JsonWriter::begin_item() {
  if (!after_key_ && !open_.empty()) {
    if (!is_first_) text_ += ',';
    if (open_.back() == Layout::Lines) {
      new_line();
    } else if (!is_first_) {
      text_ += ' ';
    }
  }
  after_key_ = false;
  is_first_ = false;
}

void JsonWriter::literal(std::string_view text) {
  begin_item();
  text_ += text;
}

void JsonWriter::open(char bracket, Layout layout) {
  literal({&bracket, 1});
  open_.push_back(layout);
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  const bool has_lines = open_.back() == Layout::Lines && !is_first_;
  open_.pop_back();
  if (has_lines) new_line();
  text_ += bracket;
  is_first_ = false;
}

}  // namespace lowbeam
