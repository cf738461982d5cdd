// Formulas as text. The standard library's complex functions judge their values and their counts.
#include <hwy/targets.h>

#include "fractal/formula/derive.hpp"
#include "fractal/formula/parser.hpp"
#include "fractal/support.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand::fractal {
namespace {

using Number = std::complex<double>;
using Function = std::function<Number(Number z, Number c)>;
using OwnFormula = test::OnDevice;

constexpr Number unit_i{0, 1};

Number folded(Number z) { return {std::abs(z.real()), std::abs(z.imag())}; }

Formula written(std::string text) { return {.constant = "0", .expression = std::move(text)}; }

const std::vector<std::pair<const char*, Function>> expressions{
    {"-z^2 + 2c - 1/4", [](Number z, Number c) { return -(z * z) + 2.0 * c - 0.25; }},
    {"2^3^0.5 z**-2", [](Number z, Number) { return std::pow(2, std::sqrt(3)) / (z * z); }},
    {"c(z − 1.5e-1i)(Z² × j)", [](Number z, Number c) { return c * (z - 0.15 * unit_i) * z * z * unit_i; }},
    {"z/c/2 + pi e", [](Number z, Number c) { return z / c / 2.0 + std::numbers::pi * std::numbers::e; }},
    {"z^c + z^2.5", [](Number z, Number c) { return std::pow(z, c) + std::pow(z, 2.5); }},
    {"abs(z)^7 + conj(c)", [](Number z, Number c) { return std::pow(folded(z), 7) + std::conj(c); }},
    {"abs(re(z)) + abs(im(z)) i", [](Number z, Number) { return folded(z); }},
    {"abs(re(z)) + i abs(im(c))",
     [](Number z, Number c) {
       return folded({z.real(), c.imag()});
     }},
    {"cabs(z) + i arg(z) + norm(z)",
     [](Number z, Number) { return Number(std::abs(z) + std::norm(z), std::arg(z)); }},
    {"sqrt(z) + ln(z) exp(3z)",
     [](Number z, Number) { return std::sqrt(z) + std::log(z) * std::exp(3.0 * z); }},
    {"sin(9z) + cos(z) tan(z)",
     [](Number z, Number) { return std::sin(9.0 * z) + std::cos(z) * std::tan(z); }},
    {"sinh(z) cosh(c) - tanh(z)",
     [](Number z, Number c) { return std::sinh(z) * std::cosh(c) - std::tanh(z); }},
    {"asin(z) + 2acos(z) + 4atan(z)",
     [](Number z, Number) { return std::asin(z) + 2.0 * std::acos(z) + 4.0 * std::atan(z); }},
    {"asinh(z) + 2acosh(z) + 4atanh(z)",
     [](Number z, Number) { return std::asinh(z) + 2.0 * std::acosh(z) + 4.0 * std::atanh(z); }},
};

constexpr Number points[] = {{0.8, -0.55}, {-1.7, 0.3}, {-0.02, -0.09}, {3.1, 2.9}};
constexpr Number some_constant{-0.35, 0.7};

TEST(FormulaText, HasTheValueOfItsExpression) {
  for (const auto& [text, function] : expressions) {
    Stepper step{Rule(written(text))};
    Stepper plain_step{Rule(written(plain_formula(text)))};
    for (const Number z : points) {
      EXPECT_LT(std::abs(step(0, z, some_constant) / function(z, some_constant) - 1.0), 1e-13)
          << text << " at " << z;
      EXPECT_EQ(plain_step(0, z, some_constant), step(0, z, some_constant)) << text;
    }
  }
}

TEST(FormulaText, HasTheDerivativeOfItsExpression) {
  constexpr Number z_move{0.6, -0.9};
  constexpr Number c_move{0.3, 0.5};
  constexpr double small = 1e-7;
  const auto plain = [](Number z) { return Complex<double>{z.real(), z.imag()}; };
  for (const auto& [text, function] : expressions) {
    Machine<Complex<double>> machine(direct_steps(Rule(written(text)), 1),
                                     [&](const BigComplex& value) { return plain(to_complex(value)); });
    for (const Number z : points) {
      *machine.input(Inputs::value) = plain(z);
      *machine.input(Inputs::c) = plain(some_constant);
      *machine.input(Inputs::tangent(0)) = plain(z_move);
      *machine.input(Inputs::seed(0)) = plain(c_move);
      machine.run();
      const Number change = function(z + small * z_move, some_constant + small * c_move) -
                            function(z - small * z_move, some_constant - small * c_move);
      EXPECT_LT(
          std::abs(Number(machine.output(1)->real, machine.output(1)->imag) * (2 * small) / change - 1.0),
          1e-6)
          << text << " at " << z;
    }
  }
}

TEST(FormulaText, WithAMistakeIsRefusedWithItsPosition) {
  const std::pair<std::string, const char*> mistakes[] = {
      {"z^2 + ", "position 7 of the formula, it ends"},
      {"z^2 + (c", "position 7 of the formula, this bracket is never closed"},
      {"z^2) + c", "position 4 of the formula, this bracket closes none"},
      {"z² + é", "position 6 of the formula, 'é' stands"},
      {"z^2 + c; foo(z)", "position 10 of the formula, there is no 'foo'"},
      {"sin z", "position 5 of the formula, sin needs its argument in brackets"},
      {"z 2", "position 3 of the formula, an operator is missing"},
      {"c + 1/2z", "position 8 of the formula, a product after a division"},
      {"z + 1.2.3", "position 5 of the formula, '1.2.3' is not a number"},
      {"z / (2 - 2)", "position 3 of the formula, a constant is infinite"},
      {"z + atanh(1)", "position 5 of the formula, atanh has no finite value"},
      {"z^33", "position 2 of the formula, a whole exponent is at most 32"},
      {"z; }\n#define", "position 4"},
      {"(z^8 + c)^8", "degree of the formula"},
      {"z; c", "step 2 of the formula does not depend on z"},
      {std::string(60, '(') + "z" + std::string(60, ')'), "nested"},
      {std::string(20'000, 'z'), "at most 10000 characters"}};
  for (const auto& mistake : mistakes)
    EXPECT_TRUE(
        test::fails_with(ErrorCode::invalid_argument, mistake.second, [&] { Rule{written(mistake.first)}; }));
  std::string long_one = "z";
  for (int term = 0; term < 40; ++term) long_one += " + sin(z + " + std::to_string(term) + ")";
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "too large", [&] { Rule{written(long_one)}; }));
  EXPECT_TRUE(
      test::fails_with(ErrorCode::invalid_argument, "depend on c", [] { Rule{{.expression = "z^2"}}; }));
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "no family or power",
                               [] { Rule{{.power = 3, .expression = "z + c"}}; }));
}

