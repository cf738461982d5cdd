// Whole transforms of short lines. They take the same steps as a transposing pass and the column passes
// after it, but with every size known to the compiler, and with no calls in between.
#pragma once

#include "fft/cpu/kernels/transposing_pass.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Prefetches `Count` points from `first` on, of the lines that come after number `line`.
template <class P, int Count>
ARGAND_INLINE void prefetch_coming(const ShortLines& lines, Index line, Index first) {
  using Complex = typename P::Complex;
  if (__builtin_expect(lines.next_input == nullptr, true)) return;
  ARGAND_UNROLL for (Index byte = 0; byte < Count * Index{sizeof(Complex)}; byte += cache_line_bytes) {
    prefetch(moved(lines.next_input, (line * lines.input_distance + first) * Index{sizeof(Complex)} + byte));
    prefetch(
        moved(lines.next_output, (line * lines.output_distance + first) * Index{sizeof(Complex)} + byte));
  }
}

/// What a codelet does to its inputs and results. An inverse is the conjugate of the conjugate's transform,
/// and the multiplications that conjugate also scale. A `Plain` transform is forward, with a scale of 1.
template <class P, bool Plain>
struct Edges {
  ARGAND_INLINE explicit Edges(const ShortLines& lines) {
    const typename P::Real sign = lines.inverse ? -1 : 1;
    const auto scale = static_cast<typename P::Real>(lines.scale);
    before = P::of(1, sign);
    after = P::of(scale, sign * scale);
  }

  ARGAND_INLINE P entering(P value) const { return Plain ? value : by_parts(value, before); }
  ARGAND_INLINE P leaving(P value) const { return Plain ? value : by_parts(value, after); }

  P before;
  P after;
};

/// One butterfly for each line. Each lane takes a line while there are enough.
template <class P, bool Plain, int R>
void one_pass_codelet(const ShortLines& arguments, const void* inputs, void* outputs) {
  const ShortLines lines = arguments;
  const Edges<P, Plain> edges(lines);
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  Index left = lines.count;
  if constexpr (R >= P::lanes && P::lanes > 1) {
    for (; left >= P::lanes; left -= P::lanes) {
      P x[R];
      ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
        const int first = packet_start<P>(packet, R);
        ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
          x[first + lane] = edges.entering(P::load(input + lane * lines.input_distance + first));
        }
        P::template transpose<2>(x + first);
      }
      butterfly<R>(x);
      transpose_results(x, [&](int lane, int packet, P value) ARGAND_INLINED {
        edges.leaving(value).store(output + lane * lines.output_distance + packet_start<P>(packet, R));
      });
      input += P::lanes * lines.input_distance;
      output += P::lanes * lines.output_distance;
    }
  }
  for (; left > 0; --left, input += lines.input_distance, output += lines.output_distance) {
    butterfly<R>([&](int r) ARGAND_INLINED { return edges.entering(P::broadcast(input + r)); },
                 [&](int k, P value) ARGAND_INLINED { edges.leaving(value).store_first(output + k); });
  }
}

/// R·M points, which stay in registers as far as they fit.
template <class P, bool Plain, int R, int M>
void two_pass_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  const Edges<P, Plain> edges(lines);
  const auto* input = static_cast<const typename P::Complex*>(inputs);
  auto* output = static_cast<typename P::Complex*>(outputs);
  for (Index line = 0;; input += lines.input_distance, output += lines.output_distance) {
    prefetch_coming<P, R * M>(lines, line, 0);
    const auto* twiddles = static_cast<const typename P::Complex*>(lines.table);
    P columns[packets_in<P, R>][M];
    ARGAND_UNROLL for (int number = 0; number < packets_in<P, M>; ++number, twiddles += (R - 1) * P::lanes) {
      const int j = packet_start<P>(number, M);
      P x[R];
      butterfly<R>([&](int r) ARGAND_INLINED { return edges.entering(P::load(input + j + r * M)); },
                   [&](int k, P value) ARGAND_INLINED {
                     x[k] = k == 0 ? value : times_inner(value, twiddles + (k - 1) * P::lanes);
                   });
      transpose_results(
          x, [&](int lane, int packet, P value) ARGAND_INLINED { columns[packet][j + lane] = value; });
    }
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
      butterfly<M>([&](int j) ARGAND_INLINED { return columns[packet][j]; },
                   [&](int k, P value) ARGAND_INLINED {
                     edges.leaving(value).store(output + k * R + packet_start<P>(packet, R));
                   });
    }
    if (++line == lines.count) break;
  }
}

/// The rows stay in their natural order here, so the groups of rows that a column pass works on hold the
/// frequencies of the passes before it in digit-reversed order.
template <class Real, int R, int... Earlier>
struct GroupTwiddles {
  static constexpr int groups = (Earlier * ... * 1);

