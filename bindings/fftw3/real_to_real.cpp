// FFTW's real-to-real transforms, which may have another kind along each axis.
//
// Eight kinds are the library's cosine and sine transforms. The other three rearrange the bins X of a real
// transform of n points, for 0 < k < n/2:
//
//   halfcomplex:  y[k] = Re X[k],            y[n-k] = Im X[k]
//   Hartley:      y[k] = Re X[k] - Im X[k],  y[n-k] = Re X[k] + Im X[k]
#include <array>

#include "argand/fft.hpp"
#include "staging.hpp"
#include "transform.hpp"

namespace argand::fftw3 {
namespace {

using bindings::slice;
using bindings::zip;

// The values of `fftw_r2r_kind`.
constexpr int real_to_halfcomplex = 0;
constexpr int halfcomplex_to_real = 1;
constexpr int hartley = 2;
constexpr std::array library_kinds{fft::Kind::real, fft::Kind::real, fft::Kind::real, fft::Kind::dct1,
                                   fft::Kind::dct3, fft::Kind::dct2, fft::Kind::dct4, fft::Kind::dst1,
                                   fft::Kind::dst3, fft::Kind::dst2, fft::Kind::dst4};

/// One kind along some axes; along just one if it needs bins. It works in place too.
template <class Real>
class Step {
 public:
  using Complex = std::complex<Real>;

  Step(const Request& request, int kind, const Axes& axes)
      : kind_(kind),
        axis_(static_cast<std::size_t>(axes[0])),
        plan_(request.device,
              {.shape = request.geometry.shape,
               .axes = axes,
               .kind = library_kinds[kind],
               .norm = kind == halfcomplex_to_real ? fft::Norm::forward : fft::Norm::backward}),
        bins_(element_count(plan_.spectrum_shape()) * sizeof(Complex), kind <= hartley) {}

  void run(const View<Real>& input, const View<Real>& output) const {
    if (kind_ > hartley) return plan_.forward(input, output);
    const Staging::Lease lease(bins_);
    const View<Complex> bins = lease.view<Complex>(plan_.spectrum_shape());
    const Index length = plan_.shape()[axis_];
    const View<Complex> paired_bins = slice(bins, axis_, 1, (length - 1) / 2);
    const auto upper_half = [&](const View<Real>& array) {
      return slice(array, axis_, length - 1, (length - 1) / 2, -1);
    };

    if (kind_ == halfcomplex_to_real) {
      zip(bins, input, [](Complex& bin, Real value) { bin = value; });
      zip(paired_bins, upper_half(input), [](Complex& bin, Real value) { bin.imag(value); });
      return plan_.inverse(bins, output);
    }
    plan_.forward(input, bins);
    if (kind_ == real_to_halfcomplex) {
      zip(bins, output, [](const Complex& bin, Real& value) { value = bin.real(); });
      zip(paired_bins, upper_half(output), [](const Complex& bin, Real& value) { value = bin.imag(); });
    } else {
      zip(bins, output, [](const Complex& bin, Real& value) { value = bin.real() - bin.imag(); });
      zip(paired_bins, upper_half(output),
          [](const Complex& bin, Real& value) { value = bin.real() + bin.imag(); });
    }
  }

  [[nodiscard]] std::string describe() const {
    constexpr std::array names{"to halfcomplex by ", "from halfcomplex by ", "Hartley by "};
    return (kind_ <= hartley ? names[kind_] : "") + plan_.describe();
  }

 private:
  int kind_;
  std::size_t axis_;
  fft::Plan<Real> plan_;
  Staging bins_;
};

template <class Real>
class RealToReal final : public Transform {
 public:
  RealToReal(const Request& request, std::span<const int> kinds)
      : input_(request.geometry.shape, request.geometry.input_strides, sizeof(Real)),
        output_(request.geometry.shape, request.geometry.output_strides, sizeof(Real)),
        staging_(output_.count() * sizeof(Real), is_staged(request.arrays)) {
    Axes axes_by_kind[library_kinds.size()];
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      if (static_cast<std::size_t>(kinds[i]) >= library_kinds.size())
        throw Error(ErrorCode::invalid_argument,
                    "the kind " + std::to_string(kinds[i]) + " is not one of FFTW's");
      if (kinds[i] > hartley) {
        axes_by_kind[kinds[i]].push_back(request.geometry.axes[i]);
      } else {
        add_step(request, kinds[i], {request.geometry.axes[i]});
      }
    }
    for (int kind = 0; kind < std::ssize(axes_by_kind); ++kind) {
      if (!axes_by_kind[kind].empty()) add_step(request, kind, axes_by_kind[kind]);
    }
  }

  void execute(const Arrays& arrays) const override {
    const View<Real> input = input_.view(static_cast<Real*>(arrays.input));
    const View<Real> output = output_.view(static_cast<Real*>(arrays.output));
    if (!is_staged(arrays)) return run(input, output);
    const Staging::Lease lease(staging_);
    const View<Real> staged = lease.view<Real>(output_.shape());
    run(input, staged);
    copy(staged, output);
  }

  [[nodiscard]] std::string describe() const override {
    std::string text;
    for (const auto& step : steps_) text.append(text.empty() ? "" : "\n").append(step->describe());
    return text.empty() ? "copy" : text;
  }

 private:
  [[nodiscard]] bool is_staged(const Arrays& arrays) const {
    return !output_.is_nested() || input_.clashes(arrays.input, output_, arrays.output);
  }

  void add_step(const Request& request, int kind, const Axes& axes) {
    steps_.push_back(std::make_unique<Step<Real>>(request, kind, axes));
  }

  void run(const View<Real>& input, const View<Real>& output) const {
    if (steps_.empty()) copy(input, output);
    for (const auto& step : steps_) step->run(step == steps_.front() ? input : output, output);
  }

  Layout input_;
  Layout output_;
  Staging staging_;
  std::vector<std::unique_ptr<Step<Real>>> steps_;
};

}  // namespace

template <class Real>
std::shared_ptr<const Transform> plan_real_to_real(const Request& request, std::span<const int> kinds) {
  return std::make_shared<RealToReal<Real>>(request, kinds);
}

template std::shared_ptr<const Transform> plan_real_to_real<float>(const Request&, std::span<const int>);
template std::shared_ptr<const Transform> plan_real_to_real<double>(const Request&, std::span<const int>);

}  // namespace argand::fftw3
