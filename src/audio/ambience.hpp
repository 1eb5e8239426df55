#pragma once

#include "audio/grains.hpp"
#include "audio/sound_scene.hpp"

namespace lowbeam {

// Rain, insects, and the air of the place.
class Ambience {
 public:
  void add(Stereo& out, const AmbienceScene& scene);

  Grains grains{40};

 private:
  void add_rain(Stereo& out);
  void add_insects(Stereo& out);

  WideHiss downpour_{41};
  WideHiss wash_{42};
  WideHiss drumming_{43};
  WideHiss chorus_{44};
  WideHiss air_{45};
  Wander squalls_{46};
  Wander breeze_{47};
  std::array<float, 5> until_chirp_s_{};
  float rain_ = 0;
  float shelter_ = 0;
  float insects_ = 0;
};

}  // namespace lowbeam
