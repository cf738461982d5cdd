// argand filter: Butterworth and Gaussian filters that shift no phase.
#include <array>

#include "cli/fft/problem_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/signal/filtering.hpp"
#include "fft/problem.hpp"
#include "io/image/packed.hpp"

namespace argand::cli {
namespace {

using signal::Band;

/// In the order of `Band`, and then the Gaussian.
constexpr std::array<std::string_view, 5> filter_options{"--lowpass", "--highpass", "--bandpass", "--notch",
                                                         "--gaussian"};

struct Filter {
  [[nodiscard]] bool keeps_mean() const {
    return sigma || butterworth.band == Band::lowpass || butterworth.band == Band::notch;
  }

  std::string_view option;
  signal::ButterworthOptions butterworth{};
  std::optional<double> sigma{};
};

Filter chosen_filter(const Arguments& arguments) {
  const auto is_given = [&](std::string_view option) { return arguments.has(option); };
  if (std::ranges::count_if(filter_options, is_given) != 1) {
    wrong_usage("filter needs one of --lowpass, --highpass, --bandpass, --notch and --gaussian");
  }
  const auto chosen = std::ranges::find_if(filter_options, is_given);
  Filter filter{.option = *chosen, .sigma = arguments.real("--gaussian")};
  if (filter.sigma && arguments.has("--order")) wrong_usage("a Gaussian has no --order");
  if (filter.sigma) return filter;
  signal::ButterworthOptions& options = filter.butterworth;
  options.band = static_cast<Band>(chosen - filter_options.begin());
  options.order = arguments.integer("--order", 1).value_or(options.order);
  if (options.band == Band::lowpass || options.band == Band::highpass) {
    options.cutoff = *arguments.real(filter.option);
    return filter;
  }
  const std::string text = *arguments.text(filter.option);
  const std::optional<pack::Range> band = io::parse_range(text);
  if (!band) wrong_usage("{} takes two frequencies with ',' between them, not '{}'", filter.option, text);
  options.cutoff = band->lowest;
  options.upper_cutoff = band->highest;
  return filter;
}

/// A filter that removes the mean would make all of a picture transparent, so it leaves alpha alone.
template <class Real>
void apply(const Device& device, const Filter& filter, const std::optional<signal::PixelFormat>& format,
           io::Dataset& input, io::Dataset& result) {
  const std::span<Real> from = input.span<Real>();
  const std::span<Real> to = result.span<Real>();
  Shape shape = input.shape();
  if (input.is_complex()) shape.push_back(2);
  if (format) signal::to_light(from, *format);
  if (filter.sigma) {
    signal::gaussian<Real>(device, View(from, shape), View(to, shape),
                           {filter.butterworth.axes, *filter.sigma});
  } else {
    signal::butterworth<Real>(device, View(from, shape), View(to, shape), filter.butterworth);
  }
  if (!format || !format->has_alpha() || filter.keeps_mean()) return;
  for (Index alpha = format->colours(); alpha < std::ssize(to); alpha += format->channels)
    to[alpha] = from[alpha];
}

void run(const Arguments& arguments) {
  Filter filter = chosen_filter(arguments);
  io::Output output = open_output(arguments, data_formats());
  io::Input file = open_input(arguments, reading_options(arguments, io::TimeColumn::guessed));
  const Shape shape = file.shape();
  if (shape.empty()) fail(ErrorCode::unsupported, "the input is a single number, with no axis to filter");
  const bool complex = file.header().is_complex();
  output.check_shape(shape, complex);
  const io::Medium medium = medium_of(file.header(), output);
  const auto format = pixel_format(arguments, file.header(), io::channels_of_picture(shape));
  const io::Meaning meaning = result_meaning(file.header(), output);
  signal::ButterworthOptions& options = filter.butterworth;
  options.axes = fft::resolve_axes(arguments.integers("--axes").value_or(natural_axes(medium, shape)), shape);
  options.rate = meaning.rate > 0 ? meaning.rate : 1;
  const char* sample = medium == io::Medium::picture ? "pixel" : "sample";
  if (meaning.rate == 0 && std::max(options.cutoff, options.upper_cutoff) > 0.5) {
    wrong_usage(
        "the input has no rate, so frequencies are in cycles per {}, up to 0.5; --rate gives another unit",
        sample);
  }

  const Device device = open_device(arguments, filtering_workload(shape, element_count(shape), complex,
                                                                  computes_in_f64(arguments, file.header())));
  io::Dataset input = in_working_precision(arguments, file.whole(), complex);
  require_finite(input, file.name());
  io::Dataset result(shape, input.number(), input.is_complex());
  static_cast<io::Meaning&>(result) = meaning;
  Stopwatch stopwatch;
  (input.number() == io::number_of<float> ? apply<float> : apply<double>)(device, filter, format, input,
                                                                          result);
  finish_samples(arguments, format, result);
  const double seconds = stopwatch.lap();
  output.write(result);

  const bool needs_offset =
      output.medium() == io::Medium::picture && !filter.keeps_mean() && !arguments.has("--offset");
  note_writing(arguments, output, file.header().rate,
               needs_offset ? "--offset 0.5 shows the negative ones" : "");
  const std::string name(filter.option.substr(2));
  const std::string unit = filter.sigma       ? fmt::format("{}s", sample)
                           : meaning.rate > 0 ? "Hz"
                                              : fmt::format("cycles/{}", sample);
  Json json;
  json.add("filter", name);
  report_filtering(arguments, device, output, shape, options.axes, seconds,
                   fmt::format("{} of {} {}", name, *arguments.text(filter.option), unit), std::move(json));
}

}  // namespace

Command filter_command() {
  return {"filter", "Keep or remove a band of frequencies, or blur",
          with_filtering_options(
              {input_option("A picture, a sound, a table or a .npy file"),
               {"--lowpass", "F",
                "Keep what lies below F: in Hz, or without a rate in cycles per pixel or sample"},
               {"--highpass", "F", "Keep what lies above F"},
               {"--bandpass", "LO,HI", "Keep what lies between"},
               {"--notch", "LO,HI", "Remove what lies between"},
               {"--order", "N", "Of those Butterworth filters (default: 4)"},
               {"--gaussian", "SIGMA", "Blur, with this deviation in pixels or samples"}}),
          run};
}

}  // namespace argand::cli
