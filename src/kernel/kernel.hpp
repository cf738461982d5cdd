// A kernel as plain data: a typed list of instructions, which `Builder` records and the printers and the
// interpreter read. One invocation reads any elements of the inputs and yields one element of the output.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/integer.hpp"

namespace argand::kernel {

/// `real` is f32. A `pair` is a complex element as it is loaded, before `part` takes it apart.
enum class Type : std::uint8_t { none, boolean, integer, real, pair };

/// a, b and c are the operands.
enum class Op : std::uint8_t {
  constant,   ///< The immediate.
  parameter,  ///< The run-time number whose place in `Kernel::parameters` is the immediate.
  position,   ///< The index of this invocation's output element.
  load,       ///< Element a of the input whose number is the immediate.
  part,       ///< Of the pair a: the real part if the immediate is 0, else the imaginary part.

  negate,
  add,
  subtract,
  multiply,
  quotient,   ///< Of an integer a >= 0 by a constant b > 0.
  remainder,  ///< Likewise.
  to_real,
  less,
  less_equal,
  equal,
  either,  ///< a or b.
  select,  ///< a ? b : c.

  variable,  ///< Declares a variable that starts as a.
  read,      ///< What the variable a holds now.
  assign,    ///< Sets the variable a to b.
  loop,      ///< Repeats what lies before its `end` as often as the immediate says.
  leave_if,  ///< Leaves the innermost loop if a.
  end,
  output,  ///< The result is a, or a + bi. It is the last instruction.
};

struct Instruction {
  Op op = Op::constant;
  Type type = Type::none;
  /// The places of earlier instructions; -1 where there is no operand.
  std::array<int, 3> operands{-1, -1, -1};
  double immediate = 0;
};

/// A flat array that a kernel reads or writes.
struct Binding {
  std::string name;
  bool is_complex = false;
  Index size = 0;
};

/// Its names are only ever printed as comments.
struct Kernel {
  std::string name;
  std::vector<Binding> inputs{};
  Binding output{};
  std::vector<std::string> parameters{};
  std::vector<Instruction> code{};
};

/// The meaning of the operations from `negate` to `select`, for constant folding and the interpreter alike.
/// A `double` holds a value of any scalar type exactly; a real result is rounded to f32.
double evaluate(Op op, Type type, double a, double b, double c);

}  // namespace argand::kernel
