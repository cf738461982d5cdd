// The algorithms of the butterflies. They run inside the compiler, on symbols in place of numbers, and leave
// a flat list of steps for each radix, which butterfly.hpp carries out. For radix 2:
//
//   0: load x[0]    2: add 0, 1         3: store 2 as X[0]
//   1: load x[1]    4: subtract 0, 1    5: store 4 as X[1]
//
// A kernel that inlined these recursive functions instead would give the same machine code, but the compiler
// would optimise it again at each level of the recursion.
#pragma once

#include "base/extended.hpp"

namespace argand::fft {

enum class ButterflyOperation { load, store, add, subtract, add_scaled, add_rotated };

struct ButterflyStep {
  ButterflyOperation operation = ButterflyOperation::load;
  /// The numbers of the steps that gave the operands.
  int first = 0;
  int second = 0;
  double constant = 0;
  /// The input that is loaded, or the output that is stored.
  int point = 0;
};

struct ButterflySteps {
  ButterflyStep steps[256];
  int count = 0;
};

namespace detail {

/// Stands for the result of a step. Arithmetic on it appends further steps.
struct Symbol {
  ButterflySteps* list = nullptr;
  int step = 0;

  static constexpr Symbol append(ButterflySteps* list, ButterflyStep step) {
    list->steps[list->count] = step;
    return {list, list->count++};
  }

  friend constexpr Symbol operator+(Symbol a, Symbol b) {
    return append(a.list, {ButterflyOperation::add, a.step, b.step});
  }
  friend constexpr Symbol operator-(Symbol a, Symbol b) {
    return append(a.list, {ButterflyOperation::subtract, a.step, b.step});
  }
  friend constexpr Symbol add_scaled(Symbol y, Symbol x, double c) {
    return append(y.list, {ButterflyOperation::add_scaled, y.step, x.step, c});
  }
  friend constexpr Symbol add_rotated(Symbol y, Symbol x, double c) {
    return append(y.list, {ButterflyOperation::add_rotated, y.step, x.step, c});
  }
};

/// cos(2πk/n) by its series, since std::cos is not constexpr.
constexpr Extended cosine_of_turn(int k, int n) {
  const int turn = (k % n + n) % n;
  const Extended angle = 2 * extended_pi * (2 * turn > n ? n - turn : turn) / n;
  const Extended square = -angle * angle;
  Extended term = 1;
  Extended sum = 1;
  for (int power = 2; power < 38; power += 2) {
    term = term * (square / (power * (power - 1)));
    sum = sum + term;
  }
  return sum;
}

/// Functions of the angles 2πk/R.
template <int R>
struct Angles {
  constexpr Angles() {
    for (int k = 0; k < R; ++k) {
      const Extended exact_cosine = cosine_of_turn(k, R);
      exact_sine[k] = 2 * k % R == 0 ? 0 : cosine_of_turn(R - 4 * k, 4 * R);
      cosine[k] = static_cast<double>(exact_cosine);
      tangent[k] = 4 * k % R == 0 ? 0 : static_cast<double>(exact_sine[k] / exact_cosine);
      sine[k] = static_cast<double>(exact_sine[k]);
    }
  }

  Extended exact_sine[R]{};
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
    const auto sine = [](int turn) { return angles<R>.exact_sine[turn % R]; };
    const auto square = [](int turn) { return angles<R>.sine[turn % R] * angles<R>.sine[turn % R]; };
    for (int k = 1; k <= R / 2; ++k) {
      pivot[k] = 1;
      for (int j = 2; j <= R / 2; ++j) {
        if (square(j * k) > square(pivot[k] * k)) pivot[k] = j;
      }
      for (int j = 1; j <= R / 2; ++j) ratio[k][j] = static_cast<double>(sine(j * k) / sine(pivot[k] * k));
    }
  }

