// X[s, k] = Σ w[n] x[s·hop − L/2 + n] e^(−2πikn/L) / Σ w. The inverse is Griffin and Lim's (1984): each
// segment is windowed again and added in its place, and each frame is divided by its sum of w².
#include <numeric>

#include "device/cpu/backend.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

/// The points of a batch: on the CPU it stays in the second-level cache, and on a GPU it outweighs a launch.
constexpr Index cpu_batch_points = 1 << 14;
constexpr Index gpu_batch_points = 1 << 20;

/// The way from spectra back to segments.
template <class T>
struct Joiner {
  Joiner(const Device& device, const Segments& segments, Index count)
      : length(segments.length),
        hop(hop_of(segments)),
        bins(bins_of<T>(segments)),
        window(signal::window(segments.window, length)),
        batch(std::clamp<Index>(
            (device::CpuBackend::of(device) != nullptr ? cpu_batch_points : gpu_batch_points) / length, 1,
            count)),
        plan(device, {.shape = {batch, length}, .axes = {1}, .kind = kind_of<T>}) {}

  Index length;
  Index hop;
  Index bins;
  std::vector<double> window;
  /// The segments of one call of the plan.
  Index batch;
  fft::Plan<RealOf<T>> plan;
};

template <class T>
void divide_by_weights(const Joiner<T>& cut, Index count, const View<T>& series) {
  const double gain = std::reduce(cut.window.begin(), cut.window.end());
  const auto [channels, channel_stride] = channels_at(series, 1);
  for (Index frame = 0; frame < series.shape()[0]; ++frame) {
    const Index place = frame + cut.length / 2;
    double weight = 0;
    for (Index s = std::min(place / cut.hop, count - 1); s >= 0 && place - s * cut.hop < cut.length; --s) {
      weight += cut.window[place - s * cut.hop] * cut.window[place - s * cut.hop];
    }
    check_covered(weight, frame);
    for (Index channel = 0; channel < channels; ++channel) {
      series.data()[frame * series.strides()[0] + channel * channel_stride] *=
          static_cast<RealOf<T>>(gain / weight);
    }
  }
}

/// Adds one channel's segments to its frames, which are zero at first.
template <class T>
void overlap_and_add(const Joiner<T>& cut, const View<const std::complex<RealOf<T>>>& spectra,
                     const View<T>& frames) {
  std::vector<std::complex<RealOf<T>>> bins(cut.batch * cut.bins);
  std::vector<T> segments(cut.batch * cut.length);
  for (Index frame = 0; frame < frames.shape()[0]; ++frame) frames.data()[frame * frames.strides()[0]] = T{};
  for (Index first = 0; first < spectra.shape()[0]; first += cut.batch) {
    const auto part = rows_of(spectra, first, std::min(cut.batch, spectra.shape()[0] - first));
    copy_strided(part.shape(), sizeof(bins[0]), part.data(), part.strides(), bins.data(), {cut.bins, 1});
    cut.plan.inverse(bins, segments);
    for (Index s = 0; s < part.shape()[0]; ++s) {
      const Index start = (first + s) * cut.hop - cut.length / 2;
      for (Index i = std::max<Index>(-start, 0); i < std::min(cut.length, frames.shape()[0] - start); ++i) {
        frames.data()[(start + i) * frames.strides()[0]] +=
            segments[s * cut.length + i] * static_cast<RealOf<T>>(cut.window[i]);
      }
    }
  }
}

}  // namespace

template <class T>
Shape stft_shape(const Shape& series, const Segments& segments) {
  const Index hop = hop_of(segments);
  Shape shape = spectra_shape(series, 0, bins_of<T>(segments));
  shape[0] = divide_up(series[0] - segments.length % 2, hop) + 1;
  return shape;
}

template <class T>
void stft(const Device& device, const Source<T>& series, const Sink<std::complex<RealOf<T>>>& spectra,
          const Segments& segments) {
  using Complex = std::complex<RealOf<T>>;
  check_streams(series, spectra, stft_shape<T>(series.shape(), segments));
  std::vector<double> weights = window(segments.window, segments.length);
  const double sum = std::reduce(weights.begin(), weights.end());
  for (double& weight : weights) weight /= sum;
  Segmenter<T> cut(device, series,
                   {.hop = hop_of(segments), .lead = segments.length / 2, .window = std::move(weights)});
  fill_in_blocks(spectra, cut.block(), [&](Index first, const View<Complex>& block) {
    cut.transform(first, block.shape()[0], block);
  });
}

template <class T>
void istft(const Device& device, const View<const std::complex<RealOf<T>>>& spectra, const View<T>& series,
           const Segments& segments) {
  const Shape least = stft_shape<T>(series.shape(), segments);
  const Shape& given = spectra.shape();
  if (given.size() != least.size() || given != with_rows(least, std::max(given[0], least[0]))) {
    fail(ErrorCode::invalid_argument, "a series of shape {} needs spectra of shape {}, not {}",
         to_string(series.shape()), to_string(least), to_string(given));
  }
  check_streams(Source<std::complex<RealOf<T>>>(spectra), Sink<T>(series), series.shape());
  const Joiner<T> cut(device, segments, given[0]);
  for (Index channel = 0; channel < channels_at(series, 1).first; ++channel) {
    overlap_and_add<T>(cut,
                       {spectra.data() + channel * channels_at(spectra, 2).second,
                        {given[0], given[1]},
                        {spectra.strides()[0], spectra.strides()[1]}},
                       {series.data() + channel * channels_at(series, 1).second,
                        {series.shape()[0]},
                        {series.strides()[0]}});
  }
  divide_by_weights(cut, given[0], series);
}

#define ARGAND_INSTANTIATE(T)                                                                       \
  template Shape stft_shape<T>(const Shape&, const Segments&);                                      \
  template void stft<T>(const Device&, const Source<T>&, const Sink<std::complex<RealOf<T>>>&,      \
                        const Segments&);                                                           \
  template void istft<T>(const Device&, const View<const std::complex<RealOf<T>>>&, const View<T>&, \
                         const Segments&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
