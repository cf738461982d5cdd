#include "argand/device.hpp"

#include "base/error.hpp"
#include "device/drivers.hpp"

namespace argand {

Device Device::open(std::string_view name, const DeviceOptions& options) {
  try {
    return Device(device::open_backend(name, options));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::invalid_argument) throw;
    fail(ErrorCode::device_unavailable, "the device {} is not available: {}", name, error.what());
  }
}

std::string Device::name() const { return backend_->name(); }

std::string Device::description() const { return backend_->description(); }

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> listing;
  for (const std::string& name : device::listed_names()) listing.push_back(device::look_up(name));
  return listing;
}

}  // namespace argand
