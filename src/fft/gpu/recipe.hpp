// What the GPU engines are asked to do, in the terms of the algebra:
//
//     input ─► frames ─► entry ─► leg ─► leg ─► ... ─► exit ─► output
#pragma once

#include "device/program.hpp"
#include "fft/gpu/algebra/edges.hpp"

namespace argand::fft {

/// The caller's two arrays. A slot's type is what its elements are to the arithmetic, and its storage is how
/// they lie in memory. All else in a program, its scratch and its tables, is stored in the precision of the
/// arithmetic.
struct Arguments {
  device::Slot input;
  device::Slot output;
};

/// Throws `Error`, naming the limit, if the device cannot hold the array or compute in that precision.
device::Slot argument(std::string name, device::ElementType type, const Shape& shape, Precision precision,
                      const device::Limits& limits);

/// What is done along one axis. It leaves that axis as long as the output has it.
struct Leg {
  Index axis;
  algebra::Reduction reduction;
};

struct Recipe {
  Arguments arguments;
  /// What is read of the input.
  Shape shape;
  Strides strides;
  std::vector<Leg> legs;
  /// Of the arrays between legs.
  algebra::Numbers numbers;
  std::optional<algebra::Edge> entry{};
  std::optional<algebra::Edge> exit{};
  std::vector<std::string> parameters{};

  [[nodiscard]] bool reads_frames() const {
    return shape != arguments.input.shape || strides != row_major_strides(shape);
  }
};

/// Its parameters are "sign" and "scale". A complex transform runs backwards with a sign of -1.
Recipe recipe_of(const FusedProblem& problem, const device::Limits& limits);

}  // namespace argand::fft
