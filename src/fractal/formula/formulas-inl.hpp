// A formula is one expression in z and c, and all that an engine needs follows from evaluating it over some
// type of number:
//
//     Evaluated over    It gives                                          See
//     Complex           the step, in SIMD lanes or in a recorded kernel   complex-inl.hpp, functions-inl.hpp
//     WideOf            the same with an exponent of any size             wide-inl.hpp
//     BigComplex        the step of a deep view's exact orbit             exact.hpp
//     Perturbed         the step of a difference from that orbit          perturbed-inl.hpp
//     Dual              the derivative, and the coefficients of skips     dual-inl.hpp
//
// The expression is a `Tape`, which a `Machine` runs. derive.hpp records the last two kinds as new tapes.
//
// The -inl files have no guard and no namespace, because Highway needs a copy in the namespace of each
// instruction set. Include formulas.hpp, or cpu/vectors-inl.hpp for SIMD. Those first declare, for their
// reals:
//
//     mul_add(a, b, c)        a·b + c
//     neg_mul_add(a, b, c)    c − a·b
//     negated_if_negative(a, sign)
//     real_of<Real>(double)

#include "fractal/formula/complex-inl.hpp"
#include "fractal/formula/dual-inl.hpp"
#include "fractal/formula/functions-inl.hpp"
#include "fractal/formula/perturbed-inl.hpp"
#include "fractal/formula/wide-inl.hpp"
// Needs the others before it.
#include "fractal/formula/machine-inl.hpp"

/// The one formula that is compiled into the CPU's deep loops as well as its plain ones.
struct Quadratic {
  [[gnu::always_inline]] auto operator()(const auto& z, const auto& c) const { return square(z) + c; }
};
