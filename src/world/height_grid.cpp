#include "world/height_grid.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/packed_numbers.hpp"

namespace lowbeam {
namespace {

Vec4 catmull_rom_weights(float t) {
  return Vec4{((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t,
              (t - 1) * t * t} /
         2.0f;
}

// Folds a place past either end of 0 to `last` back and forth across the outer `band`.
float folded(float place, float last, float band) {
  const float past = std::max(-place, place - last);
  if (past <= 0) return place;
  const float depth = band - std::abs(wrap(past, 2 * band) - band);
  return place < 0 ? depth : last - depth;
}

}  // namespace

HeightGrid::HeightGrid(const GridFrame& frame) : frame_(frame) {
  LB_ASSERT(frame.size.x >= 2 && frame.size.y >= 2);
  blocks_.edit().resize(block_of(frame.size - 1) + 1);
}

HeightGrid::HeightGrid(const GridFrame& frame, std::span<const uint16_t> rows) : HeightGrid(frame) {
  const auto columns = static_cast<size_t>(frame.size.x);
  LB_ASSERT(rows.size() == columns * frame.size.y);
  for (int row = 0; row < frame.size.y; ++row) set_row(row, rows.subspan(row * columns, columns));
}

// The step is a power of two, so that whole metres stay exact.
HeightGrid HeightGrid::from_metres(GridFrame frame, std::span<const float> rows_m) {
  const auto [low_m, high_m] = std::ranges::minmax(rows_m);
  frame.middle_m = std::round((low_m + high_m) / 2);
  frame.step_m = 1.0f / 256;
  while (frame.step_m * 65'000 < high_m - low_m + 1) frame.step_m *= 2;
  std::vector<uint16_t> levels(rows_m.size());
  std::ranges::transform(rows_m, levels.begin(), [&](float height_m) {
    return static_cast<uint16_t>((height_m - frame.middle_m) / frame.step_m + (flat_level + 0.5f));
  });
  return {frame, levels};
}

HeightGrid HeightGrid::for_sculpting(Vec2 map_size_m) {
  constexpr float margin_m = 128;
  const float cell_m = std::max(map_size_m.x, map_size_m.y) > 16'000 ? 8 : 4;
  const Int2 half = cell_of(map_size_m / 2.0f + margin_m, cell_m);
  return HeightGrid({.size = half * 2 + 1, .corner_m = Vec2{-half} * cell_m, .cell_m{cell_m}});
}

bool HeightGrid::is_flat() const {
  return frame_.middle_m == 0 && std::ranges::all_of(*blocks_, [](const Shared<Block>& block) {
           return !block.is_set() || block->steps == Block{}.steps;
         });
}

size_t HeightGrid::block_of(Int2 node) const {
  return node.y / block_side * ((frame_.size.x + block_side - 1) / block_side) +
         node.x / block_side;
}

uint16_t HeightGrid::level(Int2 node) const {
  const Int2 within = node % block_side;
  return flat_level + (*blocks_)[block_of(node)]->steps[within.y * block_side + within.x];
}

void HeightGrid::set_level(Int2 node, uint16_t level) {
  if (level == this->level(node)) return;
  const Int2 within = node % block_side;
  blocks_.edit()[block_of(node)].edit().steps[within.y * block_side + within.x] =
      static_cast<int16_t>(level - flat_level);
}

void HeightGrid::set_row(int row, std::span<const uint16_t> levels) {
  for (int first = 0; first < frame_.size.x; first += block_side) {
    const auto part = levels.subspan(first, std::min(block_side, frame_.size.x - first));
    if (std::ranges::all_of(part, [](uint16_t level) { return level == flat_level; })) continue;
    Block& block = blocks_.edit()[block_of({first, row})].edit();
    std::ranges::transform(part, &block.steps[static_cast<size_t>(row % block_side) * block_side],
                           [](uint16_t level) { return static_cast<int16_t>(level - flat_level); });
  }
}

float HeightGrid::height_at_node(Int2 node) const {
  return frame_.middle_m + static_cast<float>(level(node) - flat_level) * frame_.step_m;
}

void HeightGrid::set_height(Int2 node, float height_m) {
  const float level = std::round((height_m - frame_.middle_m) / frame_.step_m) + flat_level;
  set_level(node, static_cast<uint16_t>(std::clamp(level, 0.0f, 65'535.0f)));
}

// `place` is in cells from node (0, 0).
float HeightGrid::interpolate(Vec2 place, bool carries_on) const {
  const Vec2 cell = glm::floor(place);
  const Int2 first = Int2{cell} - 1;
  const Vec4 across = catmull_rom_weights(place.x - cell.x);
  Vec4 rows{0};
  const Int2 within = first % block_side;
  if (has_node(first) && has_node(first + 3) && std::max(within.x, within.y) + 3 < block_side) {
    const Shared<Block>& block = (*blocks_)[block_of(first)];
    if (!block.is_set()) return frame_.middle_m;
    const int16_t* steps = &block->steps[within.y * block_side + within.x];
    for (int z = 0; z < 4; ++z, steps += z < 4 ? block_side : 0) {
      rows[z] = dot(across, Vec4{steps[0], steps[1], steps[2], steps[3]});
    }
  } else {
    const Int2 last = frame_.size - 1;
    for (int z = 0; z < 4; ++z) {
      Vec4 steps{0};
      for (int x = 0; x < 4; ++x) {
        Int2 node = first + Int2{x, z};
        if (carries_on) node = glm::abs(last - glm::abs(last - glm::abs(node)));
        if (has_node(node)) steps[x] = static_cast<float>(level(node) - flat_level);
      }
      rows[z] = dot(across, steps);
    }
  }
  return frame_.middle_m + dot(rows, catmull_rom_weights(place.y - cell.y)) * frame_.step_m;
}

float HeightGrid::height_m(Vec2 point) const {
  constexpr float band_m = 900;
  if (empty()) return 0;
  const Vec2 place = (point - frame_.corner_m) / frame_.cell_m;
  const Vec2 last{frame_.size - 1};
  const Vec2 band = glm::min(band_m / frame_.cell_m, last / 4.0f);
  return interpolate({folded(place.x, last.x, band.x), folded(place.y, last.y, band.y)}, true);
}

float HeightGrid::height_within_m(Vec2 point) const {
  if (empty()) return 0;
  const Vec2 place = (point - frame_.corner_m) / frame_.cell_m;
  if (place != glm::clamp(place, Vec2{-2}, Vec2{frame_.size + 1})) return frame_.middle_m;
  return interpolate(place, false);
}

// Each node is foretold from its three earlier neighbours, as on a plane, and the miss is written.
// A miss of zero is followed by how many more come in a row.
std::string HeightGrid::pack() const {
  std::string text;
  int32_t zeros = 0;
  const auto end_run = [&] {
    if (zeros == 0) return;
    pack_number(text, 0);
    pack_number(text, std::exchange(zeros, 0) - 1);
  };
  std::vector<uint16_t> above(frame_.size.x, flat_level);
  for (int row = 0; row < frame_.size.y; ++row) {
    int rise_before = 0;
    const int16_t* steps = nullptr;
    for (int column = 0; column < frame_.size.x; ++column) {
      if (column % block_side == 0) {
        steps = &(*blocks_)[block_of({column, row})]
                     ->steps[static_cast<size_t>(row % block_side) * block_side];
      }
      const auto here = static_cast<uint16_t>(flat_level + steps[column % block_side]);
      const int rise = here - std::exchange(above[column], here);
      const int miss = rise - std::exchange(rise_before, rise);
      if (miss == 0) {
        ++zeros;
        continue;
      }
      end_run();
      pack_number(text, miss);
    }
  }
  end_run();
  return text;
}

HeightGrid HeightGrid::unpack(const GridFrame& frame, std::string_view text) {
  HeightGrid grid(frame);
  Unpacker numbers(text);
  int32_t zeros = 0;
  std::vector<uint16_t> levels(frame.size.x, flat_level);
  for (int row = 0; row < frame.size.y; ++row) {
    uint32_t rise = 0;  // modulo 65,536
    for (uint16_t& level : levels) {
      if (zeros > 0) {
        --zeros;
      } else if (const int32_t miss = numbers.next(-(1 << 17), 1 << 17); miss == 0) {
        zeros = numbers.next(0, max_grid_nodes);
      } else {
        rise += static_cast<uint32_t>(miss);
      }
      level = static_cast<uint16_t>(level + rise);
    }
    grid.set_row(row, levels);
  }
  if (zeros > 0 || !numbers.is_done()) {
    throw InputError("there are more levels than the grid has nodes");
  }
  return grid;
}

}  // namespace lowbeam
