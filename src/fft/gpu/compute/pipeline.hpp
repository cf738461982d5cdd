#pragma once

#include "fft/gpu/compute/pass.hpp"

namespace argand::fft::compute {

/// Turns steps into the launches, tables and scratch arrays of one program.
class Pipeline {
 public:
  /// The slots of the program's two arguments.
  static constexpr int input = 0;
  static constexpr int output = 1;

  /// `arguments` has those two slots, and the parameters.
  Pipeline(device::Program arguments, const device::Limits& limits, Precision precision);

  [[nodiscard]] const Hardware& hardware() const { return hardware_; }

  /// The slot of this name, grown to hold a complex array of this shape.
  int scratch(const std::string& name, const Shape& shape);

  /// Both throw `Error`, naming the limit, if not even one slice of the step fits the device.
  void add_transform(const Step& step);
  /// Butterflies must make up the length of the step's reduction. `spectrum` has the `shape` of a `Filter`,
  /// with its frequencies in order.
  void add_convolution(const Step& step, const Values& spectrum, const Shape& shape);

  [[nodiscard]] device::Program finish() &&;

 private:
  [[nodiscard]] device::Slot table(std::string name, const Values& values) const;
  [[nodiscard]] Index slices_at_once(const Route& route) const;
  Filter add_filter(const Route& route, const Values& spectrum, const Shape& shape);
  void add_passes(Route route);

  Hardware hardware_;
  device::Program program_;
  TablePool pool_;
  int tables_;
};

}  // namespace argand::fft::compute
