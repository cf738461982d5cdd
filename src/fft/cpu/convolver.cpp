// Pad, transform, multiply by the kernel's spectrum, transform back, crop.
//
// The padded array has the batch's axes first, so each member of the batch is one contiguous plane, even
// where the caller interleaves them as the channels of a picture.
#include "fft/convolver.hpp"

#include <cstring>

#include "base/layout.hpp"
#include "base/scratch_pool.hpp"
#include "fft/cpu/engine.hpp"
#include "fft/cpu/ramp.hpp"

namespace argand::fft::cpu {
namespace {

Axes batch_axes_first(const ConvolutionProblem& problem) {
  Axes order;
  for (const bool convolved : {false, true}) {
    for (Index axis = 0; axis < std::ssize(problem.shape); ++axis) {
      if ((std::count(problem.axes.begin(), problem.axes.end(), axis) > 0) == convolved)
        order.push_back(axis);
    }
  }
  return order;
}

/// All that does not depend on the type of the numbers.
class PlanarConvolver : public Convolver {
 public:
  [[nodiscard]] std::unique_ptr<device::Buffer> allocate_response() const final {
    return device::Backend::of(device_).allocate(padded_.spectrum_type(), kernel_problem().spectrum_shape);
  }

  void run(const CheckedOperand& input, const CheckedOperand& output, device::Buffer& buffer) const final {
    const void* signal = input.host_data;
    void* result = output.host_data;
    const Strides& result_strides = *output.strides;
    const void* response = buffer.host_data();
    // A complex signal that is in place and laid out as the padded array is needs no copy.
    if (!is_real_ && signal == result && shape_ == padded_.shape && result_shape_ == shape_ &&
        is_row_major(shape_, reordered(result_strides))) {
      return convolve_padded(result, result, response);
    }
    const ScratchPool::Lease scratch(scratch_, padded_bytes_ + spectrum_bytes_);
    if (shape_ != padded_.shape) std::memset(scratch.data(), 0, padded_bytes_);
    copy_strided(shape_, element_bytes_, signal, reordered(*input.strides), scratch.data(), padded_strides_);
    convolve_padded(scratch.data(), scratch.data() + (is_real_ ? padded_bytes_ : 0), response);
    copy_strided(result_shape_, element_bytes_, scratch.data(), padded_strides_, result,
                 reordered(result_strides));
  }

  [[nodiscard]] std::string describe() const final { return padded_.describe() + "\n" + engine_->describe(); }

 protected:
  PlanarConvolver(const ConvolutionProblem& problem, const Device& device)
      : device_(device),
        order_(batch_axes_first(problem)),
        batch_rank_(problem.shape.size() - problem.axes.size()),
        is_real_(!device::is_complex(problem.type)),
        shape_(reordered(problem.shape)),
        result_shape_(reordered(problem.result_shape)),
        padded_(transform_of(reordered(problem.period),
                             device::is_f64(problem.type) ? Precision::f64 : Precision::f32)),
        padded_strides_(row_major_strides(padded_.shape)),
        element_bytes_(static_cast<Index>(device::element_bytes(padded_.signal_type()))),
        padded_bytes_(Work::scratch_for<std::byte>(element_count(padded_.shape) * element_bytes_)),
        spectrum_bytes_(is_real_ ? Work::scratch_for<std::byte>(element_count(padded_.spectrum_shape) * 2 *
                                                                element_bytes_)
                                 : 0),
        threads_(threads_for(element_count(padded_.shape) * element_bytes_, cpu().threads())),
        engine_(make_engine(padded_, cpu())),
        kernel_period_(padded_.shape) {
    for (std::size_t axis = 0; axis < batch_rank_; ++axis) {
      kernel_period_[axis] = problem.kernel_shape[order_[axis]];
      members_ *= shape_[axis];
    }
    for (std::size_t axis = batch_rank_; axis < order_.size(); ++axis) plane_ *= padded_.spectrum_shape[axis];
    if (kernel_period_ != padded_.shape) kernel_engine_ = make_engine(kernel_problem(), cpu());
  }

  [[nodiscard]] const device::CpuBackend& cpu() const { return *device::CpuBackend::of(device_); }
  [[nodiscard]] const Engine& kernel_engine() const { return kernel_engine_ ? *kernel_engine_ : *engine_; }

  /// Multiplies `count` bins of the spectrum, from `first` on, by those of the response from `first_factor`
  /// on.
  virtual void multiply(void* spectrum, Index first, const void* response, Index first_factor,
                        Index count) const = 0;

  /// The transform of the padded kernel.
  [[nodiscard]] Problem kernel_problem() const { return transform_of(kernel_period_, padded_.precision); }

