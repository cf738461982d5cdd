// Plans for GPUs that are absent, run in the interpreter, which stops at a race or a stray access.
#include "conformance/cases.hpp"
#include "fft/gpu/plan.hpp"
#include "kernel/print/compute_shader.hpp"
#include "support/errors.hpp"
#include "support/glslang.hpp"
#include "support/nvrtc.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::fft {
namespace {

using device::h100_limits;
using device::Limits;
using device::Program;
using device::small_gpu_limits;
using test::convolution_case;
using test::fails_with;
using test::SimulatedGpu;
using test::transform_case;

constexpr std::array all_kinds{Kind::complex, Kind::real, Kind::dct1, Kind::dct2, Kind::dct3,
                               Kind::dct4,    Kind::dst1, Kind::dst2, Kind::dst3, Kind::dst4};

/// So little shared memory that short lines already take several passes.
Limits cramped_limits() {
  Limits limits = small_gpu_limits();
  limits.name = "cramped";
  limits.compute->shared_bytes = 4096;
  limits.compute->has_f64 = true;
  return limits;
}

void expect_right(const Limits& limits, const test::Case& one) {
  SCOPED_TRACE(one.name + " on " + limits.name);
  try {
    EXPECT_LE(one.error(SimulatedGpu::open(limits)), one.bound);
  } catch (const Error& error) {
    ADD_FAILURE() << error.what();
  }
}

Program plan_of(const PlanOptions& options, const Limits& limits = h100_limits(),
                Precision precision = Precision::f32) {
  return gpu_program({Problem(options, precision), Direction::forward}, limits);
}

Program plan_of(const ConvolutionOptions& options, const Shape& kernel, device::ElementType type,
                const Limits& limits = h100_limits()) {
  return gpu_program(ConvolutionProblem(options, kernel, type), limits).program;
}

TEST(ComputePlan, ConformsOnAnH100AndOnASmallGpu) {
  for (const test::Case& one : test::cases(test::Extent::full)) {
    if (one.name.starts_with("complex_1048576")) continue;  // The interpreter would take seconds.
    expect_right(h100_limits(), one);
    if (!one.is_f64) expect_right(small_gpu_limits(), one);
  }
}

TEST(ComputePlan, SweepsLengths) {
  for (const Limits& limits : {h100_limits(), small_gpu_limits()}) {
    for (Index length = 1; length <= 100; ++length) expect_right(limits, transform_case({{5, length}, {1}}));
    for (Index length = 131; length < 40'000; length += length / 3)
      expect_right(limits, transform_case({{length}}));
    for (Index length = 256; length <= 1 << 16; length *= 2) expect_right(limits, transform_case({{length}}));
  }
  for (Index length = 1; length < 40'000; length += length / 2 + 1) {
    expect_right(h100_limits(), transform_case({{2, length}, {1}}, true));
  }
}

TEST(ComputePlan, SweepsShortLengthsOfEveryKind) {
  for (const Kind kind : all_kinds) {
    for (const Index length : {1, 2, 3, 4, 5, 6, 7, 8, 10, 36, 37, 38, 74, 75}) {
      if (kind == Kind::dct1 && length == 1) continue;
      expect_right(h100_limits(),
                   transform_case({{7, length}, {1}, kind, length % 3 == 0 ? Norm::backward : Norm::ortho}));
    }
  }
}

TEST(ComputePlan, EveryKindTakesSeveralPassesWithAndWithoutChirps) {
  for (const Kind kind : all_kinds) {
    const Index shift = kind == Kind::dct1 ? 1 : kind == Kind::dst1 ? -1 : 0;
    // Even and odd numbers of parts; chirps within a pass; chirps over all passes.
    for (const Index length : {1200, 1350, 675, 2 * 37 * 16, 2 * 331, 331}) {
      expect_right(cramped_limits(), transform_case({{2, length + shift}, {1}, kind, Norm::ortho}));
    }
    expect_right(cramped_limits(), transform_case({{2, 400 + shift, 3}, {1}, kind}, true));
  }
  for (const Index length : {36'000, 2 * 8209}) {  // Three factors.
    expect_right(cramped_limits(), transform_case({{length}}));
    expect_right(cramped_limits(), transform_case({{length * 2}, {}, Kind::real}));
  }
}

TEST(ComputePlan, SweepsOddRealLengths) {
  for (Index length = 3; length < 12'000; length += 2 * (1 + length / 24)) {
    expect_right(h100_limits(), transform_case({{3, length}, {1}, Kind::real}));
    if (length < 500) expect_right(cramped_limits(), transform_case({{length, 6}, {0}, Kind::real}, true));
  }
}

TEST(ComputePlan, TakesRadersMethodWhereItIsCheaper) {
  const auto name_of_pass = [](Index length) {
    return plan_of({{99, length}, {1}}).launches.at(0).kernel.name;
  };
  EXPECT_NE(name_of_pass(1009).find("through 1008"), std::string::npos);
  EXPECT_NE(name_of_pass(1019).find("through 2048"), std::string::npos);  // 1018 is 2 x 509.
  for (const Index prime : {37, 257, 1009, 12'289}) {
    expect_right(h100_limits(), transform_case({{prime, 5}, {0}}));
    expect_right(h100_limits(), transform_case({{3, 2 * prime}, {1}, Kind::dct2}, true));
  }
  expect_right(cramped_limits(), transform_case({{97 * 101}}));
}

TEST(ComputePlan, TransformsEveryChoiceOfAxes) {
  for (const Axes& axes : std::vector<Axes>{{}, {0}, {1}, {2}, {3}, {0, 2}, {3, 1}, {-2, -1, 0}}) {
    for (const Kind kind : {Kind::complex, Kind::real, Kind::dst3}) {
      expect_right(small_gpu_limits(), transform_case({{6, 1, 38, 5}, axes, kind, Norm::forward}));
    }
  }
}

TEST(ComputePlan, ConvolvesInEveryMode) {
  for (const Mode mode : {Mode::full, Mode::same, Mode::valid, Mode::circular}) {
    for (const bool is_complex : {false, true}) {
      const auto check = [&](const Shape& shape, const Axes& axes, const Shape& kernel, bool correlate) {
        expect_right(cramped_limits(),
                     convolution_case({shape, axes, mode, correlate}, kernel, is_complex, true));
      };
      for (const Index points : {1, 2, 8, 23, 449}) {
        for (const Index taps : {1, 2, 5, 40}) check({4, points}, {1}, {1, taps}, (points + taps) % 2 == 0);
      }
      check({3, 4}, {}, {5, 6}, true);
      check({2, 23, 3, 29}, {1, 3}, {2, 4, 1, 3}, false);
      check({200, 5, 6}, {}, {3, 2, 2}, true);
      check({2, 9000}, {1}, {2, 3}, false);
    }
  }
}

TEST(ComputePlan, SplitsABatchThatIsPastTheBufferLimit) {
  Limits limits = cramped_limits();
  limits.compute->max_binding_bytes = 40'000;
  EXPECT_EQ(plan_of({{101, 99}, {1}}, limits).launches.size(), 3);
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct2}) {
    expect_right(limits, transform_case({{301, 99}, {1}, kind}));
    expect_right(limits, transform_case({{21, 1350}, {1}, kind}));
  }
  expect_right(limits, convolution_case({{3, 70, 99}, {2}, Mode::same}, {3, 1, 8}, false));
  const auto code = ErrorCode::unsupported;
  EXPECT_TRUE(fails_with(code, "storage buffer of cramped holds at most 40000", [&] {
    plan_of({{101, 99}}, limits);
  }));
  EXPECT_TRUE(fails_with(code, "holds at most", [&] { plan_of({{Index{1} << 40}}, limits); }));
  EXPECT_TRUE(fails_with(code, "no f64", [&] { plan_of({{8}}, small_gpu_limits(), Precision::f64); }));
}

TEST(ComputePlan, TakesFewPassesOnAnH100) {
  for (Index power = 1; power <= 24; ++power) {
    EXPECT_EQ(plan_of({{4, Index{1} << power}, {1}}).launches.size(), power <= 14 ? 1 : 2) << power;
  }
  EXPECT_EQ(plan_of({{1024, 1024}}).launches.size(), 2);
  EXPECT_EQ(plan_of({{4096, 4096}}).launches.size(), 2);
  for (const Index length : {1009, 14'327, 14'337})
    EXPECT_EQ(plan_of({{1000, length}, {1}}).launches.size(), 1);
  EXPECT_EQ(plan_of({{1'000'003}}).launches.size(), 3);
  EXPECT_EQ(plan_of({{1 << 15}, {}, Kind::real}).launches.size(), 1);
  for (const Kind kind : all_kinds) EXPECT_EQ(plan_of({{1000, 4096}, {1}, kind}).launches.size(), 1);
  EXPECT_EQ(plan_of({{1 << 22}, {}, Kind::real}).launches.size(), 2);
  EXPECT_EQ(plan_of({{1 << 22}, {}, Kind::dct2}).launches.size(), 2);
  for (const device::ElementType type : {device::ElementType::f32, device::ElementType::c64}) {
    for (const Mode mode : {Mode::circular, Mode::full}) {
      EXPECT_EQ(plan_of({{1000, 4096}, {1}, mode}, {1, 4096}, type).launches.size(), 1);
    }
    EXPECT_EQ(plan_of({{1 << 18}, {}, Mode::same}, {99}, type).launches.size(), 3);
    EXPECT_EQ(plan_of({{500, 500}, {}, Mode::same}, {9, 9}, type).launches.size(), 3);
  }
}

TEST(ComputePlan, PowersOfTwoWasteNoSectorAndMeetFewBankConflictsOnAnH100) {
  std::vector<PlanOptions> problems{{{256, 512}}, {{1 << 15}}, {{1 << 17}}};
  for (Index length = 2; length <= 1 << 14; length *= 2)
    problems.push_back({{(1 << 15) / length, length}, {1}});
  Limits limits = h100_limits();
  limits.compute->processors = 1;  // Groups are then as full as in a large batch.
  for (const PlanOptions& options : problems) {
    const Device gpu = SimulatedGpu::open(limits);
    Array<std::complex<float>> array(gpu, options.shape);
    const Plan<float> plan(gpu, options);
    plan.forward(array, array);
    for (const verify::Traffic& traffic : dynamic_cast<SimulatedGpu&>(device::Backend::of(gpu)).traffic) {
      EXPECT_GT(traffic.sectors, 0);
      EXPECT_EQ(traffic.sectors, traffic.least_sectors) << plan.describe();
      // Short lines cannot be shifted to suit both of their stages, and have shared memory's time to spare.
      const bool is_short = options.shape.back() < 64 || options.shape == Shape{1 << 15};
      EXPECT_LE(traffic.bank_cycles, traffic.least_bank_cycles * (is_short ? 3 : 2) / 2) << plan.describe();
    }
  }
}

TEST(ComputePlan, TheInterpreterCatchesEachRemovedBarrier) {
  struct Forgetful : SimulatedGpu {
    using SimulatedGpu::SimulatedGpu;
    std::unique_ptr<device::CompiledKernel> compile(const Program& program,
                                                    const device::Launch& launch) override {
      device::Launch changed = launch;
      for (kernel::Instruction& instruction : changed.kernel.code) {
        if (instruction.op == kernel::Op::barrier && seen++ == forgotten) instruction = {};
      }
      return SimulatedGpu::compile(program, changed);
    }
    int forgotten = 0;
    int seen = 0;
  };
  // Each direction has a copy in, three stages forward, two back, and a copy out.
  const test::Case one = transform_case({{2 * 1009}, {}, Kind::real});
  for (int barrier = 0; barrier < 12; ++barrier) {
    const auto gpu = std::make_shared<Forgetful>(h100_limits());
    gpu->forgotten = barrier;
    EXPECT_TRUE(fails_with(ErrorCode::device_failure, "in a race", [&] {
      one.error(device::Backend::wrap(gpu));
    })) << barrier;
  }
  const auto whole = std::make_shared<Forgetful>(h100_limits());
  whole->forgotten = -1;
  EXPECT_LT(one.error(device::Backend::wrap(whole)), 6e-7);
  EXPECT_EQ(whole->seen, 12);
}

using ComputeCuda = test::WithNvrtc;

TEST_F(ComputeCuda, CompilesWithoutSpillsForTuringAndHopper) {
  for (const auto& [limits, capability] : {std::pair(test::turing_limits(), 75), {h100_limits(), 90}}) {
    for (const Program& program :
         {plan_of({{999, 4096}, {1}}, limits), plan_of({{1 << 20}}, limits),
          plan_of({{999, 1009}, {1}}, limits), plan_of({{999, 2003}, {1}}, limits),
          plan_of({{4096, 64}, {0}}, limits), plan_of({{999, 4096}, {1}, Kind::dct3}, limits),
          plan_of({{999, 1000}, {1}, Kind::real}, limits, Precision::f64),
          plan_of({{999, 4096}, {1}, Mode::circular}, {1, 9}, device::ElementType::c64, limits)}) {
      for (const device::Launch& launch : program.launches)
        EXPECT_TRUE(compiles_without_spills(launch.kernel, capability));
    }
  }
}

using ComputeShaders = test::WithGlslang;

TEST_F(ComputeShaders, AreValidInBothDialects) {
  for (const device::Launch& launch : plan_of({{2 * 331}, {}, Kind::dst1}, cramped_limits()).launches) {
    EXPECT_TRUE(is_valid(print_compute_shader(launch.kernel, {kernel::Dialect::es310}), "comp"));
    EXPECT_TRUE(is_valid(print_compute_shader(launch.kernel, {kernel::Dialect::glsl430, 1000}), "comp"));
  }
  for (const device::Launch& launch :
       plan_of({{3, 74}, {}, Kind::real}, cramped_limits(), Precision::f64).launches) {
    EXPECT_TRUE(is_valid(print_compute_shader(launch.kernel, {kernel::Dialect::glsl430}), "comp"));
  }
}

}  // namespace
}  // namespace argand::fft
