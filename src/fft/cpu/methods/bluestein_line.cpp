// A complex line of any length n, or a real one of an odd length, as a convolution (Bluestein, 1970). With
// the chirp c[j] = e^(-πij²/n),
//
//   X[k] = c[k] · Σ_j (x[j] c[j]) · conj(c[k-j])
//
// The products x[j] c[j] go into scratch, padded with zeros to a length that has only small factors and is
// long enough for the convolution to be a circular one. A real line has only half the bins, so 1.5n points
// are enough for it, where a complex one needs 2n.
#include <fmt/core.h>

#include <cstring>

#include "fft/cpu/circular_filter.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class BluesteinLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// `inner` has at least 2n - 2 points: the two ends of the chirp are equal, so they may share a place.
  BluesteinLine(const Kernels<Real>& kernels, Index length, std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  AlignedArray<Complex> chirp_;
  CircularFilter<Real> filter_;
};

template <class Real>
AlignedArray<std::complex<Real>> chirp_of(Index length) {
  const Roots<Real> roots(2 * length);
  AlignedArray<std::complex<Real>> chirp(length + 1);  // `Factors` needs one more.
  chirp[length] = 0;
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
                                      const AlignedArray<std::complex<Real>>& chirp, Index bins) {
  const Index length = inner->length();
  AlignedArray<std::complex<Real>> taps(length);
  std::fill_n(taps.data(), length, 0);
  for (Index j = 0; j < bins; ++j) taps[j] = std::conj(chirp[j]);
  for (Index j = 1; j + 1 < chirp.size(); ++j) taps[length - j] = std::conj(chirp[j]);
  return {kernels, std::move(inner), std::move(taps)};
}

template <class Complex>
void clear(Complex* values, Index total, int threads) {
  for_each_block(total, threads, [&](Index first, Index count) {
    std::memset(static_cast<void*>(values + first), 0, count * sizeof(Complex));
  });
}

template <class Real>
BluesteinLine<Real>::BluesteinLine(const Kernels<Real>& kernels, Index length,
                                   std::unique_ptr<ComplexLine<Real>> inner)
    : ComplexLine<Real>(length),
      kernels_(kernels),
      chirp_(chirp_of<Real>(length)),
      filter_(bluestein_filter(kernels, std::move(inner), chirp_, length)) {}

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
  clear(values + length, filter_.line().length() - length, work.threads);
  filter_.run(values, 0, 1, rest);
  for_each_block(length, work.threads, [&](Index first, Index count) {
    kernels_.multiply(values + first, {1, 1}, chirp_.data() + first, {scale, sign * scale}, output + first,
                      count);
  });
}

template <class Real>
std::string BluesteinLine<Real>::describe() const {
  return fmt::format("Bluestein through {} points, {}", filter_.line().length(), filter_.line().describe());
}

template <class Real>
class RealBluesteinLine final : public LineTransform {
 public:
  using Complex = std::complex<Real>;

  /// `inner` has at least n + n/2 points.
  RealBluesteinLine(const Kernels<Real>& kernels, Index length, std::unique_ptr<ComplexLine<Real>> inner)
      : LineTransform({length, sizeof(Real)}, spectrum_side<Real>(Kind::real, length)),
        kernels_(kernels),
        length_(length),
        chirp_(chirp_of<Real>(length)),
        filter_(bluestein_filter(kernels, std::move(inner), chirp_, length / 2 + 1)) {}

