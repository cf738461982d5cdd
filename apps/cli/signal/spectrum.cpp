// argand spectrum: Welch's spectrum of a sound or a series, with its peaks, or the spectrum of a picture.
#include <cmath>

#include "base/layout.hpp"
#include "cli/fft/axes.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/picture_spectrum.hpp"
#include "cli/signal/series.hpp"
#include "io/plot/line_plot.hpp"
#include "io/plot/value_axis.hpp"
#include "io/values.hpp"
#include "signal/peaks.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

constexpr ScalingOption spectrum_scaling_option =
    scaling_option(signal::Scaling::amplitude, "{default} (default), power or density");
constexpr Defaulted<WholeNumber> peaks_option{
    {"--peaks", "N", "The most peaks to mark and print for a channel (default: {default})"},
    5,
    {.lowest = 0}};
constexpr Flag linear_option{"--linear", "Plot the values on a linear axis"};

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
  const io::Dataset& header = input.header();
  const fft::Precision precision = working_precision(arguments, header);
  with_sample_type(precision, header.is_complex(), [&]<class T>(T) {
    values = signal::welch<T>(device, source_of<T>(arguments, input), series.options);
  });
  show_progress(arguments, "", 1);
  if (io::find_non_finite(io::dataset_of(values.data(), {std::ssize(values)}))) {
    fail(ErrorCode::unsupported, "the power is too large for its precision; give {} f64, or scale the input",
         precision_option.name);
  }
  std::vector<Channel> channels(series.channels.size(), {std::vector<double>(series.frequencies.size()), {}});
  for (std::size_t i = 0; i < channels.size(); ++i) {
    copy_strided({std::ssize(series.frequencies)}, sizeof(double), &values[i], {std::ssize(channels)},
                 channels[i].values.data(), {1});
  }
  const io::Axis shown = series.frequency_axis(arguments);
  for (Channel& channel : channels) {
    channel.peaks =
        signal::find_peaks(series.frequencies, channel.values, series.options,
                           {.most = arguments[peaks_option],
                            .segments = series.segments,
                            .lowest = shown.lowest,
                            .highest = shown.highest,
                            .resolution = header.is_lossy ? INFINITY : header.resolution,
                            .is_double = precision == fft::Precision::f64 && header.number().bytes >= 8});
  }
  return channels;
}

/// With a hundredth of a bin's precision.
std::string frequency_text(const Series& series, double frequency) {
  const double step = series.frequencies[1] - series.frequencies[0];
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(step))));
  if (decimals > 8) return fmt::format("{:.6g} {}", frequency, series.frequency_unit);
  return fmt::format("{:.{}f} {}", frequency, decimals, series.frequency_unit);
}

/// Slow cycles are known by their period: "(period 12 h)". Empty for the others.
std::string period_text(const Series& series, double frequency) {
  const double period = 1 / std::abs(frequency);
  if (!series.has_rate || frequency == 0 || period <= 1) return "";
  if (series.axis.unit != "s")
    return fmt::format("  (period {:.4g} {}{})", period, series.axis.unit,
                       io::time_unit(series.axis.unit) ? "s" : "");
  using Unit = std::pair<const char*, double>;
  const auto [name, seconds] = period > 6.3e7    ? Unit{"years", 31556952}
                               : period > 172800 ? Unit{"days", 86400}
                               : period > 7200   ? Unit{"h", 3600}
                               : period > 120    ? Unit{"min", 60}
                                                 : Unit{"s", 1};
  return fmt::format("  (period {:.4g} {})", period / seconds, name);
}

/// The frequency, and a column for each channel.
io::Dataset table_of(const Series& series, const std::vector<Channel>& channels) {
  io::Dataset table = io::Dataset::of<double>({std::ssize(series.frequencies), 1 + std::ssize(channels)});
  table.columns.push_back({"frequency", series.frequency_unit});
  for (Index i = 0; i < std::ssize(channels); ++i) {
    const std::string owner = channels.size() > 1 ? " of " + series.channels[i].name : "";
    table.columns.push_back({std::string(series.quantity()) + owner, series.unit(i)});
  }
  for (Index column = 0; column < table.shape()[1]; ++column) {
    const std::vector<double>& cells = column == 0 ? series.frequencies : channels[column - 1].values;
    copy_strided({std::ssize(cells)}, sizeof(double), cells.data(), {1}, &table.span<double>()[column],
                 {table.shape()[1]});
  }
  return table;
}

