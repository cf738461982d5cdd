// Phase correlation (Kuglin and Hines 1975). If a(x) = b(x − d), then A · conj(B) has the phase −2π f·d, and
//
//     r(x) = Σ W(f) cos(phase(f) + 2π f·x)
//
// has its top at x = d for any positive weights W. An inverse transform finds that top to a sample. The two
// arrays are then cut to what they share, so that their windows fade the same details, and Newton's method
// climbs the new r.
#include <cmath>
#include <numbers>

#include "argand/imaging.hpp"
#include "signal/imaging/grid.hpp"
#include "signal/spectra/chirp.hpp"

namespace argand::signal {
namespace {

/// W is this power of |A · B|. With 0, bins that hold only noise would count as much as any. With 1, the
/// coarsest shapes would outweigh all details.
constexpr double searching_power = 0.25;
constexpr double refining_power = 0.5;

/// W also falls as a Gaussian of this deviation, in cycles a sample, since aliases shift the wrong way.
constexpr double trusted_frequency = 0.15;

constexpr int most_steps = 20;
constexpr double longest_step = 0.5;
constexpr double settled_step = 1e-5;

/// An array, and what fades it.
template <class Real>
struct Windowed {
  View<const Real> values;
  AxisTables windows;
};

/// Hann's, moved by a share of a shift. An axis that is too short has none.
AxisTables moved_windows(const Shape& shape, const std::vector<double>& shift, double share) {
  AxisTables windows = windows_for(shape, "hann");
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    for (Index i = 0; i < shape[axis] && shape[axis] >= shortest_window; ++i) {
      const double place =
          (static_cast<double>(i) + 0.5 - share * shift[axis]) / static_cast<double>(shape[axis]);
      windows[axis][i] = std::pow(std::sin(std::numbers::pi * place), 2);
    }
  }
  return windows;
}

/// The terms of r, as W · e^(i·phase).
template <class Real>
AlignedArray<std::complex<Real>> weighted_phases(const fft::Plan<Real>& plan, const Windowed<Real>& a,
                                                 const Windowed<Real>& b, double power) {
  AlignedArray<std::complex<Real>> terms = spectrum_by(plan, faded(a.values, a.windows));
  const AlignedArray<std::complex<Real>> other = spectrum_by(plan, faded(b.values, b.windows));
  const AxisTables trust = tables_of_frequencies(plan.shape(), [](double frequency) {
    return std::exp(-frequency * frequency / (2 * trusted_frequency * trusted_frequency));
  });
  for_each_element(trust, 1, std::multiplies(), [&](Index bin, double weight) {
    const std::complex<double> product = times<double>(terms[bin], std::conj(other[bin]));
    const double square = std::norm(product);
    terms[bin] = square == 0 ? 0 : product * (weight * std::pow(square, (power - 1) / 2));
  });
  return terms;
}

template <class Real>
Shape whole_shift(const Device& device, const View<const Real>& reference, const View<const Real>& moving) {
  const Shape& shape = reference.shape();
  const fft::Plan<Real> plan(device, {.shape = shape, .kind = fft::Kind::real});
  AlignedArray<Real> heights(element_count(shape));
  const AxisTables windows = windows_for(shape, "tukey:0.25");
  plan.inverse(weighted_phases<Real>(plan, {reference, windows}, {moving, windows}, searching_power),
               heights);
  Index top = std::max_element(heights.data(), heights.data() + heights.size()) - heights.data();
  if (!std::isfinite(heights[top]))
    fail(ErrorCode::invalid_argument, "an image has NaN, infinite or overlarge values");
  Shape shift = shape;
  for (Index axis = std::ssize(shape) - 1; axis >= 0; top /= shape[axis--]) {
    const Index place = top % shape[axis];
    shift[axis] = 2 * place <= shape[axis] ? place : place - shape[axis];
  }
  return shift;
}

/// r near one place, with its derivatives by 2πx.
struct Slope {
  explicit Slope(std::size_t axes) : gradient(axes), curvature(axes, gradient) {}

  /// Solves curvature · step = gradient by elimination. It takes no step along an axis where r has no top.
  [[nodiscard]] std::vector<double> newton_step() && {
    const std::size_t axes = gradient.size();
    std::vector<double> step(axes);
    const auto has_top = [&](std::size_t axis) { return curvature[axis][axis] > 1e-9 * weights; };
    for (std::size_t pivot = 0; pivot < axes; ++pivot) {
      for (std::size_t row = 0; row < axes && has_top(pivot); ++row) {
        const double factor = row == pivot ? 0 : curvature[row][pivot] / curvature[pivot][pivot];
        for (std::size_t column = 0; column < axes; ++column)
          curvature[row][column] -= factor * curvature[pivot][column];
        gradient[row] -= factor * gradient[pivot];
      }
    }
    for (std::size_t axis = 0; axis < axes; ++axis) {
      if (has_top(axis)) step[axis] = gradient[axis] / curvature[axis][axis] / (2 * std::numbers::pi);
    }
    return step;
  }

