#include "core/packed_numbers.hpp"

#include <array>
#include <cstdlib>

#include "core/error.hpp"

namespace lowbeam {
namespace {

constexpr std::string_view letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint32_t bits_per_letter = 5;
constexpr uint32_t goes_on = 1U << bits_per_letter;
constexpr uint8_t no_letter = 0xff;

constexpr auto value_of_letter = [] {
  std::array<uint8_t, 256> values{};
  values.fill(no_letter);
  for (size_t i = 0; i < letters.size(); ++i) values[letters[i]] = static_cast<uint8_t>(i);
  return values;
}();

}  // namespace

void pack_number(std::string& text, int32_t number) {
  uint32_t bits = static_cast<uint32_t>(std::abs(number)) << 1 | (number < 0 ? 1 : 0);
  for (; bits >= goes_on; bits >>= bits_per_letter) text += letters[bits % goes_on + goes_on];
  text += letters[bits];
}

int32_t Unpacker::next(int32_t low, int32_t high) {
  int64_t bits = 0;
  for (uint32_t shift = 0;; shift += bits_per_letter) {
    if (rest_.empty()) throw InputError("the packed numbers end too soon");
    const uint8_t value = value_of_letter[static_cast<uint8_t>(rest_.front())];
    if (value == no_letter || shift > 30) throw InputError("the packed numbers are damaged");
    rest_.remove_prefix(1);
    bits |= int64_t{value % goes_on} << shift;
    if (value < goes_on) break;
  }
  const int64_t number = bits % 2 == 0 ? bits / 2 : -(bits / 2);
  if (number < low || number > high) {
    throw InputError("expected a packed number from {} to {}, found {}", low, high, number);
  }
  return static_cast<int32_t>(number);
}

}  // namespace lowbeam
