#include "kernel/print/glsl.hpp"

#include <fmt/core.h>

#include <bit>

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

}  // namespace

std::string_view Glsl::preamble() const {
  // Without `highp sampler2D`, float textures are read as 16-bit floats.
  switch (dialect_) {
    case Dialect::es100:
      return "#version 100\nprecision highp float;\nprecision highp sampler2D;\n";
    case Dialect::es300:
      return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
    case Dialect::glsl130:
      return "#version 130\n";
    case Dialect::es310:
      return "#version 310 es\nprecision highp float;\nprecision highp int;\n";
    case Dialect::glsl430:
      break;
  }
  return "#version 430\n";
}

std::string_view Glsl::helpers() const { return dialect_ == Dialect::es100 ? float_quotient : ""; }

std::string_view Glsl::type(Type type) const {
  switch (type) {
    case Type::boolean:
      return "bool";
    case Type::integer:
      return dialect_ == Dialect::es100 ? "float" : "int";
    case Type::real:
      return "float";
    case Type::pair:
      return "vec2";
    case Type::real64:
      return "double";
    case Type::pair64:
      return "dvec2";
    case Type::none:
      break;
  }
  return "void";
}

std::string Glsl::integer(Index value) const {
  return fmt::format("{}{}", value, dialect_ == Dialect::es100 ? ".0" : "");
}

std::string Glsl::quotient(std::string_view dividend, Index divisor) const {
  if (dialect_ != Dialect::es100) {
    if (!is_power_of_two(divisor)) return fmt::format("int(uint({}) / {}u)", dividend, divisor);
    return fmt::format("{} >> {}", dividend, std::countr_zero(static_cast<std::uint64_t>(divisor)));
  }
  const std::string reciprocal = digits(1 / static_cast<float>(divisor));
  if (is_power_of_two(divisor)) return fmt::format("floor({} * {})", dividend, reciprocal);
  return fmt::format("quotient({}, {}, {})", dividend, integer(divisor), reciprocal);
}

std::string Glsl::remainder(std::string_view dividend, Index divisor) const {
  if (dialect_ != Dialect::es100 && is_power_of_two(divisor))
    return fmt::format("{} & {}", dividend, divisor - 1);
  return fmt::format("{} - {} * {}", dividend, integer(divisor), quotient(dividend, divisor));
}

std::string Glsl::real(double value, Type of) const {
  return of == Type::real64 ? digits(value) + "lf" : digits(static_cast<float>(value));
}

std::string Glsl::pair(Type of, std::string_view real, std::string_view imag) const {
  return fmt::format("{}({}, {})", type(of), real, imag);
}

std::string Glsl::convert(Type to, std::string_view value) const {
  if (to == Type::integer && dialect_ == Dialect::es100)
    return fmt::format("sign({0}) * floor(abs({0}))", value);
  return fmt::format("{}({})", type(to), value);
}

CFamily::Library Glsl::library(Type /*of_operands*/) const {
  return {"min", "max", "abs", "floor", "sqrt", "log2"};
}

}  // namespace argand::kernel
