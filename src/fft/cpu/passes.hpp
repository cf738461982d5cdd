// The SIMD kernels from which longer complex transforms are put together, and the words that they use.
//
// A *packet* is one SIMD value: `lanes` complex numbers side by side. Callers' arrays interleave real and
// imaginary parts. Between passes a packet is in the kernels' *inner layout*, which is either the same or
// *split*:
//
//   interleaved, 4 lanes, one vector     [ re0 im0 re1 im1 re2 im2 re3 im3 ]
//   split, 8 lanes, two vectors          [ the eight real parts ] [ the eight imaginary parts ]
//
// Most passes transform a matrix down its *columns*. Each lane holds a column of its own, so nothing moves
// between lanes. A *butterfly* is a transform of `radix` points; the rows that it reads and writes are its
// *legs*, and they lie `span` rows apart. Each leg but the first is multiplied by a *twiddle*, a root of
// unity. A *pass* runs the butterflies that cover all rows once. Eight rows, in passes of radix 2:
//
//            width
//        <----------->     opening        middle         closing
//   row  packet packet     span 1         span 2         span 4
//    0   [....] [....]     o-+            o-+            o-+
//    1   [....] [....]     o-+            o-|-+          o-|-+
//    2   [....] [....]     o-+            o-+ |          o-|-|-+
//    3   [....] [....]     o-+            o---+          o-|-|-|-+
//    4   [....] [....]     o-+            o-+            o-+ | | |
//    5   [....] [....]     o-+            o-|-+          o---+ | |
//    6   [....] [....]     o-+            o-+ |          o-----+ |
//    7   [....] [....]     o-+            o---+          o-------+
//                          4 blocks       2 blocks       1 block
//
// The *opening* pass needs no twiddles, and expects the rows in digit-reversed order. A *gathering* pass is
// an opening pass that fetches them in that order from a caller's array. The *closing* pass leaves the
// callers' layout.
//
// A single line has no columns, so a *transposing* pass makes some. Its lanes lie along the line, and it
// turns each square of results in registers, so that the results of one butterfly become one row:
//
//   line    a0 a1 a2 a3 | b0 b1 b2 b3 | c0 c1 c2 c3 | d0 d1 d2 d3        rows   A0 B0 C0 D0
//                                                                               A2 B2 C2 D2
//   Butterfly j takes (aj, bj, cj, dj) to (Aj, Bj, Cj, Dj).                     A1 B1 C1 D1
//   Column passes of four rows finish the transform.                            A3 B3 C3 D3
//
// A *codelet* is all the passes of one short length in a single function. A *loop radix* is a prime too large
// for an unrolled butterfly.
//
// A run of columns that is not a whole number of packets ends with a packet that overlaps its neighbour, so
// no kernel touches memory past its data. Strides count elements.
#pragma once

#include <complex>
#include <cstdint>

#include "base/integer.hpp"
#include "fft/butterfly.hpp"

