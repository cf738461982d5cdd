// What a plan promises besides right answers.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstring>
#include <span>
#include <thread>

#include "argand/threads.hpp"
#include "support/errors.hpp"
#include "support/reference_fft.hpp"

namespace {
std::atomic<int> allocations = 0;
}

// Every block of the engine's below 2 MiB, and every container, comes from one of these two.
[[gnu::noinline]] void* operator new(std::size_t bytes) { return ++allocations, std::malloc(bytes); }
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment,
                                     const std::nothrow_t&) noexcept {
  const auto unit = static_cast<std::size_t>(alignment);
  return ++allocations, std::aligned_alloc(unit, (bytes / unit + 1) * unit);
}
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return operator new(bytes, alignment, std::nothrow);
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return operator new(bytes);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
  std::free(block);
}

namespace argand::fft {
namespace {

using Complex = std::complex<float>;
using Index = std::int64_t;
using test::fails_with;

Device cpu(int threads = 1) { return Device::open("cpu", {.threads = threads}); }

/// Forward and back through any kind of plan, in arrays that start `shift` numbers into their blocks.
class RoundTrip {
 public:
  explicit RoundTrip(const PlanOptions& options, Index shift = 0)
      : kind_(options.kind),
        shift_(shift),
        floats_(2 * element_count(options.shape) + 16),
        memory_(3 * floats_ + shift) {
    const std::vector<float> values = test::random_values<float>(floats_);
    std::copy(values.begin(), values.end(), memory_.begin() + shift);
  }

  void run(const Plan<float>& plan) {
    if (kind_ == Kind::complex) return run_as<Complex, Complex>(plan);
    kind_ == Kind::real ? run_as<float, Complex>(plan) : run_as<float, float>(plan);
  }

  bool operator==(const RoundTrip& other) const {
    return std::memcmp(&memory_[shift_], &other.memory_[other.shift_], 3 * floats_ * sizeof(float)) == 0;
  }

 private:
  template <class Signal, class Spectrum>
  void run_as(const Plan<float>& plan) {
    const View spectrum(reinterpret_cast<Spectrum*>(&memory_[shift_ + floats_]), plan.spectrum_shape());
    plan.forward(View(reinterpret_cast<Signal*>(&memory_[shift_]), plan.shape()), spectrum);
    plan.inverse(spectrum, View(reinterpret_cast<Signal*>(&memory_[shift_ + 2 * floats_]), plan.shape()));
  }

