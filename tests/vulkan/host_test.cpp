// argand inside a host's device. CTest runs this under the validation layers, and fails it on any message of
// theirs.
#include <cstring>
#include <filesystem>
#include <regex>

#include "argand/vulkan.hpp"
#include "conformance/cases.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/reference_plan.hpp"
#include "vulkan/spy.hpp"
#include "vulkan_host.hpp"

namespace argand {
namespace {

using C64 = std::complex<float>;
using test::fails_with;
using test::spy;

class InTheHost : public test::WithDevice {
 protected:
  void SetUp() override {
    open("vulkan");
    if (IsSkipped() || HasFatalFailure()) return;
    spy = {};
    host_.emplace();
  }

  VulkanHost& host() { return *host_; }
  vulkan::HostDevice parts() {
    return {host_->instance, host_->gpu, host_->device, host_->queue, host_->family, false, test::Spy::find};
  }
  Device borrowed() { return vulkan::borrow_device(parts()); }

  /// What argand calls while it does that.
  static std::string calls_of(const std::function<void()>& action) {
    spy.calls.clear();
    action();
    return spy.calls;
  }

  static void show_to_host(const VulkanHost::Frame& frame) {
    VulkanHost::barrier(frame, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                        VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  }

 private:
  std::optional<VulkanHost> host_;
};

template <class T>
std::vector<T> contents_of(const VulkanHost::Buffer& buffer, std::size_t count) {
  return {static_cast<const T*>(buffer.data), static_cast<const T*>(buffer.data) + count};
}

TEST_F(InTheHost, TheValidationLayersAreWatching) {
  if (test::environment("VK_INSTANCE_LAYERS").empty()) GTEST_SKIP() << "CTest turns the layers on";
  testing::internal::CaptureStdout();
  const VkFenceCreateInfo mislabelled{VK_STRUCTURE_TYPE_EVENT_CREATE_INFO, nullptr, 0};
  VkFence fence = VK_NULL_HANDLE;
  vkCreateFence(host().device, &mislabelled, nullptr, &fence);
  vkDestroyFence(host().device, fence, nullptr);
  EXPECT_NE(testing::internal::GetCapturedStdout().find("VUID-VkFenceCreateInfo-sType"), std::string::npos);
}

TEST_F(InTheHost, NeedsNoFeatureAndOnlyTheLeastLimits) {
  spy.is_least = true;
  const Device gpu = borrowed();
  std::vector<test::Case> cases = test::cases(test::Extent::sample);
  cases.push_back(test::transform_case({{3, 6000}, {1}, fft::Kind::real}));
  for (const test::Case& one : test::cases(test::Extent::full)) {
    if (one.name == "fused_bytes_to_bf16" || one.name == "fused_inverse_to_f16") cases.push_back(one);
  }
  for (const test::Case& one : cases) {
    if (one.is_f64) {
      EXPECT_TRUE(fails_with(ErrorCode::unsupported, "vulkan has no f64", [&] { one.error(gpu); }));
    } else {
      EXPECT_LE(one.error(gpu), one.bound) << one.name;
    }
  }
}

/// The validation layers miss a barrier between two dispatches.
TEST_F(InTheHost, ABarrierComesBeforeEveryCommandAndACallIsOneSubmission) {
  const Device gpu = borrowed();
  const fft::Plan<float> plan(gpu, {.shape = {12, 10, 8}});
  Array<C64> array(gpu, plan.shape());
  std::vector<C64> values(960, 1);
  const std::string all = calls_of([&] {
    array.write(View(values, plan.shape()));
    plan.forward(array, array);
    values = download(array);
  });
  EXPECT_EQ(values[0], C64(960));
  EXPECT_EQ(std::regex_replace(all, std::regex("[AW]"), ""),
            "BCS"
            "BDBDBDS"
            "BCS");
  EXPECT_EQ(calls_of([&] { plan.inverse(array, array); }), "BDBDBDS");
}

TEST_F(InTheHost, FramesInFlightAreRecordedWithNoSubmissionWaitOrAllocation) {
  const Device gpu = borrowed();
  const fft::PlanOptions options{.shape = {12'000}};  // It has scratch, which the frames share.
  const fft::Plan<float> plan(gpu, options);
  constexpr std::size_t count = 12'000, frames = 3, step = 12'032;
  const VulkanHost::Buffer signals = host().buffer(frames * step * sizeof(C64));
  std::vector<VulkanHost::Frame> in_flight;
  std::vector<Array<C64>> arrays;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    in_flight.push_back(host().frame());
    arrays.push_back(vulkan::borrow_buffer<C64>(gpu, signals.handle, plan.shape(),
                                                static_cast<Index>(frame * step * sizeof(C64))));
  }
  for (const bool is_warm : {false, true}) {
    const auto place = [&](std::size_t frame) { return static_cast<C64*>(signals.data) + frame * step; };
    for (unsigned frame = 0; frame < frames; ++frame) {
      std::ranges::copy(test::random_values<C64>(count, frame), place(frame));
      host().submit(in_flight[frame], [&] {
        const vulkan::Recording recording(gpu, in_flight[frame].commands);
        const std::string calls = calls_of([&] { plan.forward(arrays[frame], arrays[frame]); });
        EXPECT_EQ(is_warm ? calls : std::regex_replace(calls, std::regex("A"), ""), "BDBD");
        show_to_host(in_flight[frame]);
      });
    }
    for (unsigned frame = 0; frame < frames; ++frame) {
      host().wait(in_flight[frame]);
      const auto expected =
          test::reference_transform(test::widen(test::random_values<C64>(count, frame)), options, false);
      EXPECT_LT(test::relative_error(std::vector(place(frame), place(frame) + count), expected), 3e-7);
    }
  }
}

TEST_F(InTheHost, ImagesOfEveryFormatAreReadAndWritten) {
  const Device gpu = borrowed();
  for (const auto& [format, channels, is_half] : {std::tuple(VK_FORMAT_R32_SFLOAT, 1, false),
                                                  {VK_FORMAT_R32G32_SFLOAT, 2, false},
                                                  {VK_FORMAT_R32G32B32A32_SFLOAT, 4, false},
                                                  {VK_FORMAT_R16_SFLOAT, 1, true},
                                                  {VK_FORMAT_R16G16_SFLOAT, 2, true},
                                                  {VK_FORMAT_R16G16B16A16_SFLOAT, 4, true}}) {
    const fft::PlanOptions options{.shape = {5, 18, channels}, .axes = {0, 1}, .kind = fft::Kind::dct2};
    const VulkanHost::Image image = host().image(format, 18, 5);
    Array<float> array = vulkan::borrow_image<float>(gpu, image.view, format, options.shape);
    const auto values = test::random_values<float>(element_count(options.shape));
    array.write(View(values, options.shape));
    const fft::Plan<float> plan(gpu, options);
    const VulkanHost::Buffer copy = host().buffer(values.size() * sizeof(float));
    const VulkanHost::Frame frame = host().frame();
    host().submit(frame, [&] {
      const vulkan::Recording recording(gpu, frame.commands);
      plan.forward(array, array);
      VulkanHost::read_back(frame, image, copy);
    });
    host().wait(frame);
    std::vector<float> stored = contents_of<float>(copy, values.size());
    if (is_half)
      std::ranges::transform(contents_of<Float16>(copy, values.size()), stored.begin(),
                             [](Float16 half) { return float(half); });
    EXPECT_LT(test::relative_error(stored, test::reference_transform(test::widen(values), options, false)),
              is_half ? 2e-3 : 3e-7)
        << format;
    EXPECT_EQ(download(array), stored);
  }
}

TEST_F(InTheHost, PipelinesAreKeptOnDisk) {
  const std::filesystem::path folder = testing::TempDir() + "argand-pipelines-" + std::to_string(getpid());
  const std::string before = test::environment("ARGAND_CACHE_DIR");
  setenv("ARGAND_CACHE_DIR", folder.c_str(), 1);
  for (const bool is_known : {false, true}) {
    const Device gpu = borrowed();
    const fft::Plan<float> plan(gpu, {.shape = {8}});
    EXPECT_EQ(spy.cached_bytes > 0, is_known);
    EXPECT_EQ(calls_of([&] { fft::Plan<float>(gpu, {.shape = {8}}); }).find('P'), std::string::npos);
  }
  setenv("ARGAND_CACHE_DIR", before.c_str(), 1);
  std::filesystem::remove_all(folder);
}

TEST_F(InTheHost, AFullHeapIsNamedAndPasses) {
  const Device gpu = borrowed();
  spy.result_of_allocating = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  EXPECT_TRUE(fails_with(ErrorCode::out_of_memory, "out of the device's memory while it allocated 400 bytes",
                         [&] { Array<float>(gpu, {100}); }));
  spy.result_of_allocating = VK_SUCCESS;
  const test::Case one = test::transform_case({{8}});
  EXPECT_LE(one.error(gpu), one.bound);
}

TEST_F(InTheHost, ALostDeviceStaysLost) {
  const Device gpu = borrowed();
  Array<C64> array(gpu, {8});
  const fft::Plan<float> plan(gpu, {.shape = {8}});
  spy.result_of_submitting = VK_ERROR_DEVICE_LOST;
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "was lost", [&] { plan.forward(array, array); }));
  spy.result_of_submitting = VK_SUCCESS;
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "was lost", [&] { download(array); }));
}

