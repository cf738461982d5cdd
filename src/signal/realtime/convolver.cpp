// The first taps are applied directly, so that a frame's result needs no later frame. The others are shared
// among stages of growing size (W. G. Gardner 1995), whose results are ready before the tick that needs them.
#include <atomic>
#include <cmath>
#include <numbers>
#include <utility>

#include "argand/realtime.hpp"
#include "signal/realtime/stage.hpp"

namespace argand::signal {

/// A response, with its results on their way. Two of them sound during a fade.
template <class Real>
struct Voice {
  Voice(const std::vector<StageLayout>& layouts, const View<const Real>& response, Index channels)
      : head_taps(std::min(response.shape()[0], tick_frames)),
        tails(touched_zeros<Real>(channels * tick_frames)) {
    for (Index channel = 0; channel < channels; ++channel) {
      const Line<const Real> taps = line_of(response, channel % channels_at(response, 1).first);
      for (Index i = 0; i < head_taps; ++i) heads.push_back({taps[i], -i});
    }
    for (const StageLayout& layout : layouts) stages.emplace_back(layout, response, channels);
  }

  /// `frames` has `count` from number `first` of the tick on, and a tick of earlier ones before them.
  void sound(Index channel, const Real* frames, Index first, Index count, Real* result) const {
    cpu::apply_taps<Real>({&heads[channel * head_taps], static_cast<std::size_t>(head_taps)}, frames,
                          &tails[channel * tick_frames + first], result, count);
  }

  Index head_taps;
  /// (channels, head_taps).
  std::vector<cpu::Tap<Real>> heads;
  std::vector<StageResponse<Real>> stages;
  /// What the stages add to the present tick: (channels, tick_frames).
  AlignedArray<Real> tails;
  /// In the list of those that wait to be freed.
  Voice* next_retired = nullptr;
};

namespace {

template <class Real>
Index checked_taps(const View<const Real>& response, Index channels) {
  const bool is_shared = response.shape().size() < 2 || response.shape()[1] == 1;
  check_channels(response, 1, is_shared ? 1 : channels, "a response");
  if (response.shape()[0] == 0) fail(ErrorCode::invalid_argument, "a response needs at least one tap");
  return response.shape()[0];
}

}  // namespace

template <class Real>
class Convolver<Real>::State {
 public:
  State(const View<const Real>& response, const ConvolverOptions& options)
      : channels_(checked_channels(options.channels)),
        longest_(std::max(checked_taps(response, channels_), options.longest)),
        layouts_(stage_layouts(longest_)),
        frames_(touched_zeros<Real>(channels_ * 2 * tick_frames)),
        voice_(std::make_unique<Voice<Real>>(layouts_, response, channels_)) {
    if (options.fade < 0) fail(ErrorCode::invalid_argument, "a fade cannot take {} frames", options.fade);
    for (const StageLayout& layout : layouts_) stages_.emplace_back(layout, channels_);
    for (Index i = 0; i < options.fade; ++i) {
      const double turn =
          std::numbers::pi * static_cast<double>(i + 1) / static_cast<double>(options.fade + 1);
      fade_.push_back(static_cast<Real>((1 - std::cos(turn)) / 2));
    }
    cpu::apply_taps<Real>({}, nullptr, nullptr, nullptr, 0);  // The first call looks at the processor.
  }

  ~State() {
    delete waiting_.load();
    free_retired();
  }

  [[nodiscard]] Index channels() const { return channels_; }

  /// A stage's present block may have begun without the voice. The next one is whole.
  [[nodiscard]] Index warm_up() const { return layouts_.empty() ? 0 : 2 * layouts_.back().size; }

  /// The two functions give the `Line` of a channel.
  void process(Index frames, const auto& input, const auto& output) {
    for (Index done = 0; done < frames;) {
      if (!coming_ && waiting_.load(std::memory_order_relaxed) != nullptr) {
        coming_.reset(waiting_.exchange(nullptr, std::memory_order_acquire));
        fade_start_ = time_ + warm_up();
      }
      const Index count = std::min(frames - done, tick_frames - time_ % tick_frames);
      // All inputs come first, in case a host gives one channel's output the memory of another's input.
      for (Index channel = 0; channel < channels_; ++channel) {
        const Line<const Real> from = input(channel);
        copy_line(Line<const Real>{&from[done], from.stride}, Line<Real>{present(channel), 1}, count);
      }
      for (Index channel = 0; channel < channels_; ++channel) {
        const Line<Real> to = output(channel);
        sound(channel, count, {&to[done], to.stride});
      }
      done += count;
      time_ += count;
      if (coming_ && time_ >= fade_start_ + std::ssize(fade_))
        retire(std::exchange(voice_, std::move(coming_)));
      if (time_ % tick_frames == 0) end_tick(time_ / tick_frames - 1);
    }
  }

  void reset() {
    if (coming_) retire(std::exchange(voice_, std::move(coming_)));
    std::fill_n(frames_.data(), frames_.size(), Real{});
    std::fill_n(voice_->tails.data(), voice_->tails.size(), Real{});
    for (Stage<Real>& stage : stages_) stage.clear();
    for (StageResponse<Real>& stage : voice_->stages) stage.clear();
  }

