// argand transfer: the frequency response from one channel to others, with its coherence.
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"
#include "io/plot/value_axis.hpp"

namespace argand::cli {
namespace {

enum class Estimator { h1, h2 };
constexpr Named<Estimator> estimator_names[]{{"h1", Estimator::h1}, {"h2", Estimator::h2}};

constexpr Option<Text> response_option{
    {"RESPONSE", "", "The system's outputs (default: the other channels of IN)"}};
constexpr Defaulted<WholeNumber> reference_option{
    {"--reference", "N", "The channel of IN that is the system's input (default: {default})"},
    1,
    {.lowest = 1}};
constexpr Defaulted<Choice<Estimator>> estimator_option{
    {"--estimator", "{choices}", "h1 (default) for noise in the output, h2 for noise in the input"},
    Estimator::h1,
    {estimator_names}};
constexpr Flag linear_frequency_option{"--linear-frequency", "Plot frequency on a linear axis"};

/// With 63 segments, unrelated channels show a coherence of about 0.02.
constexpr Index default_segments_in_series = 32;
constexpr Index longest_transfer_segment = 32768;
constexpr Index least_telling_segments = 5;
constexpr double most_gain_decibels = 120;

Index transfer_segment(Index frames) {
  const auto share =
      static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(frames / default_segments_in_series)));
  return std::min(std::clamp<Index>(share, 16, longest_transfer_segment), frames);
}

/// Gives some channels of a file as a source. Two sources read the same rows in turn, so the last rows are
/// kept.
class ChannelReader {
 public:
  ChannelReader(const Arguments& arguments, io::Input& file) : arguments_(arguments), file_(file) {}

  template <class T>
  signal::Source<T> source(const Shape& shape, const std::vector<Index>& channels) {
    return {shape, [this, channels](Index first, const View<T>& block) {
              const Index count = block.shape()[0];
              if (!rows_ || first != first_ || count != rows_->shape()[0])
                rows_ = read_block<signal::RealOf<T>>(arguments_, file_, first_ = first, count,
                                                      io::is_complex<T>);
              const std::span<T> samples = rows_->span<T>();
              for (Index i = 0; i < std::ssize(channels); ++i) {
                copy_strided({count}, sizeof(T), &samples[channels[i]], {std::ssize(samples) / count},
                             block.data() + i, {std::ssize(channels)});
              }
            }};
  }

 private:
  const Arguments& arguments_;
  io::Input& file_;
  Index first_ = 0;
  std::optional<io::Dataset> rows_;
};

/// Which channels are the system's input and outputs.
struct Wiring {
  Wiring(const Arguments& arguments, const io::Input& input, const io::Input* response)
      : reference(arguments[reference_option] - 1), frames(input.shape()[0]) {
    const std::vector<io::Column> own = channels_of(input);
    if (reference >= std::ssize(own))
      wrong_usage("{} is {}, and {} has only {}", reference_option.name, reference + 1, input.name(),
                  own.size());
    of_input = own[reference];
    const std::vector<io::Column> others = response != nullptr ? channels_of(*response) : own;
    for (Index i = 0; i < std::ssize(others); ++i) {
      if (response == nullptr && i == reference) continue;
      outputs.push_back(i);
      of_outputs.push_back(others[i]);
    }
    if (outputs.empty())
      wrong_usage("{} has one channel; give the system's output as a second one, or as a second file",
                  input.name());
    if (response == nullptr) return;
    require_one_rate(input, *response);
    frames = std::min(frames, response->shape()[0]);
    if (input.shape()[0] != response->shape()[0])
      note(arguments, fmt::format("the files differ in length, so their first {} frames are used", frames));
  }

  /// "mm/N", or none where they cancel.
  [[nodiscard]] std::string gain_unit(Index output) const {
    const std::string& above = of_outputs[output].unit;
    if (above == of_input.unit) return "";
    return of_input.unit.empty()
               ? above
               : fmt::format("{}/{}", above.empty() ? "1" : grouped(above), grouped(of_input.unit));
  }

  Index reference;
  Index frames;
  std::vector<Index> outputs;
  io::Column of_input;
  std::vector<io::Column> of_outputs;
};

struct Response {
  std::vector<double> gain;
  /// In degrees.
  std::vector<double> phase;
  std::vector<double> coherence;
  /// The cross-spectrum's magnitude. Its phase is the response's.
  std::vector<double> cross;
};

std::vector<Response> responses_of(const signal::CrossSpectra& spectra, Estimator estimator) {
  const std::vector<std::complex<double>> ratios = estimator == Estimator::h1 ? spectra.h1() : spectra.h2();
  const std::vector<double> coherence = spectra.coherence();
  std::vector<Response> responses(ratios.size() / spectra.input.size());
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    Response& response = responses[i % responses.size()];
    response.gain.push_back(std::abs(ratios[i]));
    response.phase.push_back(std::arg(ratios[i]) * 180 / std::numbers::pi);
    response.coherence.push_back(coherence[i]);
    response.cross.push_back(std::abs(spectra.cross[i]));
  }
  return responses;
}

io::Dataset response_table(const Series& series, const Wiring& wiring,
                           const std::vector<Response>& responses) {
  std::vector<TableColumn> columns{{{"frequency", series.frequency_unit}, series.frequencies}};
  for (Index i = 0; i < std::ssize(responses); ++i) {
    const std::string owner = responses.size() > 1 ? " of " + wiring.of_outputs[i].name : "";
    columns.insert(columns.end(), {{{"gain" + owner, wiring.gain_unit(i)}, responses[i].gain},
                                   {{"phase" + owner, "degrees"}, responses[i].phase},
                                   {{"coherence" + owner}, responses[i].coherence},
                                   {{"cross density" + owner}, responses[i].cross}});
  }
  return table_of(columns);
}

