#include "render/city/quad_pool.hpp"

#include <array>

namespace lowbeam {
namespace {

constexpr uint32_t runs_per_row = 4;
constexpr size_t quads_per_row = size_t{runs_per_row} * quads_per_run;
constexpr int texels_per_quad = sizeof(Quad) / sizeof(Vec4);
constexpr int rows = 1536;

Run bound(uint32_t number, std::span<const Quad> quads) {
  Run run{number, Vec3{INFINITY}, Vec3{-INFINITY}};
  for (const Quad& quad : quads) {
    for (const Vec3 corner : quad.corners) {
      run.low = glm::min(run.low, corner);
      run.high = glm::max(run.high, corner);
    }
  }
  return run;
}

}  // namespace

QuadPool::QuadPool(gpu::Device& device)
    : device_(&device),
      texture_(device.create_texture({.size = {quads_per_row * texels_per_quad, rows},
                                      .format = gpu::Format::Rgba32Float,
                                      .sampling = gpu::Sampling::Texels})) {
  for (uint32_t row = rows; row-- > 0;) free_rows_.push_back(row);
}

std::vector<Run> QuadPool::add(std::span<const Quad> quads) {
  std::vector<Run> runs;
  while (!quads.empty() && !free_rows_.empty()) {
    const uint32_t row = free_rows_.back();
    free_rows_.pop_back();
    const size_t count = std::min(quads.size(), quads_per_row);
    std::array<Quad, quads_per_row> padded{};  // with quads that have no size
    std::ranges::copy(quads.first(count), padded.begin());
    size_t first = 0;
    for (uint32_t number = row * runs_per_row; first < count; first += quads_per_run) {
      runs.push_back(
          bound(number++, quads.subspan(first, std::min<size_t>(quads_per_run, count - first))));
    }
    device_->write(*texture_, {{0, row}, {first * texels_per_quad, 1}},
                   std::as_bytes(std::span(padded).first(first)));
    quads = quads.subspan(count);
  }
  return runs;
}

void QuadPool::remove(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.number % runs_per_row == 0) free_rows_.push_back(run.number / runs_per_row);
  }
}

size_t QuadPool::quads_free() const { return free_rows_.size() * quads_per_row; }

std::vector<uint32_t> run_indices() {
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < 4 * quads_per_run; a += 4) {
    indices.insert(indices.end(), {a, a + 1, a + 2, a, a + 2, a + 3});
  }
  return indices;
}

}  // namespace lowbeam
