#include "kernel/builder.hpp"

#include <algorithm>
#include <cmath>

#include "kernel/rewrite.hpp"
#include "support/errors.hpp"
#include "verify/interpreter/interpreter.hpp"

namespace argand::kernel {
namespace {

using test::fails_with;
using verify::Bounds;
using verify::Traffic;
using Floats = std::vector<float>;

constexpr Bounds roomy{1 << 24, 65'535};

Floats run(const Kernel& kernel, const Floats& input = {}, const std::vector<double>& parameters = {},
           const Bounds& bounds = roomy) {
  Floats output(kernel.outputs[0].bytes() / sizeof(float));
  const std::vector<std::span<const std::byte>> inputs(kernel.inputs.size(), std::as_bytes(std::span(input)));
  interpret(kernel, bounds, inputs, std::array{std::as_writable_bytes(std::span(output))}, parameters);
  return output;
}

std::vector<Op> operations(const Kernel& kernel) {
  std::vector<Op> list;
  for (const Instruction& instruction : kernel.code) list.push_back(instruction.op);
  return list;
}

TEST(Builder, FoldsKnownOperandsInSinglePrecision) {
  Builder builder("constant");
  const Real lost = (Real(16777216) + 1) - 16777216;
  const Real value = select(Integer(17) % 5 < Integer(17) / 5, lost + to_real(Integer(6) * 7), -1);
  const Kernel kernel = builder.finish({"out", false, 1}, {value});
  EXPECT_EQ(operations(kernel), (std::vector{Op::constant, Op::output}));
  EXPECT_EQ(run(kernel), Floats{42});
}

TEST(Builder, DropsOperationsThatChangeNothing) {
  Builder builder("identity");
  const Integer position = builder.position();
  const Integer same = (position / 1) * 1 + position % 1 + 0 * position - 0;
  const Real value = select(Boolean(true), 1 * to_real(same) + 0, 5);
  const Kernel kernel = builder.finish({"out", false, 3}, {value});
  EXPECT_EQ(operations(kernel), (std::vector{Op::position, Op::apply, Op::output}));
  EXPECT_EQ(run(kernel), (Floats{0, 1, 2}));
}

TEST(Rewrite, DropsTheValuesThatNoResultDependsOn) {
  const auto recorded = [](bool is_wasteful) {
    Builder builder("doubling");
    const Real x = builder.parameter("x");
    Variable<float> sum(builder, x);
    builder.loop(3, [&] {
      if (is_wasteful) sqrt(sum.get() * x + 7);
      sum.set(sum.get() * 2);
    });
    return builder.finish({"out", false, 1}, {sum.get()});
  };
  const Kernel kernel = without_unused_values(recorded(true));
  EXPECT_LT(kernel.code.size(), recorded(true).code.size());
  EXPECT_EQ(operations(kernel), operations(recorded(false)));
  EXPECT_EQ(run(kernel, {}, {5}), Floats{40});
}

TEST(Builder, FoldsWhatTheRangeOfAnIntegerSettles) {
  Builder builder("ranges");
  const Integer point = below(builder.position(), 4) * 2 + 8;
  EXPECT_TRUE((point < 15).is(true) && (point < 8).is(false) && (point <= 14).is(true));
  EXPECT_TRUE((point / 8).is(1) && equal(point, 7).is(false) && min(point, 8).is(8));
  for (const Boolean& open : {point < 14, point <= 8, equal(point, 14), point % 5 < 4, 20 - point < 12}) {
    EXPECT_FALSE(open.is(true) || open.is(false));
  }
}

TEST(Builder, KeepsTheNaNInAProductWithZero) {
  Builder builder("product");
  EXPECT_TRUE(std::isnan(run(builder.finish({"out", false, 1}, {builder.parameter("x") * 0}), {}, {NAN})[0]));
}

TEST(Builder, RefusesWhatNoShaderCouldSay) {
  const auto code = ErrorCode::invalid_argument;
  Builder builder("faulty");
  Builder other("other");
  const Integer position = builder.position();
  Integer inner;
  builder.loop(2, [&] { inner = position + 1; });
  EXPECT_TRUE(fails_with(code, "finished loop", [&] { inner + 1; }));
  EXPECT_TRUE(fails_with(code, "another kernel", [&] { position + other.position(); }));
  EXPECT_TRUE(fails_with(code, "divides by 0", [&] { position / 0; }));
  EXPECT_TRUE(fails_with(code, "cannot spell", [&] { to_real(position) * INFINITY; }));
  EXPECT_TRUE(fails_with(code, "barrier in a branch",
                         [&] { other.branch(other.thread() < 1, [&] { other.barrier(); }); }));
  EXPECT_TRUE(fails_with(code, "stores to its input", [&] { builder.input({"in", false, 1}).store(0, {}); }));
  EXPECT_TRUE(fails_with(code, "no loop", [&] { builder.leave_if(position < 1); }));
}

Kernel shifted_copy(Index shift) {
  Builder builder("shift");
  const Element element = builder.input({"source", true, 3})[builder.position() + shift];
  return builder.finish({"out", true, 2}, {element.imag, -element.real});
}

TEST(Interpreter, LoadsComplexElements) {
  EXPECT_EQ(run(shifted_copy(1), {1, 2, 3, 4, 5, 6}), (Floats{4, -3, 6, -5}));
}

TEST(Interpreter, ReportsALoadOutsideItsArray) {
  const auto code = ErrorCode::device_failure;
  EXPECT_TRUE(fails_with(code, "invocation 1 of the kernel 'shift' reads element 3 of 'source', which has 3",
                         [] { run(shifted_copy(2), Floats(6)); }));
  EXPECT_TRUE(fails_with(code, "element -1", [] { run(shifted_copy(-1), Floats(6)); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "do not fit", [] { run(shifted_copy(0), Floats(5)); }));
}

TEST(Interpreter, ReportsIntegersThatADeviceWouldGetWrong) {
  const auto halved = [](Index factor) {
    Builder builder("halve");
    return run(builder.finish({"out", false, 3}, {to_real(builder.position() * factor / 2)}));
  };
  EXPECT_EQ(halved(1 << 23), (Floats{0, 1 << 22, 1 << 23}));
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "past the limit", [&] { halved((1 << 23) + 1); }));
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "negative", [&] { halved(-1); }));
}

