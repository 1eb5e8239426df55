#include "world/city/building.hpp"

#include "core/random.hpp"

namespace lowbeam {
namespace {

class Stack {
 public:
  explicit Stack(const Building& building) : building_(&building) {}

  // `share` of the footprint across and along, moved by `shift` of the room that leaves: 1 is
  // flush with the left or the front. The heights are above the base.
  void add(Vec2 share, Vec2 shift, float bottom_m, float top_m) {
    Rectangle footprint = building_->footprint;
    const Vec2 offset_m = footprint.half_m * (1.0f - share) * shift;
    footprint.centre += left_of(footprint.forward) * offset_m.x + footprint.forward * offset_m.y;
    footprint.half_m *= share;
    masses.boxes[masses.count++] = {footprint, building_->base_m + bottom_m,
                                    building_->base_m + top_m};
    top_m_ = top_m;
  }
  void raise(Vec2 share, Vec2 shift, float top_m) { add(share, shift, top_m_, top_m); }
  void raise(float share, float top_m) { raise(Vec2{share}, Vec2{0}, top_m); }

  Masses masses;

 private:
  const Building* building_;
  float top_m_ = 0;
};

void stack_landmark(Stack& stack, const Building& building) {
  const float height_m = building.height_m;
  const Vec2 metre = 0.5f / building.footprint.half_m;
  switch (building.landmark) {
    case Landmark::None:
      break;
    case Landmark::Spire:
      stack.raise(1, 22);
      stack.raise(0.8f, height_m * 0.55f);
      stack.raise(0.62f, height_m * 0.76f);
      stack.raise(0.42f, height_m * 0.9f);
      stack.raise(0.2f, height_m);
      break;
    case Landmark::Mast:
      stack.raise(1, 14);
      stack.raise(metre * 10.0f, Vec2{0}, height_m * 0.68f);
      stack.raise(metre * 26.0f, Vec2{0}, height_m * 0.75f);
      stack.raise(metre * 4.0f, Vec2{0}, height_m);
      break;
    case Landmark::Gate:
      stack.raise(1, 18);
      for (const float side : {-1.0f, 1.0f}) stack.add({0.34f, 0.8f}, {side, 0}, 18, height_m);
      stack.add({0.32f, 0.6f}, Vec2{0}, height_m * 0.8f, height_m * 0.92f);
      break;
    case Landmark::ClockTower:
      stack.raise(1, 15);
      stack.raise(metre * 10.0f, {0, 1}, height_m);
      break;
    case Landmark::Chimneys:
      stack.raise(1, 30);
      for (const float side : {-0.8f, 0.0f, 0.8f}) stack.add(metre * 7.0f, {side, 0}, 30, height_m);
      break;
  }
}

void stack_tower(Stack& stack, float height_m, Random& random) {
  stack.raise(1, random.between(12, 24));
  const Vec2 shaft{random.between(0.72f, 0.92f), random.between(0.7f, 0.9f)};
  const uint32_t setbacks = random.below(height_m > 110 ? 3 : 2);
  if (setbacks == 2) stack.raise(shaft, Vec2{0}, height_m * random.between(0.55f, 0.68f));
  if (setbacks >= 1) {
    stack.raise(shaft * (setbacks == 2 ? 0.82f : 1), Vec2{0},
                height_m * random.between(0.78f, 0.9f));
  }
  stack.raise(shaft * (1 - 0.21f * static_cast<float>(setbacks)), Vec2{0}, height_m);
}

}  // namespace

Masses masses_of(const Building& building) {
  Stack stack(building);
  Random random{scramble(building.seed)};
  const float height_m = building.height_m;
  if (building.landmark != Landmark::None) {
    stack_landmark(stack, building);
  } else if (height_m > 55) {
    stack_tower(stack, height_m, random);
  } else if (height_m > 22 && random.chance(0.45f)) {
    stack.raise(1, height_m - random.between(6, 10));
    stack.raise({1, random.between(0.6f, 0.8f)}, {0, -1}, height_m);
  } else {
    stack.raise(1, height_m);
  }
  return stack.masses;
}

}  // namespace lowbeam
