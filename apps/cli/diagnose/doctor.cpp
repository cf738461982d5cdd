// argand doctor: measures each device instead of trusting it.

#include "cli/diagnose/examination.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "device/drivers.hpp"

namespace argand::cli {
namespace {

constexpr Flag exhaustive_option{"--exhaustive",
                                 "Try all 2^32 bit patterns in ieee32 and float24; this takes minutes"};

std::string_view status_name(Finding::Status status) {
  switch (status) {
    case Finding::Status::ok:
      return "ok";
    case Finding::Status::limit:
      return "limit";
    case Finding::Status::fault:
      return "fault";
  }
  __builtin_unreachable();
}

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
    const std::string_view status =
        finding.status == Finding::Status::fault ? "FAULT" : status_name(finding.status);
    text += fmt::format("  {:<7}{:<16}{}\n{:25}{}\n", status, finding.check, finding.measured, "",
                        finding.meaning);
  }
  return text + "\n";
}

Json to_json(const Examination& examination) {
  std::vector<Json> findings;
  for (const Finding& finding : examination.findings) {
    Json& json = findings.emplace_back().add("check", finding.check);
    json.add("status", status_name(finding.status));
    json.add("measured", finding.measured).add("meaning", finding.meaning);
  }
  Json json = describe_device(examination.device);
  json.add("findings", findings);
  return json;
}

void run_doctor(const Arguments& arguments) {
  const ExaminationOptions options{
      .exhaustive = arguments[exhaustive_option],
      .threads = arguments[threads_option],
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
    if (!arguments[json_option]) print(to_text(examination));
  }
  if (arguments[json_option] || faults == 0) {
    summarize(arguments, Json().add("devices", objects).add("faults", faults), "No faults found.");
  }
  if (faults > 0) fail(ErrorCode::device_failure, "{} of the checks found a fault", faults);
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Measure what each device really computes",
          {worded(device_option, "Only this one (default: $ARGAND_DEVICE, or all)"), exhaustive_option,
           threads_option},
          run_doctor};
}

}  // namespace argand::cli
