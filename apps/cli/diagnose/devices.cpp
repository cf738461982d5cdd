// argand devices: every device, and why one is missing.
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"

namespace argand::cli {
namespace {

void run(const Arguments& arguments) {
  std::vector<Json> objects;
  std::string table;
  for (const DeviceInfo& info : devices()) {
    objects.push_back(describe_device(info));
    const char* state = !info.available ? "missing" : info.software ? "software" : "ready";
    table +=
        fmt::format("{:<12}{:<10}{}\n", info.name, state, info.available ? info.description : info.reason);
  }
  print(arguments.has("--json") ? Json().add("devices", std::move(objects)).text() : table);
}

}  // namespace

Command devices_command() { return {"devices", "List the devices, and why one is missing", {}, run}; }

}  // namespace argand::cli