TEST_F(InTheHost, MistakesAreNamed) {
  const auto refuses = [](std::string_view words, const auto& action) {
    return fails_with(ErrorCode::invalid_argument, words, action);
  };
  const Device gpu = borrowed();
  VkBuffer buffer = host().buffer(4096).handle;
  VkImageView view = host().image(VK_FORMAT_R32_SFLOAT, 4, 4).view;
  EXPECT_TRUE(refuses("borrow_device", [&] { vulkan::borrow_buffer<float>(device(), buffer, {4}); }));
  EXPECT_TRUE(refuses("cpu is not a Vulkan device", [&] { vulkan::synchronize(Device::open("cpu")); }));
  EXPECT_TRUE(refuses("not 2", [&] { vulkan::borrow_buffer<float>(gpu, buffer, {4}, 2); }));
  EXPECT_TRUE(refuses("VkFormat 37", [&] {
    vulkan::borrow_image<float>(gpu, view, VK_FORMAT_R8G8B8A8_UNORM, {4, 4});
  }));
  EXPECT_TRUE(refuses("one channel", [&] {
    vulkan::borrow_image<C64>(gpu, view, VK_FORMAT_R32_SFLOAT, {4, 4});
  }));
  EXPECT_TRUE(refuses("(height, width, 4)", [&] {
    vulkan::borrow_image<float>(gpu, view, VK_FORMAT_R32G32B32A32_SFLOAT, {4, 4});
  }));
  EXPECT_TRUE(refuses("all needed", [] { vulkan::borrow_device({}); }));

  const fft::Plan<float> plan(gpu, {.shape = {64}});
  Array<C64> first = vulkan::borrow_buffer<C64>(gpu, buffer, {64});
  Array<C64> second = vulkan::borrow_buffer<C64>(gpu, buffer, {64}, 256);
  Array<C64> foreign(borrowed(), {64});
  EXPECT_TRUE(refuses("overlap", [&] { plan.forward(first, second); }));
  EXPECT_TRUE(refuses("borrow a device once", [&] { plan.forward(first, foreign); }));
  const VulkanHost::Frame frame = host().frame();
  host().submit(frame, [&] {
    const vulkan::Recording recording(gpu, frame.commands);
    std::vector<C64> on_host(64);
    EXPECT_TRUE(refuses("cannot be recorded", [&] { plan.forward(first, on_host); }));
  });

  vulkan::HostDevice wrong = parts();
  wrong.queue_family = 99;
  EXPECT_TRUE(refuses("family 99 cannot compute", [&] { vulkan::borrow_device(wrong); }));
  spy.version = VK_API_VERSION_1_0;
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "needs Vulkan 1.1", [&] { borrowed(); }));
}

}  // namespace
}  // namespace argand
