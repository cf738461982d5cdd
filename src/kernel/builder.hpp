// Records a kernel from ordinary C++, whose own loops and templates do the unrolling:
//
//     Builder builder("reverse");
//     const Input source = builder.input({"source", true, size});
//     const Element element = source[size - 1 - builder.position()];
//     const Kernel kernel = builder.finish({"target", true, size}, element);
//
// It folds constants and nothing more: the driver's compiler does the optimising.
#pragma once

#include <string>
#include <utility>

#include "kernel/value.hpp"

namespace argand::kernel {

/// An array that the kernel reads.
class Input {
 public:
  Element operator[](const Integer& index) const;

 private:
  friend class Builder;
  Input(Builder& builder, int number, bool is_complex)
      : builder_(&builder), number_(number), is_complex_(is_complex) {}

  Builder* builder_;
  int number_;
  bool is_complex_;
};

class Builder {
 public:
  explicit Builder(std::string name) : kernel_{std::move(name)} {}
  Builder(const Builder&) = delete;  // Values point to their builder.
  Builder& operator=(const Builder&) = delete;

  Input input(Binding binding);

  /// A number that is given at each launch.
  Real parameter(const std::string& name);

  /// The index of the output element that this invocation computes.
  Integer position();

  /// Runs `body` at most `trips` times. Only a `Variable` carries a value out of it.
  template <class Body>
  void loop(Index trips, const Body& body) {
    const int start = record(Op::loop, Type::none, {}, static_cast<double>(trips)).place;
    ++open_loops_;
    body();
    close_loop(start);
  }

  /// Leaves the innermost loop.
  void leave_if(const Boolean& condition);

  /// Ends the recording with the value of the output element.
  [[nodiscard]] Kernel finish(Binding output, const Element& result);

  /// Appends one instruction. Throws `Error` for an operand of another kernel or of a loop that has ended.
  Term record(Op op, Type type, const std::array<Term, 3>& operands = {}, double immediate = 0);

 private:
  int place_of(const Term& term);
  void close_loop(int start);

  Kernel kernel_;
  std::vector<bool> in_scope_;
  int open_loops_ = 0;
};

/// A value that changes within a loop.
template <class T>
class Variable {
 public:
  Variable(Builder& builder, const Value<T>& initial)
      : term_(builder.record(Op::variable, type_of<T>, {initial.term()})) {}

  [[nodiscard]] Value<T> get() const {
    return Value<T>(term_.builder->record(Op::read, type_of<T>, {term_}));
  }
  void set(const Value<T>& value) { term_.builder->record(Op::assign, Type::none, {term_, value.term()}); }

 private:
  Term term_;
};

}  // namespace argand::kernel
