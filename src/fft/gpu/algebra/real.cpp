// A real line of even length N = 2M is transformed as its M pairs, z[n] = x[2n] + i·x[2n + 1]. The spectra of
// the even and the odd points are the two symmetric parts of Z. So with Z[M] = Z[0] and w = e^(-2πi/N),
//
//     2·X[k] = (Z[k] + conj Z[M - k]) - i·w^k·(Z[k] - conj Z[M - k]).
//
// The way back is the transpose of this. A line of odd length is transformed as a complex one, of which an
// engine may spare half. Its way back is Hartley's: with Y the transform of the real line Re X + Im X, that
// of X is Re Y - Im Y.
#include "fft/gpu/algebra/real.hpp"

namespace argand::fft::algebra {
namespace {

/// The first bin, and the last of an even length, have no imaginary part.
Complex real_if(const Boolean& condition, const Complex& bin) {
  return {bin.real, select(condition, {}, Complex(0, bin.imag)).imag};
}

}  // namespace

MirrorRule split(Index half) {
  return [=](Context& context, const Integer& k, const Complex& bin, const Complex& partner) {
    const Complex high = conjugate(partner);
    return (bin + high - times_i(context.root({2 * half, half}, k) * (bin - high))) * 0.5;
  };
}

Complex last_bin(const Complex& first) { return {first.real - first.imag, 0}; }

Step merged(Index half, bool has_real_ends) {
  const auto merge = [=](Context& context, const Source& x, const Integer& k) {
    const auto [bin, partner] = x.opposites(k);
    const Boolean is_end = has_real_ends ? false : equal(k, 0);
    const Complex low = real_if(is_end, bin);
    const Complex high = conjugate(real_if(is_end, partner));
    return low + high + times_i(context.root({2 * half, half}, k) * (low - high));
  };
  return gathered("merge", half, Numbers::complex, merge, 2);
}

Reduction real_transform(Index length) {
  const Index half = length / 2;
  if (length % 2 != 0) {
    const auto settle = [](Context&, const Integer& k, const Complex& bin) {
      return real_if(equal(k, 0), bin);
    };
    return {.way_in = {},
            .length = length,
            .way_out = {cropped(half + 1), each("", Numbers::complex, settle)},
            .is_real = true};
  }
  return {{paired(half)}, half, {mirrored("split", half, split(half), last_bin)}};
}

Reduction hermitian_transform(Index length) {
  const Index half = length / 2;
  if (length % 2 != 0) {
    const auto sum_of_parts = [=](Context&, const Source& x, const Integer& k) {
      const Complex bin = real_if(equal(k, 0), x[min(k, length - k)]);
      return Complex(bin.real + select(k <= half, bin.imag, conjugate(bin).imag), 0);
    };
    return {.way_in = {gathered("", length, Numbers::real, sum_of_parts)},
            .length = length,
            .way_out = {cropped(half + 1), unfolded(length)},
            .is_real = true};
  }
  return {.way_in = {merged(half, false)}, .length = half, .way_out = {unpaired(half)}, .loads_much = true};
}

}  // namespace argand::fft::algebra
