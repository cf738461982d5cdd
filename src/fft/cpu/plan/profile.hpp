// What planning knows about a processor. A method derives its own thresholds from these facts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <utility>

#include "base/integer.hpp"
#include "fft/butterfly.hpp"

namespace argand::fft::cpu {

/// The caches as one core sees them.
struct Caches {
  /// From the sizes of the three levels. One that is 0 gets a usual value.
  static Caches of(Index first_level, Index second_level, Index third_level);

  /// The width of a panel of columns. Short panels fill half the first-level cache. Tall ones keep four cache
  /// lines a row, since narrower rows waste most of each visit to a page.
  [[nodiscard]] Index panel_bytes(Index rows) const {
    return std::max<Index>(static_cast<Index>(std::bit_floor<std::uint64_t>(first_level_bytes / 2 / rows)),
                           256);
  }

  /// The width of a chunk of rows that go through two passes in place. One is at work and one on its way, and
  /// they share the second-level cache with the tables.
  [[nodiscard]] Index chunk_bytes(Index rows) const {
    return std::clamp<Index>(second_level_bytes / 4 / rows, 256, 4096);
  }

  /// Cycles for each vector that a butterfly in place loses if its legs crowd one set of the first-level
  /// cache, and so are gone from it by the time that they are written.
  [[nodiscard]] double crowding_cost(int radix, Index leg_bytes) const;

  /// How many short lines of a batch go through each step together. Their input, their output and a copy
  /// fit the first-level cache.
  [[nodiscard]] Index lines_in_group(Index line_bytes) const {
    return std::max<Index>(first_level_bytes / 4 / line_bytes, 1);
  }

  Index first_level_bytes;
  Index second_level_bytes;
  /// From here an array is taken to come from memory, so prefetching gains more than it costs.
  Index last_level_bytes;
  /// From here an array that is written and then read again is better streamed past the caches.
  Index stream_bytes;
  /// Rows a multiple of this apart share so few cache sets that prefetched ones would push each other out. It
  /// is a power of two.
  Index aliasing_bytes;
};

/// The kernels of passes.hpp by their inner layout, and those of line_kernels.hpp.
enum class Layout { interleaved, split, line };

/// Cycles for each vector that a pass moves within the first-level cache, by radix.
struct PassCosts {
  using ByRadix = std::array<double, max_butterfly_radix + 1>;

  ByRadix opening;
  /// For a line, its joining passes.
  ByRadix twiddled;
  /// For a line, its entering passes.
  ByRadix transposing;
  /// A twiddled pass of a larger radix costs `loop[0] + loop[1]·radix`.
  std::array<double, 2> loop;
};

struct Profile {
  /// `vector_bytes` is 16, 32 or 64, or 0 for plain C++.
  [[nodiscard]] const PassCosts& costs(Layout layout, Index vector_bytes) const {
    return passes[static_cast<int>(layout)][std::bit_width(static_cast<unsigned>(vector_bytes / 16))];
  }
  [[nodiscard]] PassCosts& costs(Layout layout, Index vector_bytes) {
    return const_cast<PassCosts&>(std::as_const(*this).costs(layout, vector_bytes));
  }

  /// What a pass over `bytes` of data pays for lying outside the first-level cache, if `in_use` bytes are
  /// used in turn.
  [[nodiscard]] double trip(Index bytes, Index in_use) const {
    if (in_use <= caches.first_level_bytes) return 0;
    const int level = in_use <= caches.second_level_bytes ? 0 : in_use <= caches.stream_bytes ? 1 : 2;
    return trips[level] * static_cast<double>(bytes) / 64;
  }

  Caches caches;
  PassCosts passes[3][4];
  /// Cycles for each 64 bytes from the second level, from the third, and from memory.
  std::array<double, 3> trips;
  /// How the times of split and of staged lines compare with their estimates, beside the other methods'. Each
  /// is for f32 and for f64, whose vectors hold half as many columns.
  std::array<double, 2> splitting;
  std::array<double, 2> staging;
};

/// Cycles to set up a pass and call it.
inline constexpr double call_cost = 30;

/// Cycles for each vector to restore the callers' layout after the last of some split passes.
inline constexpr double interleaving_cost = 0.5;

/// A row of text for each table that has entries: its name, and its numbers in hundredths. It leaves out the
/// caches.
std::string rows_of(const Profile& profile);

/// Replaces the tables that `rows` has. Throws `Error` for a row that `rows_of` could not have written.
void read_rows(std::string_view rows, Profile& profile);

}  // namespace argand::fft::cpu
