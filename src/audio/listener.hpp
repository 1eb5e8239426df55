#pragma once

#include <optional>

#include "audio/sound_scene.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

// Works out what can be heard from the camera. It is all the work that sound adds to a frame.
class Listener {
 public:
  // Call with every snapshot. While time stands still, so does the sound.
  const SoundScene& hear(const Snapshot& snapshot, const Voice& voice, Locale place = {},
                         const Volumes& volumes = {});

 private:
  void hear_car(const Snapshot& snapshot, const Voice& voice);
  void hear_events(const Snapshot& snapshot);
  void hear_weather(const Snapshot& snapshot);
  void hear_traffic(const Snapshot& snapshot);

  SoundScene scene_;
  std::optional<double> last_time_s_;
  float since_lightning_s_ = 0;
  float recent_blow_ = 0;  // the strength of the last, fading
  double last_clatter_s_ = -1;
};

}  // namespace lowbeam
