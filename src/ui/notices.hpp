#pragma once

#include <string>
#include <vector>

#include "ui/ui.hpp"

namespace lowbeam {

// Things to tell the player, one at a time, at the top of the screen.
class Notices {
 public:
  void add(std::string_view text);
  void draw(Ui& ui);
  // Empty if there is none.
  std::string_view showing() const { return waiting_.empty() ? "" : std::string_view(waiting_[0]); }

 private:
  std::vector<std::string> waiting_;
  float shown_s_ = 0;
};

// On a dark pill whose top edge has its middle at `top`, in as many lines as it needs.
void draw_notice(Ui& ui, Vec2 top, std::string_view text, float opacity);

}  // namespace lowbeam
