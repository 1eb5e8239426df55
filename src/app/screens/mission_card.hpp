#pragma once

#include "app/screens/screens.hpp"

namespace lowbeam {

// What there is to know of a mission before driving it.
class MissionCard {
 public:
  // Plots the route, unless it is the one already shown.
  void show(Game& game, uint32_t index);
  bool can_be_driven() const { return fault_.empty(); }

  void draw_route(Game& game, Ui& ui, const Box& box) const;
  // The briefing and the conditions.
  void draw_story(const Game& game, Ui& ui, Box box) const;
  void draw_medals(const Game& game, Ui& ui, const Box& box) const;

 private:
  Mission mission_;
  std::string car_name_;
  std::string prize_;
  std::string fault_;
};

// Each medal and what it takes, side by side, with those up to `won` marked.
void draw_targets(Ui& ui, const Box& box, const Mission& mission, Medal won, bool miles);
// As "the Scree" or "teal paint".
std::string name_of_prize(std::string_view prize);
// And closes every screen. Throws InputError.
void start_mission(Game& game, uint32_t index);

}  // namespace lowbeam
