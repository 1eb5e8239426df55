#pragma once

#include <string_view>

namespace lowbeam::osm {

// For a map past `max_nodes` or `max_references`.
[[noreturn]] void refuse_as_too_large();

// A long text counts for several references.
inline constexpr size_t bytes_a_reference = 64;

// Holds a PBF to those limits before libosmium sees it. That unpacks whole blocks at a time, in
// which one byte can stand for a text of a thousand. Damage throws std::runtime_error or one
// of protozero's exceptions.
void take_census(std::string_view pbf);

}  // namespace lowbeam::osm
