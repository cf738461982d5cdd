#include "cli/fft/transform.hpp"

#include <cmath>
#include <random>

#include "cli/shell/common.hpp"
#include "fft/problem.hpp"
#include "verify/exact_transform.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// `Signal` and `Spectrum` are the element types on the two sides of the transform.
template <class Signal, class Spectrum, class Real>
void execute(const fft::Plan<Real>& plan, bool inverse, const Dataset& input, Dataset& result) {
  if (inverse) {
    plan.inverse(input.span<Spectrum>(), result.span<Signal>());
  } else {
    plan.forward(input.span<Signal>(), result.span<Spectrum>());
  }
}

template <class Real>
Transformed transform_in(const Device& device, const Request& request, const Dataset& input, int calls) {
  using Complex = std::complex<Real>;
  Transformed outcome{Dataset(request.output_shape(), io::number_of<Real>, request.writes_complex())};
  Stopwatch stopwatch;
  const fft::Plan<Real> plan(device, request.options);
  outcome.plan_seconds = stopwatch.lap();
  for (int call = 0; call < calls; ++call) {
    if (request.options.kind == fft::Kind::complex) {
      execute<Complex, Complex>(plan, request.inverse, input, outcome.result);
    } else if (request.options.kind == fft::Kind::real) {
      execute<Real, Complex>(plan, request.inverse, input, outcome.result);
    } else {
      execute<Real, Real>(plan, request.inverse, input, outcome.result);
    }
    outcome.seconds = stopwatch.lap();
  }
  return outcome;
}

Dataset transform_in_long_double(const Request& request, const Dataset& input) {
  const std::vector<long double> exact = verify::exact_transform(
      request.options, request.inverse ? fft::Direction::inverse : fft::Direction::forward,
      input.span<double>());
  Dataset result(request.output_shape(), io::number_of<long double>, request.writes_complex());
  std::ranges::copy(exact, result.span<long double>().begin());
  return result;
}

Transformed in_higher_precision(const Request& request, const Dataset& input, int threads) {
  if (input.number() == io::number_of<float>) {
    return transform(Device::open("cpu", {.threads = threads}), request,
                     input.converted<double>(input.is_complex()));
  }
  Stopwatch stopwatch;
  return {.result = transform_in_long_double(request, input), .seconds = stopwatch.lap()};
}

template <class Real, class Wide>
Reference::Errors errors_of(const Dataset& result, const Dataset& reference) {
  const std::span<const Real> found = result.span<Real>();
  const std::span<const Wide> expected = reference.span<Wide>();
  const std::size_t parts = result.is_complex() ? 2 : 1;
  Wide total_error = 0;
  Wide total = 0;
  Wide largest = 0;
  for (std::size_t first = 0; first < found.size(); first += parts) {
    Wide error = 0;
    for (std::size_t i = first; i < first + parts; ++i) {
      error += (found[i] - expected[i]) * (found[i] - expected[i]);
      total += expected[i] * expected[i];
    }
    total_error += error;
    largest = std::max(largest, error);
  }
  if (std::isnan(total_error)) return {NAN, NAN};
  return {.relative = total_error == 0 ? 0 : static_cast<double>(std::sqrt(total_error / total)),
          .largest = static_cast<double>(std::sqrt(largest))};
}

}  // namespace

bool Request::is_complex_side(bool spectrum) const {
  return options.kind == fft::Kind::complex || (options.kind == fft::Kind::real && spectrum);
}

Shape Request::shape_of_side(bool spectrum) const {
  const fft::Problem problem(options, fft::Precision::f64);
  return spectrum ? problem.spectrum_shape : problem.shape;
}

template <class Real>
Dataset noise(const Request& request) {
  Dataset data(request.input_shape(), io::number_of<Real>, request.reads_complex());
  std::mt19937_64 generator;
  std::uniform_real_distribution<Real> uniform(-1, 1);
  for (Real& value : data.span<Real>()) value = uniform(generator);
  return data;
}

template Dataset noise<float>(const Request&);
template Dataset noise<double>(const Request&);

Transformed transform(const Device& device, const Request& request, const Dataset& input, int calls) {
  return input.number() == io::number_of<float> ? transform_in<float>(device, request, input, calls)
                                                : transform_in<double>(device, request, input, calls);
}

Reference::Reference(const Request& request, const Dataset& input, int threads)
    : reference_(in_higher_precision(request, input, threads)) {}

Reference::Errors Reference::compare(const Dataset& result) const {
  return result.number() == io::number_of<float> ? errors_of<float, double>(result, reference_.result)
                                                 : errors_of<double, long double>(result, reference_.result);
}

const char* Reference::precision() const {
  return reference_.result.number() == io::number_of<double> ? "f64" : "long double";
}

}  // namespace argand::cli
