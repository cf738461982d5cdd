#pragma once

#include <memory>
#include <string>

#include "fft/convolution_problem.hpp"
#include "fft/operands.hpp"

namespace argand::fft {

/// One convolution made ready for one device, but for its kernel. That is kept apart, as its spectrum: the
/// *response*. The operands have the problem's type and shapes, and are not empty. Threads may call it at
/// once.
class Convolver {
 public:
  virtual ~Convolver() = default;

  [[nodiscard]] virtual std::unique_ptr<device::Buffer> allocate_response() const = 0;
  virtual void compute_response(const CheckedOperand& kernel, device::Buffer& response) const = 0;
  virtual void run(const CheckedOperand& signal, const CheckedOperand& result,
                   device::Buffer& response) const = 0;

  [[nodiscard]] virtual std::size_t scratch_bytes() const { return 0; }
  [[nodiscard]] virtual std::string describe() const = 0;
};

/// In cpu/ and gpu/. The second throws `Error`, naming the limit, for a problem that the device cannot do.
std::unique_ptr<Convolver> make_cpu_convolver(const ConvolutionProblem& problem, const Device& device);
std::unique_ptr<Convolver> make_gpu_convolver(const ConvolutionProblem& problem, const Device& device);

}  // namespace argand::fft
