#include "cli/shell/device.hpp"

#include <cstdlib>

#include "argand/fft.hpp"
#include "cli/shell/console.hpp"
#include "device/drivers.hpp"

namespace argand::cli {

Parameter device_parameter() {
  std::vector<std::string> names = device::best_tier_names();
  names.emplace_back("or auto");
  return worded(device_option,
                fmt::format("One that 'argand devices' lists, {} (default: $ARGAND_DEVICE, or auto)",
                            joined(names, ", ")));
}

std::string device_name(const Arguments& arguments) {
  const char* variable = std::getenv("ARGAND_DEVICE");
  return arguments[device_option].value_or(variable != nullptr && *variable != 0 ? variable : "auto");
}

Device open_device(const Arguments& arguments, const Workload& workload) {
  const std::string name = device_name(arguments);
  if (const std::string warning = fft::profile_warning(); !warning.empty()) note(arguments, warning);
  const DeviceOptions options{.threads = arguments[threads_option]};
  return name == "auto" ? fastest_device(workload, options) : Device::open(name, options);
}

Json describe_device(const DeviceInfo& info) {
  Json json;
  json.add("name", info.name).add("available", info.available).add("software", info.software);
  json.add("description", info.description).add("reason", info.reason);
  return json;
}

}  // namespace argand::cli
