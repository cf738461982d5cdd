// argand spectrogram: how the spectrum of a sound or a series changes with time.
#include <bit>
#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/mel.hpp"
#include "io/plot/heat_map.hpp"
#include "io/values.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::cli {
namespace {

using io::FileKind;

/// The default segment has at most about as many bins as the plot has rows.
constexpr Index longest_default_segment = 1024;

constexpr ScalingOption spectrogram_scaling_option = scaling_option(signal::Scaling::density, "{choices}");
constexpr Option<BoundedNumber> decibels_option{
    {"--decibels", "DB", "The span of the plot's colours (default: that of the values, up to 100)"},
    {.lowest = 1, .highest = 1000}};

/// It bounds the memory of a plot of a narrow range.
constexpr double longest_zoomed_segment = 1 << 18;

/// A short series gets about as many bins as segments. A plot counts only the bins in view.
Index default_segment(const Arguments& arguments, const io::Input& input, bool is_plot) {
  const std::optional<double> share =
      share_to_resolve(arguments, input.header(), input.header().is_complex());
  const double stretch = is_plot && share ? std::max(0.5 / *share, 1.0) : 1;
  const auto frames = static_cast<double>(input.shape()[0]);
  const double length =
      std::min({5 * std::sqrt(frames * stretch), stretch * longest_default_segment, longest_zoomed_segment});
  const auto balanced = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(length)));
  return std::min(balanced, stretch > 1 ? std::max<Index>(input.shape()[0] / 4, 2) : input.shape()[0]);
}

/// Each segment is drawn around its centre.
io::HeatMap heat_map_for(const Arguments& arguments, const io::Input& input, const Series& series) {
  const double before = static_cast<double>(series.options.segments.length - series.hop) / 2;
  io::HeatMap::Labels labels{series.titles(arguments, "Spectrogram"),
                             time_axis(input.header(), before, series.segments * series.hop), series.shown};
  for (Index i = 0; i < std::ssize(series.channels); ++i)
    labels.channels.push_back({series.channels[i].name,
                               decibels_label(series.share_unit() ? series.quantity() : "", series.unit(i))});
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
  const std::optional<double> decibels = arguments[decibels_option];
  io::HeatMap map = heat_map_for(arguments, input, series);

  stream([&](Index, const View<const Real>& block) {
    const std::span<const Real> values(block.data(), element_count(block.shape()));
    series.options.scaling == signal::Scaling::amplitude ? map.add_amplitudes(values) : map.add(values);
  });
  map.write(output, decibels);
}

void run_spectrogram(const Arguments& arguments) {
  io::Output output = open_output(arguments, plot_formats({FileKind::array}));
  io::Input input =
      open_series(arguments, reading_options(arguments, io::TimeColumn::guessed), arguments[input_option]);
  if (arguments.has(mel_option)) {
    arguments.refuse({spectrogram_scaling_option, detrend_option, log_frequency_option},
                     fmt::format("does not go with {}", mel_option.name));
    return run_mel_spectrogram(arguments, input, output, arguments[decibels_option]);
  }
  arguments.refuse({htk_option}, fmt::format("is for {}", mel_option.name));
  const Device device = open_device(arguments);
  const Series series(
      arguments, input,
      {input.shape()[0], default_segment(arguments, input, output.kind() != FileKind::array),
       input.header().is_complex(), arguments[log_frequency_option], arguments[spectrogram_scaling_option]});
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
                     spectrogram_scaling_option, decibels_option, log_frequency_option, mel_option,
                     htk_option, window_parameter("{default}"),
                     worded(segment_option,
                            fmt::format("Frames in a segment (default: {}, and fewer for a short series)",
                                        longest_default_segment))} +
              series_parameters(),
          run_spectrogram};
}

}  // namespace argand::cli
