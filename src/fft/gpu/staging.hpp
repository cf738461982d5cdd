#pragma once

#include <optional>

#include "device/gpu_backend.hpp"
#include "fft/operands.hpp"

namespace argand::fft {

/// The operands of one call as buffers of a GPU. Those in host memory are copied.
class Staging {
 public:
  /// Throws `Error` if the two are arrays of different queues.
  Staging(const Device& device, const CheckedOperand& input, const CheckedOperand& output);

  /// That of the arrays, or the plan's own if there are none.
  [[nodiscard]] device::GpuBackend& queue() const { return *device::GpuBackend::of(queue_); }
  [[nodiscard]] device::Buffer* input() const { return uploaded_ ? &uploaded_->buffer() : input_.buffer; }
  [[nodiscard]] device::Buffer* output() const { return result_ ? &result_->buffer() : output_.buffer; }

  /// Copies the output to the host, if that is where it belongs.
  void deliver() const;

 private:
  const CheckedOperand& input_;
  const CheckedOperand& output_;
  const Device& queue_;
  std::optional<argand::detail::Storage> uploaded_;
  std::optional<argand::detail::Storage> result_;
};

}  // namespace argand::fft
