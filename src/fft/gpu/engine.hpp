#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "device/executable.hpp"
#include "fft/fused_problem.hpp"
#include "fft/operands.hpp"

namespace argand::fft {

/// One transform made ready for one GPU.
class GpuEngine {
 public:
  /// Throws `Error`, naming the limit, for a problem that the device cannot do. With `is_reversible`, the
  /// problem is forward and has no steps, and its inverse may be run too.
  GpuEngine(const Device& device, const FusedProblem& problem, bool is_reversible = false);

  /// Copies host operands to the device and back. Without steps, `input` and `output` may be one array;
  /// otherwise `input` is not changed. Threads may call it at once.
  void run(Direction direction, const CheckedOperand& input, const CheckedOperand& output) const;

  /// The most that a call needs.
  [[nodiscard]] std::size_t scratch_bytes() const;

  /// The passes, one to a line.
  [[nodiscard]] std::string describe() const { return description_; }

 private:
  GpuEngine(const Device& device, const Problem& transform, bool is_reversible,
            const device::Program& program);

  [[nodiscard]] device::Program inverse_program() const;
  [[nodiscard]] const device::Executable& executable(Direction direction) const;

  Device device_;
  Problem transform_;
  /// A complex transform runs backwards by its parameter "sign". Any other inverse is a program of its own,
  /// which many plans never need.
  bool has_other_inverse_;
  std::string description_;
  device::Executable first_;
  std::size_t first_scratch_;
  mutable std::mutex turn_;
  mutable std::optional<device::Executable> inverse_;
  mutable std::optional<std::size_t> inverse_scratch_;
};

}  // namespace argand::fft