TEST(FormulaText, IsAsQuickAsTheFamilyThatItSpells) {
  for (const char* text : {"z^2 + c", "c + z*z", "sqr(z)+c;"})
    EXPECT_TRUE(Rule(written(text)).is_quadratic) << text;
  EXPECT_EQ(Rule(written("(abs(re(z)) + i*abs(im(z)))^2 + c")).family, Family::burning_ship);
  EXPECT_EQ(Rule(written("c + conj(z)^5")).family, Family::tricorn);
  for (const char* text : {"z^2 - c", "-z^3 + c", "abs(z^2) + c", "z^3 + c; z^3 + c"})
    EXPECT_EQ(Rule(written(text)).family, std::nullopt) << text;
}

/// Written twice, a formula is a hybrid, which is run from its tape.
void expect_the_results_of_its_tape(Scene scene, const RenderOptions& options) {
  const Device cpu = Device::open("cpu");
  const Field compiled = render(cpu, scene, options);
  const std::string step = expression_of(scene.formula);
  SCOPED_TRACE(step);
  scene.formula = {.constant = scene.formula.constant, .expression = step + ";" + step};
  const Field taped = render(cpu, scene, options);
  EXPECT_TRUE(std::ranges::equal(compiled.counts(), taped.counts()));
  EXPECT_GT(std::ranges::max(compiled.counts()), 5);
  for (std::size_t i = 0; i < compiled.distance().size(); ++i) {
    // The tangents round differently, which a long orbit can magnify.
    if (compiled.counts()[i] < 0 || compiled.counts()[i] > 30) continue;
    EXPECT_NEAR(compiled.distance()[i], taped.distance()[i], 1e-2 * taped.distance()[i]);
  }
}

