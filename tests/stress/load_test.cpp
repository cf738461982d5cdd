// Many threads at once, and many plans in a row.
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <latch>
#include <thread>

#include "stress/jobs.hpp"

namespace argand::test {
namespace {

using Load = OnDevice;

/// Lengths for each method: one butterfly, several passes, Rader's or Bluestein's.
constexpr std::array<std::int64_t, 4> lengths{8, 60, 128, 101};

TEST_P(Load, ManyThreadsOpenPlanAndRunAtOnce) {
  constexpr int threads = 16;
  const bool is_cpu = device().name() == "cpu";
  const fft::Plan<float> shared = plan_for_rows(device(), is_cpu ? 512 : 2, 128);
  std::latch start(threads);
  std::atomic<int> wrong = 0;
  const auto work = [&](int number) {
    start.arrive_and_wait();
    const Device mine = number % 4 == 0 ? Device::open(GetParam()) : device();
    for (int round = 0; round < (is_cpu ? 40 : 4); ++round) {
      const std::int64_t length =
          is_cpu ? 2 + 97 * round + number : lengths[(round + number) % lengths.size()];
      const bool right = transforms_rightly(plan_for_rows(mine, 2, length)) &&
                         transforms_rightly(shared, static_cast<float>(1 + number)) &&
                         (number % 2 == 0 ? convolves_rightly(mine) : renders_rightly(mine));
      wrong += right ? 0 : 1;
    }
  };
  {
    std::vector<std::jthread> team;
    team.reserve(threads);
    for (int number = 0; number < threads; ++number) team.emplace_back(work, number);
  }
  EXPECT_EQ(wrong, 0);
}

std::int64_t resident_kibibytes() {
  malloc_trim(0);
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE) / 1024;
}

// On the CPU each plan has a length of its own. A GPU compiles for each length, so there they repeat.
TEST_P(Load, TenThousandPlansLeaveNoMemoryBehind) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitizer holds on to freed memory";
#endif
  constexpr int plans = 10'000;
  const int distinct = device().name() == "cpu" ? plans : 4;
  const auto make_and_drop = [&](int first, int last) {
    for (int i = first; i < last; ++i) {
      const fft::Plan<float> plan = plan_for_rows(device(), 1, 14 + i * 7919 % distinct);
      ASSERT_TRUE(i % 7 != 0 || transforms_rightly(plan)) << plan.describe();
    }
  };
  make_and_drop(0, plans / 5);
  const std::int64_t before = resident_kibibytes();
  make_and_drop(plans / 5, plans);
  EXPECT_LT(resident_kibibytes() - before, 1024) << "KiB more than " << before;
}

INSTANTIATE_TEST_SUITE_P(On, Load, every_device(), device_label);

}  // namespace
}  // namespace argand::test
