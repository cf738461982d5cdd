// argand filter: Butterworth and Gaussian filters that shift no phase.

#include "cli/fft/problem_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"

namespace argand::cli {
namespace {

using signal::Band;

constexpr Option<AnyNumber> lowpass_option{
    {"--lowpass", "F", "Keep what lies below F: in Hz, or in cycles per unit of the axis, pixel or sample"}};
constexpr Option<AnyNumber> highpass_option{{"--highpass", "F", "Keep what lies above F"}};
constexpr Option<Interval> bandpass_option{{"--bandpass", "LO,HI", "Keep what lies between"},
                                           {"frequencies"}};
constexpr Option<Interval> notch_option{{"--notch", "LO,HI", "Remove what lies between"}, {"frequencies"}};
constexpr Option<Numbers> gaussian_option{
    {"--gaussian", "SIGMA", "Blur, with this deviation in pixels or samples, or with A,B for each axis"}};
const Defaulted<WholeNumber> order_option{
    {"--order", "N", "Of those Butterworth filters (default: {default})"},
    signal::ButterworthOptions().order,
    {.lowest = 1}};

struct Filter {
  /// The one that chose it.
  Declaration option;
  bool keeps_mean;
  signal::ButterworthOptions butterworth{};
  /// One, or one for each axis; none for a Butterworth filter.
  std::vector<double> sigmas{};
};

void require_one_filter(const Arguments& arguments) {
  std::vector<std::string> names;
  int count = 0;
  for (const Declaration& option : std::initializer_list<Declaration>{
           lowpass_option, highpass_option, bandpass_option, notch_option, gaussian_option}) {
    names.emplace_back(option.name);
    count += arguments.has(option) ? 1 : 0;
  }
  if (count == 0) wrong_usage("filter needs one of {}", listed(names, "and"));
  if (count > 1)
    wrong_usage("filter takes only one of {} at a time; run it once for each", listed(names, "and"));
}

Filter chosen_filter(const Arguments& arguments) {
  require_one_filter(arguments);
  if (const auto sigmas = arguments[gaussian_option]) {
    if (arguments.has(order_option)) wrong_usage("a Gaussian has no {}", order_option.name);
    return {.option = gaussian_option, .keeps_mean = true, .sigmas = *sigmas};
  }
  const int order = arguments[order_option];
  const auto butterworth = [&](const Declaration& option, Band band, Interval::Value cutoffs) {
    return Filter{
        .option = option,
        .keeps_mean = band == Band::lowpass || band == Band::notch,
        .butterworth = {
            .band = band, .cutoff = cutoffs.lowest, .upper_cutoff = cutoffs.highest, .order = order}};
  };
  if (const auto cutoff = arguments[lowpass_option])
    return butterworth(lowpass_option, Band::lowpass, {*cutoff, 0});
  if (const auto cutoff = arguments[highpass_option])
    return butterworth(highpass_option, Band::highpass, {*cutoff, 0});
  if (const auto cutoffs = arguments[bandpass_option])
    return butterworth(bandpass_option, Band::bandpass, *cutoffs);
  return butterworth(notch_option, Band::notch, arguments[notch_option].value());
}

/// A filter that removes the mean would make all of a picture transparent, so it leaves alpha alone.
template <class Real>
void apply_filter(const Arguments& arguments, const Device& device, const Filter& filter, io::Input& input,
                  io::Output& output) {
  const bool is_complex = input.header().is_complex();
  const auto format = pixel_format(arguments, input.header(), io::channels_of_picture(input.shape()));
  const io::Meaning meaning = result_meaning(input.header(), output);
  Shape shape = input.shape();
  if (is_complex) shape.push_back(2);
  const signal::Source<Real> source(shape, [&](Index first, const View<Real>& block) {
    io::Dataset rows = read_block<Real>(arguments, input, first, block.shape()[0], is_complex);
    if (format) signal::to_light(rows.span<Real>(), *format);
    copy_to_block(rows, block.data());
  });
  const signal::Sink<Real> sink(shape, [&](Index first, const View<const Real>& block) {
    io::Dataset rows = rows_from(block, input.shape(), is_complex, meaning);
    if (format && !filter.keeps_mean) {
      const io::Dataset original = read_block<Real>(arguments, input, first, block.shape()[0], is_complex);
      signal::copy_alpha<Real>(original.span<Real>(), *format, rows.span<Real>());
    }
    finish_samples(arguments, format, rows);
    output.append(rows);
  });
  if (filter.sigmas.empty()) return signal::butterworth(device, source, sink, filter.butterworth);
  signal::gaussian(device, source, sink,
                   {filter.butterworth.axes, filter.sigmas[0],
                    filter.sigmas.size() > 1 ? filter.sigmas : std::vector<double>()});
}

/// A rate makes a series of an array that has more frames than channels, along either axis.
Axes filtered_axes(const Arguments& arguments, const io::Meaning& input, io::Medium medium,
                   const Shape& shape) {
  constexpr Index most_channel_rows = 8;
  if (medium != io::Medium::array || shape.size() != 2 || input.rate == 0 || arguments.has(axes_option))
    return natural_axes(medium, shape);
  Axes axes = shape[0] > shape[1]                                    ? Axes{0}
              : shape[0] <= most_channel_rows && shape[0] < shape[1] ? Axes{1}
                                                                     : Axes{};
  note(arguments,
       fmt::format("the array of shape {} is filtered {}; {} chooses otherwise", to_string(shape),
                   axes.empty() ? "along both axes" : fmt::format("as a series along axis {}", axes[0]),
                   axes_option.name));
  return axes;
}

void run_filter(const Arguments& arguments) {
  Filter filter = chosen_filter(arguments);
  io::Output output = open_output(arguments, data_formats());
  io::Input file = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  lay_row_along_time(arguments, file);
  const Shape shape = file.shape();
  if (shape.empty()) fail(ErrorCode::unsupported, "the input is a single number, with no axis to filter");
  const bool complex = file.header().is_complex();
  output.start(shape, complex);
  const io::Medium medium = medium_of(file.header(), output.medium());
  const io::Meaning meaning = result_meaning(file.header(), output);
  signal::ButterworthOptions& options = filter.butterworth;
  options.axes = chosen_axes(arguments, filtered_axes(arguments, file.header(), medium, shape), shape);
  options.rate = meaning.rate > 0 ? meaning.rate : 1;
  const char* sample = medium == io::Medium::picture ? "pixel" : "sample";
  if (meaning.rate == 0 && std::max(options.cutoff, options.upper_cutoff) > 0.5) {
    wrong_usage(
        "the input has no rate, so frequencies are in cycles per {}, up to 0.5; {} gives another unit",
        sample, rate_option.name);
  }

  const fft::Precision precision = working_precision(arguments, file.header());
  const Device device =
      open_device(arguments, filtering_workload(shape, element_count(shape), complex, precision));
  Stopwatch stopwatch;
  with_real_type(precision,
                 [&]<class Real>(Real) { apply_filter<Real>(arguments, device, filter, file, output); });
  show_progress(arguments, "", 1);
  output.finish();
  const double seconds = stopwatch.lap();

  const bool needs_offset = output.medium() != io::Medium::sound && !meaning.is_stored &&
                            !filter.keeps_mean && !arguments.has(offset_option);
  note_writing(arguments, output, file.header().rate,
               needs_offset ? fmt::format("{} 0.5 shows the negative ones", offset_option.name) : "");
  const std::string name(filter.option.name.substr(2));
  const std::string unit = !filter.sigmas.empty() ? fmt::format("{}s", sample)
                           : meaning.rate > 0     ? meaning.frequency_unit()
                                                  : fmt::format("cycles/{}", sample);
  Json json;
  json.add("filter", name);
  report_filtering(arguments, device, output, shape, options.axes, seconds,
                   fmt::format("{} of {} {}", name, arguments.text_of(filter.option), unit), std::move(json));
}

}  // namespace

Command filter_command() {
  return {"filter", "Keep or remove a band of frequencies, or blur",
          filtering_parameters({lowpass_option, highpass_option, bandpass_option, notch_option, order_option,
                                gaussian_option}),
          run_filter};
}

}  // namespace argand::cli
