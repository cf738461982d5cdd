#include "kernel/statements.hpp"

#include <fmt/core.h>

namespace argand::kernel {
namespace {

/// Empty if the operation is not written between its operands.
std::string_view infix(Op op) {
  switch (op) {
    case Op::add:
      return "+";
    case Op::subtract:
      return "-";
    case Op::multiply:
      return "*";
    case Op::divide:
      return "/";
    case Op::less:
      return "<";
    case Op::less_equal:
      return "<=";
    case Op::equal:
      return "==";
    case Op::either:
      return "||";
    case Op::both:
      return "&&";
    default:
      return "";
  }
}

bool is_only_a_name(Op op) {
  return op == Op::constant || op == Op::parameter || op == Op::position || op == Op::part ||
         op == Op::thread || op == Op::group;
}

/// Each instruction with a value becomes a variable named after its place.
class Printer {
 public:
  Printer(const Kernel& kernel, const Language& language)
      : kernel_(kernel), code_(kernel.code), language_(language) {}

  [[nodiscard]] std::string print() const {
    std::string text;
    std::size_t depth = 1;
    for (int place = 0; place < std::ssize(code_); ++place) {
      const Op op = code_[place].op;
      if (is_only_a_name(op)) continue;
      if (op == Op::end) --depth;
      text.append(2 * depth, ' ').append(statement(place)) += '\n';
      if (op == Op::loop || op == Op::branch) ++depth;
    }
    return text;
  }

 private:
  [[nodiscard]] std::string literal(Type type, double value) const {
    if (type == Type::boolean) return value != 0 ? "true" : "false";
    if (type == Type::integer) return language_.integer(static_cast<Index>(value));
    return language_.real(value, type);
  }

  /// What stands for a value where it is used.
  [[nodiscard]] std::string name(int place) const {
    if (place < 0) return "";
    const Instruction& instruction = code_[place];
    switch (instruction.op) {
      case Op::constant:
        return literal(instruction.type, instruction.immediate);
      case Op::parameter:
        return fmt::format("parameter{}", static_cast<int>(instruction.immediate));
      case Op::position:
        return "position";
      case Op::thread:
        return "thread";
      case Op::group:
        return "group";
      case Op::part:
        return name(instruction.operands[0]) + (instruction.immediate == 0 ? ".x" : ".y");
      default:
        return fmt::format("v{}", place);
    }
  }

  [[nodiscard]] std::string joined(const Binding& array, const std::string& real,
                                   const std::string& imag) const {
    return array.is_complex ? language_.pair(array.element(), real, imag) : real;
  }

  [[nodiscard]] std::string statement(int place) const {
    const Instruction& instruction = code_[place];
    const std::string a = name(instruction.operands[0]);
    const std::string b = name(instruction.operands[1]);
    switch (instruction.op) {
      case Op::assign:
        return fmt::format("{} = {};", a, b);
      case Op::loop:  // The one form of loop that ES 1.00 must accept.
        return fmt::format("for (int trip{0} = 0; trip{0} < {1}; trip{0}++) {{", place,
                           static_cast<Index>(instruction.immediate));
      case Op::leave_if:
        return fmt::format("if ({}) break;", a);
      case Op::branch:
        return fmt::format("if ({}) {{", a);
      case Op::end:
        return "}";
      case Op::output:
        return fmt::format("return {};", joined(kernel_.outputs[0], a, b));
      case Op::store:
        return language_.store(instruction, a,
                               joined(kernel_.array_of(instruction), b, name(instruction.operands[2])));
      case Op::barrier:
        return std::string(language_.barrier());
      default:
        return fmt::format("{} {} = {};", language_.type(instruction.type), name(place),
                           expression(instruction, a, b));
    }
  }

  [[nodiscard]] std::string load(const Instruction& instruction, const std::string& index,
                                 const std::string& condition) const {
    std::string value = kernel_.is_compute()
                            ? language_.load(instruction, index)
                            : fmt::format("load{}({})", static_cast<int>(instruction.immediate), index);
    if (condition.empty()) return value;
    const Binding& array = kernel_.array_of(instruction);
    const std::string zero = literal(array.scalar, 0);
    return fmt::format("{} ? {} : {}", condition, value, joined(array, zero, zero));
  }

  [[nodiscard]] std::string expression(const Instruction& instruction, const std::string& a,
                                       const std::string& b) const {
    if (const std::string_view sign = infix(instruction.op); !sign.empty()) {
      return fmt::format("{} {} {}", a, sign, b);
    }
    const auto divisor = [&] { return static_cast<Index>(code_[instruction.operands[1]].immediate); };
    switch (instruction.op) {
      case Op::load:
        return load(instruction, a, b);
      case Op::negate:
        return "-" + a;
      case Op::opposite:
        return "!" + a;
      case Op::quotient:
        return language_.quotient(a, divisor());
      case Op::remainder:
        return language_.remainder(a, divisor());
      case Op::convert:
        return language_.convert(instruction.type, a);
      case Op::select:
        return fmt::format("{} ? {} : {}", a, b, name(instruction.operands[2]));
      case Op::variable:
      case Op::read:
        return a;
      default:
        return fmt::format("{}({}{}{})",
                           language_.function(instruction.op, code_[instruction.operands[0]].type), a,
                           b.empty() ? "" : ", ", b);
    }
  }

  const Kernel& kernel_;
  const std::vector<Instruction>& code_;
  const Language& language_;
};

std::string with_point(const std::string& number) {
  return number.find_first_of(".e") == std::string::npos ? number + ".0" : number;
}

}  // namespace

std::string Language::element(const Instruction& access, std::string_view index) {
  if (access.space == Space::shared) return fmt::format("tile[{}]", index);
  return fmt::format("{}{}[{}]", access.space == Space::input ? "input" : "output",
                     static_cast<int>(access.immediate), index);
}

std::string Language::load(const Instruction& access, std::string_view index) const {
  return element(access, index);
}

std::string Language::store(const Instruction& access, std::string_view index, std::string_view value) const {
  return fmt::format("{} = {};", element(access, index), value);
}

std::string print_statements(const Kernel& kernel, const Language& language) {
  return Printer(kernel, language).print();
}

std::string digits(float value) { return with_point(fmt::format("{:.9g}", value)); }
std::string digits(double value) { return with_point(fmt::format("{:.17g}", value)); }

std::string comment(std::string_view text) {
  // Only what every dialect allows in its source: no line break, backslash, quote or byte past ASCII.
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _.,:;+-*/%^<>=()[]{}";
  std::string line = "// ";
  for (const char letter : text) line += allowed.find(letter) == std::string_view::npos ? ' ' : letter;
  return line + '\n';
}

}  // namespace argand::kernel
