// A call takes at most 8 KiB of stack.
#include <gtest/gtest.h>
#include <pthread.h>

#include "fft/cpu/instruction_sets.hpp"
#include "support/reference_fft.hpp"

namespace argand::fft {
namespace {

/// Runs `work` on a painted stack, and finds how far the paint is gone.
std::ptrdiff_t stack_taken_by(std::function<void()> work) {
  constexpr char paint = 0x5a;
  alignas(4096) static char stack[256 << 10];
  std::fill(std::begin(stack), std::end(stack), paint);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack, sizeof stack);
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return __builtin_frame_address(0);
  };
  pthread_t thread;
  void* top = nullptr;
  EXPECT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, &top);
  pthread_attr_destroy(&attributes);
  return static_cast<char*>(top) -
         std::find_if(stack, std::end(stack), [](char byte) { return byte != paint; });
}

template <class Real, class Signal, class Spectrum>
void check_stack(const Device& device, const PlanOptions& options) {
  const Plan<Real> plan(device, options);
  for (const std::int64_t step : {1, 2}) {
    const auto view_of = [&](auto& memory, const Shape& shape) {
      memory.resize(step * element_count(shape) + 1);
      Strides strides = shape;
      for (std::int64_t axis = std::ssize(shape), stride = step; axis-- > 0; stride *= shape[axis])
        strides[axis] = stride;
      return View(memory.data() + 1, shape, strides);
    };
    std::vector<Signal> signal_memory;
    std::vector<Spectrum> spectrum_memory;
    const auto signal = view_of(signal_memory, plan.shape());
    const auto spectrum = view_of(spectrum_memory, plan.spectrum_shape());
    const auto calls = [&] {
      plan.forward(signal, spectrum);
      plan.inverse(spectrum, signal);
      if constexpr (std::is_same_v<Signal, Spectrum>) plan.forward(signal, signal);
    };
    calls();  // The dynamic linker takes stack of its own at a function's first call.
    EXPECT_LE(stack_taken_by(calls), 8192) << "step " << step << ": " << plan.describe();
  }
}

template <class Real>
void check_stack(const Device& device, const Shape& shape) {
  check_stack<Real, std::complex<Real>, std::complex<Real>>(device, {.shape = shape});
  check_stack<Real, Real, std::complex<Real>>(device, {.shape = shape, .kind = Kind::real});
  for (const Kind kind : {Kind::dct2, Kind::dst4})
    check_stack<Real, Real, Real>(device, {.shape = shape, .kind = kind});
}

TEST(CpuStack, ThePaintShowsADeepCall) {
  const auto deep = [] {
    volatile char bytes[9000];
    for (volatile char& byte : bytes) byte = 0;
  };
  EXPECT_GT(stack_taken_by(deep), 8192);
}

TEST(CpuStack, ACallTakesAtMost8KiB) {
#ifndef NDEBUG
  GTEST_SKIP() << "the limit is for optimised code without sanitizers";
#endif
  for (const Device& device : test::cpu_with_each_instruction_set()) {
    for (const Shape& shape :
         {Shape{16},       Shape{59},      Shape{120},          Shape{127},    Shape{128},    Shape{208},
          Shape{240},      Shape{256},     Shape{257},          Shape{448},    Shape{512},    Shape{1024},
          Shape{127 * 16}, Shape{1 << 15}, Shape{15, 15},       Shape{3, 128}, Shape{2, 256}, Shape{2, 512},
          Shape{127, 40},  Shape{40, 381}, Shape{3, 4, 5, 6, 7}}) {
      check_stack<float>(device, shape);
      check_stack<double>(device, shape);
    }
  }
}

}  // namespace
}  // namespace argand::fft
