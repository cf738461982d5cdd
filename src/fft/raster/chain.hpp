// A transform as a chain of passes, each of which computes every element of a new array from the one before.
#pragma once

#include <complex>
#include <functional>
#include <map>

#include "device/program.hpp"
#include "fft/raster/complex.hpp"
#include "kernel/builder.hpp"

namespace argand::fft::raster {

/// An array seen along one axis. Element n of a line has the index (outer · length + n) · stride + inner.
class Lines {
 public:
  /// Where an element is.
  struct Place {
    kernel::Integer outer;
    kernel::Integer along;
    kernel::Integer inner;
  };

  Lines(const Shape& shape, Index axis);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Index axis() const { return axis_; }
  [[nodiscard]] Index length() const { return shape_[axis_]; }
  [[nodiscard]] Index stride() const { return stride_; }

  /// The same lines with another length.
  [[nodiscard]] Lines resized(Index length) const;

  [[nodiscard]] Place place_of(const kernel::Integer& index) const;
  [[nodiscard]] kernel::Integer index_of(const Place& place) const;

 private:
  Shape shape_;
  Index axis_;
  Index stride_;
};

/// What a pass can see while it is recorded.
struct Fragment {
  /// The index of the element to compute.
  kernel::Integer position;
  /// An element of the previous pass's result.
  std::function<Complex(const kernel::Integer&)> source;
  /// A table, by the number that `Chain::table` gave.
  std::function<kernel::Input(int)> table;
};

struct Pass {
  std::string name;
  /// That of its result.
  Shape shape;
  std::function<Complex(const Fragment&)> compute;
};

class Chain {
 public:
  using Table = std::vector<std::complex<float>>;

  /// The program's arguments are an input and an output of this shape, which may be one array.
  explicit Chain(const Shape& shape);

  /// The number of the table with this name. Only the first request calls `fill`.
  int table(const std::string& name, const std::function<Table()>& fill);

  void add(Pass pass) { passes_.push_back(std::move(pass)); }
  [[nodiscard]] Pass& last() { return passes_.back(); }

  /// Records the passes. The program multiplies the imaginary parts of its input by the parameter "sign", and
  /// those of its output too, which for -1 turns a forward transform into the inverse. It multiplies the
  /// whole output by the parameter "scale".
  [[nodiscard]] device::Program finish() &&;

 private:
  /// A scratch slot of this shape other than `busy`.
  int scratch(const Shape& shape, int busy);
  void record(const Pass& pass, int source, int target);

  device::Program program_;
  int input_;
  int output_;
  std::vector<Pass> passes_;
  std::map<std::string, int> tables_;
};

}  // namespace argand::fft::raster
