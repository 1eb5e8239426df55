#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

// Which members of a graph belong together.
namespace lowbeam {

struct Step {
  uint32_t from = 0;
  uint32_t to = 0;
};

// Numbers `count` members so that two share a number if each can be reached from the other. The
// number is the index of one of them.
std::vector<uint32_t> find_circuits(size_t count, std::span<const Step> steps);

// Sets that can be joined. Each goes by one of its members.
class Groups {
 public:
  explicit Groups(size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t of(uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  // The set then goes by the name of `b`'s.
  void join(uint32_t a, uint32_t b) {
    const uint32_t root = of(b);
    parents_[of(a)] = root;
  }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace lowbeam