  /// Taps are added, since a kernel that is longer than the period wraps round onto itself.
  template <class T>
  [[gnu::noinline]] void place_taps(const ConvolutionProblem& problem, const View<const T>& kernel,
                                    const Strides& strides, std::size_t depth, const T* tap, T* place) const {
    if (depth == order_.size()) {
      if constexpr (std::is_floating_point_v<T>) *place += *tap;
      if constexpr (!std::is_floating_point_v<T>) *place += problem.correlate ? std::conj(*tap) : *tap;
      return;
    }
    const auto axis = static_cast<std::size_t>(order_[depth]);
    for (Index i = 0; i < kernel.shape()[axis]; ++i) {
      place_taps(problem, kernel, strides, depth + 1, tap + i * kernel.strides()[axis],
                 place + problem.place_of_tap(axis, i) * strides[depth]);
    }
  }

 private:
  void convolve_padded(void* padded, void* spectrum, const void* response) const {
    engine_->run_row_major(Direction::forward, padded, spectrum);
    const Index blocks = divide_up(plane_, sweep_block);
    parallel_for(members_ * blocks, threads_, [&](Index task, int) {
      const Index first = task % blocks * sweep_block;
      multiply(spectrum, task / blocks * plane_ + first, response, response_of(task / blocks) + first,
               std::min(sweep_block, plane_ - first));
    });
    engine_->run_row_major(Direction::inverse, spectrum, padded);
  }

  [[nodiscard]] Shape reordered(const Shape& values) const {
    Shape result;
    for (const Index axis : order_) result.push_back(values[axis]);
    return result;
  }

  [[nodiscard]] Problem transform_of(const Shape& shape, Precision precision) const {
    PlanOptions options{.shape = shape, .kind = is_real_ ? Kind::real : Kind::complex};
    for (std::size_t axis = batch_rank_; axis < shape.size(); ++axis)
      options.axes.push_back(static_cast<Index>(axis));
    return {options, precision};
  }

  /// The first bin of the response that serves a member of the batch.
  [[nodiscard]] Index response_of(Index member) const {
    Index first = 0;
    Index stride = plane_;
    for (std::size_t axis = batch_rank_; axis-- > 0; member /= shape_[axis], stride *= kernel_period_[axis]) {
      if (kernel_period_[axis] > 1) first += member % shape_[axis] * stride;
    }
    return first;
  }

  Device device_;
  /// The caller's number for each axis of the padded array. The shapes below are in this order.
  Axes order_;
  std::size_t batch_rank_;
  bool is_real_;
  Shape shape_;
  Shape result_shape_;
  Problem padded_;
  Strides padded_strides_;
  Index element_bytes_;
  Index padded_bytes_;
  /// A complex array is transformed in place, and needs none.
  Index spectrum_bytes_;
  int threads_;
  std::unique_ptr<Engine> engine_;
  Shape kernel_period_;
  /// Null if the kernel has the shape of the batch.
  std::unique_ptr<Engine> kernel_engine_;
  Index members_ = 1;
  /// The bins of one member of the batch.
  Index plane_ = 1;
  mutable ScratchPool scratch_;
};

template <class T>
class ConvolverOf final : public PlanarConvolver {
  using Real = decltype(std::real(T{}));
  using Complex = std::complex<Real>;

 public:
  ConvolverOf(const ConvolutionProblem& problem, const Device& device)
      : PlanarConvolver(problem, device),
        problem_(problem),
        multiply_(KernelSets<Real>(cpu().targets()).widest().multiply) {}

  void compute_response(const CheckedOperand& operand, device::Buffer& response) const override {
    const View<const T> kernel(static_cast<const T*>(operand.host_data), operand.rule.shape(),
                               *operand.strides);
    const Shape period = kernel_problem().shape;
    AlignedArray<T> taps(element_count(period));
    std::fill_n(taps.data(), taps.size(), T{});
    place_taps(problem_, kernel, row_major_strides(period), 0, kernel.data(), taps.data());
    kernel_engine().run_row_major(Direction::forward, taps.data(), response.host_data());
  }

 private:
  void multiply(void* spectrum, Index first, const void* response, Index first_factor,
                Index count) const override {
    Complex* values = static_cast<Complex*>(spectrum) + first;
    multiply_(values, {1, 1}, static_cast<const Complex*>(response) + first_factor, {1, 1}, values, count);
  }

  ConvolutionProblem problem_;
  decltype(Kernels<Real>::multiply) multiply_;
};

template <class Real>
std::unique_ptr<Convolver> convolver_in(const ConvolutionProblem& problem, const Device& device) {
  if (device::is_complex(problem.type))
    return std::make_unique<ConvolverOf<std::complex<Real>>>(problem, device);
  return std::make_unique<ConvolverOf<Real>>(problem, device);
}

}  // namespace
}  // namespace argand::fft::cpu

namespace argand::fft {

std::unique_ptr<Convolver> make_cpu_convolver(const ConvolutionProblem& problem, const Device& device) {
  return (device::is_f64(problem.type) ? cpu::convolver_in<double> : cpu::convolver_in<float>)(problem,
                                                                                               device);
}

}  // namespace argand::fft
