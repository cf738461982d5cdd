// The CUDA device. The suite Cuda runs on a GPU or on the stand-in driver; StandIn needs the latter.
#include "argand/cuda.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>
#include <thread>

#include "argand/detail/workload.hpp"
#include "cuda/support.hpp"
#include "device/cuda/search.hpp"
#include "device/executable.hpp"
#include "kernel/builder.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;
using device::cuda::CudaBackend;
using device::cuda::Session;
using test::call_driver;
using test::Complex;
using test::context_of;
using test::fails_with;
using test::is_spectrum_of;
using test::non_blocking_stream;
using test::Values;
using Cuda = test::OnDevice;

constexpr auto invalid = ErrorCode::invalid_argument;

template <class T>
device::Buffer& buffer_of(const Array<T>& array) {
  return argand::detail::Access::storage(array).buffer();
}

/// Each group turns its `length` elements round through shared memory, and adds three numbers to them.
device::Program reversal(Index groups, Index length, Index threads) {
  using namespace kernel;
  device::Program program{.parameters = {"f32", "f64", "integer"}};
  const int data =
      program.add({device::Slot::Role::argument, "data", device::ElementType::c64, {groups * length}});
  Builder builder("reversal");
  const Memory<float> array = builder.output(program.slots[data].binding());
  const Memory<float> tile = builder.shared(length, true);
  const auto for_each = [&](const auto& body) {
    Variable<Index> next(builder, builder.thread());
    builder.loop(length / threads, [&] {
      body(next.get(), builder.group() * length + next.get());
      next.set(next.get() + threads);
    });
  };
  for_each([&](const Integer& i, const Integer& place) { tile.store(length - 1 - i, array[place]); });
  builder.barrier();
  const Real sum = builder.parameter("f32") + convert<float>(builder.parameter<double>("f64")) +
                   to_real(builder.parameter<Index>("integer"));
  for_each([&](const Integer& i, const Integer& place) {
    array.store(place, {tile[i].real + sum, tile[i].imag});
  });
  program.launches.push_back({builder.finish(Groups{.count = groups, .threads = threads}), {}, {data}});
  return program;
}

testing::AssertionResult reverses(const Device& gpu, Index groups, Index length, Index threads) {
  Values values = test::random_values<Complex>(groups * length);
  const Array<Complex> array = upload(gpu, View(values, {groups * length}));
  device::Executable(CudaBackend::of(gpu), reversal(groups, length, threads))
      .run({&buffer_of(array)}, std::array{0.5, 2.0, -8.0});
  for (Index group = 0; group < groups; ++group)
    std::reverse(&values[group * length], values.data() + (group + 1) * length);
  for (Complex& value : values) value += -5.5F;
  return testing::AssertionResult(download(array) == values);
}

TEST_P(Cuda, UsesAllTheSharedMemoryAndThreadsOfABlock) {
  const Index bytes = CudaBackend::of(device()).limits().compute->shared_bytes;
  EXPECT_TRUE(reverses(device(), 2, bytes / 8 / 128 * 128, 128));
  EXPECT_TRUE(reverses(device(), 3, 2048, 1024));
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "bytes of shared memory",
                         [&] { reverses(device(), 1, bytes / 8 + 1, 1); }));
}

