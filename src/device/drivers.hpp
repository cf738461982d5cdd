// The table of drivers, and what follows from it: the names of devices, and the way to open each.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/entry_points.hpp"

namespace argand::device {

/// What `auto` assumes of a device before it has started the driver.
struct Estimate {
  /// The name to open. The device runs compute kernels.
  std::string_view device;
  /// Starting the driver and compiling the kernels.
  double start_seconds;
  /// Operations in a second.
  double f32_rate;
  double f64_rate;
  /// Bytes in a second, from and to pageable memory.
  double copy_rate;
  /// True if the driver would load a software device on a machine without a GPU, which is slow to find out.
  bool has_software_devices = false;
};

struct DriverRow {
  /// It also names the first GPU, or the best tier that opens.
  std::string_view name;
  /// Null if the build leaves the driver out.
  const EntryPoints* code;
  /// The CMake option that does so.
  std::string_view option{};
  /// True if NAME:N is the GPU with that number.
  bool is_numbered = false;
  /// The ways to use one GPU, by their full names. Each asks less of it than the one before.
  std::vector<std::string_view> tiers{};
  /// Without one, `auto` passes the driver over.
  std::optional<Estimate> estimate{};
};

/// In the order of listings.
std::span<const DriverRow> drivers();

/// Every name that `Device::open` takes, but for those with a number.
std::vector<std::string> device_names();

/// Those of them that stand for a best tier, and that `devices()` therefore does not list.
std::vector<std::string> best_tier_names();

/// The devices that a listing shows, present or not. A driver's name stands for its first GPU.
std::vector<std::string> listed_names();

/// The listing's entry for any name. If no tier opens, it is that of the last, whose reason says the most.
/// Throws `Error` for an unknown name.
DeviceInfo look_up(std::string_view name);

/// Throws `Error`: for an unknown name with the code `invalid_argument`, and otherwise with the bare reason.
std::shared_ptr<Backend> open_backend(std::string_view name, const DeviceOptions& options);

/// The driver behind a listed device that refuses to open; null if it does not start, or has no survey.
std::unique_ptr<Survey> survey_refused(std::string_view name);

/// False if the build leaves out the driver of that device.
bool is_built(std::string_view name);

/// For the public functions of a driver that is left out.
[[noreturn]] void fail_as_left_out(std::string_view name);

}  // namespace argand::device
