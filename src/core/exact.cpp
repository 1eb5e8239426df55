#include "core/exact.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

// Each function shrinks its argument until a short Taylor series, summed in doubles, is closer
// than a float can show.
namespace lowbeam::exact {
namespace {

using std::numbers::ln2;
using std::numbers::pi;

constexpr int mantissa_bits = 52;
constexpr int64_t exponent_bias = 1023;

double sine(double radians) {
  const double half_turns = std::floor(radians / pi + 0.5);
  const double x = radians - half_turns * pi;
  double sum = 1.0;
  for (int n = 13; n > 1; n -= 2) sum = 1.0 - sum * (x * x * (1.0 / (n * (n - 1))));
  const bool even = std::floor(half_turns * 0.5) * 2.0 == half_turns;
  return even ? x * sum : -x * sum;
}

// x + x^3/3 + x^5/5 ... for `sign` +1 (atanh), with alternating terms for -1 (atan). |x| < 0.42.
double odd_series(double x, double sign) {
  double sum = 0.0;
  for (int n = 19; n > 0; n -= 2) sum = 1.0 / n + sum * (sign * x * x);
  return x * sum;
}

double angle_of(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  if (rise == 0.0 && run == 0.0) return 0.0;
  const double slope = std::min(rise, run) / std::max(rise, run);
  double angle = slope < std::numbers::sqrt2 - 1.0
                     ? odd_series(slope, -1.0)
                     : pi / 4 + odd_series((slope - 1.0) / (slope + 1.0), -1.0);
  if (rise > run) angle = pi / 2 - angle;
  if (x < 0.0) angle = pi - angle;
  return y < 0.0 ? -angle : angle;
}

double exponential(double power) {
  const double x = std::clamp(power, -200.0, 200.0);  // past float's range either way
  const double doublings = std::floor(x / ln2 + 0.5);
  const double rest = x - doublings * ln2;
  double sum = 1.0;
  for (int n = 9; n > 0; --n) sum = 1.0 + sum * (rest * (1.0 / n));
  const int64_t exponent = static_cast<int64_t>(doublings) + exponent_bias;
  return sum * std::bit_cast<double>(exponent << mantissa_bits);
}

double logarithm(double x) {
  const int64_t doublings =
      (std::bit_cast<int64_t>(x * std::numbers::sqrt2) >> mantissa_bits) - exponent_bias;
  const double rest = x * std::bit_cast<double>((exponent_bias - doublings) << mantissa_bits);
  return static_cast<double>(doublings) * ln2 + 2.0 * odd_series((rest - 1.0) / (rest + 1.0), 1.0);
}

double other_leg(double x) { return std::sqrt(std::max(0.0, 1.0 - x * x)); }

}  // namespace

float sin(float radians) { return static_cast<float>(sine(radians)); }
float cos(float radians) { return static_cast<float>(sine(radians + pi / 2)); }
float tan(float radians) { return static_cast<float>(sine(radians) / sine(radians + pi / 2)); }
float asin(float x) { return static_cast<float>(angle_of(x, other_leg(x))); }
float acos(float x) { return static_cast<float>(angle_of(other_leg(x), x)); }
float atan(float x) { return static_cast<float>(angle_of(x, 1.0)); }
float atan2(float y, float x) { return static_cast<float>(angle_of(y, x)); }
float exp(float x) { return static_cast<float>(exponential(x)); }
float log(float x) { return static_cast<float>(logarithm(x)); }

float pow(float base, float exponent) {
  if (base == 0.0f) return exponent == 0.0f ? 1.0f : 0.0f;
  return static_cast<float>(exponential(logarithm(base) * exponent));
}

}  // namespace lowbeam::exact
