#pragma once

#include "world/course.hpp"

// What a course is fit for, judged from its shape, since driving it would take a second or more.
namespace lowbeam {

// No turn is too tight for a car, no step too high, and between two gates it never meets itself.
bool is_drivable(const Course& course);
// Its first `length_m` are nearly straight, and take two cars abreast.
bool has_grid(const Course& course, float length_m);
// Before the finish, how much of it is wide enough to pass on.
float passing_room_m(const Course& course);
// Before the finish, how much of it bends enough to slide round.
float sliding_room_m(const Course& course);

}  // namespace lowbeam