TEST_P(Cuda, LaunchesMoreThan65535Blocks) { EXPECT_TRUE(reverses(device(), 70'000, 2, 1)); }

TEST_P(Cuda, ReachesElementsPast32BitIndices) {
  constexpr Index far = (Index{1} << 31) + 8;
  std::optional<Array<float>> array;
  try {
    array.emplace(device(), Shape{far + 1});
  } catch (const Error& error) {
    GTEST_SKIP() << error.what();
  }
  device::Program program;
  const int data =
      program.add({device::Slot::Role::argument, "data", device::ElementType::f32, array->shape()});
  kernel::Builder builder("far");
  builder.output(program.slots[data].binding())
      .store(builder.group() * (far / 2), {to_real(builder.group())});
  program.launches.push_back({builder.finish(kernel::Groups{.count = 3, .threads = 1}), {}, {data}});
  device::Executable(CudaBackend::of(device()), program).run({&buffer_of(*array)});
  EXPECT_EQ(download(cuda::borrow_memory(device(), cuda::data(*array) + far, {1})), std::vector{2.0F});
}

TEST_P(Cuda, BorrowsManagedMemory) {
  const Session session(context_of(device()));
  Complex* managed = nullptr;
  ASSERT_EQ(call_driver("cuMemAllocManaged", &managed, 64 * sizeof(Complex), 1U), 0);
  const Values signal = test::random_values<Complex>(64);
  Array<Complex> array = cuda::borrow_memory(device(), managed, {64});
  array.write(View(signal, {64}));
  fft::Plan<float>(device(), {.shape = {64}}).forward(array, array);
  EXPECT_TRUE(is_spectrum_of(signal, download(array)));
  session->MemFree(reinterpret_cast<device::cuda::Address>(managed));
}

TEST_P(Cuda, WorksOnAnyThreadAndLeavesItsContextAsItWas) {
  const fft::Plan<float> plan(device(), {.shape = {64}});
  std::vector<std::jthread> threads;
  for (unsigned seed = 0; seed < 4; ++seed) {
    threads.emplace_back([&, seed] {
      const Values signal = test::random_values<Complex>(64, seed);
      Values spectrum(64);
      plan.forward(signal, spectrum);
      CUctx_st* current = nullptr;
      EXPECT_EQ(call_driver("cuCtxGetCurrent", &current), 0);
      EXPECT_EQ(current, nullptr);
      static std::mutex fftw_turn;
      const std::scoped_lock lock(fftw_turn);
      EXPECT_TRUE(is_spectrum_of(signal, spectrum));
    });
  }
}

TEST_P(Cuda, KeepsOrderOnACallersNonBlockingStream) {
  auto stream = non_blocking_stream(device());
  const Device queue = cuda::on_stream(device(), stream.get());
  EXPECT_EQ(cuda::stream(queue), stream.get());
  const Values signal = test::random_values<Complex>(64);
  Array<Complex> array = upload(queue, View(signal, {64}));
  const fft::Plan<float> plan(queue, {.shape = {64}});
  plan.forward(array, array);
  cuda::synchronize(queue);
  Array<Complex> outside = cuda::borrow_memory(device(), cuda::data(array), {64});
  EXPECT_TRUE(is_spectrum_of(signal, download(outside)));
  stream.reset();  // The array and the plan outlive it.
}

TEST_P(Cuda, NumbersItsStreamsAsDlpackDoes) {
  for (const std::intptr_t number : {0, 1, 2}) {
    const Device queue = cuda::on_stream(device(), reinterpret_cast<cuda::Stream>(number));
    EXPECT_EQ(reinterpret_cast<std::intptr_t>(cuda::stream(queue)), 1);
  }
  EXPECT_TRUE(fails_with(invalid, "no stream",
                         [&] { cuda::on_stream(device(), reinterpret_cast<cuda::Stream>(-1)); }));
}

TEST_P(Cuda, QueuedWorkOutlivesItsPlanAndItsInput) {
  const Values signal = test::random_values<Complex>(64);
  Array<Complex> spectrum(device(), {64});
  fft::Plan<float>(device(), {.shape = {64}}).forward(upload(device(), View(signal, {64})), spectrum);
  EXPECT_TRUE(is_spectrum_of(signal, download(spectrum)));
}

TEST_P(Cuda, TransformsBorrowedMemoryThatIsAlignedOnlyForItsParts) {
  const std::vector<float> before = test::random_values<float>(130);
  Array<float> floats = upload(device(), View(before, {130}));
  auto* shifted = reinterpret_cast<Complex*>(cuda::data(floats) + 1);
  Array<Complex> input = cuda::borrow_memory(device(), shifted, {64});
  Array<Complex> output = cuda::borrow_memory(device(), shifted, {64});
  const Values signal = download(input);
  fft::Plan<float>(device(), {.shape = {64}}).forward(input, output);
  EXPECT_TRUE(is_spectrum_of(signal, download(output)));
  EXPECT_EQ(signal[0], Complex(before[1], before[2]));
  EXPECT_EQ(download(floats).front(), before.front());
  EXPECT_EQ(download(floats).back(), before.back());
}

TEST_P(Cuda, RefusesMemoryThatItCannotUse) {
  Array<Complex> array(device(), {96});
  Complex* data = cuda::data(array);
  Values host(64);
  EXPECT_TRUE(fails_with(invalid, "not in CUDA device memory",
                         [&] { cuda::borrow_memory(device(), host.data(), {64}); }));
  EXPECT_TRUE(fails_with(invalid, "not in CUDA device memory",
                         [&] { cuda::borrow_memory<float>(device(), nullptr, {1}); }));
  EXPECT_TRUE(fails_with(invalid, "its allocation ends",
                         [&] { cuda::borrow_memory(device(), data + 1, {1 << 20}); }));
  EXPECT_TRUE(fails_with(invalid, "multiple of 8 bytes", [&] {
    cuda::borrow_memory(device(), reinterpret_cast<double*>(reinterpret_cast<float*>(data) + 1), {1});
  }));
  EXPECT_TRUE(fails_with(invalid, "cpu is not a CUDA device",
                         [&] { cuda::borrow_memory(Device::open("cpu"), data, {1}); }));
  Array<Complex> front = cuda::borrow_memory(device(), data, {64});
  Array<Complex> back = cuda::borrow_memory(device(), data + 32, {64});
  EXPECT_TRUE(fails_with(invalid, "overlap",
                         [&] { fft::Plan<float>(device(), {.shape = {64}}).forward(front, back); }));
  EXPECT_TRUE(download(Array<float>(device(), {0, 3})).empty());
}

INSTANTIATE_TEST_SUITE_P(On, Cuda, testing::Values("cuda"), test::device_label);

/// Sets an environment variable for a while.
class Setting {
 public:
  Setting(const char* name, const std::string& value) : name_(name), before_(test::environment(name)) {
    setenv(name, value.c_str(), 1);
  }
  ~Setting() { setenv(name_, before_.c_str(), 1); }

 private:
  const char* name_;
  std::string before_;
};

/// These leave cuda:0 to the suite above, which keeps it open.
class StandIn : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::is_on_stand_in()) GTEST_SKIP() << "this needs the stand-in driver";
    fs::create_directories(folder);
  }
  void TearDown() override { fs::remove_all(folder); }

  /// How many kernels are compiled when a GPU is opened and used.
  static int compilations_to_use(const char* name) {
    const auto count =
        reinterpret_cast<int (*)()>(os::SharedLibrary("libnvrtc.so.13").symbol("standInCompilations"));
    const int before = count();
    EXPECT_TRUE(reverses(Device::open(name), 1, 4, 4));
    return count() - before;
  }

  const fs::path folder = testing::TempDir() + "argand-cuda-" + std::to_string(getpid());
};

