// The halfcomplex kernels of one instruction set and precision. See table.cpp.
#include "fft/cpu/kernels/halfcomplex_passes.hpp"
#include "fft/cpu/kernels/placing.hpp"
#include "fft/cpu/kernels/split_packet.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {
namespace {

using Real = ARGAND_REAL;
using P = SplitPacket<Real>;
using Row = P::Half;

template <int... R>
constexpr HalfcomplexKernels<Real> table_with_radices() {
  HalfcomplexKernels<Real> table{};
  table.name = ARGAND_TARGET_NAME;
  table.lanes = P::lanes;
  table.turn_in = turn_lines<Row, true>;
  table.turn_out = turn_lines<Row, false>;
  table.copy_in = copy_columns<Row, true>;
  table.copy_out = copy_columns<Row, false>;
  ((table.passes[0][R] = halfcomplex_pass<P, R, false>, table.passes[1][R] = halfcomplex_pass<P, R, true>),
   ...);
  table.reflect = reflect<P>;
  return table;
}

}  // namespace

template <class T>
const HalfcomplexKernels<T>& halfcomplex_kernels();

template <>
const HalfcomplexKernels<Real>& halfcomplex_kernels() {
  static constexpr auto table = table_with_radices<0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13>();
  return table;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
