#pragma once

#include <cstdint>

// Four values at once, in the compiler's own vectors: SSE or NEON natively, SIMD128 in a browser.
// A comparison gives a mask, and `mask ? a : b` chooses by lane.
namespace lowbeam {

using Floats = float __attribute__((vector_size(16)));
using Ints = int32_t __attribute__((vector_size(16)));
using Hashes = uint32_t __attribute__((vector_size(16)));

inline constexpr int lane_count = 4;
inline constexpr Floats lane_numbers{0, 1, 2, 3};

inline Floats in_all_lanes(float value) { return Floats{} + value; }
inline Floats floats_of(auto whole) { return __builtin_convertvector(Ints(whole), Floats); }
inline Floats lesser(Floats a, Floats b) { return b < a ? b : a; }
inline Floats greater(Floats a, Floats b) { return a < b ? b : a; }
inline Floats root(Floats x) { return __builtin_elementwise_sqrt(x); }
inline Floats saturate(Floats x) { return lesser(greater(x, Floats{}), in_all_lanes(1)); }
inline bool any(Ints mask) { return __builtin_reduce_or(mask) != 0; }

inline float least(Floats x) {
  const Floats pair = lesser(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
  return pair[1] < pair[0] ? pair[1] : pair[0];
}
inline float greatest(Floats x) { return -least(-x); }

}  // namespace lowbeam
