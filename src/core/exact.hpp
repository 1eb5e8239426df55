#pragma once

// Transcendental functions made of IEEE arithmetic alone. Each platform's libm rounds in its own
// way, so whatever feeds the simulation calls these. They are good to about one float ulp.
namespace lowbeam::exact {

float sin(float radians);
float cos(float radians);
float tan(float radians);
float asin(float x);
float acos(float x);
float atan(float x);
float atan2(float y, float x);
float exp(float x);
float log(float x);                     // x > 0
float pow(float base, float exponent);  // base >= 0

}  // namespace lowbeam::exact
