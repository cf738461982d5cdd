// Runs one suite on several devices.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "argand/device.hpp"
#include "argand/error.hpp"
#include "device/drivers.hpp"

namespace argand::test {

/// The environment variable's value; empty if it is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// For a fixture's `SetUp`: skips the test with the reason, or fails it where CI=true.
inline void skip_outside_ci(const std::string& reason) {
  if (environment("CI") == "true") FAIL() << reason;
  GTEST_SKIP() << reason;
}

/// Each test would otherwise start the driver again. They are closed before the process exits, when argand no
/// longer calls a driver, and the leak check would find what they hold.
struct KeptDevices : testing::Environment {
  void TearDown() override { all.clear(); }

  std::vector<Device> all;
};

inline KeptDevices* const kept_devices =
    static_cast<KeptDevices*>(testing::AddGlobalTestEnvironment(new KeptDevices));

/// A fixture that opens a device. If ARGAND_TEST_DRIVER is set, a GPU's description must
/// contain it: that proves that Mesa's overrides took effect.
class WithDevice : public testing::Test {
 protected:
  void open(const std::string& name) {
    name_ = name;
    if (!device::is_built(name)) GTEST_SKIP() << "this build leaves out " << name;
    const std::string driver = environment("ARGAND_TEST_DRIVER");
    try {
      device_ = kept_devices->all.emplace_back(Device::open(name));
    } catch (const Error& error) {
      // No software driver is installed for CUDA, so only a run that names a driver must have it.
      if (is_cuda() && driver.empty()) GTEST_SKIP() << error.what();
      return skip_outside_ci(error.what());
    }
    if (name != "cpu" && device_->description().find(driver) == std::string::npos) {
      skip_outside_ci("this run is for " + driver + ", but the driver is " + device_->description());
    }
  }

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] bool is_gl() const { return name_.starts_with("gl"); }
  [[nodiscard]] bool is_cuda() const { return name_.starts_with("cuda"); }

 private:
  std::string name_;
  std::optional<Device> device_;
};

/// The same, with the device's name as its parameter.
class OnDevice : public WithDevice, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override { open(GetParam()); }
};

/// Each tier and each driver's first GPU, of the drivers in this build.
inline std::vector<std::string> built_devices() {
  const std::vector<std::string> repeats = device::best_tier_names();
  std::vector<std::string> names = device::device_names();
  std::erase_if(names, [&](const std::string& name) {
    return !device::is_built(name) || std::count(repeats.begin(), repeats.end(), name) > 0;
  });
  return names;
}

inline auto gl_devices() { return testing::Values("gl:compute", "gl:float", "gl:rgba8"); }
inline auto raster_devices() { return testing::Values("gl:float", "gl:rgba8"); }
inline auto all_devices() { return testing::Values("cpu", "gl:compute", "gl:float", "gl:rgba8", "vulkan"); }

/// Names each instance of a test after its device, as "gl_float".
inline std::string device_label(const testing::TestParamInfo<const char*>& info) {
  std::string label = info.param;
  std::replace(label.begin(), label.end(), ':', '_');
  return label;
}

}  // namespace argand::test
