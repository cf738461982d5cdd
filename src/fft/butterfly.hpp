// Short forward transforms, X[k] = Σ x[n] e^(-2πikn/R), unrolled for any complex number type: SIMD packets on
// the CPU, symbolic values for a GPU kernel. The type must be default-constructible and provide
//
//   a + b,  a - b,  add_scaled(y, x, c) = y + c·x,  add_rotated(y, x, c) = y - i·c·x
//
// where c is a `double` that is known at compile time. The inverse transform is the same butterfly with the
// inputs 1 to R-1 in reverse order.
#pragma once

#include <numbers>

#define ARGAND_INLINE [[gnu::always_inline]] inline
#define ARGAND_INLINED __attribute__((always_inline))  // The same for a lambda.
#define ARGAND_UNROLL _Pragma("GCC unroll 64")

namespace argand::fft {

/// `butterfly` takes every radix from 1 to this.
inline constexpr int max_butterfly_radix = 16;

namespace detail {

/// cos(2πk/n) by its series, since std::cos is not constexpr.
constexpr long double cosine_of_turn(int k, int n) {
  const int turn = (k % n + n) % n;
  const long double angle = 2 * std::numbers::pi_v<long double> * (2 * turn > n ? n - turn : turn) / n;
  long double term = 1;
  long double sum = 1;
  for (int power = 2; power < 50; power += 2) sum += term *= -angle * angle / (power * (power - 1));
  return sum;
}

/// Functions of the angles 2πk/R.
template <int R>
struct Angles {
  constexpr Angles() {
    for (int k = 0; k < R; ++k) {
      const long double exact_sine = 2 * k % R == 0 ? 0 : cosine_of_turn(R - 4 * k, 4 * R);
      cosine[k] = static_cast<double>(cosine_of_turn(k, R));
      tangent[k] = 4 * k % R == 0 ? 0 : static_cast<double>(exact_sine / cosine_of_turn(k, R));
      sine[k] = static_cast<double>(exact_sine);
    }
  }

  double cosine[R]{};
  double sine[R]{};
  double tangent[R]{};
};

template <int R>
inline constexpr Angles<R> angles;

/// sin(2πjk/R) for j = 1 to R/2, as multiples of the largest among them, which is that of `pivot`.
template <int R>
struct SineRatios {
  constexpr SineRatios() {
    const auto sine = [](int turn) { return turn % R == 0 ? 0 : cosine_of_turn(R - 4 * turn, 4 * R); };
    for (int k = 1; k <= R / 2; ++k) {
      pivot[k] = 1;
      for (int j = 2; j <= R / 2; ++j) {
        if (sine(j * k) * sine(j * k) > sine(pivot[k] * k) * sine(pivot[k] * k)) pivot[k] = j;
      }
      for (int j = 1; j <= R / 2; ++j) ratio[k][j] = static_cast<double>(sine(j * k) / sine(pivot[k] * k));
    }
  }

