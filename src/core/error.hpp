#pragma once

#include <format>
#include <stdexcept>
#include <utility>

namespace lowbeam {

// Something a user supplied is wrong. The message names the file or flag, the place and the cause.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(std::format_string<Args...> message, Args&&... args)
      : std::runtime_error(std::format(message, std::forward<Args>(args)...)) {}
};

[[noreturn]] void report_broken_promise(const char* condition, const char* file, int line);

}  // namespace lowbeam

// For our own mistakes, in every build.
#define LB_ASSERT(condition) \
  ((condition) ? void() : ::lowbeam::report_broken_promise(#condition, __FILE_NAME__, __LINE__))