namespace argand::fft::cpu {

/// Primes above `max_butterfly_radix` and up to this are computed by loops, in O(p²).
inline constexpr int max_loop_radix = 127;

/// The longest line that `Kernels::odd_lines` takes. Longer sums lose accuracy.
inline constexpr Index longest_odd_line = 63;

/// Those loops make up to this many pairs of outputs at once.
inline constexpr int loop_radix_group = 4;

template <class Real>
struct LoopRadix {
  int radix;
  /// (cos, sin) of 2πjk/radix, with a row of j for each k, both from 1 to radix/2. Rows are added to fill the
  /// last group.
  const std::complex<Real>* matrix;
  /// Room for `radix` packets.
  void* scratch;
};

/// Butterflies without twiddles on every column, from a caller's rows to inner ones.
template <class Real>
struct GatheringPass {
  /// Leg r of butterfly j is the row at `input + j·input_step + r·input_leg`, except that leg 0 of butterfly
  /// 0 is at `first_input`. With negative steps, that reads the rows 0, n-1, ..., 1, as an inverse needs.
  const std::complex<Real>* input;
  const std::complex<Real>* first_input;
  Index input_step = 0;
  Index input_leg = 0;
  /// What is added to the place of leg 0 of the later butterflies. With it, each can be a whole inverse.
  Index first_leg_shift = 0;
  /// Result k goes to row `order[j] + k`, or to row `j·radix + k` if `order` is null.
  std::complex<Real>* output;
  Index output_stride = 0;
  const std::uint32_t* order = nullptr;
  Index butterflies;
  /// The length of the rows on either side. One may be the other rounded up to whole packets.
  Index input_width;
  Index output_width;
  Real scale = 1;
  /// How far ahead of each load to prefetch; 0 for not at all.
  Index prefetch = 0;
  LoopRadix<Real> loop{};
};

/// Rows that will be needed next. Passes that work within the cache prefetch a few after each butterfly, so
/// that the memory is busy while they are.
struct Lookahead {
  /// One or two arrays; the second may be null.
  const void* first;
  const void* second;
  Index stride_bytes;
  Index row_bytes;
  Index rows_left;
  Index rows_at_once;
};

/// One step of decimation in time on inner rows, which are whole packets. In each block of
/// `span·radix` rows, butterfly k works on the rows k + r·span, and first multiplies leg r > 0 by
/// `twiddles[k·(radix-1) + r-1]`.
template <class Real>
struct InnerPass {
  std::complex<Real>* rows;
  Index stride;
  Index width;
  Index span;
  /// The first so many of each block's `span` butterflies are done.
  Index butterflies;
  Index blocks;
  const std::complex<Real>* twiddles;
  LoopRadix<Real> loop;
  /// Or null.
  Lookahead* lookahead;
  /// Unless this is 0, each butterfly prefetches its own legs so many bytes on. In the course of a row that
  /// offset shrinks by `lag` for each packet, so that two passes can each fetch half of what comes next.
  Index prefetch;
  Index lag;
};

/// Whether a transposing pass can take factored twiddles. Long lines do not start with other radices, whose
/// rows are too short or too empty.
constexpr bool can_factor(int radix, int lanes) { return radix >= 7 && lanes > 1; }

/// The start of a line of `radix·length` points: for j in [begin, end), a butterfly on the points j +
/// r·length, whose result k is multiplied by w^(jk) and becomes column k of an inner row, `order[j]` bytes
/// into the output.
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
  Real scale;
  /// A packet over j for each k > 0, for each packet of the range. If `coarse` is set, there are only those
  /// of j = 0, and `coarse` has the factors for each packet's first j.
  const std::complex<Real>* twiddles;
  const std::complex<Real>* coarse;
  /// How many bytes on lies a line to prefetch; 0 for none. Memory is quicker if that is read in order.
  Index prefetch;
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

/// Contiguous lines, each of which one kernel transforms whole.
struct ShortLines {
  Index input_distance;
  Index output_distance;
  Index count;
  Index length;
  bool inverse;
  double scale;
  const void* table;
  /// What to prefetch during the first line, and from there on during the others; or null.
  const void* next_input;
  const void* next_output;
  bool scales = scale != 1;
};

using ShortKernel = void (*)(const ShortLines& lines, const void* input, void* output);

/// A codelet of three passes has a buffer of at most this size on the stack.
inline constexpr Index longest_buffered_codelet_bytes = 4096;

/// All passes for one length, with every size and address known to the compiler.
struct Codelet {
  int length;
  /// Padded with zeros.
  int radices[3];
  /// The lines that share a packet: 1 or 2.
  int abreast;
  /// By direction. The table is the twiddles of a transposing pass. With two passes they are as
  /// `times_doubled` takes them, once for each line of a packet. With three, the forward ones serve both
  /// ways.
  ShortKernel kernels[2];
};

template <class Real>
struct Passes {
  using Complex = std::complex<Real>;
  static constexpr int radices = max_butterfly_radix + 1;

  const char* name;
  int lanes;
  /// 0 for plain C++.
  int vector_bytes;
  /// Whether the inner layout keeps a packet's real parts apart from its imaginary ones. If not, it is the
  /// callers' layout, and one gathering pass can be a whole transform.
  bool is_split;

  // By radix; entry 0 is for the loop radices. A table that serves only single butterflies has only the
  // first.
  void (*gathering[radices])(const GatheringPass<Real>&);
  /// In place, with a span of 1 and so without twiddles.
  void (*opening[radices])(const InnerPass<Real>&);
  /// In place.
  void (*middle[radices])(const InnerPass<Real>&);
  /// Into a caller's rows: in place, or from one block without gaps to anywhere.
  void (*closing_in_place[radices])(const InnerPass<Real>&);
  void (*closing[radices])(const InnerPass<Real>&, Complex* output, Index output_stride, Index output_width);
  /// For radices and lengths from `lanes` on. If split, only for the even radices from 8 on.
  void (*transposing[radices])(const TransposingPass<Real>&);

  /// Padded with entries of length 0.
  Codelet codelets[48];

  void (*twiddled_transpose)(const TwiddledTranspose<Real>&);

  /// Copies inner rows past the caches, to rows that are whole, aligned cache lines.
  void (*stream_rows)(const Complex* input, Complex* output, Index output_stride, Index rows, Index width);
};

}  // namespace argand::fft::cpu
