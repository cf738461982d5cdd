// The threads of a group go through the instructions together, each value being a row with one number for
// each thread. That order would hide a missing barrier, so races are found from the addresses instead.
#include "verify/interpreter/interpreter.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "kernel/rewrite.hpp"

namespace argand::verify {
namespace {

using kernel::Binding;
using kernel::Function;
using kernel::Instruction;
using kernel::Kernel;
using kernel::Op;
using kernel::Space;
using kernel::Type;

/// The bytes of the smallest number that the kernel loads or stores.
Index finest_grain(const Kernel& kernel) {
  Index grain = sizeof(double);
  for (const kernel::StorageType* storage : kernel.storage_types()) grain = std::min(grain, storage->bytes);
  return grain;
}

/// For each loop and branch, the place of its `end`; 0 for the other instructions.
std::vector<int> find_ends(const std::vector<Instruction>& code) {
  std::vector<int> ends(code.size());
  std::vector<int> open;
  for (int place = 0; place < std::ssize(code); ++place) {
    if (code[place].op == Op::loop || code[place].op == Op::branch) open.push_back(place);
    if (code[place].op != Op::end) continue;
    ends[open.back()] = place;
    open.pop_back();
  }
  return ends;
}

/// A row for each instruction. Rows are used again once their values are dead, so that they stay in cache.
std::vector<int> assign_rows(const std::vector<Instruction>& code, const std::vector<int>& ends) {
  std::vector<int> last_use(code.size());
  int end_of_loops = 0;  // A later trip may still want the value.
  for (int place = 0; place < std::ssize(code); ++place) {
    if (code[place].op == Op::loop) end_of_loops = std::max(end_of_loops, ends[place]);
    last_use[place] = place;
    for (const int operand : code[place].operands) {
      if (operand >= 0) last_use[operand] = std::max(place, end_of_loops);
    }
  }
  std::vector<std::vector<int>> freed_at(code.size());
  std::vector<int> rows(code.size());
  std::vector<int> idle;
  int count = 0;
  for (std::size_t place = 0; place < code.size(); ++place) {
    if (idle.empty()) idle.push_back(count++);
    rows[place] = idle.back();
    idle.pop_back();
    freed_at[last_use[place]].push_back(rows[place]);
    idle.insert(idle.end(), freed_at[place].begin(), freed_at[place].end());
  }
  return rows;
}

/// A pair is left as it is.
double converted(double value, Type to) { return evaluate(Function::convert, to, value, 0, 0); }

class Machine {
 public:
  Machine(const Kernel& kernel, const Bounds& bounds, std::span<const std::span<const std::byte>> inputs,
          std::span<const std::span<std::byte>> outputs, std::span<const double> parameters)
      : kernel_(kernel),
        bounds_(bounds),
        inputs_(inputs),
        outputs_(outputs),
        parameters_(parameters),
        threads_(static_cast<int>(kernel.groups.threads)),
        ends_(find_ends(kernel.code)),
        rows_(assign_rows(kernel.code, ends_)),
        values_(static_cast<std::size_t>(rows_.empty() ? 1 : std::ranges::max(rows_) + 2) * 2 * threads_),
        tile_(kernel.shared_bytes()),
        tile_watch_(kernel.shared_bytes(), kernel.shared.storage->bytes, true),
        addresses_(threads_) {
    for (const Binding& output : kernel.outputs) {
      output_watches_.emplace_back(output.bytes(), finest_grain(kernel), false);
    }
  }

  Traffic run() {
    for (group_ = 0; group_ < kernel_.groups.count; ++group_) {
      first_phase_ = ++phase_;
      trips_.assign(threads_, 0);
      Mask active(threads_, 1);
      run_block(0, static_cast<int>(kernel_.code.size()), active);
    }
    return traffic_;
  }

 private:
  using Mask = std::vector<std::uint8_t>;

  /// A pair has its imaginary parts after its real ones. A missing operand is the last row, which stays zero.
  [[nodiscard]] double* row(int place) {
    const std::size_t width = std::size_t{2} * threads_;
    return values_.data() + (place < 0 ? values_.size() - width : rows_[place] * width);
  }

  /// The threads that leave a loop are struck from `active`.
  void run_block(int first, int last, Mask& active) {
    for (int place = first; place < last; ++place) {
      execute(place, active);
      place = std::max(place, ends_[place]);
    }
  }

  void run_loop(int place, Mask looping) {
    for (auto left = static_cast<Index>(kernel_.code[place].immediate); left > 0; --left) {
      if (std::ranges::count(looping, 1) == 0) return;
      for (int thread = 0; thread < threads_; ++thread) {
        if (looping[thread] && ++trips_[thread] > bounds_.max_loop_trips)
          fault(thread, fmt::format("loops more than {} times", bounds_.max_loop_trips));
      }
      run_block(place + 1, ends_[place], looping);
    }
  }

