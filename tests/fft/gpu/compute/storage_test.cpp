// Plans whose arrays are stored in another type than that of their arithmetic, run in the interpreter.
#include <gtest/gtest.h>

#include <cstring>

#include "device/executable.hpp"
#include "fft/gpu/plan.hpp"
#include "support/reference_plan.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::fft {
namespace {

using device::Program;
using device::Slot;
using kernel::f32_storage;
using kernel::f64_storage;
using kernel::StorageType;
using test::Exact;

/// Multiples of 2^-14 in 16 bits: a type that no engine has heard of.
const StorageType fixed_point{.bytes = 2,
                              .number = kernel::Type::real,
                              .read =
                                  [](const std::byte* address) {
                                    std::int16_t count = 0;
                                    std::memcpy(&count, address, sizeof count);
                                    return count / 16384.0;
                                  },
                              .write =
                                  [](std::byte* address, double value) {
                                    const auto count = static_cast<std::int16_t>(std::lround(value * 16384));
                                    std::memcpy(address, &count, sizeof count);
                                  },
                              .glsl = {},
                              .cuda = {}};

/// Long lines take several passes, and a batch may take several bindings.
device::Limits narrow_gpu(Index max_binding_bytes = 1 << 20) {
  device::Limits limits = device::small_gpu_limits();
  limits.compute->shared_bytes = 4096;
  limits.compute->max_binding_bytes = max_binding_bytes;
  limits.compute->has_f64 = true;
  return limits;
}

/// The elements of an argument as they lie in memory.
class Stored {
 public:
  Stored(const Slot& slot, const std::vector<Exact>& values)
      : array_(slot.binding()), bytes_(round_up(array_.bytes(), sizeof(float))) {
    for (Index i = 0; i < std::ssize(values); ++i) {
      array_.storage->write(part(i, 0), static_cast<double>(values[i].real()));
      if (array_.is_complex) array_.storage->write(part(i, 1), static_cast<double>(values[i].imag()));
    }
  }

  std::byte* data() { return bytes_.data(); }

  std::vector<Exact> values() {
    std::vector<Exact> values;
    for (Index i = 0; i < array_.size; ++i)
      values.emplace_back(array_.storage->read(part(i, 0)),
                          array_.is_complex ? array_.storage->read(part(i, 1)) : 0);
    return values;
  }

 private:
  std::byte* part(Index element, Index number) {
    return &bytes_[element * array_.element_bytes() + number * array_.storage->bytes];
  }

  kernel::Binding array_;
  std::vector<std::byte> bytes_;
};

using Judge = std::function<std::vector<Exact>(const std::vector<Exact>&)>;

/// Against the exact result, rounded once to the output's storage type.
double error_of(const Program& program, const device::Limits& limits, std::span<const double> parameters,
                const Judge& judge) {
  const Slot& from = program.slots[0];
  const Slot& to = program.slots[1];
  Stored input(from, test::widen(test::random_values<std::complex<double>>(element_count(from.shape))));
  Stored output(to, {});
  test::SimulatedGpu gpu(limits);
  const auto source = allocate(gpu, from);
  const auto target = allocate(gpu, to);
  source->write(input.data());
  device::Executable(gpu, program).run({source.get(), target.get()}, parameters);
  target->read(output.data());
  return test::relative_error(output.values(), Stored(to, judge(input.values())).values());
}

Program program_of(const Problem& problem, const StorageType& signal, const StorageType& spectrum,
                   Direction direction, const device::Limits& limits) {
  Recipe recipe = recipe_of({problem, direction}, limits);
  recipe.arguments.input.storage = direction == Direction::forward ? &signal : &spectrum;
  recipe.arguments.output.storage = direction == Direction::forward ? &spectrum : &signal;
  return gpu_program(recipe, limits);
}

double error_of(const PlanOptions& options, Precision precision, const StorageType& signal,
                const StorageType& spectrum, Direction direction,
                const device::Limits& limits = narrow_gpu()) {
  const Problem problem(options, precision);
  const bool is_inverse = direction == Direction::inverse;
  const std::array parameters{is_inverse ? -1.0 : 1.0, static_cast<double>(problem.scale(direction))};
  return error_of(
      program_of(problem, signal, spectrum, direction, limits), limits, parameters,
      [&](const std::vector<Exact>& input) { return test::reference_transform(input, options, is_inverse); });
}

/// One rounding to f32 on the way, in a table, the scratch or the output between two axes, would give 3e-8.
constexpr double rounded_once = 1e-9;

TEST(ComputeStorage, F32ArraysInF64ArithmeticAreRoundedOnlyOnce) {
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct2, Kind::dst1, Kind::dst4}) {
    for (const Shape& shape : {Shape{6, 10}, Shape{9, 37}, Shape{1200}, Shape{2 * 331}}) {
      for (const Direction direction : {Direction::forward, Direction::inverse}) {
        EXPECT_LE(error_of({shape, {}, kind}, Precision::f64, f32_storage, f32_storage, direction),
                  rounded_once)
            << name_of(kind) << to_string(shape);
      }
    }
  }
}

TEST(ComputeStorage, TheInputAndTheOutputEachHaveTheirOwnType) {
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct3}) {
    const PlanOptions options{{5, 12}, {}, kind};
    EXPECT_LE(error_of(options, Precision::f64, fixed_point, f64_storage, Direction::forward), 2e-15);
    EXPECT_LE(error_of(options, Precision::f64, fixed_point, f64_storage, Direction::inverse), rounded_once);
    const double in_f32 = error_of(options, Precision::f32, fixed_point, f64_storage, Direction::forward);
    EXPECT_GT(in_f32, rounded_once);
    EXPECT_LE(in_f32, 3e-7);
  }
}

TEST(ComputeStorage, ABatchIsSplitByTheBytesThatItsArraysTake) {
  const device::Limits limits = narrow_gpu(8000);
  const Problem problem({{101, 18}, {1}, Kind::dct4}, Precision::f64);
  EXPECT_EQ(program_of(problem, f64_storage, f64_storage, Direction::forward, limits).launches.size(), 2);
  EXPECT_EQ(program_of(problem, f32_storage, f32_storage, Direction::forward, limits).launches.size(), 1);
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct4}) {
    for (const Index length : {18, 19}) {
      EXPECT_LE(error_of({{301, length}, {1}, kind}, Precision::f64, fixed_point, f32_storage,
                         Direction::forward, limits),
                rounded_once);
    }
  }
}

}  // namespace
}  // namespace argand::fft
