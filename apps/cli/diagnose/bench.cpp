// argand bench: one transform on every device, side by side.
#include <cmath>

#include "base/race.hpp"
#include "base/text.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "device/gpu_backend.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

constexpr double default_seconds = 0.3;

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

template <class Real>
auto preparer_for(const Request& request) {
  using Complex = std::complex<Real>;
  if (request.options.kind == fft::Kind::complex)
    return request.inverse ? prepare<Real, Complex, Complex, true> : prepare<Real, Complex, Complex, false>;
  if (request.options.kind == fft::Kind::real)
    return request.inverse ? prepare<Real, Complex, Real, true> : prepare<Real, Real, Complex, false>;
  return request.inverse ? prepare<Real, Real, Real, true> : prepare<Real, Real, Real, false>;
}

std::vector<Entrant> entrants_of(const Arguments& arguments) {
  std::vector<Entrant> entrants;
  if (const std::optional<std::string> names = arguments.text("--device")) {
    for (const std::string_view name : split(*names, ',')) entrants.push_back({std::string(name)});
    if (entrants.empty()) wrong_usage("--device needs at least one name");
  } else {
    for (const DeviceInfo& info : devices()) entrants.push_back({info.name});
  }
  return entrants;
}

/// Times the entrants, and prints the table or the JSON.
void report(const Arguments& arguments, const fft::Problem& problem, const std::vector<Entrant>& entrants,
            double seconds_each) {
  std::vector<Runner> runners;
  for (const Entrant& entrant : entrants)
    runners.insert(runners.end(), entrant.runners.begin(), entrant.runners.end());
  const std::vector<double> times = race(runners, seconds_each);

  constexpr std::string_view row = "{:<12}{:>10}{:>10}{:>13}{:>10}{:>10}{}\n";
  std::string table =
      fmt::format("{}{}\n\n", arguments.has("--inverse") ? "inverse " : "", problem.describe()) +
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
  json.add("precision", problem.precision == fft::Precision::f32 ? "f32" : "f64")
      .add("kind", name_of(problem.kind));
  json.add("inverse", arguments.has("--inverse")).add("axes", problem.axes).add("shape", problem.shape);
  print(arguments.has("--json") ? json.add("devices", std::move(objects)).text() : table);
}

template <class Real>
void run_in(const Arguments& arguments) {
  const double seconds_each = arguments.real("--seconds").value_or(default_seconds);
  if (!(seconds_each >= 0 && std::isfinite(seconds_each)))
    wrong_usage("--seconds must be 0 or more, not {}", seconds_each);
  const Request request =
      request_for_shape(arguments, arguments.integers("--shape").value_or(Shape{1024, 1024}));
  const fft::Problem problem(request.options, fft::precision_of<Real>);
  std::vector<Entrant> entrants = entrants_of(arguments);
  const Dataset input = noise<Real>(request);
  Dataset result(request.output_shape(), io::number_of<Real>, request.writes_complex());
  const Reference reference(request, input, thread_limit(arguments));
  for (Entrant& entrant : entrants) {
    try {
      const Device device = Device::open(entrant.name, {.threads = thread_limit(arguments)});
      entrant.name = device.name();
      entrant.is_software = device::Backend::of(device).is_software();
      preparer_for<Real>(request)(device, request, input, result, entrant);
      entrant.error = reference.compare(result).relative;
    } catch (const Error& error) {
      if (arguments.has("--device")) throw;
      entrant.reason = error.what();
    }
  }
  report(arguments, problem, entrants, seconds_each);
}

void run(const Arguments& arguments) {
  arguments.choice("--precision", {"f32", "f64"}) == 1 ? run_in<double>(arguments) : run_in<float>(arguments);
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Time one transform on every device, with its error",
          {{"--shape", "N,M", "Of the signal (default: 1024,1024)"},
           {"--axes", "A,B", "The axes to transform; the others form a batch (default: all)"},
           kind_option(),
           {"--inverse", "", "From the spectrum back to the signal"},
           {"--precision", "f32|f64", "Default: f32"},
           {"--device", "A,B", "Only these, of those that 'argand devices' lists (default: all)"},
           {"--seconds", "S", "How long each figure is measured (default: 0.3)"},
           threads_option()},
          run};
}

}  // namespace argand::cli