  int pivot[R / 2 + 1]{};
  double ratio[R / 2 + 1][R / 2 + 1]{};
};

template <int R>
inline constexpr SineRatios<R> sine_ratios;

}  // namespace detail

/// Calls `store(k, X[k])` for each k, where x[n] is `load(n)`. Each input is loaded once, as late as it can
/// be, and each result is stored as soon as it is known, so that few values are alive at a time; but all
/// loads come before the first store.
template <int R, class Load, class Store>
ARGAND_INLINE void butterfly(const Load& load, const Store& store);

namespace detail {

/// Inputs j and R-j share their cosines and sines, and so do outputs k and R-k.
template <int R, class Load, class Store>
ARGAND_INLINE void butterfly_odd(const Load& load, const Store& store) {
  using Complex = decltype(load(0));
  Complex sum[R / 2 + 1];
  Complex difference[R / 2 + 1];
  const Complex first = load(0);
  Complex total = first;
  ARGAND_UNROLL for (int j = 1; j <= R / 2; ++j) {
    const Complex low = load(j);
    const Complex high = load(R - j);
    sum[j] = low + high;
    difference[j] = low - high;
    total = total + sum[j];
  }
  store(0, total);
  ARGAND_UNROLL for (int k = 1; k <= R / 2; ++k) {
    const int pivot = sine_ratios<R>.pivot[k];
    Complex even = first;
    Complex odd = difference[pivot];
    ARGAND_UNROLL for (int j = 1; j <= R / 2; ++j) {
      even = add_scaled(even, sum[j], angles<R>.cosine[j * k % R]);
      if (j != pivot && j * k % R != 0) odd = add_scaled(odd, difference[j], sine_ratios<R>.ratio[k][j]);
    }
    store(k, add_rotated(even, odd, angles<R>.sine[pivot * k % R]));
    store(R - k, add_rotated(even, odd, -angles<R>.sine[pivot * k % R]));
  }
}

/// Decimation in time. A twiddle is applied as cos·(1 - i·tan), which is all fused multiply-adds (Linzer and
/// Feig, "Modified FFTs for fused multiply-add architectures", 1993).
template <int R, class Load, class Store>
ARGAND_INLINE void butterfly_halves(const Load& load, const Store& store) {
  using Complex = decltype(load(0));
  Complex evens[R / 2];
  butterfly<R / 2>([&](int n) ARGAND_INLINED { return load(2 * n); },
                   [&](int k, const Complex& even) ARGAND_INLINED { evens[k] = even; });
  butterfly<R / 2>([&](int n) ARGAND_INLINED { return load(2 * n + 1); },
                   [&](int k, const Complex& odd) ARGAND_INLINED {
                     if (k == 0) {
                       store(k, evens[k] + odd);
                       store(k + R / 2, evens[k] - odd);
                     } else if (4 * k == R) {
                       store(k, add_rotated(evens[k], odd, 1));
                       store(k + R / 2, add_rotated(evens[k], odd, -1));
                     } else {
                       const Complex turned = add_rotated(odd, odd, angles<R>.tangent[k]);
                       store(k, add_scaled(evens[k], turned, angles<R>.cosine[k]));
                       store(k + R / 2, add_scaled(evens[k], turned, -angles<R>.cosine[k]));
                     }
                   });
}

/// With A and B coprime, the Chinese remainder theorem makes this an A by B transform without twiddles (Good,
/// 1958; Thomas, 1963).
template <int A, int B, class Load, class Store>
ARGAND_INLINE void butterfly_coprime(const Load& load, const Store& store) {
  using Complex = decltype(load(0));
  constexpr auto multiple_that_leaves_one = [](int of, int modulo) {
    int multiple = of;
    while (multiple % modulo != 1) multiple += of;
    return multiple;
  };
  constexpr int unit_a = multiple_that_leaves_one(B, A);
  constexpr int unit_b = multiple_that_leaves_one(A, B);
  Complex rows[A][B];
  ARGAND_UNROLL for (int a = 0; a < A; ++a) {
    butterfly<B>([&](int b) ARGAND_INLINED { return load((a * B + b * A) % (A * B)); },
                 [&](int b, const Complex& value) ARGAND_INLINED { rows[a][b] = value; });
  }
  ARGAND_UNROLL for (int b = 0; b < B; ++b) {
    butterfly<A>([&](int a) ARGAND_INLINED { return rows[a][b]; },
                 [&](int a, const Complex& value)
                     ARGAND_INLINED { store((a * unit_a + b * unit_b) % (A * B), value); });
  }
}

}  // namespace detail

template <int R, class Load, class Store>
ARGAND_INLINE void butterfly(const Load& load, const Store& store) {
  constexpr int twos = R & -R;
  if constexpr (R == 1) {
    store(0, load(0));
  } else if constexpr (twos == R) {
    detail::butterfly_halves<R>(load, store);
  } else if constexpr (twos > 1) {
    detail::butterfly_coprime<twos, R / twos>(load, store);
  } else if constexpr (R == 15) {
    detail::butterfly_coprime<3, 5>(load, store);
  } else {
    detail::butterfly_odd<R>(load, store);
  }
}

/// Replaces `values` with their transform.
template <int R, class Complex>
ARGAND_INLINE void butterfly(Complex (&values)[R]) {
  butterfly<R>([&](int n) ARGAND_INLINED { return values[n]; },
               [&](int k, const Complex& value) ARGAND_INLINED { values[k] = value; });
}

}  // namespace argand::fft
