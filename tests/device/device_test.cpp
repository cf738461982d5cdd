#include "argand/device.hpp"

#include "device/drivers.hpp"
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
      EXPECT_EQ(Device::open(info.name).name(),
                info.name == "cuda" || info.name == "vulkan" ? info.name + ":0" : info.name);
      EXPECT_TRUE(info.software || info.description.find("llvmpipe") == std::string::npos);
    } else {
      EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, info.reason, [&] { Device::open(info.name); }));
    }
  }
  EXPECT_EQ(names, (std::vector<std::string>{"cpu", "cuda", "vulkan", "gl:compute", "gl:float", "gl:rgba8"}));
}

TEST(Devices, AnUnknownNameIsNotTakenForAMissingDevice) {
  for (const char* name : {"", "gpu", "GL", "gl:", "gl:half", "cuda:", "cuda:-1", "cuda:x", "auto"}) {
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "the names are cpu, gl", [&] { Device::open(name); }))
        << name;
  }
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "cuda:999", [] { Device::open("cuda:999"); }));
}

TEST(Devices, HelpAndErrorsFollowFromTheTable) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(device::device_names(),
            (Names{"cpu", "cuda", "vulkan", "gl", "gl:compute", "gl:float", "gl:rgba8"}));
  EXPECT_EQ(device::best_tier_names(), Names{"gl"});
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument,
                 "the names are cpu, gl, gl:compute, gl:float, gl:rgba8, cuda, cuda:N, vulkan and vulkan:N",
                 [] { device::look_up("abacus"); }));
}

TEST(Devices, ADriversNameIsLookedUpAsTheTierThatItOpens) {
  const DeviceInfo best = device::look_up("gl");
  EXPECT_EQ(best.name, best.available ? Device::open("gl").name() : "gl:rgba8");
}

}  // namespace
}  // namespace argand
