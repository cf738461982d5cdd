#include "argand/imaging.hpp"

#include <nanobind/stl/pair.h>

#include "conversions.hpp"

namespace argand::python {

void bind_imaging(nb::module_& module) {
  module.def(
      "find_shift",
      [](const Device& device, const Input& reference, const Input& moving) {
        const signal::Registration found = with_real_type_of(reference, [&]<class T>(T) {
          return signal::find_shift(device, view_of<const T>(reference), view_of<const T>(moving));
        });
        return std::pair(found.shift, found.match);
      },
      WithoutGil());
  module.def(
      "translate",
      [](const Device& device, const Input& image, const std::vector<double>& shift, std::string_view edge,
         const Output& result) {
        with_real_type_of(image, [&]<class T>(T) {
          signal::translate(device, view_of<const T>(image), view_of<T>(result), shift, edge_named(edge));
        });
      },
      WithoutGil());
  module.def(
      "wiener",
      [](const Device& device, const Input& image, const Input& psf, double balance, std::string_view edge,
         const Output& result) {
        with_real_type_of(image, [&]<class T>(T) {
          signal::wiener(device, view_of<const T>(image), view_of<const T>(psf), view_of<T>(result),
                         {balance, edge_named(edge)});
        });
      },
      WithoutGil());
  module.def(
      "richardson_lucy",
      [](const Device& device, const Input& image, const Input& psf, int iterations, std::string_view edge,
         const Output& result) {
        with_real_type_of(image, [&]<class T>(T) {
          signal::richardson_lucy(device, view_of<const T>(image), view_of<const T>(psf), view_of<T>(result),
                                  {iterations, edge_named(edge)});
        });
      },
      WithoutGil());
  module.def(
      "radial_spectrum",
      [](const Device& device, const Input& image, std::string_view window) {
        const signal::RadialSpectrum rings = with_real_type_of(image, [&]<class T>(T) {
          return signal::radial_spectrum(device, view_of<const T>(image), window);
        });
        return std::pair(rings.frequencies, rings.density);
      },
      WithoutGil());
}

}  // namespace argand::python