void plot_spectrum(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels,
                   io::Output& output) {
  io::LinePlot lines{
      series.titles(arguments, "Spectrum"), series.frequency_axis(arguments), {}, series.frequencies, {}};
  for (Index i = 0; i < std::ssize(channels); ++i) {
    const io::Column legend{series.channels[i].name, series.common_unit().empty() ? series.unit(i) : ""};
    lines.curves.push_back({legend.label(), channels[i].values, {}});
    for (const auto [frequency, value] : channels[i].peaks) {
      lines.curves.back().marks.push_back({frequency, value, frequency_text(series, frequency)});
    }
  }
  const std::string label = io::Column{std::string(series.quantity()), series.common_unit()}.label();
  const double decades =
      series.options.scaling == signal::Scaling::amplitude ? most_decades : 2 * most_decades;
  lines.y = arguments[linear_option] ? io::linear_value_axis(lines, label)
                                     : io::logarithmic_value_axis(lines, label, decades);
  lines.write(output);
}

void report_peaks(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels,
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
      lines.push_back(fmt::format("  {:>14}  {:#.4g}{}{}{}", frequency_text(series, frequency), value,
                                  series.unit(i).empty() ? "" : " ", series.unit(i),
                                  period_text(series, frequency)));
    }
  }
  if (arguments[json_option]) return print(json.add("peaks", peaks).text());
  if (const std::optional<std::string> path = arguments[optional_output_option]) {
    summarize(arguments, json,
              fmt::format("{}: {}, {}", *path, series.quantity(), series.titles(arguments, "").subtitle));
  }
  if (arguments[peaks_option] == 0 || (arguments[quiet_option] && arguments.has(output_option))) return;
  for (const std::string& line : lines) print_line(line);
}

void run_spectrum(const Arguments& arguments) {
  io::Input input = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  const io::Medium medium = input.header().medium;
  if (medium == io::Medium::picture ||
      (medium == io::Medium::array && input.shape().size() > 1 && input.header().rate == 0)) {
    arguments.refuse({spectrum_scaling_option, segment_option, overlap_option, detrend_option, peaks_option,
                      frequencies_option, log_frequency_option, linear_option, rate_option},
                     fmt::format("is for a sound or a series; an array of two axes is one if {} is given",
                                 rate_option.name));
    return run_picture_spectrum(arguments, input);
  }
  arguments.refuse({phase_option, shape_option, bit_depth_option}, "is for the spectrum of a picture");
  input.take_row_as_series();
  std::optional<io::Output> output;
  if (const std::optional<std::string> path = arguments[optional_output_option]) {
    output.emplace(*path, plot_formats({FileKind::table, FileKind::array}));
  }
  const Device device = open_device(arguments);
  const Index frames = input.shape().empty() ? 0 : input.shape()[0];
  const Series series(arguments, input, frames <= longest_whole ? frames : usual_segment,
                      spectrum_scaling_option);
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
      plot_spectrum(arguments, series, channels, *output);
    }
  }
  report_peaks(arguments, series, channels, std::move(json));
}

}  // namespace

Command spectrum_command() {
  return {"spectrum", "Show the spectrum of a sound, a series or a picture",
          Parameters{
              input_parameter(
                  fmt::format("A sound, a table, a picture or a {} file", endings_of({FileKind::array}))),
              worded(optional_output_option, fmt::format("A {} plot, or a {} table (default: only the peaks)",
                                                         io::extensions_of(plot_formats()),
                                                         endings_of({FileKind::table, FileKind::array}))),
              spectrum_scaling_option, peaks_option, linear_option, phase_option,
              worded(shape_option, "Of a picture: pad or crop it first", "ROWS,COLUMNS"),
              bit_depth_parameter("Of a picture's spectrum, by default 8", {io::FileKind::picture}),
              window_parameter("{default}, and none for a picture"),
              worded(segment_option, fmt::format("Frames in a segment (default: all up to {}, otherwise {})",
                                                 longest_whole, usual_segment))} +
              series_parameters(),
          run_spectrum};
}

}  // namespace argand::cli
