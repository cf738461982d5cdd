#include "device/program.hpp"

#include <array>
#include <numeric>

#include "device/executable.hpp"
#include "device/probe.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/sample_program.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::device {
namespace {

using test::fails_with;
using test::SimulatedGpu;
using Floats = std::vector<float>;
using Programs = test::OnDevice;

Floats run_sample(GpuBackend& backend) {
  Floats values(70);
  std::iota(values.begin(), values.end(), 0.0F);
  const auto source = backend.allocate(ElementType::c64, {5, 7});
  const auto target = backend.allocate(ElementType::c64, {33});
  source->write(values.data());
  Executable(backend, test::sample_program()).run({source.get(), target.get()}, std::array{0.25});
  values.resize(66);
  target->read(values.data());
  return values;
}

/// What `sample_program` says, in plain C++.
Floats sample_answer() {
  Floats answer;
  for (int position = 0; position < 33; ++position) {
    const int index = position % 7 * 5 + position / 7;
    auto sum = static_cast<float>(-2 * index);
    for (int trip = 0; trip < std::min(position % 8, 3); ++trip)
      sum = sum / -2 + Floats{0.5F, -2, 8}[position % 3];
    if (position == 5 || position == 6) sum = std::clamp(sum / 2, -4.0F, 4.0F);
    const int quarter = position / 4;
    answer.push_back(sum);
    answer.push_back(index < 10 ? static_cast<float>(2 * index) + 0.75F : static_cast<float>(quarter));
  }
  return answer;
}

TEST(Program, EveryOperationWorksInTheInterpreter) {
  SimulatedGpu gpu(test::tiny_gpu());
  EXPECT_EQ(run_sample(gpu), sample_answer());
}

TEST_P(Programs, EveryOperationWorks) { EXPECT_EQ(run_sample(*GpuBackend::of(device())), sample_answer()); }

/// Divides the integers from `first` on, and returns quotient + remainder·i for each.
std::vector<std::complex<float>> divide(GpuBackend& backend, Index first, Index count, Index divisor) {
  Program program;
  const int target = program.add({Slot::Role::argument, "target", ElementType::c64, {count}});
  kernel::Builder builder("divide");
  const kernel::Integer dividend = builder.position() + first;
  const kernel::Element result{to_real(dividend / divisor), to_real(dividend % divisor)};
  program.launches.push_back({builder.finish(program.slots[target].binding(), result), {}, {target}});
  const auto buffer = backend.allocate(ElementType::c64, {count});
  Executable(backend, program).run({buffer.get()});
  std::vector<std::complex<float>> results(count);
  buffer->read(results.data());
  return results;
}

TEST_P(Programs, DivisionIsExactUpToTheLastIndex) {
  constexpr Index count = 5000;
  constexpr Index first = (1 << 24) - count;
  for (const Index divisor : {3, 7, 41, 1024, 1920, 4097, 5'592'405, 16'777'213}) {
    const auto results = divide(*GpuBackend::of(device()), first, count, divisor);
    for (Index i = 0; i < count; ++i) {
      const auto [quotient, remainder] = std::div(first + i, divisor);
      ASSERT_EQ(results[i], std::complex(static_cast<float>(quotient), static_cast<float>(remainder)))
          << first + i << " / " << divisor;
    }
  }
}

TEST_P(Programs, LargeArraysGiveEachElementItsOwnPosition) {
  constexpr Index count = 1 << 24;
  const auto results = divide(*GpuBackend::of(device()), 0, count, 1);
  Index wrong = 0;
  for (Index i = 0; i < count; ++i) wrong += results[i].real() != static_cast<float>(i) ? 1 : 0;
  EXPECT_EQ(wrong, 0);
}

/// Each group of 8 threads reverses its part of the array in place, scaled, and notes the last digits.
template <class T>
Program reversing_program(Index groups) {
  using namespace kernel;
  Program program{.parameters = {"scale", "divisor"}};
  const int values =
      program.add({Slot::Role::argument, "values", detail::element_type_of<std::complex<T>>(), {groups * 8}});
  const int notes =
      program.add({Slot::Role::argument, "digits", ElementType::f32, {groups * 8}, {}, &i32_storage});
  Builder builder("reverse");
  const Memory<T> source = builder.input<T>(program.slots[values].binding());
  const Memory<T> target = builder.output<T>(program.slots[values].binding());
  const Memory<Index> digits = builder.output<Index>(program.slots[notes].binding());
  const Memory<T> tile = builder.shared<T>(8, true);
  const Integer place = builder.group() * 8 + builder.thread();
  tile.store(builder.thread(), source.load_if(place > 0, place));
  builder.barrier();
  const ElementOf<T> value = tile[7 - builder.thread()];
  target.store(place, {value.real * builder.parameter<T>("scale"),
                       value.imag / convert<T>(builder.parameter<Index>("divisor"))});
  digits.store(place, {convert<Index>(value.real) % 1000});
  program.launches.push_back({builder.finish(Groups{groups, 8}), {values}, {values, notes}});
  return program;
}

template <class T>
void expect_reversal(GpuBackend& backend, Index groups) {
  const Program program = reversing_program<T>(groups);
  std::vector<std::complex<T>> values(groups * 8);
  for (Index i = 0; i < groups * 8; ++i) values[i] = {static_cast<T>(i + 1), static_cast<T>(i)};
  const auto array = backend.allocate(program.slots[0].type, {groups * 8});
  const auto notes = backend.allocate(ElementType::f32, {groups * 8});
  array->write(values.data());
  Executable(backend, program).run({array.get(), notes.get()}, std::array{0.1, 4.0});
  std::vector<std::int32_t> digits(groups * 8);
  array->read(values.data());
  notes->read(digits.data());
  for (Index i = 0; i < groups * 8; ++i) {
    const auto from = static_cast<unsigned>(i ^ 7);
    const unsigned real = from == 0 ? 0 : from + 1;
    ASSERT_EQ(values[i], std::complex<T>(static_cast<T>(real) * T(0.1), static_cast<T>(from) / 4)) << i;
    ASSERT_EQ(digits[i], static_cast<int>(real % 1000)) << i;
  }
}

TEST(Program, ComputeOperationsWorkInTheInterpreter) {
  SimulatedGpu gpu(h100_limits());
  expect_reversal<float>(gpu, 3);
  expect_reversal<double>(gpu, 3);
  EXPECT_EQ(run_sample(gpu), sample_answer());
}

TEST_P(Programs, ComputeKernelsRunPastTheGridLimitOrAreRefused) {
  GpuBackend& backend = *GpuBackend::of(device());
  if (!backend.limits().compute) {
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "no compute kernels",
                           [&] { expect_reversal<float>(backend, 1); }));
    return;
  }
  expect_reversal<float>(backend, 70'000);
  if (backend.limits().compute->has_f64) expect_reversal<double>(backend, 3);
}

