// The instructions of a kernel as statements of a language like C.
#pragma once

#include <string>
#include <string_view>

#include "kernel/kernel.hpp"

namespace argand::kernel {

/// What such languages spell differently. Operands are names or literals.
class Language {
 public:
  virtual ~Language() = default;

  [[nodiscard]] virtual std::string_view type(Type type) const = 0;
  [[nodiscard]] virtual std::string integer(Index value) const = 0;
  [[nodiscard]] virtual std::string real(double value, Type of) const = 0;
  [[nodiscard]] virtual std::string pair(Type of, std::string_view real, std::string_view imag) const = 0;
  [[nodiscard]] virtual std::string convert(Type to, std::string_view value) const = 0;
  [[nodiscard]] virtual std::string quotient(std::string_view dividend, Index divisor) const = 0;
  [[nodiscard]] virtual std::string remainder(std::string_view dividend, Index divisor) const = 0;
  /// The name of an operation that has no operator, for a first operand of this type.
  [[nodiscard]] virtual std::string_view function(Op op, Type of) const = 0;
  [[nodiscard]] virtual std::string_view barrier() const = 0;

  /// The expression and the statement for a `load` and a `store` of a compute kernel.
  [[nodiscard]] virtual std::string load(const Instruction& access, std::string_view index) const;
  [[nodiscard]] virtual std::string store(const Instruction& access, std::string_view index,
                                          std::string_view value) const;

 protected:
  /// An element of `inputN`, `outputN` or `tile`.
  static std::string element(const Instruction& access, std::string_view index);
};

/// The body of a function. It expects `parameterN` for each parameter. A per-element kernel expects
/// `position` and a function `loadN(index)` for each input, and returns its element. A compute kernel expects
/// `thread` and `group`.
std::string print_statements(const Kernel& kernel, const Language& language);

/// Enough digits to read back the same number, with a point or an exponent.
std::string digits(float value);
std::string digits(double value);

/// A comment to the end of the line, which no text can break out of.
std::string comment(std::string_view text);

}  // namespace argand::kernel
