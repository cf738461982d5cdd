// Cosine and sine transforms of N points. Below, w_n = e^(-2πi/n).
//
// Type I is the real transform of the symmetric extension. Types II and III take the even points up and the
// odd ones down, v[n] = x[min(2n, 2N - 1 - 2n)], whose real transform V gives y[k] - i·y[N - k] =
// 2·w_4N^k·V[k] (Makhoul, 1980). Type IV of even length is a transform of the N/2 points x[2n] + i·x[N - 1 -
// 2n] between two twiddles. A sine transform of types II to IV is the cosine one with one side reversed and
// the odd points of the other negated.
#include <numbers>

#include "fft/gpu/compute/reductions.hpp"

namespace argand::fft::compute {
namespace {

constexpr double root_two = std::numbers::sqrt2;

/// `factor` if the condition holds, else 1.
Double weight(const Boolean& condition, double factor) {
  return factor == 1 ? 1 : select(condition, Double(factor), 1);
}

struct Cosine {
  Index length;
  bool is_sine;
  /// The weight of an end of the input; that of an end of the output is its reciprocal.
  double end;

  [[nodiscard]] Index half() const { return length / 2; }
  [[nodiscard]] bool is_even() const { return length % 2 == 0; }
  [[nodiscard]] double odd_sign() const { return is_sine ? -1 : 1; }
  [[nodiscard]] Integer flipped(const Integer& n) const { return is_sine ? length - 1 - n : n; }

