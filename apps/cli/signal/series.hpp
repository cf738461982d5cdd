// What `spectrum` and `spectrogram` share: how a sound or a series is cut up, and the words for its results.
#pragma once

#include "cli/shell/files.hpp"
#include "io/plot/axis.hpp"

namespace argand::cli {

/// `options`, those of the segments and of the frequency axis, and those of reading.
std::vector<Option> with_series_options(std::vector<Option> options);

Option window_option(std::string_view by_default);

class Series {
 public:
  /// `length` and `scaling` are the defaults. Throws `Error` unless the input is (frames[, channels]).
  Series(const Arguments& arguments, const io::Input& input, Index length, signal::Scaling scaling);

  /// "amplitude" or "power density".
  [[nodiscard]] std::string_view quantity() const;
  /// Of a channel's results: "V", "FS²/Hz", or none.
  [[nodiscard]] std::string unit(Index channel) const;
  /// The one that all channels have, or none.
  [[nodiscard]] std::string common_unit() const;
  [[nodiscard]] const char* frequency_unit() const { return has_rate ? "Hz" : "cycles/sample"; }

  [[nodiscard]] io::Axis frequency_axis(const Arguments& arguments) const;
  [[nodiscard]] io::Titles titles(const Arguments& arguments, std::string_view kind) const;
  /// The fields that both subcommands have.
  [[nodiscard]] Json describe(const Device& device) const;

  bool has_rate;
  signal::SpectrumOptions options;
  Index hop;
  Index segments;
  /// They rise.
  std::vector<double> frequencies;
  /// Each has a name.
  std::vector<io::Column> channels;
};

}  // namespace argand::cli
