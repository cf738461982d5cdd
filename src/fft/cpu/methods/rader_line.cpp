// A complex line of prime length p, as a circular convolution of p - 1 points (Rader, 1968). A primitive root
// g is a number whose powers modulo p are all of the indices 1 to p - 1, so that
//
//   X[g^-q] = x[0] + Σ_r x[g^r] · w^(g^(r-q))
//
// The points are gathered into scratch in the order of r, filtered there, and scattered in the order of q.
#include <fmt/core.h>

#include <cstring>

#include "fft/cpu/circular_filter.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class RaderLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// `inner` has the length p - 1.
  RaderLine(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  /// g^r, for r from 0 to p - 1 inclusive.
  std::vector<std::uint32_t> powers_;
  CircularFilter<Real> filter_;
};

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
RaderLine<Real>::RaderLine(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner)
    : ComplexLine<Real>(inner->length() + 1),
      powers_(powers_of_primitive_root(this->length())),
      filter_(rader_filter(kernels, std::move(inner), powers_)) {}

template <class Real>
Index RaderLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return Work::scratch_for<Complex>(this->length() - 1) + filter_.scratch_bytes(threads);
}

template <class Complex>
void gather_pairs(const Complex* points, Index prime, const std::uint32_t* powers, Complex* same,
                  Complex* opposite, Index count) {
  _Pragma("GCC unroll 4") for (Index r = 0; r < count; ++r) {
    const Index power = powers[r];
    std::memcpy(same + r, points + power, sizeof(Complex));
    std::memcpy(opposite + r, points + prime - power, sizeof(Complex));
  }
}

/// It reads the powers backwards.
template <class Complex>
void scatter_pairs(const Complex* same, const Complex* opposite, const std::uint32_t* powers, Complex* bins,
                   Index prime, Index count) {
  _Pragma("GCC unroll 4") for (Index q = 0; q < count; ++q) {
    const Index power = powers[-q];
    std::memcpy(bins + power, same + q, sizeof(Complex));
    std::memcpy(bins + prime - power, opposite + q, sizeof(Complex));
  }
}

template <class Real>
void RaderLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const Index prime = this->length();
  const Index half = prime / 2;
  Work rest = work;
  Complex* values = rest.take<Complex>(prime - 1);
  // Each power serves twice, since g^(r + half) = p - g^r. An inverse reads x[p - n] for x[n].
  const std::uint32_t* powers = powers_.data();
  Complex* same = values + (work.inverse() ? half : 0);
  Complex* opposite = values + (work.inverse() ? 0 : half);
  for_each_block(half, work.threads, [&](Index first, Index count) {
    gather_pairs(input, prime, powers + first, same + first, opposite + first, count);
  });
  const Complex first_value = input[0];
  const auto scale = static_cast<Real>(work.scale);
  output[0] = (first_value + filter_.run(values, first_value * scale, scale, rest)) * scale;
  for_each_block(half, work.threads, [&](Index first, Index count) {
    scatter_pairs(values + first, values + half + first, powers + prime - 1 - first, output, prime, count);
  });
}

template <class Real>
std::string RaderLine<Real>::describe() const {
  return fmt::format("Rader through {} points, {}", filter_.line().length(), filter_.line().describe());
}

/// The powers are 32-bit numbers.
constexpr Index longest_rader = Index{1} << 31;

Request inner_of_rader(const Request& request) {
  return request.complex_line(request.length - 1).in_convolution();
}

void offer_rader_line(Planner& planner, const Request& request, Candidates& candidates) {
  const Index length = request.length;
  if (request.kind != Kind::complex || request.is_in_convolution) return;
  if (is_smooth(length, max_butterfly_radix) || length >= longest_rader) return;
  if (!is_smooth(length - 1, max_loop_radix) || !is_prime(length)) return;
  const double sweeps =
      1.5 * static_cast<double>(length) + 2 * planner.pass_sets().front().vectors(length) + 4 * call_cost;
  candidates.push_back({sweeps + 2 * planner.choose(inner_of_rader(request)).cost});
}

template <class Real>
Transforms build_rader_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<RaderLine<Real>>(planner.kernels<Real>().widest(),
                                            planner.complex_line<Real>(inner_of_rader(request)))};
}

}  // namespace

extern const Method rader_line_method{Scope::line, offer_rader_line, build_rader_line<float>,
                                      build_rader_line<double>};

}  // namespace argand::fft::cpu
