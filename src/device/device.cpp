#include "argand/device.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "device/cpu/backend.hpp"
#include "device/cuda/context.hpp"
#include "device/cuda/open.hpp"
#include "device/gl/context/open.hpp"

namespace argand {
namespace {

using device::gl::Tier;

/// The N of "cuda:N".
std::optional<int> cuda_ordinal(std::string_view name) {
  constexpr std::string_view numbered = "cuda:";
  if (name == "cuda") return 0;
  if (!name.starts_with(numbered) ||
      name.find_first_not_of("0123456789", numbered.size()) != std::string_view::npos)
    return std::nullopt;
  const std::optional<Index> number = parse_integer(name.substr(numbered.size()));
  return number && std::in_range<int>(*number) ? std::optional<int>(*number) : std::nullopt;
}

/// "cuda" stands for the first GPU, present or not.
std::vector<std::string> device_names() {
  std::vector<std::string> names{"cpu", "cuda"};
  try {
    for (int ordinal = 1; ordinal < device::cuda::gpu_count(); ++ordinal)
      names.push_back(fmt::format("cuda:{}", ordinal));
  } catch (const Error&) {
    // Opening "cuda" gives the reason.
  }
  names.insert(names.end(), {"gl:compute", "gl:float", "gl:rgba8"});
  return names;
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
  if (const std::optional<int> ordinal = cuda_ordinal(name)) return device::cuda::open(*ordinal);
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
  for (const std::string& name : device_names()) {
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
