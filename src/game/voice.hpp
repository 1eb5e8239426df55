#pragma once

#include <optional>

#include "audio/voice.hpp"
#include "core/files.hpp"
#include "core/json_reader.hpp"
#include "sim/car_spec.hpp"

namespace lowbeam {

// `sound` is that part of a car file, and the engine's figures suggest whatever it leaves out.
// Throws InputError. docs/sound.md is the reference.
Voice read_voice(const std::optional<JsonValue>& sound, const EngineSpec& engine,
                 const ReadBeside& read_beside);

}  // namespace lowbeam
