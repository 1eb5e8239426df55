#include "platform/sdl/speakers.hpp"

#include <array>
#include <utility>

#include <SDL3/SDL.h>

namespace lowbeam {

Speakers::Speakers(int rate_hz, Source source) : source_(std::move(source)) {
  const SDL_AudioSpec format{SDL_AUDIO_F32, 2, rate_hz};
  SDL_SetHint(SDL_HINT_AUDIO_DEVICE_STREAM_ROLE, "Game");
  stream_ = SDL_InitSubSystem(SDL_INIT_AUDIO)
                ? SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, this)
                : nullptr;
  if (stream_ != nullptr) SDL_ResumeAudioStreamDevice(stream_);
}

Speakers::~Speakers() { SDL_DestroyAudioStream(stream_); }

void Speakers::feed(void* speakers, SDL_AudioStream* stream, int needed_bytes,
                    int /*total_bytes*/) {
  std::array<float, 256> samples;
  for (int bytes = 0; bytes < needed_bytes; bytes += sizeof samples) {
    static_cast<Speakers*>(speakers)->source_(samples);
    SDL_PutAudioStreamData(stream, samples.data(), sizeof samples);
  }
}

}  // namespace lowbeam
