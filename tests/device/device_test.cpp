#include "argand/device.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>

#include "base/os/shared_library.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand {
namespace {

using test::fails_with;

TEST(Devices, EachIsListedWithADescriptionOrAReason) {
  std::vector<std::string> names;
  for (const DeviceInfo& info : devices()) {
    if (!info.name.starts_with("cuda:")) names.push_back(info.name);
    EXPECT_EQ(info.description.empty(), !info.available) << info.name;
    EXPECT_EQ(info.reason.empty(), info.available) << info.name;
    if (info.available) {
      EXPECT_EQ(Device::open(info.name).name(), info.name == "cuda" ? "cuda:0" : info.name);
      EXPECT_TRUE(info.software || info.description.find("llvmpipe") == std::string::npos);
    } else {
      EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, info.reason, [&] { Device::open(info.name); }));
    }
  }
  EXPECT_EQ(names, (std::vector<std::string>{"cpu", "cuda", "gl:compute", "gl:float", "gl:rgba8"}));
}

TEST(Devices, AnUnknownNameIsNotTakenForAMissingDevice) {
  for (const char* name : {"", "gpu", "GL", "gl:", "gl:half", "cuda:", "cuda:-1", "cuda:x", "auto"}) {
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "the names are cpu, gl", [&] { Device::open(name); }))
        << name;
  }
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "cuda:999", [] { Device::open("cuda:999"); }));
}

TEST(SharedLibrary, NamesWhatIsMissing) {
  const auto code = ErrorCode::device_unavailable;
  EXPECT_TRUE(
      fails_with(code, "libargand-absent.so did not load", [] { os::SharedLibrary("libargand-absent.so"); }));
  const os::SharedLibrary math("libm.so.6");
  EXPECT_EQ(reinterpret_cast<double (*)(double)>(math.symbol("floor"))(2.5), 2);
  EXPECT_TRUE(fails_with(code, "no function absent", [&] { return math.symbol("absent"); }));
}

/// Lists the devices in a new process, whose environment has one variable changed.
void expect_listing_with(const char* variable, const std::string& value, const char* pattern) {
  const auto list = [] {
    for (const DeviceInfo& info : devices())
      std::cerr << info.name << (info.available ? " works" : ": ") << info.reason << ';';
    std::_Exit(0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const std::string before = test::environment(variable);
  setenv(variable, value.c_str(), 1);
  EXPECT_EXIT(list(), testing::ExitedWithCode(0), pattern);
  before.empty() ? unsetenv(variable) : setenv(variable, before.c_str(), 1);
}

TEST(Devices, TheCpuWorksWhereEglDoesNotLoad) {
  const std::filesystem::path folder = testing::TempDir() + "argand-without-egl";
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "libEGL.so.1") << "not a library";
  expect_listing_with("LD_LIBRARY_PATH", folder.string() + ":" + test::environment("LD_LIBRARY_PATH"),
                      "cpu works;.*gl:float: libEGL.so.1 did not load.*gl:rgba8: libEGL");
  std::filesystem::remove_all(folder);
}

TEST(Devices, EglWithoutADriverSaysWhatToInstall) {
  try {
    os::SharedLibrary("libEGL.so.1");
  } catch (const Error& error) {
    return test::skip_outside_ci(error.what());
  }
  expect_listing_with("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json",
                      "cpu works;.*gl:rgba8: EGL found no driver");
}

}  // namespace
}  // namespace argand
