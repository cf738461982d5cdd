#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "argand/fft.hpp"

/// Spectra, convolution and filters, with the definitions of `scipy.signal`.
///
/// `T` is `float`, `double` or `std::complex` of them. A series has the shape (frames[, channels]). Arrays
/// lie in host memory, with any strides, and a result must not overlap its input. The transforms run on the
/// device that is given. Each function throws `Error` for options or shapes that do not fit.
namespace argand::signal {

template <class T>
using RealOf = decltype(std::real(T{}));

namespace detail {
struct StreamAccess;
}

/// An array that is in memory, or passes through a function in blocks of its first axis, so that it need
/// never be in memory whole. `Source` and `Sink` are its two uses.
template <class Element, class Block>
class Stream {
 public:
  /// `block` is row-major, starts at index `first` of the first axis, and lasts only for the call. Calls come
  /// from the caller's thread, and an exception from one ends the work.
  using Transfer = std::function<void(std::int64_t first, const View<Block>& block)>;

  template <class U>
  requires std::is_convertible_v<U*, Element*> Stream(const View<U>& whole)
      : shape_(whole.shape()), whole_(whole) {}
  Stream(const Shape& shape, Transfer transfer) : shape_(shape), transfer_(std::move(transfer)) {}

  [[nodiscard]] const Shape& shape() const noexcept { return shape_; }

 private:
  friend struct detail::StreamAccess;

  Shape shape_;
  // Exactly one of the two is present.
  std::optional<View<Element>> whole_;
  Transfer transfer_;
};

/// Its function fills blocks. They come in order, except where an edge repeats a part of the signal.
template <class T>
using Source = Stream<const T, T>;

/// Its function is given each block once, in order.
template <class T>
using Sink = Stream<T, const T>;

/// The periodic window of `scipy.signal.get_window`: `hann`, `hamming`, `blackman`, `blackmanharris`,
/// `nuttall`, `flattop`, `bartlett`, `boxcar`, `tukey:ALPHA` or `kaiser:BETA`.
std::vector<double> window(std::string_view name, std::int64_t length);

/// How a series is cut up. A segment of a real series has length / 2 + 1 bins, and one of a complex series
/// has `length`.
struct Segments {
  std::int64_t length = 256;
  /// The frames that neighbours share; by default half the length.
  std::optional<std::int64_t> overlap{};
  std::string window = "hann";
};

/// (segments, bins[, channels]). Segment s is centred on frame s · (length − overlap), and the series is zero
/// outside its ends.
template <class T>
Shape stft_shape(const Shape& series, const Segments& segments = {});

/// The short-time transform, divided by the window's sum, as `scipy.signal.stft`.
template <class T>
void stft(const Device& device, const Source<T>& series, const Sink<std::complex<RealOf<T>>>& spectra,
          const Segments& segments = {});

/// Its least-squares inverse, as `scipy.signal.istft`. `series` may have any number of frames that the
/// segments cover. Throws `Error` if the windows leave a frame without weight.
template <class T>
void istft(const Device& device, const View<const std::complex<RealOf<T>>>& spectra, const View<T>& series,
           const Segments& segments = {});

/// For a series in volts. The bins of a real series include their negative frequencies.
enum class Scaling {
  density,    ///< V²/Hz, for noise.
  power,      ///< V²: the mean square of a tone. SciPy calls it "spectrum".
  amplitude,  ///< V: the height of a tone's crest.
};

struct SpectrumOptions {
  Segments segments{};
  /// Frames a second.
  double rate = 1;
  Scaling scaling = Scaling::density;
  /// Whether each segment loses its mean first.
  bool detrend = true;
  /// Whether the bins of a complex series rise from the lowest frequency, as after `fftshift`.
  bool centered = false;
};

/// The frequency of each bin, in the units of the rate.
template <class T>
std::vector<double> frequencies(const SpectrumOptions& options = {});

/// (segments, bins[, channels]). Segment s starts at frame s · (length − overlap), and frames after the last
/// whole segment are left out.
template <class T>
Shape spectrogram_shape(const Shape& series, const Segments& segments = {});

/// The spectrum of each segment, as `scipy.signal.spectrogram`.
template <class T>
void spectrogram(const Device& device, const Source<T>& series, const Sink<RealOf<T>>& spectra,
                 const SpectrumOptions& options = {});

/// The spectrum of the segments' mean power, as `scipy.signal.welch`: (bins[, channels]), row-major.
template <class T>
std::vector<double> welch(const Device& device, const Source<T>& series, const SpectrumOptions& options = {});

/// What lies beyond the ends of a b c d, with the names of `scipy.ndimage`.
enum class Edge {
  zero,     ///< 0 0 | a b c d | 0 0
  wrap,     ///< c d | a b c d | a b
  reflect,  ///< b a | a b c d | d c
  nearest,  ///< a a | a b c d | d d
};

struct ConvolveOptions {
  /// As in `fft::ConvolutionOptions`: empty means all, and on the others the kernel has a length of 1 or the
  /// signal's.
  Axes axes{};
  fft::Mode mode = fft::Mode::full;
  /// For the modes `same` and `full`.
  Edge edge = Edge::zero;
};

Shape convolve_shape(const Shape& signal, const Shape& kernel, const ConvolveOptions& options = {});

/// As `scipy.signal.fftconvolve`, in tiles: beside its arrays it needs memory in proportion to the kernel.
template <class T>
void convolve(const Device& device, const Source<T>& signal, const View<const T>& kernel,
              const Sink<T>& result, const ConvolveOptions& options = {});

enum class Band { lowpass, highpass, bandpass, notch };

struct ButterworthOptions {
  /// Empty means all. Over several axes, the frequency is the distance from zero.
  Axes axes{};
  Band band = Band::lowpass;
  /// Where the gain is 1/√2, in the units of the rate. `bandpass` and `notch` have two such frequencies.
  double cutoff = 0;
  double upper_cutoff = 0;
  int order = 4;
  double rate = 1;
};

/// Multiplies each frequency by the magnitude of `scipy.signal.butter(..., analog=True)`, and shifts no
/// phase. Edges are reflected. For `float` and `double`.
template <class Real>
void butterworth(const Device& device, const View<const Real>& signal, const View<Real>& result,
                 const ButterworthOptions& options);

struct GaussianOptions {
  /// Empty means all.
  Axes axes{};
  /// The standard deviation, in samples.
  double sigma = 1;
};

/// As `scipy.ndimage.gaussian_filter`: the kernel ends at four deviations, and edges are reflected. For
/// `float` and `double`.
template <class Real>
void gaussian(const Device& device, const View<const Real>& signal, const View<Real>& result,
              const GaussianOptions& options = {});

}  // namespace argand::signal
