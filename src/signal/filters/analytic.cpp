// The analytic signal keeps the positive frequencies, doubled, and has no negative ones (Marple 1999).
#include <cmath>

#include "signal/blocks.hpp"

namespace argand::signal {
namespace {

/// Calls `use` with the analytic signal of each channel, and the number of that.
template <class Real, class Use>
void for_each_analytic(const Device& device, const View<const Real>& series, const Use& use) {
  const Index frames = series.shape()[0];
  const fft::Plan<Real> forward(device, {.shape = {frames}, .kind = fft::Kind::real});
  const fft::Plan<Real> back(device, {.shape = {frames}});
  AlignedArray<std::complex<Real>> values(frames);
  const auto [channels, stride] = channels_at(series, 1);
  for (Index channel = 0; channel < channels; ++channel) {
    forward.forward(View(series.data() + channel * stride, {frames}, {series.strides()[0]}),
                    std::span(values.data(), frames / 2 + 1));
    for (Index k = 1; 2 * k < frames; ++k) values[k] *= 2;
    std::fill(values.data() + frames / 2 + 1, values.data() + frames, 0);
    back.inverse(values, values);
    use(values, channel);
  }
}

}  // namespace

template <class Real>
void analytic(const Device& device, const View<const Real>& series, const View<std::complex<Real>>& result) {
  series_with_rows(series.shape(), 0);
  check_streams(Source<Real>(series), Sink<std::complex<Real>>(result), series.shape());
  for_each_analytic(device, series, [&](const auto& values, Index channel) {
    std::complex<Real>* target = result.data() + channel * channels_at(result, 1).second;
    for (Index n = 0; n < values.size(); ++n) target[n * result.strides()[0]] = values[n];
  });
}

template <class Real>
void envelope(const Device& device, const View<const Real>& series, const View<Real>& result) {
  series_with_rows(series.shape(), 0);
  check_streams(Source<Real>(series), Sink<Real>(result), series.shape());
  for_each_analytic(device, series, [&](const auto& values, Index channel) {
    Real* target = result.data() + channel * channels_at(result, 1).second;
    for (Index n = 0; n < values.size(); ++n) target[n * result.strides()[0]] = std::abs(values[n]);
  });
}

#define ARGAND_INSTANTIATE(Real)                                                                   \
  template void analytic(const Device&, const View<const Real>&, const View<std::complex<Real>>&); \
  template void envelope(const Device&, const View<const Real>&, const View<Real>&)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
