// argand devices: every device, and why one is missing.
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"

namespace argand::cli {
namespace {

void run_devices(const Arguments& arguments) {
  std::vector<Json> objects;
  std::string table;
  for (const DeviceInfo& info : devices()) {
    objects.push_back(describe_device(info));
    const char* state = !info.available ? "missing" : info.software ? "software" : "ready";
    table +=
        fmt::format("{:<12}{:<10}{}\n", info.name, state, info.available ? info.description : info.reason);
  }
  print(arguments[json_option] ? Json().add("devices", objects).text() : table);
}

}  // namespace

Command devices_command() { return {"devices", "List the devices, and why one is missing", {}, run_devices}; }

}  // namespace argand::cli
