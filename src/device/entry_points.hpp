// What the folder of a driver gives to the table in drivers.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "device/backend.hpp"

namespace argand::device {

/// One of a driver's devices, as its name tells.
struct Choice {
  /// The full name of a tier, such as "gl:float", if the driver has tiers.
  std::string_view tier{};
  /// The N of "cuda:N", if it numbers its GPUs.
  int number = 0;
};

/// Each function throws `Error` with the bare reason, to which the table adds the device's name.
struct EntryPoints {
  std::shared_ptr<Backend> (*open)(const Choice& choice, const DeviceOptions& options);
  /// How many GPUs there are, if the driver numbers them.
  int (*count)() = nullptr;
  /// Starts the driver behind a device that refuses to open, so that `argand doctor` can show why. Either the
  /// function or its result may be null.
  std::unique_ptr<Survey> (*survey_refused)(const Choice& choice) = nullptr;
};

}  // namespace argand::device
