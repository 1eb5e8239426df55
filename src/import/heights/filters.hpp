#pragma once

#include <functional>

#include "import/grid.hpp"

// Work on grids of heights, in which NaN is a void.
namespace lowbeam {

// The lowest and the highest, voids apart.
Vec2 range_of(const Grid<float>& heights);

// Makes voids of the small patches of exactly `level` that lie in a pit or on a pillar, which is
// how a picture shows what its source lacked.
void void_specks(Grid<float>& heights, float level);

// Stretches a smooth skin over each void. There must be a sample that is not one.
void fill_voids(Grid<float>& heights);

// The greatest step that divides every difference; zero unless all are whole numbers.
float level_step(const Grid<float>& heights);

// Turns terraces into slopes, and moves no sample by more than half of `step`.
void smooth_terraces(Grid<float>& heights, float step);

// Smooth in its slope, and level past the edges. `at` is in samples.
float cubic_at(const Grid<float>& heights, Vec2 at);

// `size` samples, from `first` and `step` apart in the samples of `heights`. Each is a mean where
// it stands for several.
Grid<float> resampled(const Grid<float>& heights, Int2 size, Vec2 first, Vec2 step);

// Rise over run.
float slope_at(const Grid<float>& heights, Int2 at, Vec2 cell_m);

// The value that `share` of the samples lie below, judged from some tens of thousands of them.
float quantile(Int2 size, float share, const std::function<float(Int2)>& value_at);

}  // namespace lowbeam
