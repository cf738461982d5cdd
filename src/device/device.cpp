#include "argand/device.hpp"

#include "base/error.hpp"
#include "device/cpu/backend.hpp"

namespace argand {

Device Device::open(std::string_view name, const DeviceOptions& options) {
  if (name == "cpu") return Device(std::make_shared<device::CpuBackend>(options));
  fail(ErrorCode::invalid_argument, "there is no device named '{}'", name);
}

std::string Device::name() const { return backend_->name(); }

std::string Device::description() const { return backend_->description(); }

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> listing;
  for (const char* name : {"cpu"}) {
    DeviceInfo& info = listing.emplace_back();
    info.name = name;
    try {
      const Device device = Device::open(name);
      info.available = true;
      info.software = device::Backend::of(device).is_software();
      info.description = device.description();
    } catch (const Error& error) {
      info.reason = error.what();
    }
  }
  return listing;
}

}  // namespace argand
