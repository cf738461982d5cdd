#include "fractal/formula/rule.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "fractal/formula/parser.hpp"

namespace argand::fractal {
namespace {

constexpr int z_input = 0;
constexpr int c_input = 1;

/// The degree of the tape's output in one input. It stops growing once it is past all limits.
int degree_in(const Tape& tape, int input) {
  std::vector<int> degrees;
  for (const auto& [op, operands] : tape.instructions) {
    if (op == Op::input || op == Op::constant) {
      degrees.push_back(op == Op::input && operands[0] == input ? 1 : 0);
      continue;
    }
    const auto of = [&, &operands = operands](int i) { return operands[i] < 0 ? 0 : degrees[operands[i]]; };
    const int product = op == Op::multiply || op == Op::multiply_add ? of(0) + of(1)
                        : op == Op::square || op == Op::square_add   ? 2 * of(0)
                                                                     : 0;
    degrees.push_back(std::min(std::max({product, of(0), of(1), of(2)}), 1 << 20));
  }
  return degrees[tape.outputs[0]];
}

/// The last mirroring, or else z, of which that instruction is a plain power. -1 if there is none.
int base_of_power(const Tape& tape, int number) {
  std::vector<int> bases;
  for (const auto& [op, operands] : tape.instructions) {
    const auto self = static_cast<int>(bases.size());
    int base = op == Op::input && self == z_input ? self : -1;
    if (op == Op::square || op == Op::negate) base = bases[operands[0]];
    if (op == Op::multiply && bases[operands[0]] == bases[operands[1]]) base = bases[operands[0]];
    if ((op == Op::conjugate || op == Op::mirror) && bases[operands[0]] >= 0) base = self;
    bases.push_back(base);
  }
  return bases[number];
}

bool is_pure_power(const Tape& tape) {
  const auto& [op, operands] = tape.instructions[tape.outputs[0]];
  const auto base = [&](int number) { return base_of_power(tape, number); };
  if (op == Op::square_add) return base(operands[0]) >= 0 && operands[1] == c_input;
  if (op == Op::multiply_add)
    return base(operands[0]) >= 0 && base(operands[0]) == base(operands[1]) && operands[2] == c_input;
  return op == Op::add && ((base(operands[0]) >= 0 && operands[1] == c_input) ||
                           (base(operands[1]) >= 0 && operands[0] == c_input));
}

bool has_any(const Tape& tape, std::initializer_list<Op> ops) {
  return std::ranges::any_of(tape.instructions,
                             [&](const Instruction& one) { return std::ranges::count(ops, one.op) > 0; });
}

std::optional<Family> family_of(const Step& step) {
  for (int number = 0; number < std::ssize(detail::family_names); ++number) {
    const Formula named{.family = static_cast<Family>(number), .power = step.traits.degree};
    if (parse_steps(expression_of(named), 64)[0].instructions == step.tape.instructions) return named.family;
  }
  return std::nullopt;
}

std::vector<Tape> tapes_of(const Rule& rule) {
  std::vector<Tape> tapes;
  for (const Step& step : rule.steps) tapes.push_back(step.tape);
  return tapes;
}

}  // namespace

Step::Step(Tape recorded) : tape(std::move(recorded)) {
  traits.is_polynomial = !has_any(tape, {Op::reciprocal, Op::exp, Op::log});
  traits.degree = std::max(1, degree_in(tape, z_input));
  traits.is_analytic = !has_any(tape, {Op::conjugate, Op::real_part, Op::imag_part, Op::mirror});
  traits.is_pure_power = traits.degree >= 2 && is_pure_power(tape);
}

std::string expression_of(const Formula& formula) {
  if (!formula.expression.empty()) return formula.expression;
  constexpr std::string_view bases[] = {"z", "abs(z)", "conj(z)"};
  static_assert(std::size(bases) == std::size(detail::family_names));
  return fmt::format("{}^{} + c", bases[static_cast<int>(formula.family)], formula.power);
}

Rule::Rule(const Formula& formula, Index bits) {
  if (!formula.expression.empty() && (formula.family != Family::standard || formula.power != 2)) {
    fail(ErrorCode::invalid_argument,
         "a formula that is written out has no family or power beside it; put the power in its text");
  }
  bool has_c = false;
  for (Tape& tape : parse_steps(expression_of(formula), bits)) {
    if (degree_in(tape, z_input) == 0)
      fail(ErrorCode::invalid_argument, "step {} of the formula does not depend on z", steps.size() + 1);
    const int c_degree = degree_in(tape, c_input);
    const Traits& own = steps.emplace_back(std::move(tape)).traits;
    if (own.is_polynomial && std::max(own.degree, c_degree) > max_power)
      fail(ErrorCode::invalid_argument, "the degree of the formula in z and in c is at most {}", max_power);
    has_c = has_c || c_degree > 0;
    traits = {traits.is_polynomial && own.is_polynomial,
              std::max(traits.degree, own.is_polynomial ? own.degree : 1),
              traits.is_analytic && own.is_analytic, traits.is_pure_power && own.is_pure_power};
  }
  if (!has_c && !formula.constant) {
    fail(ErrorCode::invalid_argument,
         "the formula does not depend on c, so all points would be alike; add c, or draw its Julia set");
  }
  if (steps.size() == 1 && traits.is_pure_power) family = family_of(steps[0]);
  is_quadratic = family == Family::standard && traits.degree == 2;
}

Stepper::Stepper(const Rule& rule)
    : phases_(std::ssize(rule.steps)), machine_(tapes_of(rule), [](const BigComplex& value) {
        return Complex<double>{value.real.to_double(), value.imag.to_double()};
      }) {}

std::complex<double> Stepper::operator()(Index done, std::complex<double> z, std::complex<double> c) {
  *machine_.input(z_input) = {z.real(), z.imag()};
  *machine_.input(c_input) = {c.real(), c.imag()};
  machine_.run(done % phases_);
  return {machine_.output(0)->real, machine_.output(0)->imag};
}

}  // namespace argand::fractal
