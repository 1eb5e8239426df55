#include "core/error.hpp"

#include <cstdio>
#include <cstdlib>

namespace lowbeam {

void report_broken_promise(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "lowbeam: internal error at %s:%d: expected %s\n", file, line, condition);
  std::abort();
}

}  // namespace lowbeam
