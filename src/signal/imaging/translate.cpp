#include <cmath>
#include <numbers>
#include <numeric>

#include "argand/imaging.hpp"
#include "signal/edges.hpp"
#include "signal/filters/separable.hpp"
#include "signal/imaging/grid.hpp"

namespace argand::signal {
namespace {

constexpr Index lobes = 6;

double sinc(double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); }

/// The kernel is centred, so it is long enough to hold the shift on either side.
std::vector<double> shifting_taps(double shift) {
  const auto reach = static_cast<Index>(std::abs(shift)) + lobes;
  std::vector<double> taps;
  for (Index i = -reach; i <= reach; ++i) {
    const double distance = static_cast<double>(i) - shift;
    taps.push_back(std::abs(distance) < lobes ? sinc(distance) * sinc(distance / lobes) : 0);
  }
  const double sum = std::reduce(taps.begin(), taps.end());
  for (double& tap : taps) tap /= sum;
  return taps;
}

}  // namespace

template <class Real>
void translate(const Device& device, const View<const Real>& image, const View<Real>& result,
               const std::vector<double>& shift, Edge edge) {
  check_image(image, "the image");
  check_edge(edge);
  if (shift.size() != image.shape().size())
    fail(ErrorCode::invalid_argument, "the shift needs a number for each of {} axes, and has {}",
         image.shape().size(), shift.size());
  std::vector<AxisTaps> passes;
  for (Index axis = 0; axis < std::ssize(shift); ++axis) {
    if (!(std::abs(shift[axis]) <= static_cast<double>(image.shape()[axis])))
      fail(ErrorCode::invalid_argument, "an axis of {} samples cannot be shifted by {}", image.shape()[axis],
           shift[axis]);
    if (shift[axis] != 0) passes.push_back({axis, shifting_taps(shift[axis])});
  }
  convolve_along_axes<Real>(device, image, result, passes, edge);
}

template void translate(const Device&, const View<const float>&, const View<float>&,
                        const std::vector<double>&, Edge);
template void translate(const Device&, const View<const double>&, const View<double>&,
                        const std::vector<double>&, Edge);

}  // namespace argand::signal
