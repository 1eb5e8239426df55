#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Long runs of mostly small whole numbers, as text that JSON need not escape. They are the "Base64
// VLQ" of source maps: five bits to a letter, lowest first, with the sign in the lowest bit.
namespace lowbeam {

// Between -2^30 and 2^30.
void pack_number(std::string& text, int32_t number);

class Unpacker {
 public:
  explicit Unpacker(std::string_view text) : rest_(text) {}

  bool is_done() const { return rest_.empty(); }
  // Throws InputError at the end of the text, or for a number outside the bounds.
  int32_t next(int32_t low, int32_t high);

 private:
  std::string_view rest_;
};

}  // namespace lowbeam