TEST_F(StandIn, EachGpuIsListedWithItsOwnLimitsOrItsReason) {
  const std::vector<DeviceInfo> listing = devices();
  EXPECT_EQ(listing.at(2).description, "Stand-in for a small Turing (sm_75), CUDA 13.0, NVRTC 13.0");
  EXPECT_EQ(CudaBackend::of(Device::open("cuda:1")).limits().compute->shared_bytes, 64 << 10);
  EXPECT_TRUE(listing.at(3).available) << "it needs PTX: " << listing.at(3).reason;
  const auto missing = ErrorCode::device_unavailable;
  EXPECT_TRUE(fails_with(
      missing, "has dropped sm_61; install the CUDA toolkit, run 'pip install nvidia-cuda-nvrtc-cu12'",
      [] { Device::open("cuda:3"); }));
  EXPECT_TRUE(fails_with(missing, "lists 4 GPUs", [] { Device::open("cuda:4"); }));
}

TEST_F(StandIn, NothingNewerThanTheDriverIsCompiled) {
  using device::cuda::Compiler;
  const auto missing = ErrorCode::device_unavailable;
  EXPECT_NE(Compiler(87, {13000}).identity().find("=sm_86"), std::string::npos);
  EXPECT_NE(Compiler(103, {13000}).identity().find("=compute_100"), std::string::npos) << "101 is a Tegra";
  EXPECT_NE(Compiler(101, {13000}).identity().find("=sm_101"), std::string::npos);
  EXPECT_TRUE(fails_with(missing, "for CUDA 11.8; update", [] { Compiler(90, {11080}); }));
  const Setting chosen("ARGAND_NVRTC", "libnvrtc.so.13");
  EXPECT_TRUE(fails_with(missing, "too new for the driver", [] { Compiler(90, {12080}); }));
  const Setting absent("ARGAND_NVRTC", folder / "absent.so");
  EXPECT_TRUE(fails_with(missing, "absent.so did not load", [] { Compiler(90, {13000}); }));
}

