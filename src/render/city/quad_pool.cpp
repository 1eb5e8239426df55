#include "render/city/quad_pool.hpp"

#include <algorithm>
#include <functional>

namespace lowbeam {
namespace {

constexpr uint32_t runs_per_row = 4;
constexpr size_t quads_per_row = size_t{runs_per_row} * quads_per_run;
constexpr int texels_per_quad = sizeof(Quad) / sizeof(Vec4);
constexpr int rows = 1536;

bool is_wire(const Quad& quad) { return quad.fabric() == Fabric::Wire; }

Run bound(uint32_t number, std::span<const Quad> quads) {
  Run run{number, Vec3{INFINITY}, Vec3{-INFINITY}, is_wire(quads[0])};
  for (const Quad& quad : quads) {
    for (const Vec3 corner : quad.corners) {
      run.low = glm::min(run.low, corner);
      run.high = glm::max(run.high, corner);
    }
  }
  return run;
}

// Fills the run that ends at `end` with quads that have no size.
void pad(Quads& quads, size_t end) {
  if (end % quads_per_run == 0) return;
  Quad speck;
  speck.corners.fill(quads[end - 1].corners[0]);
  quads.insert(quads.begin() + static_cast<ptrdiff_t>(end), quads_per_run - end % quads_per_run,
               speck);
}

}  // namespace

QuadPool::QuadPool(gpu::Device& device)
    : device_(&device),
      texture_(device.create_texture({.size = {quads_per_row * texels_per_quad, rows},
                                      .format = gpu::Format::Rgba32Float,
                                      .sampling = gpu::Sampling::Texels})) {
  for (uint32_t row = rows; row-- > 0;) free_rows_.push_back(row);
}

std::vector<Run> QuadPool::add(Quads quads) {
  pad(quads, quads.size() - std::ranges::stable_partition(quads, std::not_fn(is_wire)).size());
  pad(quads, quads.size());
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

size_t QuadPool::quads_free() const { return free_rows_.size() * quads_per_row; }

std::vector<uint32_t> run_indices() {
  std::vector<uint32_t> indices;
  for (uint32_t a = 0; a < 4 * quads_per_run; a += 4) {
    indices.insert(indices.end(), {a, a + 1, a + 2, a, a + 2, a + 3});
  }
  return indices;
}

}  // namespace lowbeam
