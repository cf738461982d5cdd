#pragma once

#include "fft/gpu/compute/pass.hpp"
#include "fft/gpu/response.hpp"

namespace argand::fft::compute {

/// Turns the transforms of axes into the launches, tables and scratch arrays of one program.
class Pipeline {
 public:
  Pipeline(const Arguments& arguments, const device::Limits& limits);

  [[nodiscard]] const Hardware& hardware() const { return hardware_; }

  [[nodiscard]] SlotArray input() const { return argument(0); }
  [[nodiscard]] SlotArray output() const { return argument(1); }
  /// Scratch for what a transform makes of `source`: in the same slot, if that is scratch and the shape
  /// stays.
  SlotArray spectrum_after(const SlotArray& source, const Shape& shape, bool is_complex = true);

  /// Both throw `Error`, naming the limit, if not even one slice fits the device.
  void add_transform(const AxisTransform& transform);
  /// Butterflies must make up the length of the reduction. The response becomes an argument, and the layout
  /// learns the order of its frequencies.
  void add_convolution(const AxisTransform& transform, ResponseLayout& layout);

  [[nodiscard]] device::Program finish() &&;

 private:
  [[nodiscard]] SlotArray argument(int slot) const;
  [[nodiscard]] device::Slot table(std::string name, const Values& values) const;
  [[nodiscard]] Index slices_at_once(const Route& route) const;
  void add_through_chirps(AxisTransform transform);
  /// An array in the slot of this name, which grows to hold it.
  SlotArray scratch(const std::string& name, const Shape& shape, bool is_complex = true);
  int add_given(const std::string& name, const Shape& shape);
  void add_passes(Route route);

  Hardware hardware_;
  device::Program program_;
  TablePool pool_;
  int tables_;
};

}  // namespace argand::fft::compute
