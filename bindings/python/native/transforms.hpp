// What plans and convolutions share: the names of their options, and operands on the host or on a CUDA
// stream.
#pragma once

#include "argand/cuda.hpp"
#include "argand/fft.hpp"
#include "conversions.hpp"

namespace argand::python {

inline fft::Kind kind_named(std::string_view name) {
  return named<fft::Kind>(
      name, "kind", {"complex", "real", "dct1", "dct2", "dct3", "dct4", "dst1", "dst2", "dst3", "dst4"});
}

inline fft::Norm norm_named(std::string_view name) {
  return named<fft::Norm>(name, "norm", {"backward", "ortho", "forward"});
}

inline bool is_on_host(const Input& array) { return array.device_type() == nb::device::cpu::value; }

/// `scratch` may be absent.
inline Device on_stream(const Device& device, std::uintptr_t stream, const Output& scratch) {
  return cuda::on_stream(device, reinterpret_cast<cuda::Stream>(stream), scratch.data(),
                         scratch.is_valid() ? scratch.nbytes() : 0);
}

/// The package passes only row-major CUDA arrays.
template <class T, class NdArray>
Array<T> borrowed(const Device& queue, const NdArray& array) {
  const View<const T> view = view_anywhere<const T>(array);
  return cuda::borrow_memory(queue, const_cast<T*>(view.data()), view.shape());
}

template <class In, class Out, class Work>
void with_operands(const Device& queue, const Input& input, const Output& output, const Work& work) {
  if (is_on_host(input)) return work(view_of<const In>(input), view_of<Out>(output));
  work(borrowed<In>(queue, input), borrowed<Out>(queue, output));
}

}  // namespace argand::python
