// spirv-val judges the kernels of the whole conformance suite. The validation layers run it too, on all that
// the other tests compile.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "conformance/cases.hpp"
#include "kernel/print/spirv/shader.hpp"
#include "support/devices.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::kernel {
namespace {

bool is_valid(const std::string& spirv) {
  const std::string path = testing::TempDir() + "argand-" + std::to_string(getpid()) + ".spv";
  std::ofstream(path, std::ios::binary) << spirv;
  const bool is_accepted = std::system(("spirv-val --target-env vulkan1.1 '" + path + "'").c_str()) == 0;
  std::filesystem::remove(path);
  return is_accepted;
}

/// It runs nothing.
struct ValidatingGpu : test::SimulatedGpu {
  struct Idle final : device::CompiledKernel {
    void launch(const GpuBackend& /*queue*/, std::span<const device::Buffer* const> /*inputs*/,
                std::span<device::Buffer* const> /*outputs*/,
                std::span<const double> /*parameters*/) const override {}
  };

  using SimulatedGpu::SimulatedGpu;

  std::unique_ptr<device::CompiledKernel> compile(const device::Program& /*program*/,
                                                  const device::Launch& launch) override {
    EXPECT_TRUE(is_valid(print_spirv(launch.kernel, {}))) << launch.kernel.name;
    ++count;
    return std::make_unique<Idle>();
  }

  int count = 0;
};

TEST(Spirv, EveryKernelIsValid) {
  if (std::system("spirv-val --version >/dev/null") != 0)
    return test::skip_outside_ci("spirv-val is not installed");
  device::Limits limits = device::small_gpu_limits();
  limits.compute->has_f64 = true;
  const auto gpu = std::make_shared<ValidatingGpu>(limits);
  for (const test::Case& one : test::cases(test::Extent::full)) {
    if (!one.name.starts_with("complex_1048576")) one.error(device::Backend::wrap(gpu));
  }
  EXPECT_GT(gpu->count, 100);
  std::string module = print_spirv(ImageCopy{3, 3, 2, true, true});
  EXPECT_TRUE(is_valid(module));
  module.resize(module.size() - 4);
  EXPECT_FALSE(is_valid(module));
}

}  // namespace
}  // namespace argand::kernel
