// Complex numbers of any precision, for evaluating a formula millions of times without allocating.
#pragma once

#include <memory>
#include <vector>

#include "fractal/deep/big.hpp"

namespace argand::fractal {

/// Holds the intermediate results of one step, in memory that the next step uses again.
class Scratch {
 public:
  explicit Scratch(Index bits) : bits_(bits) {}

  /// z ← formula(z, c). The formula must have at least one operation. c is not changed.
  void step(const auto& formula, BigComplex& z, BigComplex& c);

  /// A number of no particular value, which lasts until the next step.
  BigComplex& take() {
    if (taken_ == numbers_.size()) grow();
    return *numbers_[taken_++];
  }

 private:
  void grow();

  Index bits_;
  std::vector<std::unique_ptr<BigComplex>> numbers_;
  std::size_t taken_ = 0;
};

/// An operand or a result within a step.
struct Exact {
  BigComplex* value;
  Scratch* scratch;
};

Exact operator+(Exact a, Exact b);
Exact operator*(Exact a, Exact b);
Exact square(Exact z);

void Scratch::step(const auto& formula, BigComplex& z, BigComplex& c) {
  taken_ = 0;
  BigComplex& next = *formula(Exact{&z, this}, Exact{&c, this}).value;
  mpfr_swap(z.real.get(), next.real.get());
  mpfr_swap(z.imag.get(), next.imag.get());
}

}  // namespace argand::fractal
