// A real line of even length N = 2M is transformed as M complex points z[n] = x[2n] + i·x[2n + 1]. With
// Z[M] = Z[0] and w = e^(-2πi/N),
//
//     2·X[k] = (Z[k] + conj Z[M - k]) - i·w^k·(Z[k] - conj Z[M - k]).
//
// A line of odd length is transformed as a complex one.
#include "fft/gpu/raster/real.hpp"

#include "fft/gpu/raster/bluestein.hpp"

namespace argand::fft::raster {

using kernel::Integer;

Lines real_transform(const Lines& signal) {
  const Index length = signal.length();
  const Index half = length / 2;
  if (length % 2 != 0) return complex_transform(signal).resized(half + 1);

  const Lines pairs = signal.map("", half, Numbers::complex, [](const Line& x, const Integer& n) {
    return Complex(x[2 * n].real, x[2 * n + 1].real);
  });
  const Formula roots = root_table(length, half);
  return complex_transform(pairs).for_reading(2).map(
      "split", half + 1, Numbers::complex, [=](const Line& z, const Integer& bin) {
        const Integer k = select(bin < half, bin, 0);
        const Complex low = z[k];
        const Complex high = conjugate(z[select(k > 0, half - k, 0)]);
        const Complex odd = times_i(z.entry(roots, k) * (low - high));
        return select(bin < half, low + high - odd, low + high + odd) * 0.5F;
      });
}

Lines inverse_real_transform(const Lines& spectrum, Index length) {
  const Index half = length / 2;
  const Lines bins = spectrum.map("", [=](const Line& x, const Integer& k) {
    const Complex bin = x[k];
    const kernel::Boolean is_real = length % 2 == 0 ? equal(k, 0) || equal(k, half) : equal(k, 0);
    return Complex(bin.real, select(is_real, kernel::Real(0), bin.imag));
  });
  if (length % 2 != 0) {
    return inverse_complex_transform(whole_spectrum(bins, length))
        .map("", length, Numbers::real,
             [](const Line& x, const Integer& n) { return Complex(x[n].real, 0); });
  }

  const Formula roots = root_table(length, half);
  const Lines merged =
      bins.for_reading(2).map("merge", half, Numbers::complex, [=](const Line& x, const Integer& k) {
        const Complex low = x[k];
        const Complex high = conjugate(x[half - k]);
        return low + high + times_i(conjugate(x.entry(roots, k)) * (low - high));
      });
  return inverse_complex_transform(merged).map(
      "", length, Numbers::real, [](const Line& z, const Integer& n) {
        const Complex pair = z[n / 2];
        return Complex(select(equal(n % 2, 0), pair.real, pair.imag), 0);
      });
}

Lines whole_spectrum(const Lines& spectrum, Index length) {
  return spectrum.map("", length, Numbers::complex, [=](const Line& x, const Integer& k) {
    const kernel::Boolean is_kept = k <= length / 2;
    const Complex bin = x[select(is_kept, k, length - k)];
    return select(is_kept, bin, conjugate(bin));
  });
}

}  // namespace argand::fft::raster
