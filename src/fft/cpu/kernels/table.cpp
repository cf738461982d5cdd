// The kernels of one instruction set, ARGAND_TARGET, in one precision, ARGAND_REAL. The build compiles this
// file once for each pair, with that set's compiler flags.
//
// The linker keeps one copy of each inline function, and might keep one with instructions that the processor
// lacks. So nothing in this folder calls an inline function from outside its namespace unless that is always
// inlined; a test checks the objects' symbols.
#include <utility>

#include "fft/cpu/kernels/column_passes.hpp"
#include "fft/cpu/kernels/line_passes.hpp"
#include "fft/cpu/kernels/matrix_product.hpp"
#include "fft/cpu/kernels/pointwise.hpp"
#include "fft/cpu/kernels/transposes.hpp"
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

#if defined(__AVX512F__) || defined(__aarch64__)
constexpr int registers = 32;
#else
constexpr int registers = 16;
#endif

#if defined(ARGAND_WITHOUT_SIMD)
constexpr double slowness = 2;
#elif defined(__FMA__) || defined(__aarch64__)
constexpr double slowness = 1;
#else
constexpr double slowness = 1.25;
#endif

template <int R = 2>
constexpr void add_radices(Table& table) {
  table.opening_pass[R] = opening_pass<P, R>;
  table.twiddle_pass[R] = twiddle_pass<P, R>;
  if constexpr (R >= P::lanes) table.transposing_pass[R] = transposing_pass<P, R>;
  if constexpr (R < max_butterfly_radix) add_radices<R + 1>(table);
}

/// Powers of two, from a single square of packets up to 32 packets.
template <int R, int M>
constexpr void add_codelets(Table::Codelet* entry) {
  if constexpr (R * M <= 32 * P::lanes && R <= max_butterfly_radix) {
    *entry = {R * M, R, {codelet<P, R, M, false>, codelet<P, R, M, true>}};
    add_codelets<(R == M ? 2 * R : R), (R == M ? M : 2 * M)>(entry + 1);
  }
}

constexpr Table make_table() {
  Table table{};
  table.name = ARGAND_TARGET_NAME;
  table.lanes = P::lanes;
  table.registers = registers;
  table.slowness = slowness;
  table.opening_pass[0] = loop_opening_pass<P>;
  table.twiddle_pass[0] = loop_twiddle_pass<P>;
  table.opening_pass[1] = opening_pass<P, 1>;
  add_radices(table);
  if constexpr (P::lanes > 1) add_codelets<P::lanes, P::lanes>(table.codelets);
  table.twiddled_transpose = twiddled_transpose<P>;
  table.odd_lines = odd_lines<P>;
  table.multiply = multiply<P>;
  table.combine_mirrored = combine_mirrored<P>;
  table.unzip = unzip<P>;
  table.zip = zip<P>;
  table.matrix_product = matrix_product<P>;
  table.transpose_real = transpose<P, 1>;
  table.transpose_complex = transpose<P, 2>;
  table.stream_rows = stream_rows<P>;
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
