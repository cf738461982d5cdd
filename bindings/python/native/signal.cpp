// Each function fills the `result` that the package allocated, in the shape that the library asked for.
#include "argand/signal.hpp"

#include <nanobind/stl/optional.h>

#include "conversions.hpp"

namespace argand::python {
namespace {

using signal::ConvolveOptions;
using signal::RealOf;
using signal::Segments;
using signal::SpectrumOptions;

void bind_options(nb::module_& module) {
  nb::class_<Segments>(module, "Segments")
      .def(nb::new_([](std::int64_t length, std::optional<std::int64_t> overlap, const std::string& window) {
             return Segments{length, overlap, window};
           }),
           nb::arg(), nb::arg().none(), nb::arg());
  nb::class_<SpectrumOptions>(module, "SpectrumOptions")
      .def(nb::new_([](const Segments& segments, double rate, std::string_view scaling, bool detrend) {
        return SpectrumOptions{segments, rate,
                               named<signal::Scaling>(scaling, "scaling", {"density", "power", "amplitude"}),
                               detrend};
      }));
  nb::class_<ConvolveOptions>(module, "ConvolveOptions")
      .def(nb::new_([](const Integers& axes, std::string_view mode, std::string_view edge) {
        return ConvolveOptions{Axes(axes),
                               named<fft::Mode>(mode, "mode", {"full", "same", "valid", "circular"}),
                               named<signal::Edge>(edge, "edge", {"zero", "wrap", "reflect", "nearest"})};
      }));
}

void bind_spectra(nb::module_& module) {
  module.def("window", &signal::window);
  module.def("stft_shape", [](const Input& series, const Segments& segments) {
    return with_type_of(
        series, [&]<class T>(T) { return to_integers(signal::stft_shape<T>(shape_of(series), segments)); });
  });
  module.def(
      "stft",
      [](const Device& device, const Input& series, const Segments& segments, const Output& result) {
        with_type_of(series, [&]<class T>(T) {
          signal::stft<T>(device, view_of<const T>(series), view_of<std::complex<RealOf<T>>>(result),
                          segments);
        });
      },
      WithoutGil());
  module.def(
      "istft",
      [](const Device& device, const Input& spectra, const Segments& segments, const Output& result) {
        with_type_of(result, [&]<class T>(T) {
          signal::istft<T>(device, view_of<const std::complex<RealOf<T>>>(spectra), view_of<T>(result),
                           segments);
        });
      },
      WithoutGil());
  module.def("spectrogram_shape", [](const Input& series, const Segments& segments) {
    return with_type_of(series, [&]<class T>(T) {
      return to_integers(signal::spectrogram_shape<T>(shape_of(series), segments));
    });
  });
  module.def(
      "spectrogram",
      [](const Device& device, const Input& series, const SpectrumOptions& options, const Output& result) {
        with_type_of(series, [&]<class T>(T) {
          signal::spectrogram<T>(device, view_of<const T>(series), view_of<RealOf<T>>(result), options);
        });
      },
      WithoutGil());
  module.def(
      "welch",
      [](const Device& device, const Input& series, const SpectrumOptions& options) {
        return with_type_of(
            series, [&]<class T>(T) { return signal::welch<T>(device, view_of<const T>(series), options); });
      },
      WithoutGil());
}

template <class Work>
void with_real_type_of(const Input& array, const Work& work) {
  holds<float>(array) ? work(0.0F) : work(0.0);
}

void bind_filters(nb::module_& module) {
  module.def("convolve_shape", [](const Input& values, const Input& kernel, const ConvolveOptions& options) {
    return to_integers(signal::convolve_shape(shape_of(values), shape_of(kernel), options));
  });
  module.def(
      "convolve",
      [](const Device& device, const Input& values, const Input& kernel, const ConvolveOptions& options,
         const Output& result) {
        with_type_of(values, [&]<class T>(T) {
          signal::convolve<T>(device, view_of<const T>(values), view_of<const T>(kernel), view_of<T>(result),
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
          signal::butterworth<T>(device, view_of<const T>(values), view_of<T>(result), options);
        });
      },
      WithoutGil());
  module.def(
      "gaussian",
      [](const Device& device, const Input& values, const Integers& axes, double sigma,
         const Output& result) {
        with_real_type_of(values, [&]<class T>(T) {
          signal::gaussian<T>(device, view_of<const T>(values), view_of<T>(result), {Axes(axes), sigma});
        });
      },
      WithoutGil());
}

}  // namespace

void bind_signal(nb::module_& module) {
  bind_options(module);
  bind_spectra(module);
  bind_filters(module);
}

}  // namespace argand::python
