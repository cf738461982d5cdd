// Both directions keep a segment's frames for each channel, and move them on by a hop as each segment ends.
#include <numeric>

#include "argand/realtime.hpp"
#include "signal/realtime/channels.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::signal {

template <class Real>
class SegmentClock {
 public:
  SegmentClock(const Segments& segments, Index of_channels)
      : hop(hop_of(segments)),
        length(segments.length),
        channels(checked_channels(of_channels)),
        plan(warm_plan<Real>(length)),
        frames(touched_zeros<Real>(channels * length)),
        segment(touched_zeros<Real>(length)),
        bins(touched_zeros<std::complex<Real>>(length / 2 + 1)) {}

  /// With the `frames` of each channel, calls `pass(frames, line, phase, count)` for parts of the block,
  /// which start `phase` frames after a segment's end, and `end(frames, line)` with the bins of each segment
  /// that ends. Returns the number of those.
  template <class Sample, class Bin>
  Index run(const View<Sample>& block, const View<Bin>& spectra, const auto& pass, const auto& end) {
    check_channels(block, 1, channels, "a block");
    check_channels(spectra, 2, channels, "an array of spectra");
    const Index ending = (phase_ + block.shape()[0]) / hop;
    if (spectra.shape()[0] < ending || spectra.shape()[1] != bins.size()) {
      fail(ErrorCode::invalid_argument,
           "this block needs {} spectra of {} bins, and their array has the shape {}", ending, bins.size(),
           to_string(spectra.shape()));
    }
    for (Index done = 0, row = 0; done < block.shape()[0];) {
      const Index count = std::min(block.shape()[0] - done, hop - phase_);
      for (Index channel = 0; channel < channels; ++channel) {
        const Line<Sample> line = line_of(block, channel);
        pass(&frames[channel * length], Line<Sample>{&line[done], line.stride}, phase_, count);
      }
      done += count;
      phase_ = (phase_ + count) % hop;
      if (phase_ > 0) break;
      Bin* first = spectra.data() + row++ * spectra.strides()[0];
      for (Index channel = 0; channel < channels; ++channel)
        end(&frames[channel * length],
            Line<Bin>{first + channel * channels_at(spectra, 2).second, spectra.strides()[1]});
    }
    return ending;
  }

  Index hop;
  Index length;
  Index channels;
  fft::Plan<Real> plan;
  /// (channels, length).
  AlignedArray<Real> frames;
  AlignedArray<Real> segment;
  AlignedArray<std::complex<Real>> bins;
  std::vector<Real> weights;

 private:
  Index phase_ = 0;
};

template <class Real>
class StreamingStft<Real>::State {
 public:
  SegmentClock<Real> clock;
};

template <class Real>
StreamingStft<Real>::StreamingStft(const Segments& segments, std::int64_t channels)
    : state_(new State{{segments, channels}}) {
  const std::vector<double> weights = window(segments.window, segments.length);
  const double sum = std::reduce(weights.begin(), weights.end());
  for (const double weight : weights) state_->clock.weights.push_back(static_cast<Real>(weight / sum));
}
template <class Real>
StreamingStft<Real>::StreamingStft(StreamingStft&&) noexcept = default;
template <class Real>
StreamingStft<Real>& StreamingStft<Real>::operator=(StreamingStft&&) noexcept = default;
template <class Real>
StreamingStft<Real>::~StreamingStft() = default;

template <class Real>
std::int64_t StreamingStft<Real>::process(const View<const Real>& block,
                                          const View<std::complex<Real>>& spectra) {
  SegmentClock<Real>& clock = state_->clock;
  const auto pass = [&](Real* frames, const Line<const Real>& input, Index phase, Index count) {
    copy_line(input, Line<Real>{frames + clock.length - clock.hop + phase, 1}, count);
  };
  const auto end = [&](Real* frames, const Line<std::complex<Real>>& spectrum) {
    for (Index i = 0; i < clock.length; ++i) clock.segment[i] = frames[i] * clock.weights[i];
    clock.plan.forward(clock.segment, clock.bins);
    copy_line(Line<std::complex<Real>>{clock.bins.data(), 1}, spectrum, clock.bins.size());
    std::shift_left(frames, frames + clock.length, clock.hop);
  };
  return clock.run(block, spectra, pass, end);
}

template <class Real>
class StreamingIstft<Real>::State {
 public:
  SegmentClock<Real> clock;
};

// Each segment is windowed again, and divided by the sum of w² over all segments, as in `istft`.
template <class Real>
StreamingIstft<Real>::StreamingIstft(const Segments& segments, std::int64_t channels)
    : state_(new State{{segments, channels}}) {
  SegmentClock<Real>& clock = state_->clock;
  const std::vector<double> weights = window(segments.window, segments.length);
  const double gain = std::reduce(weights.begin(), weights.end());
  std::vector<double> squares(clock.hop);
  for (Index i = 0; i < clock.length; ++i) squares[i % clock.hop] += weights[i] * weights[i];
  for (Index i = 0; i < clock.length; ++i) {
    check_covered(squares[i % clock.hop], i);
    clock.weights.push_back(static_cast<Real>(weights[i] * gain / squares[i % clock.hop]));
  }
}
template <class Real>
StreamingIstft<Real>::StreamingIstft(StreamingIstft&&) noexcept = default;
template <class Real>
StreamingIstft<Real>& StreamingIstft<Real>::operator=(StreamingIstft&&) noexcept = default;
template <class Real>
StreamingIstft<Real>::~StreamingIstft() = default;

template <class Real>
std::int64_t StreamingIstft<Real>::process(const View<const std::complex<Real>>& spectra,
                                           const View<Real>& block) {
  SegmentClock<Real>& clock = state_->clock;
  const auto pass = [&](Real* frames, const Line<Real>& output, Index phase, Index count) {
    copy_line(Line<Real>{frames + phase, 1}, output, count);
  };
  const auto end = [&](Real* frames, const Line<const std::complex<Real>>& spectrum) {
    copy_line(spectrum, Line<std::complex<Real>>{clock.bins.data(), 1}, clock.bins.size());
    clock.plan.inverse(clock.bins, clock.segment);
    std::fill(std::shift_left(frames, frames + clock.length, clock.hop), frames + clock.length, Real{});
    for (Index i = 0; i < clock.length; ++i) frames[i] += clock.segment[i] * clock.weights[i];
  };
  return clock.run(block, spectra, pass, end);
}

template class StreamingStft<float>;
template class StreamingStft<double>;
template class StreamingIstft<float>;
template class StreamingIstft<double>;

}  // namespace argand::signal
