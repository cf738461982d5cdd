// What NVIDIA's toolkit can judge without a GPU: argand's declarations, and its kernels.
#include "argand/cuda.hpp"
#include "device/cuda/search.hpp"
#include "gpu/cufft.hpp"
#include "kernel/builder.hpp"
#include "support/nvrtc.hpp"

#if __has_include(<cufft.h>)
#include <cuda.h>
#include <cufft.h>
#include <nvrtc.h>
#endif

namespace argand::device::cuda {
namespace {

#if __has_include(<cufft.h>)

/// A type as a call passes it: argand spells enumerations its own way, and complex arrays as `void*`.
template <class T>
auto as_passed() {
  using Target = std::remove_pointer_t<T>;
  if constexpr (std::is_enum_v<T>) {
    static_assert(sizeof(T) == sizeof(int));
    return int{};
  } else if constexpr (std::is_enum_v<Target>) {
    return static_cast<decltype(as_passed<Target>())*>(nullptr);
  } else if constexpr (std::is_same_v<Target, cufftReal> || std::is_same_v<Target, cufftComplex> ||
                       std::is_same_v<Target, cufftDoubleComplex>) {
    return static_cast<void*>(nullptr);
  } else {
    return T{};
  }
}

template <class... Ours, class Result, class... Theirs>
bool agree(Function<Ours...>* /*ours*/, Result (* /*theirs*/)(Theirs...)) {
  return std::is_same_v<Status(decltype(as_passed<Ours>())...),
                        decltype(as_passed<Result>())(decltype(as_passed<Theirs>())...)>;
}

#define SPELLED(name) #name
#define EXPANDED(name) SPELLED(name)
#define EXPECT_AGREEMENT(function, ...) \
  EXPECT_TRUE(agree(static_cast<Function<__VA_ARGS__>*>(nullptr), decltype(&::function){})) << #function;

TEST(Toolkit, DeclaresTheFunctionsAsArgandDoes) {
#define CHECK(name, suffix, ...)                       \
  EXPECT_STREQ("cu" #name suffix, EXPANDED(cu##name)); \
  EXPECT_AGREEMENT(cu##name, __VA_ARGS__)
  ARGAND_CUDA_FUNCTIONS(CHECK)
#undef CHECK
#define CHECK(name, ...) EXPECT_AGREEMENT(nvrtc##name, __VA_ARGS__)
  ARGAND_NVRTC_FUNCTIONS(CHECK)
#undef CHECK
  using bench::CufftType;
#define CHECK(name, ...) EXPECT_AGREEMENT(cufft##name, __VA_ARGS__)
  ARGAND_CUFFT_FUNCTIONS(CHECK)
#undef CHECK
  static_assert(std::is_same_v<argand::cuda::Stream, cudaStream_t>);
}

TEST(Toolkit, NumbersTheConstantsAsArgandDoes) {
#define EXPECT_SAME(ours, theirs) EXPECT_EQ(static_cast<long>(ours), static_cast<long>(theirs))
  EXPECT_SAME(status_out_of_memory, CUDA_ERROR_OUT_OF_MEMORY);
  EXPECT_SAME(legacy_stream, reinterpret_cast<long>(CU_STREAM_LEGACY));
  EXPECT_SAME(per_thread_stream, reinterpret_cast<long>(CU_STREAM_PER_THREAD));
  EXPECT_SAME(DeviceAttribute::max_threads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  EXPECT_SAME(DeviceAttribute::max_grid_x, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  EXPECT_SAME(DeviceAttribute::max_registers, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
  EXPECT_SAME(DeviceAttribute::processors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  EXPECT_SAME(DeviceAttribute::capability_major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  EXPECT_SAME(DeviceAttribute::capability_minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  EXPECT_SAME(DeviceAttribute::max_shared_bytes_opted_in,
              CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  EXPECT_SAME(FunctionAttribute::max_threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  EXPECT_SAME(FunctionAttribute::max_dynamic_shared_bytes, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
  EXPECT_SAME(PointerAttribute::memory_type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE);
  EXPECT_SAME(PointerAttribute::is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED);
  EXPECT_SAME(PointerAttribute::ordinal, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
  EXPECT_SAME(PointerAttribute::range_start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR);
  EXPECT_SAME(PointerAttribute::range_size, CU_POINTER_ATTRIBUTE_RANGE_SIZE);
  EXPECT_SAME(device_memory_type, CU_MEMORYTYPE_DEVICE);
  EXPECT_SAME(event_without_timing, CU_EVENT_DISABLE_TIMING);
  EXPECT_SAME(CaptureStatus::none, CU_STREAM_CAPTURE_STATUS_NONE);
  EXPECT_SAME(CaptureMode::relaxed, CU_STREAM_CAPTURE_MODE_RELAXED);
  EXPECT_SAME(bench::CufftType::c2c, CUFFT_C2C);
  EXPECT_SAME(bench::CufftType::r2c, CUFFT_R2C);
  EXPECT_SAME(bench::CufftType::z2z, CUFFT_Z2Z);
  EXPECT_SAME(bench::cufft_forward, CUFFT_FORWARD);
  EXPECT_SAME(bench::cufft_inverse, CUFFT_INVERSE);
}

#else

TEST(Toolkit, DeclaresTheFunctionsAsArgandDoes) { test::skip_outside_ci("the build found no CUDA headers"); }

#endif

using ToolkitCompiler = test::WithNvrtc;

TEST_F(ToolkitCompiler, CatchesAKernelThatSpills) {
  const auto holding = [](Index count) {
    kernel::Builder builder("hoarder");
    const kernel::Memory<float> array = builder.output({"array", true, 1024 * count});
    std::vector<kernel::Element> held;
    for (Index i = 0; i < count; ++i) held.push_back(array[builder.thread() + 1024 * i]);
    builder.barrier();
    for (Index i = 0; i < count; ++i) array.store(1023 - builder.thread() + 1024 * i, held[i]);
    return builder.finish(kernel::Groups{.count = 1, .threads = 1024});
  };
  EXPECT_TRUE(compiles_without_spills(holding(8), 90));
  EXPECT_FALSE(compiles_without_spills(holding(40), 90));
}

TEST(Toolkit, AnNvrtcThatAnotherLibraryHasLoadedStillFindsItsBuiltins) {
  const std::vector<std::string> files = library_candidates("libnvrtc.so.13", "cuda_nvrtc");
  if (files.size() < 2) return test::skip_outside_ci("there is no NVRTC 13 in a toolkit or from pip");
  const auto in_new_process = [&] {
    const os::SharedLibrary theirs(files[1]);
    setenv("ARGAND_NVRTC", files[0].c_str(), 1);
    std::_Exit(Compiler(90, {13'990}).compile("").image.empty() ? 1 : 0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(in_new_process(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace argand::device::cuda
