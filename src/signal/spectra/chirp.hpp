// The chirp-z transform of Rabiner, Schafer and Rader (1969). With nk = (n² + k² − (k − n)²) / 2,
//
//     X[k] = Σ x[n] e^(−2πi n (first + k·step)) = c[k] Σ (x[n] e^(−2πi n·first) c[n]) conj(c[k − n])
//
// where c[n] = e^(−πi n² step) is the chirp. So it is a convolution between two products.
#pragma once

#include "signal/blocks.hpp"

namespace argand::signal {

/// e^(−2πi · count · turns), accurate however many whole turns that makes.
std::complex<double> turned_back(double count, double turns);

/// Multiplies value n by e^(−2πi n · turns).
template <class Real>
void turn_progressively(std::span<std::complex<Real>> values, double turns);

template <class Real>
class ChirpTransform {
 public:
  using Complex = std::complex<Real>;

  /// Of `lines` lines of `points` each, to `bins` bins that are `step` cycles a point apart.
  ChirpTransform(const Device& device, Index lines, Index points, Index bins, double step);

  /// Holds a line's points before `run`, and its bins afterwards.
  [[nodiscard]] Complex* line(Index number) { return &values_[number * period_]; }

  void run(double first);

 private:
  Index lines_;
  Index points_;
  Index bins_;
  Index period_;
  std::vector<Complex> chirp_;
  AlignedArray<Complex> values_;
  fft::Convolution<Complex> convolution_;
};

/// Of a channel's samples, without their weights.
struct SampleSums {
  std::complex<double> values;
  double squares = 0;
};

/// The chirp-z transform of `frames` frames of a series, taken a block at a time.
template <class T>
class StreamedChirp {
 public:
  /// The weight of a frame, by its number among those that are summed.
  using Weight = std::function<double(Index)>;

  /// Frequencies are in cycles a frame.
  StreamedChirp(const Device& device, Index frames, Index channels, Index bins, double first, double step);

  /// (bins, channels), of the frames from `start` on. `weight` may be empty, and so may `sums`, which it adds
  /// to.
  std::vector<std::complex<double>> transform(const Source<T>& series, Index start, const Weight& weight,
                                              std::span<SampleSums> sums = {});

 private:
  Index frames_;
  Index channels_;
  Index bins_;
  double first_;
  double step_;
  Index block_;
  ChirpTransform<RealOf<T>> chirp_;
};

}  // namespace argand::signal
