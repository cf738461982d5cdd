// What the SIMD code offers to the rest of the engine: a table of functions for each instruction set.
//
// A packet is one vector of `lanes` interleaved complex numbers. A run of columns that is not a whole number
// of packets ends with a packet that overlaps its neighbour, so no kernel touches memory past its data.
// Strides count elements.
#pragma once

#include <complex>
#include <cstdint>
#include <vector>

#include "base/integer.hpp"
#include "fft/butterfly.hpp"

namespace argand::fft::cpu {

/// Primes above `max_butterfly_radix` and up to this are computed by loops, in O(p²).
inline constexpr int max_loop_radix = 127;

/// Those loops make this many pairs of outputs at once.
inline constexpr int loop_radix_group = 4;

/// A butterfly on every column of `butterflies` groups of rows, without twiddles.
template <class Real>
struct OpeningPass {
  /// Leg r of butterfly j is the row at `input + j·input_step + r·input_leg`, except that leg 0 of butterfly
  /// 0 is at `first_input`. With negative steps, that reads the rows 0, n-1, ..., 1, as an inverse needs.
  const std::complex<Real>* input;
  const std::complex<Real>* first_input;
  Index input_step;
  Index input_leg;
  /// Result k goes to row `order[j] + k`, or to row `j·radix + k` if `order` is null.
  std::complex<Real>* output;
  Index output_stride;
  const std::uint32_t* order;
  Index butterflies;
  /// The length of the rows on either side. One may be the other rounded up to whole packets.
  Index input_width;
  Index output_width;
  Real scale;
  /// How far ahead of each load to prefetch; 0 for not at all.
  Index prefetch;
  int radix;
  /// For a loop radix: (cos, sin) of 2πjk/radix, by group of k, then j, then k.
  const std::complex<Real>* matrix;
};

/// One step of decimation in time on every column: in each block of `span·radix` rows, butterfly k reads and
/// writes the rows k + r·span, and first multiplies leg r > 0 by `twiddles[k·(radix-1) + r-1]`.
template <class Real>
struct TwiddlePass {
  /// The input's rows are whole packets.
  const std::complex<Real>* input;
  Index input_stride;
  std::complex<Real>* output;
  Index output_stride;
  Index output_width;
  Index span;
  /// The first so many of each block's `span` butterflies are done.
  Index butterflies;
  Index blocks;
  const std::complex<Real>* twiddles;
  int radix;
  const std::complex<Real>* matrix;
};

/// The start of a line of `radix·length` points: for j in [begin, end), a butterfly on the points j +
/// r·length, whose result k is multiplied by w^(jk) and becomes column k of row `order[j]`.
template <class Real>
struct TransposingPass {
  const std::complex<Real>* input;
  Index length;
  /// The rows are `radix` rounded up to whole packets.
  std::complex<Real>* output;
  const std::uint32_t* order;
  Index begin;
  Index end;
  bool inverse;
  /// A packet over j for each k > 0, for each packet of the range. If `coarse` is set, there are only those
  /// of j = 0, and `coarse` has the factors for each packet's first j.
  const std::complex<Real>* twiddles;
  const std::complex<Real>* coarse;
  /// The next line's input and output, to prefetch; or null.
  const std::complex<Real>* next_input;
  const std::complex<Real>* next_output;
};

/// Contiguous lines, each of which one kernel transforms whole.
template <class Real>
struct ShortLines {
  const std::complex<Real>* input;
  Index input_distance;
  std::complex<Real>* output;
  Index output_distance;
  Index count;
  Index length;
  bool inverse;
  Real scale;
  const std::complex<Real>* table;
};

/// The middle of a four-step transform: output[j][k] = input[k][j] · fine[k][j] · coarse[k], or with both
/// factors conjugated.
template <class Real>
struct TwiddledTranspose {
  /// `rows` rows of `width` rounded up to whole packets.
  const std::complex<Real>* input;
  Index rows;
  Index width;
  std::complex<Real>* output;
  Index output_stride;
  const std::complex<Real>* fine;
  Index fine_stride;
  const std::complex<Real>* coarse;
  bool conjugate;
  /// Whether to write past the caches. The output's rows must then be whole cache lines.
  bool stream;
};

/// The factors of a pointwise step: `fine[k]`, times `*coarse` if that is set. All are 1 if `fine` is null.
template <class Real>
struct Factors {
  const std::complex<Real>* fine = nullptr;
  const std::complex<Real>* coarse = nullptr;
  bool conjugate = false;
};

/// Real numbers at `data[k·step]`, with a step of 1 or -1, which are multiplied by `weight` in passing.
template <class T>
struct Strand {
  T* data;
  Index step;
  std::remove_const_t<T> weight;
};

/// c[i][j] = scale · Σ a[i][k] b[k][j], for at least `2·lanes` columns. `c` overlaps neither.
template <class Real>
struct MatrixProduct {
  const Real* a;
  Index a_stride;
  const Real* b;
  Index b_stride;
  Real* c;
  Index c_stride;
  Index rows;
  Index depth;
  Index columns;
  Real scale;
};

/// output[j][i] = input[i][j], for any number of rows and columns.
using Transpose = void (*)(const void* input, Index input_stride, void* output, Index output_stride,
                           Index rows, Index columns);

template <class Real>
struct Kernels {
  using Complex = std::complex<Real>;
  static constexpr int max_codelets = 6;

