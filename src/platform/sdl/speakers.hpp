#pragma once

#include <functional>
#include <span>

struct SDL_AudioStream;

namespace lowbeam {

// The default sound device. Where there is none, it is silent.
class Speakers {
 public:
  // Writes left and right in turn. It is called on the device's own thread.
  using Source = std::function<void(std::span<float>)>;

  Speakers(int rate_hz, Source source);
  Speakers(const Speakers&) = delete;
  Speakers& operator=(const Speakers&) = delete;
  ~Speakers();

  bool is_open() const { return stream_ != nullptr; }

 private:
  static void feed(void* speakers, SDL_AudioStream* stream, int needed_bytes, int total_bytes);

  Source source_;
  SDL_AudioStream* stream_ = nullptr;
};

}  // namespace lowbeam