  int pivot[R / 2 + 1]{};
  double ratio[R / 2 + 1][R / 2 + 1]{};
};

template <int R>
inline constexpr SineRatios<R> sine_ratios;

/// Calls `store(k, X[k])` for each k, where x[n] is `load(n)`.
template <int R, class Load, class Store>
constexpr void transform(const Load& load, const Store& store);

/// Inputs j and R-j share their cosines and sines, and so do outputs k and R-k.
template <int R, class Load, class Store>
constexpr void transform_odd(const Load& load, const Store& store) {
  Symbol sum[R / 2 + 1];
  Symbol difference[R / 2 + 1];
  const Symbol first = load(0);
  Symbol total = first;
  for (int j = 1; j <= R / 2; ++j) {
    const Symbol low = load(j);
    const Symbol high = load(R - j);
    sum[j] = low + high;
    difference[j] = low - high;
    total = total + sum[j];
  }
  store(0, total);
  for (int k = 1; k <= R / 2; ++k) {
    const int pivot = sine_ratios<R>.pivot[k];
    Symbol even = first;
    Symbol odd = difference[pivot];
    for (int j = 1; j <= R / 2; ++j) {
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
constexpr void transform_halves(const Load& load, const Store& store) {
  Symbol evens[R / 2];
  transform<R / 2>([&](int n) { return load(2 * n); }, [&](int k, Symbol even) { evens[k] = even; });
  transform<R / 2>([&](int n) { return load(2 * n + 1); },
                   [&](int k, Symbol odd) {
                     if (k == 0) {
                       store(k, evens[k] + odd);
                       store(k + R / 2, evens[k] - odd);
                     } else if (4 * k == R) {
                       store(k, add_rotated(evens[k], odd, 1));
                       store(k + R / 2, add_rotated(evens[k], odd, -1));
                     } else {
                       const Symbol turned = add_rotated(odd, odd, angles<R>.tangent[k]);
                       store(k, add_scaled(evens[k], turned, angles<R>.cosine[k]));
                       store(k + R / 2, add_scaled(evens[k], turned, -angles<R>.cosine[k]));
                     }
                   });
}

/// With A and B coprime, the Chinese remainder theorem makes this an A by B transform without twiddles (Good,
/// 1958; Thomas, 1963).
template <int A, int B, class Load, class Store>
constexpr void transform_coprime(const Load& load, const Store& store) {
  constexpr auto multiple_that_leaves_one = [](int of, int modulo) {
    int multiple = of;
    while (multiple % modulo != 1) multiple += of;
    return multiple;
  };
  constexpr int unit_a = multiple_that_leaves_one(B, A);
  constexpr int unit_b = multiple_that_leaves_one(A, B);
  Symbol rows[A][B];
  for (int a = 0; a < A; ++a) {
    transform<B>([&](int b) { return load((a * B + b * A) % (A * B)); },
                 [&](int b, Symbol value) { rows[a][b] = value; });
  }
  for (int b = 0; b < B; ++b) {
    transform<A>([&](int a) { return rows[a][b]; },
                 [&](int a, Symbol value) { store((a * unit_a + b * unit_b) % (A * B), value); });
  }
}

template <int R, class Load, class Store>
constexpr void transform(const Load& load, const Store& store) {
  constexpr int twos = R & -R;
  if constexpr (R == 1) {
    store(0, load(0));
  } else if constexpr (twos == R) {
    transform_halves<R>(load, store);
  } else if constexpr (twos > 1) {
    transform_coprime<twos, R / twos>(load, store);
  } else if constexpr (R == 15) {
    transform_coprime<3, 5>(load, store);
  } else {
    transform_odd<R>(load, store);
  }
}

}  // namespace detail

template <int R>
inline constexpr ButterflySteps butterfly_steps = [] {
  using detail::Symbol;
  ButterflySteps list;
  detail::transform<R>(
      [&](int n) { return Symbol::append(&list, {.operation = ButterflyOperation::load, .point = n}); },
      [&](int k, Symbol value) {
        Symbol::append(&list, {.operation = ButterflyOperation::store, .first = value.step, .point = k});
      });
  return list;
}();

}  // namespace argand::fft
