#pragma once

#include <memory>
#include <string>

#include "device/cpu/backend.hpp"
#include "fft/convolution_problem.hpp"

namespace argand::fft::cpu {

/// One convolution made ready for the CPU. The arrays have the problem's type and shapes, and are not empty.
/// Threads may call it at once.
class Convolver {
 public:
  virtual ~Convolver() = default;

  virtual void run(const void* signal, const Strides& signal_strides, void* result,
                   const Strides& result_strides) const = 0;
  [[nodiscard]] virtual std::string describe() const = 0;
};

template <class T>
std::unique_ptr<Convolver> make_convolver(const ConvolutionProblem& problem, const View<const T>& kernel,
                                          const device::CpuBackend& cpu);

}  // namespace argand::fft::cpu
