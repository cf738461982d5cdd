// Cosine and sine transforms through Fourier transforms, with w(N) = e^(-2πi/N).
//
// Type I is the real transform of the line and its mirror image. Type II folds the line, even points first
// and odd ones backwards, and turns the spectrum V of that: X[k] = 2·Re(w(4N)^k·V[k]) (Makhoul, "A fast
// cosine transform in one and two dimensions", 1980). Type III is its transpose. Type IV turns before and
// after. The sine transforms of types II to IV are the cosine ones with one side reversed and the other's
// signs alternated.
#include "fft/gpu/raster/cosine.hpp"

#include <numbers>

#include "fft/gpu/raster/bluestein.hpp"
#include "fft/gpu/raster/real.hpp"

namespace argand::fft::raster {
namespace {

using kernel::Boolean;
using kernel::Integer;
using kernel::Real;

Boolean is_even(const Integer& n) { return equal(n % 2, 0); }

Lines real_part(const Lines& lines, float factor) {
  return lines.map("", lines.length(), Numbers::real,
                   [=](const Line& x, const Integer& k) { return Complex(x[k].real * factor, 0); });
}

Lines reversed(const Lines& lines) {
  return lines.map("", [last = lines.length() - 1](const Line& x, const Integer& n) { return x[last - n]; });
}

Lines alternated(const Lines& lines) {
  return lines.map("",
                   [](const Line& x, const Integer& n) { return x[n] * select(is_even(n), Real(1), -1); });
}

/// With the elements `first` and `second` times `weight`.
Lines weighted(const Lines& lines, Index first, Index second, float weight) {
  if (weight == 1) return lines;
  return lines.map("", [=](const Line& x, const Integer& n) {
    return x[n] * select(equal(n, first) || equal(n, second), Real(weight), 1);
  });
}

Lines folded(const Lines& lines) {
  return lines.map("fold", [last = lines.length() - 1](const Line& x, const Integer& m) {
    const Boolean ascends = m <= last / 2;
    return x[2 * select(ascends, m, last - m) + select(ascends, Integer(0), 1)];
  });
}

Lines unfolded(const Lines& lines) {
  return lines.map("unfold", [last = lines.length() - 1](const Line& x, const Integer& n) {
    return x[select(is_even(n), n / 2, last - n / 2)];
  });
}

Lines dct1(const Lines& lines, float end_weight) {
  const Index last = lines.length() - 1;
  const Lines period = weighted(lines, 0, last, end_weight)
                           .map("mirror", 2 * last, Numbers::real, [=](const Line& x, const Integer& n) {
                             return x[select(n <= last, n, 2 * last - n)];
                           });
  return weighted(real_part(real_transform(period), 1), 0, last, 1 / end_weight);
}

Lines dst1(const Lines& lines) {
  const Index half = lines.length() + 1;
  const Lines period = lines.map("mirror", 2 * half, Numbers::real, [=](const Line& x, const Integer& n) {
    const Boolean is_node = equal(n, 0) || equal(n, half);
    const Complex value = x[select(is_node, Integer(0), select(n < half, n, 2 * half - n) - 1)];
    return Complex(select(is_node, Real(0), select(n < half, value.real, -value.real)), 0);
  });
  return real_transform(period).map("", lines.length(), Numbers::real, [](const Line& x, const Integer& k) {
    return Complex(-x[k + 1].imag, 0);
  });
}

Lines dct2(const Lines& lines, float end_weight) {
  const Index length = lines.length();
  const Lines spectrum = whole_spectrum(real_transform(folded(lines)), length);
  return weighted(real_part(spectrum.times("turn", root_table(4 * length, length)), 2), 0, 0, 1 / end_weight);
}

Lines dct3(const Lines& lines, float end_weight) {
  const Index length = lines.length();
  const Formula turns = root_table(4 * length, length / 2 + 1);
  const auto turn = [=](const Line& x, const Integer& k) {
    const Real mirrored = x[select(k > 0, length - k, 0)].real;
    return conjugate(x.entry(turns, k) * Complex(x[k].real, select(k > 0, mirrored, 0)));
  };
  const Lines spectrum =
      weighted(lines, 0, 0, end_weight).for_reading(2).map("turn", length / 2 + 1, Numbers::complex, turn);
  return unfolded(inverse_real_transform(spectrum, length));
}

/// With T the transform of (x[2n] + i·x[N - 1 - 2n])·w(8N)^(4n + 1), and c[k] = w(2N)^k·T[k]:
/// X[2k] = 2·Re c[k] and X[N - 1 - 2k] = -2·Im c[k].
Lines even_dct4(const Lines& lines) {
  const Index length = lines.length();
  const Index half = length / 2;
  const Lines pairs = lines.map("", half, Numbers::complex, [=](const Line& x, const Integer& n) {
    return Complex(x[2 * n].real, x[length - 1 - 2 * n].real);
  });
  return complex_transform(pairs.times("turn", root_table(8 * length, half, 1, 4)))
      .times("turn", root_table(2 * length, half))
      .map("", length, Numbers::real, [=](const Line& c, const Integer& k) {
        const Complex pair = c[select(is_even(k), k, length - 1 - k) / 2];
        return Complex(2 * select(is_even(k), pair.real, -pair.imag), 0);
      });
}

/// X[k] = 2·Re(w(8N)^(2k + 1)·T[k]), where T is the transform of the alternated, folded line times w(2N)^n.
Lines odd_dct4(const Lines& lines) {
  const Index length = lines.length();
  const Lines turned = folded(alternated(lines)).times("turn", root_table(2 * length, length));
  return real_part(complex_transform(turned).times("turn", root_table(8 * length, length, 1, 2)), 2);
}

Lines dct4(const Lines& lines) { return lines.length() % 2 == 0 ? even_dct4(lines) : odd_dct4(lines); }

}  // namespace

Lines cosine_transform(const Lines& signal, const Problem& problem, Direction direction) {
  const float end_weight = problem.norm == Norm::ortho ? std::numbers::sqrt2_v<float> : 1;
  const Kind kind = problem.kind;
  if (kind == Kind::dct1) return dct1(signal, end_weight);
  if (kind == Kind::dst1) return dst1(signal);
  if (kind == Kind::dct4) return dct4(signal);
  if (kind == Kind::dst4) return reversed(dct4(alternated(signal)));

  // Types II and III are each other's inverse.
  const bool is_second = (kind == Kind::dct2 || kind == Kind::dst2) == (direction == Direction::forward);
  if (kind == Kind::dct2 || kind == Kind::dct3)
    return is_second ? dct2(signal, end_weight) : dct3(signal, end_weight);
  return is_second ? reversed(dct2(alternated(signal), end_weight))
                   : alternated(dct3(reversed(signal), end_weight));
}

}  // namespace argand::fft::raster
