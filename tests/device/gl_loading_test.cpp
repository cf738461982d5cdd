// What the listing says where OpenGL is not installed.
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "base/os/shared_library.hpp"
#include "support/devices.hpp"

namespace argand {
namespace {

/// Lists the devices in a new process, whose environment has one variable changed.
void expect_listing_with(const char* variable, const std::string& value, const char* pattern) {
  const auto list = [] {
    for (const DeviceInfo& info : devices())
      std::fprintf(stderr, "%s%s%s;", info.name.c_str(), info.available ? " works" : ": ",
                   info.reason.c_str());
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
