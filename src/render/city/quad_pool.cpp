#include "render/city/quad_pool.hpp"

#include <algorithm>
#include <iterator>

namespace lowbeam {
namespace {

constexpr uint32_t runs_per_row = 4;
constexpr size_t quads_per_row = size_t{runs_per_row} * quads_per_run;
constexpr int texels_per_quad = sizeof(Quad) / sizeof(Vec4);
constexpr int most_rows = 2048;  // all that WebGL2 promises
constexpr float rows_a_metre_seen = 9.6f;

Layer layer_of(const Quad& quad) {
  if (quad.fabric() >= Fabric::Pickets) return Layer::Openwork;
  if (quad.fabric() >= Fabric::Walling) return Layer::Built;
  if (quad.fabric() == Fabric::Wire) return Layer::Wire;
  return quad.fabric() <= Fabric::Water ? Layer::Street : Layer::Fixture;
}

Run bound(uint32_t number, std::span<const Quad> quads) {
  Run run{number, Vec3{INFINITY}, Vec3{-INFINITY}, layer_of(quads[0])};
  for (const Quad& quad : quads) {
    for (const Vec3 corner : quad.corners) {
      run.low = glm::min(run.low, corner);
      run.high = glm::max(run.high, corner);
    }
  }
  return run;
}

// Layer by layer, each filled out to whole runs with quads that have no size.
Quads in_runs(std::span<const Quad> quads) {
  Quads sorted;
  sorted.reserve(quads.size() + size_t{3} * quads_per_run);
  for (const Layer layer :
       {Layer::Street, Layer::Fixture, Layer::Wire, Layer::Built, Layer::Openwork}) {
    std::ranges::copy_if(quads, std::back_inserter(sorted),
                         [layer](const Quad& quad) { return layer_of(quad) == layer; });
    while (sorted.size() % quads_per_run != 0) {
      Quad speck;
      speck.corners.fill(sorted.back().corners[0]);
      sorted.push_back(speck);
    }
  }
  return sorted;
}

}  // namespace

QuadPool::QuadPool(gpu::Device& device, const Tier& tier)
    : device_(&device),
      rows_(std::min(most_rows, static_cast<int>(tier.woods_m * rows_a_metre_seen))),
      texture_(device.create_texture({.size = {quads_per_row * texels_per_quad, rows_},
                                      .format = gpu::Format::Rgba32Float,
                                      .sampling = gpu::Sampling::Texels})) {
  for (uint32_t row = rows_; row-- > 0;) free_rows_.push_back(row);
}

std::vector<Run> QuadPool::add(std::span<const Quad> unsorted) {
  const Quads quads = in_runs(unsorted);
  std::vector<Run> runs;
  for (size_t first = 0; first < quads.size() && !free_rows_.empty(); first += quads_per_row) {
    const uint32_t row = free_rows_.back();
    free_rows_.pop_back();
    const auto part =
        std::span(quads).subspan(first, std::min(quads.size() - first, quads_per_row));
    for (uint32_t run = 0; run < part.size() / quads_per_run; ++run) {
      runs.push_back(
          bound(row * runs_per_row + run, part.subspan(run * quads_per_run, quads_per_run)));
    }
    device_->write(*texture_, {{0, row}, {part.size() * texels_per_quad, 1}}, std::as_bytes(part));
  }
  return runs;
}

void QuadPool::remove(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.number % runs_per_row == 0) free_rows_.push_back(run.number / runs_per_row);
  }
}

float QuadPool::share_free() const { return ratio(free_rows_.size(), rows_); }

std::vector<uint32_t> run_indices() {
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < 4 * quads_per_run; a += 4) {
    indices.insert(indices.end(), {a, a + 1, a + 2, a, a + 2, a + 3});
  }
  return indices;
}

}  // namespace lowbeam
