// Each function fills the `result` that the package allocated, in the shape that the library asked for.
#include <cstring>

#include "interruptible.hpp"

namespace argand::python {
namespace {

using signal::ConvolveOptions;

/// A number times 0 is NaN unless it is finite. The vectors are spelled out, since this module is compiled
/// for size.
template <class Real>
bool all_finite(const Real* parts, std::size_t count) {
  using Vector [[gnu::vector_size(16)]] = Real;
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(Real);
  Vector sum{};
  std::size_t done = 0;
  for (; done + 4 * lanes <= count; done += 4 * lanes) {
    const auto zeros = [from = parts + done](std::size_t number) __attribute__((always_inline)) {
      Vector next;
      std::memcpy(&next, from + number * lanes, sizeof next);
      return next * 0;
    };
    sum += (zeros(0) + zeros(1)) + (zeros(2) + zeros(3));
  }
  for (; done < count; ++done) sum[0] += parts[done] * 0;
  for (std::size_t lane = 1; lane < lanes; ++lane) sum[0] += sum[lane];
  return sum[0] == 0;
}

void bind_resampling(nb::module_& module) {
  module.def("resample_shape", [](const Input& series, double from, double to) {
    return to_integers(signal::resample_shape(shape_of(series), {from, to}));
  });
  module.def(
      "resample",
      [](const Device& device, const Input& series, double from, double to, std::string_view edge,
         const Output& result) {
        with_real_type_of(series, [&]<class T>(T) {
          signal::resample<T>(device, interruptible<T>(series), view_of<T>(result),
                              {from, to, edge_named(edge)});
        });
      },
      WithoutGil());
  module.def(
      "analytic",
      [](const Device& device, const Input& series, const Output& result) {
        with_real_type_of(series, [&]<class T>(T) {
          signal::analytic(device, view_of<const T>(series), view_of<std::complex<T>>(result));
        });
      },
      WithoutGil());
  module.def(
      "envelope",
      [](const Device& device, const Input& series, const Output& result) {
        with_real_type_of(series, [&]<class T>(T) {
          signal::envelope(device, view_of<const T>(series), view_of<T>(result));
        });
      },
      WithoutGil());
}

}  // namespace

void bind_filters(nb::module_& module) {
  bind_resampling(module);
  module.def("is_finite", [](const nb::ndarray<nb::ro, nb::c_contig>& values) {
    return with_type_of(values, [&]<class T>(T) {
      using Real = signal::RealOf<T>;
      return all_finite(static_cast<const Real*>(values.data()), values.nbytes() / sizeof(Real));
    });
  });
  nb::class_<ConvolveOptions>(module, "ConvolveOptions")
      .def(nb::new_([](const Integers& axes, std::string_view mode, std::string_view edge, bool correlate) {
        return ConvolveOptions{Axes(axes),
                               named<fft::Mode>(mode, "mode", {"full", "same", "valid", "circular"}),
                               edge_named(edge), correlate};
      }));
  module.def("convolve_shape", [](const Input& values, const Input& kernel, const ConvolveOptions& options) {
    return to_integers(signal::convolve_shape(shape_of(values), shape_of(kernel), options));
  });
  module.def(
      "convolve",
      [](const Device& device, const Input& values, const Input& kernel, const ConvolveOptions& options,
         const Output& result) {
        with_type_of(values, [&]<class T>(T) {
          signal::convolve<T>(device, interruptible<T>(values), view_of<const T>(kernel), view_of<T>(result),
                              options);
        });
      },
      WithoutGil());
  module.def(
      "butterworth",
      [](const Device& device, const Input& values, const Integers& axes, std::string_view band,
         double cutoff, double upper_cutoff, int order, double rate, const Output& result) {
        const signal::ButterworthOptions options{
            Axes(axes), named<signal::Band>(band, "band", {"lowpass", "highpass", "bandpass", "notch"}),
            cutoff,     upper_cutoff,
            order,      rate};
        with_real_type_of(values, [&]<class T>(T) {
          signal::butterworth<T>(device, interruptible<T>(values), view_of<T>(result), options);
        });
      },
      WithoutGil());
  module.def(
      "gaussian",
      [](const Device& device, const Input& values, const Integers& axes, double sigma,
         const std::vector<double>& sigmas, const Output& result) {
        with_real_type_of(values, [&]<class T>(T) {
          signal::gaussian<T>(device, interruptible<T>(values), view_of<T>(result),
                              {Axes(axes), sigma, sigmas});
        });
      },
      WithoutGil());
}

}  // namespace argand::python
