// The measurements of `argand doctor`, and what each means for the user.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "argand/device.hpp"

namespace argand::cli {

struct Finding {
  enum class Status {
    ok,
    limit,  ///< argand works around it, or documents it.
    fault,  ///< Results on this device may be wrong.
  };

  /// A name that stays the same, for programs.
  std::string check;
  Status status;
  std::string measured;
  std::string meaning;
};

struct Examination {
  DeviceInfo device;
  /// None if the device is missing.
  std::vector<Finding> findings{};
};

struct ExaminationOptions {
  /// Tries every bit pattern of `ieee32` and `float24`, beside the samples.
  bool exhaustive = false;
  int threads = 0;
  /// Told how far a sweep has come, from 0 to 1.
  std::function<void(std::string_view task, double share)> progress;
};

/// It also measures the driver of a device that refuses to open, to show why.
Examination examine(const DeviceInfo& device, const ExaminationOptions& options);

}  // namespace argand::cli
