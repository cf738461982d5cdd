// Records a kernel from ordinary C++, whose own loops and templates do the unrolling:
//
//     Builder builder("reverse");
//     const Input source = builder.input({"source", true, size});
//     const Element element = source[size - 1 - builder.position()];
//     const Kernel kernel = builder.finish({"target", true, size}, element);
//
// A compute kernel finds its work from `group` and `thread`, stores to an `output`, and ends with
// `finish(Groups)`. The builder folds constants and nothing more: the driver's compiler does the optimising.
#pragma once

#include <string>
#include <utility>

#include "kernel/value.hpp"

namespace argand::kernel {

template <class T>
class Memory;

/// The storage type that holds a `float`, a `double` or a 32-bit integer as it is.
template <class T>
const StorageType& storage_of() {
  if constexpr (std::same_as<T, float>) {
    return f32_storage;
  } else if constexpr (std::same_as<T, double>) {
    return f64_storage;
  } else {
    static_assert(std::same_as<T, Index>);
    return i32_storage;
  }
}

class Builder {
 public:
  explicit Builder(std::string name) : kernel_{std::move(name)} {}
  Builder(const Builder&) = delete;  // Values point to their builder.
  Builder& operator=(const Builder&) = delete;

  /// Arrays whose elements are `float`, `double` or `Index` once they are loaded, whatever their storage
  /// type. Only compute kernels have outputs that they may also read.
  template <class T = float>
  Memory<T> input(Binding binding) {
    return {*this, declare(Space::input, type_of<T>, std::move(binding))};
  }
  template <class T = float>
  Memory<T> output(Binding binding) {
    return {*this, declare(Space::output, type_of<T>, std::move(binding))};
  }
  /// The one array that the threads of a group share. It holds its values as they are computed.
  template <class T = float>
  Memory<T> shared(Index size, bool is_complex) {
    return {*this, declare(Space::shared, type_of<T>, {"shared memory", is_complex, size, &storage_of<T>()})};
  }

  /// A number that is given at each launch.
  template <class T = float>
  Value<T> parameter(const std::string& name) {
    return Value<T>(parameter(name, type_of<T>));
  }

  /// The index of the output element that this invocation of a per-element kernel computes.
  Integer position() { return Integer(record(Op::position, Type::integer)); }

  Integer thread() { return Integer(record(Op::thread, Type::integer)); }
  Integer group() { return Integer(record(Op::group, Type::integer)); }

  /// Every thread of the group must reach it, so it may not stand in a branch.
  void barrier();

  /// Runs `body` at most `trips` times. Only a `Variable` carries a value out of it.
  template <class Body>
  void loop(Index trips, const Body& body) {
    open(Op::loop, {}, static_cast<double>(trips));
    body();
    close();
  }

  /// Leaves the innermost loop.
  void leave_if(const Boolean& condition);

  /// Runs `body` if the condition holds. Only a `Variable` carries a value out of it.
  template <class Body>
  void branch(const Boolean& condition, const Body& body) {
    if (condition.is(false)) return;
    if (!condition.is(true)) open(Op::branch, condition.term(), 0);
    body();
    if (!condition.is(true)) close();
  }

  /// Ends a per-element kernel with the value of its element.
  [[nodiscard]] Kernel finish(Binding output, const Element& result);
  /// Ends a compute kernel.
  [[nodiscard]] Kernel finish(const Groups& groups);

  /// Appends one instruction. Throws `Error` for an operand of another kernel or of a block that has ended.
  Term record(Op op, Type type, const std::array<Term, 3>& operands = {}, double immediate = 0);
  Term record(Function function, Type type, const std::array<Term, 3>& operands);

 private:
  template <class>
  friend class Memory;

  struct Array {
    Space space;
    int number;
    /// The type of its values in this kernel.
    Type arithmetic;
  };

  Array declare(Space space, Type arithmetic, Binding binding);
  std::array<Term, 2> load(const Array& array, const Integer& index, const Boolean& condition);
  void store(const Array& array, const Integer& index, const Term& real, const Term& imag);
  [[nodiscard]] const Binding& binding_of(const Array& array) const;
  Term parameter(const std::string& name, Type type);
  int place_of(const Term& term);
  void open(Op op, const Term& operand, double immediate);
  void close();
  [[nodiscard]] bool is_within(Op op) const;

  Kernel kernel_;
  std::vector<bool> in_scope_;
  /// The places of the loops and branches that have not ended.
  std::vector<int> open_blocks_;
};

/// An array of a kernel.
template <class T>
class Memory {
 public:
  ElementOf<T> operator[](const Integer& index) const { return load_if(true, index); }

  /// Zero unless the condition holds, and then the index may lie anywhere.
  [[nodiscard]] ElementOf<T> load_if(const Boolean& condition, const Integer& index) const {
    const auto [real, imag] = builder_->load(array_, index, condition);
    return {Value<T>(real), Value<T>(imag)};
  }

  void store(const Integer& index, const ElementOf<T>& element) const {
    builder_->store(array_, index, element.real.term(), element.imag.term());
  }

 private:
  friend class Builder;
  Memory(Builder& builder, Builder::Array array) : builder_(&builder), array_(array) {}

  Builder* builder_;
  Builder::Array array_;
};

using Input = Memory<float>;

/// A value that changes within a loop or a branch.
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
