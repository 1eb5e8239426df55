#pragma once

#include "snapshot/snapshot.hpp"
#include "ui/ui.hpp"

namespace lowbeam {

class Game;

// Whatever has the player's attention. Screens form a stack with the driving at its bottom, and
// only the top one is given the input, the canvas and the camera.
class Screen {
 public:
  Screen() = default;
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  virtual std::string_view name() const = 0;
  // Before the drive advances. A menu reads and draws its controls here. It may open and close
  // screens, itself included, and change the world. An InputError is shown to the player.
  virtual void update(Game& game, Ui& ui) = 0;
  virtual bool stops_time() const { return true; }
  // After the drive advances, to change what is rendered: the camera, the weather or anything else.
  virtual void dress(Game& /*game*/, Snapshot& /*moment*/) {}
  // Last, for what must line up with the picture.
  virtual void draw(Game& /*game*/, Ui& /*ui*/, const Snapshot& /*moment*/) {}

  Focus focus;
};

}  // namespace lowbeam
