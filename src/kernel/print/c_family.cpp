#include "kernel/print/c_family.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace argand::kernel {

const Spelling& CFamily::spelling(const Binding& array) const {
  const Spellings& both = spellings(*array.storage);
  return array.is_complex ? both.complex : both.real;
}

std::string CFamily::storage_definitions(const Kernel& kernel) const {
  std::string text;
  for (const StorageType* storage : kernel.storage_types()) text += spellings(*storage).definitions;
  return text;
}

std::string CFamily::literal(Type of, double value) const {
  switch (of) {
    case Type::boolean:
      return value != 0 ? "true" : "false";
    case Type::integer:
      return integer(static_cast<Index>(value));
    case Type::real:
    case Type::real64:
      return real(value, of);
    case Type::none:
    case Type::pair:
    case Type::pair64:
      break;
  }
  fail(ErrorCode::invalid_argument, "a kernel has a constant of the type '{}'", type(of));
}

std::string CFamily::part(std::string_view pair, bool is_imaginary) const {
  return fmt::format("{}.{}", pair, is_imaginary ? 'y' : 'x');
}

std::string CFamily::apply(Function function, Type result, const std::array<Operand, 3>& operands) const {
  const std::string& a = operands[0].text;
  const std::string& b = operands[1].text;
  const auto infix = [&](std::string_view sign) { return fmt::format("{} {} {}", a, sign, b); };
  const auto call = [&](std::string_view Library::*name) {
    return fmt::format("{}({}{}{})", library(operands[0].type).*name, a, b.empty() ? "" : ", ", b);
  };
  switch (function) {
    case Function::negate:
      return "-" + a;
    case Function::add:
      return infix("+");
    case Function::subtract:
      return infix("-");
    case Function::multiply:
      return infix("*");
    case Function::divide:
      return infix("/");
    case Function::quotient:
      return quotient(a, static_cast<Index>(operands[1].constant));
    case Function::remainder:
      return remainder(a, static_cast<Index>(operands[1].constant));
    case Function::minimum:
      return call(&Library::minimum);
    case Function::maximum:
      return call(&Library::maximum);
    case Function::absolute:
      return call(&Library::absolute);
    case Function::floor:
      return call(&Library::floor);
    case Function::square_root:
      return call(&Library::square_root);
    case Function::log2:
      return call(&Library::log2);
    case Function::convert:
      return convert(result, a);
    case Function::less:
      return infix("<");
    case Function::less_equal:
      return infix("<=");
    case Function::equal:
      return infix("==");
    case Function::either:
      return infix("||");
    case Function::both:
      return infix("&&");
    case Function::opposite:
      return "!" + a;
    case Function::select:
      break;
  }
  return fmt::format("{} ? {} : {}", a, b, operands[2].text);
}

std::string CFamily::load(const Address& address) const {
  return fmt::format(fmt::runtime(spelling(address.array).load), fmt::arg("array", address.name),
                     fmt::arg("index", address.index));
}

std::string CFamily::store(const Address& address, std::string_view value) const {
  return fmt::format(fmt::runtime(spelling(address.array).store), fmt::arg("array", address.name),
                     fmt::arg("index", address.index), fmt::arg("value", value));
}

std::string CFamily::define(Type of, std::string_view name, std::string_view value) const {
  return fmt::format("{} {} = {};", type(of), name, value);
}

std::string CFamily::define_if(Type of, std::string_view name, std::string_view condition,
                               std::string_view yes, std::string_view no) const {
  return define(of, name, fmt::format("{} ? {} : {}", condition, yes, no));
}

std::string CFamily::variable(Type of, std::string_view name, std::string_view initial) const {
  return define(of, name, initial);
}

std::string CFamily::assign(std::string_view name, std::string_view value) const {
  return fmt::format("{} = {};", name, value);
}

/// The one form of loop that GLSL ES 1.00 must accept.
std::string CFamily::begin_loop(std::string_view counter, Index trips) const {
  return fmt::format("for (int {0} = 0; {0} < {1}; {0}++) {{", counter, trips);
}

std::string CFamily::leave_if(std::string_view condition) const {
  return fmt::format("if ({}) break;", condition);
}

std::string CFamily::end_loop(std::string_view /*counter*/) const { return "}"; }

std::string CFamily::begin_branch(std::string_view condition) const {
  return fmt::format("if ({}) {{", condition);
}

std::string CFamily::end_branch() const { return "}"; }

std::string CFamily::output(std::string_view value) const { return fmt::format("return {};", value); }

std::string comment(std::string_view text) {
  // Only what every dialect allows in its source: no line break, backslash, quote or byte past ASCII.
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _.,:;+-*/%^<>=()[]{}";
  std::string line = "// ";
  for (const char letter : text) line += allowed.find(letter) == std::string_view::npos ? ' ' : letter;
  return line + '\n';
}

}  // namespace argand::kernel
