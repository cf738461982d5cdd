#pragma once

#include <memory>
#include <string>

#include "fft/problem.hpp"

namespace argand::fft {

/// One problem made ready for one GPU. `Plan` checks the operands and stages host memory; this does the rest.
class GpuEngine {
 public:
  virtual ~GpuEngine() = default;

  /// `input` and `output` may be one buffer; otherwise `input` is not changed. Threads may call it at once.
  virtual void run(Direction direction, device::Buffer& input, device::Buffer& output) const = 0;

  /// The passes, one to a line.
  [[nodiscard]] virtual std::string describe() const = 0;
};

/// Throws `Error`, naming the limit, for a problem that the device cannot do.
std::unique_ptr<GpuEngine> make_gpu_engine(const Device& device, const Problem& problem);

}  // namespace argand::fft
