#include "cli/signal/picture_spectrum.hpp"

#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/signal/plane.hpp"
#include "cli/signal/series.hpp"
#include "signal/log_magnitude.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// The input as one complex channel.
Dataset plane_of(const Arguments& arguments, const Dataset& input) {
  const Shape& shape = input.shape();
  if (shape.size() == 2) return in_precision(working_precision(arguments, input), input, true);
  if (shape.size() != 3 || shape[2] > 4 || input.is_complex()) {
    fail(ErrorCode::unsupported, "an array of shape {} is neither a series nor a picture; try 'argand fft'",
         to_string(shape));
  }
  const fft::Precision precision = working_precision(arguments, input);
  return in_precision(precision, brightness_of(in_precision(precision, input, false)), true);
}

}  // namespace

void run_picture_spectrum(const Arguments& arguments, io::Input& input) {
  if (!arguments.has(output_option))
    wrong_usage("the spectrum of a picture needs a file; name one with {}, or give {} for a series",
                output_option.short_name, rate_option.name);
  io::Output output = open_output(arguments, io::formats_of({io::FileKind::picture, io::FileKind::array}));
  Dataset plane = plane_of(arguments, input.whole());
  require_finite(plane, input.name());
  const fft::Precision precision = working_precision(arguments, plane);
  if (arguments.has(window_option)) {
    with_real_type(precision, [&]<class Real>(Real) {
      signal::fade_edges(arguments[window_option], plane.span<std::complex<Real>>(), plane.shape()[1]);
    });
  }
  const Shape shape = requested_shape(arguments, plane.shape(), {0, 1});
  const Device device = open_device(arguments, workload_of({{.shape = shape}, precision}));
  const Transformed outcome =
      transform(device, {.options = {.shape = shape}}, std::move(plane).resized(shape));

  const bool phase = arguments[phase_option];
  const Measure measure = phase ? Measure::phase : Measure::decibels;
  Dataset values = centered(outcome.result, measure);
  if (output.medium() == io::Medium::picture) values = shaded(values, measure);
  output.write(values);
  Json json;
  json.add("device", device.name())
      .add("shape", shape)
      .add("seconds", outcome.seconds)
      .add("output", output.path());
  summarize(
      arguments, json,
      fmt::format("{}: centred {}, shape {}, on {} in {}", output.path(), phase ? "phase" : "log-magnitude",
                  to_string(shape), device.name(), duration(outcome.seconds)));
}

}  // namespace argand::cli
