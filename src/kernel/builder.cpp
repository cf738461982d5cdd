#include "kernel/builder.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace argand::kernel {

Element Input::operator[](const Integer& index) const {
  const Term loaded =
      builder_->record(Op::load, is_complex_ ? Type::pair : Type::real, {index.term()}, number_);
  if (!is_complex_) return {Real(loaded)};
  return {Real(builder_->record(Op::part, Type::real, {loaded}, 0)),
          Real(builder_->record(Op::part, Type::real, {loaded}, 1))};
}

Input Builder::input(Binding binding) {
  kernel_.inputs.push_back(std::move(binding));
  return {*this, static_cast<int>(kernel_.inputs.size()) - 1, kernel_.inputs.back().is_complex};
}

Real Builder::parameter(const std::string& name) {
  std::vector<std::string>& names = kernel_.parameters;
  const auto number = std::find(names.begin(), names.end(), name) - names.begin();
  if (number == std::ssize(names)) names.push_back(name);
  return Real(record(Op::parameter, Type::real, {}, static_cast<double>(number)));
}

Integer Builder::position() { return Integer(record(Op::position, Type::integer)); }

void Builder::leave_if(const Boolean& condition) {
  if (open_loops_ == 0)
    fail(ErrorCode::invalid_argument, "the kernel '{}' has no loop to leave", kernel_.name);
  record(Op::leave_if, Type::none, {condition.term()});
}

void Builder::close_loop(int start) {
  record(Op::end, Type::none);
  std::fill(in_scope_.begin() + start, in_scope_.end(), false);
  --open_loops_;
}

Kernel Builder::finish(Binding output, const Element& result) {
  record(Op::output, Type::none, {result.real.term(), output.is_complex ? result.imag.term() : Term{}});
  kernel_.output = std::move(output);
  return std::move(kernel_);
}

Term Builder::record(Op op, Type type, const std::array<Term, 3>& operands, double immediate) {
  const std::array places{place_of(operands[0]), place_of(operands[1]), place_of(operands[2])};
  kernel_.code.push_back({op, type, places, immediate});
  in_scope_.push_back(true);
  return {type, 0, this, static_cast<int>(kernel_.code.size()) - 1};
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
    fail(ErrorCode::invalid_argument, "the kernel '{}' uses a value of another kernel or of a finished loop",
         kernel_.name);
  }
  return term.place;
}

}  // namespace argand::kernel
