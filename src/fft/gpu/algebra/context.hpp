// What a step may use besides its line: tables of constants, and the kernel that is being recorded.
#pragma once

#include <complex>
#include <functional>
#include <string>
#include <vector>

#include "fft/gpu/algebra/complex.hpp"
#include "kernel/builder.hpp"

namespace argand::fft::algebra {

using Values = std::vector<std::complex<double>>;

/// Constants that the host computes in f64. Tables with one name are one table.
struct Table {
  std::string name;
  Index size;
  /// It is called at most once, and only for a program that the device can hold. A table without it is
  /// *given*: it is an argument of the program.
  std::function<Values()> fill;
};

/// e^(-2πi·(first + step·k)/order), for k below `count`.
struct RootSeries {
  Index order;
  Index count;
  Index first = 0;
  Index step = 1;

  [[nodiscard]] Table table() const;
};

/// Each engine keeps its tables in its own way.
class Context {
 public:
  virtual ~Context() = default;

  virtual kernel::Builder& builder() = 0;
  virtual Complex entry(const Table& table, const Integer& index) = 0;
  virtual Complex root(const RootSeries& roots, const Integer& k) { return entry(roots.table(), k); }
};

}  // namespace argand::fft::algebra
