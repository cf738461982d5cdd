// argand tour: a Julia set, its transform on every device, and both side by side.
#include "argand/fractal.hpp"
#include "base/layout.hpp"
#include "cli/fft/transform.hpp"
#include "cli/imaging/plane.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/stopwatch.hpp"
#include "io/values.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// A million points: enough to time, and quick even on a software driver.
constexpr Index tour_side = 1024;

Dataset as_floats(const fractal::Picture& picture) {
  Dataset samples = io::dataset_of(picture.rgb16().data(), {picture.height(), picture.width(), 3});
  samples.medium = io::Medium::picture;
  samples.full_scale = 65535;
  return samples.converted<float>(false);
}

/// A colour picture on the left and a grey one on the right, both of floats.
Dataset side_by_side(Dataset colour, const Dataset& grey) {
  Dataset both = std::move(colour).resized({tour_side, 2 * tour_side, 3});
  copy_strided({tour_side, tour_side, 3}, sizeof(float), grey.span<float>().data(), {tour_side, 1, 0},
               &both.span<float>()[3 * tour_side], row_major_strides(both.shape()));
  return both;
}

void run_tour(const Arguments& arguments) {
  io::Output output = open_output(arguments, io::formats_of({io::FileKind::picture}));
  const int threads = arguments[threads_option];
  const auto say = [&](const std::string& text) {
    if (!arguments[json_option] && !arguments[quiet_option]) print(text);
  };

  const Device cpu = Device::open("cpu", {.threads = threads});
  const fractal::Scene scene{.radius = 0.9, .width = tour_side, .height = tour_side};
  Stopwatch stopwatch;
  Dataset picture = as_floats(fractal::colorize(fractal::render(cpu, scene), {}, {.threads = threads}));
  say(fmt::format("Drew the Julia set of {}, {}x{}, in {}.\n", scene.formula.constant->text(), tour_side,
                  tour_side, duration(stopwatch.lap())));

  const Request request{.options = {.shape = {tour_side, tour_side}}};
  const Dataset signal = brightness_of(picture).converted<float>(true);
  const Reference reference(request, signal, threads);
  say("Its Fourier transform in f32 on each device, with the relative L2 error against f64:\n\n");
  constexpr std::string_view row = "  {:<10} {:>9} {:>10} {:>8}  {}\n";
  say(fmt::format(row, "device", "plan", "transform", "error", "hardware, or why not"));
  std::vector<Json> objects;
  for (const DeviceInfo& info : devices()) {
    Json& json = objects.emplace_back().add("name", info.name);
    try {
      if (!info.available) throw Error(ErrorCode::device_unavailable, info.reason);
      const Device device = Device::open(info.name, {.threads = threads});
      // Drivers finish compiling during the first call, so the second gives the time.
      const Transformed outcome = transform(device, request, signal, 2);
      const double error = reference.compare(outcome.result).relative;
      json.add("plan_seconds", outcome.plan_seconds)
          .add("seconds", outcome.seconds)
          .add("relative_error", error);
      say(fmt::format(row, info.name, duration(outcome.plan_seconds), duration(outcome.seconds),
                      fmt::format("{:.1e}", error), device.description()));
    } catch (const Error& error) {
      json.add("reason", error.what());
      say(fmt::format(row, info.name, "-", "-", "-", error.what()));
    }
  }
  say("\n");

  const Dataset decibels = centered(transform(cpu, request, signal).result, Measure::decibels);
  output.write(side_by_side(std::move(picture), shaded(decibels, Measure::decibels)));
  summarize(arguments, Json().add("devices", objects).add("output", output.path()),
            fmt::format("{} shows the picture beside its spectrum.", output.path()));
}

}  // namespace

Command tour_command() {
  return {"tour",
          "Draw a Julia set, and transform it on every device",
          {worded(output_option, fmt::format("A {} file for the picture and its spectrum",
                                             endings_of({io::FileKind::picture}))),
           threads_option},
          run_tour};
}

}  // namespace argand::cli
