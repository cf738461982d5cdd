#include "argand/pack.hpp"

#include <nanobind/stl/pair.h>

#include "conversions.hpp"

namespace argand::python {
namespace {

using pack::Format;

template <class T>
using Dense = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<T> span_of(const Dense<T>& array) {
  return {array.data(), array.size()};
}

std::pair<double, double> ends(pack::Range range) { return {range.lowest, range.highest}; }

template <class Real>
void bind_for(nb::module_& module) {
  module.def(
      "encode",
      [](const Format& format, const Dense<const Real>& values, const Dense<std::uint8_t>& texels,
         bool clamp) { return pack::encode(format, span_of(values), span_of(texels), {.clamp = clamp}); },
      WithoutGil());
  module.def(
      "decode",
      [](const Format& format, const Dense<const std::uint8_t>& texels, const Dense<Real>& values) {
        pack::decode(format, span_of(texels), span_of(values));
      },
      WithoutGil());
  module.def(
      "measure_range",
      [](const Dense<const Real>& values) { return ends(pack::measure_range(span_of(values))); },
      WithoutGil());
  module.def(
      "choose_format",
      [](const Dense<const Real>& values, double max_error, double max_relative_error) {
        return pack::choose_format(span_of(values), {max_error, max_relative_error});
      },
      WithoutGil());
}

}  // namespace

void bind_pack(nb::module_& module) {
  nb::class_<Format>(module, "Format")
      .def(nb::new_([](std::string_view name) { return Format::parse(name); }))
      .def(nb::new_([](std::string_view name, double lowest, double highest) {
        return Format::parse(name, {lowest, highest});
      }))
      .def("name", &Format::name)
      .def("bits", &Format::bits)
      .def("channels", &Format::channels)
      .def("range", [](const Format& format) { return ends(format.range()); })
      .def("max_error", &Format::max_error)
      .def("max_relative_error", &Format::max_relative_error);
  bind_for<float>(module);
  bind_for<double>(module);
}

}  // namespace argand::python
