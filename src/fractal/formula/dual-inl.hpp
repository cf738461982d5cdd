// Dual numbers, which differentiate an expression by the chain rule. See formulas-inl.hpp.

/// A number and its tangent: how it changes when the sample moves.
template <class Value, class Tangent>
struct Dual {
  /// Lets a result be kept in a variable of the operands' type.
  template <class OtherValue, class OtherTangent>
  [[gnu::always_inline]] operator Dual<OtherValue, OtherTangent>() const {
    return {value, tangent};
  }

  Value value;
  Tangent tangent;
};

template <class Value, class Tangent>
Dual(Value, Tangent) -> Dual<Value, Tangent>;

template <class... A, class... B>
[[gnu::always_inline]] inline auto operator+(const Dual<A...>& a, const Dual<B...>& b) {
  return Dual{a.value + b.value, a.tangent + b.tangent};
}

template <class... A, class... B>
[[gnu::always_inline]] inline auto operator*(const Dual<A...>& a, const Dual<B...>& b) {
  return Dual{a.value * b.value, a.value * b.tangent + b.value * a.tangent};
}

template <class... Parts>
[[gnu::always_inline]] inline auto square(const Dual<Parts...>& z) {
  return Dual{square(z.value), twice(z.value) * z.tangent};
}

template <class Real, class... Parts>
[[gnu::always_inline]] inline auto raised(const Dual<Parts...>& z, const Exponent<Real>& exponent) {
  Product<Real> power = raised(z.value, exponent);  // Its factor b is the next lower power.
  return Dual{power, Complex<Real>{power.b.real * exponent.real, power.b.imag * exponent.real} * z.tangent};
}

template <class... Parts>
[[gnu::always_inline]] inline auto with_absolute_parts(const Dual<Parts...>& z) {
  return Dual{mirrored(z.value, z.value), mirrored(z.tangent, z.value)};
}

/// The tangents for a move to the right and for a move up. A formula that is not analytic needs both.
template <class Across, class Up>
struct TangentPair {
  Across across;
  Up up;
};

template <class Across, class Up>
TangentPair(Across, Up) -> TangentPair<Across, Up>;

template <class... A, class... B>
[[gnu::always_inline]] inline auto operator+(const TangentPair<A...>& a, const TangentPair<B...>& b) {
  return TangentPair{a.across + b.across, a.up + b.up};
}

template <class Real, class... Parts>
[[gnu::always_inline]] inline auto operator*(const Complex<Real>& factor, const TangentPair<Parts...>& pair) {
  return TangentPair{factor * pair.across, factor * pair.up};
}

template <class Real, class... Parts>
[[gnu::always_inline]] inline auto mirrored(const TangentPair<Parts...>& pair, const Complex<Real>& z) {
  return TangentPair{mirrored(pair.across, z), mirrored(pair.up, z)};
}
