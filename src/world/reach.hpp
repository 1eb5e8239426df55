#pragma once

#include <vector>

#include "world/ways.hpp"

namespace lowbeam {

// Which ways of a road graph a car can get between, and back.
class Reach {
 public:
  // `obstructed` is for each link.
  Reach(const RoadGraph& roads, const std::vector<bool>& obstructed);

  // In the longest set of ways in which a car can get from each to any other with no turning round.
  bool is_on_circuit(Way way) const { return circuits_[way.index()] == longest_circuit_; }
  // The same, where it may turn round at dead ends.
  bool is_in_town(Way way) const { return parts_[way.index()] == longest_part_; }
  bool can_return(Way from, Way to) const { return parts_[from.index()] == parts_[to.index()]; }

 private:
  std::vector<uint32_t> circuits_;
  std::vector<uint32_t> parts_;
  uint32_t longest_circuit_ = 0;
  uint32_t longest_part_ = 0;
};

}  // namespace lowbeam
