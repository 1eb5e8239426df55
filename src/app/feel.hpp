#pragma once

#include "platform/input.hpp"
#include "snapshot/snapshot.hpp"

namespace lowbeam {

// What the driver's hands feel: blows and rough ground in a pad's heavy motor, sliding and scraping
// in its light one, and the tyres' pull in a wheel.
class Feel {
 public:
  // Call with every snapshot. There is nothing to feel while time stands still.
  Feedback of(const Snapshot& snapshot);

 private:
  double last_time_s_ = 0;
  float jolt_ = 0;
  float kick_ = 0;  // of a blow through the steering, to the left
  float grip_ = 0;  // eases the force in, so that a wheel never snatches
};

}  // namespace lowbeam
