// A *block* is as many lines, or planes, as stay in the cache while they go through the steps and the
// transform:
//
//     source ─► moves ─► loaded ─► transform ─► transformed ─► moves ─► target
//
// Where the moves would only copy, the transform reads the source or writes the target itself.
#pragma once

#include "fft/cpu/engine.hpp"
#include "fft/cpu/fused/move.hpp"
#include "fft/fused_problem.hpp"

namespace argand::fft::cpu {

/// One axis of the work.
struct Dimension {
  [[nodiscard]] Index stride(Area area) const { return strides[static_cast<std::size_t>(area)]; }

  /// Its number in the problem.
  Index axis;
  bool is_transformed;
  /// What is read, what the transform takes and gives, and what is kept of that, from `first` on and round
  /// the end. All four are the same unless it is transformed.
  Index read;
  Index padded;
  Index result;
  Index kept;
  Index first;
  /// In elements, by `Area`.
  std::array<Index, whole_areas> strides;
};

/// What is done to each block of a stage.
struct Treatment {
  /// The transformed axes, in the caller's order.
  Axes axes;
  Kind kind;
  /// The arrays' types, and those that the transform takes and gives.
  device::ElementType source;
  device::ElementType loaded;
  device::ElementType transformed;
  device::ElementType target;
  /// Null for steps that other stages do.
  const Loading* loading;
  const Storing* storing;
};

/// A factor in the precision of the arithmetic.
class PreparedFactor {
 public:
  PreparedFactor() = default;
  /// It multiplies elements of that type in a block of these dimensions. Where that needs long rows, each
  /// real number stands twice, to run beside the parts of complex ones.
  PreparedFactor(const Broadcast& factor, Area area, const std::vector<Dimension>& block,
                 device::ElementType type, const FusedProblem& problem);

  /// The numbers of an element: 0 if there is no factor.
  Index parts = 0;
  Index element_bytes = 0;
  AlignedArray<std::byte> bytes;
};

class Block {
 public:
  struct Setting {
    const FusedProblem& problem;
    const Treatment& treatment;
    const PreparedFactor& before;
    const PreparedFactor& after;
    const device::CpuBackend& cpu;
  };

  /// The dimensions are in the order of its buffers' axes.
  Block(const std::vector<Dimension>& dimensions, const Setting& setting);

  void run(const Starts& starts) const;

  /// Of each of its two buffers.
  [[nodiscard]] Index buffer_bytes() const { return buffer_bytes_; }
  [[nodiscard]] std::string describe() const { return engine_->describe(); }

 private:
  Direction direction_;
  /// Empty where the transform touches the array itself.
  std::vector<Move> loads_;
  std::vector<Move> stores_;
  /// Of the transform's two sides. Both are empty if both are row-major.
  Strides input_strides_;
  Strides output_strides_;
  std::unique_ptr<Engine> engine_;
  Index buffer_bytes_;
};

/// Those that fill a block's first buffer.
std::vector<Move> loading_moves(const std::vector<Dimension>& dimensions, const Block::Setting& setting);

}  // namespace argand::fft::cpu
