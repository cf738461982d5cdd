// argand deconvolve: undoes a known blur, one channel at a time.
#include <cmath>

#include "argand/imaging.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"
#include "cli/signal/kernel_file.hpp"
#include "cli/signal/series.hpp"
#include "signal/imaging/grid.hpp"

namespace argand::cli {
namespace {

enum class Unblurring { richardson_lucy, wiener };
constexpr Named<Unblurring> method_names[]{{"richardson-lucy", Unblurring::richardson_lucy},
                                           {"wiener", Unblurring::wiener}};

constexpr Defaulted<Choice<Unblurring>> method_option{
    {"--method", "M", "{choices}"}, Unblurring::richardson_lucy, {method_names}};
constexpr Defaulted<Choice<signal::Edge>> border_option = edge_defaulting_to(signal::Edge::reflect);
constexpr Defaulted<WholeNumber> rounds_option{
    {"--iterations", "N", "Of richardson-lucy: more give more detail and noise (default: {default})"},
    signal::RichardsonLucyOptions().iterations,
    {.lowest = 1}};
constexpr Defaulted<BoundedNumber> balance_option{
    {"--balance", "B", "Of wiener: more gives less noise and detail (default: {default})"},
    signal::WienerOptions().balance,
    {.lowest = 0, .rule = "takes a number from 0 on"}};

/// The part along `axes` of an array, at a `place` on the others. An axis of length 1 serves every place.
template <class T>
View<T> part_along(const View<T>& array, const Axes& axes, const Shape& place) {
  T* data = array.data();
  for (std::size_t axis = 0; axis < place.size(); ++axis)
    data += place[axis] % array.shape()[axis] * array.strides()[axis];
  Shape shape;
  Strides strides;
  for (const Index axis : axes) {
    shape.push_back(array.shape()[axis]);
    strides.push_back(array.strides()[axis]);
  }
  return {data, shape, strides};
}

template <class Real>
void deconvolve(const Arguments& arguments, const Device& device, const FittedKernel& kernel, Index alpha,
                const View<const Real>& image, const View<Real>& result) {
  const io::Dataset taps = kernel.taps.converted<Real>(false);
  const signal::Edge edge = arguments[border_option];
  Shape channels = image.shape();
  for (const Index axis : kernel.axes) channels[axis] = 1;
  channels.push_back(1);
  signal::for_each_line(channels, [&](Index number, const Shape& line) {
    show_progress(arguments, "deconvolving",
                  static_cast<double>(number) / static_cast<double>(element_count(channels)));
    const Shape place(std::span(line.begin(), line.size() - 1));
    const View<const Real> blurred = part_along(image, kernel.axes, place);
    const View<const Real> psf = part_along(View(taps.span<Real>().data(), taps.shape()), kernel.axes, place);
    const View<Real> sharp = part_along(result, kernel.axes, place);
    if (number == alpha) return signal::copy_samples(blurred, sharp);
    if (arguments[method_option] == Unblurring::wiener)
      return signal::wiener(device, blurred, psf, sharp, {arguments[balance_option], edge});
    signal::richardson_lucy(device, blurred, psf, sharp, {arguments[rounds_option], edge});
  });
  show_progress(arguments, "", 1);
}

void run_deconvolve(const Arguments& arguments) {
  const bool is_wiener = arguments[method_option] == Unblurring::wiener;
  const std::string_view method = name_in(method_names, arguments[method_option]);
  arguments.refuse({is_wiener ? Declaration(rounds_option) : Declaration(balance_option)},
                   fmt::format("is not for {}", method));
  io::Output output = open_output(arguments, data_formats());
  io::Dataset psf = read_kernel(arguments);
  io::Input file = open_input_for(arguments, psf);
  require_real(file, "deconvolve");
  const FittedKernel kernel = fit_kernel(arguments, std::move(psf), file,
                                         medium_of(file.header(), output.medium()), signal::Kept::mean);
  const Shape shape = file.shape();
  if (kernel.taps.is_complex() || kernel.signal_shape != shape)
    fail(ErrorCode::unsupported, "the kernel must be real, with one channel or as many as the input");
  output.check_shape(shape);
  const auto format = pixel_format(arguments, file.header(), io::channels_of_picture(shape));
  const Index alpha = format && format->has_alpha() ? format->colours() : -1;
  Shape colours = shape;
  if (alpha >= 0) colours[2] = alpha;
  signal::convolve_shape(colours, kernel.taps.shape(),
                         {.axes = kernel.axes});  // It refuses shapes that do not fit.

  const io::Meaning meaning = result_meaning(file.header(), output);
  const fft::Precision precision = working_precision(arguments, file.header());
  io::Dataset input = in_precision(precision, file.whole(), false);
  require_finite(input, file.name());
  io::Dataset result(shape, input.number());
  static_cast<io::Meaning&>(result) = meaning;
  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  bool has_negatives = false;
  io::with_reals(input, [&]<class Real>(std::span<Real> values) {
    if (format) signal::to_light(values, *format);
    has_negatives = std::ranges::min(values) < 0 || std::ranges::min(kernel.taps.span<double>()) < 0;
    deconvolve<Real>(arguments, device, kernel, alpha, View(values, shape),
                     {result.span<Real>().data(), shape});
  });
  finish_samples(arguments, format, result);
  const double seconds = stopwatch.lap();
  output.write(result);

  if (has_negatives && !is_wiener)
    note(arguments,
         fmt::format("{} is for values from 0 on, and there are negative ones; {} wiener takes any", method,
                     method_option.name));
  note_writing(arguments, output, file.header().rate);
  Json json;
  json.add("method", method).add("kernel_shape", kernel.taps.shape());
  report_filtering(arguments, device, output, shape, kernel.axes, seconds,
                   fmt::format("{} deconvolution of {}", method, to_string(kernel.taps.shape())),
                   std::move(json));
}

}  // namespace

Command deconvolve_command() {
  return {
      "deconvolve", "Undo a known blur of a picture, a volume or a series",
      filtering_parameters({worded(kernel_option, "The point spread function. It is scaled to a sum of 1"),
                            method_option, rounds_option, balance_option, border_option}),
      run_deconvolve};
}

}  // namespace argand::cli