TEST_F(StandIn, ARefusedKernelIsReportedInOneLine) {
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "NVRTC has no headers",
                         [] { return device::cuda::Compiler(90, {13000}).compile("#include <cmath>"); }));
}

TEST_F(StandIn, KernelsComeFromTheDiskUnlessTheyAreDamagedOrForAnotherGpu) {
  const Setting cache("ARGAND_CACHE_DIR", folder);
  EXPECT_EQ(compilations_to_use("cuda:1"), 2);
  EXPECT_EQ(compilations_to_use("cuda:1"), 0);
  for (const auto& file : fs::directory_iterator(folder)) fs::resize_file(file, file.file_size() - 1);
  EXPECT_EQ(compilations_to_use("cuda:1"), 2);
  EXPECT_EQ(compilations_to_use("cuda:2"), 2);

  const std::string source = print_cuda(reversal(1, 4, 4).launches[0].kernel);
  DiskCache(folder).store(device::cuda::Compiler(75, {13000}).identity() + '\n' + source,
                          "not for this driver");
  EXPECT_EQ(compilations_to_use("cuda:1"), 1);
  EXPECT_EQ(compilations_to_use("cuda:1"), 0);
}

TEST_F(StandIn, MemoryRunsOutCleanlyAndStaysOnItsGpu) {
  const Device small = Device::open("cuda:1");
  const int before = call_driver("standInAllocations");
  {
    Array<float> most(small, {12 << 20});
    EXPECT_TRUE(
        fails_with(ErrorCode::out_of_memory, "cuda:1 has no room", [&] { Array<float>(small, {8 << 20}); }));
    const Device other = Device::open("cuda:2");
    EXPECT_TRUE(fails_with(invalid, "on cuda:1, not on cuda:2",
                           [&] { cuda::borrow_memory(other, cuda::data(most), {1}); }));
    EXPECT_TRUE(fails_with(invalid, "not of the primary context of cuda:2",
                           [&] { cuda::on_stream(other, non_blocking_stream(small).get()); }));
  }
  EXPECT_EQ(call_driver("standInAllocations"), before);
}

