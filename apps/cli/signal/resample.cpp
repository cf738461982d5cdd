// argand resample: a sound or a series at another rate.
#include "cli/fft/axes.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"
#include "cli/signal/series.hpp"

namespace argand::cli {
namespace {

constexpr Required<BoundedNumber> to_rate_option{{"--to-rate", "HZ", "The frames a second of the result"},
                                                 rate_option.form};

void run_resample(const Arguments& arguments) {
  io::Output output = open_output(arguments, series_formats());
  io::Input input =
      open_series(arguments, reading_options(arguments, io::TimeColumn::guessed), arguments[input_option]);
  if (input.header().rate == 0) wrong_usage("{} has no rate; {} gives it", input.name(), rate_option.name);
  const bool is_sound = input.header().medium == io::Medium::sound;
  const signal::ResampleOptions options{
      input.header().rate, arguments[to_rate_option],
      arguments[edge_option].value_or(is_sound ? signal::Edge::zero : signal::Edge::reflect)};
  const Shape shape = signal::resample_shape(input.shape(), options);
  io::Meaning meaning = result_meaning(input.header(), output);
  meaning.rate = options.to;
  const bool is_complex = input.header().is_complex();
  // The filter is real, so the two parts of a complex number are two channels.
  const Index columns = element_count(signal::with_rows(shape, is_complex ? 2 : 1));

  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  output.start(shape, is_complex);
  with_real_type(working_precision(arguments, input.header()), [&]<class Real>(Real) {
    const auto read = [&](Index first, const View<Real>& block) {
      copy_to_block(read_block<Real>(arguments, input, first, block.shape()[0], is_complex), block.data());
    };
    const auto write = [&](Index, const View<const Real>& block) {
      output.append(rows_from(block, shape, is_complex, meaning));
    };
    signal::resample<Real>(device, {{input.shape()[0], columns}, read}, {{shape[0], columns}, write},
                           options);
  });
  show_progress(arguments, "", 1);
  output.finish();
  const double seconds = stopwatch.lap();

  note_writing(arguments, output, options.to);
  Json json;
  json.add("input_rate", options.from).add("rate", options.to).add("edge", name_in(edge_names, options.edge));
  report_filtering(
      arguments, device, output, shape, {0}, seconds,
      fmt::format("resampling from {:g} to {:g} {}", options.from, options.to, meaning.frequency_unit()),
      std::move(json));
}

}  // namespace

Command resample_command() {
  return {
      "resample", "Change the rate of a sound or a series",
      series_writing_parameters(
          {to_rate_option,
           worded(edge_option, "What lies outside: {choices} (default: zero for a sound, else reflect)")}),
      run_resample};
}

}  // namespace argand::cli
