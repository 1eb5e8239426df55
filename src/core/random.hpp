#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/math.hpp"

namespace lowbeam {

// Spreads every bit of the input over the whole output, with MurmurHash3's finishing constants.
template <typename Words>
constexpr Words scramble_each(Words x) {
  x = (x ^ x >> 16) * 0x85ebca6bU;
  x = (x ^ x >> 13) * 0xc2b2ae35U;
  return x ^ x >> 16;
}
constexpr uint32_t scramble(uint32_t x) { return scramble_each(x); }

constexpr uint32_t hash_pair(uint32_t seed, auto value) {
  return scramble(seed * 0x9e3779b1U + static_cast<uint32_t>(value) + 1U);
}

inline uint32_t hash_cell(uint32_t seed, Int2 cell) {
  return hash_pair(hash_pair(seed, cell.x), cell.y);
}

constexpr float unit_from_hash(uint32_t hash) { return static_cast<float>(hash >> 8) * 0x1p-24f; }

// FNV-1a, which can go on from the `hash` of earlier bytes.
inline uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t hash = 0xcbf29ce484222325U) {
  for (const std::byte byte : bytes) hash = (hash ^ static_cast<uint64_t>(byte)) * 0x100000001b3U;
  return hash;
}

// A seeded stream; plain data, so it can live in a saved state. Never draw twice within one call's
// arguments or one expression's operands: their order is the compiler's choice. Braces are safe.
struct Random {
  uint32_t state = 0;

  uint32_t next() { return scramble(state += 0x9e3779b9U); }
  float unit() { return unit_from_hash(next()); }
  float between(float low, float high) { return low + (high - low) * unit(); }
  float spread(float reach) { return between(-reach, reach); }
  uint32_t below(size_t count) { return next() % static_cast<uint32_t>(count); }
  bool chance(float probability) { return unit() < probability; }
  Vec2 in_unit_square() { return {unit(), unit()}; }
  Vec3 in_cube(float reach) { return {spread(reach), spread(reach), spread(reach)}; }
};

}  // namespace lowbeam
