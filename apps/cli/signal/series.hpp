// What the subcommands for sounds and series share: how one is cut up, and the words for its results.
#pragma once

#include "cli/signal/streams.hpp"
#include "io/plot/axis.hpp"
#include "json/json.hpp"
#include "signal/spectra/zoom.hpp"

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

/// The parameters that end the list of a subcommand that cuts a series into segments.
Parameters series_parameters();

/// Makes a series of a single row. Throws `Error` unless the input then is (frames[, channels]).
void require_series(io::Input& input);
io::Input open_series(const Arguments& arguments, const io::ReadOptions& options, const std::string& path);

/// `user` is what needs real numbers.
void require_real(const io::Input& input, std::string_view user);
void require_one_rate(const io::Input& first, const io::Input& second);

/// With a note if the input has none.
double rate_or_one(const Arguments& arguments, const io::Input& input);

/// "Hz", "cycles/year" or "cycles/sample".
std::string frequency_unit_of(const io::Meaning& input);

/// Each has a name.
std::vector<io::Column> channels_of(const io::Input& input);

/// The width of `--frequencies` as a share of the rate. There is none if the user has chosen the segments.
std::optional<double> share_to_resolve(const Arguments& arguments, const io::Meaning& input, bool is_complex);

/// "Spectrum of hum.wav".
std::string title_of(const Arguments& arguments, std::string_view kind);

/// For `count` frames from frame `first` on. Long recordings count in minutes or hours.
io::Axis time_axis(const io::Meaning& input, double first, Index count);

/// A unit that can be squared or divided by: "V", or "(m/s)".
std::string grouped(const std::string& unit);

/// "gain (dB re 1 V)", or without a quantity "dB re 1 V".
std::string decibels_label(std::string_view quantity, const std::string& unit);

/// 20 log10 of each.
std::vector<double> in_decibels(std::vector<double> amplitudes);

/// What a subcommand decides about a `Series`.
struct Cutting {
  Index frames;
  /// The default.
  Index segment;
  bool is_complex;
  bool is_logarithmic;
  signal::Scaling scaling = signal::Scaling::density;
  /// Whether only the frequencies in view are computed.
  bool zooms = false;
};

class Series {
 public:
  Series(const Arguments& arguments, const io::Input& input, const Cutting& cutting);

  /// "amplitude" or "power density".
  [[nodiscard]] std::string_view quantity() const;
  /// Of a channel's results: "V", "FS²/Hz", or none.
  [[nodiscard]] std::string unit(Index channel) const;
  /// Whether all channels have the same.
  [[nodiscard]] bool share_unit() const;

  /// From one bin to the next.
  [[nodiscard]] double step() const { return options.rate / static_cast<double>(options.segments.length); }

  [[nodiscard]] io::Titles titles(const Arguments& arguments, std::string_view kind) const;
  /// The fields that say how it was cut, and then also those for the scaling.
  [[nodiscard]] Json describe_segments(const Device& device) const;
  [[nodiscard]] Json describe(const Device& device) const;

  bool has_rate;
  io::Column axis;
  std::string frequency_unit;
  signal::SpectrumOptions options;
  Index hop;
  Index segments;
  std::vector<io::Column> channels;
  /// The frequencies in view.
  io::Axis shown{};
  std::optional<signal::Zoom> zoom;
  /// Of all bins, or of the zoom's points. They rise.
  std::vector<double> frequencies;
};

}  // namespace argand::cli
