#pragma once

#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/passes.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// X[k], X[n-k] = x[0] + Σ (x[j] + x[n-j]) cos(2πjk/n) ∓ i Σ (x[j] - x[n-j]) sin(2πjk/n), with lanes over k.
template <class P>
void odd_lines(const ShortLines& arguments, const void* inputs, void* outputs) {
  using Complex = typename P::Complex;
  const auto lines = arguments;
  const Index half = lines.length / 2;
  const auto factor = static_cast<typename P::Real>(lines.scale);
  const P scale = P::of(factor, factor);
  const P signed_scale = lines.inverse ? P::of(-factor, -factor) : scale;
  alignas(cache_line_bytes) typename P::Real storage[2][longest_odd_line + 1];
  auto* const sum = reinterpret_cast<Complex*>(storage[0]);
  auto* const difference = reinterpret_cast<Complex*>(storage[1]);
  for (Index line = 0; line < lines.count; ++line) {
    const Complex* input = static_cast<const Complex*>(inputs) + line * lines.input_distance;
    Complex* output = static_cast<Complex*>(outputs) + line * lines.output_distance;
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
    const auto* table = static_cast<const Complex*>(lines.table);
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