/// The proofs above are worth only as much as the stand-in refuses.
TEST_F(StandIn, RefusesWhatNvidiasDriverDoes) {
  const Device gpu = Device::open("cuda:1");
  const device::cuda::Driver& driver = device::cuda::Driver::get();
  Array<Complex> array(gpu, {16});
  device::cuda::Address address = 0;
  EXPECT_EQ(driver.MemAlloc.attempt(&address, 8), 201) << "no current context";

  const Session session(context_of(gpu));
  EXPECT_EQ(call_driver("cuMemAlloc", &address, 8), 201) << "the legacy symbol";
  const std::string image =
      device::cuda::Compiler(75, {13000}).compile(print_cuda(reversal(1, 4, 4).launches[0].kernel)).image;
  CUmod_st* loaded = nullptr;
  CUfunc_st* function = nullptr;
  driver.ModuleLoadData(&loaded, image.data());
  driver.ModuleGetFunction(&function, loaded, kernel::cuda_entry_point);
  address = reinterpret_cast<device::cuda::Address>(cuda::data(array)) + 4;
  double zero = 0;
  std::array<void*, 4> arguments{&address, &zero, &zero, &zero};
  const auto launch = [&](unsigned rows, unsigned threads, unsigned shared_bytes) {
    return driver.LaunchKernel.attempt(function, 1, rows, 1, threads, 1, 1, shared_bytes, nullptr,
                                       arguments.data(), nullptr);
  };
  EXPECT_EQ(launch(65'536, 4, 32), 1);
  EXPECT_EQ(launch(1, 4, 49 << 10), 1) << "shared memory that was not asked for";
  EXPECT_EQ(launch(1, 8, 32), 701) << "more threads than it was compiled for";
  EXPECT_EQ(launch(1, 4, 32), 0);
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "cuStreamSynchronize: misaligned address",
                         [&] { download(array); }));
}

TEST_F(StandIn, AutoTakesTheGpuOnlyForWorkThatRepaysIt) {
  const auto choice = [](const Workload& job) { return fastest_device(job, {.threads = 1}).name(); };
  EXPECT_EQ(choice({.operations = 1e13, .bytes = 1e7}), "cuda:0");
  EXPECT_EQ(choice({.operations = 1e13, .bytes = 1e7, .is_f64 = true}), "cuda:0");
  EXPECT_EQ(choice({.operations = 1e9, .bytes = 1e3}), "cpu") << "the start takes longer";
  EXPECT_EQ(choice({.operations = 5e10, .bytes = 3e10}), "cpu") << "the copies take longer";
  EXPECT_EQ(choice({.operations = 1e15, .bytes = 1e12}), "cpu") << "it does not fit";

  const Device gpu = Device::open("cuda");
  const Index left = CudaBackend::of(gpu).free_bytes();
  const Session session(context_of(gpu));
  ASSERT_EQ(call_driver("standInReserve", left - 1'000'000), 0);
  EXPECT_EQ(choice({.operations = 1e13, .bytes = 1e7}), "cpu") << "another program has filled it";
  ASSERT_EQ(call_driver("standInReserve", Index{0}), 0);
}

TEST(Auto, NeverTakesASoftwareRasteriser) {
  EXPECT_FALSE(device::Backend::of(fastest_device({.operations = 1e18})).is_software());
}

TEST(Nvrtc, IsLookedForWherePipPutsIt) {
  const fs::path environment = testing::TempDir() + "argand-venv-" + std::to_string(getpid());
  const fs::path nvidia = environment / "lib/python3.12/site-packages/nvidia";
  const std::array<std::string, 2> files{nvidia / "cu13/lib/libnvrtc.so.13",
                                         nvidia / "cuda_nvrtc/lib/libnvrtc.so.12"};
  for (const fs::path file : files) {
    fs::create_directories(file.parent_path());
    std::ofstream(file) << "a library";
  }
  const Setting active("VIRTUAL_ENV", environment);
  const Setting unchosen("ARGAND_NVRTC", "");
  const std::vector<std::string> found = device::cuda::nvrtc_candidates(13, 12);
  EXPECT_LT(std::ranges::find(found, files[0]), std::ranges::find(found, files[1]));
  EXPECT_NE(std::ranges::find(found, files[1]), found.end());
  fs::remove_all(environment);
}

}  // namespace
}  // namespace argand
