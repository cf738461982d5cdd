// argand bench: one transform on every device, side by side.

#include "base/race.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "device/gpu_backend.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

const Defaulted<WholeNumbers> bench_shape_option{
    {shape_option.name, "N,M", "Of the signal (default: {default})"}, {1024, 1024}};
constexpr Option<Names> entrants_option{
    {device_option.name, "A,B", "Only these, of those that 'argand devices' lists (default: all)"}};
constexpr Defaulted<BoundedNumber> seconds_option{
    {"--seconds", "S", "How long each figure is measured (default: {default})"},
    0.3,
    {.lowest = 0, .rule = "must be {0} or more"}};

/// One device, made ready or not.
struct Entrant {
  std::string name;
  /// Why it takes no part; empty if it does.
  std::string reason{};
  bool is_software = false;
  double plan_seconds = 0;
  double error = 0;
  /// With the data on the device, and with the data in host memory.
  std::vector<Runner> runners{};
};

template <class Real, class In, class Out, bool Inverse>
void prepare(const Device& device, const Request& request, const Dataset& input, Dataset& result,
             Entrant& entrant) {
  Stopwatch stopwatch;
  const fft::Plan<Real> plan(device, request.options);
  entrant.plan_seconds = stopwatch.lap();
  const auto call = [plan](const Operand<const In>& from, const Operand<Out>& to) {
    if constexpr (Inverse) {
      plan.inverse(from, to);
    } else {
      plan.forward(from, to);
    }
  };
  const auto finish = [device] {
    if (device::GpuBackend* gpu = device::GpuBackend::of(device)) gpu->finish();
  };
  const std::span<const In> given = input.span<In>();
  const std::span<Out> found = result.span<Out>();
  const auto source = std::make_shared<Array<In>>(upload(device, View(given.data(), input.shape())));
  const auto target = std::make_shared<Array<Out>>(device, result.shape());
  call(*source, *target);
  target->read(View(found.data(), result.shape()));
  entrant.runners = {{[=] { call(*source, *target); }, finish}, {[=] { call(given, found); }}};
}

std::vector<Entrant> entrants_of(const Arguments& arguments) {
  std::vector<Entrant> entrants;
  if (const std::optional<std::vector<std::string>> names = arguments[entrants_option]) {
    for (const std::string& name : *names) entrants.push_back({name});
    if (entrants.empty()) wrong_usage("{} needs at least one name", entrants_option.name);
  } else {
    for (const DeviceInfo& info : devices()) entrants.push_back({info.name});
  }
  return entrants;
}

/// Times the entrants, and prints the table or the JSON.
void report_race(const Arguments& arguments, const fft::Problem& problem,
                 const std::vector<Entrant>& entrants, double seconds_each) {
  std::vector<Runner> runners;
  for (const Entrant& entrant : entrants)
    runners.insert(runners.end(), entrant.runners.begin(), entrant.runners.end());
  const std::vector<double> times = race(runners, seconds_each);

  constexpr std::string_view row = "{:<12}{:>10}{:>10}{:>13}{:>10}{:>10}{}\n";
  std::string table =
      fmt::format("{}{}\n\n", arguments[inverse_option] ? "inverse " : "", problem.describe()) +
      fmt::format(row, "Device", "Time", "GFLOPS", "With copies", "Planning", "Error", "");
  std::vector<Json> objects;
  auto time = times.begin();
  for (const Entrant& entrant : entrants) {
    Json& json = objects.emplace_back();
    json.add("name", entrant.name);
    if (!entrant.reason.empty()) {
      json.add("reason", entrant.reason);
      table += fmt::format("{:<12}{}\n", entrant.name, entrant.reason);
      continue;
    }
    const double seconds = *time++;
    const double with_copies = *time++;
    const double gflops = workload_of(problem).operations / seconds / 1e9;
    json.add("software", entrant.is_software).add("seconds", seconds).add("gflops", gflops);
    json.add("seconds_with_copies", with_copies).add("plan_seconds", entrant.plan_seconds);
    json.add("relative_error", entrant.error);
    table += fmt::format(row, entrant.name, duration(seconds), fmt::format("{:.2f}", gflops),
                         duration(with_copies), duration(entrant.plan_seconds),
                         fmt::format("{:.1e}", entrant.error), entrant.is_software ? "  (software)" : "");
  }
  Json json;
  json.add("precision", name_in(precision_names, problem.precision)).add("kind", name_of(problem.kind));
  json.add("inverse", arguments[inverse_option]).add("axes", problem.axes).add("shape", problem.shape);
  print(arguments[json_option] ? json.add("devices", objects).text() : table);
}

template <class Real>
void bench_in(const Arguments& arguments) {
  const double seconds_each = arguments[seconds_option];
  const Request request = request_for_shape(arguments, arguments[bench_shape_option]);
  const fft::Problem problem(request.options, fft::precision_of<Real>);
  std::vector<Entrant> entrants = entrants_of(arguments);
  const Dataset input = noise<Real>(request);
  Dataset result(request.output_shape(), io::number_of<Real>, request.writes_complex());
  const Reference reference(request, input, arguments[threads_option]);
  for (Entrant& entrant : entrants) {
    try {
      const Device device = Device::open(entrant.name, {.threads = arguments[threads_option]});
      entrant.name = device.name();
      entrant.is_software = device::Backend::of(device).is_software();
      with_element_types<Real>(request, [&]<class Signal, class Spectrum>(Signal, Spectrum) {
        (request.inverse ? prepare<Real, Spectrum, Signal, true>
                         : prepare<Real, Signal, Spectrum, false>)(device, request, input, result, entrant);
      });
      entrant.error = reference.compare(result).relative;
    } catch (const Error& error) {
      if (arguments.has(entrants_option)) throw;
      entrant.reason = error.what();
    }
  }
  report_race(arguments, problem, entrants, seconds_each);
}

void run_bench(const Arguments& arguments) {
  with_real_type(arguments[own_precision_option], [&]<class Real>(Real) { bench_in<Real>(arguments); });
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Time one transform on every device, with its error",
          {bench_shape_option, axes_option, kind_option, inverse_option, own_precision_option,
           entrants_option, seconds_option, threads_option},
          run_bench};
}

}  // namespace argand::cli
