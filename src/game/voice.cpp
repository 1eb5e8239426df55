#include "game/voice.hpp"

namespace lowbeam {

Voice read_voice(const std::optional<JsonValue>& /*sound*/, const EngineSpec& engine,
                 const ReadBeside& /*read_beside*/) {
  return {engine.power_kw > 280 ? 8U : 4U};
}

}  // namespace lowbeam
