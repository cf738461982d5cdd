// argand doctor: measures each device instead of trusting it.
#include <array>

#include "cli/diagnose/examination.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "device/drivers.hpp"

namespace argand::cli {
namespace {

constexpr std::array<const char*, 3> status_names{"ok", "limit", "fault"};

/// All, or the one that is named.
std::vector<DeviceInfo> chosen_devices(const Arguments& arguments) {
  const std::string name = device_name(arguments);
  return name == "auto" ? devices() : std::vector{device::look_up(name)};
}

std::string to_text(const Examination& examination) {
  const DeviceInfo& device = examination.device;
  if (examination.findings.empty())
    return fmt::format("{}: missing, since {}\n\n", device.name, device.reason);
  std::string text = fmt::format("{}: {}{}\n", device.name, device.description,
                                 device.software ? " (software, no GPU)" : "");
  for (const Finding& finding : examination.findings) {
    const char* status =
        finding.status == Finding::Status::fault ? "FAULT" : status_names[static_cast<int>(finding.status)];
    text += fmt::format("  {:<7}{:<16}{}\n{:25}{}\n", status, finding.check, finding.measured, "",
                        finding.meaning);
  }
  return text + "\n";
}

Json to_json(const Examination& examination) {
  std::vector<Json> findings;
  for (const Finding& finding : examination.findings) {
    Json& json = findings.emplace_back().add("check", finding.check);
    json.add("status", status_names[static_cast<int>(finding.status)]);
    json.add("measured", finding.measured).add("meaning", finding.meaning);
  }
  Json json = describe_device(examination.device);
  json.add("findings", std::move(findings));
  return json;
}

void run(const Arguments& arguments) {
  const ExaminationOptions options{
      .exhaustive = arguments.has("--exhaustive"),
      .threads = thread_limit(arguments),
      .progress = [&](std::string_view task, double share) { show_progress(arguments, task, share); }};
  const std::vector<DeviceInfo> chosen = chosen_devices(arguments);
  std::vector<Json> objects;
  Index faults = 0;
  for (const DeviceInfo& device : chosen) {
    const Examination examination = examine(device, options);
    if (examination.findings.empty() && chosen.size() == 1) {
      fail(ErrorCode::device_unavailable, "the device {} is not available: {}", device.name, device.reason);
    }
    faults += std::ranges::count(examination.findings, Finding::Status::fault, &Finding::status);
    objects.push_back(to_json(examination));
    if (!arguments.has("--json")) print(to_text(examination));
  }
  if (arguments.has("--json") || faults == 0) {
    summarize(arguments, Json().add("devices", std::move(objects)).add("faults", faults), "No faults found.");
  }
  if (faults > 0) fail(ErrorCode::device_failure, "{} of the checks found a fault", faults);
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Measure what each device really computes",
          {{"--device", "NAME", "Only this one (default: $ARGAND_DEVICE, or all)"},
           {"--exhaustive", "", "Try all 2^32 bit patterns in ieee32 and float24; this takes minutes"},
           threads_option()},
          run};
}

}  // namespace argand::cli