/// Three times over, adds one until the sum of this round reaches the position, at most four times.
Kernel nested_loops() {
  Builder builder("loops");
  Variable<float> total(builder, 0);
  builder.loop(3, [&] {
    Variable<Index> round(builder, 0);
    builder.loop(4, [&] {
      builder.leave_if(round.get() >= builder.position());
      round.set(round.get() + 1);
    });
    total.set(total.get() + to_real(round.get()));
  });
  return builder.finish({"out", false, 6}, {total.get()});
}

TEST(Interpreter, LeavesOnlyTheInnermostLoop) {
  EXPECT_EQ(run(nested_loops()), (Floats{0, 3, 6, 9, 12, 12}));
}

TEST(Interpreter, CountsTheTripsOfAllLoopsTogether) {
  EXPECT_EQ(run(nested_loops(), {}, {}, {1000, 15}).back(), 12);
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "loops more than 14 times", [] {
    run(nested_loops(), {}, {}, {1000, 14});
  }));
}

/// Two groups of 64 threads run `body` with an output and shared memory of 4096 floats each.
template <class Body>
Traffic run_groups(const Body& body) {
  Builder builder("groups");
  body(builder, builder.output({"out", false, 4096}), builder.shared(4096, false));
  Floats output(4096);
  return interpret(builder.finish(Groups{2, 64}), roomy, {},
                   std::array{std::as_writable_bytes(std::span(output))}, {});
}

TEST(Interpreter, ReportsEachKindOfRace) {
  const auto finds = [](const char* words, void (*body)(Builder&, Input, Input)) {
    return fails_with(ErrorCode::device_failure, words, [&] { run_groups(body); });
  };
  EXPECT_TRUE(
      finds("reads element 63 of 'shared memory', in a race with a store", [](Builder& b, Input, Input tile) {
        tile.store(b.thread(), {});
        tile[63 - b.thread()];
      }));
  EXPECT_TRUE(finds("in a race with a load of another thread", [](Builder& b, Input, Input tile) {
    tile.store(b.thread(), {});
    b.barrier();
    tile[63 - b.thread()];
    tile.store(b.thread(), {});
  }));
  EXPECT_TRUE(finds("store of another thread",
                    [](Builder& b, Input, Input tile) { tile.store(b.thread() / 2, {}); }));
  EXPECT_TRUE(
      finds("store of another group", [](Builder& b, Input out, Input) { out.store(b.thread(), {}); }));
  EXPECT_TRUE(finds("load of another group", [](Builder& b, Input out, Input) {
    out.store(b.group() * 64 + b.thread(), out[b.group() * 64 + b.thread() + 64]);
  }));
  EXPECT_TRUE(finds("nothing has written", [](Builder& b, Input, Input tile) {
    b.branch(b.group() < 1, [&] { tile.store(b.thread(), {}); });
    tile[b.thread()];
  }));
  EXPECT_TRUE(finds("misses a barrier", [](Builder& b, Input, Input) {
    b.loop(2, [&] {
      b.leave_if(b.thread() < 1);
      b.barrier();
    });
  }));
}

TEST(Interpreter, CountsBankConflictsAndSectors) {
  for (const auto& [stride, cycles, sectors] :
       {std::array<Index, 3>{1, 2, 8}, {2, 4, 16}, {31, 2, 64}, {32, 64, 64}}) {
    const Traffic traffic = run_groups([step = stride](Builder& b, Input out, Input tile) {
      tile.store(b.thread() * step, {});
      out.store((b.group() * 64 + b.thread()) * step, {});
    });
    EXPECT_EQ(traffic.bank_cycles, cycles) << stride;
    EXPECT_EQ(traffic.least_bank_cycles, 2);
    EXPECT_EQ(traffic.sectors, sectors) << stride;
    EXPECT_EQ(traffic.least_sectors, 8);
  }
}

}  // namespace
}  // namespace argand::kernel