INSTANTIATE_TEST_SUITE_P(On, Programs, test::gl_devices(), test::device_label);

TEST(Program, WrongArgumentsAreRefused) {
  const auto code = ErrorCode::invalid_argument;
  SimulatedGpu gpu(test::tiny_gpu());
  Program program = test::sample_program();
  const Executable executable(gpu, program);
  const auto array = gpu.allocate(ElementType::c64, {5, 7});
  EXPECT_TRUE(fails_with(code, "2 arrays and 1 numbers", [&] { executable.run({array.get()}); }));
  EXPECT_TRUE(fails_with(code, "that it reads", [&] {
    executable.run({array.get(), array.get()}, std::array{1.0});
  }));
  program.parameters = {"another"};
  EXPECT_TRUE(fails_with(code, "'sample', which its program lacks", [&] { Executable(gpu, program); }));
}

TEST(TextureGrid, KeepsRowsThatFitAndWrapsTheRest) {
  const auto size_of = [](ElementType type, const Shape& shape) {
    const kernel::Grid grid = texture_grid(test::tiny_gpu(), type, shape);
    return Shape{grid.height, grid.width};
  };
  EXPECT_TRUE(size_of(ElementType::f32, {2, 5, 33}) == Shape({10, 33}));
  EXPECT_TRUE(size_of(ElementType::c64, {2, 5, 33}) == Shape({11, 32}));
  EXPECT_TRUE(size_of(ElementType::f32, {65, 1}) == Shape({5, 16}));
  EXPECT_TRUE(size_of(ElementType::c64, {2048}) == Shape({64, 32}));
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "tiny holds at most 2048",
                         [&] { size_of(ElementType::c64, {2049}); }));
}

TEST(TextureGrid, FloatIndicesLimitES2To2Pow24Elements) {
  EXPECT_EQ(max_elements({"", kernel::Dialect::es100, true, 16384}, ElementType::c64), 1 << 24);
  EXPECT_EQ(max_elements({"", kernel::Dialect::es300, false, 16384}, ElementType::c64), 1 << 28);
}

TEST(Probe, CatchesADeviceThatIsOffByOneBit) {
  struct Inexact : SimulatedGpu {
    using SimulatedGpu::SimulatedGpu;
    std::unique_ptr<CompiledKernel> compile(const Program& program, const Launch& launch) override {
      Launch changed = launch;
      for (kernel::Instruction& instruction : changed.kernel.code) {
        if (instruction.type == kernel::Type::real && instruction.op == kernel::Op::constant) {
          instruction.immediate *= 1 + 0x1p-23;
        }
      }
      return SimulatedGpu::compile(program, changed);
    }
  };
  SimulatedGpu sound(test::tiny_gpu());
  Inexact faulty(test::tiny_gpu());
  EXPECT_NO_THROW(check_arithmetic(sound));
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "f32 arithmetic", [&] { check_arithmetic(faulty); }));
}

}  // namespace
}  // namespace argand::device
