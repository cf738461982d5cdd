// One plan on several streams and in graphs, and the driver across a fork and at the exit.
#include <thread>

#include "argand/detail/workload.hpp"
#include "argand/fft.hpp"
#include "cuda/support.hpp"

namespace argand::test {
namespace {

/// Past what a block's shared memory holds, so that it takes two passes and scratch between them.
constexpr Index long_line = 1 << 15;

class Streams : public OnDevice {
 protected:
  struct Lane {
    Lane(const Device& gpu, unsigned seed, void* scratch = nullptr, std::size_t bytes = 0)
        : stream(non_blocking_stream(gpu)),
          queue(cuda::on_stream(gpu, stream.get(), scratch, bytes)),
          signal(random_values<Complex>(long_line, seed)),
          input(upload(queue, View(signal, {long_line}))),
          output(upload(queue, View(signal, {long_line}))) {}

    /// As another stream sees it now.
    [[nodiscard]] Values peek(const Device& other) {
      return download(cuda::borrow_memory(other, cuda::data(output), {long_line}));
    }

    std::shared_ptr<CUstream_st> stream;
    Device queue;
    Values signal;
    Array<Complex> input;
    Array<Complex> output;
  };

  /// In the thread's own mode, which unlike a `Session`'s forbids unsafe calls.
  template <class... Arguments>
  int call(const char* name, Arguments... arguments) {
    CUctx_st* popped = nullptr;
    call_driver("cuCtxPushCurrent_v2", context_of(device()).handle());
    const int status = call_driver(name, arguments...);
    call_driver("cuCtxPopCurrent_v2", &popped);
    return status;
  }

  /// Null if the capture was spoiled.
  std::shared_ptr<void> captured(cuda::Stream stream, const std::function<void()>& work) {
    void* graph = nullptr;
    void* executable = nullptr;
    EXPECT_EQ(call("cuStreamBeginCapture_v2", stream, 0), 0);
    work();
    if (call("cuStreamEndCapture", stream, &graph) != 0) return nullptr;
    EXPECT_EQ(call("cuGraphInstantiateWithFlags", &executable, graph, 0ULL), 0);
    call("cuGraphDestroy", graph);
    return {executable, [this](void* made) { call("cuGraphExecDestroy", made); }};
  }

  [[nodiscard]] fft::Plan<float> long_plan() const { return {device(), {.shape = {long_line}}}; }
};

TEST_P(Streams, TakeTurnsWithAPlansOwnScratch) {
  const fft::Plan<float> plan = long_plan();
  ASSERT_GE(plan.scratch_bytes(), long_line * sizeof(Complex));
  Lane first(device(), 1);
  Lane second(device(), 2);
  plan.forward(first.input, first.output);
  plan.forward(second.input, second.output);
  EXPECT_TRUE(is_spectrum_of(second.signal, download(second.output)));
  EXPECT_TRUE(is_spectrum_of(first.signal, first.peek(second.queue)))
      << "the second did not wait for the first";
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "another stream",
                         [&] { plan.forward(first.input, second.output); }));
}

TEST_P(Streams, MayBringScratchOfTheirOwn) {
  const fft::Plan<float> plan = long_plan();
  const std::size_t bytes = plan.scratch_bytes();
  Array<float> memory(device(), {2, static_cast<Index>(bytes / 4)});
  Lane first(device(), 1, cuda::data(memory), bytes);
  Lane second(device(), 2, cuda::data(memory) + bytes / 4, bytes);
  const int costly_calls = is_on_stand_in() ? call_driver("standInCostlyCalls") : 0;
  plan.forward(first.input, first.output);
  plan.forward(second.input, second.output);
  if (is_on_stand_in()) {
    EXPECT_EQ(call_driver("standInCostlyCalls"), costly_calls) << "it has allocated or waited";
    cuda::synchronize(second.queue);
    EXPECT_TRUE(first.peek(second.queue) == first.signal) << "the second has waited for the first";
  }
  EXPECT_TRUE(is_spectrum_of(first.signal, download(first.output)));
  EXPECT_TRUE(is_spectrum_of(second.signal, download(second.output)));

  Lane cramped(device(), 3, cuda::data(memory), bytes - 1);
  const auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(
      fails_with(invalid, "but the plan needs", [&] { plan.forward(cramped.input, cramped.output); }));
  EXPECT_TRUE(fails_with(invalid, "multiple of 16",
                         [&] { cuda::on_stream(device(), nullptr, cuda::data(memory) + 1, 4); }));
  EXPECT_TRUE(fails_with(invalid, "not in CUDA device memory",
                         [&] { cuda::on_stream(device(), nullptr, first.signal.data(), 4); }));
}

