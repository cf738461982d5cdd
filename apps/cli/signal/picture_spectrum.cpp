#include "cli/signal/picture_spectrum.hpp"

#include <numbers>

#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/signal/log_magnitude.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// The input as one complex channel.
Dataset plane_of(const Arguments& arguments, const Dataset& input) {
  const Shape& shape = input.shape();
  if (shape.size() == 2) return in_working_precision(arguments, input, true);
  if (shape.size() != 3 || shape[2] > 4 || input.is_complex()) {
    fail(ErrorCode::unsupported, "an array of shape {} is neither a series nor a picture; try 'argand fft'",
         to_string(shape));
  }
  return in_working_precision(arguments, brightness(in_working_precision(arguments, input, false)), true);
}

/// Fading the edges removes the cross that their jumps put through the spectrum.
void apply_window(const std::string& name, Dataset& plane) {
  const std::vector<double> across = signal::window(name, plane.shape()[1]);
  io::with_reals(plane, [&]<class Real>(std::span<Real> parts) {
    auto part = parts.begin();
    for (const double down : signal::window(name, plane.shape()[0])) {
      for (std::size_t i = 0; i < 2 * across.size(); ++i) *part++ *= static_cast<Real>(down * across[i / 2]);
    }
  });
}

/// Black for −π, and white for π.
Dataset shade_phase(const Dataset& radians) {
  Dataset greys = radians.converted<float>(false);
  for (float& value : greys.span<float>()) value = 0.5F + value / (2 * std::numbers::pi_v<float>);
  return greys;
}

}  // namespace

void run_picture_spectrum(const Arguments& arguments, io::Input& input) {
  if (!arguments.has("--output"))
    wrong_usage("the spectrum of a picture needs a file; name one with -o, or give --rate for a series");
  io::Output output = open_output(arguments, io::formats_of({io::FileKind::picture, io::FileKind::array}));
  Dataset plane = plane_of(arguments, input.whole());
  require_finite(plane, input.name());
  if (const std::optional<std::string> name = arguments.text("--window")) apply_window(*name, plane);
  const Shape shape = requested_shape(arguments, plane.shape(), {0, 1});
  const auto precision = plane.number() == io::number_of<float> ? fft::Precision::f32 : fft::Precision::f64;
  const Device device = open_device(arguments, workload_of({{.shape = shape}, precision}));
  const Transformed outcome =
      transform(device, {.options = {.shape = shape}}, std::move(plane).resized(shape));

  const bool phase = arguments.has("--phase");
  Dataset values = phase ? centered_phase(outcome.result) : centered_decibels(outcome.result);
  if (output.medium() == io::Medium::picture) values = phase ? shade_phase(values) : shade(values);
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
