#include "kernel/glsl.hpp"

#include <bit>

#include "base/error.hpp"

namespace argand::kernel {
namespace {

constexpr std::string_view float_quotient =
    R"(// The quotient of two whole numbers up to 2^24. The product may be off by one; the rest tells.
float quotient(float dividend, float divisor, float reciprocal) {
  float guess = floor(dividend * reciprocal);
  float rest = dividend - guess * divisor;
  return guess + step(divisor, rest) - step(rest, -1.0);
}

)";

/// Each instruction with a value becomes a variable named after its place.
class BodyPrinter {
 public:
  BodyPrinter(const Glsl& glsl, const Kernel& kernel) : glsl_(glsl), code_(kernel.code) {}

  [[nodiscard]] std::string print() const {
    std::string text;
    std::size_t depth = 1;
    for (int place = 0; place < std::ssize(code_); ++place) {
      const Op op = code_[place].op;
      if (op == Op::constant || op == Op::parameter || op == Op::position || op == Op::part) continue;
      if (op == Op::end) --depth;
      text += std::string(2 * depth, ' ') + statement(place) + '\n';
      if (op == Op::loop) ++depth;
    }
    return text;
  }

 private:
  /// What stands for a value where it is used.
  [[nodiscard]] std::string name(int place) const {
    if (place < 0) return "";
    const Instruction& instruction = code_[place];
    switch (instruction.op) {
      case Op::constant:
        if (instruction.type == Type::boolean) return instruction.immediate != 0 ? "true" : "false";
        if (instruction.type == Type::integer)
          return glsl_.integer(static_cast<Index>(instruction.immediate));
        return Glsl::real(static_cast<float>(instruction.immediate));
      case Op::parameter:
        return fmt::format("parameter{}", static_cast<int>(instruction.immediate));
      case Op::position:
        return "position";
      case Op::part:
        return name(instruction.operands[0]) + (instruction.immediate == 0 ? ".x" : ".y");
      default:
        return fmt::format("v{}", place);
    }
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
      case Op::end:
        return "}";
      case Op::output:
        return b.empty() ? fmt::format("return {};", a) : fmt::format("return vec2({}, {});", a, b);
      default:
        return fmt::format("{} {} = {};", glsl_.type(instruction.type), name(place),
                           expression(instruction, a, b));
    }
  }

  [[nodiscard]] std::string expression(const Instruction& instruction, const std::string& a,
                                       const std::string& b) const {
    const auto divisor = [&] { return static_cast<Index>(code_[instruction.operands[1]].immediate); };
    switch (instruction.op) {
      case Op::load:
        return fmt::format("load{}({})", static_cast<int>(instruction.immediate), a);
      case Op::negate:
        return "-" + a;
      case Op::add:
        return a + " + " + b;
      case Op::subtract:
        return a + " - " + b;
      case Op::multiply:
        return a + " * " + b;
      case Op::quotient:
        return glsl_.quotient(a, divisor());
      case Op::remainder:
        return glsl_.remainder(a, divisor());
      case Op::to_real:
        return fmt::format("float({})", a);
      case Op::less:
        return a + " < " + b;
      case Op::less_equal:
        return a + " <= " + b;
      case Op::equal:
        return a + " == " + b;
      case Op::either:
        return a + " || " + b;
      case Op::select:
        return fmt::format("{} ? {} : {}", a, b, name(instruction.operands[2]));
      case Op::variable:
      case Op::read:
        return a;
      default:
        fail(ErrorCode::invalid_argument, "kernel operation {} has no value",
             static_cast<int>(instruction.op));
    }
  }

  const Glsl& glsl_;
  const std::vector<Instruction>& code_;
};

}  // namespace

std::string_view Glsl::preamble() const {
  // Without `highp sampler2D`, float textures are read as 16-bit floats.
  if (dialect_ == Dialect::es100) return "#version 100\nprecision highp float;\nprecision highp sampler2D;\n";
  if (dialect_ == Dialect::glsl130) return "#version 130\n";
  return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
}

std::string_view Glsl::helpers() const { return dialect_ == Dialect::es100 ? float_quotient : ""; }

std::string_view Glsl::type(Type type) const {
  if (type == Type::boolean) return "bool";
  if (type == Type::pair) return "vec2";
  return type == Type::integer && dialect_ != Dialect::es100 ? "int" : "float";
}

std::string Glsl::integer(Index value) const {
  return fmt::format("{}{}", value, dialect_ == Dialect::es100 ? ".0" : "");
}

std::string Glsl::quotient(std::string_view dividend, Index divisor) const {
  if (dialect_ != Dialect::es100) {
    if (!is_power_of_two(divisor)) return fmt::format("int(uint({}) / {}u)", dividend, divisor);
    return fmt::format("{} >> {}", dividend, std::countr_zero(static_cast<std::uint64_t>(divisor)));
  }
  const std::string reciprocal = real(1 / static_cast<float>(divisor));
  if (is_power_of_two(divisor)) return fmt::format("floor({} * {})", dividend, reciprocal);
  return fmt::format("quotient({}, {}, {})", dividend, integer(divisor), reciprocal);
}

std::string Glsl::remainder(std::string_view dividend, Index divisor) const {
  if (dialect_ != Dialect::es100 && is_power_of_two(divisor))
    return fmt::format("{} & {}", dividend, divisor - 1);
  return fmt::format("{} - {} * {}", dividend, integer(divisor), quotient(dividend, divisor));
}

std::string Glsl::function(const Kernel& kernel) const {
  return fmt::format("{} compute({} position) {{\n{}}}\n",
                     type(kernel.output.is_complex ? Type::pair : Type::real), type(Type::integer),
                     BodyPrinter(*this, kernel).print());
}

std::string Glsl::real(float value) {
  const std::string digits = fmt::format("{:.9g}", value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string Glsl::comment(std::string_view text) {
  // Only what every dialect allows in its source: no line break, backslash, quote or byte past ASCII.
  constexpr std::string_view allowed =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _.,:;+-*/%^<>=()[]{}";
  std::string line = "// ";
  for (const char letter : text) line += allowed.find(letter) == std::string_view::npos ? ' ' : letter;
  return line + '\n';
}

}  // namespace argand::kernel
