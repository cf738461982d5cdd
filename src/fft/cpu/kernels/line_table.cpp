// The kernels for lines of split packets, of one instruction set and precision. See table.cpp.
#include "fft/cpu/kernels/entering_pass.hpp"
#include "fft/cpu/kernels/joining_pass.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {
namespace {

using Real = ARGAND_REAL;
using P = SplitPacket<Real, 2>;

template <bool Factored, int... R>
constexpr void add_joining(LineKernels<Real>& table) {
  ((table.joining[Factored][0][R] = joining_pass<P, R, Factored, false>), ...);
  ((table.joining[Factored][1][R] = joining_pass<P, R, Factored, true>), ...);
}

template <int R>
constexpr void add_entering(LineKernels<Real>& table) {
  if constexpr (R >= P::lanes) table.entering[R] = entering_pass<P, R>;
}

constexpr LineKernels<Real> make_table() {
  LineKernels<Real> table{};
  table.name = ARGAND_TARGET_NAME " split";
  table.lanes = P::lanes;
  for (int lane = 0; lane < P::lanes; ++lane) table.number_in[lane] = P::number_in(lane);
  add_entering<8>(table);
  add_entering<16>(table);
  add_joining<false, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 16>(table);
  add_joining<true, 3, 4, 5, 7, 8, 10, 12, 16>(table);
  table.multiply = multiply_packets<P>;
  table.untangle = untangle<P>;
  return table;
}

}  // namespace

template <class T>
const LineKernels<T>& line_kernels();

template <>
const LineKernels<Real>& line_kernels() {
  static constexpr auto table = make_table();
  return table;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
