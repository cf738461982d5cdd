// Both methods work on a period that holds the image and its padding, where blurring is a circular
// convolution with the point spread function. Its taps start at 0, so the blurred image lies further on than
// the sharp one, by their middle.
#include <cmath>
#include <numbers>
#include <numeric>

#include "argand/fused.hpp"
#include "argand/imaging.hpp"
#include "signal/edges.hpp"
#include "signal/imaging/grid.hpp"

namespace argand::signal {
namespace {

/// A padding that continues the image is so many kernels long on each side. It fades out over the outer half.
constexpr Index kernels_of_padding = 2;
constexpr Index least_padding = 16;

struct Period {
  Period(const Shape& of_image, const Shape& psf, Edge of_edge)
      : edge(of_edge), image(of_image), shape(image), sharp_first(image), blurred_first(image) {
    check_edge(edge);
    if (psf.size() != image.size() || !std::ranges::equal(psf, image, std::less_equal())) {
      fail(ErrorCode::invalid_argument,
           "a point spread function has as many axes as its image, and is no longer; their shapes are {} and "
           "{}",
           to_string(psf), to_string(image));
    }
    for (std::size_t axis = 0; axis < image.size(); ++axis) {
      const bool continues = psf[axis] > 1 && (edge == Edge::reflect || edge == Edge::nearest);
      sharp_first[axis] =
          continues ? std::min(std::max(kernels_of_padding * psf[axis], least_padding), image[axis] / 2 + 1)
                    : 0;
      blurred_first[axis] = sharp_first[axis] + (psf[axis] - 1) / 2;
      const Index least = image[axis] + 2 * sharp_first[axis] + psf[axis] - 1;
      if (edge != Edge::wrap && psf[axis] > 1) shape[axis] = fft::next_fast_size(least, fft::Kind::real);
    }
  }