  const char* name;
  int lanes;
  int registers;
  /// The time of an operation on a packet, where SIMD with fused multiply-adds takes 1.
  double slowness;

  /// By radix; entry 0 is for the loop radices. A transposing pass needs a radix and a length of `lanes`.
  void (*opening_pass[max_butterfly_radix + 1])(const OpeningPass<Real>&);
  void (*twiddle_pass[max_butterfly_radix + 1])(const TwiddlePass<Real>&);
  void (*transposing_pass[max_butterfly_radix + 1])(const TransposingPass<Real>&);
  void (*twiddled_transpose)(const TwiddledTranspose<Real>&);

  /// A transposing pass and one more, in registers. The table is the transposing pass's twiddles.
  struct Codelet {
    int length;
    int first_radix;
    void (*run[2])(const ShortLines<Real>&);  // Forward and inverse.
  };
  Codelet codelets[max_codelets];

  /// Any odd length from `2·lanes + 1` to `max_loop_radix`, by the definition. The table has, for each packet
  /// of k in [1, length/2] and then each j in that range, a packet of cos(2πjk/length) and one of the sine.
  void (*odd_lines)(const ShortLines<Real>&);

  /// output[k] = (input[k] ∘ before · table[k]) ∘ after, where ∘ multiplies real and imaginary parts apart.
  void (*multiply)(const Complex* input, Complex before, const Complex* table, Complex after, Complex* output,
                   Index count);

  /// With a = low[k] and b = conj(high[-k]), writes scale·((a+b) + (a-b)·factor[k]) to low_output[k] and the
  /// conjugate of scale·((a+b) - (a-b)·factor[k]) to high_output[-k]. It may work in place.
  void (*combine_mirrored)(const Complex* low, const Complex* high, Complex* low_output, Complex* high_output,
                           Index count, Factors<Real> factors, Real scale);

  /// (real[k], imaginary[k]) = input[k] · factor[k], and output[k] = (real[k], imaginary[k]) · factor[k]. A
  /// strand without data is dropped, or read as zeros.
  void (*unzip)(const Complex* input, Factors<Real> factors, Strand<Real> real, Strand<Real> imaginary,
                Index count);
  void (*zip)(Strand<const Real> real, Strand<const Real> imaginary, Factors<Real> factors, Complex* output,
              Index count);

  void (*matrix_product)(const MatrixProduct<Real>&);
  Transpose transpose_real;
  Transpose transpose_complex;

  /// Copies rows that are whole, aligned cache lines past the caches.
  void (*stream_rows)(const Complex* input, Complex* output, Index output_stride, Index rows, Index width);
};

/// The tables for a set of Highway targets, widest first. The last has one lane.
template <class Real>
class KernelSets {
 public:
  explicit KernelSets(std::int64_t targets);

  [[nodiscard]] const Kernels<Real>& widest() const { return *sets_.front(); }

  /// The widest with at most so many lanes.
  [[nodiscard]] const Kernels<Real>& within(Index lanes) const;

  [[nodiscard]] auto begin() const { return sets_.begin(); }
  [[nodiscard]] auto end() const { return sets_.end(); }

 private:
  std::vector<const Kernels<Real>*> sets_;
};

}  // namespace argand::fft::cpu
