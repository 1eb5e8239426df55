#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace lowbeam {

inline constexpr size_t max_json_bytes = size_t{4} << 20;
inline constexpr size_t max_json_depth = 16;
inline constexpr size_t max_json_values = 6'000'000;

// One value in a JSON file that a user wrote. Each accessor throws an InputError naming the
// value's place and what was expected there. Keys and choices match in any letter case.
class JsonValue {
 public:
  static JsonValue parse(std::string_view text, size_t max_bytes = max_json_bytes);

  // Refuses any other key, since a misspelt one would otherwise be ignored in silence.
  void allow_keys(std::initializer_list<std::string_view> keys) const;
  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue operator[](std::string_view key) const;
  std::vector<JsonValue> items(size_t at_least, size_t at_most) const;
  // Far quicker than `items` for a long list. Each is finite.
  std::vector<float> numbers(size_t at_least, size_t at_most) const;

  bool is_number() const;
  float number(float low, float high) const;
  uint32_t whole_number(uint32_t low, uint32_t high) const;
  bool boolean() const;
  std::string text(size_t max_bytes) const;
  size_t choice(std::span<const std::string_view> names) const;

  // Leaves `value` at its default when the key is absent.
  void read(std::string_view key, float& value, float low, float high) const;

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  JsonValue(std::shared_ptr<const nlohmann::json> value, std::string place);
  JsonValue child(const nlohmann::json& value, std::string place) const;
  void expect_list(size_t at_least, size_t at_most) const;
  void expect(bool satisfied, std::string_view expected) const;

  std::shared_ptr<const nlohmann::json> value_;
  std::string place_;
};

}  // namespace lowbeam
