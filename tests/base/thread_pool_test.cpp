#include "base/thread_pool.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "argand/threads.hpp"

namespace argand {
namespace {

bool visits_each_index_once(Index count, int threads) {
  std::vector<int> visits(count);
  std::vector<std::atomic<int>> inside(threads);
  std::atomic<bool> shared_worker = false;
  parallel_for(count, threads, [&](Index index, int worker) {
    if (inside.at(worker)++ != 0) shared_worker = true;
    ++visits[index];
    --inside[worker];
  });
  return !shared_worker && std::count(visits.begin(), visits.end(), 1) == count;
}

/// Returns only if two calls run at the same time.
void meet_on_two_threads() {
  std::atomic<int> arrived = 0;
  parallel_for(2, 2, [&](Index, int) {
    ++arrived;
    while (arrived < 2) std::this_thread::yield();
  });
}

TEST(ThreadPool, VisitsEachIndexOnce) {
  for (const int threads : {1, 2, 7}) {
    for (const Index count : {0, 1, 2, 5, 10000}) EXPECT_TRUE(visits_each_index_once(count, threads));
  }
}

TEST(ThreadPool, ServesManyCallersAndNestedLoops) {
  std::atomic<int> good = 0;
  const auto nested_loops = [&] {
    for (int i = 0; i < 100; ++i)
      parallel_for(3, 2, [&](Index, int) { good += visits_each_index_once(50, 3); });
  };
  std::vector<std::jthread> callers(4);
  for (std::jthread& caller : callers) caller = std::jthread(nested_loops);
  callers.clear();
  EXPECT_EQ(good, 4 * 100 * 3);
}

TEST(ThreadPool, PassesAnExceptionOnAndStaysUsable) {
  const auto throw_at_70 = [](Index index, int) {
    if (index == 70) throw std::range_error("seventy");
  };
  EXPECT_THROW(parallel_for(100, 3, throw_at_70), std::range_error);
  EXPECT_TRUE(visits_each_index_once(100, 3));
}

TEST(ThreadPool, HasThreadsAgainAfterFork) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer cannot start threads in a forked child";
#endif
  meet_on_two_threads();
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);  // Turns a hang into a failure.
    meet_on_two_threads();
    _exit(visits_each_index_once(1000, 4) ? 0 : 1);
  }
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

class HostPool : public testing::Test {
 protected:
  void SetUp() override {
    use_thread_pool([this](int count, const std::function<void(int)>& job) {
      ++calls;
      std::vector<std::jthread> threads;
      for (int number = 0; number < count; ++number) threads.emplace_back(job, number);
    });
  }
  void TearDown() override { use_thread_pool(nullptr); }

  std::atomic<int> calls = 0;
};

TEST_F(HostPool, TakesEachLoop) {
  for (const Index count : {2, 3, 100, 10007}) EXPECT_TRUE(visits_each_index_once(count, 4)) << count;
  EXPECT_EQ(calls, 4);
  use_thread_pool(nullptr);
  EXPECT_TRUE(visits_each_index_once(100, 4));
  EXPECT_EQ(calls, 4);
}

TEST_F(HostPool, MayRunItsJobsOneAfterAnother) {
  use_thread_pool([](int count, const std::function<void(int)>& job) {
    while (count > 0) job(--count);
  });
  EXPECT_TRUE(visits_each_index_once(1000, 4));
}

TEST_F(HostPool, IsNotCalledFromItsOwnJobs) {
  std::atomic<int> right = 0;
  parallel_for(8, 2, [&](Index, int) { right += visits_each_index_once(50, 2) ? 1 : 0; });
  EXPECT_EQ(right, 8);
  EXPECT_EQ(calls, 1);
}

TEST_F(HostPool, NeverSeesAnException) {
  EXPECT_THROW(parallel_for(100, 3, [](Index, int) { throw std::runtime_error("stop"); }),
               std::runtime_error);
}

}  // namespace
}  // namespace argand
