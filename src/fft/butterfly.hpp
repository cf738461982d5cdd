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

template <int R, class Complex>
ARGAND_INLINE void transform(const Complex* x, Complex* y);

/// Inputs j and R-j share their cosines and sines, and so do outputs k and R-k.
template <int R, class Complex>
ARGAND_INLINE void transform_odd(const Complex* x, Complex* y) {
  Complex sum[R / 2 + 1];
  Complex difference[R / 2 + 1];
  y[0] = x[0];
  ARGAND_UNROLL for (int j = 1; j <= R / 2; ++j) {
    sum[j] = x[j] + x[R - j];
    difference[j] = x[j] - x[R - j];
    y[0] = y[0] + sum[j];
  }
  ARGAND_UNROLL for (int k = 1; k <= R / 2; ++k) {
    const int pivot = sine_ratios<R>.pivot[k];
    Complex even = x[0];
    Complex odd = difference[pivot];
    ARGAND_UNROLL for (int j = 1; j <= R / 2; ++j) {
      even = add_scaled(even, sum[j], angles<R>.cosine[j * k % R]);
      if (j != pivot && j * k % R != 0) odd = add_scaled(odd, difference[j], sine_ratios<R>.ratio[k][j]);
    }
    y[k] = add_rotated(even, odd, angles<R>.sine[pivot * k % R]);
    y[R - k] = add_rotated(even, odd, -angles<R>.sine[pivot * k % R]);
  }
}

/// Decimation in time. A twiddle is applied as cos·(1 - i·tan), which is all fused multiply-adds (Linzer and
/// Feig, "Modified FFTs for fused multiply-add architectures", 1993).
template <int R, class Complex>
ARGAND_INLINE void transform_halves(const Complex* x, Complex* y) {
  Complex halves[2][R / 2];
  ARGAND_UNROLL for (int parity = 0; parity < 2; ++parity) {
    Complex half[R / 2];
    ARGAND_UNROLL for (int n = 0; n < R / 2; ++n) half[n] = x[2 * n + parity];
    transform<R / 2>(half, halves[parity]);
  }
  ARGAND_UNROLL for (int k = 0; k < R / 2; ++k) {
    const Complex& even = halves[0][k];
    const Complex& odd = halves[1][k];
    if (k == 0) {
      y[k] = even + odd;
      y[k + R / 2] = even - odd;
    } else if (4 * k == R) {
      y[k] = add_rotated(even, odd, 1);
      y[k + R / 2] = add_rotated(even, odd, -1);
    } else {
      const Complex turned = add_rotated(odd, odd, angles<R>.tangent[k]);
      y[k] = add_scaled(even, turned, angles<R>.cosine[k]);
      y[k + R / 2] = add_scaled(even, turned, -angles<R>.cosine[k]);
    }
  }
}

/// With A and B coprime, the Chinese remainder theorem makes this an A by B transform without twiddles (Good,
/// 1958; Thomas, 1963).
template <int A, int B, class Complex>
ARGAND_INLINE void transform_coprime(const Complex* x, Complex* y) {
  Complex rows[A][B];
  ARGAND_UNROLL for (int a = 0; a < A; ++a) {
    Complex row[B];
    ARGAND_UNROLL for (int b = 0; b < B; ++b) row[b] = x[(a * B + b * A) % (A * B)];
    transform<B>(row, rows[a]);
  }
  ARGAND_UNROLL for (int b = 0; b < B; ++b) {
    Complex column[A];
    Complex result[A];
    ARGAND_UNROLL for (int a = 0; a < A; ++a) column[a] = rows[a][b];
    transform<A>(column, result);
    ARGAND_UNROLL for (int k = b; k < A * B; k += B) y[k] = result[k % A];
  }
}

template <int R, class Complex>
ARGAND_INLINE void transform(const Complex* x, Complex* y) {
  constexpr int twos = R & -R;
  if constexpr (R == 1) {
    y[0] = x[0];
  } else if constexpr (twos == R) {
    transform_halves<R>(x, y);
  } else if constexpr (twos > 1) {
    transform_coprime<twos, R / twos>(x, y);
  } else if constexpr (R == 15) {
    transform_coprime<3, 5>(x, y);
  } else {
    transform_odd<R>(x, y);
  }
}

}  // namespace detail

/// Replaces `values` with their forward transform.
template <int R, class Complex>
ARGAND_INLINE void butterfly(Complex (&values)[R]) {
  Complex results[R];
  detail::transform<R>(values, results);
  ARGAND_UNROLL for (int k = 0; k < R; ++k) values[k] = results[k];
}

}  // namespace argand::fft
