// Symbolic numbers. Arithmetic on them records instructions, or is done at once if its operands are known.
// Integers carry the range that they lie in, so a comparison or a division that it settles is folded too.
#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include "kernel/kernel.hpp"

namespace argand::kernel {

class Builder;

/// The least and the most that an integer can be.
struct Range {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

/// A value without its C++ type: an instruction of `builder`, or a constant if there is no builder.
struct Term {
  Type type = Type::none;
  double constant = 0;
  Builder* builder = nullptr;
  int place = -1;
  Range range{};
};

/// Folds or records a function of up to three operands.
Term apply(Function function, Type type, const Term& a, const Term& b = {}, const Term& c = {});

template <class T>
inline constexpr Type type_of = std::same_as<T, bool>     ? Type::boolean
                                : std::same_as<T, Index>  ? Type::integer
                                : std::same_as<T, float>  ? Type::real
                                : std::same_as<T, double> ? Type::real64
                                                          : Type::none;

/// A `bool`, `Index`, `float` or `double` that may be known only when the kernel runs. Plain numbers convert
/// to it.
template <class T>
class Value {
  static_assert(type_of<T> != Type::none);

 public:
  Value(T constant = {}) : term_{type_of<T>, static_cast<double>(constant)} {}
  explicit Value(const Term& term) : term_(term) {}

  [[nodiscard]] const Term& term() const { return term_; }
  /// True if it is known to be `constant` before the kernel runs.
  [[nodiscard]] bool is(T constant) const {
    return term_.builder == nullptr && term_.constant == static_cast<double>(constant);
  }

  friend Value operator-(const Value& a) { return Value(apply(Function::negate, type_of<T>, a.term_)); }
  friend Value operator+(const Value& a, const Value& b) { return a.with<T>(Function::add, b); }
  friend Value operator-(const Value& a, const Value& b) { return a.with<T>(Function::subtract, b); }
  friend Value operator*(const Value& a, const Value& b) { return a.with<T>(Function::multiply, b); }

  friend Value operator/(const Value& a, const Value& b) requires std::floating_point<T> {
    return a.with<T>(Function::divide, b);
  }
  friend Value min(const Value& a, const Value& b) { return a.with<T>(Function::minimum, b); }
  friend Value max(const Value& a, const Value& b) { return a.with<T>(Function::maximum, b); }
  friend Value abs(const Value& a) { return Value(apply(Function::absolute, type_of<T>, a.term_)); }

  friend Value<bool> operator<(const Value& a, const Value& b) { return a.with<bool>(Function::less, b); }
  friend Value<bool> operator<=(const Value& a, const Value& b) {
    return a.with<bool>(Function::less_equal, b);
  }
  friend Value<bool> operator>(const Value& a, const Value& b) { return b < a; }
  friend Value<bool> operator>=(const Value& a, const Value& b) { return b <= a; }
  friend Value<bool> equal(const Value& a, const Value& b) { return a.with<bool>(Function::equal, b); }

 private:
  template <class Result>
  [[nodiscard]] Value<Result> with(Function function, const Value& other) const {
    return Value<Result>(apply(function, type_of<Result>, term_, other.term_));
  }

  Term term_;
};

using Boolean = Value<bool>;
using Integer = Value<Index>;
using Real = Value<float>;
using Double = Value<double>;

/// The same number, with the caller's promise that it lies in [0, count).
Integer below(const Integer& a, Index count);

/// The dividend must not be negative.
inline Integer operator/(const Integer& a, Index divisor) {
  return Integer(apply(Function::quotient, Type::integer, a.term(), Integer(divisor).term()));
}
inline Integer operator%(const Integer& a, Index divisor) {
  return Integer(apply(Function::remainder, Type::integer, a.term(), Integer(divisor).term()));
}

/// Integers are rounded towards zero.
template <class To, class From>
Value<To> convert(const Value<From>& a) {
  if constexpr (std::same_as<To, From>) {
    return a;
  } else {
    return Value<To>(apply(Function::convert, type_of<To>, a.term()));
  }
}
inline Real to_real(const Integer& a) { return convert<float>(a); }

template <std::floating_point T>
Value<T> floor(const Value<T>& a) {
  return Value<T>(apply(Function::floor, type_of<T>, a.term()));
}
template <std::floating_point T>
Value<T> sqrt(const Value<T>& a) {
  return Value<T>(apply(Function::square_root, type_of<T>, a.term()));
}
inline Real log2(const Real& a) { return Real(apply(Function::log2, Type::real, a.term())); }

inline Boolean operator||(const Boolean& a, const Boolean& b) {
  return Boolean(apply(Function::either, Type::boolean, a.term(), b.term()));
}

inline Boolean operator&&(const Boolean& a, const Boolean& b) {
  return Boolean(apply(Function::both, Type::boolean, a.term(), b.term()));
}
inline Boolean operator!(const Boolean& a) {
  return Boolean(apply(Function::opposite, Type::boolean, a.term()));
}

/// Both alternatives are computed.
template <class T>
Value<T> select(const Boolean& condition, const Value<T>& yes, const std::type_identity_t<Value<T>>& no) {
  return Value<T>(apply(Function::select, type_of<T>, condition.term(), yes.term(), no.term()));
}

/// An element of an array. That of a real array has no imaginary part.
template <class T>
struct ElementOf {
  Value<T> real{};
  Value<T> imag{};
};
using Element = ElementOf<float>;

inline Element select(const Boolean& condition, const Element& yes, const Element& no) {
  return {select(condition, yes.real, no.real), select(condition, yes.imag, no.imag)};
}

}  // namespace argand::kernel
