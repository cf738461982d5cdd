// Sizes at which the engine changes its ways. They suit cores with 32 KiB of first-level cache and 512 KiB to
// 2 MiB of second-level cache.
#pragma once

#include <algorithm>
#include <bit>

#include "base/integer.hpp"

namespace argand::fft::cpu::tuning {

// Caches.

/// A block of rows this small goes through all its passes at once; larger ones go depth first.
constexpr Index block_bytes = 32 << 10;

/// Up to here a line's first twiddles are one table. Beyond, two small ones cost less than its cache misses.
constexpr Index full_twiddle_bytes = 128 << 10;

/// Up to here, working in aligned scratch is quicker than working in a misaligned output.
constexpr Index realigned_bytes = 1 << 20;

/// The longest line that goes straight through its passes; longer ones take four steps.
constexpr Index direct_bytes = 4 << 20;

/// From here an array is taken to come from memory, so prefetching gains more than it costs.
constexpr Index cache_bytes = 4 << 20;

/// From here the middle of a four-step transform would not stay in the cache, and is streamed past it.
constexpr Index stream_bytes = 16 << 20;

/// How far ahead strided rows and short lines are prefetched: enough to hide a miss, and no further.
constexpr Index prefetched_rows = 2;
constexpr Index prefetched_bytes = 2048;

/// Rows a multiple of this apart share so few cache sets that prefetched ones would push each other out.
constexpr Index aliasing_bytes = 2048;

/// The width of a panel of columns. Short panels fill half the first-level cache. Tall ones keep four cache
/// lines a row, since narrower rows waste most of each visit to a page.
constexpr Index panel_bytes(Index rows) {
  return std::max<Index>(static_cast<Index>(std::bit_floor<std::uint64_t>(block_bytes / 2 / rows)), 256);
}

// Copying between layouts.

/// Strided lines are copied this many bytes abreast, unless the buffer would outgrow the second-level cache.
constexpr Index buffered_row_bytes = 128;
constexpr Index buffered_bytes = 256 << 10;

/// The width of the buffer that turns short lines into columns: it and its twin fill the first-level cache.
constexpr Index turned_row_bytes(Index rows) { return rows <= 32 ? 512 : rows <= 128 ? 256 : 128; }

/// Contiguous lines up to these sizes gain more from whole vectors across the batch than two copies cost.
/// A direct complex line fills its own vectors well, so it gives way only when it is very short.
constexpr Index turned_complex_length = 64;
constexpr Index turned_direct_bytes = 320;

/// Taller panels outgrow the caches, so such columns are copied into lines.
constexpr Index longest_columns = 1 << 14;

/// Real and trigonometric transforms shorter than this are a product with their matrix.
constexpr Index matrix_length = 32;

/// Those that take more sweeps than an even real line does are a product with half of it up to here.
constexpr Index half_matrix_length = 64;

/// Halfcomplex rows must fit the second-level cache; and half of the first, to beat a real line that is a
/// complex one of an even length.
constexpr Index halfcomplex_bytes = 512 << 10;
constexpr Index even_halfcomplex_bytes = 16 << 10;

/// How many times as fast such rows are as one line at a time, which says how many of their lanes may be
/// idle.
constexpr double odd_abreast_gain = 2;
constexpr double even_abreast_gain = 1.25;

// Threads.

/// The least work that repays waking another thread, and passing it data if the two cores share no cache.
constexpr Index bytes_per_thread = 192 << 10;

/// Tasks are small and many enough to even out the threads, yet much longer than taking one.
constexpr Index task_bytes = 64 << 10;
constexpr Index tasks_per_thread = 4;

/// Scratch this small lies on the stack, which saves the pool's lock and fits any thread's stack.
constexpr Index stack_scratch_bytes = 32 << 10;

}  // namespace argand::fft::cpu::tuning
