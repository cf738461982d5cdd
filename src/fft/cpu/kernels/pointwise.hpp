// The steps that reduce other transforms to a complex one. Each is one sweep over its data.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/kernels/addressing.hpp"
#include "fft/cpu/kernels/single.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

/// Calls `body(P{}, k)` for each whole packet of [0, count), and `body(Single{}, k)` for the rest.
template <class P, class Body>
ARGAND_INLINE void for_each_packet(Index count, const Body& body) {
  Index k = 0;
  for (; k + P::lanes <= count; k += P::lanes) body(P{}, k);
  for (; k < count; ++k) body(Single<typename P::Real>{}, k);
}

/// `value` times the factors from k on.
template <class P>
ARGAND_INLINE P with_factors(P value, const Factors<typename P::Real>& factors, Index k) {
  if (factors.fine == nullptr) return value;
  P factor = P::load(factors.fine + k);
  if (factors.coarse != nullptr) factor = times(factor, factors.coarse);
  if (factors.conjugate) factor = by_parts(factor, P::of(1, -1));
  return value * factor;
}

template <class P, class Complex = typename P::Complex>
void multiply(const Complex* input, Complex before, const Complex* table, Complex after, Complex* output,
              Index count) {
  for_each_packet<P>(count, [&]<class Q>(Q, Index k) {
    const Q product = by_parts(Q::load(input + k), Q::broadcast(&before)) * Q::load(table + k);
    by_parts(product, Q::broadcast(&after)).store(output + k);
  });
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void combine_mirrored(const Complex* low, const Complex* high, Complex* low_output, Complex* high_output,
                      Index count, Factors<Real> given, Real scale) {
  const Factors<Real> factors = given;
  for_each_packet<P>(count, [&]<class Q>(Q, Index k) {
    const Index mirror = -k - (Q::lanes - 1);
    const Q a = Q::load(low + k);
    const Q b = Q::load(high + mirror).template reversed<2>();
    const Q even = add_by_parts(a, b, Q::of(1, -1));
    const Q odd = with_factors(add_by_parts(a, b, Q::of(-1, 1)), factors, k);
    by_parts(even + odd, Q::of(scale, scale)).store(low_output + k);
    by_parts(even - odd, Q::of(scale, -scale)).template reversed<2>().store(high_output + mirror);
  });
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void unzip(const Complex* input, Factors<Real> given, Strand<Real> real, Strand<Real> imaginary,
           Index count) {
  const Factors<Real> factors = given;
  constexpr Index reals = 2 * P::lanes;
  const auto put = [](P values, Strand<Real> strand, Index k) {
    if (strand.data == nullptr) return;
    values = by_parts(values, P::of(strand.weight, strand.weight));
    strand.step > 0 ? values.store(strand.data + k)
                    : values.template reversed<1>().store(strand.data - k - reals + 1);
  };
  for (Index next = 0; count >= reals && next < count; next += reals) {
    const Index k = lesser(next, count - reals);
    P a = with_factors(P::load(input + k), factors, k);
    P b = with_factors(P::load(input + k + P::lanes), factors, k + P::lanes);
    P::unzip(a, b);
    put(a, real, k);
    put(b, imaginary, k);
  }
  for (Index k = 0; count < reals && k < count; ++k) {
    const auto value = with_factors(Single<Real>::load(input + k), factors, k);
    if (real.data != nullptr) real.data[k * real.step] = value.re * real.weight;
    if (imaginary.data != nullptr) imaginary.data[k * imaginary.step] = value.im * imaginary.weight;
  }
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void zip(Strand<const Real> real, Strand<const Real> imaginary, Factors<Real> given, Complex* output,
         Index count) {
  const Factors<Real> factors = given;
  constexpr Index reals = 2 * P::lanes;
  const auto get = [](Strand<const Real> strand, Index k) {
    if (strand.data == nullptr) return P::of(0, 0);
    return by_parts(strand.step > 0 ? P::load(strand.data + k)
                                    : P::load(strand.data - k - reals + 1).template reversed<1>(),
                    P::of(strand.weight, strand.weight));
  };
  for (Index next = 0; count >= reals && next < count; next += reals) {
    const Index k = lesser(next, count - reals);
    P a = get(real, k);
    P b = get(imaginary, k);
    P::zip(a, b);
    with_factors(a, factors, k).store(output + k);
    with_factors(b, factors, k + P::lanes).store(output + k + P::lanes);
  }
  for (Index k = 0; count < reals && k < count; ++k) {
    const auto get_one = [&](Strand<const Real> strand) {
      return strand.data == nullptr ? 0 : strand.data[k * strand.step] * strand.weight;
    };
    with_factors(Single<Real>::of(get_one(real), get_one(imaginary)), factors, k).store(output + k);
  }
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
