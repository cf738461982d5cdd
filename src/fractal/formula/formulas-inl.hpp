// The formulas. Each is written once, as an expression in z and c, and all that an engine needs follows from
// evaluating it over some type of number:
//
//     Evaluated over    It gives                                          See
//     Complex           the step, in SIMD lanes or in a recorded kernel   complex-inl.hpp
//     Exact             the step of a deep view's reference orbit         deep/exact.hpp
//     Perturbed         the step of a difference from that orbit          perturbed-inl.hpp
//     Dual              the derivative, and the coefficients of skips     dual-inl.hpp
//
// `Perturbed` and `Dual` are made of other complex numbers: of `Complex`, or of `Wide` where the exponent of
// a double is too small. An expression that uses only +, * and `square` works with all of them.
//
// The -inl files have no guard and no namespace, because Highway needs a copy in the namespace of each
// instruction set. Include formulas.hpp, or cpu/vectors-inl.hpp for SIMD. Those first declare, for their
// reals:
//
//     mul_add(a, b, c)        a·b + c
//     neg_mul_add(a, b, c)    c − a·b
//     negated_if_negative(a, sign)

#include "fractal/formula/complex-inl.hpp"
#include "fractal/formula/dual-inl.hpp"
#include "fractal/formula/perturbed-inl.hpp"
// Needs the others before it.
#include "fractal/formula/orbit-inl.hpp"

struct Quadratic {
  /// How many tangents its `Orbit` needs for distances.
  static constexpr int tangents = 1;

  [[gnu::always_inline]] auto operator()(const auto& z, const auto& c) const { return square(z) + c; }
};

/// Every family with every power. Both are known only at run time, so that one copy of a loop serves them
/// all.
template <class Real>
struct Power {
  static constexpr int tangents = 2;

  [[gnu::always_inline]] auto operator()(const auto& z, const auto& c) const {
    return raised(folded(z), exponent) + c;
  }

  /// What the family does to z before the power. It must keep |z|.
  template <class Number>
  [[nodiscard, gnu::always_inline]] Number folded(Number z) const {
    switch (family) {
      case Family::standard:
        break;
      case Family::burning_ship:
        z = with_absolute_parts(z);
        break;
    }
    return z;
  }

  Family family;
  Exponent<Real> exponent;
};

/// What is iterated in views past the depth of f64.
inline constexpr Quadratic deep_formula;
