// One step kernel, applied to a box of any rank.
#pragma once

#include <array>
#include <vector>

#include "fft/cpu/step_kernels.hpp"

namespace argand::fft::cpu {

/// The arrays that a block of lines touches. The first four are whole arrays, of which it has a part.
enum class Area { source, target, factor_before, factor_after, loaded, transformed, none };
inline constexpr std::size_t whole_areas = 4;

/// Where the block starts in each.
struct Starts {
  std::byte*& operator[](Area area) { return places[static_cast<std::size_t>(area)]; }
  std::byte* operator[](Area area) const { return places[static_cast<std::size_t>(area)]; }

  std::array<std::byte*, static_cast<std::size_t>(Area::none) + 1> places;
};

/// Moves only read the source and the factors.
inline std::byte* writable(const void* array) { return static_cast<std::byte*>(const_cast<void*>(array)); }

/// The place of a box, in real numbers.
struct Region {
  Area area = Area::none;
  Index number_bytes = 0;
  Index offset = 0;
  /// One for each axis of the box, or none for `Area::none`.
  std::vector<Index> strides{};
};

class Move {
 public:
  /// `lengths` are those of the box. Unless `keeps_rows`, axes are joined where they can be, to make long
  /// rows.
  Move(StepKernel kernel, const std::vector<Index>& lengths, const Region& from, const Region& by,
       const Region& to, bool keeps_rows = false);

  void run(const Starts& starts) const;

 private:
  static constexpr std::size_t sides = 3;
  using PerSide = std::array<Index, sides>;

  struct Loop {
    Index length;
    PerSide strides;
  };

  void run(std::size_t depth, std::array<std::byte*, sides> places) const;

  StepKernel kernel_;
  std::array<Area, sides> areas_;
  PerSide number_bytes_;
  PerSide offsets_;
  /// At least two. The kernel does the last two.
  std::vector<Loop> loops_;
};

}  // namespace argand::fft::cpu
