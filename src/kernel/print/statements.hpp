// The instructions of a kernel as the statements of any language. This part chooses the names, the order and
// the indentation, and converts between storage and arithmetic. All syntax is the `Language`'s.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "kernel/kernel.hpp"

namespace argand::kernel {

/// A name, a literal or a conversion of one, so that no operator needs parentheses around it.
struct Operand {
  std::string text{};
  Type type = Type::none;
  /// The value of a literal.
  double constant = 0;
};

/// The element that a load or a store touches.
struct Address {
  const Binding& array;
  Space space;
  /// The array's place among the inputs or the outputs.
  std::size_t number;
  /// `inputN`, `outputN` or `tile`.
  std::string name;
  std::string_view index;
};

/// How a language spells things. Operands always have the types that an operation takes, so a language needs
/// no implicit conversion.
class Language {
 public:
  virtual ~Language() = default;

  // Expressions.

  [[nodiscard]] virtual std::string literal(Type of, double value) const = 0;
  [[nodiscard]] virtual std::string pair(Type of, std::string_view real, std::string_view imag) const = 0;
  [[nodiscard]] virtual std::string part(std::string_view pair, bool is_imaginary) const = 0;
  /// The text of a `convert` is used as an operand, and must bind at least as tightly as a sign.
  [[nodiscard]] virtual std::string apply(Function function, Type result,
                                          const std::array<Operand, 3>& operands) const = 0;
  /// Its type is the array's `element()`.
  [[nodiscard]] virtual std::string load(const Address& address) const = 0;

  // Statements, each on one line.

  /// Names a value that never changes.
  [[nodiscard]] virtual std::string define(Type of, std::string_view name, std::string_view value) const = 0;
  /// The same for one of two values. `yes` is a load, which must not happen unless the condition holds.
  [[nodiscard]] virtual std::string define_if(Type of, std::string_view name, std::string_view condition,
                                              std::string_view yes, std::string_view no) const = 0;
  [[nodiscard]] virtual std::string variable(Type of, std::string_view name,
                                             std::string_view initial) const = 0;
  [[nodiscard]] virtual std::string assign(std::string_view name, std::string_view value) const = 0;
  /// The value's type is the array's `element()`.
  [[nodiscard]] virtual std::string store(const Address& address, std::string_view value) const = 0;
  /// `counter` is a name that is the loop's own.
  [[nodiscard]] virtual std::string begin_loop(std::string_view counter, Index trips) const = 0;
  [[nodiscard]] virtual std::string leave_if(std::string_view condition) const = 0;
  [[nodiscard]] virtual std::string end_loop(std::string_view counter) const = 0;
  [[nodiscard]] virtual std::string begin_branch(std::string_view condition) const = 0;
  [[nodiscard]] virtual std::string end_branch() const = 0;
  [[nodiscard]] virtual std::string barrier() const = 0;
  /// Returns the element of a per-element kernel.
  [[nodiscard]] virtual std::string output(std::string_view value) const = 0;
};

/// The body of a function. It expects `parameterN` for each parameter, and `position` in a per-element kernel
/// or `thread` and `group` in a compute kernel. Its own names are `vN` and `tripN`.
std::string print_statements(const Kernel& kernel, const Language& language);

/// Enough digits to read back the same number, with a point or an exponent.
std::string digits(float value);
std::string digits(double value);

}  // namespace argand::kernel