  /// Where v[n] lies, and whether that place is odd.
  [[nodiscard]] Integer shuffled(const Integer& n) const { return min(2 * n, 2 * length - 1 - 2 * n); }
  [[nodiscard]] Boolean is_descending(const Integer& n) const { return 2 * n >= length; }
};

/// The first half of the real transform of an extension, of which `point` gives the 2·half points.
template <class Point, class Store>
Reduction extended(Index half, const Point& point, const Store& store) {
  const auto gather = [=](const Lane& lane, const Integer& n) {
    return Complex(point(lane, 2 * n), point(lane, 2 * n + 1));
  };
  const auto scatter = [=](const Lane& lane, const Integer& k, const Complex& result,
                           const Complex& partner) {
    store(lane, k, untangle(result, partner, lane.tables.root(2 * half, k, half)), result.real - result.imag);
  };
  return {half, gather, scatter, half};
}

Reduction cosine_one(const Cosine& of) {
  const Index half = of.length - 1;
  const auto point = [=](const Lane& lane, const Integer& j) {
    return lane.source.load(min(j, 2 * half - j)).real * weight(equal(j, 0) || equal(j, half), of.end);
  };
  return extended(
      half, point, [=](const Lane& lane, const Integer& k, const Complex& bin, const Double& last) {
        lane.target.store(k, bin * weight(equal(k, 0), 1 / of.end));
        lane.builder.branch(equal(k, 0), [&] { lane.target.store(half, {last * (1 / of.end), 0}); });
      });
}

Reduction sine_one(const Cosine& of) {
  const Index half = of.length + 1;
  const auto point = [=](const Lane& lane, const Integer& j) {
    const Integer place = min(j, 2 * half - j);
    return lane.source.load_padded(select(equal(place, 0), Integer(of.length), place - 1)).real *
           weight(j > half, -1);
  };
  return extended(half, point, [](const Lane& lane, const Integer& k, const Complex& bin, const Double&) {
    lane.builder.branch(k > 0, [&] { lane.target.store(k - 1, times_i(bin)); });
  });
}

Reduction type_two(const Cosine& of) {
  const auto point = [=](const Lane& lane, const Integer& n) {
    return lane.source.load(of.shuffled(n)).real * weight(of.is_descending(n), of.odd_sign());
  };
  const auto finish = [=](const Lane& lane, const Integer& k, const Complex& bin, Index count) {
    const Complex pair = bin * lane.tables.root(4 * of.length, k, count) * 2;
    lane.target.store(of.flipped(k), pair * weight(equal(k, 0), 1 / of.end));
    return pair;
  };
  if (!of.is_even()) {
    return {of.length, [=](const Lane& lane, const Integer& n) { return Complex(point(lane, n), 0); },
            [=](const Lane& lane, const Integer& k, const Complex& bin, const Complex&) {
              finish(lane, k, bin, of.length);
            }};
  }
  return extended(of.half(), point,
                  [=](const Lane& lane, const Integer& k, const Complex& bin, const Double& last) {
                    const Complex pair = finish(lane, k, bin, of.half());
                    const Boolean is_first = equal(k, 0);
                    lane.target.store(of.flipped(select(is_first, Integer(of.half()), of.length - k)),
                                      {select(is_first, last * root_two, -pair.imag), 0});
                  });
}

Reduction type_three(const Cosine& of) {
  // Bin k of the spectrum whose forward transform is v, given w_4N^k.
  const auto bin = [=](const Lane& lane, const Integer& k, const Complex& root) {
    const Boolean is_first = equal(k, 0);
    const Double real = lane.source.load(of.flipped(k)).real * weight(is_first, of.end);
    const Double imag = lane.source.load(of.flipped(of.length - max(k, 1))).real;
    return Complex(real, select(is_first, Double(0), imag)) * root;
  };
  if (!of.is_even()) {
    return {of.length,
            [=](const Lane& lane, const Integer& k) {
              return bin(lane, k, lane.tables.root(4 * of.length, k, of.length));
            },
            [=](const Lane& lane, const Integer& n, const Complex& result, const Complex&) {
              lane.target.store(of.shuffled(n), result * weight(of.is_descending(n), of.odd_sign()));
            }};
  }
  const Index half = of.half();
  const auto gather = [=](const Lane& lane, const Integer& k) {
    const Complex root = lane.tables.root(4 * of.length, k, half);
    // w_4N^(N/2 - k) = w_8 · conj(w_4N^k).
    const Complex mirrored_root = add_rotated(conjugate(root), conjugate(root), 1) * (1 / root_two);
    return tangle(bin(lane, k, root), bin(lane, half - k, mirrored_root),
                  lane.tables.root(of.length, k, half));
  };
  // Result n holds v[2n] and v[2n + 1], and its partner v[N - 1 - 2n], the neighbour of the first in y.
  const auto scatter = [=](const Lane& lane, const Integer& n, const Complex& result,
                           const Complex& partner) {
    const Complex pair =
        select(2 * n < half, Complex(result.real, partner.imag), {partner.imag, result.real});
    lane.target.store_pair(min(2 * n, of.length - 1 - 2 * n), of.is_sine ? conjugate(pair) : pair);
  };
  return {.length = half, .gather = gather, .scatter = scatter, .mirror = half - 1, .stores_pairs = true};
}

Reduction type_four(const Cosine& of) {
  const Index length = of.length;
  const auto point = [=](const Lane& lane, const Integer& n) { return lane.source.load(of.flipped(n)).real; };
  if (!of.is_even()) {
    // y[k] = 2·Re(w_8N^(2k + 1) · Σ ±v[n]·w_2N^n·w_N^nk), with the minus where v descends.
    const auto gather = [=](const Lane& lane, const Integer& n) {
      return lane.tables.root(2 * length, n, length) *
             (point(lane, of.shuffled(n)) * weight(of.is_descending(n), -1));
    };
    return {length, gather, [=](const Lane& lane, const Integer& k, const Complex& result, const Complex&) {
              const Double factor = 2 * weight(equal(k % 2, 1), of.odd_sign());
              lane.target.store(k, result * lane.tables.root(8 * length, k, length, 2, 1) * factor);
            }};
  }
  const Index half = of.half();
  const auto gather = [=](const Lane& lane, const Integer& n) {
    return Complex(point(lane, 2 * n), point(lane, length - 1 - 2 * n)) *
           lane.tables.root(8 * length, n, half, 4, 1);
  };
  // y[2k] - i·y[N - 1 - 2k] = 2·w_2N^k·Z[k].
  const auto scatter = [=](const Lane& lane, const Integer& k, const Complex& result,
                           const Complex& partner) {
    const Double even = (result * lane.tables.root(2 * length, k, half)).real;
    const Double odd = (partner * lane.tables.root(2 * length, half - 1 - k, half)).imag;
    lane.target.store_pair(k, {even * 2, odd * (-2 * of.odd_sign())});
  };
  return {.length = half, .gather = gather, .scatter = scatter, .mirror = half - 1, .stores_pairs = true};
}

}  // namespace

Reduction cosine_reduction(Kind kind, Index length, bool orthogonal) {
  const Cosine of{length, kind >= Kind::dst1, orthogonal ? root_two : 1};
  if (kind == Kind::dct1) return cosine_one(of);
  if (kind == Kind::dst1) return sine_one(of);
  if (kind == Kind::dct2 || kind == Kind::dst2) return type_two(of);
  Reduction reduction = kind == Kind::dct3 || kind == Kind::dst3 ? type_three(of) : type_four(of);
  reduction.gathers_much = true;
  return reduction;
}

}  // namespace argand::fft::compute
