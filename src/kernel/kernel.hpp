// A kernel as plain data: a typed list of instructions, which `Builder` records and the printers and the
// interpreter read. There are two forms.
//
// - In a per-element kernel, one invocation reads any elements of the inputs and yields one element of the
//   one output. Every GPU runs these.
// - A compute kernel runs as groups of threads, which share memory, wait for each other and store anywhere.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "kernel/type.hpp"

namespace argand::kernel {

/// What an `apply` computes from its operands a, b and c.
enum class Function : std::uint8_t {
  negate,
  add,
  subtract,
  multiply,
  divide,     ///< Of reals.
  quotient,   ///< Of an integer a >= 0 by a constant b > 0.
  remainder,  ///< Likewise.
  minimum,
  maximum,
  absolute,
  floor,
  square_root,
  log2,
  convert,  ///< To the instruction's type. Integers are rounded towards zero.
  less,
  less_equal,
  equal,
  either,    ///< a or b.
  both,      ///< a and b.
  opposite,  ///< Not a.
  select,    ///< b if a, else c.
};

/// a, b and c are the operands.
enum class Op : std::uint8_t {
  constant,   ///< The immediate.
  parameter,  ///< The run-time number whose place in `Kernel::parameters` is the immediate.
  position,   ///< The index of this invocation's output element.
  apply,      ///< The instruction's function of a, b and c.
  /// Element a of an array; or zero, without touching it, if there is a b and it is false. A real element is
  /// converted to the instruction's type. A complex one is a pair as it is stored, which `part` converts.
  load,
  part,  ///< Of the pair a: the real part if the immediate is 0, else the imaginary part.

  variable,  ///< Declares a variable that starts as a.
  read,      ///< What the variable a holds now.
  assign,    ///< Sets the variable a to b.
  loop,      ///< Repeats what lies before its `end` as often as the immediate says.
  leave_if,  ///< Leaves the innermost loop if a.
  branch,    ///< Runs what lies before its `end` if a.
  end,
  output,  ///< The result is a, or a + bi. It is the last instruction of a per-element kernel.

  // Only in compute kernels:
  thread,  ///< The thread's number within its group.
  group,
  store,    ///< Sets element a of an array to b, or to b + ci, converted to its storage type.
  barrier,  ///< Waits for the whole group, whose stores to shared memory are then seen by all of it.
};

/// Which list of arrays the immediate of a `load` or `store` counts in.
enum class Space : std::uint8_t { input, output, shared };

struct Instruction {
  Op op = Op::constant;
  Type type = Type::none;
  /// The places of earlier instructions; -1 where there is no operand.
  std::array<int, 3> operands{-1, -1, -1};
  double immediate = 0;
  Space space = Space::input;
  Function function = Function::convert;
};

/// A flat array that a kernel reads or writes.
struct Binding {
  std::string name;
  bool is_complex = false;
  Index size = 0;
  const StorageType* storage = &f32_storage;
  /// True if nothing writes it while the kernel runs. Any other input may be the same memory as an output.
  bool is_table = false;

  /// The type that an element has as it is loaded or stored.
  [[nodiscard]] Type element() const;
  [[nodiscard]] Index element_bytes() const { return storage->element_bytes(is_complex); }
  /// Devices bind and copy whole words of four bytes.
  [[nodiscard]] Index bytes() const { return round_up(size * element_bytes(), 4); }
};

struct Parameter {
  std::string name;
  Type type = Type::real;
};

/// How a compute kernel is launched.
struct Groups {
  Index count = 0;
  Index threads = 0;
  /// How many should fit on one multiprocessor at a time, which caps the registers of a thread.
  Index resident = 1;
};

/// Its names are only ever printed as comments.
struct Kernel {
  std::string name;
  std::vector<Binding> inputs{};
  std::vector<Binding> outputs{};
  /// The memory that each group shares; of size 0 if there is none.
  Binding shared{};
  std::vector<Parameter> parameters{};
  std::vector<Instruction> code{};
  /// No threads in a per-element kernel.
  Groups groups{};

  [[nodiscard]] bool is_compute() const { return groups.threads > 0; }
  [[nodiscard]] Index shared_bytes() const { return shared.bytes(); }
  [[nodiscard]] bool uses_f64() const;
  /// Those of its arrays, each once.
  [[nodiscard]] std::vector<const StorageType*> storage_types() const;
  /// The array of a `load` or `store`.
  [[nodiscard]] const Binding& array_of(const Instruction& instruction) const;
};

/// The meaning of the functions, for constant folding and the interpreter alike. A `double` holds
/// a value of any scalar type exactly; the result is rounded to `type`.
double evaluate(Function function, Type type, double a, double b, double c);

}  // namespace argand::kernel
