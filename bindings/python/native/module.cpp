// argand._native. The package's Python code checks arguments and allocates results; this only computes.
#include <nanobind/stl/tuple.h>

#include "argand/detail/workload.hpp"
#include "conversions.hpp"

namespace argand::python {
namespace {

void translate(const std::exception_ptr& thrown, void* error_type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetString(error.code() == ErrorCode::invalid_argument ? PyExc_ValueError
                    : error.code() == ErrorCode::out_of_memory  ? PyExc_MemoryError
                                                                : static_cast<PyObject*>(error_type),
                    error.what());
  }
}

void bind_errors(nb::module_& module) {
  PyObject* type = PyErr_NewExceptionWithDoc(
      "argand.Error", "A device or a format cannot do what was asked of it.", PyExc_RuntimeError, nullptr);
  module.attr("Error") = nb::handle(type);
  nb::register_exception_translator(translate, type);
}

void bind_devices(nb::module_& module) {
  nb::class_<Device>(module, "Device")
      .def(nb::new_([](std::string_view name, int threads) {
        const nb::gil_scoped_release release;
        return Device::open(name, {.threads = threads});
      }))
      .def("name", &Device::name);

  module.def(
      "fastest_device",
      [](double operations, double bytes, bool is_f64, int threads) {
        return fastest_device({operations, bytes, is_f64}, {.threads = threads}).name();
      },
      WithoutGil());
  module.def(
      "devices",
      [] {
        std::vector<std::tuple<std::string, bool, bool, std::string, std::string>> rows;
        for (const DeviceInfo& info : devices())
          rows.emplace_back(info.name, info.available, info.software, info.description, info.reason);
        return rows;
      },
      WithoutGil());
}

}  // namespace
}  // namespace argand::python

NB_MODULE(_native, module) {
  using namespace argand::python;
  nb::set_leak_warnings(false);  // Caches keep plans and devices until the process ends.
  module.attr("version") = ARGAND_VERSION;
  module.def("address", [](const Input& array) { return reinterpret_cast<std::uintptr_t>(array.data()); });
  bind_errors(module);
  bind_devices(module);
  bind_fft(module);
  bind_xla(module);
  bind_fused(module);
  bind_spectra(module);
  bind_filters(module);
  bind_imaging(module);
  bind_realtime(module);
  bind_fractal(module);
  bind_pack(module);
}
