// argand spectrum: Welch's spectrum of a sound or a series, with its peaks, or the spectrum of a picture.
#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/signal/picture_spectrum.hpp"
#include "cli/signal/series.hpp"
#include "io/plot/line_plot.hpp"
#include "signal/peaks.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

/// A short series is one segment, for the finest bins. A long one has many, whose mean steadies the noise.
constexpr Index longest_whole = 32768;
constexpr Index usual_segment = 8192;

/// The most decades of amplitude on a plot: what f32 resolves.
constexpr double most_decades = 7;

struct Channel {
  std::vector<double> values;
  std::vector<signal::Peak> peaks;
};

std::vector<Channel> analyse(const Arguments& arguments, const Device& device, io::Input& input,
                             const Series& series) {
  std::vector<double> values;
  with_sample_type(arguments, input.header(), input.header().is_complex(), [&]<class T>(T) {
    values = signal::welch<T>(device, source_of<T>(arguments, input), series.options);
  });
  show_progress(arguments, "", 1);
  std::vector<Channel> channels(series.channels.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isfinite(values[i]))
      fail(ErrorCode::unsupported,
           "the power is too large for its precision; give --precision f64, or scale the input");
    channels[i % channels.size()].values.push_back(values[i]);
  }
  const io::Axis shown = series.frequency_axis(arguments);
  for (Channel& channel : channels) {
    channel.peaks = signal::find_peaks(series.frequencies, channel.values, series.options,
                                       {.most = arguments.integer("--peaks", 0).value_or(5),
                                        .segments = series.segments,
                                        .lowest = shown.lowest,
                                        .highest = shown.highest});
  }
  return channels;
}

/// With a hundredth of a bin's precision.
std::string frequency_text(const Series& series, double frequency) {
  const double step = series.frequencies[1] - series.frequencies[0];
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(step))));
  if (decimals > 8) return fmt::format("{:.6g} {}", frequency, series.frequency_unit());
  return fmt::format("{:.{}f} {}", frequency, decimals, series.frequency_unit());
}

/// The frequency, and a column for each channel.
io::Dataset table_of(const Series& series, const std::vector<Channel>& channels) {
  io::Dataset table = io::Dataset::of<double>({std::ssize(series.frequencies), 1 + std::ssize(channels)});
  table.columns.push_back({"frequency", series.frequency_unit()});
  for (Index i = 0; i < std::ssize(channels); ++i) {
    const std::string owner = channels.size() > 1 ? " of " + series.channels[i].name : "";
    table.columns.push_back({std::string(series.quantity()) + owner, series.unit(i)});
  }
  auto cell = table.span<double>().begin();
  for (std::size_t bin = 0; bin < series.frequencies.size(); ++bin) {
    *cell++ = series.frequencies[bin];
    for (const Channel& channel : channels) *cell++ = channel.values[bin];
  }
  return table;
}

/// It has room above the highest peak for its text, and leaves out the deepest few dips.
io::Axis value_axis(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels) {
  const io::Axis across = series.frequency_axis(arguments);
  std::vector<double> shown{0};
  for (const Channel& channel : channels) {
    for (const signal::Peak& peak : channel.peaks) shown.push_back(peak.value);
    for (std::size_t bin = 0; bin < channel.values.size(); ++bin) {
      if (std::abs(across.share_of(series.frequencies[bin]) - 0.5) <= 0.5)
        shown.push_back(channel.values[bin]);
    }
  }
  std::ranges::sort(shown);
  const double top = shown.back() > 1e-280 ? shown.back() : 1;
  const std::string label = io::Column{std::string(series.quantity()), series.common_unit()}.label();
  if (arguments.has("--linear")) return {label, 0, 1.1 * top};
  const double deepest =
      series.options.scaling == signal::Scaling::amplitude ? most_decades : 2 * most_decades;
  const double decades = std::clamp(std::log10(top / shown[shown.size() / 100]), 1.0, deepest);
  return {label, top * std::pow(10, -1.03 * decades), top * std::pow(10, 0.1 * decades), true};
}

void plot(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels,
          io::Output& output) {
  io::LinePlot lines{series.titles(arguments, "Spectrum"),
                     series.frequency_axis(arguments),
                     value_axis(arguments, series, channels),
                     series.frequencies,
                     {}};
  for (Index i = 0; i < std::ssize(channels); ++i) {
    const io::Column legend{series.channels[i].name, series.common_unit().empty() ? series.unit(i) : ""};
    lines.curves.push_back({legend.label(), channels[i].values, {}});
    for (const auto [frequency, value] : channels[i].peaks) {
      lines.curves.back().marks.push_back({frequency, value, frequency_text(series, frequency)});
    }
  }
  lines.write(output);
}

