#pragma once

#include "core/json_reader.hpp"
#include "core/json_writer.hpp"
#include "world/mission_spec.hpp"

// The keys "missions", "collectibles" and "shortcuts" of a world file.
namespace lowbeam {

// Throws InputError.
Pastimes read_pastimes(const JsonValue& root, Vec2 world_size_m);
void write_pastimes(JsonWriter& json, const Pastimes& pastimes);

}  // namespace lowbeam
