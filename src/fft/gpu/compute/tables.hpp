// The constants that kernels look up: roots of unity, chirps and their spectra. A program keeps them all in
// one array, since OpenGL ES promises a kernel only four.
#pragma once

#include <map>
#include <optional>

#include "fft/gpu/algebra/context.hpp"

namespace argand::fft::compute {

using algebra::Complex;
using algebra::Values;
using kernel::Boolean;
using kernel::Integer;

/// The tables of one program, end to end.
class TablePool {
 public:
  /// Where the table starts. The first request for it adds it.
  Index find(const algebra::Table& table);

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

/// The pool as one kernel sees it.
class Tables final : public algebra::Context {
 public:
  Tables(kernel::Builder& builder, TablePool& pool, const kernel::Memory<double>& memory)
      : builder_(builder), pool_(pool), memory_(memory) {}

  /// The one table without contents that the kernel may read.
  void give(const kernel::Memory<double>& table) { given_ = table; }

  kernel::Builder& builder() override { return builder_; }
  Complex entry(const algebra::Table& table, const Integer& index) override;
  Complex root(const algebra::RootSeries& roots, const Integer& k) override;

  /// Multiplies each value by e^(-2πi·j·point/order), for a j below `count`.
  void twiddle(std::vector<Complex>& values, Index order, const Integer& j, Index count,
               const Points& points);

 private:
  Complex listed_root(const algebra::RootSeries& roots, const Integer& k);

  kernel::Builder& builder_;
  TablePool& pool_;
  kernel::Memory<double> memory_;
  std::optional<kernel::Memory<double>> given_;
};

}  // namespace argand::fft::compute
