#pragma once

#include "fft/cpu/fused/rows.hpp"
#include "fft/cpu/fused/stage.hpp"

namespace argand::fft::cpu {

/// A transform with its steps, made ready for the CPU. Threads may call it at once.
class FusedEngine {
 public:
  FusedEngine(const FusedProblem& problem, const device::CpuBackend& cpu);

  /// The arrays have the problem's types and shapes, are not empty, and are disjoint.
  void run(const void* input, const Strides& input_strides, void* output,
           const Strides& output_strides) const;

  [[nodiscard]] std::string describe() const;

 private:
  void run_row_major(const void* input, void* output) const;

  Shape input_shape_;
  Shape output_shape_;
  std::size_t input_element_bytes_;
  std::size_t output_element_bytes_;
  /// One of the two does the work.
  std::unique_ptr<RowByRow> rows_;
  std::vector<Stage> stages_;
  /// Of the array between stages; 0 if that is the output.
  Index between_bytes_ = 0;
  Index stage_bytes_ = 0;
  mutable ScratchPool scratch_;
  mutable ScratchPool copies_;
};

}  // namespace argand::fft::cpu
