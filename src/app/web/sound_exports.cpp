#include <utility>

#include <emscripten/emscripten.h>

#include "audio/mixer.hpp"
#include "audio/packed_bank.hpp"

// A module of its own, which web/sound-worklet.js runs on the browser's audio thread.
namespace lowbeam {
namespace {

struct Worklet {
  SoundScene scene;
  std::vector<float> packed;
  std::shared_ptr<const EngineBank> recorded;
  Mixer mixer;
  Stereo block;
};

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE Worklet* sound_create() { return new Worklet; }

// Copy a scene's bytes here, then call `sound_take_scene`.
EMSCRIPTEN_KEEPALIVE SoundScene* sound_scene(Worklet* worklet) { return &worklet->scene; }
EMSCRIPTEN_KEEPALIVE void sound_take_scene(Worklet* worklet) {
  worklet->mixer.set_scene(worklet->scene, worklet->recorded);
}

// The same for a car's recorded loops. With none, its engine is generated.
EMSCRIPTEN_KEEPALIVE float* sound_loops(Worklet* worklet, size_t bytes) {
  worklet->packed.resize(bytes / sizeof(float));
  return worklet->packed.data();
}
EMSCRIPTEN_KEEPALIVE void sound_take_loops(Worklet* worklet) {
  const std::vector<float> packed = std::exchange(worklet->packed, {});
  worklet->recorded = packed.empty() ? nullptr : std::make_shared<const EngineBank>(unpack(packed));
}

// Returns a block of the left channel and then one of the right, always at the same address.
EMSCRIPTEN_KEEPALIVE Stereo* sound_mix(Worklet* worklet) {
  worklet->block = worklet->mixer.next_block();
  return &worklet->block;
}

}  // extern "C"

}  // namespace lowbeam
