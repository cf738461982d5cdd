#pragma once

#include <memory>
#include <string>

#include "fft/gpu/response.hpp"
#include "fft/operands.hpp"

namespace argand::fft {

/// One transform or convolution made ready for one GPU, by the engine that suits it.
class GpuEngine {
 public:
  /// Both throw `Error`, naming the limit, for a problem that the device cannot do.
  GpuEngine(const Device& device, const Problem& problem);
  GpuEngine(const Device& device, const ConvolutionProblem& problem, const Taps& taps);
  ~GpuEngine();

  /// Copies host operands to the device and back. `input` and `output` may be one array; otherwise `input` is
  /// not changed. A convolution runs forward. Threads may call it at once.
  void run(Direction direction, const CheckedOperand& input, const CheckedOperand& output) const;

  /// The most that either direction needs.
  [[nodiscard]] std::size_t scratch_bytes() const;

  /// The passes, one to a line.
  [[nodiscard]] std::string describe() const { return description_; }

 private:
  struct Programs;

  Device device_;
  std::string description_;
  std::unique_ptr<Programs> programs_;
};

}  // namespace argand::fft
