#include <fmt/core.h>

#include <map>

#include "argand/fft.hpp"
#include "base/race.hpp"
#include "report.hpp"
#include "textbook.hpp"

namespace argand::bench {
namespace {

using Complex = std::complex<float>;

/// For 2^20 points on llvmpipe.
const std::map<std::string, double> targets{{"gl:compute", 11}, {"gl:float", 2.5}, {"gl:rgba8", 0.5}};

constexpr double argand_bound = 3e-7;
/// A GPU's sines may have as few as 11 correct bits.
constexpr double textbook_bound = 1e-2;

struct Contender {
  fft::Plan<float> plan;
  Array<Complex> signal;
  Array<Complex> spectrum;
};

}  // namespace

void beside_textbook(const Settings& settings, Report& report) {
  const Index log_points = settings.log_points > 0 ? settings.log_points : 20;
  const Shape shape{Index{1} << log_points};
  const std::string job = fmt::format("complex 2^{}", log_points);
  const std::vector<Complex> signal = random_values<Complex>(shape[0]);
  std::vector<std::complex<double>> expected(signal.begin(), signal.end());
  fft::Plan<double>(Device::open("cpu"), {.shape = shape}).forward(expected, expected);

  const Device host = Device::open("gl:float");
  TextbookFft textbook(host, signal);
  const auto finish_on = [](const Device& gpu) {
    return [gpu] {
      if (device::GpuBackend* backend = device::GpuBackend::of(gpu)) backend->finish();
    };
  };
  std::vector<Runner> runners{{[&] { textbook.run(); }, finish_on(host)}};

  std::vector<Contender> contenders;
  const std::vector<std::string> tiers{"gl:compute", "gl:float", "gl:rgba8"};
  for (const std::string& name : settings.devices.empty() ? tiers : settings.devices) {
    try {
      const Device gpu = Device::open(name);
      contenders.push_back({{gpu, {.shape = shape}}, upload(gpu, View(signal, shape)), {gpu, shape}});
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_unavailable && error.code() != ErrorCode::unsupported) throw;
      report.skip(job, name, error.what());
    }
  }
  for (Contender& one : contenders)
    runners.push_back(
        {[&one] { one.plan.forward(one.signal, one.spectrum); }, finish_on(one.signal.device())});

  const std::vector<double> seconds = race(runners, settings.seconds);
  report.add({job, "textbook", seconds[0], relative_error(textbook.spectrum(), expected), textbook_bound});
  const bool has_targets = log_points == 20 && host.description().starts_with("llvmpipe");
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const std::string name = contenders[i].signal.device().name();
    const double target = has_targets && targets.contains(name) ? targets.at(name) : 0;
    report.add({job, name, seconds[i + 1], relative_error(download(contenders[i].spectrum), expected),
                argand_bound, compared(seconds[0] / seconds[i + 1], "textbook", target)});
  }
}

}  // namespace argand::bench
