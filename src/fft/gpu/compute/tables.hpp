// The constants that kernels look up: roots of unity, chirps and their spectra. A program keeps them all in
// one array, since OpenGL ES promises a kernel only four.
#pragma once

#include <complex>
#include <functional>
#include <map>
#include <string>

#include "fft/gpu/compute/complex.hpp"
#include "kernel/builder.hpp"

namespace argand::fft::compute {

using Values = std::vector<std::complex<double>>;

/// The tables of one program, end to end.
class TablePool {
 public:
  /// Where the table of this name starts. Only the first request calls `fill`.
  Index find(const std::string& name, const std::function<Values()>& fill);

  [[nodiscard]] const Values& values() const { return values_; }

 private:
  Values values_;
  std::map<std::string, Index> starts_;
};

/// The points first + q·step, for q below count: those of one butterfly.
struct Points {
  Integer first;
  Index step;
  Index count;

  [[nodiscard]] Integer operator[](Index q) const { return first + q * step; }
};

/// The pool as one kernel sees it. Below, w = e^(-2πi/order).
class Tables {
 public:
  Tables(TablePool& pool, const kernel::Memory<double>& memory) : pool_(pool), memory_(memory) {}

  Complex look_up(const std::string& name, const std::function<Values()>& fill, const Integer& index);

  /// w^(offset + k·step), for k below `count`.
  Complex root(Index order, const Integer& k, Index count, Index step = 1, Index offset = 0);

  /// Multiplies each value by w^(j·point), for a j below `count`.
  void twiddle(std::vector<Complex>& values, Index order, const Integer& j, Index count,
               const Points& points);

 private:
  Complex listed_root(Index order, const Integer& k, Index count, Index step, Index offset);

  TablePool& pool_;
  kernel::Memory<double> memory_;
};

}  // namespace argand::fft::compute