/// Noise around ±180° would fill the panel with jumps, so a curve goes a little past that before it wraps.
constexpr double most_degrees = 225;

std::vector<double> with_fewer_jumps(std::vector<double> phases) {
  for (std::size_t i = 2; i < phases.size(); ++i) {
    const double nearest = phases[i - 1] + std::remainder(phases[i] - phases[i - 1], 360);
    if (std::abs(nearest) < most_degrees) phases[i] = nearest;
  }
  return phases;
}

void draw_bode(io::LinePlot plot, const Wiring& wiring, const std::vector<Response>& responses,
               io::Output& output) {
  io::LinePlot::Panel phase{{"phase (°)", -most_degrees, most_degrees}};
  for (const int degrees : {-180, -90, 0, 90, 180})
    phase.y.ticks.push_back({static_cast<double>(degrees), std::to_string(degrees)});
  io::LinePlot::Panel coherence{{"coherence", 0, 1.05}};
  for (Index i = 0; i < std::ssize(responses); ++i) {
    const std::string& name = wiring.of_outputs[i].name;
    io::LinePlot::Panel& gain = plot.panel_for(decibels_label("gain", wiring.gain_unit(i)));
    gain.curves.push_back({name, in_decibels(responses[i].gain), i});
    gain.has_legend = responses.size() > 1;
    phase.curves.push_back({name, with_fewer_jumps(responses[i].phase), i});
    coherence.curves.push_back({name, responses[i].coherence, i});
  }
  for (io::LinePlot::Panel& gain : plot.panels) io::fit_decibels(plot, gain, most_gain_decibels);
  plot.panels.insert(plot.panels.end(), {phase, coherence});
  plot.write(output);
}

void run_transfer(const Arguments& arguments) {
  io::Output output = open_output(arguments, plot_formats({io::FileKind::table, io::FileKind::array}));
  const io::ReadOptions reading = reading_options(arguments, io::TimeColumn::guessed);
  io::Input input = open_series(arguments, reading, arguments[input_option]);
  std::optional<io::Input> response;
  if (const auto path = arguments[response_option]) response.emplace(open_series(arguments, reading, *path));
  const Wiring wiring(arguments, input, response ? &*response : nullptr);
  const bool is_complex = input.header().is_complex() || (response && response->header().is_complex());
  Series series(arguments, input,
                {.frames = wiring.frames,
                 .segment = transfer_segment(wiring.frames),
                 .is_complex = is_complex,
                 .is_logarithmic = !is_complex && !arguments[linear_frequency_option]});

  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  signal::CrossSpectra spectra;
  with_sample_type(working_precision(arguments, input.header()), is_complex, [&]<class T>(T) {
    ChannelReader first(arguments, input);
    ChannelReader second(arguments, response ? *response : input);
    spectra = signal::cross_spectra<T>(
        device, first.source<T>({wiring.frames}, {wiring.reference}),
        (response ? second : first).source<T>({wiring.frames, std::ssize(wiring.outputs)}, wiring.outputs),
        series.options);
  });
  show_progress(arguments, "", 1);
  require_finite_power(spectra.input);
  require_finite_power(spectra.output);
  if (std::ranges::max(spectra.input) == 0)
    fail(ErrorCode::unsupported, "the system's input, {} of {}, never changes", wiring.of_input.name,
         input.name());
  const std::vector<Response> responses = responses_of(spectra, arguments[estimator_option]);
  const double seconds = stopwatch.lap();

  const std::string_view estimator = name_in(estimator_names, arguments[estimator_option]);
  io::Titles titles = series.titles(arguments, "Transfer function");
  titles.subtitle = fmt::format("from {}, by {}; {}", wiring.of_input.name, estimator, titles.subtitle);
  if (takes_table(output)) {
    output.write(response_table(series, wiring, responses));
  } else {
    draw_bode({titles, series.shown, series.frequencies}, wiring, responses, output);
  }
  if (series.segments < least_telling_segments) {
    note(arguments,
         fmt::format(
             "with so few segments, even unrelated channels show a high coherence; a shorter {} gives more",
             segment_option.name));
  }
  std::vector<double> means;
  for (const Response& one : responses)
    means.push_back(std::reduce(one.coherence.begin(), one.coherence.end()) /
                    static_cast<double>(one.coherence.size()));
  Json json = series.describe_segments(device);
  json.add("estimator", estimator)
      .add("mean_coherence", means)
      .add("seconds", seconds)
      .add("output", output.path());
  summarize(arguments, json, fmt::format("{}: transfer function {}", output.path(), titles.subtitle));
}

}  // namespace

Command transfer_command() {
  return {
      "transfer", "Measure the frequency response from one channel to others",
      Parameters{
          input_parameter(fmt::format("A sound, a table or a {} file", endings_of({io::FileKind::array}))),
          response_option,
          worded(output_option,
                 fmt::format("A {} Bode plot, or a {} table", io::extensions_of(plot_formats()),
                             endings_of({io::FileKind::table, io::FileKind::array}))),
          reference_option, estimator_option, linear_frequency_option, window_parameter("{default}"),
          worded(segment_option, fmt::format("Frames in a segment (default: about 1/{} of all, up to {})",
                                             default_segments_in_series, longest_transfer_segment))} +
          series_parameters(),
      run_transfer};
}

}  // namespace argand::cli
