// A *stage* takes a whole array through the transform of some of its axes, a block at a time.
#pragma once

#include <optional>

#include "fft/cpu/fused/block.hpp"

namespace argand::fft::cpu {

class Stage {
 public:
  /// The dimensions are those of the arrays, in their order.
  Stage(const FusedProblem& problem, const Treatment& treatment, const std::vector<Dimension>& dimensions,
        const device::CpuBackend& cpu);

  /// The source and the target may be one array, if their strides are the same.
  void run(const void* source, void* target, std::byte* scratch) const;

  [[nodiscard]] Index scratch_bytes() const { return workers_ * 2 * whole_->buffer_bytes(); }
  [[nodiscard]] std::string describe() const;

 private:
  /// An axis along which blocks follow each other.
  struct Loop {
    Index count;
    /// In bytes, by `Area`.
    std::array<Index, whole_areas> steps;
  };

  void run_block(Index number, Starts starts) const;

  Axes axes_;
  PreparedFactor before_;
  PreparedFactor after_;
  std::vector<Loop> loops_;
  Index blocks_ = 1;
  /// The loop that takes several lines at a time, and how many.
  std::size_t wide_loop_ = 0;
  Index width_ = 1;
  std::optional<Block> whole_;
  /// The last block of the wide loop, if it is narrower.
  std::optional<Block> rest_;
  int workers_ = 1;
};

}  // namespace argand::fft::cpu
