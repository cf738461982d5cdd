// A signal of N points that is reflected at both ends is a sum of cosines of k / 2N cycles a sample, whose
// weights are its DCT-II. So scaling those weights filters it exactly, however long the filter rings.
#include <cmath>

#include "fft/problem.hpp"
#include "signal/blocks.hpp"

namespace argand::signal {
namespace {

/// As in `scipy.ndimage`.
constexpr double gaussian_reach = 4;

/// Bounds the time that the kernel takes to compute.
constexpr double largest_sigma = 1e7;

bool has_two_cutoffs(Band band) {
  switch (band) {
    case Band::lowpass:
    case Band::highpass:
      return false;
    case Band::bandpass:
    case Band::notch:
      return true;
  }
  fail(ErrorCode::invalid_argument, "the band is not one of the named values");
}

/// Whether the gain rises with the x of `Gain`.
bool is_inverted(Band band) {
  switch (band) {
    case Band::lowpass:
    case Band::bandpass:
      return false;
    case Band::highpass:
    case Band::notch:
      return true;
  }
  __builtin_unreachable();
}

void check(const ButterworthOptions& options) {
  const bool has_upper = has_two_cutoffs(options.band);
  if (options.order < 1)
    fail(ErrorCode::invalid_argument, "the order must be 1 or more, not {}", options.order);
  for (const double cutoff : {options.cutoff, has_upper ? options.upper_cutoff : options.cutoff}) {
    if (cutoff > 0 && cutoff <= options.rate / 2 && std::isfinite(options.rate)) continue;
    fail(ErrorCode::invalid_argument, "a cutoff must be above 0 and at most {} (half the rate), not {}",
         options.rate / 2, cutoff);
  }
  if (has_upper && options.cutoff >= options.upper_cutoff) {
    fail(ErrorCode::invalid_argument, "a band goes from its lower to its upper cutoff, not from {} to {}",
         options.cutoff, options.upper_cutoff);
  }
}

double integer_power(double base, int exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

/// 1 / √(1 + x^2n), where x is f / cutoff for a low pass and (f² − lower · upper) / (f · width) for a band
/// pass. The other two have 1 / x.
class Gain {
 public:
  explicit Gain(const ButterworthOptions& options)
      : is_band_(has_two_cutoffs(options.band)),
        is_inverted_(is_inverted(options.band)),
        order_(options.order),
        lower_(options.cutoff / options.rate),
        upper_(options.upper_cutoff / options.rate) {}

  /// `square` is that of the frequency, in cycles a sample.
  double operator()(double square) const {
    const double detuning = (square - lower_ * upper_) / (upper_ - lower_);
    const double above = is_band_ ? detuning * detuning : square;
    const double below = is_band_ ? square : lower_ * lower_;

    return 1 / std::sqrt(1 + integer_power(is_inverted_ ? below / above : above / below, order_));
  }

 private:
  bool is_band_;
  bool is_inverted_;
  int order_;
  double lower_;
  double upper_;
};

/// Scales the weights from `axis` on, given the square of the frequency along the earlier axes. Returns their
/// end.
template <class Real>
Real* scale_weights(const Gain& gain, const Shape& shape, const Axes& axes, Index axis, double square,
                    Real* weights) {
  const bool is_filtered = std::ranges::count(axes, axis) > 0;
  const bool is_last = axis == std::ranges::max(axes);
  const Index channels = row_major_strides(shape)[axis];
  const double step = is_filtered ? 0.5 / static_cast<double>(shape[axis]) : 0;
  for (Index k = 0; k < shape[axis]; ++k) {
    const double frequency = static_cast<double>(k) * step;
    if (is_last) {
      const auto factor = static_cast<Real>(gain(square + frequency * frequency));
      for (Index channel = 0; channel < channels; ++channel) *weights++ *= factor;
    } else {
      weights = scale_weights(gain, shape, axes, axis + 1, square + frequency * frequency, weights);
    }
  }
  return weights;
}

/// The reflected signal has the period 2N, so taps further out than N are added to those within.
template <class Real>
std::vector<Real> gaussian_taps(double sigma, Index length) {
  const auto reach = static_cast<Index>(std::floor(gaussian_reach * sigma + 0.5));
  const Index kept = std::min(reach, length);
  std::vector<double> taps(2 * kept + 1);
  double sum = 0;
  for (Index i = -reach; i <= reach; ++i) {
    const double deviations = static_cast<double>(i) / sigma;
    const double tap = std::exp(-deviations * deviations / 2);
    taps[std::abs(i) <= kept ? i + kept : ((i + kept) % (2 * kept) + 2 * kept) % (2 * kept)] += tap;
    sum += tap;
  }
  for (double& tap : taps) tap /= sum;
  return {taps.begin(), taps.end()};
}

}  // namespace

template <class Real>
void butterworth(const Device& device, const View<const Real>& signal, const View<Real>& result,
                 const ButterworthOptions& options) {
  check(options);
  const Shape& shape = signal.shape();
  check_streams(Source<Real>(signal), Sink<Real>(result), shape);
  const Axes axes = fft::resolve_axes(options.axes, shape);
  const fft::Plan<Real> plan(device, {.shape = shape, .axes = axes, .kind = fft::Kind::dct2});
  AlignedArray<Real> weights(element_count(shape));
  plan.forward(signal, View(weights.data(), shape));
  scale_weights(Gain(options), shape, axes, 0, 0, weights.data());
  plan.inverse(View(weights.data(), shape), result);
}

template <class Real>
void gaussian(const Device& device, const View<const Real>& signal, const View<Real>& result,
              const GaussianOptions& options) {
  if (!(options.sigma > 0 && options.sigma <= largest_sigma)) {
    fail(ErrorCode::invalid_argument, "sigma must be above 0 and at most {}, not {}", largest_sigma,
         options.sigma);
  }
  const Shape& shape = signal.shape();
  check_streams(Source<Real>(signal), Sink<Real>(result), shape);
  const Axes axes = fft::resolve_axes(options.axes, shape);
  if (element_count(shape) == 0) return;

  // One axis at a time, to and fro, so that the last pass writes the result.
  AlignedArray<Real> spare(axes.size() > 1 ? element_count(shape) : 0);
  View<const Real> from = signal;
  for (std::size_t pass = 0; pass < axes.size(); ++pass) {
    const View<Real> to = (axes.size() - pass) % 2 == 1 ? result : View(spare.data(), shape);
    const std::vector<Real> taps = gaussian_taps<Real>(options.sigma, shape[axes[pass]]);
    Shape kernel_shape;
    for (Index axis = 0; axis < std::ssize(shape); ++axis)
      kernel_shape.push_back(axis == axes[pass] ? std::ssize(taps) : 1);
    convolve<Real>(device, from, View(taps, kernel_shape), to,
                   {.axes = {axes[pass]}, .mode = fft::Mode::same, .edge = Edge::reflect});
    from = to;
  }
}

#define ARGAND_INSTANTIATE(Real)                                                       \
  template void butterworth(const Device&, const View<const Real>&, const View<Real>&, \
                            const ButterworthOptions&);                                \
  template void gaussian(const Device&, const View<const Real>&, const View<Real>&, const GaussianOptions&)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
