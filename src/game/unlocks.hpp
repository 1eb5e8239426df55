#pragma once

#include <span>
#include <string_view>

#include "game/save.hpp"
#include "world/mission_spec.hpp"

// What a save has earned. Nothing else is kept, so none of this can get out of step with it.
namespace lowbeam {

// Among one world's missions.
uint32_t count_wins(const WorldProgress& progress);
bool is_open(const MissionSpec& mission, const WorldProgress& progress);

// What it takes to get a built-in car or a paint. With neither, it is free from the start.
struct Price {
  std::string world;  // the name of the built-in world whose mission must be won
  std::string mission_id;
  std::string mission_title;
  uint32_t finds = 0;  // or else how many collectibles must be found, in all worlds together

  bool is_paid(const Save& save) const;
};

// The prizes of the built-in worlds' missions, and those for collectibles. Making it reads those
// worlds' files, so keep it.
class Prizes {
 public:
  Prizes();

  // `name` is a built-in car's, such as "rally", or a paint's. `save` knows a built-in world by its
  // name.
  Price price_of(std::string_view name) const;
  bool is_unlocked(std::string_view name, const Save& save) const {
    return price_of(name).is_paid(save);
  }

 private:
  std::map<std::string, Price, std::less<>> prices_;
};

}  // namespace lowbeam
