// argand spectrum: Welch's spectrum of a sound or a series, with its peaks, or the spectrum of a picture.
#include <bit>
#include <cmath>

#include "cli/fft/axes.hpp"
#include "cli/imaging/picture_spectrum.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"
#include "io/plot/value_axis.hpp"
#include "signal/spectra/peaks.hpp"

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

/// The plot of a density has the mean of 31 segments or more, which steadies it to a decibel, unless those
/// would be very short.
constexpr Index segments_in_density = 16;
constexpr Index least_density_segment = 256;

/// A range with fewer bins than the first gets longer segments, which give it the second.
constexpr double least_bins_in_view = 256;
constexpr double zoomed_bins = 2048;
/// A table has every bin, however narrow the range.
constexpr Index longest_table_segment = 1 << 20;

/// The most decades of amplitude on a plot: what f32 resolves.
constexpr double most_decades = 7;

struct Channel {
  std::vector<double> values;
  std::vector<signal::Peak> peaks;
};

Cutting cutting_for(const Arguments& arguments, const io::Input& input,
                    const std::optional<io::Output>& output) {
  const Index frames = input.shape()[0];
  Cutting cutting{frames, frames <= longest_whole ? frames : usual_segment, input.header().is_complex(),
                  arguments[log_frequency_option], arguments[spectrum_scaling_option]};
  const bool is_table = output && takes_table(*output);
  Index longest = is_table ? std::min(frames, longest_table_segment) : frames;
  if (output && !is_table && cutting.scaling == signal::Scaling::density && !arguments.has(overlap_option)) {
    const auto share =
        static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(frames / segments_in_density)));
    longest = std::max({share, std::min(frames / 4, least_density_segment), std::min<Index>(frames, 16)});
    cutting.segment = std::min(cutting.segment, longest);
  }
  const std::optional<double> share = share_to_resolve(arguments, input.header(), cutting.is_complex);
  if (!share || *share * static_cast<double>(cutting.segment) >= least_bins_in_view) return cutting;
  cutting.zooms = !is_table;
  // Segments that overlap by half, and end with the series.
  const double wanted = std::min(zoomed_bins / *share, static_cast<double>(longest));
  const auto halves = static_cast<Index>(std::ceil(2 * static_cast<double>(frames) / wanted));
  cutting.segment = std::max(cutting.segment, halves == 2 ? frames : 2 * (frames / halves));
  return cutting;
}

std::vector<Channel> analyse(const Arguments& arguments, const Device& device, io::Input& input,
                             const Series& series) {
  signal::ZoomedSpectrum spectrum{{}, std::vector<double>(series.channels.size())};
  const io::Dataset& header = input.header();
  const fft::Precision precision = working_precision(arguments, header);
  with_sample_type(precision, header.is_complex(), [&]<class T>(T) {
    const signal::Source<T> source = source_of<T>(arguments, input);
    if (series.zoom) {
      spectrum = signal::zoomed_welch(device, source, series.options, *series.zoom);
    } else {
      spectrum.values = signal::welch(device, source, series.options);
    }
  });
  show_progress(arguments, "", 1);
  require_finite_power(spectrum.values);
  signal::PeakOptions wanted{.most = arguments[peaks_option],
                             .segments = series.segments,
                             .lowest = series.shown.lowest,
                             .highest = series.shown.highest,
                             .resolution = header.is_lossy ? INFINITY : header.resolution,
                             .is_double = precision == fft::Precision::f64 && header.number().bytes >= 8};
  const auto on_bins = [&](const std::vector<double>& points) {
    return channel_of(points, 0, series.zoom ? series.zoom->detail : 1);
  };
  std::vector<Channel> channels;
  for (Index i = 0; i < std::ssize(series.channels); ++i) {
    Channel& channel =
        channels.emplace_back(Channel{channel_of(spectrum.values, i, std::ssize(series.channels)), {}});
    wanted.loudest_elsewhere = spectrum.loudest[i];
    channel.peaks =
        signal::find_peaks(on_bins(series.frequencies), on_bins(channel.values), series.options, wanted);
  }
  return channels;
}

/// With a hundredth of a bin's precision.
std::string frequency_text(const Series& series, double frequency) {
  const int decimals = std::max(0, 1 - static_cast<int>(std::floor(std::log10(series.step()))));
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
io::Dataset spectrum_table(const Series& series, const std::vector<Channel>& channels) {
  std::vector<TableColumn> columns{{{"frequency", series.frequency_unit}, series.frequencies}};
  for (Index i = 0; i < std::ssize(channels); ++i) {
    const std::string owner = channels.size() > 1 ? " of " + series.channels[i].name : "";
    columns.push_back({{std::string(series.quantity()) + owner, series.unit(i)}, channels[i].values});
  }
  return table_of(columns);
}

/// Each unit has a panel.
void plot_spectrum(const Arguments& arguments, const Series& series, const std::vector<Channel>& channels,
                   io::Output& output) {
  io::LinePlot plot{series.titles(arguments, "Spectrum"), series.shown, series.frequencies};
  for (Index i = 0; i < std::ssize(channels); ++i) {
    io::LinePlot::Panel& panel =
        plot.panel_for(io::Column{std::string(series.quantity()), series.unit(i)}.label());
    panel.has_legend = channels.size() > 1;
    panel.curves.push_back({series.channels[i].name, channels[i].values, i});
    for (const auto [frequency, value] : channels[i].peaks)
      panel.curves.back().marks.push_back({frequency, value, frequency_text(series, frequency)});
  }
  const double decades =
      series.options.scaling == signal::Scaling::amplitude ? most_decades : 2 * most_decades;
  for (io::LinePlot::Panel& panel : plot.panels)
    arguments[linear_option] ? io::fit_from_zero(plot, panel) : io::fit_decades(plot, panel, decades);
  plot.write(output);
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
  arguments.refuse({phase_option, radial_option, shape_option, bit_depth_option},
                   "is for the spectrum of a picture");
  require_series(input);
  std::optional<io::Output> output;
  if (const std::optional<std::string> path = arguments[optional_output_option]) {
    output.emplace(*path, plot_formats({FileKind::table, FileKind::array}));
  }
  const Device device = open_device(arguments);
  const Series series(arguments, input, cutting_for(arguments, input, output));
  Stopwatch stopwatch;
  const std::vector<Channel> channels = analyse(arguments, device, input, series);
  Json json = series.describe(device);
  json.add("shape", Shape{std::ssize(series.frequencies), 1 + std::ssize(channels)})
      .add("seconds", stopwatch.lap());
  if (output) {
    json.add("output", output->path());
    if (takes_table(*output)) {
      output->write(spectrum_table(series, channels));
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
              spectrum_scaling_option, peaks_option, linear_option, log_frequency_option, phase_option,
              radial_option, worded(shape_option, "Of a picture: pad or crop it first", "ROWS,COLUMNS"),
              bit_depth_parameter("Of a picture's spectrum, by default 8", {io::FileKind::picture}),
              window_parameter("{default}, and none for a picture"),
              worded(segment_option, fmt::format("Frames in a segment (default: all up to {}, otherwise {}; "
                                                 "longer for narrow --frequencies)",
                                                 longest_whole, usual_segment))} +
              series_parameters(),
          run_spectrum};
}

}  // namespace argand::cli
