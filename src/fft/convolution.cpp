#include "base/error.hpp"
#include "device/cpu/backend.hpp"
#include "fft/convolver.hpp"

namespace argand::fft {
namespace detail {

using argand::detail::Place;

class ConvolutionState {
 public:
  ConvolutionState(const Device& device, const ConvolutionProblem& problem)
      : device_(device),
        problem_(problem),
        kernel_(problem.kernel_shape, problem.type),
        signal_(problem.shape, problem.type),
        result_(problem.result_shape, problem.type) {
    if (signal_.count() == 0) return;
    convolver_ = (device::CpuBackend::of(device) != nullptr ? make_cpu_convolver : make_gpu_convolver)(
        problem, device);
  }

  /// A response that other convolutions share is left to them.
  void set_kernel(const Place& place, std::shared_ptr<device::Buffer>& response) const {
    if (!convolver_) return;
    const CheckedOperand kernel(place, kernel_, device_, "kernel");
    const std::shared_ptr<device::Buffer> own =
        response.use_count() == 1 ? response : convolver_->allocate_response();
    convolver_->compute_response(kernel, *own);
    response = own;
  }

  void apply(const Place& signal, const Place& result, device::Buffer* response) const {
    const CheckedOperand input(signal, signal_, device_, "signal");
    const CheckedOperand output(result, result_, device_, "result");
    check_writable(output);
    check_same_or_disjoint(input, output);
    if (convolver_) convolver_->run(input, output, *response);
  }

  [[nodiscard]] const ConvolutionProblem& problem() const { return problem_; }
  [[nodiscard]] std::size_t scratch_bytes() const { return convolver_ ? convolver_->scratch_bytes() : 0; }

  [[nodiscard]] std::string describe() const {
    return fmt::format("{}, on {}\n{}", problem_.describe(), device_.name(),
                       convolver_ ? convolver_->describe() : "nothing to do");
  }

 private:
  Device device_;
  ConvolutionProblem problem_;
  OperandRule kernel_;
  OperandRule signal_;
  OperandRule result_;
  /// Null if the batch is empty.
  std::unique_ptr<Convolver> convolver_;
};

template <class T>
std::shared_ptr<const ConvolutionState> prepared(const Device& device, const Shape& kernel,
                                                 const ConvolutionOptions& options) {
  return std::make_shared<ConvolutionState>(
      device, ConvolutionProblem(options, kernel, argand::detail::element_type_of<T>()));
}

}  // namespace detail

template <class T>
Convolution<T>::Convolution(const Device& device, const View<const T>& kernel,
                            const ConvolutionOptions& options)
    : state_(detail::prepared<T>(device, kernel.shape(), options)) {
  set_kernel(kernel);
}

template <class T>
Convolution<T>::Convolution(const Device& device, const Array<T>& kernel, const ConvolutionOptions& options)
    : state_(detail::prepared<T>(device, kernel.shape(), options)) {
  set_kernel(kernel);
}

template <class T>
void Convolution<T>::set_kernel(const Operand<const T>& kernel) {
  state_->set_kernel(argand::detail::Access::place(kernel), response_);
}

template <class T>
void Convolution<T>::apply(const Operand<const T>& signal, const Operand<T>& result) const {
  state_->apply(argand::detail::Access::place(signal), argand::detail::Access::place(result),
                response_.get());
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
