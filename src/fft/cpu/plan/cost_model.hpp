// Estimates, in cycles, of what each way to compute a complex transform costs on one set of passes. Planning
// compares these and never runs anything, so it is quick and always gives the same plan.
#pragma once

#include <array>
#include <unordered_map>

#include "fft/cpu/methods/columns.hpp"

namespace argand::fft::cpu {

class CostModel {
 public:
  /// Cycles for each vector that a pass moves, by radix.
  struct PassCosts {
    std::array<double, max_butterfly_radix + 1> opening, twiddled, transposing;
  };

  template <class Real>
  explicit CostModel(const Passes<Real>& passes)
      : lanes_(passes.lanes),
        is_split_(passes.is_split),
        element_bytes_(sizeof(std::complex<Real>)),
        per_packet_(passes.slowness * (passes.is_split ? 2 : 1)),
        costs_(&costs_for(passes.is_split, passes.registers)) {}

  // Lengths have no prime factor above `max_loop_radix`. What the passes cannot do costs infinity.
  Radices column_radices(Index length);
  double columns(Index length, Index width);
  double direct(int first_radix, Index rest);
  double four_step(Index height, Index width);
  [[nodiscard]] double butterfly(int radix) const;
  [[nodiscard]] double codelet(const Codelet& codelet) const;
  [[nodiscard]] double by_definition(Index length) const;

  /// Without the two inner transforms.
  [[nodiscard]] double rader(Index length) const;
  [[nodiscard]] double bluestein(Index length, Index inner_length) const;

 private:
  /// The cheapest passes for a length, for each vector.
  struct Series {
    double cost;
    int count;
    int first_radix;
  };

  static const PassCosts& costs_for(bool is_split, int registers);
  Series twiddled_series(Index length);
  Series series(Index length);
  [[nodiscard]] double twiddled(int radix) const;
  [[nodiscard]] double opening(int radix) const;
  [[nodiscard]] double packets(Index count) const;

  int lanes_;
  bool is_split_;
  Index element_bytes_;
  double per_packet_;
  const PassCosts* costs_;
  std::unordered_map<Index, Series> known_;
};

}  // namespace argand::fft::cpu