  void set_response(const View<const Real>& response) {
    if (checked_taps(response, channels_) > longest_) {
      fail(ErrorCode::invalid_argument,
           "a response of {} taps is longer than the {} that the convolver was made for; "
           "give it the option 'longest'",
           response.shape()[0], longest_);
    }
    delete waiting_.exchange(new Voice<Real>(layouts_, response, channels_), std::memory_order_acq_rel);
    free_retired();
  }

 private:
  /// Where a channel's next frame goes.
  Real* present(Index channel) { return &frames_[(2 * channel + 1) * tick_frames + time_ % tick_frames]; }

  void sound(Index channel, Index count, const Line<Real>& output) {
    Real heard[tick_frames];
    voice_->sound(channel, present(channel), time_ % tick_frames, count, heard);
    if (coming_ && time_ + count > fade_start_) {
      Real other[tick_frames];
      coming_->sound(channel, present(channel), time_ % tick_frames, count, other);
      for (Index i = std::max<Index>(fade_start_ - time_, 0); i < count; ++i) {
        const Index faded = time_ + i - fade_start_;
        heard[i] = faded < std::ssize(fade_) ? heard[i] + fade_[faded] * (other[i] - heard[i]) : other[i];
      }
    }
    copy_line(Line<Real>{heard, 1}, output, count);
  }

  void end_tick(Index tick) {
    for (Index channel = 0; channel < channels_; ++channel) {
      const Real* ended = present(channel);
      for (Stage<Real>& stage : stages_) stage.take(tick, channel, ended);
      std::copy_n(ended, tick_frames, present(channel) - tick_frames);
      for (Voice<Real>* voice : {voice_.get(), coming_.get()}) {
        if (voice == nullptr) continue;
        Real* tail = &voice->tails[channel * tick_frames];
        std::fill_n(tail, tick_frames, Real{});
        for (std::size_t i = 0; i < stages_.size(); ++i)
          stages_[i].work(tick, channel, voice->stages[i], tail);
      }
    }
  }

  /// Freeing may lock, so it is left to the thread of `set_response`.
  void retire(std::unique_ptr<Voice<Real>> voice) {
    Voice<Real>* retired = voice.release();
    retired->next_retired = retired_.load();
    while (!retired_.compare_exchange_weak(retired->next_retired, retired)) {
    }
  }

  void free_retired() {
    for (Voice<Real>* voice = retired_.exchange(nullptr); voice != nullptr;)
      delete std::exchange(voice, voice->next_retired);
  }

  Index channels_;
  Index longest_;
  std::vector<StageLayout> layouts_;
  std::vector<Stage<Real>> stages_;
  /// The last tick and the present one: (channels, 2, tick_frames).
  AlignedArray<Real> frames_;
  /// The frames so far.
  Index time_ = 0;
  /// The coming voice's share of each frame of a fade.
  std::vector<Real> fade_;
  Index fade_start_ = 0;

  // A voice is waiting, then coming, then the one that is heard, and then retired.
  std::atomic<Voice<Real>*> waiting_{nullptr};
  std::unique_ptr<Voice<Real>> coming_;
  std::unique_ptr<Voice<Real>> voice_;
  std::atomic<Voice<Real>*> retired_{nullptr};
};

template <class Real>
Convolver<Real>::Convolver(const View<const Real>& response, const ConvolverOptions& options)
    : state_(std::make_unique<State>(response, options)) {}
template <class Real>
Convolver<Real>::Convolver(Convolver&&) noexcept = default;
template <class Real>
Convolver<Real>& Convolver<Real>::operator=(Convolver&&) noexcept = default;
template <class Real>
Convolver<Real>::~Convolver() = default;

template <class Real>
void Convolver<Real>::process(const View<const Real>& input, const View<Real>& output) {
  check_channels(input, 1, state_->channels(), "an input");
  check_channels(output, 1, state_->channels(), "an output");
  if (input.shape()[0] != output.shape()[0])
    fail(ErrorCode::invalid_argument, "the input has {} frames, and the output {}", input.shape()[0],
         output.shape()[0]);
  state_->process(
      input.shape()[0], [&](Index channel) { return line_of(input, channel); },
      [&](Index channel) { return line_of(output, channel); });
}

template <class Real>
void Convolver<Real>::process(const Real* const* input, Real* const* output, std::int64_t frames) {
  state_->process(
      frames,
      [&](Index channel) {
        return Line<const Real>{input[channel], 1};
      },
      [&](Index channel) {
        return Line<Real>{output[channel], 1};
      });
}

template <class Real>
void Convolver<Real>::reset() {
  state_->reset();
}

template <class Real>
void Convolver<Real>::set_response(const View<const Real>& response) {
  state_->set_response(response);
}

template <class Real>
std::int64_t Convolver<Real>::warm_up() const {
  return state_->warm_up();
}

template class Convolver<float>;
template class Convolver<double>;

}  // namespace argand::signal