  void run_branch(int place, Mask& active) {
    const double* condition = row(kernel_.code[place].operands[0]);
    Mask taken(threads_);
    for (int thread = 0; thread < threads_; ++thread) {
      if (condition[thread] != 0) std::swap(taken[thread], active[thread]);
    }
    if (std::ranges::count(taken, 1) > 0) run_block(place + 1, ends_[place], taken);
    for (int thread = 0; thread < threads_; ++thread) active[thread] |= taken[thread];
  }

  /// Sets the row of an instruction to `value(thread)`, rounded to its type.
  template <class Value>
  void fill(int place, const Mask& active, const Value& value) {
    const Type type = kernel_.code[place].type;
    double* result = row(place);
    if (type == Type::real) {
      for (int t = 0; t < threads_; ++t) result[t] = static_cast<float>(value(t));
    } else {
      for (int t = 0; t < threads_; ++t) result[t] = static_cast<double>(value(t));
    }
    if (type == Type::integer) check_integers(result, active);
  }

  void execute(int place, Mask& active) {
    const Instruction& instruction = kernel_.code[place];
    double* a = row(instruction.operands[0]);
    const double* b = row(instruction.operands[1]);
    const auto number = [&] { return static_cast<std::size_t>(instruction.immediate); };
    switch (instruction.op) {
      case Op::constant:
        return fill(place, active, [&](int) { return instruction.immediate; });
      case Op::parameter:
        return fill(place, active, [&](int) { return parameters_[number()]; });
      case Op::thread:
        return fill(place, active, [](int t) { return t; });
      case Op::group:
        return fill(place, active, [&](int) { return group_; });
      case Op::part:
        return fill(place, active, [part = a + number() * threads_](int t) { return part[t]; });
      case Op::variable:
      case Op::read:
        return fill(place, active, [&](int t) { return a[t]; });
      case Op::apply:
        return apply(place, active);
      case Op::assign:
        for (int t = 0; t < threads_; ++t) a[t] = active[t] ? b[t] : a[t];
        return;
      case Op::loop:
        return run_loop(place, active);
      case Op::branch:
        return run_branch(place, active);
      case Op::leave_if:
        for (int t = 0; t < threads_; ++t) active[t] &= a[t] == 0 ? 1 : 0;
        return;
      case Op::load:
      case Op::store:
        return access(place, active);
      case Op::barrier:
        return pass_barrier(active);
      case Op::end:
      case Op::position:
      case Op::output:
        fail(ErrorCode::invalid_argument, "instruction {} of the compute kernel '{}' is out of place", place,
             kernel_.name);
    }
  }

  void apply(int place, const Mask& active) {
    const Instruction& instruction = kernel_.code[place];
    const Function function = instruction.function;
    const double* a = row(instruction.operands[0]);
    const double* b = row(instruction.operands[1]);
    const double* c = row(instruction.operands[2]);
    // The commonest three are spelled out for speed.
    if (function == Function::add) return fill(place, active, [&](int t) { return a[t] + b[t]; });
    if (function == Function::subtract) return fill(place, active, [&](int t) { return a[t] - b[t]; });
    if (function == Function::multiply) return fill(place, active, [&](int t) { return a[t] * b[t]; });
    if (function == Function::quotient || function == Function::remainder) {
      for (int t = 0; t < threads_; ++t) {
        if (active[t] && a[t] < 0) fault(t, fmt::format("divides the negative number {}", a[t]));
      }
    }
    fill(place, active,
         [&](int t) { return active[t] ? evaluate(function, instruction.type, a[t], b[t], c[t]) : 0; });
  }

  void pass_barrier(const Mask& active) {
    const auto waiting = std::ranges::count(active, 1);
    if (waiting != 0 && waiting != threads_) {
      fault(static_cast<int>(std::ranges::find(active, 0) - active.begin()), "misses a barrier");
    }
    ++phase_;
  }

  [[nodiscard]] std::byte* memory_of(const Instruction& instruction) {
    const auto number = static_cast<std::size_t>(instruction.immediate);
    switch (instruction.space) {
      case Space::input:
        return const_cast<std::byte*>(inputs_[number].data());  // The builder records no store to an input.
      case Space::output:
        return outputs_[number].data();
      case Space::shared:
        break;
    }
    return tile_.data();
  }

