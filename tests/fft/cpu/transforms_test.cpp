// Every kind, length and layout on every instruction set, against the long double reference.
#include <gtest/gtest.h>

#include <cstring>

#include "fft/cpu/instruction_sets.hpp"
#include "support/devices.hpp"
#include "support/reference_plan.hpp"

namespace argand::fft {
namespace {

using test::Exact;
using Index = std::int64_t;

constexpr Kind all_kinds[] = {Kind::complex, Kind::real, Kind::dct1, Kind::dct2, Kind::dct3,
                              Kind::dct4,    Kind::dst1, Kind::dst2, Kind::dst3, Kind::dst4};
constexpr Norm all_norms[] = {Norm::backward, Norm::ortho, Norm::forward};

template <class Real>
constexpr double tolerance = std::is_same_v<Real, float> ? 5e-7 : 1.2e-15;

/// An array among guard values, with its axes in any order, any gaps, either direction and any alignment.
template <class T>
class Scattered {
 public:
  Scattered(const Shape& shape, std::mt19937* generator) : shape_(shape), strides_(shape) {
    const auto below = [&](int limit) {
      return generator != nullptr ? static_cast<int>((*generator)() % limit) : 0;
    };
    std::vector<std::size_t> order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (below(3) == 1) std::shuffle(order.begin(), order.end(), *generator);
    Index stride = below(6) == 1 ? 2 : 1;
    origin_ = guards + below(16);
    for (const std::size_t axis : order) {
      strides_[axis] = below(6) == 1 ? -stride : stride;
      if (strides_[axis] < 0) origin_ += (shape[axis] - 1) * stride;
      stride *= shape[axis] + (below(4) == 1 ? below(4) : 0);
    }
    memory_.assign(stride + 3 * guards, guard);
  }

  View<T> view() { return {memory_.data() + origin_, shape_, strides_}; }

  void fill(const std::vector<T>& values) {
    for_each([&, i = 0](T& element) mutable { element = values[i++]; });
  }

  /// The elements; or nothing, if a guard has changed.
  std::vector<T> take() {
    std::vector<T> values;
    for_each([&](T& element) { values.push_back(std::exchange(element, guard)); });
    return std::count(memory_.begin(), memory_.end(), guard) == std::ssize(memory_) ? values
                                                                                    : std::vector<T>{};
  }

 private:
  static constexpr Index guards = 16;
  static constexpr T guard = 1e30F;

  void for_each(const std::function<void(T&)>& visit, std::size_t axis = 0, Index offset = 0) {
    if (axis == shape_.size()) return visit(memory_[origin_ + offset]);
    for (Index i = 0; i < shape_[axis]; ++i) for_each(visit, axis + 1, offset + i * strides_[axis]);
  }

