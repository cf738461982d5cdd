// An even number of real points is transformed as half as many complex ones, x[2n] + i·x[2n + 1]. The spectra
// of the even and the odd points are then the two symmetric parts of the result.
#include "fft/gpu/compute/reductions.hpp"

namespace argand::fft::compute {
namespace {

/// The first bin, and the last of an even length, have no imaginary part.
Complex real_if(const Boolean& condition, const Complex& bin) {
  return select(condition, {bin.real, 0}, bin);
}

}  // namespace

Complex untangle(const Complex& bin, const Complex& partner, const Complex& root) {
  return (bin + conjugate(partner) - times_i(root * (bin - conjugate(partner)))) * 0.5;
}

Complex tangle(const Complex& bin, const Complex& partner, const Complex& root) {
  return bin + conjugate(partner) + times_i(root * (bin - conjugate(partner)));
}

Reduction complex_reduction(Index length) {
  return {length, [](const Lane& lane, const Integer& n) { return lane.source.load_padded(n); },
          [](const Lane& lane, const Integer& k, const Complex& result, const Complex&) {
            lane.store_cropped(k, result);
          }};
}

Reduction real_reduction(Index length) {
  if (length % 2 != 0) {
    return {length, complex_reduction(length).gather,
            [](const Lane& lane, const Integer& k, const Complex& result, const Complex&) {
              lane.store_cropped(k, real_if(equal(k, 0), result));
            }};
  }
  const Index half = length / 2;
  const auto scatter = [=](const Lane& lane, const Integer& k, const Complex& result,
                           const Complex& partner) {
    lane.target.store(k, untangle(result, partner, lane.tables.root(length, k, half)));
    lane.builder.branch(equal(k, 0), [&] { lane.target.store(half, {result.real - result.imag, 0}); });
  };
  return {.length = half,
          .gather = [](const Lane& lane, const Integer& n) { return lane.source.load_pair(n); },
          .scatter = scatter,
          .mirror = half,
          .loads_pairs = true};
}

Reduction hermitian_reduction(Index length) {
  const Index half = length / 2;
  if (length % 2 != 0) {
    const auto gather = [=](const Lane& lane, const Integer& n) {
      const Complex bin = real_if(equal(n, 0), lane.source.load(min(n, length - n)));
      return Complex(bin.real, select(n <= half, bin, conjugate(bin)).imag);
    };
    return {length, gather, complex_reduction(length).scatter};
  }
  const auto gather = [=](const Lane& lane, const Integer& n) {
    const Boolean is_end = equal(n, 0);
    return tangle(real_if(is_end, lane.source.load(n)), real_if(is_end, lane.source.load(half - n)),
                  lane.tables.root(length, n, half));
  };
  return {.length = half,
          .gather = gather,
          .scatter = [](const Lane& lane, const Integer& k, const Complex& result,
                        const Complex&) { lane.target.store_pair(k, result); },
          .stores_pairs = true,
          .gathers_much = true};
}

}  // namespace argand::fft::compute
