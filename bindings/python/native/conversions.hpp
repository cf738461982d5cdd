// Python's arrays, sequences and names as the library's types.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <complex>
#include <string>
#include <vector>

#include "argand/error.hpp"
#include "argand/signal.hpp"

namespace argand::python {

namespace nb = nanobind;

using Integers = std::vector<std::int64_t>;
using Input = nb::ndarray<nb::ro>;
using Output = nb::ndarray<>;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

inline Integers to_integers(const Shape& shape) { return {shape.begin(), shape.end()}; }

template <class NdArray>
Shape shape_of(const NdArray& array) {
  return Shape(std::span(array.shape_ptr(), array.ndim()));
}

template <class T, class NdArray>
bool holds(const NdArray& array) {
  return array.dtype() == nb::dtype<std::remove_const_t<T>>();
}

/// The array's memory, wherever that is.
template <class T, class NdArray>
View<T> view_anywhere(const NdArray& array) {
  if (!holds<T>(array)) throw Error(ErrorCode::invalid_argument, "an array has the wrong type of number");
  return {static_cast<T*>(array.data()), shape_of(array),
          Strides(std::span(array.stride_ptr(), array.ndim()))};
}

template <class T, class NdArray>
View<T> view_of(const NdArray& array) {
  if (array.device_type() != nb::device::cpu::value)
    throw Error(ErrorCode::invalid_argument, "an array is not in host memory");
  if (reinterpret_cast<std::uintptr_t>(array.data()) % alignof(T) != 0)
    throw Error(ErrorCode::invalid_argument, "an array is not aligned for its numbers");
  return view_anywhere<T>(array);
}

/// Calls `work` with a zero of the array's type: `float`, `double` or `std::complex` of them.
template <class NdArray, class Work>
auto with_type_of(const NdArray& array, const Work& work) {
  if (holds<float>(array)) return work(0.0F);
  if (holds<double>(array)) return work(0.0);
  if (holds<std::complex<float>>(array)) return work(std::complex<float>());
  return work(std::complex<double>());
}

/// The same for `float` or `double`.
template <class Work>
auto with_real_type_of(const Input& array, const Work& work) {
  return holds<float>(array) ? work(0.0F) : work(0.0);
}

/// The value of an enumeration whose names are listed in its order.
template <class Enum, std::size_t Count>
Enum named(std::string_view name, const char* what, const std::string_view (&names)[Count]) {
  std::string listed;
  for (const std::string_view& candidate : names) {
    if (candidate == name) return static_cast<Enum>(&candidate - names);
    listed.append(listed.empty() ? "" : ", ").append(candidate);
  }
  throw Error(ErrorCode::invalid_argument,
              "'" + std::string(name) + "' is not a known " + what + "; those are " + listed);
}

inline signal::Edge edge_named(std::string_view name) {
  return named<signal::Edge>(name, "edge", {"zero", "wrap", "reflect", "nearest"});
}

void bind_fft(nb::module_& module);
void bind_xla(nb::module_& module);
void bind_fused(nb::module_& module);
void bind_fractal(nb::module_& module);
void bind_pack(nb::module_& module);
void bind_spectra(nb::module_& module);
void bind_filters(nb::module_& module);
void bind_imaging(nb::module_& module);
void bind_realtime(nb::module_& module);

}  // namespace argand::python
