// Codelets of three passes, for split packets where there are too few registers for two.
#pragma once

#include "fft/cpu/kernels/codelets.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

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

/// Three passes, through a buffer on the stack. An inverse exchanges the real and imaginary parts before and
/// after.
template <class P, bool Inverse, int R, int... Rest>
void buffered_codelet(const ShortLines& lines, const void* inputs, void* outputs) {
  using Complex = typename P::Complex;
  constexpr int rows = (Rest * ...);
  const auto oriented = [](P value) ARGAND_INLINED { return Inverse ? value.swapped() : value; };
  static_assert(sizeof(Complex) * R * rows <= longest_buffered_codelet_bytes);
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
      transpose_results<P>(x, [&](int lane, int packet, P value) ARGAND_INLINED {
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
constexpr Codelet buffered() {
  return {(Radix * ...),
          {Radix...},
          1,
          {buffered_codelet<P, false, Radix...>, buffered_codelet<P, true, Radix...>}};
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
