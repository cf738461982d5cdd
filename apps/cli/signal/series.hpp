// What `spectrum` and `spectrogram` share: how a sound or a series is cut up, and the words for its results.
#pragma once

#include "cli/signal/streams.hpp"
#include "io/plot/axis.hpp"
#include "json/json.hpp"

namespace argand::cli {

inline constexpr Named<signal::Scaling> scaling_names[]{{"density", signal::Scaling::density},
                                                        {"power", signal::Scaling::power},
                                                        {"amplitude", signal::Scaling::amplitude}};
inline constexpr Named<bool> detrend_names[]{{"mean", true}, {"none", false}};

/// Each subcommand has a default of its own.
using ScalingOption = Defaulted<Choice<signal::Scaling>>;
constexpr ScalingOption scaling_option(signal::Scaling by_default, std::string_view help) {
  return {{"--scaling", "S", help}, by_default, {scaling_names}};
}

extern const Defaulted<Text> window_option;
inline constexpr Option<WholeNumber> segment_option{{"--segment", "N", ""}, {.lowest = 2}};
inline constexpr Option<WholeNumber> overlap_option{
    {"--overlap", "N", "The frames that segments share (default: half)"}, {.lowest = 0}};
inline constexpr Defaulted<Choice<bool>> detrend_option{
    {"--detrend", "{choices}", "What each segment loses first (default: {default})"}, true, {detrend_names}};
inline constexpr Option<Interval> frequencies_option{
    {"--frequencies", "LO,HI", "The part of the spectrum to show"}, {.must_rise = true}};
inline constexpr Flag log_frequency_option{"--log-frequency", "Plot frequency on a logarithmic axis"};

/// `window_option`, with these words for its default.
Parameter window_parameter(std::string_view by_default);

/// The parameters that end the lists of both subcommands.
Parameters series_parameters();

class Series {
 public:
  /// `length` is the default of a segment. Throws `Error` unless the input is (frames[, channels]).
  Series(const Arguments& arguments, const io::Input& input, Index length, const ScalingOption& scaling);

  /// "amplitude" or "power density".
  [[nodiscard]] std::string_view quantity() const;
  /// Of a channel's results: "V", "FS²/Hz", or none.
  [[nodiscard]] std::string unit(Index channel) const;
  /// The one that all channels have, or none.
  [[nodiscard]] std::string common_unit() const;

  [[nodiscard]] io::Axis frequency_axis(const Arguments& arguments) const;
  [[nodiscard]] io::Titles titles(const Arguments& arguments, std::string_view kind) const;
  /// The fields that both subcommands have.
  [[nodiscard]] Json describe(const Device& device) const;

  bool has_rate;
  io::Column axis;
  /// "Hz", "cycles/year" or "cycles/sample".
  std::string frequency_unit;
  signal::SpectrumOptions options;
  Index hop;
  Index segments;
  /// They rise.
  std::vector<double> frequencies;
  /// Each has a name.
  std::vector<io::Column> channels;
};

}  // namespace argand::cli
