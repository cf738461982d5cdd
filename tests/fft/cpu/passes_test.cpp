// Every kernel of every table, whether or not the planner would pick it on this machine.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "fft/cpu/methods/direct_line.hpp"
#include "fft/cpu/methods/four_step_line.hpp"
#include "fft/cpu/methods/short_line.hpp"
#include "fft/cpu/plan/tuning.hpp"
#include "support/reference_fft.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class EachPass : public testing::Test {
 protected:
  using Complex = std::complex<Real>;

  static std::vector<const Passes<Real>*> tables() {
    const KernelSets<Real> sets(hwy::SupportedTargets());
    std::vector<const Passes<Real>*> all{&KernelSets<Real>(0).widest().passes};
    for (const Kernels<Real>* set : sets.all()) all.push_back(&set->passes);
    if (sets.split() != nullptr) all.push_back(sets.split());
    return all;
  }

  static void check(const ComplexLine<Real>& line, int threads = 1) {
    const std::vector<Complex> signal = test::random_values<Complex>(line.length());
    for (const Direction direction : {Direction::forward, Direction::inverse}) {
      const bool inverse = direction == Direction::inverse;
      auto expected = test::reference_sums(test::widen(signal), {line.length()}, {}, inverse);
      for (const bool in_place : {false, true}) {
        AlignedArray<std::byte> scratch(line.scratch_bytes(direction, in_place, threads));
        AlignedArray<Complex> output(line.length());
        std::copy(signal.begin(), signal.end(), output.data());
        const Work work{direction, in_place ? 2.0 : 1.0, scratch.data(), threads};
        line.transform(in_place ? output.data() : signal.data(), output.data(), work);
        ASSERT_LT(test::relative_error(std::vector(output.data(), output.data() + line.length()), expected),
                  4 * std::numeric_limits<Real>::epsilon())
            << line.describe();
        for (test::Exact& value : expected) value *= 2;
      }
    }
  }
};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(EachPass, Precisions, );

TYPED_TEST(EachPass, EveryRadixIsRightInEveryPlace) {
  for (const auto* passes : this->tables()) {
    for (const int radix : {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 23}) {
      this->check(DirectLine<TypeParam>(*passes, 8, {radix, radix, radix}));
      this->check(FourStepLine<TypeParam>(*passes, {radix, 5}, {5, radix}, false));
      if (radix < passes->lanes || radix > max_butterfly_radix) continue;
      this->check(DirectLine<TypeParam>(*passes, radix, {3, 7}));
      // So long that the twiddles are factored.
      this->check(DirectLine<TypeParam>(*passes, radix, {15, 15, 3, 2 + 26 / radix}), 2);
    }
  }
}

TYPED_TEST(EachPass, EveryCodeletIsRight) {
  for (const auto* passes : this->tables()) {
    for (const Codelet& codelet : passes->codelets) {
      if (codelet.length > 0) this->check(ShortLine<TypeParam>(*passes, codelet));
    }
  }
}

TYPED_TEST(EachPass, StreamingStoresAreRight) {
  const int last_radix = static_cast<int>(tuning::stream_bytes / sizeof(std::complex<TypeParam>) >> 18);
  const std::vector tables = this->tables();
  for (const auto* passes : {tables[1], tables.back()}) {
    this->check(FourStepLine<TypeParam>(*passes, {16, 8, 8}, {16, 16, last_radix}, false), 2);
  }
}

}  // namespace
}  // namespace argand::fft::cpu
