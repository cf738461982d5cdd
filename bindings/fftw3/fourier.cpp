// Complex, real-to-complex and complex-to-real transforms. The library works on the caller's arrays where it
// can. Split arrays, and arrays that overlap as those of a real transform in place do, pass through staging.
#include <optional>

#include "argand/fft.hpp"
#include "staging.hpp"
#include "transform.hpp"

namespace argand::fftw3 {
namespace {

using bindings::zip;

/// The input or the output.
template <class Real, class T>
class Side {
 public:
  Side(const Shape& shape, const Strides& strides, bool is_split)
      : is_split_(is_split && is_complex), layout_(shape, strides, is_split_ ? sizeof(Real) : sizeof(T)) {}

  [[nodiscard]] bool is_split() const { return is_split_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] View<T> view(void* data) const { return layout_.view(static_cast<T*>(data)); }
  [[nodiscard]] std::span<T> span(void* data) const {
    return std::span(static_cast<T*>(data), layout_.count());
  }

  void gather(void* data, void* imaginary, const View<T>& target) const {
    if (!is_split_) return zip(view(data), target, [](const T& from, T& to) { to = from; });
    if constexpr (is_complex) {
      const std::ptrdiff_t apart = static_cast<Real*>(imaginary) - static_cast<Real*>(data);
      zip(parts(data), target, [apart](const Real& from, T& to) { to = {from, (&from)[apart]}; });
    }
  }

  void scatter(const View<T>& source, void* data, void* imaginary) const {
    if (!is_split_) return zip(source, view(data), [](const T& from, T& to) { to = from; });
    zip(source, parts(data), [](const T& from, Real& to) { to = std::real(from); });
    zip(source, parts(imaginary), [](const T& from, Real& to) { to = std::imag(from); });
  }

 private:
  static constexpr bool is_complex = !std::is_same_v<T, Real>;

  [[nodiscard]] View<Real> parts(void* data) const { return layout_.view(static_cast<Real*>(data)); }

  bool is_split_;
  Layout layout_;
};

template <class Real, class In, class Out, bool IsForward>
class FourierTransform final : public Transform {
 public:
  explicit FourierTransform(const Request& request)
      : plan_(request.device, {.shape = request.geometry.shape,
                               .axes = request.geometry.axes,
                               .kind = std::is_same_v<In, Out> ? fft::Kind::complex : fft::Kind::real,
                               .norm = IsForward ? fft::Norm::backward : fft::Norm::forward}),
        input_(IsForward ? plan_.shape() : plan_.spectrum_shape(), request.geometry.input_strides,
               request.is_split),
        output_(IsForward ? plan_.spectrum_shape() : plan_.shape(), request.geometry.output_strides,
                request.is_split),
        stages_output_(output_.is_split() || !output_.layout().is_nested()),
        input_staging_(input_.layout().shape(), stages_input(request.arrays)),
        output_staging_(output_.layout().shape(), stages_output_) {}

  void execute(const Arrays& arrays) const override {
    if (stages_output_ || stages_input(arrays)) return execute_staged(arrays);
    if (input_.layout().is_row_major() && output_.layout().is_row_major())
      return run(input_.span(arrays.input), output_.span(arrays.output));
    run(input_.view(arrays.input), output_.view(arrays.output));
  }

  [[nodiscard]] std::string describe() const override {
    return (IsForward ? "forward " : "backward ") + plan_.describe();
  }

 private:
  [[nodiscard]] bool stages_input(const Arrays& arrays) const {
    return input_.is_split() ||
           (!stages_output_ && input_.layout().clashes(arrays.input, output_.layout(), arrays.output));
  }

  void run(const Operand<const In>& input, const Operand<Out>& output) const {
    if constexpr (IsForward) {
      plan_.forward(input, output);
    } else {
      plan_.inverse(input, output);
    }
  }

  void execute_staged(const Arrays& arrays) const {
    std::optional<typename Staging<In>::Lease> input;
    std::optional<typename Staging<Out>::Lease> output;
    if (stages_input(arrays))
      input_.gather(arrays.input, arrays.input_imaginary, input.emplace(input_staging_).view());
    if (stages_output_) output.emplace(output_staging_);
    run(input ? input->view() : input_.view(arrays.input),
        output ? output->view() : output_.view(arrays.output));
    if (output) output_.scatter(output->view(), arrays.output, arrays.output_imaginary);
  }

  fft::Plan<Real> plan_;
  Side<Real, In> input_;
  Side<Real, Out> output_;
  bool stages_output_;
  Staging<In> input_staging_;
  Staging<Out> output_staging_;
};

}  // namespace

template <class Real>
std::shared_ptr<const Transform> plan_fourier(const Request& request, Fourier kind) {
  using Complex = std::complex<Real>;
  switch (kind) {
    case Fourier::forward:
      return std::make_shared<FourierTransform<Real, Complex, Complex, true>>(request);
    case Fourier::backward:
      return std::make_shared<FourierTransform<Real, Complex, Complex, false>>(request);
    case Fourier::real_to_complex:
      return std::make_shared<FourierTransform<Real, Real, Complex, true>>(request);
    default:
      return std::make_shared<FourierTransform<Real, Complex, Real, false>>(request);
  }
}

template std::shared_ptr<const Transform> plan_fourier<float>(const Request&, Fourier);
template std::shared_ptr<const Transform> plan_fourier<double>(const Request&, Fourier);

}  // namespace argand::fftw3
