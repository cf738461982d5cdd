// The kernels of one instruction set, ARGAND_TARGET, in one precision, ARGAND_REAL. The build compiles this
// file once for each pair, with that set's compiler flags.
//
// The linker keeps one copy of each inline function, and might keep one with instructions that the processor
// lacks. So nothing in this folder calls an inline function from outside its namespace unless that is always
// inlined; a test checks the objects' symbols.
#include "fft/cpu/kernels/half_product.hpp"
#include "fft/cpu/kernels/matrix_product.hpp"
#include "fft/cpu/kernels/odd_lines.hpp"
#include "fft/cpu/kernels/pass_table.hpp"
#include "fft/cpu/kernels/pointwise.hpp"
#ifndef ARGAND_WITHOUT_SIMD
#include "fft/cpu/kernels/packet.hpp"
#endif

namespace argand::fft::cpu::ARGAND_TARGET {
namespace {

#ifdef ARGAND_WITHOUT_SIMD
using P = Single<ARGAND_REAL>;
#else
using P = Packet<ARGAND_REAL>;
#endif
using Table = Kernels<ARGAND_REAL>;

template <int N>
constexpr void add_short_products(Table& table) {
  constexpr int bins = N / 2 * 2 + 2;
  if constexpr (N >= 2 * P::lanes && N <= 8 * P::lanes) {
    table.short_products[N][0] = short_product<P, N, N>;
    table.short_products[N][1] = short_product<P, N, bins>;
    table.short_products[N][2] = short_product<P, bins, N>;
  }
  if constexpr (N < Table::longest_short_product) add_short_products<N + 1>(table);
}

constexpr Table make_table() {
  Table table{};
  table.name = ARGAND_TARGET_NAME;
  table.lanes = P::lanes;
  table.passes = passes_of<P>(ARGAND_TARGET_NAME);
  table.odd_lines = odd_lines<P>;
  table.multiply = multiply<P>;
  table.combine_mirrored = combine_mirrored<P>;
  table.unzip = unzip<P>;
  table.zip = zip<P>;
  table.half_product = half_product<P>;
  table.matrix_product = matrix_product<P>;
  add_short_products<2>(table);
  table.transpose_real = transpose<P, 1>;
  table.transpose_complex = transpose<P, 2>;
  return table;
}

constexpr Table table = make_table();

}  // namespace

template <class Real>
const Kernels<Real>& kernels();

template <>
const Table& kernels() {
  return table;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
