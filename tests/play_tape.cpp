#include <format>
#include <iostream>

#include "game/drive.hpp"
#include "worlds.hpp"

// Prints the state hash after a tape of "SECONDS STEER THROTTLE BRAKE HANDBRAKE" lines, for the
// browser tests to compare with.
int main() {  // NOLINT(bugprone-exception-escape)
  lowbeam::Drive drive(lowbeam::forest(), {}, false);
  lowbeam::Controls& controls = drive.controls;
  double seconds = 0;
  while (std::cin >> seconds >> controls.steer >> controls.throttle >> controls.brake >>
         controls.handbrake) {
    drive.skip(seconds);
  }
  std::cout << std::format("{:016x}", drive.simulation().state().hash());
}
