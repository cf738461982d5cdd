// A checked formula: its steps, and what the engines may assume of them.
#pragma once

#include <optional>
#include <string>

#include "fractal/formula/tape.hpp"

namespace argand::fractal {

/// What holds for a step, or for all steps of a rule.
struct Traits {
  /// In z and c and their parts: it has no division by them, and no function but `abs`, `conj`, `re` and
  /// `im`.
  bool is_polynomial = true;
  /// In z, and at least 1. It means nothing unless the step is a polynomial.
  int degree = 1;
  /// It has a complex derivative, so the tangent for a move up is i times that for a move to the right.
  bool is_analytic = true;
  /// It is g(z) + c, where g is a power with mirrorings before, between and after its factors. Then |g(z)| is
  /// |z|^degree, the slope is the same in all directions and is zero only at 0, and no escaped orbit returns.
  bool is_pure_power = true;
};

struct Step {
  explicit Step(Tape recorded);

  /// From z and c to the next z.
  Tape tape;
  Traits traits;
};

struct Rule {
  /// Throws `Error` for a formula that makes no sense. Its constants get `bits` bits.
  explicit Rule(const Formula& formula, Index bits = 128);

  /// Taken in turn, over and over.
  std::vector<Step> steps;
  Traits traits;
  /// Set if the formula, however it was written, has the tape of a family's power.
  std::optional<Family> family;
  /// It is `Quadratic`.
  bool is_quadratic;
};

/// The formula's own expression, or that of its family and power.
std::string expression_of(const Formula& formula);

/// Steps of single orbits in doubles, for the estimates that come before an engine.
class Stepper {
 public:
  explicit Stepper(const Rule& rule);

  /// The step that follows `done` others.
  std::complex<double> operator()(Index done, std::complex<double> z, std::complex<double> c);

 private:
  Index phases_;
  Machine<Complex<double>> machine_;
};

}  // namespace argand::fractal
