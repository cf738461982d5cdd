#include "cli/signal/series.hpp"

#include <cmath>
#include <filesystem>

#include "base/text.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::cli {
namespace {

using signal::Scaling;

/// A zoom has about as many points as a plot has pixels, and bins beyond its view, which tell a peak from a
/// flank.
constexpr double zoomed_points = 1000;
constexpr Index spare_bins = 8;

/// The numbers of the lowest and the highest bin.
std::pair<Index, Index> bin_range(Index length, bool is_complex) {
  return is_complex ? std::pair(-(length / 2), (length - 1) / 2) : std::pair<Index, Index>(0, length / 2);
}

io::Axis frequencies_in_view(const Arguments& arguments, const Series& series, const Cutting& cutting) {
  const auto [first, last] = bin_range(series.options.segments.length, cutting.is_complex);
  const auto frequency_of = [&](Index bin) {
    return static_cast<double>(bin) * series.options.rate /
           static_cast<double>(series.options.segments.length);
  };
  io::Axis shown{fmt::format("frequency ({})", series.frequency_unit),
                 frequency_of(cutting.is_logarithmic ? 1 : first), frequency_of(last),
                 cutting.is_logarithmic};
  if (const std::optional<Interval::Value> range = arguments[frequencies_option]) {
    shown.lowest = std::max(shown.lowest, range->lowest);
    shown.highest = std::min(shown.highest, range->highest);
  }
  if (!(shown.lowest < shown.highest)) {
    wrong_usage("that leaves no frequencies to show: the spectrum spans {:g} to {:g} {}", frequency_of(first),
                frequency_of(last), series.frequency_unit);
  }
  return shown;
}

signal::Zoom zoom_for(const Series& series, bool is_complex) {
  const auto [lowest, highest] = bin_range(series.options.segments.length, is_complex);
  const Index first =
      std::max(static_cast<Index>(std::floor(series.shown.lowest / series.step())) - spare_bins, lowest);
  const Index last =
      std::min(static_cast<Index>(std::ceil(series.shown.highest / series.step())) + spare_bins, highest);
  const double in_view = std::max((series.shown.highest - series.shown.lowest) / series.step(), 1.0);
  return {first, last - first + 1, static_cast<Index>(std::ceil(zoomed_points / in_view))};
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
  return Parameters{overlap_option,   detrend_option,     frequencies_option, rate_option,
                    precision_option, device_parameter(), threads_option} +
         series_reading_parameters();
}

void require_series(io::Input& input) {
  input.take_row_as_series();
  if (input.header().medium == io::Medium::picture || input.shape().empty() || input.shape().size() > 2) {
    fail(ErrorCode::unsupported, "{} is {} of shape {}, and no sound or series of (frames[, channels])",
         input.name(), input.header().medium == io::Medium::picture ? "a picture" : "an array",
         to_string(input.shape()));
  }
  if (input.shape()[0] < 2)
    fail(ErrorCode::unsupported, "{} has a single frame, and a series needs two or more", input.name());
}

io::Input open_series(const Arguments& arguments, const io::ReadOptions& options, const std::string& path) {
  io::Input input = open_input(arguments, options, path);
  require_series(input);
  return input;
}

void require_real(const io::Input& input, std::string_view user) {
  if (input.header().is_complex())
    fail(ErrorCode::unsupported, "{} is complex, and {} takes real numbers", input.name(), user);
}

void require_one_rate(const io::Input& first, const io::Input& second) {
  if (!rates_differ(first.header().rate, second.header().rate)) return;
  fail(ErrorCode::unsupported, "{} has a rate of {} and {} of {}; 'argand resample' changes one",
       first.name(), first.header().rate, second.name(), second.header().rate);
}

double rate_or_one(const Arguments& arguments, const io::Input& input) {
  if (input.header().rate > 0) return input.header().rate;
  note(arguments, fmt::format("the input has no rate, so frequencies are in cycles per sample; {} gives it",
                              rate_option.name));
  return 1;
}

std::string frequency_unit_of(const io::Meaning& input) {
  return input.rate > 0 ? input.frequency_unit() : "cycles/sample";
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

std::optional<double> share_to_resolve(const Arguments& arguments, const io::Meaning& input,
                                       bool is_complex) {
  const std::optional<Interval::Value> range = arguments[frequencies_option];
  if (!range || arguments.has(segment_option) || arguments.has(overlap_option)) return std::nullopt;
  const double rate = input.rate > 0 ? input.rate : 1;
  const double share =
      std::min(range->highest / rate, 0.5) - std::max(range->lowest / rate, is_complex ? -0.5 : 0);
  return share > 0 ? std::optional(share) : std::nullopt;
}

std::string title_of(const Arguments& arguments, std::string_view kind) {
  const std::string path = arguments[input_option];
  return fmt::format("{} of {}", kind, path == "-" ? "standard input" : utf8_of(path_named(path).filename()));
}

io::Axis time_axis(const io::Meaning& input, double first, Index count) {
  const double rate = input.rate > 0 ? input.rate : 1;
  const double start = input.start.value_or(0);
  const double from = start + first / rate;
  const double span = static_cast<double>(count) / rate;
  if (input.rate == 0) return {"time (samples)", from, from + span};
  if (input.axis.unit != "s") return {input.axis.label(), from, from + span};
  using Unit = std::pair<const char*, double>;
  const auto [name, seconds] = span > 864000  ? Unit{"days", 86400}
                               : span > 14400 ? Unit{"h", 3600}
                               : span > 600   ? Unit{"min", 60}
                               : span > 0.1   ? Unit{"s", 1}
                               : span > 1e-4  ? Unit{"ms", 1e-3}
                                              : Unit{"µs", 1e-6};
  if (std::abs(start) > 100 * span)
    return {fmt::format("time after {:.15g} s ({})", start, name), (from - start) / seconds,
            (from - start + span) / seconds};
  return {fmt::format("time ({})", name), from / seconds, (from + span) / seconds};
}

std::string grouped(const std::string& unit) {
  return unit.find_first_of("/ ^*") == std::string::npos ? unit : "(" + unit + ")";
}

std::string decibels_label(std::string_view quantity, const std::string& unit) {
  std::string decibels = fmt::format("dB{}{}", unit.empty() ? "" : unit[0] == '1' ? " re " : " re 1 ", unit);
  return quantity.empty() ? decibels : fmt::format("{} ({})", quantity, decibels);
}

std::vector<double> in_decibels(std::vector<double> amplitudes) {
  for (double& value : amplitudes) value = 20 * std::log10(value);
  return amplitudes;
}

Series::Series(const Arguments& arguments, const io::Input& input, const Cutting& cutting)
    : has_rate(input.header().rate > 0),
      axis(has_rate ? input.header().axis : io::Column{"time", "sample"}),
      frequency_unit(frequency_unit_of(input.header())),
      options{
          .segments = {.length = arguments.has(segment_option) ? *arguments[segment_option] : cutting.segment,
                       .overlap = arguments[overlap_option],
                       .window = arguments[window_option]},
          .rate = has_rate ? input.header().rate : 1,
          .scaling = cutting.scaling,
          .detrend = arguments[detrend_option],
          .centered = true},
      hop(signal::hop_of(options.segments)),
      segments(signal::spectrogram_shape<float>({cutting.frames}, options.segments)[0]),
      channels(channels_of(input)),
      shown(frequencies_in_view(arguments, *this, cutting)) {
  signal::window(options.segments.window, 1);  // Wrong options fail before the work.
  rate_or_one(arguments, input);
  if (!cutting.zooms) {
    frequencies = cutting.is_complex ? signal::frequencies<std::complex<float>>(options)
                                     : signal::frequencies<float>(options);
    return;
  }
  zoom = zoom_for(*this, cutting.is_complex);
  for (Index point = 0; point < zoom->points(); ++point)
    frequencies.push_back(zoom->place_of(point) * step());
}

std::string_view Series::quantity() const {
  return options.scaling == Scaling::density ? "power density" : name_in(scaling_names, options.scaling);
}

std::string Series::unit(Index channel) const {
  const std::string& own = channels[channel].unit;
  std::string square = own.empty() ? "" : grouped(own) + "²";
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

io::Titles Series::titles(const Arguments& arguments, std::string_view kind) const {
  return {title_of(arguments, kind), fmt::format("{} segment{} of {} frames, {} window, bins {:.4g} {} apart",
                                                 segments, segments == 1 ? "" : "s", options.segments.length,
                                                 options.segments.window, step(), frequency_unit)};
}

Json Series::describe_segments(const Device& device) const {
  Json json;
  json.add("device", device.name()).add("rate", has_rate ? options.rate : NAN);
  json.add("frequency_unit", frequency_unit).add("window", options.segments.window);
  json.add("segment", options.segments.length)
      .add("overlap", options.segments.length - hop)
      .add("segments", segments);
  json.add("first_frequency", frequencies[0]).add("frequency_step", step());
  return json;
}

bool Series::share_unit() const {
  return std::ranges::all_of(channels, [&](const io::Column& one) { return one.unit == channels[0].unit; });
}

Json Series::describe(const Device& device) const {
  Json json = describe_segments(device);
  json.add("scaling", name_in(scaling_names, options.scaling)).add("unit", share_unit() ? unit(0) : "");
  return json;
}

}  // namespace argand::cli
