// The GIL stays held in a real-time call, which is short, and keeps two threads from making one at once.
#include "argand/realtime.hpp"

#include "conversions.hpp"

namespace argand::python {
namespace {

template <class Real>
void bind_for(nb::module_& module, const std::string& suffix) {
  using Complex = std::complex<Real>;
  using Convolver = signal::Convolver<Real>;
  nb::class_<Convolver>(module, ("Convolver" + suffix).c_str())
      .def(
          nb::new_([](const Input& response, std::int64_t channels, std::int64_t longest, std::int64_t fade) {
            return new Convolver(view_of<const Real>(response), {channels, longest, fade});
          }))
      .def("process",
           [](Convolver& self, const Input& input, const Output& output) {
             self.process(view_of<const Real>(input), view_of<Real>(output));
           })
      .def(
          "set_response",
          [](Convolver& self, const Input& response) { self.set_response(view_of<const Real>(response)); },
          WithoutGil())
      .def("reset", &Convolver::reset)
      .def("warm_up", &Convolver::warm_up);

  using Forward = signal::StreamingStft<Real>;
  nb::class_<Forward>(module, ("StreamingStft" + suffix).c_str())
      .def(nb::init<const signal::Segments&, std::int64_t>())
      .def("process", [](Forward& self, const Input& block, const Output& spectra) {
        return self.process(view_of<const Real>(block), view_of<Complex>(spectra));
      });

  using Inverse = signal::StreamingIstft<Real>;
  nb::class_<Inverse>(module, ("StreamingIstft" + suffix).c_str())
      .def(nb::init<const signal::Segments&, std::int64_t>())
      .def("process", [](Inverse& self, const Input& spectra, const Output& block) {
        return self.process(view_of<const Complex>(spectra), view_of<Real>(block));
      });
}

}  // namespace

void bind_realtime(nb::module_& module) {
  bind_for<float>(module, "32");
  bind_for<double>(module, "64");
}

}  // namespace argand::python