  double height = 0;
  double weights = 0;
  std::vector<double> gradient;
  /// The Hessian, negated.
  std::vector<std::vector<double>> curvature;
};

template <class Real>
Slope slope_at(const std::vector<double>& x, const fft::Plan<Real>& plan,
               const AlignedArray<std::complex<Real>>& terms) {
  const AxisTables frequencies =
      tables_of_frequencies(plan.shape(), [](double frequency) { return frequency; });
  const std::size_t last = x.size() - 1;
  std::vector<std::complex<double>> turns;
  for (const double frequency : frequencies[last])
    turns.push_back(copies_of_bin(std::ssize(turns), plan.shape()[last]) * turned_back(-frequency, x[last]));

  Slope slope(x.size());
  for_each_line(plan.spectrum_shape(), [&](Index first, const Shape& place) {
    // The line's sums of its terms times 1, f and f², where f is the frequency along it.
    std::complex<double> moments[3]{};
    for (Index k = 0; k < std::ssize(turns); ++k) {
      const std::complex<double> term = times<double>(terms[first + k], turns[k]);
      const double frequency = frequencies[last][k];
      slope.weights += std::sqrt(std::norm(term));
      moments[0] += term;
      moments[1] += term * frequency;
      moments[2] += term * (frequency * frequency);
    }
    const auto factor = [&](std::size_t axis) { return axis == last ? 1 : frequencies[axis][place[axis]]; };
    double cycles = 0;
    for (std::size_t axis = 0; axis < last; ++axis) cycles += factor(axis) * x[axis];
    for (std::complex<double>& moment : moments) moment *= turned_back(-1, cycles);
    slope.height += moments[0].real();
    for (std::size_t i = 0; i <= last; ++i) {
      slope.gradient[i] -= factor(i) * moments[i == last ? 1 : 0].imag();
      for (std::size_t j = 0; j <= last; ++j)
        slope.curvature[i][j] +=
            factor(i) * factor(j) * moments[(i == last ? 1 : 0) + (j == last ? 1 : 0)].real();
    }
  });
  return slope;
}

template <class Real>
void climb(Registration& found, const fft::Plan<Real>& plan, const AlignedArray<std::complex<Real>>& terms) {
  double moved = INFINITY;
  for (int count = 0; count < most_steps && moved > settled_step; ++count) {
    Slope slope = slope_at(found.shift, plan, terms);
    found.match = slope.weights > 0 ? std::max(slope.height / slope.weights, 0.0) : 0;
    const std::vector<double> step = std::move(slope).newton_step();
    moved = 0;
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      found.shift[axis] += std::clamp(step[axis], -longest_step, longest_step);
      moved = std::max(moved, std::abs(step[axis]));
    }
  }
}

}  // namespace

template <class Real>
Registration find_shift(const Device& device, const View<const Real>& reference,
                        const View<const Real>& moving) {
  check_image(reference, "the reference");
  check_image(moving, "the moving image");
  if (reference.shape() != moving.shape()) {
    fail(ErrorCode::invalid_argument, "the two images need one shape, and have {} and {}",
         to_string(reference.shape()), to_string(moving.shape()));
  }
  const Shape coarse = whole_shift(device, reference, moving);
  Shape shared = reference.shape();
  Shape in_reference = coarse;
  Shape in_moving = coarse;
  for (std::size_t axis = 0; axis < coarse.size(); ++axis) {
    shared[axis] -= std::abs(coarse[axis]);
    in_reference[axis] = std::max<Index>(coarse[axis], 0);
    in_moving[axis] = std::max<Index>(-coarse[axis], 0);
  }
  const fft::Plan<Real> plan(device, {.shape = shared, .kind = fft::Kind::real});
  Registration found{std::vector<double>(coarse.size())};
  // Windows that stand still pull the shift towards zero, so in the second round they move with it.
  for (int round = 0; round < 2; ++round) {
    const Windowed<Real> a{box_of(reference, in_reference, shared), moved_windows(shared, found.shift, 0.5)};
    const Windowed<Real> b{box_of(moving, in_moving, shared), moved_windows(shared, found.shift, -0.5)};
    climb(found, plan, weighted_phases(plan, a, b, refining_power));
  }
  for (std::size_t axis = 0; axis < coarse.size(); ++axis)
    found.shift[axis] += static_cast<double>(coarse[axis]);
  return found;
}

template Registration find_shift(const Device&, const View<const float>&, const View<const float>&);
template Registration find_shift(const Device&, const View<const double>&, const View<const double>&);

}  // namespace argand::signal
