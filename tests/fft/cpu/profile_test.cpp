// Profiles: those that ship, those that are kept, and their measuring.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <fstream>

#include "fft/cpu/plan/machine_profile.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/cpu/plan/tuning.hpp"

namespace argand::fft::cpu {
namespace {

const device::Processor epyc{"AuthenticAMD", 25, 17, {32 << 10, 1 << 20, 32 << 20}};
const device::Processor xeon{"GenuineIntel", 6, 85, {32 << 10, 1 << 20, 38 << 20}};

class KeptProfile : public testing::Test {
 protected:
  void SetUp() override {
    tuned.staging = {1.23, 1.23};
    keep_profile(tuned, epyc, path);
  }
  void TearDown() override { std::filesystem::remove_all(path.parent_path()); }

  std::filesystem::path path = testing::TempDir() + "argand profile " + std::to_string(getpid()) + "/kept";
  Profile tuned = shipped_profile(epyc).profile;
};

TEST_F(KeptProfile, ComesBackWhole) {
  const ChosenProfile chosen = choose_profile(epyc, path);
  EXPECT_EQ(chosen.origin, "tuned");
  EXPECT_EQ(chosen.complaint, "");
  EXPECT_EQ(chosen.profile.staging[0], 1.23);
  EXPECT_EQ(rows_of(chosen.profile), rows_of(tuned));
}

TEST_F(KeptProfile, IsIgnoredOnAnotherProcessor) {
  const ChosenProfile chosen = choose_profile(xeon, path);
  EXPECT_NE(chosen.complaint.find("another processor"), std::string::npos) << chosen.complaint;
  EXPECT_EQ(rows_of(chosen.profile), rows_of(shipped_profile(xeon).profile));
}

TEST_F(KeptProfile, IsIgnoredIfCutOrChangedAnywhere) {
  std::ifstream file(path);
  const std::string whole(std::istreambuf_iterator<char>(file), {});
  for (std::size_t place = 0; place < whole.size(); place += place < 80 ? 1 : 37) {
    std::string changed = whole;
    changed[place] ^= 1;
    for (const std::string& text : {changed, whole.substr(0, place)}) {
      std::ofstream(path) << text;
      const ChosenProfile chosen = choose_profile(epyc, path);
      ASSERT_EQ(chosen.origin, "Zen 4") << place;
      ASSERT_NE(chosen.complaint.find("argand tune"), std::string::npos) << place;
    }
  }
}

TEST(ShippedProfile, AnAbsentFileIsNoCauseToComplain) {
  for (const char* path : {"", "no such folder/profile"}) EXPECT_EQ(choose_profile(epyc, path).complaint, "");
}

TEST(ShippedProfile, FollowsTheFamilyAndTheCaches) {
  EXPECT_EQ(shipped_profile(xeon).origin, "Intel");
  const ChosenProfile unknown = shipped_profile({"other", 0, 0, {48 << 10, 0, 0}});
  EXPECT_EQ(unknown.origin, "general");
  EXPECT_EQ(unknown.profile.caches.first_level_bytes, 48 << 10);
  EXPECT_EQ(unknown.profile.caches.second_level_bytes, 512 << 10);
}

TEST(ShippedProfile, IntelGetsSplitLinesInTheCacheAndStagesBeyond) {
  const Profile profile = shipped_profile(xeon).profile;
  for (const Precision precision : {Precision::f32, Precision::f64}) {
    Planner planner(precision, hwy::SupportedTargets(), profile);
    if (planner.complex_bytes() * planner.pass_sets().front().lanes() < 32)
      GTEST_SKIP() << "This needs AVX2.";
    const auto plan_of = [&](Index length) {
      return planner.line({Kind::complex, Norm::backward, length})->describe();
    };
    for (const Index length : {1024, 4096})
      EXPECT_TRUE(plan_of(length).ends_with("split)")) << plan_of(length);
    for (const Index length : {1 << 19, 1 << 20, 1 << 22})
      EXPECT_TRUE(plan_of(length).starts_with("staged")) << plan_of(length);
  }
}

TEST(MeasuredProfile, ReplacesTheRowsOfTheKernelsThatRan) {
  constexpr double absurd = 999;
  Profile start = shipped_profile({}).profile;
  start.caches = {32 << 10, 128 << 10, 256 << 10, 1 << 20, 2048};
  start.costs(Layout::interleaved, 0).twiddled.fill(absurd);
  double done = 0;
  const Profile measured = measure_profile(start, 0, 0.05, [&](double share) { done = share; });
  EXPECT_EQ(done, 1);
  for (int radix = 2; radix <= max_butterfly_radix; ++radix) {
    EXPECT_GT(measured.costs(Layout::interleaved, 0).twiddled[radix], 0);
    EXPECT_NE(measured.costs(Layout::interleaved, 0).twiddled[radix], absurd);
  }
  EXPECT_EQ(measured.costs(Layout::line, 64).twiddled, start.costs(Layout::line, 64).twiddled);
}

}  // namespace
}  // namespace argand::fft::cpu
