#include "cli/signal/series.hpp"

#include <cmath>
#include <filesystem>

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "signal/segments.hpp"

namespace argand::cli {
namespace {

using signal::Scaling;

signal::SpectrumOptions options_for(const Arguments& arguments, const io::Input& input, Index length,
                                    const ScalingOption& scaling) {
  if (input.header().medium == io::Medium::picture || input.shape().empty() || input.shape().size() > 2) {
    fail(ErrorCode::unsupported, "{} is {} of shape {}, and no sound or series of (frames[, channels])",
         input.name(), input.header().medium == io::Medium::picture ? "a picture" : "an array",
         to_string(input.shape()));
  }
  if (input.shape()[0] < 2) {
    fail(ErrorCode::unsupported, "{} has a single frame, and a spectrum needs two or more", input.name());
  }
  return {.segments = {.length = arguments.has(segment_option) ? *arguments[segment_option] : length,
                       .overlap = arguments[overlap_option],
                       .window = arguments[window_option]},
          .rate = input.header().rate > 0 ? input.header().rate : 1,
          .scaling = arguments[scaling],
          .detrend = arguments[detrend_option],
          .centered = true};
}

std::vector<io::Column> channels_of(const io::Input& input) {
  std::vector<io::Column> channels = input.header().columns;
  channels.resize(input.shape().size() == 2 ? input.shape()[1] : 1);
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (channels[i].name.empty()) channels[i].name = fmt::format("channel {}", i + 1);
    if (input.header().medium == io::Medium::sound && !input.header().is_stored) channels[i].unit = "FS";
  }
  return channels;
}

}  // namespace

const Defaulted<Text> window_option{{"--window", "W", ""}, "hann"};

Parameter window_parameter(std::string_view by_default) {
  return worded(window_option,
                fmt::format("hann, hamming, blackman, blackmanharris, nuttall, flattop, bartlett, boxcar, "
                            "tukey:ALPHA or kaiser:BETA (default: {})",
                            by_default));
}

Parameters series_parameters() {
  return Parameters{overlap_option, detrend_option,   frequencies_option, log_frequency_option,
                    rate_option,    precision_option, device_parameter(), threads_option} +
         series_reading_parameters();
}

Series::Series(const Arguments& arguments, const io::Input& input, Index length, const ScalingOption& scaling)
    : has_rate(input.header().rate > 0),
      axis(has_rate ? input.header().axis : io::Column{"time", "sample"}),
      frequency_unit(has_rate ? input.header().frequency_unit() : "cycles/sample"),
      options(options_for(arguments, input, length, scaling)),
      hop(signal::hop_of(options.segments)),
      segments(signal::spectrogram_shape<float>(input.shape(), options.segments)[0]),
      frequencies(input.header().is_complex() ? signal::frequencies<std::complex<float>>(options)
                                              : signal::frequencies<float>(options)),
      channels(channels_of(input)) {
  static_cast<void>(frequency_axis(arguments));  // Wrong options fail before the work.
  signal::window(options.segments.window, 1);
  if (!has_rate)
    note(arguments, fmt::format("the input has no rate, so frequencies are in cycles per sample; {} gives it",
                                rate_option.name));
}

std::string_view Series::quantity() const {
  return options.scaling == Scaling::density ? "power density" : name_in(scaling_names, options.scaling);
}

std::string Series::unit(Index channel) const {
  const std::string& own = channels[channel].unit;

  const bool is_compound = own.find_first_of("/ ^*") != std::string::npos;
  std::string square = own.empty() ? "" : is_compound ? "(" + own + ")²" : own + "²";
  switch (options.scaling) {
    case Scaling::amplitude:
      return own;
    case Scaling::power:
      return square;
    case Scaling::density:
      return (own.empty() ? "1" : square) + (axis.unit == "s" ? "/Hz" : "/(cycle/" + axis.unit + ")");
  }
  __builtin_unreachable();
}

std::string Series::common_unit() const {
  for (const io::Column& channel : channels) {
    if (channel.unit != channels[0].unit) return "";
  }
  return unit(0);
}

io::Axis Series::frequency_axis(const Arguments& arguments) const {
  io::Axis shown{fmt::format("frequency ({})", frequency_unit), frequencies.front(), frequencies.back(),
                 arguments[log_frequency_option]};
  if (shown.logarithmic) shown.lowest = options.rate / static_cast<double>(options.segments.length);
  if (const std::optional<Interval::Value> range = arguments[frequencies_option]) {
    shown.lowest = std::max(shown.lowest, range->lowest);
    shown.highest = std::min(shown.highest, range->highest);
  }
  if (!(shown.lowest < shown.highest)) {
    wrong_usage("that leaves no frequencies to show: the spectrum spans {:g} to {:g} {}", frequencies.front(),
                frequencies.back(), frequency_unit);
  }
  return shown;
}

io::Titles Series::titles(const Arguments& arguments, std::string_view kind) const {
  const std::filesystem::path path = arguments[input_option];
  return {fmt::format("{} of {}", kind, path == "-" ? "standard input" : path.filename().string()),
          fmt::format("{} segment{} of {} frames, {} window, bins {:.4g} {} apart", segments,
                      segments == 1 ? "" : "s", options.segments.length, options.segments.window,
                      frequencies[1] - frequencies[0], frequency_unit)};
}

Json Series::describe(const Device& device) const {
  Json json;
  json.add("device", device.name())
      .add("rate", has_rate ? options.rate : NAN)
      .add("frequency_unit", frequency_unit)
      .add("window", options.segments.window);
  json.add("segment", options.segments.length)
      .add("overlap", options.segments.length - hop)
      .add("segments", segments);
  json.add("scaling", name_in(scaling_names, options.scaling)).add("unit", common_unit());
  json.add("first_frequency", frequencies[0])
      .add("frequency_step", options.rate / static_cast<double>(options.segments.length));
  return json;
}

}  // namespace argand::cli
