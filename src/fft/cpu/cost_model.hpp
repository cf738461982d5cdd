// Estimates, in cycles, of what each way to compute a complex transform costs. Planning compares these and
// never runs anything, so it is quick and always gives the same plan.
#pragma once

#include <unordered_map>

#include "fft/cpu/columns.hpp"

namespace argand::fft::cpu {

/// What the costs depend on in a table of kernels.
struct Machine {
  int lanes;
  int registers;
  int element_bytes;
  /// Cycles for an operation on a packet, where SIMD with fused multiply-adds takes 1.
  double slowness;
};

class CostModel {
 public:
  explicit CostModel(const Machine& machine) : machine_(machine) {}

  /// The best radices for columns of a length whose prime factors are at most `max_loop_radix`.
  Radices column_radices(Index length);

  double direct(int first_radix, Index rest);
  double four_step(Index height, Index width);
  [[nodiscard]] double butterfly(int radix) const;
  [[nodiscard]] double codelet(Index length) const;
  [[nodiscard]] double by_definition(Index length) const;

  /// Without the two inner transforms.
  [[nodiscard]] double rader(Index length) const;
  [[nodiscard]] double bluestein(Index length, Index inner_length) const;

 private:
  /// The cheapest twiddled passes for a length, for each packet.
  struct Passes {
    double cost;
    int count;
    int radix;  // One of them; the others are those of the length divided by it.
  };

  Passes passes(Index length);
  [[nodiscard]] double pass(int radix) const;
  double columns(Index length, Index width);

  Machine machine_;
  std::unordered_map<Index, Passes> known_;
};

}  // namespace argand::fft::cpu
