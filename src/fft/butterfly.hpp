// Short forward transforms, X[k] = Σ x[n] e^(-2πikn/R), unrolled for any complex number type, such as a
// SIMD packet. GPU kernels record the same steps. The type must be default-constructible and provide
//
//   a + b,  a - b,  add_scaled(y, x, c) = y + c·x,  add_rotated(y, x, c) = y - i·c·x
//
// where c is a `double` that is known at compile time. The inverse transform is the same butterfly with the
// inputs 1 to R-1 in reverse order.
#pragma once

#include <utility>

#include "fft/butterfly_steps.hpp"

#define ARGAND_INLINE [[gnu::always_inline]] inline
#define ARGAND_INLINED __attribute__((always_inline))  // The same for a lambda.
#define ARGAND_UNROLL _Pragma("GCC unroll 64")

namespace argand::fft {

/// `butterfly` takes every radix from 1 to this.
inline constexpr int max_butterfly_radix = 16;

namespace detail {

template <ButterflyOperation Operation, class Complex, class Load, class Store>
ARGAND_INLINE void perform(Complex& result, const Complex& first, const Complex& second, double constant,
                           int point, const Load& load, const Store& store) {
  if constexpr (Operation == ButterflyOperation::load) result = load(point);
  if constexpr (Operation == ButterflyOperation::store) store(point, first);
  if constexpr (Operation == ButterflyOperation::add) result = first + second;
  if constexpr (Operation == ButterflyOperation::subtract) result = first - second;
  if constexpr (Operation == ButterflyOperation::add_scaled) result = add_scaled(first, second, constant);
  if constexpr (Operation == ButterflyOperation::add_rotated) result = add_rotated(first, second, constant);
}

template <int R, int I>
inline constexpr ButterflyStep step = butterfly_steps<R>.steps[I];

}  // namespace detail

template <int R, class Steps = std::make_integer_sequence<int, butterfly_steps<R>.count>>
struct Butterfly;

template <int R, int... I>
struct Butterfly<R, std::integer_sequence<int, I...>> {
  /// Calls `store(k, X[k])` for each k, where x[n] is `load(n)`. Each input is loaded once, as late as it can
  /// be, and each result is stored as soon as it is known, so that few values are alive at a time; but all
  /// loads come before the first store.
  template <class Load, class Store>
  ARGAND_INLINE void operator()(const Load& load, const Store& store) const {
    using detail::step;
    decltype(load(0)) values[sizeof...(I)];
    (detail::perform<step<R, I>.operation>(values[I], values[step<R, I>.first], values[step<R, I>.second],
                                           step<R, I>.constant, step<R, I>.point, load, store),
     ...);
  }

  /// Replaces `values` with their transform.
  template <class Complex>
  ARGAND_INLINE void operator()(Complex (&values)[R]) const {
    (*this)([&](int n) ARGAND_INLINED { return values[n]; },
            [&](int k, const Complex& value) ARGAND_INLINED { values[k] = value; });
  }
};

/// An object, since a function that only passed its arguments on would be compiled with the whole butterfly
/// in it.
template <int R>
inline constexpr Butterfly<R> butterfly;

}  // namespace argand::fft
