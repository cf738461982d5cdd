#include "cli/signal/series.hpp"

#include <cmath>
#include <filesystem>

#include "cli/shell/console.hpp"
#include "io/image/packed.hpp"
#include "signal/segments.hpp"

namespace argand::cli {
namespace {

using signal::Scaling;

/// In the order of `Scaling`.
const std::vector<std::string_view> scaling_names{"density", "power", "amplitude"};

signal::SpectrumOptions options_for(const Arguments& arguments, const io::Input& input, Index length,
                                    Scaling scaling) {
  if (input.header().medium == io::Medium::picture || input.shape().empty() || input.shape().size() > 2) {
    fail(ErrorCode::unsupported, "{} is {} of shape {}, and no sound or series of (frames[, channels])",
         input.name(), input.header().medium == io::Medium::picture ? "a picture" : "an array",
         to_string(input.shape()));
  }
  if (input.shape()[0] < 2) {
    fail(ErrorCode::unsupported,
         "{} has a single frame; a series runs down a table, or along an array's first axis", input.name());
  }
  return {.segments = {.length = arguments.has("--segment") ? *arguments.integer("--segment", 2) : length,
                       .overlap = arguments.integer("--overlap", 0),
                       .window = arguments.text("--window").value_or("hann")},
          .rate = input.header().rate > 0 ? input.header().rate : 1,
          .scaling = static_cast<Scaling>(
              arguments.choice("--scaling", scaling_names).value_or(static_cast<std::size_t>(scaling))),
          .detrend = arguments.choice("--detrend", {"mean", "none"}).value_or(0) == 0,
          .centered = true};
}

std::vector<io::Column> channels_of(const io::Input& input) {
  std::vector<io::Column> channels = input.header().columns;
  channels.resize(input.shape().size() == 2 ? input.shape()[1] : 1);
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (channels[i].name.empty()) channels[i].name = fmt::format("channel {}", i + 1);
    if (input.header().medium == io::Medium::sound) channels[i].unit = "FS";
  }
  return channels;
}

}  // namespace

std::vector<Option> with_series_options(std::vector<Option> options) {
  options.insert(options.end(), {{"--overlap", "N", "The frames that segments share (default: half)"},
                                 {"--detrend", "mean|none", "What each segment loses first (default: mean)"},
                                 {"--frequencies", "LO,HI", "The part of the spectrum to show"},
                                 {"--log-frequency", "", "Plot frequency on a logarithmic axis"},
                                 rate_option(),
                                 precision_option(),
                                 device_option(),
                                 threads_option()});
  return with_reading_options(std::move(options));
}

Option window_option(std::string_view by_default) {
  return {"--window", "W",
          fmt::format("hann, hamming, blackman, blackmanharris, nuttall, flattop, bartlett, boxcar, "
                      "tukey:ALPHA or kaiser:BETA (default: {})",
                      by_default)};
}

Series::Series(const Arguments& arguments, const io::Input& input, Index length, Scaling scaling)
    : has_rate(input.header().rate > 0),
      options(options_for(arguments, input, length, scaling)),
      hop(signal::hop_of(options.segments)),
      segments(signal::spectrogram_shape<float>(input.shape(), options.segments)[0]),
      frequencies(input.header().is_complex() ? signal::frequencies<std::complex<float>>(options)
                                              : signal::frequencies<float>(options)),
      channels(channels_of(input)) {
  static_cast<void>(frequency_axis(arguments));  // Wrong options fail before the work.
  signal::window(options.segments.window, 1);
  if (!has_rate)
    note(arguments, "the input has no rate, so frequencies are in cycles per sample; --rate gives it");
}

std::string_view Series::quantity() const {
  return options.scaling == Scaling::density ? "power density"
                                             : scaling_names[static_cast<int>(options.scaling)];
}

std::string Series::unit(Index channel) const {
  const std::string& own = channels[channel].unit;
  if (options.scaling == Scaling::amplitude) return own;
  const bool is_compound = own.find_first_of("/ ^*") != std::string::npos;
  std::string square = own.empty() ? "" : is_compound ? "(" + own + ")²" : own + "²";
  if (options.scaling == Scaling::power) return square;
  return (own.empty() ? "1" : square) + (has_rate ? "/Hz" : "/(cycle/sample)");
}

std::string Series::common_unit() const {
  const auto is_same = [&](const io::Column& channel) { return channel.unit == channels[0].unit; };
  return std::ranges::all_of(channels, is_same) ? unit(0) : "";
}

io::Axis Series::frequency_axis(const Arguments& arguments) const {
  io::Axis axis{fmt::format("frequency ({})", frequency_unit()), frequencies.front(), frequencies.back(),
                arguments.has("--log-frequency")};
  if (axis.logarithmic) axis.lowest = options.rate / static_cast<double>(options.segments.length);
  if (const std::optional<std::string> text = arguments.text("--frequencies")) {
    const std::optional<pack::Range> range = io::parse_range(*text);
    if (!range || !(range->lowest < range->highest))
      wrong_usage("--frequencies takes two rising numbers with ',' between them, not '{}'", *text);
    axis.lowest = std::max(axis.lowest, range->lowest);
    axis.highest = std::min(axis.highest, range->highest);
  }
  if (!(axis.lowest < axis.highest)) {
    wrong_usage("that leaves no frequencies to show: the spectrum spans {:g} to {:g} {}", frequencies.front(),
                frequencies.back(), frequency_unit());
  }
  return axis;
}

io::Titles Series::titles(const Arguments& arguments, std::string_view kind) const {
  const std::filesystem::path path = arguments.text("IN").value_or("-");
  return {fmt::format("{} of {}", kind, path == "-" ? "standard input" : path.filename().string()),
          fmt::format("{} segment{} of {} frames, {} window, bins {:.4g} {} apart", segments,
                      segments == 1 ? "" : "s", options.segments.length, options.segments.window,
                      frequencies[1] - frequencies[0], frequency_unit())};
}

Json Series::describe(const Device& device) const {
  Json json;
  json.add("device", device.name())
      .add("rate", has_rate ? options.rate : NAN)
      .add("window", options.segments.window);
  json.add("segment", options.segments.length)
      .add("overlap", options.segments.length - hop)
      .add("segments", segments);
  json.add("scaling", std::string(scaling_names[static_cast<int>(options.scaling)]))
      .add("unit", common_unit());
  json.add("first_frequency", frequencies[0])
      .add("frequency_step", options.rate / static_cast<double>(options.segments.length));
  return json;
}

}  // namespace argand::cli
