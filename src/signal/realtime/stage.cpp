#include "signal/realtime/stage.hpp"

#include <bit>
#include <cmath>

namespace argand::signal {
namespace {

/// The longest block is up to this many times the root of the taps. A longer one has fewer partitions to sum,
/// but its transform makes one tick stand out from the others.
constexpr double size_per_root = 6;

/// A stage that is spread out needs a tick for each transform, and some for the sums.
constexpr Index least_spread_size = 4 * tick_frames;

/// From this size on, a stage in between saves more sums than its transforms cost.
constexpr Index least_size_of_third = 2048;

Index power_of_two_below(double value) {
  return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(value)));
}

template <class T>
void set_to_zero(AlignedArray<T>& array) {
  std::fill_n(array.data(), array.size(), T{});
}

}  // namespace

std::vector<StageLayout> stage_layouts(Index taps) {
  const auto length = static_cast<double>(taps);
  const Index longest = power_of_two_below(std::min(size_per_root * std::sqrt(length), length / 8));
  std::vector<StageLayout> layouts;
  if (taps > tick_frames) layouts.push_back({tick_frames, 0});
  if (longest >= least_size_of_third)
    layouts.push_back({power_of_two_below(std::sqrt(longest * tick_frames)), 0});
  if (longest >= least_spread_size) layouts.push_back({longest, 0});
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const Index end = i + 1 < layouts.size() ? layouts[i + 1].first_tap() : taps;
    layouts[i].partitions = divide_up(end - layouts[i].first_tap(), layouts[i].size);
  }
  return layouts;
}

template <class Real>
StageResponse<Real>::StageResponse(const StageLayout& layout, const View<const Real>& response,
                                   Index channels)
    : partitions(channels_at(response, 1).first * layout.packets() * layout.partitions),
      channel_stride(channels_at(response, 1).first == 1 ? 0 : layout.packets() * layout.partitions),
      sums(touched_zeros<std::complex<Real>>(channels * layout.packets() * cpu::packet_bins)),
      results(touched_zeros<Real>(channels * 2 * layout.size)) {
  // A plan of its own: a second thread in the stage's plan would make that allocate more scratch memory.
  const fft::Plan<Real> plan = warm_plan<Real>(2 * layout.size);
  std::vector<Real> padded(2 * layout.size);
  std::vector<std::complex<Real>> bins(layout.packets() * cpu::packet_bins);
  for (Index channel = 0; channel < channels_at(response, 1).first; ++channel) {
    const Line<const Real> taps = line_of(response, channel);
    for (Index p = 0; p < layout.partitions; ++p) {
      const Index first = layout.first_tap() + p * layout.size;
      std::ranges::fill(padded, Real{});
      for (Index i = 0; i < std::min(layout.size, response.shape()[0] - first); ++i)
        padded[p % 2 * layout.size + i] = taps[first + i];
      plan.forward(padded, std::span(bins).first(layout.size + 1));
      for (Index k = 0; k < std::ssize(bins); ++k) {
        auto& packet = partitions[channel * channel_stride + k / cpu::packet_bins * layout.partitions + p];
        packet.real[k % cpu::packet_bins] = bins[k].real();
        packet.imaginary[k % cpu::packet_bins] = bins[k].imag();
      }
    }
  }
}

template <class Real>
void StageResponse<Real>::clear() {
  set_to_zero(sums);
  set_to_zero(results);
}

template <class Real>
Stage<Real>::Stage(const StageLayout& layout, Index channels)
    : layout_(layout),
      plan_(warm_plan<Real>(2 * layout.size)),
      frames_(channels * 2 * layout.size),
      latest_(channels * bins()),
      spectra_(channels * layout.packets() * layout.partitions) {
  clear();
}

template <class Real>
void Stage<Real>::clear() {
  set_to_zero(frames_);
  set_to_zero(latest_);
  set_to_zero(spectra_);
}

template <class Real>
void Stage<Real>::take(Index tick, Index channel, const Real* frames) {
  const std::span buffer(&frames_[channel * 2 * layout_.size], 2 * layout_.size);
  std::copy_n(frames, tick_frames, &buffer[(tick & (2 * layout_.ticks() - 1)) * tick_frames]);
  if (((tick + 1) & (layout_.ticks() - 1)) == 0)
    plan_.forward(buffer, std::span(&latest_[channel * bins()], layout_.size + 1));
}

template <class Real>
void Stage<Real>::work(Index tick, Index channel, StageResponse<Real>& response, Real* next) {
  const Index ticks = layout_.ticks();
  const Index packets = layout_.packets();
  const Index blocks = (tick + 1) / ticks;
  const Index phase = (tick + 1) % ticks;
  const std::span sums(&response.sums[channel * bins()], layout_.size + 1);
  const std::span results(&response.results[channel * 2 * layout_.size], 2 * layout_.size);
  const auto sum = [&](Index first, Index end) {
    const cpu::PartitionedSpectra<Real> spectra{&response.partitions[channel * response.channel_stride],
                                                &spectra_[channel * packets * layout_.partitions],
                                                layout_.partitions,
                                                layout_.partitions - 1 - blocks % layout_.partitions};
    cpu::sum_partitions(spectra, &latest_[channel * bins()], sums.data(), first, end);
  };
  const auto hand_on = [&] {
    const Index first = (tick + 1) * tick_frames - layout_.first_tap();
    const Real* due = &results[first & (2 * layout_.size - 1)];
    for (Index i = 0; i < tick_frames; ++i) next[i] += due[i];
  };

  if (ticks == 1) {
    sum(0, packets);
    plan_.inverse(sums, results);
    return hand_on();
  }
  hand_on();
  if (phase == ticks - 1) {
    plan_.inverse(sums, results);
  } else if (phase > 0) {
    sum((phase - 1) * packets / (ticks - 2), phase * packets / (ticks - 2));
  }
}

template struct StageResponse<float>;
template struct StageResponse<double>;
template class Stage<float>;
template class Stage<double>;

}  // namespace argand::signal
