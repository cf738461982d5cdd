// Any storage type serves any arithmetic, and a new one is nothing more than its row.
#include <bit>
#include <cmath>
#include <cstring>

#include "device/executable.hpp"
#include "kernel/builder.hpp"
#include "kernel/print/compute_shader.hpp"
#include "kernel/rewrite.hpp"
#include "support/errors.hpp"
#include "support/nvrtc.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::kernel {
namespace {

using device::Slot;
using Numbers = std::vector<double>;

/// A storage type that the library does not have: the upper half of an f32. GLSL has only whole words, so two
/// threads may have to share one.
constexpr StorageType upper_half_storage{
    .bytes = 2,
    .number = Type::real,
    .read = [](const std::byte* address) -> double {
      std::uint16_t half;
      std::memcpy(&half, address, sizeof half);
      return std::bit_cast<float>(std::uint32_t{half} << 16);
    },
    .write =
        [](std::byte* address, double value) {
          const std::uint16_t half = std::bit_cast<std::uint32_t>(static_cast<float>(value)) >> 16;
          std::memcpy(address, &half, sizeof half);
        },
    .glsl = {.real = {"uint", "widen({array}[{index} / 2] >> {index} % 2 * 16)",
                      "atomicAnd({array}[{index} / 2], 0xffff0000u >> {index} % 2 * 16); "
                      "atomicOr({array}[{index} / 2], halve({value}) << {index} % 2 * 16);"},
             .complex = {"uint", "vec2(widen({array}[{index}]), widen({array}[{index}] >> 16))",
                         "{array}[{index}] = halve({value}.x) | halve({value}.y) << 16;"},
             .definitions = "float widen(uint bits) { return uintBitsToFloat(bits << 16); }\n"
                            "uint halve(float x) { return floatBitsToUint(x) >> 16; }\n"},
    .cuda = {.real = {"unsigned short", "widen({array}[{index}])", "{array}[{index}] = halve({value});"},
             .complex = {"unsigned", "Pair{{widen({array}[{index}]), widen({array}[{index}] >> 16)}}",
                         "{array}[{index}] = halve({value}.x) | halve({value}.y) << 16;"},
             .definitions = "template <class To, class From> __device__ To recast(From from) {\n"
                            "  union { From from; To to; } both{from};\n"
                            "  return both.to;\n"
                            "}\n"
                            "__device__ float widen(unsigned bits) { return recast<float>(bits << 16); }\n"
                            "__device__ unsigned halve(float x) { return recast<unsigned>(x) >> 16; }\n"}};

/// Each thread takes one element of a table, less 1 and times 2^20 + 1, in the arithmetic of `T`. It gives
/// the first element as if it were zero.
template <class T>
device::Program scaling_program(const Numbers& numbers, bool is_complex, const StorageType& from,
                                const StorageType& to) {
  std::vector<std::complex<double>> pairs;
  for (const double number : numbers) pairs.emplace_back(number, 2 - number);
  device::Program program;
  const int table =
      program.add(is_complex ? Slot::table("table", pairs, from) : Slot::table("table", numbers, from));
  const auto type = is_complex ? device::ElementType::c64 : device::ElementType::f32;
  const int result = program.add({Slot::Role::argument, "result", type, {std::ssize(numbers)}, {}, &to});

  Builder builder("scale");
  const Memory<T> source = builder.input<T>(program.slots[table].binding());
  const Memory<T> target = builder.output<T>(program.slots[result].binding());
  const Integer thread = builder.thread();
  const ElementOf<T> element = source.load_if(thread > 0, thread);
  const auto scaled = [](const Value<T>& part) { return (part - 1) * T(0x1p20 + 1); };
  target.store(thread, {scaled(element.real), scaled(element.imag)});
  program.launches.push_back({builder.finish(Groups{1, std::ssize(numbers)}), {table}, {result}});
  return program;
}

/// The numbers of the last slot, once the program has run.
Numbers result_of(device::GpuBackend& backend, const device::Program& program) {
  const Binding array = program.slots.back().binding();
  const auto buffer = allocate(backend, program.slots.back());
  device::Executable(backend, program).run({buffer.get()});
  std::vector<std::byte> bytes(array.bytes());
  buffer->read(bytes.data());
  Numbers numbers(array.size * (array.is_complex ? 2 : 1));
  for (Index i = 0; i < std::ssize(numbers); ++i)
    numbers[i] = array.storage->read(&bytes[i * array.storage->bytes]);
  return numbers;
}

/// The product of 17 + 2^-19 - 1 and 2^20 + 1 needs 44 bits, and 1 + 2^-30 needs 31.
const Numbers probes{5, 17 + 0x1p-19, 1 + 0x1p-30};
constexpr double of_zero = -0x1p20 - 1;

/// Takes the results for the three probes. Imaginary parts give the opposites of the last two.
template <class T>
void expect_scaling(device::GpuBackend& backend, const StorageType& from, const StorageType& to, double first,
                    double second, double third) {
  EXPECT_EQ(result_of(backend, scaling_program<T>(probes, false, from, to)), (Numbers{first, second, third}));
  EXPECT_EQ(result_of(backend, scaling_program<T>(probes, true, from, to)),
            (Numbers{first, first, second, -second, third, -third}));
}

void expect_conversions(device::GpuBackend& backend) {
  constexpr double exact = 0x1p24 + 18 + 0x1p-19;
  constexpr double rounded = 0x1p24 + 18;
  constexpr double small = 0x1p-10 + 0x1p-30;
  expect_scaling<double>(backend, f64_storage, f64_storage, of_zero, exact, small);
  expect_scaling<double>(backend, f32_storage, f64_storage, of_zero, exact, 0);
  expect_scaling<double>(backend, f64_storage, f32_storage, of_zero, rounded, small);
  expect_scaling<float>(backend, f64_storage, f64_storage, of_zero, rounded, 0);
  EXPECT_EQ(result_of(backend, scaling_program<float>({0, -3, 2}, false, i32_storage, i32_storage)),
            (Numbers{of_zero, 4 * of_zero, -of_zero}));

  expect_scaling<float>(backend, upper_half_storage, f32_storage, of_zero, 0x1p24 + 16, 0);
  expect_scaling<double>(backend, f64_storage, upper_half_storage, -0x1p20, 0x1p24, 0x1p-10);
}

TEST(Storage, IsConvertedByTheInterpreter) {
  test::SimulatedGpu gpu(device::h100_limits());
  expect_conversions(gpu);
}

using Storages = test::OnDevice;

TEST_P(Storages, AreConvertedByTheDevice) { expect_conversions(*device::GpuBackend::of(device())); }

INSTANTIATE_TEST_SUITE_P(On, Storages, testing::Values("gl:compute", "cuda"), test::device_label);

using StorageToolkit = test::WithNvrtc;

TEST_F(StorageToolkit, CompilesEveryConversion) {
  for (const bool is_complex : {false, true}) {
    for (const device::Program& program :
         {scaling_program<double>(probes, is_complex, f32_storage, upper_half_storage),
          scaling_program<float>(probes, is_complex, upper_half_storage, f64_storage)}) {
      EXPECT_TRUE(compiles_without_spills(program.launches[0].kernel, 90));
    }
  }
}

TEST(Storage, OutlastsAChangeOfArithmetic) {
  test::SimulatedGpu gpu(device::h100_limits());
  device::Program program = scaling_program<double>(probes, true, f64_storage, f64_storage);
  program.launches[0].kernel = in_single_precision(program.launches[0].kernel);
  EXPECT_EQ(result_of(gpu, program),
            result_of(gpu, scaling_program<float>(probes, true, f64_storage, f64_storage)));
}

TEST(Storage, IsRefusedWhereItCannotBeHeld) {
  const Kernel wide = scaling_program<float>(probes, false, f64_storage, f32_storage).launches[0].kernel;
  EXPECT_TRUE(test::fails_with(ErrorCode::unsupported, "needs f64",
                               [&] { print_compute_shader(wide, {Dialect::es310}); }));

  Builder builder("copy");
  const Element element = builder.input({"source", false, 1, &upper_half_storage})[0];
  const Kernel copy = builder.finish({"target", false, 1}, element);
  const std::array grids{Grid{}};
  EXPECT_TRUE(test::fails_with(ErrorCode::unsupported, "needs compute shaders", [&] {
    print_fragment_shader(copy, {Dialect::es300, false, grids, grids[0]});
  }));

  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "pairs of integers", [] {
    Builder("pairs").input({"source", true, 1, &i32_storage});
  }));
}

}  // namespace
}  // namespace argand::kernel
