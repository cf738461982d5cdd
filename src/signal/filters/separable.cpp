#include "signal/filters/separable.hpp"

namespace argand::signal {

template <class Real>
void convolve_along_axes(const Device& device, const Source<Real>& signal, const Sink<Real>& result,
                         const std::vector<AxisTaps>& passes, Edge edge) {
  const Shape& shape = signal.shape();
  check_streams(signal, result, shape);
  if (element_count(shape) == 0) return;
  if (passes.empty()) return copy_stream(signal, result);

  // The passes go to and fro between two arrays. The result can be one of them, if it is in memory.
  const Index size = element_count(shape);
  AlignedArray<Real> spare(passes.size() > 1 ? size : 0);
  AlignedArray<Real> second(passes.size() > 2 && !whole(result) ? size : 0);
  const View<Real> between[]{whole(result).value_or(View(second.data(), shape)), View(spare.data(), shape)};
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    const std::size_t left = passes.size() - 1 - pass;
    const std::vector<Real> taps(passes[pass].taps.begin(), passes[pass].taps.end());
    Shape kernel_shape;
    for (Index axis = 0; axis < std::ssize(shape); ++axis)
      kernel_shape.push_back(axis == passes[pass].axis ? std::ssize(taps) : 1);
    convolve<Real>(device, pass == 0 ? signal : Source<Real>(between[(left + 1) % 2]),
                   View(taps, kernel_shape), left == 0 ? result : Sink<Real>(between[left % 2]),
                   {.axes = {passes[pass].axis}, .mode = fft::Mode::same, .edge = edge});
  }
}

template void convolve_along_axes(const Device&, const Source<float>&, const Sink<float>&,
                                  const std::vector<AxisTaps>&, Edge);
template void convolve_along_axes(const Device&, const Source<double>&, const Sink<double>&,
                                  const std::vector<AxisTaps>&, Edge);

}  // namespace argand::signal
