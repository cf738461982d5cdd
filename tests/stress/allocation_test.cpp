// Work during which one allocation fails: the first, the second, and so on.
#include <atomic>
#include <cstdlib>
#include <new>

#include "argand/pack.hpp"
#include "argand/signal.hpp"
#include "stress/jobs.hpp"

// The linker's marks for the ends of this program's own code.
extern "C" const char __executable_start[], etext[];  // NOLINT(bugprone-reserved-identifier)

namespace {

std::atomic<std::int64_t> allocations_until_failure = 0;
/// A driver's compiler allocates through these operators too, and does not survive a failure.
std::atomic<bool> spare_other_libraries = false;

void* allocate(std::size_t bytes, std::size_t alignment, const void* caller) noexcept {
  const bool counts = !spare_other_libraries || (caller >= __executable_start && caller < etext);
  if (counts && allocations_until_failure > 0 && --allocations_until_failure == 0) return nullptr;
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), bytes) == 0 ? memory
                                                                                             : nullptr;
}

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

void* operator new(std::size_t bytes) { return or_throw(allocate(bytes, 1, __builtin_return_address(0))); }
void* operator new(std::size_t bytes, const std::nothrow_t& /*unused*/) noexcept {
  return allocate(bytes, 1, __builtin_return_address(0));
}
void* operator new(std::size_t bytes, std::align_val_t to) {
  return or_throw(allocate(bytes, static_cast<std::size_t>(to), __builtin_return_address(0)));
}
void* operator new(std::size_t bytes, std::align_val_t to, const std::nothrow_t& /*unused*/) noexcept {
  return allocate(bytes, static_cast<std::size_t>(to), __builtin_return_address(0));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t /*to*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*to*/) noexcept {
  operator delete(memory);
}

namespace argand::test {
namespace {

class WithoutMemory : public OnDevice {
 protected:
  /// `job` returns whether its result is right. With a failure it must do that or say that memory ran out,
  /// and afterwards it must work again. Of thousands of allocations, a spread is tried.
  template <class Job>
  void survives(const Job& job) {
    spare_other_libraries = device().name() != "cpu";
    ASSERT_TRUE(job());
    int refusals = 0;
    for (std::int64_t nth = 1, left = 0; left == 0; nth += 1 + nth / (spare_other_libraries ? 20 : 100)) {
      bool is_right = true;
      allocations_until_failure = nth;
      try {
        is_right = job();
      } catch (const std::bad_alloc&) {
        ++refusals;
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::out_of_memory) << error.what();
        ++refusals;
      }
      left = allocations_until_failure.exchange(0);
      ASSERT_TRUE(is_right && job()) << "allocation " << nth;
    }
    EXPECT_GT(refusals, 0);
  }
};

TEST_P(WithoutMemory, PlanningFailsCleanly) {
  survives([&] { return transforms_rightly(plan_for_rows(device(), 2, 60)); });
  survives([&] { return transforms_rightly(plan_for_rows(device(), 2, 107)); });
  survives([&] { return convolves_rightly(device()); });
}

TEST_P(WithoutMemory, APlanOutlivesAFailedCall) {
  const fft::Plan<float> plan = plan_for_rows(device(), 3, device().name() == "cpu" ? 1 << 17 : 60);
  survives([&] { return transforms_rightly(plan); });
}

TEST_P(WithoutMemory, RenderingFailsCleanly) {
  survives([&] { return renders_rightly(device()); });
}

INSTANTIATE_TEST_SUITE_P(On, WithoutMemory, every_device(), device_label);

using WithoutHostMemory = WithoutMemory;

TEST_P(WithoutHostMemory, ADeepViewFailsCleanly) {
  const fractal::Scene scene{.formula = fractal::mandelbrot(),
                             .center = "i",
                             .radius = "1e-30",
                             .width = 4,
                             .height = 2,
                             .supersample = 1};
  survives([&] { return fractal::render(device(), scene).counts()[0] > 80; });
}

TEST_P(WithoutHostMemory, SignalsAndPackingFailCleanly) {
  const std::vector<double> ones(100'000, 1);
  std::vector<double> result(ones.size());
  const View series(ones, {100'000});
  survives([&] {
    signal::gaussian<double>(device(), series, View(result, series.shape()));
    const auto power =
        signal::welch<double>(device(), series, {.scaling = signal::Scaling::power, .detrend = false});
    return std::abs(result[7] - 1) < 1e-9 && std::abs(power[0] - 1) < 1e-9;
  });
  survives([&] { return pack::choose_format(std::span(ones).first(9), {.max_error = 0}).bits() == 16; });
}

INSTANTIATE_TEST_SUITE_P(On, WithoutHostMemory, testing::Values("cpu"), device_label);

}  // namespace
}  // namespace argand::test
