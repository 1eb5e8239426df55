#pragma once

// Included ahead of every Bullet source, to send its calls of libm to the project's own functions.
#include <cmath>

#include <math.h>  // NOLINT(modernize-deprecated-headers): Bullet's spelling, read before the macros

#include "core/exact.hpp"

#define sinf lowbeam::exact::sin
#define cosf lowbeam::exact::cos
#define tanf lowbeam::exact::tan
#define asinf lowbeam::exact::asin
#define acosf lowbeam::exact::acos
#define atanf lowbeam::exact::atan
#define atan2f lowbeam::exact::atan2
#define expf lowbeam::exact::exp
#define logf lowbeam::exact::log
#define powf lowbeam::exact::pow
