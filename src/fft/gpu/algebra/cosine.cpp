// Cosine and sine transforms of N points. Below, w_n = e^(-2πi/n).
//
// - Type I is the real transform of the line and its mirror image.
// - Type II *folds* the line, even points up and odd ones down: v[n] = x[min(2n, 2N - 1 - 2n)]. The real
//   transform V of that gives y[k] - i·y[N - k] = 2·w_4N^k·V[k] (Makhoul, "A fast cosine transform in one and
//   two dimensions", 1980).
// - Type III is the transpose of type II.
// - Type IV of even length transforms the N/2 points (x[2n] + i·x[N - 1 - 2n])·w_8N^(4n + 1) to Z, and
//   y[2k] - i·y[N - 1 - 2k] = 2·w_2N^k·Z[k].
//
// A sine transform of types II to IV is the cosine one with one side reversed, and the odd points of the
// other side negated.
#include "fft/gpu/algebra/cosine.hpp"

#include <numbers>

#include "fft/gpu/algebra/real.hpp"
#include "kernel/print/dialect.hpp"

namespace argand::fft::algebra {
namespace {

constexpr double root_two = std::numbers::sqrt2;

/// The weight of an end of the input. That of an end of the output is its reciprocal.
double end_weight(const Cosine& of) { return of.is_orthogonal ? root_two : 1; }
double odd_sign(const Cosine& of) { return of.is_sine ? -1 : 1; }
Steps reversed_if_sine(const Cosine& of) { return of.is_sine ? Steps{reversed(of.length)} : Steps{}; }

/// `factor` if the condition holds, else 1.
Double weight(const Boolean& condition, double factor) {
  return factor == 1 ? 1 : select(condition, Double(factor), 1);
}

/// A real line with the elements `first` and `second` times `factor`.
Steps weighted(Index first, Index second, double factor) {
  if (factor == 1) return {};
  return {each("", Numbers::real, [=](Context&, const Integer& n, const Complex& value) {
    return value * weight(first == second ? equal(n, first) : equal(n, first) || equal(n, second), factor);
  })};
}

Boolean is_descending(const Integer& n, Index length) { return n > (length - 1) / 2; }

/// Where v[n] lies in x.
Integer unfolded_place(const Integer& n, Index length) {
  if (2 * length <= max_integer(kernel::Dialect::es100)) {
    const Integer twice = 2 * n;
    return min(twice, 2 * length - 1 - twice);
  }
  // The same without passing the length, which may be the most that a shader counts to.
  return 2 * min(n, length - 1 - n) + select(is_descending(n, length), Integer(1), 0);
}

/// Where x[n] lies in v.
Integer folded_place(const Integer& n, const Boolean& is_even, Index length) {
  const Integer pair = n / 2;
  return select(is_even, pair, length - 1 - pair);
}

/// v from x, with its descending half times `sign`.
Step folded(Index length, double sign) {
  return gathered("fold", length, Numbers::real, [=](Context&, const Source& x, const Integer& n) {
    const Complex value = x[unfolded_place(n, length)];
    return sign == 1 ? value : value * weight(is_descending(n, length), sign);
  });
}

Reduction cosine_one(const Cosine& of) {
  const Index last = of.length - 1;
  const auto period = [=](Context&, const Source& x, const Integer& n) { return x[min(n, 2 * last - n)]; };
  return real_transform(2 * last).between(
      weighted(0, last, end_weight(of)) + Steps{gathered("mirror", 2 * last, Numbers::real, period)},
      Steps{real_part()} + weighted(0, last, 1 / end_weight(of)));
}

Reduction sine_one(const Cosine& of) {
  const Index half = of.length + 1;
  // The period is 0, x, 0, and x backwards and negated.
  const auto period = [=](Context&, const Source& x, const Integer& n) {
    const Integer place = min(n, 2 * half - n);
    return x.padded(select(equal(place, 0), Integer(of.length), place - 1)) * weight(n > half, -1);
  };
  const auto sine = [](Context&, const Integer&, const Complex& bin) {
    return Complex(times_i(bin).real, 0);
  };
  return {{gathered("mirror", 2 * half, Numbers::real, period), paired(half)},
          half,
          {mirrored("split", half, split(half)), cropped(of.length, 1), each("", Numbers::real, sine)}};
}

Reduction odd_type_two(const Cosine& of) {
  const auto finish = [=](Context& context, const Integer& k, const Complex& bin) {
    const Double real = (bin * context.root({4 * of.length, of.length}, k)).real;
    return Complex(real * 2, 0);
  };
  return {{folded(of.length, odd_sign(of))},
          of.length,
          Steps{each("turn", Numbers::real, finish)} + weighted(0, 0, 1 / end_weight(of))};
}

Reduction even_type_two(const Cosine& of) {
  const Index length = of.length;
  const Index half = length / 2;
  // y[k] + i·y[N - k]. Since there is no y[N], the first carries y[N/2] in its place.
  const auto finish = [=, bin_of = split(half)](Context& context, const Integer& k, const Complex& result,
                                                const Complex& partner) {
    const Complex bin = bin_of(context, k, result, partner);
    const Complex turned = bin * context.root({4 * length, half}, k);
    const Boolean is_first = equal(k, 0);
    return Complex(turned.real * 2 * weight(is_first, 1 / end_weight(of)),
                   select(is_first, last_bin(result).real * root_two, turned.imag * -2));
  };
  const auto imag_place = [=](const Integer& k) { return select(equal(k, 0), Integer(half), length - k); };
  const auto origin = [=](const Integer& n) {
    return Part{select(equal(n, half), Integer(0), min(n, length - n)), n < half};
  };
  return {{folded(length, odd_sign(of)), paired(half)},
          half,
          {mirrored("split, turn", half, finish), unpacked(length, std::identity(), imag_place, origin)}};
}

/// Bin k of the spectrum whose forward transform is v, given w_4N^k.
Complex type_three_bin(const Cosine& of, const Source& x, const Integer& k, const Complex& root) {
  const Boolean is_first = equal(k, 0);
  const Double real = x[k].real * weight(is_first, end_weight(of));
  return Complex(real, select(is_first, Double(0), x[of.length - max(k, 1)].real)) * root;
}

/// The first `count` of those bins.
Step type_three_bins(const Cosine& of, Index count) {
  const auto turn = [=](Context& context, const Source& x, const Integer& k) {
    return type_three_bin(of, x, k, context.root({4 * of.length, count}, k));
  };
  return gathered("turn", count, Numbers::complex, turn, 2);
}

/// The bins up to N/2, of which two opposite ones need only one root: w_4N^(N/2 - k) = w_8 · conj(w_4N^k).
Step half_of_type_three_bins(const Cosine& of) {
  const Index half = of.length / 2;
  Step step = type_three_bins(of, half + 1);
  step.pull = [=, one_by_one = step.pull](Context& context, const Source& x) {
    Source bins = one_by_one(context, x);
    bins.load_opposites = [=, &context](const Integer& k) {
      const Complex root = context.root({4 * of.length, half}, k);
      const Complex opposite_root =
          times_parts({root.real - root.imag, root.real + root.imag}, 1 / root_two, -1 / root_two);
      return std::array{type_three_bin(of, x, k, root), type_three_bin(of, x, half - k, opposite_root)};
    };
    return bins;
  };
  return step;
}

Reduction odd_type_three(const Cosine& of) {
  const Index length = of.length;
  const auto finish = [=](Context&, const Integer& n, const Complex& v) {
    return Complex(of.is_sine ? v.real * weight(is_descending(n, length), -1) : v.real, 0);
  };
  const Step unfold = permuted(
      "unfold", [=](const Integer& n) { return unfolded_place(n, length); },
      [=](const Integer& n) { return folded_place(n, equal(n % 2, 0), length); });
  return {{type_three_bins(of, length)}, length, {each("", Numbers::real, finish), unfold}};
}

Reduction even_type_three(const Cosine& of) {
  const Index length = of.length;
  const Index half = length / 2;
  // Result k holds v[2k] and v[2k + 1], and its partner v[N - 1 - 2k], the neighbour of the first in y.
  const auto place = [=](const Integer& k) {
    const Integer even = 2 * k;
    return Crossing::Place{min(even, length - 1 - even), even < half};
  };
  const auto origin = [=](const Integer& n, const Boolean& is_even) {
    const Integer in_v = folded_place(n, is_even, length);
    return Part{in_v / 2, equal(in_v % 2, 0)};
  };
  return {{half_of_type_three_bins(of), merged(half, true)},
          half,
          {crossed("unfold", half, {place, origin, 1, odd_sign(of)})}};
}

/// y[k] = 2·Re(w_8N^(2k + 1) · Σ ±v[n]·w_2N^n·w_N^nk), with the minus where v descends.
Reduction odd_type_four(const Cosine& of) {
  const Index length = of.length;
  const auto finish = [=](Context&, const Integer& k, const Complex& turned) {
    return Complex(turned.real * (of.is_sine ? select(equal(k % 2, 0), Double(2), -2) : 2), 0);
  };
  return {{folded(length, -1), times("turn", RootSeries{2 * length, length})},
          length,
          {times("turn", RootSeries{8 * length, length, 1, 2}), each("", Numbers::real, finish)}};
}

Reduction even_type_four(const Cosine& of) {
  const Index length = of.length;
  const Index half = length / 2;
  const auto from_both_ends = [=](Context&, const Source& x, const Integer& n) {
    const Integer even = 2 * n;
    return Complex{x[even].real, x[length - 1 - even].real};
  };
  const auto place = [](const Integer& k) { return Crossing::Place{k, true}; };
  const auto origin = [=](const Integer& n, const Boolean& is_even) {
    return Part{select(is_even, n, length - 1 - n) / 2, is_even};
  };
  return {{gathered("", half, Numbers::complex, from_both_ends),
           times("turn", RootSeries{8 * length, half, 1, 4})},
          half,
          {times("turn", RootSeries{2 * length, half}),
           crossed("", half, {place, origin, 2, -2 * odd_sign(of)})}};
}

}  // namespace

Reduction type_one(const Cosine& of) { return of.is_sine ? sine_one(of) : cosine_one(of); }

Reduction type_two(const Cosine& of) {
  return (of.length % 2 == 0 ? even_type_two(of) : odd_type_two(of)).between({}, reversed_if_sine(of));
}

Reduction type_three(const Cosine& of) {
  Reduction reduction = of.length % 2 == 0 ? even_type_three(of) : odd_type_three(of);
  reduction.loads_much = true;
  return reduction.between(reversed_if_sine(of), {});
}

Reduction type_four(const Cosine& of) {
  Reduction reduction = of.length % 2 == 0 ? even_type_four(of) : odd_type_four(of);
  reduction.loads_much = true;
  return reduction.between(reversed_if_sine(of), {});
}

}  // namespace argand::fft::algebra
