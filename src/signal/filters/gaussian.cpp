#include <cmath>

#include "fft/problem.hpp"
#include "signal/filters/separable.hpp"

namespace argand::signal {
namespace {

/// As in `scipy.ndimage`.
constexpr double gaussian_reach = 4;

/// Bounds the time that the kernel takes to compute.
constexpr double largest_sigma = 1e7;

/// The reflected signal has the period 2N, so taps further out than N are added to those within.
std::vector<double> gaussian_taps(double sigma, Index length) {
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
  return taps;
}

}  // namespace

template <class Real>
void gaussian(const Device& device, const Source<Real>& signal, const Sink<Real>& result,
              const GaussianOptions& options) {
  const Axes axes = fft::resolve_axes(options.axes, signal.shape());
  const bool is_shared = options.sigmas.empty();
  if (!is_shared && options.sigmas.size() != axes.size()) {
    fail(ErrorCode::invalid_argument,
         "there must be one sigma, or one for each of the {} axes that are blurred, not {}", axes.size(),
         options.sigmas.size());
  }
  std::vector<AxisTaps> passes;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const double sigma = is_shared ? options.sigma : options.sigmas[i];
    if (sigma == 0 && !is_shared) continue;
    if (!(sigma > 0 && sigma <= largest_sigma))
      fail(ErrorCode::invalid_argument, "sigma must be above 0 and at most {}, not {}", largest_sigma, sigma);
    passes.push_back({axes[i], gaussian_taps(sigma, std::max<Index>(signal.shape()[axes[i]], 1))});
  }
  convolve_along_axes(device, signal, result, passes, Edge::reflect);
}

template <class Real>
void gaussian(const Device& device, const View<const Real>& signal, const View<Real>& result,
              const GaussianOptions& options) {
  gaussian<Real>(device, Source<Real>(signal), Sink<Real>(result), options);
}

#define ARGAND_INSTANTIATE(Real)                                                                         \
  template void gaussian(const Device&, const Source<Real>&, const Sink<Real>&, const GaussianOptions&); \
  template void gaussian(const Device&, const View<const Real>&, const View<Real>&, const GaussianOptions&)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
