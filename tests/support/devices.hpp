// Runs one suite on several devices.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "argand/device.hpp"
#include "argand/error.hpp"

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

/// A fixture whose parameter is a device's name. If ARGAND_TEST_DRIVER is set, a GPU's description must
/// contain it: that proves that Mesa's overrides took effect.
class OnDevice : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    static std::vector<Device> kept;  // Each test would otherwise start the driver again.
    const std::string driver = environment("ARGAND_TEST_DRIVER");
    try {
      device_ = kept.emplace_back(Device::open(GetParam()));
    } catch (const Error& error) {
      // No software driver is installed for CUDA, so only a run that names a driver must have it.
      if (is_cuda() && driver.empty()) GTEST_SKIP() << error.what();
      return skip_outside_ci(error.what());
    }
    if ((is_gl() || is_cuda()) && device_->description().find(driver) == std::string::npos) {
      skip_outside_ci("this run is for " + driver + ", but the driver is " + device_->description());
    }
  }

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] static bool is_gl() { return std::string_view(GetParam()).starts_with("gl"); }
  [[nodiscard]] static bool is_cuda() { return std::string_view(GetParam()).starts_with("cuda"); }

 private:
  std::optional<Device> device_;
};

inline auto gl_devices() { return testing::Values("gl:compute", "gl:float", "gl:rgba8"); }
inline auto raster_devices() { return testing::Values("gl:float", "gl:rgba8"); }
inline auto all_devices() { return testing::Values("cpu", "gl:compute", "gl:float", "gl:rgba8"); }

/// Names each instance of a test after its device, as "gl_float".
inline std::string device_label(const testing::TestParamInfo<const char*>& info) {
  std::string label = info.param;
  std::replace(label.begin(), label.end(), ':', '_');
  return label;
}

}  // namespace argand::test
