// Each function fills the `result` that the package allocated, in the shape that the library asked for.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "interruptible.hpp"

namespace argand::python {
namespace {

using signal::CrossSpectra;
using signal::MelOptions;
using signal::RealOf;
using signal::Segments;
using signal::SpectrumOptions;

/// `result` is row-major.
template <class T>
void fill(const Output& result, const std::vector<T>& values) {
  if (result.size() != values.size()) throw Error(ErrorCode::invalid_argument, "a result has the wrong size");
  std::copy(values.begin(), values.end(), view_of<T>(result).data());
}

void bind_segments(nb::module_& module) {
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
  module.def("window", &signal::window);
  module.def("stft_shape", [](const Input& series, const Segments& segments) {
    return with_type_of(
        series, [&]<class T>(T) { return to_integers(signal::stft_shape<T>(shape_of(series), segments)); });
  });
  module.def(
      "stft",
      [](const Device& device, const Input& series, const Segments& segments, const Output& result) {
        with_type_of(series, [&]<class T>(T) {
          signal::stft<T>(device, interruptible<T>(series), view_of<std::complex<RealOf<T>>>(result),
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
          signal::spectrogram<T>(device, interruptible<T>(series), view_of<RealOf<T>>(result), options);
        });
      },
      WithoutGil());
  module.def(
      "welch",
      [](const Device& device, const Input& series, const SpectrumOptions& options) {
        return with_type_of(
            series, [&]<class T>(T) { return signal::welch<T>(device, interruptible<T>(series), options); });
      },
      WithoutGil());
}

void bind_cross_spectra(nb::module_& module) {
  nb::class_<CrossSpectra>(module, "CrossSpectra")
      .def("input", [](const CrossSpectra& self, const Output& result) { fill(result, self.input); })
      .def("output", [](const CrossSpectra& self, const Output& result) { fill(result, self.output); })
      .def("cross", [](const CrossSpectra& self, const Output& result) { fill(result, self.cross); })
      .def("coherence",
           [](const CrossSpectra& self, const Output& result) { fill(result, self.coherence()); })
      .def("h1", [](const CrossSpectra& self, const Output& result) { fill(result, self.h1()); })
      .def("h2", [](const CrossSpectra& self, const Output& result) { fill(result, self.h2()); });
  module.def(
      "cross_spectra",
      [](const Device& device, const Input& input, const Input& output, const SpectrumOptions& options) {
        return with_type_of(input, [&]<class T>(T) {
          return signal::cross_spectra<T>(device, interruptible<T>(input), view_of<const T>(output), options);
        });
      },
      WithoutGil());
}

void bind_bands(nb::module_& module) {
  using Bands = std::vector<std::pair<double, double>>;
  module.def("octave_bands", [](int per_octave, double lowest, double highest) {
    Bands bands;
    for (const auto [from, to] : signal::octave_bands(per_octave, {lowest, highest}))
      bands.emplace_back(from, to);
    return bands;
  });
  module.def(
      "band_rms",
      [](const Device& device, const Input& series, const Bands& given, double rate) {
        std::vector<signal::FrequencyBand> bands;
        for (const auto& [from, to] : given) bands.push_back({from, to});
        return with_real_type_of(series, [&]<class T>(T) {
          return signal::band_rms<T>(device, interruptible<T>(series), bands, rate);
        });
      },
      WithoutGil());

  nb::class_<MelOptions>(module, "MelOptions")
      .def(nb::new_([](const Segments& segments, double rate, std::int64_t bands, double lowest,
                       double highest,
                       bool htk) { return MelOptions{segments, rate, bands, lowest, highest, htk}; }));
  module.def("mel_frequencies", &signal::mel_frequencies);
  module.def("mel_shape", [](const Input& series, const MelOptions& options) {
    return to_integers(signal::mel_shape(shape_of(series), options));
  });
  module.def(
      "mel_spectrogram",
      [](const Device& device, const Input& series, const MelOptions& options, const Output& result) {
        with_real_type_of(series, [&]<class T>(T) {
          signal::mel_spectrogram<T>(device, interruptible<T>(series), view_of<T>(result), options);
        });
      },
      WithoutGil());
  module.def(
      "chirp_z",
      [](const Device& device, const Input& series, double first, double step, double rate,
         const Output& result) {
        with_type_of(series, [&]<class T>(T) {
          signal::chirp_z<T>(device, interruptible<T>(series), view_of<std::complex<RealOf<T>>>(result),
                             {first, step, rate});
        });
      },
      WithoutGil());
}

}  // namespace

void bind_spectra(nb::module_& module) {
  bind_segments(module);
  bind_cross_spectra(module);
  bind_bands(module);
}

}  // namespace argand::python
