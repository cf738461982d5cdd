#include "argand/device.hpp"

#include "base/error.hpp"
#include "device/cpu/backend.hpp"
#include "device/gl/open.hpp"

namespace argand {
namespace {

using device::gl::Tier;

bool names_cuda(std::string_view name) {
  constexpr std::string_view numbered = "cuda:";
  return name == "cuda" || (name.starts_with(numbered) && name.size() > numbered.size() &&
                            name.find_first_not_of("0123456789", numbered.size()) == std::string_view::npos);
}

std::shared_ptr<device::Backend> open_best_gl() {
  for (const Tier tier : {Tier::compute, Tier::float_textures}) {
    try {
      return device::gl::open(tier);
    } catch (const Error&) {
      // The next tier asks less.
    }
  }
  return device::gl::open(Tier::rgba8);  // It asks the least, so its reason for failing says the most.
}

/// The message of an `Error` is the bare reason.
std::shared_ptr<device::Backend> open_backend(std::string_view name, const DeviceOptions& options) {
  if (name == "cpu") return std::make_shared<device::CpuBackend>(options);
  if (name == "gl") return open_best_gl();
  if (name == "gl:float") return device::gl::open(Tier::float_textures);
  if (name == "gl:rgba8") return device::gl::open(Tier::rgba8);
  if (name == "gl:compute") return device::gl::open(Tier::compute);
  if (names_cuda(name)) fail(ErrorCode::device_unavailable, "this version of argand has no CUDA engine");
  fail(
      ErrorCode::invalid_argument,
      "there is no device named '{}'; the names are cpu, gl, gl:compute, gl:float, gl:rgba8, cuda and cuda:N",
      name);
}

}  // namespace

Device Device::open(std::string_view name, const DeviceOptions& options) {
  try {
    return Device(open_backend(name, options));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::invalid_argument) throw;
    fail(ErrorCode::device_unavailable, "the device {} is not available: {}", name, error.what());
  }
}

std::string Device::name() const { return backend_->name(); }

std::string Device::description() const { return backend_->description(); }

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> listing;
  for (const char* name : {"cpu", "cuda", "gl:compute", "gl:float", "gl:rgba8"}) {
    DeviceInfo& info = listing.emplace_back();
    info.name = name;
    try {
      const std::shared_ptr<device::Backend> backend = open_backend(name, {});
      info.available = true;
      info.software = backend->is_software();
      info.description = backend->description();
    } catch (const Error& error) {
      info.reason = error.what();
    }
  }
  return listing;
}

}  // namespace argand
