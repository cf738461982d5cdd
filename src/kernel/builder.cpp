#include "kernel/builder.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace argand::kernel {

Builder::Array Builder::declare(Space space, Type arithmetic, Binding binding) {
  if (binding.is_complex && (arithmetic == Type::integer || binding.storage->number == Type::integer)) {
    fail(ErrorCode::invalid_argument, "the kernel '{}' binds '{}' as pairs of integers", kernel_.name,
         binding.name);
  }
  if (space == Space::shared) {
    if (kernel_.shared.size > 0) {
      fail(ErrorCode::invalid_argument, "the kernel '{}' has shared memory already", kernel_.name);
    }
    kernel_.shared = std::move(binding);
    return {space, 0, arithmetic};
  }
  std::vector<Binding>& list = space == Space::input ? kernel_.inputs : kernel_.outputs;
  list.push_back(std::move(binding));
  return {space, static_cast<int>(list.size()) - 1, arithmetic};
}

const Binding& Builder::binding_of(const Array& array) const {
  return kernel_.array_of({.immediate = static_cast<double>(array.number), .space = array.space});
}

std::array<Term, 2> Builder::load(const Array& array, const Integer& index, const Boolean& condition) {
  const Binding& binding = binding_of(array);
  const Term zero{array.arithmetic, 0};
  if (condition.is(false)) return {zero, zero};
  const Term loaded = record(Op::load, binding.is_complex ? binding.element() : array.arithmetic,
                             {index.term(), condition.is(true) ? Term{} : condition.term()}, array.number);
  kernel_.code.back().space = array.space;
  if (!binding.is_complex) return {loaded, zero};
  return {record(Op::part, array.arithmetic, {loaded}, 0), record(Op::part, array.arithmetic, {loaded}, 1)};
}

void Builder::store(const Array& array, const Integer& index, const Term& real, const Term& imag) {
  const Binding& binding = binding_of(array);
  if (array.space == Space::input) {
    fail(ErrorCode::invalid_argument, "the kernel '{}' stores to its input '{}'", kernel_.name, binding.name);
  }
  record(Op::store, Type::none, {index.term(), real, binding.is_complex ? imag : Term{}}, array.number);
  kernel_.code.back().space = array.space;
}

Term Builder::parameter(const std::string& name, Type type) {
  std::vector<Parameter>& known = kernel_.parameters;
  const auto number = std::ranges::find(known, name, &Parameter::name) - known.begin();
  if (number == std::ssize(known)) known.push_back({name, type});
  if (known[number].type != type) {
    fail(ErrorCode::invalid_argument, "the kernel '{}' gives the parameter '{}' two types", kernel_.name,
         name);
  }
  return record(Op::parameter, type, {}, static_cast<double>(number));
}

bool Builder::is_within(Op op) const {
  return std::ranges::any_of(open_blocks_, [&](int place) { return kernel_.code[place].op == op; });
}

void Builder::barrier() {
  if (is_within(Op::branch)) {
    fail(ErrorCode::invalid_argument, "the kernel '{}' has a barrier in a branch", kernel_.name);
  }
  record(Op::barrier, Type::none);
}

void Builder::leave_if(const Boolean& condition) {
  if (!is_within(Op::loop))
    fail(ErrorCode::invalid_argument, "the kernel '{}' has no loop to leave", kernel_.name);
  record(Op::leave_if, Type::none, {condition.term()});
}

void Builder::open(Op op, const Term& operand, double immediate) {
  open_blocks_.push_back(record(op, Type::none, {operand}, immediate).place);
}

void Builder::close() {
  record(Op::end, Type::none);
  std::fill(in_scope_.begin() + open_blocks_.back(), in_scope_.end(), false);
  open_blocks_.pop_back();
}

Kernel Builder::finish(Binding output, const Element& result) {
  record(Op::output, Type::none, {result.real.term(), output.is_complex ? result.imag.term() : Term{}});
  kernel_.outputs = {std::move(output)};
  return std::move(kernel_);
}

Kernel Builder::finish(const Groups& groups) {
  if (groups.threads < 1 || std::ranges::count(kernel_.code, Op::position, &Instruction::op) > 0) {
    fail(ErrorCode::invalid_argument, "the compute kernel '{}' needs threads, and has no position",
         kernel_.name);
  }
  kernel_.groups = groups;
  return std::move(kernel_);
}

Term Builder::record(Op op, Type type, const std::array<Term, 3>& operands, double immediate) {
  const std::array places{place_of(operands[0]), place_of(operands[1]), place_of(operands[2])};
  kernel_.code.push_back({op, type, places, immediate});
  in_scope_.push_back(true);
  return {type, 0, this, static_cast<int>(kernel_.code.size()) - 1};
}

Term Builder::record(Function function, Type type, const std::array<Term, 3>& operands) {
  const Term result = record(Op::apply, type, operands);
  kernel_.code.back().function = function;
  return result;
}

int Builder::place_of(const Term& term) {
  if (term.type == Type::none) return -1;
  if (term.builder == nullptr) {
    if (!std::isfinite(term.constant)) {
      fail(ErrorCode::invalid_argument, "the kernel '{}' has the constant {}, which shaders cannot spell",
           kernel_.name, term.constant);
    }
    return record(Op::constant, term.type, {}, term.constant).place;
  }
  if (term.builder != this || !in_scope_[term.place]) {
    fail(ErrorCode::invalid_argument,
         "the kernel '{}' uses a value of another kernel or of a finished loop or branch", kernel_.name);
  }
  return term.place;
}

}  // namespace argand::kernel