  /// What is wrong with touching this scalar, or null. An input is watched where it overlaps an output.
  [[nodiscard]] const char* watch(const Instruction& instruction, const std::byte* address, int thread) {
    const Moment now{thread, phase_, first_phase_};
    const auto ask = [&](RaceWatch& watcher, Index byte) {
      return instruction.op == Op::store ? watcher.store(byte, now) : watcher.load(byte, now);
    };
    if (instruction.space == Space::shared) return ask(tile_watch_, address - tile_.data());
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const std::uintptr_t byte =
          reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(outputs_[i].data());
      if (byte < static_cast<std::uintptr_t>(kernel_.outputs[i].bytes()))
        return ask(output_watches_[i], static_cast<Index>(byte));
    }
    return nullptr;
  }

  void access(int place, const Mask& active) {
    const Instruction& instruction = kernel_.code[place];
    const Binding& array = kernel_.array_of(instruction);
    const bool stores = instruction.op == Op::store;
    const double* indices = row(instruction.operands[0]);
    const double* condition = stores || instruction.operands[1] < 0 ? nullptr : row(instruction.operands[1]);
    const std::array parts = stores ? std::array{row(instruction.operands[1]), row(instruction.operands[2])}
                                    : std::array{row(place), row(place) + threads_};
    std::byte* memory = memory_of(instruction);
    for (int t = 0; t < threads_; ++t) {
      addresses_[t] = -1;
      if (!stores) parts[0][t] = parts[1][t] = 0;
      if (!active[t] || (condition != nullptr && condition[t] == 0)) continue;
      const auto index = static_cast<Index>(indices[t]);
      const auto refuse = [&](const std::string& why) {
        fault(t,
              fmt::format("{} element {} of '{}', {}", stores ? "writes" : "reads", index, array.name, why));
      };
      if (index < 0 || index >= array.size) refuse(fmt::format("which has {}", array.size));
      addresses_[t] = index * array.element_bytes();
      for (int part = 0; part < (array.is_complex ? 2 : 1); ++part) {
        std::byte* address = memory + addresses_[t] + part * array.storage->bytes;
        if (const char* wrong = watch(instruction, address, t)) refuse(wrong);
        if (stores) {
          array.storage->write(address, converted(parts[part][t], array.storage->number));
        } else {
          parts[part][t] = converted(array.storage->read(address), instruction.type);
        }
      }
    }
    if (group_ > 0 || array.is_table) return;
    if (instruction.space == Space::shared) return traffic_.add_shared(addresses_, array.element_bytes());
    traffic_.add_global(addresses_, array.element_bytes());
  }

  void check_integers(const double* values, const Mask& active) const {
    for (int thread = 0; thread < threads_; ++thread) {
      if (std::abs(values[thread]) <= static_cast<double>(bounds_.max_integer) || !active[thread]) continue;
      fault(thread, fmt::format("computes the integer {}, past the limit of {}", values[thread],
                                bounds_.max_integer));
    }
  }

  [[noreturn]] void fault(int thread, const std::string& what) const {
    fail(ErrorCode::device_failure, "invocation {} of the kernel '{}' {}", group_ * threads_ + thread,
         kernel_.name, what);
  }

  const Kernel& kernel_;
  Bounds bounds_;
  std::span<const std::span<const std::byte>> inputs_;
  std::span<const std::span<std::byte>> outputs_;
  std::span<const double> parameters_;
  int threads_;
  std::vector<int> ends_;
  std::vector<int> rows_;
  std::vector<double> values_;
  std::vector<std::byte> tile_;
  RaceWatch tile_watch_;
  std::vector<RaceWatch> output_watches_;
  std::vector<Index> addresses_;
  std::vector<Index> trips_;
  Traffic traffic_;
  Index group_ = 0;
  std::int32_t phase_ = 0;
  std::int32_t first_phase_ = 0;
};

}  // namespace

Traffic interpret(const Kernel& kernel, const Bounds& bounds,
                  std::span<const std::span<const std::byte>> inputs,
                  std::span<const std::span<std::byte>> outputs, std::span<const double> parameters) {
  if (!kernel.is_compute()) return interpret(as_compute(kernel), bounds, inputs, outputs, parameters);
  const auto holds = [](const auto& memory, const Binding& array) {
    return std::ssize(memory) >= array.bytes();
  };
  if (!std::ranges::equal(inputs, kernel.inputs, holds) ||
      !std::ranges::equal(outputs, kernel.outputs, holds) || parameters.size() != kernel.parameters.size()) {
    fail(ErrorCode::invalid_argument, "the arguments do not fit the kernel '{}'", kernel.name);
  }
  return Machine(kernel, bounds, inputs, outputs, parameters).run();
}

}  // namespace argand::verify
