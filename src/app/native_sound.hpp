#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "audio/mixer.hpp"
#include "platform/sdl/speakers.hpp"

namespace lowbeam {

// A mixer on the sound device's thread. A frame only leaves its scene here, and never waits for it.
class NativeSound {
 public:
  NativeSound();

  void play(const SoundScene& scene, const std::shared_ptr<const EngineBank>& recorded);
  bool has_device() const { return speakers_.is_open(); }

 private:
  struct Order {
    SoundScene scene;
    std::shared_ptr<const EngineBank> recorded;
  };

  void fill(std::span<float> samples);

  std::mutex mutex_;
  std::optional<Order> order_;
  std::unique_ptr<Mixer> mixer_;
  Speakers speakers_;  // last, so that its thread ends first
};

}  // namespace lowbeam
