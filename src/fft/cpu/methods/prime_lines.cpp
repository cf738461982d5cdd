#include "fft/cpu/methods/prime_lines.hpp"

#include <fmt/core.h>

#include <cstring>

#include "fft/cpu/ramp.hpp"
#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

std::vector<std::uint32_t> powers_of_primitive_root(Index prime) {
  const Index root = primitive_root(prime);
  std::vector<std::uint32_t> powers(prime, 1);
  const Index half = prime / 2;  // The second half is minus the first.
  for (Index r = 1; r < half; ++r) powers[r] = static_cast<std::uint32_t>(powers[r - 1] * root % prime);
  for (Index r = 0; r < half; ++r) powers[half + r] = static_cast<std::uint32_t>(prime - powers[r]);
  return powers;
}

template <class Real>
CircularFilter<Real> rader_filter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner,
                                  const std::vector<std::uint32_t>& powers) {
  const Index length = inner->length();
  const Roots<Real> roots(length + 1);
  AlignedArray<std::complex<Real>> taps(length);
  for (Index q = 0; q < length / 2; ++q) {
    taps[q] = roots[powers[length - q]];
    taps[length / 2 + q] = std::conj(taps[q]);
  }
  return {kernels, std::move(inner), std::move(taps)};
}

template <class Real>
AlignedArray<std::complex<Real>> chirp_of(Index length) {
  const Roots<Real> roots(2 * length);
  AlignedArray<std::complex<Real>> chirp(length);
  Index square = 0;  // j² modulo 2n, by differences, so that it cannot overflow.
  for (Index j = 0; j <= length / 2; ++j) {
    chirp[j] = roots[square];
    if (j > 0) chirp[length - j] = length % 2 == 0 ? chirp[j] : -chirp[j];
    square += 2 * j + 1;
    if (square >= 2 * length) square -= 2 * length;
  }
  return chirp;
}

template <class Real>
CircularFilter<Real> bluestein_filter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner,
                                      const AlignedArray<std::complex<Real>>& chirp) {
  const Index length = inner->length();
  AlignedArray<std::complex<Real>> taps(length);
  std::fill(taps.data() + chirp.size(), taps.data() + length, 0);
  taps[0] = 1;
  for (Index j = 1; j < chirp.size(); ++j) taps[j] = taps[length - j] = std::conj(chirp[j]);
  return {kernels, std::move(inner), std::move(taps)};
}

}  // namespace

template <class Real>
CircularFilter<Real>::CircularFilter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> line,
                                     AlignedArray<Complex> taps)
    : kernels_(kernels), line_(std::move(line)), response_(taps.size()) {
  AlignedArray<std::byte> scratch(line_->scratch_bytes(Direction::forward, false, 1));
  line_->transform(taps.data(), response_.data(), {Direction::forward, 1, scratch.data()});
  // A rounded reciprocal would err the same way in every entry.
  const auto length = static_cast<double>(taps.size());
  auto* parts = reinterpret_cast<Real*>(response_.data());
  for (Index i = 0; i < 2 * taps.size(); ++i) parts[i] = static_cast<Real>(parts[i] / length);
}

template <class Real>
Index CircularFilter<Real>::scratch_bytes(int threads) const {
  return Work::scratch_for<Complex>(line_->length()) +
         line_->scratch_bytes(Direction::forward, false, threads);
}

template <class Real>
auto CircularFilter<Real>::run(Complex* values, Complex offset, Work work) const -> Complex {
  Complex* spectrum = work.take<Complex>(line_->length());
  line_->transform(values, spectrum, {Direction::forward, 1, work.scratch, work.threads});
  const Complex sum = spectrum[0];
  for_each_block(line_->length(), work.threads, [&](Index first, Index count) {
    kernels_.multiply(spectrum + first, {1, 1}, response_.data() + first, {1, 1}, spectrum + first, count);
  });
  spectrum[0] += offset;
  line_->transform(spectrum, values, {Direction::inverse, 1, work.scratch, work.threads});
  return sum;
}