  void run_line(const void* input, void* output, const Work& work) const override {
    work.inverse() ? inverse(static_cast<const Complex*>(input), static_cast<Real*>(output), work)
                   : forward(static_cast<const Real*>(input), static_cast<Complex*>(output), work);
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const override {
    return Work::scratch_for<Complex>(filter_.line().length()) + filter_.scratch_bytes(threads);
  }
  [[nodiscard]] std::string describe() const override {
    return fmt::format("real Bluestein through {} points, {}", filter_.line().length(),
                       filter_.line().describe());
  }

 private:
  void forward(const Real* signal, Complex* spectrum, Work work) const {
    Complex* values = work.take<Complex>(filter_.line().length());
    for_each_block(length_, work.threads, [&](Index first, Index count) {
      kernels_.zip({signal + first, 1, 1}, {}, {chirp_.data() + first}, values + first, count);
    });
    clear(values + length_, filter_.line().length() - length_, work.threads);
    filter_.run(values, 0, static_cast<Real>(work.scale), work);
    for_each_block(length_ / 2 + 1, work.threads, [&](Index first, Index count) {
      kernels_.multiply(values + first, {1, 1}, chirp_.data() + first, {1, 1}, spectrum + first, count);
    });
    spectrum[0].imag(0);
  }

  /// The signal is twice the real part of the transform of the conjugated bins, with half of the first.
  void inverse(const Complex* spectrum, Real* signal, Work work) const {
    const Index bins = length_ / 2 + 1;
    Complex* values = work.take<Complex>(filter_.line().length());
    for_each_block(bins, work.threads, [&](Index first, Index count) {
      kernels_.multiply(spectrum + first, {1, -1}, chirp_.data() + first, {1, 1}, values + first, count);
    });
    values[0] = spectrum[0].real() / 2;
    clear(values + bins, filter_.line().length() - bins, work.threads);
    filter_.run(values, 0, static_cast<Real>(work.scale), work, true);
    for_each_block(length_, work.threads, [&](Index first, Index count) {
      kernels_.unzip(values + first, {chirp_.data() + first}, {signal + first, 1, 2}, {}, count);
    });
  }

  const Kernels<Real>& kernels_;
  Index length_;
  AlignedArray<Complex> chirp_;
  CircularFilter<Real> filter_;
};

Request inner_of_bluestein(const Request& request, Index padded) {
  return request.complex_line(padded).in_convolution();
}

/// The padded length whose transform should be fastest.
Index fastest_padding(Planner& planner, const Request& request) {
  const Index least =
      request.kind == Kind::real ? request.length + request.length / 2 : 2 * request.length - 2;
  const auto power_of_two = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(least)));
  Index best = power_of_two;
  double lowest = planner.choose(inner_of_bluestein(request, best)).cost;
  for (const Index padded : seven_smooth_between(least, std::min(power_of_two - 1, least + least / 4 + 4))) {
    if (padded > 256 && padded % 16 != 0) continue;  // Such lengths never win, and they are the most.
    if (const double cost = planner.choose(inner_of_bluestein(request, padded)).cost; cost < lowest) {
      best = padded;
      lowest = cost;
    }
  }
  return best;
}

/// The parameter is the padded length. It cannot beat unrolled butterflies, so it needs a larger prime
/// factor.
void offer_bluestein_line(Planner& planner, const Request& request, Candidates& candidates) {
  const bool serves =
      request.kind == Kind::complex || (request.kind == Kind::real && request.length % 2 != 0);
  if (!serves || request.is_in_convolution || is_smooth(request.length, max_butterfly_radix)) return;
  const Index padded = fastest_padding(planner, request);
  const double sweeps =
      2.2 * planner.pass_sets().front().vectors(2 * request.length + padded) + 6 * call_cost;
  candidates.push_back(
      {.cost = sweeps + 2 * planner.choose(inner_of_bluestein(request, padded)).cost, .parameter = padded});
}

template <class Real>
Transforms build_bluestein_line(Planner& planner, const Request& request, const Candidate& candidate) {
  const Kernels<Real>& kernels = planner.kernels<Real>().widest();
  auto inner = planner.complex_line<Real>(inner_of_bluestein(request, candidate.parameter));
  if (request.kind == Kind::real)
    return {std::make_unique<RealBluesteinLine<Real>>(kernels, request.length, std::move(inner))};
  return {std::make_unique<BluesteinLine<Real>>(kernels, request.length, std::move(inner))};
}

}  // namespace

extern const Method bluestein_line_method{Scope::line, offer_bluestein_line, build_bluestein_line<float>,
                                          build_bluestein_line<double>};

}  // namespace argand::fft::cpu
