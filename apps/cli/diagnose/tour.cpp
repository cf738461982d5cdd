// argand tour: a Julia set, its transform on every device, and both side by side.
#include "cli/fft/transform.hpp"
#include "cli/fractal/data.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "cli/signal/log_magnitude.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// A million points: enough to time, and quick even on a software driver.
constexpr Index side = 1024;

/// A colour picture on the left and a grey one on the right, both of floats.
Dataset side_by_side(Dataset colour, const Dataset& grey) {
  Dataset both = std::move(colour).resized({side, 2 * side, 3});
  for (Index pixel = 0; pixel < side * side; ++pixel) {
    std::fill_n(&both.span<float>()[3 * (pixel + (pixel / side + 1) * side)], 3, grey.span<float>()[pixel]);
  }
  return both;
}

void run(const Arguments& arguments) {
  io::Output output = open_output(arguments, io::formats_of({io::FileKind::picture}));
  const int threads = thread_limit(arguments);
  const auto say = [&](const std::string& text) {
    if (!arguments.has("--json") && !arguments.has("--quiet")) print(text);
  };

  const Device cpu = Device::open("cpu", {.threads = threads});
  const fractal::Scene scene{.radius = 0.9, .width = side, .height = side};
  Stopwatch stopwatch;
  Dataset picture = to_dataset(fractal::colorize(fractal::render(cpu, scene), {}, {.threads = threads}))
                        .converted<float>(false);
  say(fmt::format("Drew the Julia set of {}, {}x{}, in {}.\n", scene.formula.constant->text(), side, side,
                  duration(stopwatch.lap())));

  const Request request{.options = {.shape = {side, side}}};
  const Dataset signal = brightness(picture).converted<float>(true);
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

  output.write(
      side_by_side(std::move(picture), shade(centered_decibels(transform(cpu, request, signal).result))));
  summarize(arguments, Json().add("devices", std::move(objects)).add("output", output.path()),
            fmt::format("{} shows the picture beside its spectrum.", output.path()));
}

}  // namespace

Command tour_command() {
  return {"tour",
          "Draw a Julia set, and transform it on every device",
          {output_option("A .png or .jpg file for the picture and its spectrum"), threads_option()},
          run};
}

}  // namespace argand::cli
