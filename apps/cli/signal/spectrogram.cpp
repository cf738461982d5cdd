// argand spectrogram: how the spectrum of a sound or a series changes with time.
#include <bit>
#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/signal/series.hpp"
#include "io/plot/heat_map.hpp"
#include "signal/segments.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

/// About as many bins as the plot has rows, or for a short series as many as it has segments.
Index default_segment(const Shape& shape) {
  const double frames = shape.empty() ? 0 : static_cast<double>(shape[0]);
  const auto balanced = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(5 * std::sqrt(frames))));
  return std::min({balanced, static_cast<Index>(frames), Index{1024}});
}

/// Each segment is drawn around its centre. Long recordings count in minutes or hours.
io::Axis time_axis(const Series& series, double start) {
  const double before = static_cast<double>(series.options.segments.length - series.hop) / 2;
  const double from = start + before / series.options.rate;
  const double span = static_cast<double>(series.segments * series.hop) / series.options.rate;
  if (!series.has_rate) return {"time (samples)", from, from + span};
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
void compute(const Arguments& arguments, const Device& device, io::Input& input, const Series& series,
             io::Output& output) {
  using Real = signal::RealOf<T>;
  const Shape shape = signal::spectrogram_shape<T>(input.shape(), series.options.segments);
  const auto stream = [&](const typename signal::Sink<Real>::Transfer& take) {
    signal::spectrogram<T>(device, source_of<T>(arguments, input), {shape, take}, series.options);
    show_progress(arguments, "", 1);
  };
  if (output.kind() == FileKind::array) {
    output.start(shape, false);
    stream([&](Index, const View<const Real>& block) { output.append(dataset_of(block)); });
    output.finish();
    return;
  }
  const double decibels = arguments.real("--decibels").value_or(100);
  if (!(decibels >= 1 && decibels <= 1000))
    wrong_usage("--decibels takes a number from 1 to 1000, not {}", decibels);
  io::HeatMap map = heat_map_for(arguments, series, input.header().start_time.value_or(0));
  std::vector<Real> squares;
  stream([&](Index, const View<const Real>& block) {
    const std::span<const Real> values(block.data(), element_count(block.shape()));
    if (series.options.scaling != signal::Scaling::amplitude) return map.add(values);
    squares.clear();
    for (const Real value : values) squares.push_back(value * value);
    map.add<Real>(squares);
  });
  map.write(output, decibels);
}

void run(const Arguments& arguments) {
  io::Output output =
      open_output(arguments, io::formats_of({FileKind::picture, FileKind::drawing, FileKind::array}));
  const Device device = open_device(arguments);
  io::Input input = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  const Series series(arguments, input, default_segment(input.shape()), signal::Scaling::density);
  Stopwatch stopwatch;
  with_sample_type(arguments, input.header(), input.header().is_complex(),
                   [&]<class T>(T) { compute<T>(arguments, device, input, series, output); });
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
  return {"spectrogram", "Show how the spectrum of a sound or a series changes",
          with_series_options(
              {input_option("A sound, a table or a .npy file"),
               output_option("A .png, .svg or .jpg plot, or .npy for (segments, bins[, channels])"),
               {"--scaling", "S", "density (default), power or amplitude"},
               {"--decibels", "DB", "The span of the plot's colours (default: 100)"},
               window_option("hann"),
               {"--segment", "N", "Frames in a segment (default: 1024, and fewer for a short series)"}}),
          run};
}

}  // namespace argand::cli