TEST(CompiledPowers, HaveTheResultsOfTheirTapesWithEveryInstructionSet) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Family family : {Family::standard, Family::burning_ship, Family::tricorn}) {
      for (const int power : {2, 3, 4, 7}) {
        Scene scene{{.family = family, .power = power}, "0.1-0.1i", 1.2, 47, 35, 301, 16, 1, false, 20};
        for (const Content content : {Content::counts, Content::distance})
          expect_the_results_of_its_tape(scene, {content, Precision::f32});
        scene.formula.constant = "-0.5-0.4i";
        scene.stretch = 1.5;
        expect_the_results_of_its_tape(scene, {Content::distance, Precision::f64});
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

struct Iterated {
  Formula formula;
  std::vector<Function> steps;
  Index iterations = 200;
};

const std::vector<Iterated> iterated{
    {{.family = Family::tricorn, .power = 3},
     {[](Number z, Number c) { return std::pow(std::conj(z), 3) + c; }}},
    {{.expression = "z^2 + c; abs(z)^3 + c; z^2 - c"},
     {[](Number z, Number c) { return z * z + c; },
      [](Number z, Number c) { return std::pow(folded(z), 3) + c; },
      [](Number z, Number c) { return z * z - c; }}},
    {{.expression = "4c z (1 - z)", .start = "0.5"},
     {[](Number z, Number c) { return 4.0 * c * z * (1.0 - z); }}},
    {{.constant = "1.1+0.4i", .expression = "c sin(2z)"},
     {[](Number z, Number c) { return c * std::sin(2.0 * z); }}},
    {{.constant = "-0.6+0.5i", .expression = "z^2.5 + c"},
     {[](Number z, Number c) { return std::pow(z, 2.5) + c; }},
     40},
    // An orbit that has escaped comes back.
    {{.constant = "0.3+0.6i", .expression = "z + c / z^2; 1 / z"},
     {[](Number z, Number c) { return z + c / (z * z); }, [](Number z, Number) { return 1.0 / z; }}},
};

TEST_P(OwnFormula, HasTheCountsOfThePlainLoopInATurnedAndStretchedView) {
  for (const Iterated& one : iterated) {
    const Scene scene{one.formula, "-0.3-0.2i", 0.7, 37, 25, one.iterations, 20, 1, true, 30, 1.5, 70};
    const auto count = [&](const Scene& view, double x, double y) {
      return plain_count_of(view, x, y, one.steps);
    };
    const Field field = render(device(), scene);
    EXPECT_TRUE(has_counts(field, 1e-3, count)) << &one - iterated.data();
    EXPECT_LT(std::ranges::min(field.counts()) + 2, std::ranges::max(field.counts()))
        << &one - iterated.data();
  }
}

TEST_P(OwnFormula, DistancesAgreeWithTheSlopeOfTheSmoothValuesInAnyView) {
  for (const char* text : {"z^2 + c", "z^2 + c z / 4 + c", "conj(z)^2 + c; z^2 + c"}) {
    for (const double stretch : {1.0, 2.0}) {
      const Scene scene{{.expression = text}, "-0.6+0.6i", 0.7,     47, 35, 100, 256, 1,
                        stretch > 1,          -110,        stretch, 25};
      EXPECT_TRUE(has_consistent_slopes(render(device(), scene, {.content = Content::distance})))
          << text << stretch;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, OwnFormula, test::all_devices(), test::device_label);
INSTANTIATE_TEST_SUITE_P(OnCuda, OwnFormula, testing::Values("cuda"), test::device_label);

TEST(SmoothValues, HaveNoStepsForAHybridOfTwoPowersOrALargeFactor) {
  for (const char* text : {"z^2 + c; z^5 + c", "9z^2 + c"}) {
    const Field field =
        render(Device::open("cpu"), {{.expression = text}, "0.1+12i", 10, 1, 4000, 100, 256, 1});
    ASSERT_GE(field.counts().back() - field.counts().front(), 1) << text;
    for (int i = 1; i < 4000; ++i) ASSERT_NEAR(field.smooth()[i], field.smooth()[i - 1], 0.01) << text;
  }
}

}  // namespace
}  // namespace argand::fractal
