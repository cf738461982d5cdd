// Sizes at which the engine changes its ways. They suit cores with 32 KiB of first-level cache and 512 KiB to
// 2 MiB of second-level cache.
#pragma once

#include <algorithm>
#include <bit>

#include "base/integer.hpp"

namespace argand::fft::cpu::tuning {

inline Index block_bytes = 16 << 10;
inline Index prefetched_rows = 2;
inline Index tasks_per_thread = 4;
inline Index min_panel = 128;
inline Index max_panel = 256;
inline Index panel_l2 = 256 << 10;
inline Index panel_bytes(Index rows) {
  const auto fitting = [&](Index bytes) {
    return static_cast<Index>(std::bit_floor<std::uint64_t>(bytes / rows));
  };
  return std::max(fitting(16 << 10), std::clamp(fitting(panel_l2), min_panel, max_panel));
}
inline Index full_twiddle_bytes = 128 << 10;
inline Index realigned_bytes = 128 << 10;
inline Index direct_bytes = 4 << 20;
inline Index cache_bytes = 8 << 20;
inline Index stream_bytes = 16 << 20;
inline Index bytes_per_thread = 128 << 10;
inline Index task_bytes = 64 << 10;
inline Index buffered_bytes = 256 << 10;
inline Index longest_columns = 1 << 14;
inline Index force_scratch = 0;
inline Index across_length = 32;
inline Index matrix_length = 32;

}  // namespace argand::fft::cpu::tuning
