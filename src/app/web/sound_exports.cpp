#include <emscripten/emscripten.h>

#include "audio/mixer.hpp"

// A module of its own, which web/sound-worklet.js runs on the browser's audio thread.
namespace lowbeam {
namespace {

struct Worklet {
  SoundScene scene;
  Mixer mixer;
  Stereo block;
};

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE Worklet* sound_create() { return new Worklet; }

// Copy a scene's bytes here, then call `sound_take_scene`.
EMSCRIPTEN_KEEPALIVE SoundScene* sound_scene(Worklet* worklet) { return &worklet->scene; }
EMSCRIPTEN_KEEPALIVE void sound_take_scene(Worklet* worklet) {
  worklet->mixer.set_scene(worklet->scene);
}

// Where each `sound_mix` leaves a block of the left channel and then one of the right.
EMSCRIPTEN_KEEPALIVE Stereo* sound_block(Worklet* worklet) { return &worklet->block; }
EMSCRIPTEN_KEEPALIVE void sound_mix(Worklet* worklet) {
  worklet->block = worklet->mixer.next_block();
}

}  // extern "C"

}  // namespace lowbeam
