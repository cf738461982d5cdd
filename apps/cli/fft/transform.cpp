#include "cli/fft/transform.hpp"

#include "cli/shell/stopwatch.hpp"
#include "device/limits.hpp"
#include "fft/problem.hpp"
#include "verify/exact_transform.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

template <class Real>
Transformed transform_in(const Device& device, const Request& request, const Dataset& input, int calls) {
  Transformed outcome{Dataset(request.output_shape(), io::number_of<Real>, request.writes_complex())};
  Stopwatch stopwatch;
  const fft::Plan<Real> plan(device, request.options);
  outcome.plan_seconds = stopwatch.lap();
  with_element_types<Real>(request, [&]<class Signal, class Spectrum>(Signal, Spectrum) {
    for (int call = 0; call < calls; ++call) {
      stopwatch.lap();
      if (request.inverse) {
        plan.inverse(input.span<Spectrum>(), outcome.result.span<Signal>());
      } else {
        plan.forward(input.span<Signal>(), outcome.result.span<Spectrum>());
      }
      outcome.seconds = stopwatch.lap();
    }
  });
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

}  // namespace

bool Request::is_complex_side(bool spectrum) const {
  // The types depend on the kind alone, and the shape may be yet to be settled.
  const fft::Problem problem({.shape = {2}, .kind = options.kind}, fft::Precision::f64);
  return device::is_complex(spectrum ? problem.spectrum_type() : problem.signal_type());
}

Shape Request::shape_of_side(bool spectrum) const {
  const fft::Problem problem(options, fft::Precision::f64);
  return spectrum ? problem.spectrum_shape : problem.shape;
}

template <class Real>
Dataset noise(const Request& request) {
  Dataset data(request.input_shape(), io::number_of<Real>, request.reads_complex());
  verify::fill_with_noise(data.span<Real>());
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

verify::Errors Reference::compare(const Dataset& result) const {
  const Dataset& expected = reference_.result;
  return result.number() == io::number_of<float>
             ? verify::errors_of(result.span<float>(), expected.span<double>(), result.is_complex())
             : verify::errors_of(result.span<double>(), expected.span<long double>(), result.is_complex());
}

const char* Reference::precision() const {
  return reference_.result.number() == io::number_of<double> ? "f64" : "long double";
}

}  // namespace argand::cli