void report(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels,
            Json json) {
  std::vector<Json> peaks;
  std::vector<std::string> lines;
  for (Index i = 0; i < std::ssize(channels); ++i) {
    lines.push_back(fmt::format(
        "{} of {}{}", channels[i].peaks.empty() ? "No peaks in the spectrum" : "The strongest peaks",
        series.channels[i].name,
        channels[i].peaks.empty() ? "." : fmt::format(", with their {}:", series.quantity())));
    for (const auto [frequency, value] : channels[i].peaks) {
      peaks.emplace_back().add("channel", i + 1).add("frequency", frequency).add("value", value);
      lines.push_back(fmt::format("  {:>14}  {:#.4g}{}{}", frequency_text(series, frequency), value,
                                  series.unit(i).empty() ? "" : " ", series.unit(i)));
    }
  }
  if (arguments.has("--json")) return print(json.add("peaks", std::move(peaks)).text());
  if (const std::optional<std::string> path = arguments.text("--output")) {
    summarize(arguments, json,
              fmt::format("{}: {}, {}", *path, series.quantity(), series.titles(arguments, "").subtitle));
  }
  if (arguments.text("--peaks") == "0" || (arguments.has("--quiet") && arguments.has("--output"))) return;
  for (const std::string& line : lines) print_line(line);
}

void refuse_options(const Arguments& arguments, std::initializer_list<const char*> options,
                    std::string_view use) {
  for (const char* option : options) {
    if (arguments.has(option)) wrong_usage("{} is for {}", option, use);
  }
}

void run(const Arguments& arguments) {
  io::Input input = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  const io::Medium medium = input.header().medium;
  if (medium == io::Medium::picture ||
      (medium == io::Medium::array && input.shape().size() > 1 && !arguments.has("--rate"))) {
    refuse_options(arguments,
                   {"--scaling", "--segment", "--overlap", "--detrend", "--peaks", "--frequencies",
                    "--log-frequency", "--linear", "--rate"},
                   "a sound or a series; an array of two axes is one if --rate is given");
    return run_picture_spectrum(arguments, input);
  }
  refuse_options(arguments, {"--phase", "--shape", "--bit-depth"}, "the spectrum of a picture");
  std::optional<io::Output> output;
  if (const std::optional<std::string> path = arguments.text("--output")) {
    output.emplace(*path,
                   io::formats_of({FileKind::picture, FileKind::drawing, FileKind::table, FileKind::array}));
  }
  const Device device = open_device(arguments);
  const Index frames = input.shape().empty() ? 0 : input.shape()[0];
  const Series series(arguments, input, frames <= longest_whole ? frames : usual_segment,
                      signal::Scaling::amplitude);
  Stopwatch stopwatch;
  const std::vector<Channel> channels = analyse(arguments, device, input, series);
  Json json = series.describe(device);
  json.add("shape", Shape{std::ssize(series.frequencies), 1 + std::ssize(channels)})
      .add("seconds", stopwatch.lap());
  if (output) {
    json.add("output", output->path());
    if (output->kind() == FileKind::table || output->kind() == FileKind::array) {
      output->write(table_of(series, channels));
    } else {
      plot(arguments, series, channels, *output);
    }
  }
  report(arguments, series, channels, std::move(json));
}

}  // namespace

Command spectrum_command() {
  return {"spectrum", "Show the spectrum of a sound, a series or a picture",
          with_series_options(
              {input_option("A sound, a table, a picture or a .npy file"),
               {"--output", "OUT",
                "A .png, .svg or .jpg plot, or a .csv or .npy table (default: only the peaks)"},
               {"--scaling", "S", "amplitude (default), power or density"},
               {"--peaks", "N", "The most peaks to mark and print for a channel (default: 5)"},
               {"--linear", "", "Plot the values on a linear axis"},
               {"--phase", "", "Of a picture: the phase, in place of the log-magnitude"},
               {"--shape", "ROWS,COLUMNS", "Of a picture: pad or crop it first"},
               bit_depth_option("Of a picture's spectrum as a PNG: 8 (default) or 16"),
               window_option("hann, and none for a picture"),
               {"--segment", "N", "Frames in a segment (default: all up to 32768, otherwise 8192)"}}),
          run};
}

}  // namespace argand::cli
