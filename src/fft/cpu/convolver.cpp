// Pad, transform, multiply by the kernel's spectrum, transform back, crop.
//
// The padded array has the batch's axes first, so each member of the batch is one contiguous plane, even
// where the caller interleaves them as the channels of a picture.
#include "fft/cpu/convolver.hpp"

#include <cstring>

#include "base/layout.hpp"
#include "base/scratch_pool.hpp"
#include "fft/cpu/engine.hpp"
#include "fft/cpu/plan/tuning.hpp"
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

template <class T>
class PlanarConvolver final : public Convolver {
  using Real = decltype(std::real(T{}));
  using Complex = std::complex<Real>;
  static constexpr bool is_real = std::is_same_v<T, Real>;

 public:
  PlanarConvolver(const ConvolutionProblem& problem, const View<const T>& kernel,
                  const device::CpuBackend& cpu)
      : order_(batch_axes_first(problem)),
        batch_rank_(problem.shape.size() - problem.axes.size()),
        shape_(reordered(problem.shape)),
        result_shape_(reordered(problem.result_shape)),
        padded_(transform_of(reordered(problem.period))),
        padded_strides_(row_major_strides(padded_.shape)),
        multiply_(KernelSets<Real>(cpu.targets()).widest().multiply),
        threads_(static_cast<int>(std::clamp<Index>(
            element_count(padded_.shape) * Index{sizeof(T)} / tuning::bytes_per_thread, 1, cpu.threads()))),
        engine_(make_engine(padded_, cpu)),
        kernel_period_(padded_.shape) {
    for (std::size_t axis = 0; axis < batch_rank_; ++axis)
      kernel_period_[axis] = kernel.shape()[order_[axis]];
    for (std::size_t axis = batch_rank_; axis < order_.size(); ++axis) plane_ *= padded_.spectrum_shape[axis];

    AlignedArray<T> taps(element_count(kernel_period_));
    std::fill_n(taps.data(), taps.size(), T{});
    place_taps(problem, kernel, row_major_strides(kernel_period_), 0, kernel.data(), taps.data());
    const Problem of_kernel = transform_of(kernel_period_);
    response_ = AlignedArray<Complex>(element_count(of_kernel.spectrum_shape));
    make_engine(of_kernel, cpu)->run_row_major(Direction::forward, taps.data(), response_.data());
  }

  void run(const void* signal, const Strides& signal_strides, void* result,
           const Strides& result_strides) const override {
    // A complex signal that is in place and laid out as the padded array is needs no copy.
    if (!is_real && signal == result && shape_ == padded_.shape && result_shape_ == shape_ &&
        is_row_major(shape_, reordered(result_strides))) {
      return convolve_padded(result, static_cast<Complex*>(result));
    }
    const Index bins = element_count(padded_.spectrum_shape);
    const Index padded_bytes = Work::scratch_for<T>(element_count(padded_.shape));
    const ScratchPool::Lease scratch(scratch_,
                                     padded_bytes + (is_real ? Work::scratch_for<Complex>(bins) : 0));
    if (shape_ != padded_.shape) std::memset(scratch.data(), 0, padded_bytes);
    copy_strided(shape_, sizeof(T), signal, reordered(signal_strides), scratch.data(), padded_strides_);
    convolve_padded(scratch.data(),
                    reinterpret_cast<Complex*>(scratch.data() + (is_real ? padded_bytes : 0)));
    copy_strided(result_shape_, sizeof(T), scratch.data(), padded_strides_, result,
                 reordered(result_strides));
  }

  [[nodiscard]] std::string describe() const override {
    return padded_.describe() + "\n" + engine_->describe();
  }

 private:
  void convolve_padded(void* padded, Complex* spectrum) const {
    engine_->run_row_major(Direction::forward, padded, spectrum);
    const Index blocks = divide_up(plane_, sweep_block);
    parallel_for(element_count(padded_.spectrum_shape) / plane_ * blocks, threads_, [&](Index task, int) {
      const Index first = task % blocks * sweep_block;
      Complex* values = spectrum + task / blocks * plane_ + first;
      multiply_(values, {1, 1}, response_for(task / blocks) + first, {1, 1}, values,
                std::min(sweep_block, plane_ - first));
    });
    engine_->run_row_major(Direction::inverse, spectrum, padded);
  }

  [[nodiscard]] Shape reordered(const Shape& values) const {
    Shape result;
    for (const Index axis : order_) result.push_back(values[axis]);
    return result;
  }

  [[nodiscard]] Problem transform_of(const Shape& shape) const {
    PlanOptions options{.shape = shape, .kind = is_real ? Kind::real : Kind::complex};
    for (std::size_t axis = batch_rank_; axis < shape.size(); ++axis)
      options.axes.push_back(static_cast<Index>(axis));
    return {options, precision_of<Real>};
  }

  /// Taps are added, since a kernel that is longer than the period wraps round onto itself.
  void place_taps(const ConvolutionProblem& problem, const View<const T>& kernel, const Strides& strides,
                  std::size_t depth, const T* tap, T* place) const {
    if (depth == order_.size()) {
      if constexpr (is_real) *place += *tap;
      if constexpr (!is_real) *place += problem.correlate ? std::conj(*tap) : *tap;
      return;
    }
    const auto axis = static_cast<std::size_t>(order_[depth]);
    for (Index i = 0; i < kernel.shape()[axis]; ++i) {
      place_taps(problem, kernel, strides, depth + 1, tap + i * kernel.strides()[axis],
                 place + problem.place_of_tap(axis, i) * strides[depth]);
    }
  }

  [[nodiscard]] const Complex* response_for(Index member) const {
    const Complex* response = response_.data();
    Index stride = plane_;
    for (std::size_t axis = batch_rank_; axis-- > 0; member /= shape_[axis], stride *= kernel_period_[axis]) {
      if (kernel_period_[axis] > 1) response += member % shape_[axis] * stride;
    }
    return response;
  }

  /// The caller's number for each axis of the padded array. The shapes below are in this order.
  Axes order_;
  std::size_t batch_rank_;
  Shape shape_;
  Shape result_shape_;
  Problem padded_;
  Strides padded_strides_;
  decltype(Kernels<Real>::multiply) multiply_;
  int threads_;
  std::unique_ptr<Engine> engine_;
  Shape kernel_period_;
  /// The bins of one member of the batch.
  Index plane_ = 1;
  AlignedArray<Complex> response_;
  mutable ScratchPool scratch_;
};

}  // namespace

template <class T>
std::unique_ptr<Convolver> make_convolver(const ConvolutionProblem& problem, const View<const T>& kernel,
                                          const device::CpuBackend& cpu) {
  return std::make_unique<PlanarConvolver<T>>(problem, kernel, cpu);
}

#define ARGAND_INSTANTIATE(T)                                                                         \
  template std::unique_ptr<Convolver> make_convolver(const ConvolutionProblem&, const View<const T>&, \
                                                     const device::CpuBackend&)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
ARGAND_INSTANTIATE(std::complex<float>);
ARGAND_INSTANTIATE(std::complex<double>);

}  // namespace argand::fft::cpu
