#include "base/error.hpp"
#include "base/layout.hpp"
#include "device/gpu_backend.hpp"
#include "fft/cpu/convolver.hpp"
#include "fft/gpu/engine.hpp"

namespace argand::fft {
namespace detail {

template <class T>
Taps taps_of(const View<const T>& kernel) {
  std::vector<T> taps(element_count(kernel.shape()));
  copy_strided(kernel.shape(), sizeof(T), kernel.data(), kernel.strides(), taps.data(),
               row_major_strides(kernel.shape()));
  return {taps.begin(), taps.end()};
}

class ConvolutionState {
 public:
  template <class T>
  ConvolutionState(const Device& device, const View<const T>& kernel, const ConvolutionOptions& options)
      : device_(device),
        problem_(options, kernel.shape(), argand::detail::element_type_of<T>()),
        signal_(problem_.shape, problem_.type),
        result_(problem_.result_shape, problem_.type) {
    if (signal_.count() == 0) return;
    if (kernel.data() == nullptr) fail(ErrorCode::invalid_argument, "the kernel is null");
    if (const device::CpuBackend* cpu = device::CpuBackend::of(device)) {
      convolver_ = cpu::make_convolver(problem_, kernel, *cpu);
    } else {
      check_array(device::GpuBackend::of(device)->limits(), problem_.type, problem_.period);
      gpu_ = std::make_unique<GpuEngine>(device, problem_, taps_of(kernel));
    }
  }

  void apply(const argand::detail::Place& signal, const argand::detail::Place& result) const {
    const CheckedOperand input(signal, signal_, device_, "signal");
    const CheckedOperand output(result, result_, device_, "result");
    check_writable(output);
    check_same_or_disjoint(input, output);
    if (convolver_) convolver_->run(input.host_data, *input.strides, output.host_data, *output.strides);
    if (gpu_) gpu_->run(Direction::forward, input, output);
  }

  [[nodiscard]] const ConvolutionProblem& problem() const { return problem_; }
  [[nodiscard]] std::size_t scratch_bytes() const { return gpu_ ? gpu_->scratch_bytes() : 0; }

  [[nodiscard]] std::string describe() const {
    return fmt::format("{}, on {}\n{}", problem_.describe(), device_.name(),
                       convolver_ ? convolver_->describe()
                       : gpu_     ? gpu_->describe()
                                  : "nothing to do");
  }

 private:
  Device device_;
  ConvolutionProblem problem_;
  OperandRule signal_;
  OperandRule result_;
  // One of the two, or none if the batch is empty.
  std::unique_ptr<cpu::Convolver> convolver_;
  std::unique_ptr<GpuEngine> gpu_;
};

}  // namespace detail

template <class T>
Convolution<T>::Convolution(const Device& device, const View<const T>& kernel,
                            const ConvolutionOptions& options)
    : state_(std::make_shared<detail::ConvolutionState>(device, kernel, options)) {}

template <class T>
void Convolution<T>::apply(const Operand<const T>& signal, const Operand<T>& result) const {
  state_->apply(argand::detail::Access::place(signal), argand::detail::Access::place(result));
}

template <class T>
const Shape& Convolution<T>::shape() const noexcept {
  return state_->problem().shape;
}

template <class T>
const Shape& Convolution<T>::result_shape() const noexcept {
  return state_->problem().result_shape;
}

template <class T>
std::size_t Convolution<T>::scratch_bytes() const {
  return state_->scratch_bytes();
}

template <class T>
std::string Convolution<T>::describe() const {
  return state_->describe();
}

template class Convolution<float>;
template class Convolution<double>;
template class Convolution<std::complex<float>>;
template class Convolution<std::complex<double>>;

}  // namespace argand::fft
