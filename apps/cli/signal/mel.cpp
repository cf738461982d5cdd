#include "cli/signal/mel.hpp"

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "io/plot/heat_map.hpp"
#include "io/values.hpp"
#include "signal/spectra/segments.hpp"

namespace argand::cli {
namespace {

signal::MelOptions mel_options(const Arguments& arguments, const io::Input& input) {
  require_real(input, mel_option.name);
  if (input.header().rate == 0)
    wrong_usage("mels need hertz, and {} has no rate; {} gives it", input.name(), rate_option.name);
  signal::MelOptions options{
      .rate = input.header().rate, .bands = arguments[mel_option].value(), .htk = arguments[htk_option]};
  signal::Segments& segments = options.segments;
  segments.length = arguments[segment_option].value_or(segments.length);
  segments.overlap =
      arguments[overlap_option].value_or(segments.length - std::max<Index>(segments.length / 4, 1));
  segments.window = arguments[window_option];
  if (const auto range = arguments[frequencies_option]) {
    options.lowest = range->lowest;
    options.highest = std::min(range->highest, options.rate / 2);
  }
  return options;
}

/// The bands lie evenly along it, and its numbers are hertz.
io::Axis mel_axis(const std::vector<double>& tops) {
  io::Axis axis{"frequency (Hz, on the mel scale)", -0.5, static_cast<double>(tops.size()) - 0.5};
  for (double hertz = 125; hertz < tops.back(); hertz *= 2) {
    const auto above = std::ranges::upper_bound(tops, hertz);
    if (above == tops.begin()) continue;
    const double place = static_cast<double>(above - tops.begin()) - (*above - hertz) / (*above - above[-1]);
    axis.ticks.push_back({place, hertz < 1000 ? fmt::format("{}", hertz) : fmt::format("{}k", hertz / 1000)});
  }
  if (axis.ticks.size() < 2)
    axis.ticks = {{0, fmt::format("{:.5g}", tops.front())},
                  {axis.highest - 0.5, fmt::format("{:.5g}", tops.back())}};
  return axis;
}

}  // namespace

void run_mel_spectrogram(const Arguments& arguments, io::Input& input, io::Output& output,
                         std::optional<double> decibels) {
  const signal::MelOptions options = mel_options(arguments, input);
  const std::vector<double> tops = signal::mel_frequencies(options);
  const Shape shape = signal::mel_shape(input.shape(), options);
  const Index hop = signal::hop_of(options.segments);
  if (tops[1] - tops[0] < options.rate / static_cast<double>(2 * options.segments.length)) {
    note(
        arguments,
        fmt::format("the lowest bands are narrower than a bin, so some are empty; give fewer, or a longer {}",
                    segment_option.name));
  }
  const std::string what = fmt::format("{} bands, {} segments of {} frames, {} window", options.bands,
                                       shape[0], options.segments.length, options.segments.window);
  std::optional<io::HeatMap> map;
  if (output.kind() == io::FileKind::array) {
    output.start(shape, false);
  } else {
    io::HeatMap::Labels labels{{title_of(arguments, "Mel spectrogram"), what},
                               time_axis(input.header(), -static_cast<double>(hop) / 2, shape[0] * hop),
                               mel_axis(tops)};
    for (const io::Column& channel : channels_of(input))
      labels.channels.push_back({channel.name, "mel power (dB)"});
    std::vector<double> numbers;
    while (numbers.size() < tops.size()) numbers.push_back(static_cast<double>(numbers.size()));
    map.emplace(std::move(labels), shape[0], numbers);
  }

  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  with_real_type(working_precision(arguments, input.header()), [&]<class Real>(Real) {
    const auto take = [&](Index, const View<const Real>& block) {
      if (!map) return output.append(io::dataset_of(block.data(), block.shape()));
      map->add(std::span(block.data(), element_count(block.shape())));
    };
    signal::mel_spectrogram<Real>(device, source_of<Real>(arguments, input), {shape, take}, options);
  });
  show_progress(arguments, "", 1);
  map ? map->write(output, decibels) : void(output.finish());
  const double seconds = stopwatch.lap();

  Json json;
  json.add("device", device.name()).add("rate", options.rate).add("window", options.segments.window);
  json.add("segment", options.segments.length)
      .add("overlap", options.segments.length - hop)
      .add("segments", shape[0]);
  json.add("frequencies", tops).add("shape", shape).add("seconds", seconds).add("output", output.path());
  summarize(
      arguments, json,
      fmt::format("{}: mel power, {}, on {} in {}", output.path(), what, device.name(), duration(seconds)));
}

}  // namespace argand::cli
