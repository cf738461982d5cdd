// The arrays of a pass. This is the one place where the engine touches the caller's arrays, so nothing else
// depends on how they are stored.
#pragma once

#include "device/program.hpp"
#include "fft/gpu/compute/geometry.hpp"

namespace argand::fft::compute {

/// The slices of an array that one pass covers.
struct BoundArray {
  /// The whole line that a part belongs to, which has these indices.
  [[nodiscard]] algebra::Source source_of(const PartPlace& place, const algebra::Place& indices) const;
  [[nodiscard]] algebra::Sink sink_of(const PartPlace& place) const;

  kernel::Memory<double> memory;
  /// Whether a real array is bound as pairs of neighbours, which then move in one access.
  bool in_pairs;
  /// Of a line, in elements of the array.
  Index length;
  /// In elements of the binding: from one point to the next, from one slice to the next, and up to the first
  /// slice, since a binding starts only at an offset that the device accepts.
  Index stride;
  Index slice_stride;
  Index skipped;
  /// Of frames, which have these in place of `slice_stride`: their strides, and the indices that `skipped`
  /// leads to.
  Strides strides{};
  Shape origin{};
};

/// Binds arrays to a kernel, and notes their slots for its launch. The inputs must come before the output.
class Bindings {
 public:
  Bindings(kernel::Builder& builder, const Hardware& hardware) : builder_(builder), hardware_(hardware) {}

  /// A complex table in the precision of the arithmetic.
  kernel::Memory<double> table(const char* name, int slot, Index size);

  struct Request {
    const char* name;
    kernel::Space space;
    const SlotArray& array;
    Index axis;
    Index first_slice;
    Index slices;
    /// Whether the kernel touches it only in pairs.
    bool wants_pairs = false;
  };

  BoundArray array(const Request& request);

  [[nodiscard]] device::Launch launch(kernel::Kernel kernel) const {
    return {std::move(kernel), inputs_, outputs_, offsets_};
  }

 private:
  kernel::Builder& builder_;
  const Hardware& hardware_;
  std::vector<int> inputs_;
  std::vector<int> outputs_;
  std::vector<Index> offsets_;
};

}  // namespace argand::fft::compute
