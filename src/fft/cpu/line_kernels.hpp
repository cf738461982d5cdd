// The SIMD kernels for a line whose length is a multiple of a split packet. passes.hpp explains the words.
//
// They do decimation in time from first to last, with the lanes along the bins. The *entering* pass makes
// short transforms, a packet or two each. Every later pass joins `radix` transforms into one, in place:
//
//   line ──entering──> |A|E|C|G|B|F|D|H| ──joining──> |A E C G|B F D H| ──joining──> spectrum
//        interleaved         split                          split                  interleaved
//
// Each lane holds a bin of its own, so a twiddle is a whole packet. Between the first pass and the last,
// nothing moves between lanes, and a product with i is free.
#pragma once

#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu {

/// What an entering pass prefetches.
enum class Coming {
  legs,             ///< The same legs, further on.
  legs_and_output,  ///< Also the places of the next columns, which the processor cannot foresee.
  line,             ///< Another whole line, in order, which suits the memory best.
};

/// For j below `columns`, the transform of the points `input[j + r·leg]` goes `order[j]` bytes into the
/// output. There are at least `lanes/2` columns.
template <class Real>
struct EnteringPass {
  Index leg;
  Index columns;
  const std::uint32_t* order;
  Real scale;
  /// How many bytes on lies what is to be prefetched; 0 for nothing.
  Index prefetch;
  Coming coming = Coming::legs;
};

/// `blocks` times, butterflies on `runs·run` consecutive packets. With w the root of the joined length, leg r
/// of the bin k takes the twiddle w^(rk). Distances are in bytes.
struct JoiningPass {
  Index leg;
  Index blocks;
  Index block_distance;
  Index run;
  /// A packet for each leg but the first, for each packet of a run.
  const void* twiddles;
  // A *factored* pass keeps that table short: it has many runs, and for each the twiddles of its first bin.
  // Any other has one run.
  Index runs;
  const void* coarse;
  Index coarse_distance;
};

/// The output has the input's layout, and may be the input. Unless `coming` is null, a pass prefetches as
/// much as it reads from there on; if it is factored, the left half of the same shape.
using JoiningKernel = void (*)(const JoiningPass& pass, const void* input, void* output, const void* coming);

template <class Real>
struct LineKernels {
  using Complex = std::complex<Real>;
  static constexpr int radices = max_butterfly_radix + 1;

  const char* name;
  int lanes;
  /// Which of a packet's numbers each lane holds.
  std::uint8_t number_in[16];

  /// By radix. Only 8 and 16 have one, and only if that fills a packet.
  void (*entering[radices])(const EnteringPass<Real>&, const Complex* input, void* output);

  /// By whether it is factored, by whether the output is interleaved, and by radix. Some are null.
  JoiningKernel joining[2][2][radices];

  /// Multiplies `count` numbers in split packets by others, in place.
  void (*multiply)(void* packets, const void* factors, Index count);

  /// From `count` numbers in split packets, the transform of pairs, to the bins of the real line, in place or
  /// not. For the first half of the packets, and any middle one, `factors` has a packet of cos θ/2 and cos
  /// θ/(1 + sin θ), where θ = 2πk/n.
  void (*untangle)(const void* packets, Complex* bins, Index count, const void* factors);
};

}  // namespace argand::fft::cpu
