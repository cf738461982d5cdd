#include <fmt/core.h>

#include <span>

#include "argand/device.hpp"
#include "base/text.hpp"
#include "report.hpp"

namespace argand::bench {
namespace {

constexpr const char* usage = R"(Usage: argand_bench_gpu devices|textbook|cufft [OPTION...]

  devices            List the devices
  textbook           One long transform on each OpenGL tier, beside the textbook's radix-2 shaders
  cufft              Transforms and convolutions on CUDA, beside cuFFT and a copy on the device

  --devices A,B      Only these (default: the three OpenGL tiers, or cuda). For cufft, the first is CUDA's
  --cases PATTERN    Only the cases of cufft whose names match this regular expression
  --log-points N     2^N points in each call, from 2 to 28 (default: 20 for textbook, 24 for cufft)
  --seconds S        The time for each contender of each case (default: 0.3)
  --tabs             Separate the columns with tabs

Each row has the median time of a call, with the data on the device, and the relative L2 error against f64 on
the CPU. The exit status is 1 if an output is wrong.
)";

std::optional<Settings> parse(std::span<char*> words) {
  Settings settings;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view option = words[i];
    const std::string_view value = option != "--tabs" && i + 1 < words.size() ? words[++i] : "";
    const Index whole = parse_integer(value).value_or(0);
    if (option == "--tabs") {
      settings.tabs = true;
    } else if (option == "--devices" && !value.empty()) {
      for (const std::string_view name : split(value, ',')) settings.devices.emplace_back(name);
    } else if (option == "--cases" && !value.empty()) {
      settings.cases = value;
    } else if (option == "--log-points" && whole >= 2 && whole <= 28) {
      settings.log_points = whole;
    } else if (option == "--seconds" && parse_real(value).value_or(-1) >= 0) {
      settings.seconds = *parse_real(value);
    } else {
      return std::nullopt;
    }
  }
  return settings;
}

int run(std::span<char*> words) {
  const std::string_view mode = words.empty() ? "" : words[0];
  const std::optional<Settings> settings = words.empty() ? std::nullopt : parse(words.subspan(1));
  if (!settings || (mode != "devices" && mode != "textbook" && mode != "cufft")) {
    fmt::print(mode == "--help" ? stdout : stderr, "{}", usage);
    return mode == "--help" ? 0 : 2;
  }
  Report report(*settings);
  if (mode == "textbook") beside_textbook(*settings, report);
  if (mode == "cufft") beside_cufft(*settings, report);
  for (const DeviceInfo& info : mode == "devices" ? devices() : std::vector<DeviceInfo>{}) {
    const char* state = !info.available ? "missing" : info.software ? "software" : "ready";
    fmt::print("{}\t{}\t{}\n", info.name, state, info.available ? info.description : info.reason);
  }
  return report.is_sound() ? 0 : 1;
}

}  // namespace
}  // namespace argand::bench

int main(int argc, char** argv) {
  try {
    return argand::bench::run(std::span(argv, argc).subspan(1));
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
