#pragma once

#include "fft/gpu/arguments.hpp"
#include "fft/gpu/compute/pass.hpp"

namespace argand::fft::compute {

/// Turns the transforms of axes into the launches, tables and scratch arrays of one program.
class Pipeline {
 public:
  Pipeline(const Arguments& arguments, const device::Limits& limits);

  [[nodiscard]] const Hardware& hardware() const { return hardware_; }

  [[nodiscard]] SlotArray input() const { return argument(0); }
  [[nodiscard]] SlotArray output() const { return argument(1); }
  /// An array in the slot of this name, which grows to hold it.
  SlotArray scratch(const std::string& name, const Shape& shape, bool is_complex = true);

  /// Both throw `Error`, naming the limit, if not even one slice fits the device.
  void add_transform(const AxisTransform& transform);
  /// Butterflies must make up the length of the reduction. `spectrum` has the `shape` of a `Filter`, with its
  /// frequencies in order.
  void add_convolution(const AxisTransform& transform, const Values& spectrum, const Shape& shape);

  [[nodiscard]] device::Program finish() &&;

 private:
  [[nodiscard]] SlotArray argument(int slot) const;
  [[nodiscard]] device::Slot table(std::string name, const Values& values) const;
  [[nodiscard]] Index slices_at_once(const Route& route) const;
  void add_through_chirps(AxisTransform transform);
  Filter add_filter(const Route& route, const Values& spectrum, const Shape& shape);
  void add_passes(Route route);

  Hardware hardware_;
  device::Program program_;
  TablePool pool_;
  int tables_;
};

}  // namespace argand::fft::compute
