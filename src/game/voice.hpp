#pragma once

#include <optional>

#include "core/files.hpp"
#include "core/json_reader.hpp"
#include "sim/car_spec.hpp"

namespace lowbeam {

// How an engine sounds.
struct Voice {
  uint32_t cylinders = 4;
};

// `sound` is that part of a car file; without it the engine's figures suggest a voice.
Voice read_voice(const std::optional<JsonValue>& sound, const EngineSpec& engine,
                 const ReadBeside& read_beside);

}  // namespace lowbeam
