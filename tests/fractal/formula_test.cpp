// Formulas that the library does not have get their steps and derivatives from their expressions alone. MPFR
// judges them, by subtracting two values of the polynomial as it is written out here.
#include <gtest/gtest.h>

#include <array>

#include "fractal/deep/exact.hpp"
#include "kernel/builder.hpp"
#include "kernel/rewrite.hpp"
#include "verify/interpreter/interpreter.hpp"

namespace argand::fractal {
namespace {

/// Enough for the difference of two numbers that lie 1e-400 apart.
constexpr Index oracle_bits = 2000;

BigComplex precise(const Point& point) { return {{point.real(), oracle_bits}, {point.imag(), oracle_bits}}; }
BigComplex plus(const BigComplex& a, const BigComplex& b) { return {a.real + b.real, a.imag + b.imag}; }
BigComplex minus(const BigComplex& a, const BigComplex& b) { return {a.real - b.real, a.imag - b.imag}; }
BigComplex times(const BigComplex& a, const BigComplex& b) {
  return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
}

Wide as_wide(const BigComplex& a) { return widen(a.real, a.imag); }
Plain as_plain(const BigComplex& a) { return {a.real.to_double(), a.imag.to_double()}; }

BigComplex as_big(const Plain& a) { return {a.real, a.imag}; }
BigComplex as_big(const Wide& a) {
  const Big scale = pow(Big(wide_unit), a.exponent);
  return {scale * a.real, scale * a.imag};
}

double relative_error(const BigComplex& found, const BigComplex& expected) {
  const BigComplex error = minus(found, expected);
  return (hypot(error.real, error.imag) / hypot(expected.real, expected.imag)).to_double();
}

struct Cubic {
  auto operator()(const auto& z, const auto& c) const { return square(z) * z + c; }

  static BigComplex written_out(const BigComplex& z, const BigComplex& c) {
    return plus(times(z, times(z, z)), c);
  }
};

/// (z⁵ + c z)² + c. It has c as a factor, and a loop that holds its results in a variable, as a formula that
/// is known only at run time must.
struct Tenth {
  auto operator()(const auto& z, const auto& c) const {
    auto power = z;
    for (int degree = 1; degree < 5; ++degree) power = power * z;
    return square(power + c * z) + c;
  }

  static BigComplex written_out(const BigComplex& z, const BigComplex& c) {
    const BigComplex root = times(z, plus(times(times(z, z), times(z, z)), c));
    return plus(times(root, root), c);
  }
};

template <class Polynomial>
class Expression : public testing::Test {
 protected:
  /// z and c move in different directions by about `size`.
  void move_by(const Decimal& size) {
    const BigComplex scale = precise({size, 0});
    delta = times(scale, precise("0.6-0.9i"));
    delta_c = times(scale, precise("0.3+0.5i"));
    change = minus(Polynomial::written_out(plus(z, delta), plus(c, delta_c)), Polynomial::written_out(z, c));
  }

  const Polynomial formula{};
  const BigComplex z = precise("0.8-0.55i");
  const BigComplex c = precise("-0.35+0.7i");
  BigComplex delta;
  BigComplex delta_c;
  BigComplex change;
};

using Polynomials = testing::Types<Cubic, Tenth>;
TYPED_TEST_SUITE(Expression, Polynomials);

TYPED_TEST(Expression, GivesTheExactOrbit) {
  Scratch scratch(oracle_bits);
  BigComplex found = this->z;
  BigComplex constant = this->c;
  BigComplex expected = this->z;
  for (int step = 0; step < 3; ++step) {
    scratch.step(this->formula, found, constant);
    expected = TypeParam::written_out(expected, this->c);
    EXPECT_LT(relative_error(found, expected), 1e-300) << step;
  }
}

TYPED_TEST(Expression, GivesThePerturbedStepForLargeAndSmallDifferences) {
  const auto error_with = [&](auto number) {
    const auto next = this->formula(perturbed(number(this->z), number(this->delta)),
                                    perturbed(number(this->c), number(this->delta_c)));
    return relative_error(as_big(next.delta), this->change);
  };
  for (const char* size : {"0.3", "1e-8", "1e-100"}) {
    this->move_by(size);
    EXPECT_LT(error_with(as_plain), 1e-14) << size;
    EXPECT_LT(error_with(as_wide), 1e-14) << size;
  }
  this->move_by("1e-400");
  EXPECT_LT(error_with(as_wide), 1e-14);
}

TYPED_TEST(Expression, GivesTheDerivative) {
  const auto error_with = [&](auto number) {
    const auto next = this->formula(Dual{number(this->z), number(this->delta)},
                                    Dual{number(this->c), number(this->delta_c)});
    return relative_error(as_big(next.tangent), this->change);
  };
  this->move_by("1e-100");
  EXPECT_LT(error_with(as_plain), 1e-14);
  this->move_by("1e-400");
  EXPECT_LT(error_with(as_wide), 1e-14);
}

TYPED_TEST(Expression, GivesBothInARecordedKernel) {
  using Symbol = Complex<kernel::Real>;
  this->move_by("1e-20");
  for (const bool differentiates : {false, true}) {
    kernel::Builder builder("one step");
    std::vector<double> parameters;
    const auto given = [&](const std::string& name, const BigComplex& value) {
      parameters.insert(parameters.end(), {value.real.to_double(), value.imag.to_double()});
      return Symbol{builder.parameter(name + ".real"), builder.parameter(name + ".imag")};
    };
    const Symbol point = given("z", this->z);
    const Symbol constant = given("c", this->c);
    const Symbol move = given("delta", this->delta);
    const Symbol c_move = given("delta c", this->delta_c);
    const Symbol next = differentiates
                            ? this->formula(Dual{point, move}, Dual{constant, c_move}).tangent
                            : this->formula(perturbed(point, move), perturbed(constant, c_move)).delta;
    std::array<float, 2> found{};
    verify::interpret(
        kernel::without_unused_values(builder.finish({"next", true, 1}, {next.real, next.imag})),
        {1 << 24, 1}, {}, std::array{std::as_writable_bytes(std::span<float>(found))}, parameters);
    EXPECT_LT(relative_error({found[0], found[1]}, this->change), 1e-5) << differentiates;
  }
}

}  // namespace
}  // namespace argand::fractal
