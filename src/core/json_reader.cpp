#include "core/json_reader.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/json_check.hpp"
#include "core/text.hpp"
#include "core/user_text.hpp"

namespace lowbeam {
namespace {

using nlohmann::json;

std::string describe(const json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return std::format("a list of {}", value.size());
  return excerpt(value.dump());
}

}  // namespace

JsonValue::JsonValue(std::shared_ptr<const json> value, std::string place)
    : value_(std::move(value)), place_(std::move(place)) {}

JsonValue JsonValue::parse(std::string_view text, size_t max_bytes) {
  if (text.empty()) throw InputError("the file is empty");
  if (text.size() > max_bytes) {
    throw InputError("larger than the limit of {} MiB", max_bytes >> 20);
  }
  check_json(text, {.max_depth = max_json_depth,
                    .max_values = max_json_values,
                    .max_objects = max_json_values,
                    .is_own_format = true});
  constexpr bool allow_comments = true;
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
      refuse(std::format("unknown key \"{}\"; the keys here are {}", excerpt(member.key()),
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
  if (text != nullptr && text->find('\0') != std::string::npos) refuse("it holds a null character");
  if (text != nullptr && !text->empty() && text->size() <= max_bytes) return *text;
  refuse(std::format("expected text of 1 to {} bytes, found {}", max_bytes, describe(*value_)));
}

size_t JsonValue::choice(std::span<const std::string_view> names) const {
  std::string given = value_->is_string() ? lower_case(value_->get<std::string>()) : "";
  if (std::ranges::find(names, given) == names.end()) {  // a road's own name may end in a space
    given.erase(given.find_last_not_of(' ') + 1).erase(0, given.find_first_not_of(' '));
  }
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) expect(false, std::format("one of {}", comma_separated(names)));
  return static_cast<size_t>(found - names.begin());
}

void JsonValue::read(std::string_view key, float& value, float low, float high) const {
  if (const std::optional<JsonValue> found = find(key)) value = found->number(low, high);
}

}  // namespace lowbeam
