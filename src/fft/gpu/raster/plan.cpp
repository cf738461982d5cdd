#include "fft/gpu/raster/plan.hpp"

#include "base/layout.hpp"
#include "fft/gpu/raster/bluestein.hpp"
#include "fft/gpu/raster/cosine.hpp"
#include "fft/gpu/raster/real.hpp"
#include "fft/gpu/raster/record.hpp"

namespace argand::fft::raster {
namespace {

using device::Limits;

/// Throws `Error` if the device cannot hold it.
Texture texture_for(device::ElementType type, const Shape& shape, const Limits& limits) {
  check_array(limits, type, shape);
  return {shape, device::is_complex(type) ? Numbers::complex : Numbers::real};
}

Formula along(const Formula& array, Index axis, const Limits& limits, const Lines::Transform& transform) {
  return Lines(array, axis, limits).in_groups(transform).array();
}

/// Each element times the parameter `name`: only its imaginary part, or all of it.
enum class Part { imaginary, whole };
Formula times_parameter(const Formula& source, const std::string& name, Part part) {
  Formula result = source;
  result.at = [=](Fragment& fragment, const Place& place) {
    const Complex value = source.at(fragment, place);
    const Complex product = value * fragment.parameter(name);
    return part == Part::whole ? product : Complex(value.real, product.imag);
  };
  return result;
}

/// The Fourier transform over `axes`, each padded to its length in `period` when its turn comes. The last of
/// them is halved if the signal is real.
Formula forward(Formula array, const Axes& axes, const Shape& period, const Limits& limits) {
  for (std::size_t i = axes.size(); i-- > 0;) {
    const auto transform = array.numbers == Numbers::real ? real_transform : complex_transform;
    array = along(array, axes[i], limits,
                  [&](const Lines& lines) { return transform(lines.resized(period[axes[i]])); });
  }
  return array;
}

/// The inverse of `forward`, without its 1/N. Each axis is cropped to its length in `result` at once.
Formula inverse(Formula array, const Axes& axes, const Shape& period, const Texture& result,
                const Limits& limits) {
  for (const Index axis : axes) {
    const bool is_halved = result.numbers == Numbers::real && axis == axes.back();
    array = along(array, axis, limits, [&](const Lines& lines) {
      return (is_halved ? inverse_real_transform(lines, period[axis]) : inverse_complex_transform(lines))
          .resized(result.shape[axis]);
    });
  }
  return array;
}

Formula filtered(const Formula& spectrum, const Response& response) {
  Shape kept = response.shape;
  for (std::size_t axis = 0; axis < kept.size(); ++axis)
    kept[axis] = std::min(kept[axis], spectrum.shape[axis]);
  const Formula gains = table("response", kept, [&response, kept] {
    std::vector<std::complex<double>> bins(element_count(kept));
    copy_strided(kept, sizeof bins[0], response.bins.data(), row_major_strides(response.shape), bins.data(),
                 row_major_strides(kept));
    return Table(bins.begin(), bins.end());
  });

  Formula result = spectrum;
  result.steps += result.steps.empty() ? "multiply" : ", multiply";
  result.at = [=](Fragment& fragment, const Place& place) {
    Place bin = place;
    for (std::size_t axis = 0; axis < bin.size(); ++axis) {
      if (kept[axis] == 1) bin[axis] = 0;
    }
    return spectrum.at(fragment, place) * gains.at(fragment, bin);
  };
  return result;
}

}  // namespace

device::Program plan(const Problem& problem, Direction direction, const Limits& limits) {
  const Texture signal = texture_for(problem.signal_type(), problem.shape, limits);
  const Texture spectrum = texture_for(problem.spectrum_type(), problem.spectrum_shape, limits);
  const Texture& input = direction == Direction::forward ? signal : spectrum;

  Formula array = contents_of(input);
  if (problem.kind == Kind::complex) {
    array = forward(times_parameter(array, "sign", Part::imaginary), problem.axes, problem.shape, limits);
    array = times_parameter(array, "sign", Part::imaginary);
  } else if (problem.kind == Kind::real) {
    array = direction == Direction::forward ? forward(array, problem.axes, problem.shape, limits)
                                            : inverse(array, problem.axes, problem.shape, signal, limits);
  } else {
    for (const Index axis : problem.axes) {
      array = along(array, axis, limits,
                    [&](const Lines& lines) { return cosine_transform(lines, problem, direction); });
    }
  }
  device::Program program = record(input, times_parameter(array, "scale", Part::whole), limits);
  program.parameters = {"sign", "scale"};
  return program;
}

device::Program plan(const ConvolutionProblem& problem, const Response& response, const Limits& limits) {
  const Texture signal = texture_for(problem.type, problem.shape, limits);
  const Texture result = texture_for(problem.type, problem.result_shape, limits);
  std::vector<Index> sorted(problem.axes.begin(), problem.axes.end());
  std::ranges::sort(sorted);  // The period of the last axis is the one chosen for a real transform.
  const Axes axes(sorted);

  const Formula spectrum = forward(contents_of(signal), axes, problem.period, limits);
  return record(signal, inverse(filtered(spectrum, response), axes, problem.period, result, limits), limits);
}

}  // namespace argand::fft::raster