template <class Real>
RaderLine<Real>::RaderLine(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner)
    : ComplexLine<Real>(inner->length() + 1),
      powers_(powers_of_primitive_root(this->length())),
      filter_(rader_filter(kernels, std::move(inner), powers_)) {}

template <class Real>
Index RaderLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return Work::scratch_for<Complex>(this->length() - 1) + filter_.scratch_bytes(threads);
}

template <class Real>
void RaderLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const Index prime = this->length();
  const Index half = prime / 2;
  Work rest = work;
  Complex* values = rest.take<Complex>(prime - 1);
  // Each power serves twice, since g^(r + half) = p - g^r. An inverse reads x[p - n] for x[n].
  for_each_block(half, work.threads, [&](Index first, Index count) {
    Complex* same = values + (work.inverse() ? half : 0);
    Complex* opposite = values + (work.inverse() ? 0 : half);
    for (Index r = first; r < first + count; ++r) {
      const Index power = powers_[r];
      std::memcpy(same + r, input + power, sizeof(Complex));
      std::memcpy(opposite + r, input + prime - power, sizeof(Complex));
    }
  });
  const Complex first_value = input[0];
  const auto scale = static_cast<Real>(work.scale);
  output[0] = (first_value + filter_.run(values, first_value, rest)) * scale;
  for_each_block(half, work.threads, [&](Index first, Index count) {
    for (Index q = first; scale != 1 && q < first + count; ++q) {
      values[q] *= scale;
      values[half + q] *= scale;
    }
    const std::uint32_t* inverse_powers = &powers_.back();
    for (Index q = first; q < first + count; ++q) {
      const Index power = inverse_powers[-q];
      std::memcpy(output + power, values + q, sizeof(Complex));
      std::memcpy(output + prime - power, values + half + q, sizeof(Complex));
    }
  });
}

template <class Real>
std::string RaderLine<Real>::describe() const {
  return fmt::format("Rader through {} points, {}", filter_.line().length(), filter_.line().describe());
}

template <class Real>
BluesteinLine<Real>::BluesteinLine(const Kernels<Real>& kernels, Index length,
                                   std::unique_ptr<ComplexLine<Real>> inner)
    : ComplexLine<Real>(length),
      kernels_(kernels),
      chirp_(chirp_of<Real>(length)),
      filter_(bluestein_filter(kernels, std::move(inner), chirp_)) {}

template <class Real>
Index BluesteinLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return Work::scratch_for<Complex>(filter_.line().length()) + filter_.scratch_bytes(threads);
}

template <class Real>
void BluesteinLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const Index length = this->length();
  Work rest = work;
  Complex* values = rest.take<Complex>(filter_.line().length());
  const Real sign = work.inverse() ? -1 : 1;  // An inverse is the conjugate of the conjugate's transform.
  const auto scale = static_cast<Real>(work.scale);
  for_each_block(length, work.threads, [&](Index first, Index count) {
    kernels_.multiply(input + first, {1, sign}, chirp_.data() + first, {1, 1}, values + first, count);
  });
  for_each_block(filter_.line().length() - length, work.threads, [&](Index first, Index count) {
    std::memset(static_cast<void*>(values + length + first), 0, count * sizeof(Complex));
  });
  filter_.run(values, 0, rest);
  for_each_block(length, work.threads, [&](Index first, Index count) {
    kernels_.multiply(values + first, {1, 1}, chirp_.data() + first, {scale, sign * scale}, output + first,
                      count);
  });
}

template <class Real>
std::string BluesteinLine<Real>::describe() const {
  return fmt::format("Bluestein through {} points, {}", filter_.line().length(), filter_.line().describe());
}

template class RaderLine<float>;
template class RaderLine<double>;
template class BluesteinLine<float>;
template class BluesteinLine<double>;

}  // namespace argand::fft::cpu
