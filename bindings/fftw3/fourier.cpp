// Complex, real-to-complex and complex-to-real transforms. The library works on the caller's arrays where it
// can. Split arrays, and arrays that overlap as those of a real transform in place do, pass through staging.
#include <optional>

#include "argand/fft.hpp"
#include "staging.hpp"
#include "transform.hpp"

namespace argand::fftw3 {
namespace {

using bindings::zip;

/// What a kind of transform reads and writes.
struct Signature {
  bool is_forward;
  bool reads_complex;
  bool writes_complex;
};

Signature signature_of(Fourier kind) {
  switch (kind) {
    case Fourier::forward:
      return {true, true, true};
    case Fourier::backward:
      return {false, true, true};
    case Fourier::real_to_complex:
      return {true, false, true};
    case Fourier::complex_to_real:
      return {false, true, false};
  }
  throw Error(ErrorCode::invalid_argument, "the kind of Fourier transform is not one of the named values");
}

/// A row-major array whose type of element is still to be said.
struct DenseArray {
  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return std::span(static_cast<T*>(data), layout.count());
  }

  const Layout& layout;
  void* data;
};

/// The same with the caller's strides, unless it is in staging.
struct StridedArray {
  template <class T>
  [[nodiscard]] View<T> as() const {
    if (staging) return staging->view<T>(layout.shape());
    return layout.view(static_cast<T*>(data));
  }

  const Layout& layout;
  void* data;
  std::optional<Staging::Lease> staging{};
};

/// The input or the output.
template <class Real>
class Side {
  using Complex = std::complex<Real>;

 public:
  Side(const Shape& shape, const Strides& strides, bool is_complex, bool is_split)
      : is_complex_(is_complex),
        is_split_(is_split && is_complex),
        layout_(shape, strides, is_complex && !is_split ? sizeof(Complex) : sizeof(Real)) {}

  [[nodiscard]] bool is_split() const { return is_split_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t staged_bytes() const {
    return layout_.count() * (is_complex_ ? sizeof(Complex) : sizeof(Real));
  }

  void gather(void* data, void* imaginary, const Staging::Lease& target) const {
    if (!is_complex_) return copy(view<Real>(data), target.view<Real>(layout_.shape()));
    const View<Complex> staged = target.view<Complex>(layout_.shape());
    if (!is_split_) return copy(view<Complex>(data), staged);
    const std::ptrdiff_t apart = static_cast<Real*>(imaginary) - static_cast<Real*>(data);
    zip(view<Real>(data), staged, [apart](const Real& from, Complex& to) { to = {from, (&from)[apart]}; });
  }

  void scatter(const Staging::Lease& source, void* data, void* imaginary) const {
    if (!is_complex_) return copy(source.view<Real>(layout_.shape()), view<Real>(data));
    const View<Complex> staged = source.view<Complex>(layout_.shape());
    if (!is_split_) return copy(staged, view<Complex>(data));
    zip(staged, view<Real>(data), [](const Complex& from, Real& to) { to = from.real(); });
    zip(staged, view<Real>(imaginary), [](const Complex& from, Real& to) { to = from.imag(); });
  }

 private:
  template <class T>
  [[nodiscard]] View<T> view(void* data) const {
    return layout_.view(static_cast<T*>(data));
  }

  bool is_complex_;
  bool is_split_;
  Layout layout_;
};

template <class Real>
class FourierTransform final : public Transform {
  using Complex = std::complex<Real>;

 public:
  FourierTransform(const Request& request, Fourier kind, Signature signature)
      : kind_(kind),
        plan_(request.device,
              {.shape = request.geometry.shape,
               .axes = request.geometry.axes,
               .kind =
                   signature.reads_complex && signature.writes_complex ? fft::Kind::complex : fft::Kind::real,
               .norm = signature.is_forward ? fft::Norm::backward : fft::Norm::forward}),
        input_(signature.is_forward ? plan_.shape() : plan_.spectrum_shape(), request.geometry.input_strides,
               signature.reads_complex, request.is_split),
        output_(signature.is_forward ? plan_.spectrum_shape() : plan_.shape(),
                request.geometry.output_strides, signature.writes_complex, request.is_split),
        stages_output_(output_.is_split() || !output_.layout().is_nested()),
        is_dense_(!input_.is_split() && !stages_output_ && input_.layout().is_row_major() &&
                  output_.layout().is_row_major()),
        input_staging_(input_.staged_bytes(), stages_input(request.arrays)),
        output_staging_(output_.staged_bytes(), stages_output_) {}

  void execute(const Arrays& arrays) const override {
    if (!is_dense_ || clash(arrays)) return execute_strided(arrays);
    run(DenseArray{input_.layout(), arrays.input}, DenseArray{output_.layout(), arrays.output});
  }

  [[nodiscard]] std::string describe() const override {
    return (signature_of(kind_).is_forward ? "forward " : "backward ") + plan_.describe();
  }

 private:
  [[nodiscard]] bool clash(const Arrays& arrays) const {
    return input_.layout().clashes(arrays.input, output_.layout(), arrays.output);
  }

  [[nodiscard]] bool stages_input(const Arrays& arrays) const {
    return input_.is_split() || (!stages_output_ && clash(arrays));
  }

  template <class Array>
  void run(const Array& input, const Array& output) const {
    switch (kind_) {
      case Fourier::forward:
        return plan_.forward(input.template as<Complex>(), output.template as<Complex>());
      case Fourier::backward:
        return plan_.inverse(input.template as<Complex>(), output.template as<Complex>());
      case Fourier::real_to_complex:
        return plan_.forward(input.template as<Real>(), output.template as<Complex>());
      case Fourier::complex_to_real:
        return plan_.inverse(input.template as<Complex>(), output.template as<Real>());
    }
  }

  [[gnu::noinline]] void execute_strided(const Arrays& arrays) const {
    StridedArray input{input_.layout(), arrays.input};
    StridedArray output{output_.layout(), arrays.output};
    if (stages_input(arrays))
      input_.gather(arrays.input, arrays.input_imaginary, input.staging.emplace(input_staging_));
    if (stages_output_) output.staging.emplace(output_staging_);
    run(input, output);
    if (stages_output_) output_.scatter(*output.staging, arrays.output, arrays.output_imaginary);
  }

  Fourier kind_;
  fft::Plan<Real> plan_;
  Side<Real> input_;
  Side<Real> output_;
  bool stages_output_;
  /// Both arrays are row-major, and need staging only if they clash.
  bool is_dense_;
  Staging input_staging_;
  Staging output_staging_;
};

}  // namespace

template <class Real>
std::shared_ptr<const Transform> plan_fourier(const Request& request, Fourier kind) {
  return std::make_shared<FourierTransform<Real>>(request, kind, signature_of(kind));
}

template std::shared_ptr<const Transform> plan_fourier<float>(const Request&, Fourier);
template std::shared_ptr<const Transform> plan_fourier<double>(const Request&, Fourier);

}  // namespace argand::fftw3
