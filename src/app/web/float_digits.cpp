#include <charconv>
#include <cstdint>
#include <cstdio>

// libc++ prints a float to a given precision from 100 kB of tables that do not compress. The
// linker sends those two calls here instead, and printf gives the same digits.
namespace {

std::to_chars_result print(char* first, char* last, const char* form, uint32_t precision,
                           double value) {
  const int size = std::snprintf(first, last - first, form, static_cast<int>(precision), value);
  if (size < 0 || size >= last - first) return {last, std::errc::value_too_large};
  return {first + size, {}};
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): the linker must see them
std::to_chars_result print_fixed(char* first, char* last, double value, uint32_t precision) asm(
    "__wrap__ZNSt3__220__d2fixed_buffered_nEPcS0_dj");
std::to_chars_result print_scientific(
    char* first, char* last, double value,
    uint32_t precision) asm("__wrap__ZNSt3__218__d2exp_buffered_nEPcS0_dj");
// NOLINTEND(misc-use-internal-linkage)

std::to_chars_result print_fixed(char* first, char* last, double value, uint32_t precision) {
  return print(first, last, "%.*f", precision, value);
}

std::to_chars_result print_scientific(char* first, char* last, double value, uint32_t precision) {
  return print(first, last, "%.*e", precision, value);
}
