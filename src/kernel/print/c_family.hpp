// The syntax that GLSL and CUDA C++ take from C: operators, declarations, loops and comments.
#pragma once

#include "kernel/print/statements.hpp"

namespace argand::kernel {

class CFamily : public Language {
 public:
  // What each member of the family spells in its own way.

  /// The names of the functions that have no operator.
  struct Library {
    std::string_view minimum;
    std::string_view maximum;
    std::string_view absolute;
    std::string_view floor;
    std::string_view square_root;
    std::string_view log2;
  };

  [[nodiscard]] virtual std::string_view type(Type type) const = 0;
  [[nodiscard]] virtual std::string integer(Index value) const = 0;
  [[nodiscard]] virtual std::string real(double value, Type of) const = 0;
  [[nodiscard]] virtual std::string convert(Type to, std::string_view value) const = 0;
  [[nodiscard]] virtual std::string quotient(std::string_view dividend, Index divisor) const = 0;
  [[nodiscard]] virtual std::string remainder(std::string_view dividend, Index divisor) const = 0;
  [[nodiscard]] virtual Library library(Type of_operands) const = 0;
  /// The language's column of the table of storage types.
  [[nodiscard]] virtual const Spellings& spellings(const StorageType& storage) const = 0;

  // What they share.

  [[nodiscard]] const Spelling& spelling(const Binding& array) const;
  /// The `definitions` of the kernel's storage types.
  [[nodiscard]] std::string storage_definitions(const Kernel& kernel) const;

  [[nodiscard]] std::string literal(Type of, double value) const override;
  [[nodiscard]] std::string part(std::string_view pair, bool is_imaginary) const override;
  [[nodiscard]] std::string apply(Function function, Type result,
                                  const std::array<Operand, 3>& operands) const override;
  [[nodiscard]] std::string load(const Address& address) const override;
  [[nodiscard]] std::string define(Type of, std::string_view name, std::string_view value) const override;
  [[nodiscard]] std::string define_if(Type of, std::string_view name, std::string_view condition,
                                      std::string_view yes, std::string_view no) const override;
  [[nodiscard]] std::string variable(Type of, std::string_view name, std::string_view initial) const override;
  [[nodiscard]] std::string assign(std::string_view name, std::string_view value) const override;
  [[nodiscard]] std::string store(const Address& address, std::string_view value) const override;
  [[nodiscard]] std::string begin_loop(std::string_view counter, Index trips) const override;
  [[nodiscard]] std::string leave_if(std::string_view condition) const override;
  [[nodiscard]] std::string end_loop(std::string_view counter) const override;
  [[nodiscard]] std::string begin_branch(std::string_view condition) const override;
  [[nodiscard]] std::string end_branch() const override;
  [[nodiscard]] std::string output(std::string_view value) const override;
};

/// A comment to the end of the line, which no text can break out of.
std::string comment(std::string_view text);

}  // namespace argand::kernel
