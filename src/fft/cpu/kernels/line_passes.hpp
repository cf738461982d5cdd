// Kernels whose lanes lie along one line, and which therefore transpose in registers.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Calls `put(lane, packet, value)` with the transposed squares of `x`.
template <class P, int R, class Put>
ARGAND_INLINE void transpose_results(const P (&x)[R], const Put& put) {
  P squares[packets_in<P, R>][P::lanes];
  ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet) {
    ARGAND_UNROLL for (int i = 0; i < P::lanes; ++i) squares[packet][i] = x[packet_start<P>(packet, R) + i];
    P::template transpose<2>(squares[packet]);
  }
  ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
    ARGAND_UNROLL for (int packet = 0; packet < packets_in<P, R>; ++packet)
        put(lane, packet, squares[packet][lane]);
  }
}

template <class P, int R>
void transposing_pass(const TransposingPass<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  constexpr Index stride = packets_in<P, R> * P::lanes;
  constexpr Index per_cache_line = cache_line_bytes / sizeof(Complex);
  const auto pass = arguments;
  const Legs<Complex> from(pass.inverse ? -pass.length : pass.length);
  const Complex* const second_leg = pass.input + (pass.inverse ? R - 1 : 1) * pass.length;
  const Complex* twiddles = pass.twiddles;
  const Complex* coarse = pass.coarse;
  for (Index next = pass.begin; next < pass.end; next += P::lanes) {
    const Index j = lesser(next, pass.end - P::lanes);
    if (pass.next_input != nullptr) {
      ARGAND_UNROLL for (Index i = 0; i < R * P::lanes; i += per_cache_line) {
        prefetch(pass.next_input + R * j + i);
        prefetch(pass.next_output + R * j + i);
      }
    }
    P x[R];
    x[0] = P::load(pass.input + j);
    from.template for_each<R - 1>(second_leg + j, [&](int r, auto* at) { x[r + 1] = P::load(at); });
    butterfly(x);
    ARGAND_UNROLL for (int k = 1; k < R; ++k) x[k] = x[k] * P::load(twiddles + (k - 1) * P::lanes);
    if (coarse == nullptr) {
      twiddles += (R - 1) * P::lanes;
    } else {
      ARGAND_UNROLL for (int k = 1; k < R; ++k) x[k] = times(x[k], coarse + k - 1);
      coarse += R - 1;
      // A line this long has left the cache, and the processor cannot foresee digit-reversed rows.
      const std::uint32_t* coming = pass.order + lesser(j + 4 * P::lanes, pass.end - P::lanes);
      ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) {
        ARGAND_UNROLL for (Index i = 0; i < stride; i += per_cache_line) {
          prefetch(pass.output + coming[lane] * stride + i);
        }
      }
    }
    Complex* rows[P::lanes];
    ARGAND_UNROLL for (int lane = 0; lane < P::lanes; ++lane) rows[lane] =
        pass.output + pass.order[j + lane] * stride;
    transpose_results(x, [&](int lane, int packet, P value) { value.store(rows[lane] + packet * P::lanes); });
  }
}

/// Whole lines of R·M points.
template <class P, int R, int M, bool Inverse>
void codelet(const ShortLines<typename P::Real>& arguments) {
  const auto lines = arguments;
  const auto leg = [](int r, int radix) { return Inverse ? (radix - r) % radix : r; };
  const bool scaled = lines.scale != 1;
  for (Index line = 0; line < lines.count; ++line) {
    const auto* input = lines.input + line * lines.input_distance;
    auto* output = lines.output + line * lines.output_distance;
    P columns[R / P::lanes][M];
    ARGAND_UNROLL for (int j = 0; j < M; j += P::lanes) {
      P x[R];
      ARGAND_UNROLL for (int r = 0; r < R; ++r) x[r] = P::load(input + j + leg(r, R) * M);
      butterfly(x);
      ARGAND_UNROLL for (int k = 1; k < R; ++k) x[k] =
          x[k] * P::load(lines.table + j * (R - 1) + (k - 1) * P::lanes);
      transpose_results(x, [&](int lane, int packet, P value) { columns[packet][leg(j + lane, M)] = value; });
    }
    ARGAND_UNROLL for (int packet = 0; packet < R / P::lanes; ++packet) {
      P(&x)[M] = columns[packet];
      butterfly(x);
      if (scaled) {
        ARGAND_UNROLL for (P& value : x) value = by_parts(value, P::of(lines.scale, lines.scale));
      }
      ARGAND_UNROLL for (int k = 0; k < M; ++k) x[k].store(output + k * R + packet * P::lanes);
    }
  }
}

/// X[k], X[n-k] = x[0] + Σ (x[j] + x[n-j]) cos(2πjk/n) ∓ i Σ (x[j] - x[n-j]) sin(2πjk/n), with lanes over k.
template <class P>
void odd_lines(const ShortLines<typename P::Real>& arguments) {
  using Complex = typename P::Complex;
  const auto lines = arguments;
  const Index half = lines.length / 2;
  const P scale = P::of(lines.scale, lines.scale);
  const P signed_scale = lines.inverse ? P::of(-lines.scale, -lines.scale) : scale;
  alignas(cache_line_bytes) typename P::Real storage[2][max_loop_radix + 1];
  auto* const sum = reinterpret_cast<Complex*>(storage[0]);
  auto* const difference = reinterpret_cast<Complex*>(storage[1]);
  for (Index line = 0; line < lines.count; ++line) {
    const Complex* input = lines.input + line * lines.input_distance;
    Complex* output = lines.output + line * lines.output_distance;
    const P first = by_parts(P::broadcast(input), scale);
    for (Index next = 0; next < half; next += P::lanes) {
      const Index j = lesser(next, half - P::lanes);
      const P low = P::load(input + 1 + j);
      const P high = P::load(input + lines.length - j - P::lanes).template reversed<2>();
      by_parts(low + high, scale).store(sum + j);
      by_parts(low - high, signed_scale).store(difference + j);
    }
    // Two sums, of the even and the odd j, halve the chains of dependent additions and their rounding.
    const auto for_each_term = [&](const auto& add) {
      for (Index j = 0; j + 1 < half; j += 2) {
        add(0, j);
        add(1, j + 1);
      }
      if (half % 2 != 0) add(0, half - 1);
    };
    P total[2] = {first, P::of(0, 0)};
    for_each_term([&](int chain, Index j) { total[chain] = total[chain] + P::broadcast(sum + j); });
    (total[0] + total[1]).store(output);  // The packets below overwrite all but the first lane.
    const Complex* table = lines.table;
    for (Index next = 0; next < half; next += P::lanes, table += 2 * half * P::lanes) {
      P even[2] = {first, P::of(0, 0)};
      P odd[2] = {P::of(0, 0), P::of(0, 0)};
      for_each_term([&](int chain, Index j) {
        even[chain] = add_by_parts(even[chain], P::broadcast(sum + j), P::load(table + 2 * j * P::lanes));
        odd[chain] =
            add_by_parts(odd[chain], P::broadcast(difference + j), P::load(table + (2 * j + 1) * P::lanes));
      });
      const Index k = lesser(next, half - P::lanes);
      add_rotated(even[0] + even[1], odd[0] + odd[1], 1).store(output + 1 + k);
      add_rotated(even[0] + even[1], odd[0] + odd[1], -1)
          .template reversed<2>()
          .store(output + lines.length - k - P::lanes);
    }
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