  Kind kind_;
  Index shift_;
  Index floats_;
  std::vector<float> memory_;
};

TEST(CpuPlan, BitsDependNeitherOnThreadsNorOnAlignment) {
  const PlanOptions problems[] = {{.shape = {1 << 17}},
                                  {.shape = {177147}},
                                  {.shape = {1 << 21}},
                                  {.shape = {1500625}},
                                  {.shape = {131101}},
                                  {.shape = {147457}},
                                  {.shape = {300006}, .kind = Kind::real},
                                  {.shape = {300000}, .kind = Kind::dst4},
                                  {.shape = {255, 331}},
                                  {.shape = {600, 500}},
                                  {.shape = {301, 16, 20}, .axes = {1, 2}},
                                  {.shape = {30, 70, 90}, .kind = Kind::real},
                                  {.shape = {500, 301}, .kind = Kind::dct2},
                                  {.shape = {1003, 375}, .axes = {1}, .kind = Kind::real},
                                  {.shape = {20001, 7}, .axes = {1}},
                                  {.shape = {20001, 9}, .axes = {1}, .kind = Kind::dct3}};
  for (const PlanOptions& options : problems) {
    RoundTrip alone(options);
    alone.run(Plan<float>(cpu(), options));
    for (const int threads : {2, 3, 8}) {
      const Plan<float> plan(cpu(threads), options);
      ASSERT_NE(plan.describe().find(" threads"), std::string::npos) << plan.describe();
      RoundTrip shared(options, threads);
      shared.run(plan);
      EXPECT_TRUE(shared == alone) << plan.describe();
    }
  }
}

TEST(CpuPlan, AHostsPoolGivesTheSameBits) {
  const PlanOptions options{.shape = {300, 500}};
  const Plan<float> plan(cpu(3), options);
  RoundTrip own(options);
  own.run(plan);
  int jobs = 0;
  use_thread_pool([&](int count, const std::function<void(int)>& job) {
    std::vector<std::jthread> threads;
    for (int number = 0; number < count; ++number, ++jobs) threads.emplace_back(job, number);
  });
  RoundTrip hosted(options);
  hosted.run(plan);
  use_thread_pool(nullptr);
  EXPECT_GE(jobs, 6);
  EXPECT_TRUE(hosted == own);
}

TEST(CpuPlan, ManyThreadsPlanAndShareAPlanAtOnce) {
  const PlanOptions options{.shape = {150, 1009}, .kind = Kind::real};
  const Device device = cpu(2);
  const Plan<float> shared(device, options);
  RoundTrip expected(options);
  expected.run(shared);
  std::atomic<int> right = 0;
  std::vector<std::jthread> callers(6);
  for (std::jthread& caller : callers) {
    caller = std::jthread([&] {
      for (int turn = 0; turn < 10; ++turn) {
        RoundTrip trip(options);
        trip.run(turn % 3 == 0 ? Plan<float>(device, options) : shared);
        right += trip == expected ? 1 : 0;
      }
    });
  }
  callers.clear();
  EXPECT_EQ(right, 60);
}

TEST(CpuPlan, AllocatesNothingOnceWarm) {
  const PlanOptions problems[] = {{.shape = {16}},
                                  {.shape = {10007}},
                                  {.shape = {300, 400}, .kind = Kind::real},
                                  {.shape = {9, 2000, 5}, .kind = Kind::dct1}};
  for (const PlanOptions& options : problems) {
    RoundTrip trip(options);
    const int before_planning = allocations;
    const Plan<float> plan(cpu(3), options);
    trip.run(plan);
    const int once_warm = allocations;
    trip.run(plan);
    EXPECT_EQ(allocations, once_warm);
    EXPECT_GT(once_warm, before_planning);
  }
}

TEST(CpuPlan, WorksInAForkedChild) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer cannot start threads in a forked child";
#endif
  const PlanOptions options{.shape = {512, 512}};
  const Plan<float> plan(cpu(2), options);
  RoundTrip in_parent(options);
  in_parent.run(plan);
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);  // Turns a hang into a failure.
    RoundTrip in_child(options);
    in_child.run(plan);
    _exit(in_child == in_parent ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

TEST(CpuPlan, DescribesItsProblemAndItsMethod) {
  const std::string text = Plan<double>(cpu(), {.shape = {1009, 2 * 2018}, .kind = Kind::real}).describe();
  for (const char* words :
       {"real f64 (1009, 4036)", "on cpu", "Rader through 1008", "Bluestein", "1 thread"}) {
    EXPECT_NE(text.find(words), std::string::npos) << text;
  }
}

TEST(CpuPlan, RefusesImpossibleProblems) {
  const auto refused = [](const char* words, const PlanOptions& options,
                          ErrorCode code = ErrorCode::invalid_argument) {
    return fails_with(code, words, [&] { Plan<float>(cpu(), options); });
  };
  EXPECT_TRUE(refused("at least one axis", {}));
  EXPECT_TRUE(refused("too short", {.shape = {4, 0}}));
  EXPECT_TRUE(refused("too short", {.shape = {1}, .kind = Kind::dct1}));
  EXPECT_TRUE(refused("negative", {.shape = {-4}}));
  EXPECT_TRUE(refused("no axis 2", {.shape = {4, 4}, .axes = {2}}));
  EXPECT_TRUE(refused("twice", {.shape = {4, 4}, .axes = {1, -1}}));
  EXPECT_TRUE(refused("2^54", {.shape = {Index{1} << 32, Index{1} << 32}}));
  EXPECT_TRUE(refused("does not fit", {.shape = {(Index{1} << 50) + 1}}, ErrorCode::out_of_memory));
}

TEST(CpuPlan, RefusesWrongAndOverlappingOperands) {
  const Plan<float> plan(cpu(), {.shape = {2, 4}});
  std::vector<Complex> memory(24, 1);
  const View whole(memory.data(), {2, 4});
  const auto refused = [&](const char* words, const auto& input, const auto& output) {
    return fails_with(ErrorCode::invalid_argument, words, [&] { plan.forward(input, output); });
  };
  EXPECT_TRUE(refused("has 24 elements", memory, whole));
  EXPECT_TRUE(refused("shape (4, 2)", whole, View(&memory[8], {4, 2})));
  EXPECT_TRUE(refused("overlap", whole, View(&memory[7], {2, 4})));
  EXPECT_TRUE(refused("overlap", whole, View(memory.data(), {2, 4}, {1, 2})));
  EXPECT_TRUE(refused("its elements overlap", whole, View(&memory[8], {2, 4}, {0, 1})));
  EXPECT_TRUE(refused("null", View<Complex>(nullptr, {2, 4}), whole));
  EXPECT_TRUE(refused("reads complex numbers", std::vector<float>(8), whole));
  const Plan<float> real(cpu(), {.shape = {4}, .kind = Kind::real});
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "needs separate ones", [&] {
    real.forward(View(reinterpret_cast<float*>(memory.data()), {4}), View(memory.data(), {3}));
  }));
  EXPECT_EQ(memory, std::vector<Complex>(24, 1));
}

TEST(CpuPlan, TakesBroadcastInputsInterleavedOperandsAndEmptyBatches) {
  std::vector<Complex> memory{1, 0, 0, 0, 0, 0, 0, 0};
  Plan<float>(cpu(), {.shape = {2, 2}})
      .forward(View(memory.data(), {2, 2}, {0, 2}), View(&memory[1], {2, 2}, {4, 2}));
  EXPECT_EQ(memory, (std::vector<Complex>{1, 2, 0, 2, 0, 0, 0, 0}));
  std::vector<Complex> none;
  EXPECT_NO_THROW(Plan<float>(cpu(), {.shape = {0, 8}, .axes = {1}}).forward(none, none));
}

TEST(CpuPlan, StridesMayPass32Bits) {
  constexpr Index stride = (Index{1} << 31) + 8;
  // Only the few pages that are touched take any memory.
  constexpr std::size_t bytes = (stride + 64) * sizeof(float);
  void* block =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (block == MAP_FAILED) GTEST_SKIP() << "this system does not lend 8 GiB of address space";
  const View values(static_cast<float*>(block), {2, 40}, {stride, 1});
  std::fill_n(values.data() + stride, 40, 1);
  Plan<float>(cpu(), {.shape = values.shape(), .kind = Kind::dct2}).forward(values, values);
  EXPECT_FLOAT_EQ(values.data()[0], 160);
  EXPECT_FLOAT_EQ(values.data()[stride], -160 / std::sqrt(2.0F));
  munmap(block, bytes);
}

}  // namespace
}  // namespace argand::fft
