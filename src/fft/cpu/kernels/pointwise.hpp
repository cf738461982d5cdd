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

/// Calls `body(multiply)`, where `multiply(value, k)` applies the factors from k on. Each kind of
/// factor gets a loop of its own.
template <class Real, class Body>
ARGAND_INLINE void with_factors(const Factors<Real>& given, const Body& body) {
  const Factors<Real> factors = given;
  if (factors.fine == nullptr) return body([](auto value, Index) ARGAND_INLINED { return value; });
  if (factors.coarse == nullptr && !factors.conjugate) {
    return body([&](auto value, Index k) ARGAND_INLINED { return times_inner(value, factors.fine + k); });
  }
  if (factors.coarse == nullptr) {
    return body([&](auto value, Index k) ARGAND_INLINED { return times_conjugate(value, factors.fine + k); });
  }
  const Real sign = factors.conjugate ? -1 : 1;
  body([&]<class Q>(Q value, Index k) ARGAND_INLINED {
    return value * by_parts(times(Q::load(factors.fine + k), factors.coarse), Q::of(1, sign));
  });
}

template <class P, class Complex = typename P::Complex>
void multiply(const Complex* input, Complex before, const Complex* table, Complex after, Complex* output,
              Index count) {
  for_each_packet<P>(count, [&]<class Q>(Q, Index k) ARGAND_INLINED {
    const Q product = by_parts(Q::load(input + k), Q::broadcast(&before)) * Q::load(table + k);
    by_parts(product, Q::broadcast(&after)).store(output + k);
  });
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void combine_mirrored(const Complex* low, const Complex* high, Complex* low_output, Complex* high_output,
                      Index count, const Factors<Real>& factors, Real scale) {
  with_factors(factors, [&](const auto& times_factors) ARGAND_INLINED {
    const auto combine = [&]<class Q>(Q a, Q mirror_image, Index k) ARGAND_INLINED {
      const Q b = mirror_image.template reversed<2>();
      const Q even = add_by_parts(a, b, Q::of(1, -1));
      const Q odd = times_factors(add_by_parts(a, b, Q::of(-1, 1)), k);
      by_parts(even + odd, Q::of(scale, scale)).store(low_output + k);
      by_parts(even - odd, Q::of(scale, -scale))
          .template reversed<2>()
          .store(high_output - k - (Q::lanes - 1));
    };
    using S = Single<Real>;
    for (Index k = 0; count < P::lanes && k < count; ++k) combine(S::load(low + k), S::load(high - k), k);
    if (count < P::lanes) return;
    // The last packet overlaps the one before, so it is read before that is written.
    const Index last = count - P::lanes;
    const P last_low = P::load(low + last);
    const P last_high = P::load(high - count + 1);
    for (Index k = 0; k < last; k += P::lanes)
      combine(P::load(low + k), P::load(high - k - (P::lanes - 1)), k);
    combine(last_low, last_high, last);
  });
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void unzip(const Complex* input, Factors<Real> factors, Strand<Real> real, Strand<Real> imaginary,
           Index count) {
  constexpr Index reals = 2 * P::lanes;
  const auto put = [](P values, Strand<Real> strand, Index k) ARGAND_INLINED {
    if (strand.data == nullptr) return;
    values = by_parts(values, P::of(strand.weight, strand.weight));
    strand.step > 0 ? values.store(strand.data + k)
                    : values.template reversed<1>().store(strand.data - k - reals + 1);
  };
  with_factors(factors, [&](const auto& times_factors) ARGAND_INLINED {
    for (Index next = 0; count >= reals && next < count; next += reals) {
      const Index k = lesser(next, count - reals);
      P a = times_factors(P::load(input + k), k);
      P b = times_factors(P::load(input + k + P::lanes), k + P::lanes);
      P::unzip(a, b);
      put(a, real, k);
      put(b, imaginary, k);
    }
    for (Index k = 0; count < reals && k < count; ++k) {
      const auto value = times_factors(Single<Real>::load(input + k), k);
      if (real.data != nullptr) real.data[k * real.step] = value.re * real.weight;
      if (imaginary.data != nullptr) imaginary.data[k * imaginary.step] = value.im * imaginary.weight;
    }
  });
}

template <class P, class Complex = typename P::Complex, class Real = typename P::Real>
void zip(Strand<const Real> real, Strand<const Real> imaginary, Factors<Real> factors, Complex* output,
         Index count) {
  constexpr Index reals = 2 * P::lanes;
  const auto get = [](Strand<const Real> strand, Index k) ARGAND_INLINED {
    if (strand.data == nullptr) return P::of(0, 0);
    return by_parts(strand.step > 0 ? P::load(strand.data + k)
                                    : P::load(strand.data - k - reals + 1).template reversed<1>(),
                    P::of(strand.weight, strand.weight));
  };
  with_factors(factors, [&](const auto& times_factors) ARGAND_INLINED {
    for (Index next = 0; count >= reals && next < count; next += reals) {
      const Index k = lesser(next, count - reals);
      P a = get(real, k);
      P b = get(imaginary, k);
      P::zip(a, b);
      times_factors(a, k).store(output + k);
      times_factors(b, k + P::lanes).store(output + k + P::lanes);
    }
    for (Index k = 0; count < reals && k < count; ++k) {
      const auto get_one = [&](Strand<const Real> strand) {
        return strand.data == nullptr ? 0 : strand.data[k * strand.step] * strand.weight;
      };
      times_factors(Single<Real>::of(get_one(real), get_one(imaginary)), k).store(output + k);
    }
  });
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
