#include "signal/segments.hpp"

#include <array>
#include <numeric>

#include "device/cpu/backend.hpp"

namespace argand::signal {
namespace {

/// The points of a batch: on the CPU it stays in the second-level cache, and on a GPU it outweighs a launch.
constexpr Index cpu_batch_points = 1 << 14;
constexpr Index gpu_batch_points = 1 << 20;

/// The points of a block of a stream: many batches for each thread, in a few megabytes.
constexpr Index block_points = 1 << 20;

/// Short sums side by side fill SIMD registers, and lose little to rounding.
template <class T>
T mean_of(const T* values, Index count) {
  using Wide = std::conditional_t<is_real<T>, double, std::complex<double>>;
  constexpr Index lanes = 16;
  constexpr Index run = 16 * lanes;
  Wide total = 0;
  Index done = 0;
  for (; done + run <= count; done += run) {
    std::array<T, lanes> sums{};
    for (Index i = done; i < done + run; i += lanes) {
      for (Index lane = 0; lane < lanes; ++lane) sums[lane] += values[i + lane];
    }
    total += std::accumulate(sums.begin(), sums.end(), T{});
  }
  for (; done < count; ++done) total += values[done];
  return static_cast<T>(total / static_cast<double>(count));
}

/// The `length` frames from `start` on, side by side: where they lie if they do so already, or else in
/// `copy`, with zeros outside the channel's ends.
template <class T>
const T* contiguous(const T* channel, Index frames, Index stride, Index start, Index length, T* copy) {
  const Index begin = std::clamp<Index>(-start, 0, length);
  const Index end = std::clamp(frames - start, begin, length);
  if (stride == 1 && end - begin == length) return channel + start;
  std::fill(copy, copy + begin, T{});
  for (Index i = begin; i < end; ++i) copy[i] = channel[(start + i) * stride];
  std::fill(copy + end, copy + length, T{});
  return copy;
}

Index batch_for(const Device& device, Index length, Index count) {
  const Index points = device::CpuBackend::of(device) != nullptr ? cpu_batch_points : gpu_batch_points;
  return std::clamp<Index>(points / length, 1, count);
}

}  // namespace

Index hop_of(const Segments& segments) {
  if (segments.length < 1 || segments.length > max_element_count) {
    fail(ErrorCode::invalid_argument, "a segment cannot have {} frames", segments.length);
  }
  const Index overlap = segments.overlap.value_or(segments.length / 2);
  if (overlap < 0 || overlap >= segments.length) {
    fail(ErrorCode::invalid_argument, "segments of {} frames can overlap by 0 to {}, not {}", segments.length,
         segments.length - 1, overlap);
  }
  return segments.length - overlap;
}

ScalingRule rule_of(Scaling scaling) {
  switch (scaling) {
    case Scaling::density:
      return {.is_density = true, .is_root = false};
    case Scaling::power:
      return {.is_density = false, .is_root = false};
    case Scaling::amplitude:
      return {.is_density = false, .is_root = true};
  }
  fail(ErrorCode::invalid_argument, "the scaling is not one of the named values");
}

Shape spectra_shape(const Shape& series, Index count, Index bins) {
  if (series.empty() || series.size() > 2 || element_count(series) == 0) {
    fail(ErrorCode::invalid_argument, "a series has the shape (frames) or (frames, channels), not {}",
         to_string(series));
  }
  return series.size() == 1 ? Shape{count, bins} : Shape{count, bins, series[1]};
}

template <class T>
Segmenter<T>::Segmenter(const Device& device, const Segments& segments, Index count)
    : length(segments.length),
      hop(hop_of(segments)),
      bins(bins_of<T>(segments)),
      window(signal::window(segments.window, length)),
      batch(batch_for(device, length, count)),
      plan(
          device,
          {.shape = {batch, length}, .axes = {1}, .kind = is_real<T> ? fft::Kind::real : fft::Kind::complex}),
      weights_(window.begin(), window.end()) {
  const device::CpuBackend* cpu = device::CpuBackend::of(device);
  scratch_.resize(cpu != nullptr ? cpu->threads() : 1);
}

template <class T>
Index Segmenter<T>::segments_in_block(Index channels) const {
  return batch * std::max<Index>(block_points / (batch * length * channels), 1);
}

template <class T>
void Segmenter<T>::transform(const View<const T>& frames, Index start, Index count, bool detrend,
                             const Consume& consume) {
  const std::pair<Index, Index> channels = channels_at(frames, 1);
  const Index tasks = divide_up(count, batch) * channels.first;
  parallel_for(tasks, static_cast<int>(scratch_.size()), [&](Index task, int worker) {
    Scratch& scratch = scratch_[worker];
    if (scratch.frames.size() == 0)
      scratch = {AlignedArray<T>(batch * length), AlignedArray<Complex>(batch * bins)};
    const Index channel = task % channels.first;
    const Index first = task / channels.first * batch;
    const Index used = std::min(batch, count - first);
    for (Index segment = 0; segment < used; ++segment) {
      T* to = &scratch.frames[segment * length];
      const T* from = contiguous(frames.data() + channel * channels.second, frames.shape()[0],
                                 frames.strides()[0], start + (first + segment) * hop, length, to);
      const T mean = detrend ? mean_of(from, length) : T{};
      const Real* weights = weights_.data();
      for (Index i = 0, end = length; i < end; ++i) to[i] = (from[i] - mean) * weights[i];
    }
    std::fill_n(scratch.frames.data() + used * length, (batch - used) * length, T{});
    plan.forward(std::span(scratch.frames.data(), batch * length),
                 std::span(scratch.spectra.data(), batch * bins));
    for (Index segment = 0; segment < used; ++segment) {
      consume(first + segment, channel, &scratch.spectra[segment * bins]);
    }
  });
}

#define ARGAND_INSTANTIATE(T) template class Segmenter<T>
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
