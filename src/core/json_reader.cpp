#include "core/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"

namespace lowbeam {
namespace {

using nlohmann::json;

std::string shortened(std::string_view text, size_t max_bytes = 40) {
  return text.size() <= max_bytes ? std::string(text)
                                  : std::format("{}...", text.substr(0, max_bytes));
}

// A first pass for what the document would hide: deep nesting, and keys given twice.
class StructureCheck final : public json::json_sax_t {
 public:
  bool start_object(size_t /*size*/) override { return enter(); }
  bool start_array(size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    if (!open_.back().insert(lower_case(name)).second) {
      throw InputError("the key \"{}\" is given twice in one object", shortened(name));
    }
    return true;
  }

  bool parse_error(size_t /*byte*/, const std::string& /*token*/,
                   const json::exception& error) override {
    const std::string_view message = error.what();
    throw InputError("not valid JSON: {}", shortened(message.substr(message.find("] ") + 2), 200));
  }

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(int64_t /*value*/) override { return count(); }
  bool number_unsigned(uint64_t /*value*/) override { return count(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return count(); }
  bool string(std::string& /*value*/) override { return count(); }
  bool binary(json::binary_t& /*value*/) override { return count(); }

 private:
  bool count() {
    if (++values_ > max_json_values) {
      throw InputError("more than the limit of {} values", max_json_values);
    }
    return true;
  }

  bool enter() {
    if (open_.size() == max_json_depth) {
      throw InputError("nested more than {} levels deep", max_json_depth);
    }
    open_.emplace_back();
    return count();
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> open_;  // the keys seen at each open level
  size_t values_ = 0;
};

std::string describe(const json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return std::format("a list of {}", value.size());
  return shortened(value.dump());
}

}  // namespace

JsonValue::JsonValue(std::shared_ptr<const json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

JsonValue JsonValue::parse(std::string_view text, size_t max_bytes) {
  if (text.empty()) throw InputError("the file is empty");
  if (text.size() > max_bytes) {
    throw InputError("larger than the limit of {} MiB", max_bytes >> 20);
  }
  constexpr bool allow_comments = true;
  StructureCheck check;
  json::sax_parse(text, &check, json::input_format_t::json, true, allow_comments);
  return {std::make_shared<const json>(json::parse(text, nullptr, true, allow_comments)), ""};
}

JsonValue JsonValue::child(const json& value, std::string place) const {
  return {{value_, &value}, std::move(place)};
}

void JsonValue::refuse(std::string_view cause) const {
  throw InputError("{}{}{}", place_, place_.empty() ? "" : ": ", cause);
}

void JsonValue::expect(bool satisfied, std::string_view expected) const {
  if (!satisfied) refuse(std::format("expected {}, found {}", expected, describe(*value_)));
}

void JsonValue::allow_keys(std::initializer_list<std::string_view> keys) const {
  expect(value_->is_object(), "an object");
  for (const auto& member : value_->items()) {
    const std::string key = lower_case(member.key());
    if (std::ranges::find(keys, key) == keys.end()) {
      refuse(std::format("unknown key \"{}\"; the keys here are {}", shortened(member.key()),
                         comma_separated(keys)));
    }
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  expect(value_->is_object(), "an object");
  for (const auto& member : value_->items()) {
    if (lower_case(member.key()) == key && !member.value().is_null()) {
      return child(member.value(), std::format("{}{}{}", place_, place_.empty() ? "" : ".", key));
    }
  }
  return std::nullopt;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  if (!found) refuse(std::format("\"{}\" is missing", key));
  return *found;
}

void JsonValue::expect_list(size_t at_least, size_t at_most) const {
  if (value_->is_array() && value_->size() >= at_least && value_->size() <= at_most) return;
  expect(false, at_least == at_most ? std::format("a list of {}", at_most)
                                    : std::format("a list of {} to {}", at_least, at_most));
}

std::vector<float> JsonValue::numbers(size_t at_least, size_t at_most) const {
  expect_list(at_least, at_most);
  std::vector<float> numbers;
  numbers.reserve(value_->size());
  for (const json& item : *value_) {
    if (!item.is_number() || !std::isfinite(item.get<float>())) {
      child(item, std::format("{}[{}]", place_, numbers.size())).expect(false, "a number");
    }
    numbers.push_back(item.get<float>());
  }
  return numbers;
}

std::vector<JsonValue> JsonValue::items(size_t at_least, size_t at_most) const {
  expect_list(at_least, at_most);
  std::vector<JsonValue> items;
  for (const json& item : *value_) {
    items.push_back(child(item, std::format("{}[{}]", place_, items.size())));
  }
  return items;
}

bool JsonValue::is_number() const { return value_->is_number(); }

float JsonValue::number(float low, float high) const {
  const float value = value_->is_number() ? value_->get<float>() : NAN;
  const bool in_range = value >= low && value <= high;
  if (!in_range) expect(false, std::format("a number from {} to {}", low, high));
  return value;
}

uint32_t JsonValue::whole_number(uint32_t low, uint32_t high) const {
  const double value = value_->is_number() ? value_->get<double>() : NAN;
  expect(value >= low && value <= high && value == std::floor(value),
         std::format("a whole number from {} to {}", low, high));
  return static_cast<uint32_t>(value);
}

bool JsonValue::boolean() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string JsonValue::text(size_t max_bytes) const {
  const auto* text = value_->get_ptr<const std::string*>();
  if (text != nullptr && !text->empty() && text->size() <= max_bytes) return *text;
  refuse(std::format("expected text of 1 to {} bytes, found {}", max_bytes, describe(*value_)));
}

size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const std::string given = value_->is_string() ? lower_case(value_->get<std::string>()) : "";
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) expect(false, std::format("one of {}", comma_separated(names)));
  return static_cast<size_t>(found - names.begin());
}

void JsonValue::read(std::string_view key, float& value, float low, float high) const {
  if (const std::optional<JsonValue> found = find(key)) value = found->number(low, high);
}

}  // namespace lowbeam
