#include "app/native_sound.hpp"

namespace lowbeam {

NativeSound::NativeSound()
    : speakers_(sample_rate_hz, [this](std::span<float> samples) { fill(samples); }) {}

void NativeSound::play(const SoundScene& scene, const std::shared_ptr<const EngineBank>& recorded) {
  const std::scoped_lock lock(mutex_);
  order_ = {scene, recorded};
}

void NativeSound::fill(std::span<float> samples) {
  std::optional<Order> order;
  if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) order.swap(order_);
  if (order) {
    if (!mixer_) mixer_ = std::make_unique<Mixer>();
    mixer_->set_scene(order->scene, order->recorded);
  }
  if (mixer_) {
    mixer_->fill(samples);
  } else {
    std::ranges::fill(samples, 0);
  }
}

}  // namespace lowbeam
