// This program is linked as a build without GPU drivers is.
#include "argand/cuda.hpp"
#include "argand/detail/workload.hpp"
#include "argand/gl.hpp"
#include "argand/vulkan.hpp"
#include "device/drivers.hpp"
#include "device/survey.hpp"
#include "support/errors.hpp"

namespace argand {
namespace {

template <class Action>
testing::AssertionResult asks_for(std::string_view option, const Action& action) {
  const std::string words =
      "this build leaves it out; configure argand with -D" + std::string(option) + "=ON";
  return test::fails_with(ErrorCode::device_unavailable, words, action);
}

TEST(LeftOut, EachNameOfADriverSaysWhichOptionBuildsIt) {
  for (const char* name : {"cuda", "cuda:0", "cuda:7"})
    EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { Device::open(name); })) << name;
  for (const char* name : {"gl", "gl:compute", "gl:float", "gl:rgba8"})
    EXPECT_TRUE(asks_for("ARGAND_WITH_OPENGL", [&] { Device::open(name); })) << name;
  EXPECT_TRUE(
      test::fails_with(ErrorCode::invalid_argument, "no device named", [] { Device::open("gl:half"); }));
}

TEST(LeftOut, ItsDevicesAreListedAsMissing) {
  const std::vector<DeviceInfo> listing = devices();
  ASSERT_GT(listing.size(), 1U);
  for (const DeviceInfo& info : listing) {
    EXPECT_EQ(info.available, info.name == "cpu") << info.name;
    EXPECT_EQ(info.available, device::is_built(info.name)) << info.name;
    EXPECT_EQ(info.available, info.reason.find("-DARGAND_WITH_") == std::string::npos) << info.reason;
    EXPECT_EQ(device::survey_refused(info.name), nullptr);
  }
}

TEST(LeftOut, AutoTakesTheCpu) { EXPECT_EQ(fastest_device({.operations = 1e18}).name(), "cpu"); }

TEST(LeftOut, ThePublicHeadersLinkAndThrow) {
  const Device cpu = Device::open("cpu");
  Array<float> array(cpu, {4});
  float value = 0;
  EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { cuda::on_stream(cpu, nullptr); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { cuda::stream(cpu); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { cuda::synchronize(cpu); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { cuda::borrow_memory(cpu, &value, {1}); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_CUDA", [&] { cuda::data(array); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_VULKAN", [&] { vulkan::borrow_device({}); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_VULKAN", [&] { const vulkan::Recording recording(cpu, nullptr); }));
  const auto lookup = [](const char*) -> void* { return nullptr; };
  EXPECT_TRUE(asks_for("ARGAND_WITH_OPENGL", [&] { gl::borrow_context(lookup); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_OPENGL", [&] { gl::borrow_texture<float>(cpu, 1, {1}); }));
  EXPECT_TRUE(asks_for("ARGAND_WITH_OPENGL", [&] { gl::borrow_buffer<float>(cpu, 1, {1}); }));
}

}  // namespace
}  // namespace argand
