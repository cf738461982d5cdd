// argand spectrogram: how the spectrum of a sound or a series changes with time.
#include <bit>
#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/series.hpp"
#include "io/plot/heat_map.hpp"
#include "io/values.hpp"
#include "signal/segments.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

/// The default segment has at most about as many bins as the plot has rows.
constexpr Index longest_default_segment = 1024;

constexpr ScalingOption spectrogram_scaling_option = scaling_option(signal::Scaling::density, "{choices}");
constexpr Defaulted<BoundedNumber> decibels_option{
    {"--decibels", "DB", "The span of the plot's colours (default: {default})"},
    100,
    {.lowest = 1, .highest = 1000}};

/// A short series gets about as many bins as segments.
Index default_segment(const Shape& shape) {
  const double frames = shape.empty() ? 0 : static_cast<double>(shape[0]);
  const auto balanced = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(5 * std::sqrt(frames))));
  return std::min({balanced, static_cast<Index>(frames), longest_default_segment});
}

/// Each segment is drawn around its centre. Long recordings count in minutes or hours.
io::Axis time_axis(const Series& series, double start) {
  const double before = static_cast<double>(series.options.segments.length - series.hop) / 2;
  const double from = start + before / series.options.rate;
  const double span = static_cast<double>(series.segments * series.hop) / series.options.rate;
  if (!series.has_rate) return {"time (samples)", from, from + span};
  if (series.axis.unit != "s") return {series.axis.label(), from, from + span};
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

io::HeatMap heat_map_for(const Arguments& arguments, const Series& series, double start) {
  const std::string unit = series.common_unit();
  io::HeatMap::Labels labels{series.titles(arguments, "Spectrogram"),
                             time_axis(series, start),
                             series.frequency_axis(arguments),
                             fmt::format("{} (dB{}{})", series.quantity(),
                                         unit.empty()     ? ""
                                         : unit[0] == '1' ? " re "
                                                          : " re 1 ",
                                         unit),
                             {}};
  for (const io::Column& channel : series.channels) labels.channels.push_back(channel.name);
  return {std::move(labels), series.segments, series.frequencies};
}

template <class T>
void write_spectrogram(const Arguments& arguments, const Device& device, io::Input& input,
                       const Series& series, io::Output& output) {
  using Real = signal::RealOf<T>;
  const Shape shape = signal::spectrogram_shape<T>(input.shape(), series.options.segments);
  const auto stream = [&](const typename signal::Sink<Real>::Transfer& take) {
    signal::spectrogram<T>(device, source_of<T>(arguments, input), {shape, take}, series.options);
    show_progress(arguments, "", 1);
  };
  if (output.kind() == FileKind::array) {
    output.start(shape, false);
    stream([&](Index, const View<const Real>& block) {
      output.append(io::dataset_of(block.data(), block.shape()));
    });
    output.finish();
    return;
  }
  const double decibels = arguments[decibels_option];
  io::HeatMap map = heat_map_for(arguments, series, input.header().start.value_or(0));

  stream([&](Index, const View<const Real>& block) {
    const std::span<const Real> values(block.data(), element_count(block.shape()));
    series.options.scaling == signal::Scaling::amplitude ? map.add_amplitudes(values) : map.add(values);
  });
  map.write(output, decibels);
}

void run_spectrogram(const Arguments& arguments) {
  io::Output output = open_output(arguments, plot_formats({FileKind::array}));
  const Device device = open_device(arguments);
  io::Input input = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  input.take_row_as_series();
  const Series series(arguments, input, default_segment(input.shape()), spectrogram_scaling_option);
  Stopwatch stopwatch;
  with_sample_type(working_precision(arguments, input.header()), input.header().is_complex(),
                   [&]<class T>(T) { write_spectrogram<T>(arguments, device, input, series, output); });
  const double seconds = stopwatch.lap();

  Json json = series.describe(device);
  json.add("shape", signal::spectra_shape(input.shape(), series.segments, std::ssize(series.frequencies)));
  json.add("seconds", seconds).add("output", output.path());
  summarize(arguments, json,
            fmt::format("{}: {}, {}, on {} in {}", output.path(), series.quantity(),
                        series.titles(arguments, "").subtitle, device.name(), duration(seconds)));
}

}  // namespace

Command spectrogram_command() {
  const std::string arrays = endings_of({FileKind::array});
  return {"spectrogram", "Show how the spectrum of a sound or a series changes",
          Parameters{input_parameter(fmt::format("A sound, a table or a {} file", arrays)),
                     worded(output_option, fmt::format("A {} plot, or {} for (segments, bins[, channels])",
                                                       io::extensions_of(plot_formats()), arrays)),
                     spectrogram_scaling_option, decibels_option, window_parameter("{default}"),
                     worded(segment_option,
                            fmt::format("Frames in a segment (default: {}, and fewer for a short series)",
                                        longest_default_segment))} +
              series_parameters(),
          run_spectrogram};
}

}  // namespace argand::cli
