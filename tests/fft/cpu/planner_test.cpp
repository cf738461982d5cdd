// The search among the methods, and what the profile does to it.
#include "fft/cpu/plan/planner.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "argand/error.hpp"
#include "fft/cpu/plan/machine_profile.hpp"

namespace argand::fft::cpu {
namespace {

const Profile usual_profile = shipped_profile({}).profile;

/// On the plain kernels, which every machine has.
std::string plain_plan(const Profile& profile, Kind kind, Index length) {
  return Planner(Precision::f64, 0, profile).plan_axis(kind, Norm::backward, length, false).line->describe();
}

TEST(CpuPlanner, ChoosesTheCheapestCandidate) {
  Planner planner(Precision::f32, hwy::SupportedTargets(), usual_profile);
  for (const Index length : {12, 37, 64, 360, 1009, 4096, 100'000}) {
    const Request request{Kind::complex, Norm::backward, length};
    const Candidates candidates = planner.candidates(request);
    ASSERT_GT(candidates.size(), 1) << length;
    double lowest = candidates[0].cost;
    for (const Candidate& candidate : candidates) lowest = std::min(lowest, candidate.cost);
    EXPECT_EQ(planner.choose(request).cost, lowest) << length;
  }
}

TEST(CpuPlanner, EveryMethodOfTheTableWinsSomewhere) {
  Planner planner(Precision::f32, hwy::SupportedTargets(), usual_profile);
  if (planner.kernels<float>().halfcomplex() == nullptr) GTEST_SKIP() << "Some methods need SIMD.";
  std::set<const Method*> winners;
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct1, Kind::dct2, Kind::dct4}) {
    for (const Index length :
         {1, 8, 16, 19, 23, 40, 257, 719, 1000, 1024, 3 * 5 * 7 * 11, 1 << 22, 1594323}) {
      if (kind == Kind::dct1 && length == 1) continue;
      for (const Scope scope : {Scope::line, Scope::batch})
        winners.insert(planner.choose({kind, Norm::backward, length, scope}).method);
    }
  }
  const auto methods = all_methods();
  for (std::size_t row = 0; row < methods.size(); ++row)
    EXPECT_TRUE(winners.contains(methods[row])) << "row " << row;
}

TEST(CpuPlanner, NoMethodOffersItselfForAKindThatItDoesNotKnow) {
  Planner planner(Precision::f32, hwy::SupportedTargets(), usual_profile);
  for (const Index length : {1, 8, 19, 40, 1000}) {
    for (const Scope scope : {Scope::line, Scope::batch})
      EXPECT_TRUE(planner.candidates({static_cast<Kind>(99), Norm::backward, length, scope}).empty())
          << length;
  }
}

TEST(CpuPlanner, AConvolutionHoldsNoOther) {
  Planner planner(Precision::f32, hwy::SupportedTargets(), usual_profile);
  const Request prime{Kind::complex, Norm::backward, 257};
  EXPECT_EQ(planner.candidates(prime).size(), 2);
  const Request inner = prime.in_convolution();
  EXPECT_TRUE(planner.candidates(inner).empty());
  EXPECT_THROW(planner.build(inner, planner.choose(inner)), Error);
}

TEST(CpuPlanner, SmallerCachesBringFourStepsSooner) {
  Profile small = usual_profile;
  small.caches.last_level_bytes = 8 << 10;
  EXPECT_TRUE(plain_plan(usual_profile, Kind::complex, 1024).starts_with("radices"));
  EXPECT_TRUE(plain_plan(small, Kind::complex, 1024).starts_with("four-step"));
  EXPECT_NE(plain_plan(small, Kind::dct2, 2048).find("four-step"), std::string::npos);
}

TEST(CpuPlanner, ThePassCostsChooseTheRadices) {
  Profile profile = usual_profile;
  PassCosts& costs = profile.costs(Layout::interleaved, 0);
  for (auto* row : {&costs.opening, &costs.twiddled, &costs.transposing})
    std::fill(row->begin() + 3, row->end(), 100);
  EXPECT_EQ(plain_plan(usual_profile, Kind::complex, 1 << 14).find("2*2*2"), std::string::npos);
  EXPECT_NE(plain_plan(profile, Kind::complex, 1 << 14).find("2*2*2"), std::string::npos);
}

}  // namespace
}  // namespace argand::fft::cpu