  Edge edge;
  Shape image;
  Shape shape;
  /// Where the image starts.
  Shape sharp_first;
  Shape blurred_first;
};

/// Copies each combination of the runs from `axis` on.
template <class Real>
void extend(const View<const Real>& from, const View<Real>& to, const Period& period, std::size_t axis) {
  if (axis == period.shape.size()) return copy_samples(from, to);
  for (const Run& run :
       runs_of(-period.blurred_first[axis], period.shape[axis], period.image[axis], period.edge)) {
    Shape shape = from.shape();
    Strides strides = from.strides();
    shape[axis] = run.count;
    strides[axis] *= run.step;
    extend<Real>({from.data() + run.source * from.strides()[axis], shape, strides},
                 {to.data() + run.target * to.strides()[axis], shape, to.strides()}, period, axis + 1);
  }
}

/// 1 over the image and the inner half of its padding, and 0 where the two paddings meet.
AxisTables tapers_of(const Period& period) {
  AxisTables tapers(period.shape.size());
  for (std::size_t axis = 0; axis < tapers.size(); ++axis) {
    const double fading = static_cast<double>(period.sharp_first[axis]) / 2;
    for (Index i = 0; i < period.shape[axis]; ++i) {
      const double inside = static_cast<double>(std::min(i, period.shape[axis] - 1 - i)) + 0.5;
      tapers[axis].push_back(inside < fading ? (1 - std::cos(std::numbers::pi * inside / fading)) / 2 : 1);
    }
  }
  return tapers;
}

template <class Real>
AlignedArray<Real> zeros_over(const Period& period) {
  AlignedArray<Real> values(element_count(period.shape));
  std::fill_n(values.data(), values.size(), Real{});
  return values;
}

template <class Real>
AlignedArray<Real> padded(const View<const Real>& image, const Period& period) {
  AlignedArray<Real> values =
      period.edge == Edge::zero ? zeros_over<Real>(period) : AlignedArray<Real>(element_count(period.shape));
  extend(image, View(values.data(), period.shape), period, 0);
  if (std::ranges::max(period.sharp_first) == 0) return values;
  const double mean =
      std::accumulate(values.data(), values.data() + values.size(), 0.0) / static_cast<double>(values.size());
  for_each_element(tapers_of(period), 1, std::multiplies(), [&](Index i, double weight) {
    if (weight < 1) values[i] = static_cast<Real>(mean + weight * (values[i] - mean));
  });
  return values;
}

template <class Real>
Period checked_period(const View<const Real>& image, const View<const Real>& psf, const View<Real>& result,
                      Edge edge) {
  check_image(image, "the image");
  check_image(psf, "the point spread function");
  check_streams(Source<Real>(image), Sink<Real>(result), image.shape());
  return {image.shape(), psf.shape(), edge};
}

template <class Real>
View<Real> sharp_part(AlignedArray<Real>& values, const Period& period) {
  return box_of(View(values.data(), period.shape), period.sharp_first, period.image);
}

}  // namespace

template <class Real>
void wiener(const Device& device, const View<const Real>& image, const View<const Real>& psf,
            const View<Real>& result, const WienerOptions& options) {
  if (!(options.balance >= 0) || std::isinf(options.balance))
    fail(ErrorCode::invalid_argument, "the balance must be a number from 0 on, not {}", options.balance);
  const Period period = checked_period(image, psf, result, options.edge);
  const fft::PlanOptions transform{.shape = period.shape, .kind = fft::Kind::real};
  const fft::Plan<Real> plan(device, transform);
  AlignedArray<Real> values = padded(image, period);
  AlignedArray<std::complex<Real>> spectrum = spectrum_by(plan, values);
  AlignedArray<std::complex<Real>> blur(spectrum.size());
  fft::FusedPlan<Real, std::complex<Real>>(device, {.transform = transform, .before = {.shape = psf.shape()}})
      .run(psf, blur);

  const AxisTables laplacian = tables_of_frequencies(
      period.shape, [](double frequency) { return 2 - 2 * std::cos(2 * std::numbers::pi * frequency); });
  for_each_element(laplacian, 0, std::plus(), [&](Index bin, double roughness) {
    const Real divisor = times(blur[bin], std::conj(blur[bin])).real() +
                         static_cast<Real>(options.balance * roughness * roughness);
    spectrum[bin] =
        times(spectrum[bin], std::conj(blur[bin])) / std::max(divisor, std::numeric_limits<Real>::min());
  });
  if (period.shape == period.image) return plan.inverse(spectrum, result);
  plan.inverse(spectrum, values);
  copy_samples(sharp_part(values, period), result);
}

// estimate ← estimate · (psf ⋆ (image / (psf ∗ estimate))), by Richardson (1972) and Lucy (1974).
template <class Real>
void richardson_lucy(const Device& device, const View<const Real>& image, const View<const Real>& psf,
                     const View<Real>& result, const RichardsonLucyOptions& options) {
  if (options.iterations < 1)
    fail(ErrorCode::invalid_argument, "there must be 1 iteration or more, not {}", options.iterations);
  const Period period = checked_period(image, psf, result, options.edge);
  const fft::Convolution<Real> blur(device, psf, {.shape = period.shape, .mode = fft::Mode::circular});
  const fft::Convolution<Real> spread_back(
      device, psf, {.shape = period.shape, .mode = fft::Mode::circular, .correlate = true});

  AlignedArray<Real> observed = padded(image, period);
  const Index size = observed.size();
  Real brightest = std::numeric_limits<Real>::min();
  for (Real& value : std::span(observed.data(), size))
    brightest = std::max(brightest, value = std::max<Real>(value, 0));
  // Below this, a blurred value is the transforms' rounding error.
  const Real darkest =
      std::max(brightest * std::numeric_limits<Real>::epsilon(), std::numeric_limits<Real>::min());

  // The first step forgets the level of a flat estimate. One that is zero in the padding stays so.
  AlignedArray<Real> estimate = zeros_over<Real>(period);
  const View<Real> unknown =
      options.edge == Edge::zero ? sharp_part(estimate, period) : View(estimate.data(), period.shape);
  Strides same = period.shape;
  std::fill_n(&same[0], same.size(), 0);
  copy_samples(View(&brightest, unknown.shape(), same), unknown);

  AlignedArray<Real> ratios(size);
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    blur.apply(estimate, ratios);
    for (Index i = 0; i < size; ++i) ratios[i] = observed[i] / std::max(ratios[i], darkest);
    spread_back.apply(ratios, ratios);
    // Values that only shrink would end as subnormal numbers, which are slow.
    for (Index i = 0; i < size; ++i) {
      const Real value = estimate[i] * ratios[i];
      estimate[i] = value < darkest * std::numeric_limits<Real>::epsilon() ? 0 : value;
    }
  }
  copy_samples(sharp_part(estimate, period), result);
}

#define ARGAND_INSTANTIATE(Real)                                                                           \
  template void wiener(const Device&, const View<const Real>&, const View<const Real>&, const View<Real>&, \
                       const WienerOptions&);                                                              \
  template void richardson_lucy(const Device&, const View<const Real>&, const View<const Real>&,           \
                                const View<Real>&, const RichardsonLucyOptions&)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