  Shape shape_;
  Strides strides_;
  Index origin_;
  std::vector<T> memory_;
};

template <bool Inverse, class In, class Out, class Real>
void check_direction(const std::vector<Plan<Real>>& plans, const PlanOptions& options,
                     std::mt19937* layouts) {
  const Shape& input_shape = Inverse ? plans[0].spectrum_shape() : options.shape;
  const Shape& output_shape = Inverse ? options.shape : plans[0].spectrum_shape();
  const std::vector<In> values = test::random_values<In>(element_count(input_shape));
  const std::vector<Exact> expected = test::reference_transform(test::widen(values), options, Inverse);
  for (const Plan<Real>& plan : plans) {
    const auto run = [&](const View<In>& from, const View<Out>& to) {
      if constexpr (Inverse) plan.inverse(from, to);
      if constexpr (!Inverse) plan.forward(from, to);
    };
    Scattered<In> input(input_shape, layouts);
    Scattered<Out> output(output_shape, layouts);
    input.fill(values);
    run(input.view(), output.view());
    ASSERT_LT(test::relative_error(output.take(), expected), tolerance<Real>)
        << plan.describe() << "\ninverse " << Inverse;
    ASSERT_TRUE(input.take() == values) << "the input changed: " << plan.describe();
    if constexpr (std::is_same_v<In, Out>) {
      input.fill(values);
      run(input.view(), input.view());
      ASSERT_LT(test::relative_error(input.take(), expected), tolerance<Real>)
          << "in place: " << plan.describe();
    }
  }
}

/// For an emulator: ARGAND_TEST_SAMPLE=N keeps every Nth case of up to 2^16 elements.
bool is_in_sample(const PlanOptions& options) {
  static const std::string every = test::environment("ARGAND_TEST_SAMPLE");
  static int cases = 0;
  return every.empty() || (element_count(options.shape) <= 1 << 16 && cases++ % std::stoi(every) == 0);
}

/// Both directions, out of place and in place. Without `layouts`, the arrays are row-major.
template <class Real>
void check(const PlanOptions& options, std::mt19937* layouts = nullptr) {
  if (!is_in_sample(options)) return;
  using Complex = std::complex<Real>;
  std::vector<Plan<Real>> plans;
  for (const Device& device : test::cpu_with_each_instruction_set()) plans.emplace_back(device, options);
  const auto both = [&]<class Signal, class Spectrum>(Signal, Spectrum) {
    check_direction<false, Signal, Spectrum>(plans, options, layouts);
    check_direction<true, Spectrum, Signal>(plans, options, layouts);
  };
  if (options.kind == Kind::complex) return both(Complex{}, Complex{});
  if (options.kind == Kind::real) return both(Real{}, Complex{});
  both(Real{}, Real{});
}

template <class Real>
class CpuTransform : public testing::Test {};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(CpuTransform, Precisions, );

TYPED_TEST(CpuTransform, EveryKindAndLengthTo1024IsRight) {
  for (const Kind kind : all_kinds) {
    for (Index length = kind == Kind::dct1 ? 2 : 1; length <= 1024 && !this->HasFailure(); ++length) {
      check<TypeParam>({.shape = {length}, .kind = kind, .norm = all_norms[length % 3]});
    }
  }
}

TYPED_TEST(CpuTransform, ShortLengthsAreRightInBatchesOfEitherLayoutAndEveryNorm) {
  for (const Kind kind : all_kinds) {
    for (Index length = 2; length <= 132 && !this->HasFailure(); ++length) {
      const Index batch = 1 + length * 29 % 83;
      check<TypeParam>(
          {.shape = {batch, length}, .axes = {1}, .kind = kind, .norm = all_norms[(length + 1) % 3]});
      check<TypeParam>(
          {.shape = {length, batch}, .axes = {0}, .kind = kind, .norm = all_norms[(length + 2) % 3]});
    }
  }
}

TYPED_TEST(CpuTransform, LongerRealAndCosineLinesAreRightAbreast) {
  for (const Kind kind : {Kind::real, Kind::dct2, Kind::dct3, Kind::dst2, Kind::dst3}) {
    for (const Index length : {143, 169, 192, 243, 250, 256, 294, 323, 381, 480, 486, 968, 2048, 3375}) {
      const Norm norm = all_norms[length % 3];
      check<TypeParam>({.shape = {29, length}, .axes = {1}, .kind = kind, .norm = norm});
      check<TypeParam>({.shape = {length, 29}, .axes = {0}, .kind = kind, .norm = norm});
    }
  }
}

TYPED_TEST(CpuTransform, RandomShapesAxesAndStridesAreRight) {
  std::mt19937 generator(2024);
  for (int trial = 0; trial < 600 && !this->HasFailure(); ++trial) {
    PlanOptions options{.kind = all_kinds[generator() % 2 == 0 ? generator() % 2 : generator() % 10],
                        .norm = all_norms[generator() % 3]};
    const int rank = 1 + trial % 5;
    const Index longest = std::array{5000, 150, 36, 14, 8}[rank - 1];
    std::vector<Index> axes(rank);
    std::iota(axes.begin(), axes.end(), trial % 2 == 0 ? 0 : -rank);
    std::shuffle(axes.begin(), axes.end(), generator);
    options.axes = Axes(std::span(axes).first(1 + generator() % rank));
    for (int axis = 0; axis < rank; ++axis) {
      options.shape.push_back((options.kind == Kind::dct1 ? 2 : 1) +
                              static_cast<Index>(generator() % longest));
    }
    check<TypeParam>(options, &generator);
  }
}

TYPED_TEST(CpuTransform, LongComplexLinesAreRightByEveryMethod) {
  for (const Index length : {4096, 17 * 19 * 23, 127 * 127, 44100, 46500, 59049, 65537, 2 * 50021, 1 << 17,
                             3 * 5 * 7 * 11 * 13 * 17, 1 << 20}) {
    check<TypeParam>({.shape = {length}});
  }
}

TYPED_TEST(CpuTransform, LongLinesOfTheOtherKindsAreRight) {
  for (const Kind kind : std::span(all_kinds).subspan(1)) {
    for (const Index length : {19683, 40000 + 2 * static_cast<int>(kind)})
      check<TypeParam>({.shape = {length}, .kind = kind});
  }
}

TYPED_TEST(CpuTransform, MeasuredPlansAreRight) {
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct2})
    check<TypeParam>(
        {.shape = {kind == Kind::complex ? 101 : 3, 48}, .kind = kind, .effort = Effort::measure});
}

TYPED_TEST(CpuTransform, BatchesOfLongerLinesAreRightInGroups) {
  for (const Kind kind : {Kind::complex, Kind::real}) {
    for (const Index length : {200, 216, 400, 560, 1024, 1512, 2000})
      check<TypeParam>({.shape = {23, length}, .axes = {1}, .kind = kind, .norm = all_norms[length % 3]});
  }
}

TYPED_TEST(CpuTransform, LargeArraysAreRight) {
  check<TypeParam>({.shape = {540, 960}, .kind = Kind::real});
  check<TypeParam>({.shape = {300, 250}, .kind = Kind::dct2, .norm = Norm::ortho});
  check<TypeParam>({.shape = {40, 64, 50}});
  check<TypeParam>({.shape = {40000, 3}, .axes = {0}});
}

}  // namespace
}  // namespace argand::fft
