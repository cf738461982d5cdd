#include "signal/spectra/zoom.hpp"

#include <cmath>

#include "signal/spectra/chirp.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

/// A longer window is interpolated from one of this length, with an error below 1e-10.
constexpr Index longest_table = 1 << 18;

class LongWindow {
 public:
  explicit LongWindow(const Segments& segments)
      : table_(window(segments.window, std::min(segments.length, longest_table))),
        stretch_(static_cast<double>(table_.size()) / static_cast<double>(segments.length)) {
    table_.push_back(table_[0]);
  }

  double operator()(Index frame) const {
    const double place = static_cast<double>(frame) * stretch_;
    const auto below = static_cast<Index>(place);
    return table_[below] + (place - static_cast<double>(below)) * (table_[below + 1] - table_[below]);
  }

 private:
  std::vector<double> table_;
  double stretch_;
};

}  // namespace

template <class T>
ZoomedSpectrum zoomed_welch(const Device& device, const Source<T>& series, const SpectrumOptions& options,
                            const Zoom& zoom) {
  const Index length = options.segments.length;
  const Index count = spectrogram_shape<T>(series.shape(), options.segments)[0];
  const Index channels = element_count(with_rows(series.shape(), 1));
  const auto frames = static_cast<double>(length);
  const double first = static_cast<double>(zoom.first) / frames;
  const double step = 1 / (frames * static_cast<double>(zoom.detail));
  const LongWindow weight(options.segments);

  // A segment's mean is known only at its end. It then goes as that multiple of the window's own spectrum.
  std::vector<std::complex<double>> of_window(zoom.points());
  if (options.detrend) {
    const Source<double> ones(
        {length}, [](Index, const View<double>& block) { std::fill_n(block.data(), block.shape()[0], 1); });
    of_window = StreamedChirp<double>(Device::open("cpu"), length, 1, zoom.points(), first, step)
                    .transform(ones, 0, std::cref(weight));
  }
  std::vector<double> powers(zoom.points() * channels);
  std::vector<double> loudest(channels);
  StreamedChirp<T> chirp(device, length, channels, zoom.points(), first, step);
  for (Index segment = 0; segment < count; ++segment) {
    std::vector<SampleSums> sums(channels);
    const auto spectrum =
        chirp.transform(series, segment * hop_of(options.segments), std::cref(weight), sums);
    for (Index i = 0; i < std::ssize(powers); ++i)
      powers[i] += std::norm(spectrum[i] - sums[i % channels].values / frames * of_window[i / channels]);
    for (Index i = 0; i < channels; ++i) {
      const double power =
          sums[i].squares / frames - (options.detrend ? std::norm(sums[i].values / frames) : 0);
      loudest[i] = std::max(loudest[i], std::sqrt(std::max(2 * power, 0.0)));
    }
  }

  WindowSums sums;
  for (Index frame = 0; frame < length; ++frame) sums.add(weight(frame));
  for (Index i = 0; i < std::ssize(powers); ++i) {
    const double bin = zoom.place_of(i / channels);
    const double gain = gain_of(options, sums, is_real<T> && bin > 0 && 2 * bin < frames);
    powers[i] *= gain * gain / static_cast<double>(count);
    if (rule_of(options.scaling).is_root) powers[i] = std::sqrt(powers[i]);
  }
  return {powers, loudest};
}

#define ARGAND_INSTANTIATE(T)                                                                      \
  template ZoomedSpectrum zoomed_welch<T>(const Device&, const Source<T>&, const SpectrumOptions&, \
                                          const Zoom&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
