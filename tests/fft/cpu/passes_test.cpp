// Every kernel of every table and every candidate of every method, whether or not the planner would pick it
// on this machine.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "device/cpu/backend.hpp"
#include "fft/cpu/instruction_sets.hpp"
#include "fft/cpu/methods/direct_line.hpp"
#include "fft/cpu/methods/four_step_line.hpp"
#include "fft/cpu/methods/split_line.hpp"
#include "fft/cpu/plan/machine_profile.hpp"
#include "support/reference_fft.hpp"

namespace argand::fft::cpu {
namespace {

const Profile general_profile = shipped_profile({}).profile;
const Caches& caches = general_profile.caches;

template <class Real>
class EachPass : public testing::Test {
 protected:
  using Complex = std::complex<Real>;

  static std::vector<const Passes<Real>*> tables() {
    const KernelSets<Real> sets(hwy::SupportedTargets());
    std::vector<const Passes<Real>*> all{&KernelSets<Real>(0).widest().passes};
    for (const Kernels<Real>* set : sets.all()) all.push_back(&set->passes);
    for (const std::int64_t targets : target_sets()) {
      if (const Passes<Real>* split = KernelSets<Real>(targets).split()) all.push_back(split);
    }
    return all;
  }

  /// Each instruction set in turn as the widest.
  static std::vector<std::int64_t> target_sets() {
    std::vector<std::int64_t> all;
    for (const Device& device : test::cpu_with_each_instruction_set())
      all.push_back(device::CpuBackend::of(device)->targets());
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
      this->check(DirectLine<TypeParam>(*passes, caches, 8, {radix, radix, radix}));
      this->check(FourStepLine<TypeParam>(*passes, caches, {radix, 5}, {5, radix}, false));
      if (radix > max_butterfly_radix || passes->transposing[radix] == nullptr) continue;
      this->check(DirectLine<TypeParam>(*passes, caches, radix, {3, 7}));
      // So long that the twiddles are factored.
      this->check(DirectLine<TypeParam>(*passes, caches, radix, {15, 15, 3, 2 + 26 / radix}), 2);
    }
  }
}

TYPED_TEST(EachPass, EveryCandidateForAComplexLineIsRight) {
  for (const std::int64_t targets : this->target_sets()) {
    Planner planner(precision_of<TypeParam>, targets, general_profile);
    std::set<Index> lengths{1, 2, 17, 34, 63, 101, 131, 262};
    for (const PassSet& set : planner.pass_sets()) {
      for (const Codelet& codelet : set.codelets()) lengths.insert(std::max(codelet.length, 1));
    }
    for (const Index length : lengths) {
      const Request request{Kind::complex, Norm::backward, length};
      const Candidates candidates = planner.candidates(request);
      ASSERT_FALSE(candidates.empty()) << length;
      for (const Candidate& candidate : candidates)
        this->check(dynamic_cast<const ComplexLine<TypeParam>&>(*planner.build(request, candidate).lines));
    }
  }
}

TYPED_TEST(EachPass, EveryJoiningPassIsRightInTheMiddleAndAtTheEnd) {
  for (const std::int64_t targets : this->target_sets()) {
    const auto* kernels = KernelSets<TypeParam>(targets).lines();
    for (int radix = 2; kernels != nullptr && radix <= max_butterfly_radix; ++radix) {
      for (const bool factored : {false, true}) {
        if (kernels->joining[factored][0][radix] == nullptr) continue;
        Caches chosen = caches;  // Its size makes every pass a factored one, or none.
        chosen.second_level_bytes = factored ? 0 : 1 << 30;
        const int entering = kernels->entering[8] != nullptr && radix % 2 == 0 ? 8 : 16;
        this->check(SplitLine<TypeParam>(*kernels, chosen, {entering, 5, radix, radix}), 1 + radix % 3);
      }
    }
  }
}

TYPED_TEST(EachPass, StagedLinesAreRightWithRaggedPanelsAndChunks) {
  Profile profile = general_profile;
  profile.caches.second_level_bytes = 32 << 10;
  profile.staging = {0.01, 0.01};
  for (const std::int64_t targets : this->target_sets()) {
    if (KernelSets<TypeParam>(targets).lines() == nullptr) continue;
    Planner planner(precision_of<TypeParam>, targets, profile);
    for (const Index length : {1 << 13, 1 << 16, 16 * 7 * 7 * 7 * 3, 16 * 13 * 75, 16 * 625 * 9}) {
      const auto line = planner.complex_line<TypeParam>({Kind::complex, Norm::backward, length});
      ASSERT_TRUE(line->describe().starts_with("staged")) << line->describe();
      this->check(*line, length % 3 == 0 ? 3 : 1);
    }
  }
}

TYPED_TEST(EachPass, StreamingStoresAreRight) {
  const int last_radix = static_cast<int>(caches.stream_bytes / sizeof(std::complex<TypeParam>) >> 18);
  const std::vector tables = this->tables();
  for (const auto* passes : {tables[1], tables.back()}) {
    this->check(FourStepLine<TypeParam>(*passes, caches, {16, 8, 8}, {16, 16, last_radix}, false), 2);
  }
}

}  // namespace
}  // namespace argand::fft::cpu