  constexpr GroupTwiddles() {
    for (int group = 0; group < groups; ++group) {
      int below = groups;
      int weight = 1;
      ((below /= Earlier, frequency[group] += group / below % Earlier * weight, weight *= Earlier), ...);
      for (int r = 1; r < R; ++r) {
        const int turn = frequency[group] * r;
        factors[group][r - 1][0] = static_cast<Real>(detail::cosine_of_turn(turn, groups * R));
        factors[group][r - 1][1] =
            static_cast<Real>(detail::cosine_of_turn(groups * R + 4 * turn, 4 * groups * R));
      }
    }
  }

  int frequency[groups]{};
  Real factors[groups][R - 1][2]{};
};

/// The column passes `R, Later...` of `Length` rows of `Width`, after the passes `Earlier...`.
template <class P, int Width, int Length, int... Earlier>
struct ColumnStages {
  using Complex = typename P::Complex;

  template <int R, int... Later, class Finish>
  ARGAND_INLINE static void run(Complex* rows, const Finish& finish) {
    static constexpr GroupTwiddles<typename P::Real, R, Earlier...> table;
    constexpr int leg = Width * Length / table.groups / R;
    const auto run_group = [&](Index group, bool twiddled) ARGAND_INLINED {
      const auto* twiddles = reinterpret_cast<const Complex*>(table.factors[group]);
      _Pragma("GCC unroll 1") for (Index column = 0; column < leg; column += P::lanes) {
        Complex* at = rows + group * R * leg + column;
        butterfly<R>(
            [&](int r) ARGAND_INLINED {
              return twiddled && r > 0 ? times(P::load_inner(at + r * leg), twiddles + r - 1)
                                       : P::load_inner(at + r * leg);
            },
            [&](int k, P value) ARGAND_INLINED {
              if (sizeof...(Later) > 0) return value.store_inner(at + k * leg);
              finish(Index{table.frequency[group]} * Width + column, k * table.groups * Width, value);
            });
      }
    };
    run_group(0, false);
    _Pragma("GCC unroll 1") for (Index group = 1; group < table.groups; ++group) run_group(group, true);
    if constexpr (sizeof...(Later) > 0)
      ColumnStages<P, Width, Length, Earlier..., R>::template run<Later...>(rows, finish);
  }
};

/// Three passes or more, through a buffer. An inverse exchanges the real and imaginary parts before and
/// after.
template <class P, bool Inverse, int R, int... Rest>
void buffered_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  using Complex = typename P::Complex;
  constexpr int rows = (Rest * ...);
  const auto oriented = [](P value) ARGAND_INLINED { return Inverse ? value.swapped() : value; };
  alignas(cache_line_bytes) typename P::Real storage[2 * R * rows];
  auto* buffer = reinterpret_cast<Complex*>(storage);
  for (Index line = 0; line < lines.count; ++line) {
    const Complex* input = static_cast<const Complex*>(inputs) + line * lines.input_distance;
    Complex* output = static_cast<Complex*>(outputs) + line * lines.output_distance;
    const auto* twiddles = static_cast<const Complex*>(lines.table);
    _Pragma("GCC unroll 1") for (Index j = 0; j < rows; j += P::lanes, twiddles += (R - 1) * P::lanes) {
      prefetch_coming<P, R * P::lanes>(lines, line, j * R);
      P x[R];
      butterfly<R>(
          [&](int r) ARGAND_INLINED { return oriented(P::load(input + j + r * rows).in_register()); },
          [&](int k, P value)
              ARGAND_INLINED { x[k] = k == 0 ? value : times_inner(value, twiddles + (k - 1) * P::lanes); });
      transpose_results(x, [&](int lane, int packet, P value) ARGAND_INLINED {
        value.store_inner(buffer + (j + lane) * R + packet * P::lanes);
      });
    }
    if (const auto scale = static_cast<typename P::Real>(lines.scale); scale != 1) {
      _Pragma("GCC unroll 4") for (int i = 0; i < R * rows; i += P::lanes) {
        by_parts(P::load_inner(buffer + i), P::of(scale, scale)).store_inner(buffer + i);
      }
    }
    ColumnStages<P, R, rows>::template run<Rest...>(
        buffer, [&](Index first, int offset, P value)
                    ARGAND_INLINED { oriented(value).store(output + first + offset); });
  }
}

template <class P, int... Radix>
constexpr Codelet codelet() {
  Codelet entry{(Radix * ...), {Radix...}, nullptr, nullptr, nullptr};
  if constexpr (sizeof...(Radix) == 1) {
    entry.plain = one_pass_codelet<P, true, Radix...>;
    entry.forward = entry.inverse = one_pass_codelet<P, false, Radix...>;
  } else if constexpr (sizeof...(Radix) == 2) {
    entry.plain = two_pass_codelet<P, true, Radix...>;
    entry.forward = entry.inverse = two_pass_codelet<P, false, Radix...>;
  } else {
    entry.plain = entry.forward = buffered_codelet<P, false, Radix...>;
    entry.inverse = buffered_codelet<P, true, Radix...>;
  }
  return entry;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