TEST_P(Streams, AWarmPlanIsCapturedAndReplayedWhateverIsFreedMeanwhile) {
  const fft::Plan<float> plan = long_plan();
  Lane warm_up(device(), 1);
  plan.forward(warm_up.input, warm_up.output);
  cuda::synchronize(warm_up.queue);
  Lane lane(device(), 2);
  std::optional<Array<float>> garbage(std::in_place, device(), Shape{100});
  const int allocations = is_on_stand_in() ? call_driver("standInAllocations") : 0;
  const std::shared_ptr<void> graph = captured(lane.stream.get(), [&] {
    const Device queue = cuda::on_stream(device(), lane.stream.get());
    auto output = cuda::borrow_memory(queue, cuda::data(lane.output), {long_line});
    plan.forward(lane.input, output);
    std::thread([&] { garbage.reset(); }).join();
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "cannot be captured", [&] { download(output); }));
  });
  ASSERT_NE(graph, nullptr);
  if (is_on_stand_in()) {
    EXPECT_EQ(call_driver("standInAllocations"), allocations - 1);
  }
  EXPECT_TRUE(download(lane.output) == lane.signal) << "a capture runs nothing";
  for (const unsigned seed : {3, 4}) {
    const Values signal = random_values<Complex>(long_line, seed);
    lane.input.write(View(signal, {long_line}));
    ASSERT_EQ(call("cuGraphLaunch", graph.get(), lane.stream.get()), 0);
    EXPECT_TRUE(is_spectrum_of(signal, download(lane.output)));
  }
}

TEST_P(Streams, TheStandInSpoilsACaptureAsNvidiasDriverDoes) {
  if (!is_on_stand_in()) GTEST_SKIP() << "this needs the stand-in driver";
  const auto stream = non_blocking_stream(device());
  device::cuda::Address address = 0;
  EXPECT_EQ(captured(stream.get(), [&] { EXPECT_NE(call("cuCtxSynchronize"), 0); }), nullptr);
  EXPECT_EQ(captured(stream.get(), [&] { EXPECT_NE(call("cuMemAlloc_v2", &address, sizeof address), 0); }),
            nullptr);
}

TEST_P(Streams, AForkedChildIsToldToSpawnAndAutoGivesItTheCpu) {
  const Workload job{.operations = 1e13, .bytes = 1e7};
  std::optional<Array<float>> inherited(std::in_place, device(), Shape{4});
  const auto in_child = [&] {
    const auto advises = [](const std::function<void()>& call) {
      return fails_with(ErrorCode::device_unavailable, "'spawn'", call);
    };
    const bool is_right = advises([] { Device::open("cuda"); }) && advises([&] { download(*inherited); }) &&
                          fastest_device(job).name() == "cpu";
    inherited.reset();
    std::_Exit(is_right ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), "");
}

INSTANTIATE_TEST_SUITE_P(On, Streams, testing::Values("cuda"), device_label);

TEST(Exit, AStaticArrayThatIsOlderThanTheDriverLeavesItAlone) {
  if (!is_on_stand_in()) GTEST_SKIP() << "this needs the stand-in driver";
  const auto in_new_process = [] {
    static std::optional<Array<float>> kept;
    kept.emplace(Device::open("cuda"), Shape{4});
    std::exit(0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(in_new_process(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace argand::test
