#include "cli/signal/kernel_file.hpp"

#include <cmath>

#include "argand/signal.hpp"
#include "cli/fft/axes.hpp"
#include "cli/shell/console.hpp"
#include "signal/blocks.hpp"
#include "signal/imaging/picture.hpp"

namespace argand::cli {
namespace {

using io::Dataset;
using io::Medium;

/// The frames of the lower rate over which a resampled impulse rings, to -80 dB.
constexpr double ringing_frames = 128;

Dataset reshaped(const Dataset& data, const Shape& shape) {
  return data.gathered(shape, row_major_strides(shape));
}

Dataset plain_colours(Dataset picture) {
  const Shape shape = picture.shape();
  const signal::PixelFormat format{io::channels_of_picture(shape)};
  const std::span<double> samples = picture.span<double>();
  signal::to_light(samples, format);

  const Index row = shape[1] * format.channels;
  if (signal::is_grey(samples, format)) return picture.gathered({shape[0], shape[1]}, {row, format.channels});
  return picture.gathered({shape[0], shape[1], format.colours()}, {row, format.channels, 1});
}

Axes default_axes(const io::Input& input, Medium medium, const Dataset& kernel) {
  const bool is_series =
      medium == Medium::sound || kernel.medium == Medium::sound || !input.header().axis_source.empty();
  const std::size_t count = is_series ? 1 : medium == Medium::picture ? 2 : kernel.shape().size();
  if (input.header().is_stack && kernel.shape().size() == 2) return {1, 2};
  Axes axes;
  while (axes.size() < std::min(count, input.shape().size())) axes.push_back(std::ssize(axes));
  return axes;
}

/// The kernel's shape with an axis for each of the signal's.
Shape laid_along(const Dataset& kernel, const Shape& signal, const Axes& axes) {
  Shape given = kernel.shape();
  // For one axis, a table may have the taps in a row. For two, it is a column as it stands, and an array is a
  // row.
  if (axes.size() == 1 && kernel.medium == Medium::table && given.size() == 2 && given[0] == 1)
    given = {given[1]};
  if (axes.size() == 2 && given.size() == 1)
    given = kernel.medium == Medium::table ? Shape{given[0], 1} : Shape{1, given[0]};
  if (given.size() != axes.size() || given.size() == signal.size()) return given;
  Shape shape;
  while (shape.size() < signal.size()) shape.push_back(1);
  for (std::size_t i = 0; i < axes.size(); ++i) shape[axes[i]] = given[i];
  return shape;
}

/// So many frames last as nearly as may be a whole number of frames at the other rate.
Index margin_for(double ratio) {
  const auto least = static_cast<Index>(std::ceil(ringing_frames / std::min(ratio, 1.0)));
  const auto misfit = [&](Index frames) {
    return std::abs(std::remainder(static_cast<double>(frames) * ratio, 1.0));
  };
  Index best = least;
  for (Index frames = least; frames < 2 * least + 1000 && misfit(best) > 1e-9; ++frames)
    best = misfit(frames) < misfit(best) ? frames : best;
  return best;
}

/// The taps are scaled so that the kernel keeps its gain. Returns the margin.
Index change_rate(Dataset& kernel, double rate) {
  const double ratio = rate / kernel.rate;
  const signal::ResampleOptions options{kernel.rate, rate};
  const Index frames = kernel.shape()[0];
  const Index columns = std::ssize(kernel.span<double>()) / frames;
  signal::resample_shape({frames}, options);  // It refuses rates that lie too far apart.
  const Index margin = margin_for(ratio);
  std::vector<double> padded((frames + 2 * margin) * columns);
  std::ranges::transform(kernel.span<double>(), padded.begin() + margin * columns,
                         [&](double tap) { return tap / ratio; });
  const Shape shape = signal::resample_shape({frames + 2 * margin, columns}, options);
  kernel = kernel.sibling(signal::with_rows(kernel.shape(), shape[0]), kernel.number(), kernel.is_complex());
  signal::resample<double>(Device::open("cpu"), View(padded, {frames + 2 * margin, columns}),
                           View(kernel.span<double>().data(), shape), options);
  return std::llround(static_cast<double>(margin) * ratio);
}

}  // namespace

io::Input open_input_for(const Arguments& arguments, const Dataset& kernel) {
  const bool is_grid = kernel.shape().size() > 1 && kernel.shape()[0] > 1 && kernel.medium != Medium::sound;
  io::Input input = open_input(
      arguments, reading_options(arguments, is_grid ? io::TimeColumn::named : io::TimeColumn::guessed));
  if (!is_grid) lay_row_along_time(arguments, input);
  return input;
}

Dataset read_kernel(const Arguments& arguments) {
  io::ReadOptions options{.table = {.time_column = io::TimeColumn::named}};
  options.table.decimal_mark = reading_options(arguments, io::TimeColumn::none).table.decimal_mark;
  if (arguments[kernel_option] == "-" && arguments[input_option] == "-")
    wrong_usage("only one of {} and {} can be standard input", input_option.name, kernel_option.name);
  io::Input file(arguments[kernel_option], options);
  if (file.shape().empty()) fail(ErrorCode::unsupported, "the kernel is a single number, with no axis");
  refuse_no_data(file);
  for (const std::string& remark : file.header().remarks) note(arguments, "in the kernel, " + remark);
  const Dataset stored = file.whole();
  Dataset kernel = stored.converted<double>(stored.is_complex());
  require_finite(kernel, file.name());
  if (stored.medium != Medium::picture || stored.full_scale == 1) return kernel;
  return plain_colours(std::move(kernel));
}

FittedKernel fit_kernel(const Arguments& arguments, Dataset kernel, const io::Input& input, Medium medium,
                        std::optional<signal::Kept> kept) {
  const double rate = input.header().rate;
  Index margin = 0;
  if (rates_differ(rate, kernel.rate)) {
    const double own_rate = kernel.rate;
    margin = change_rate(kernel, rate);
    note(arguments, fmt::format("the kernel is resampled from {:g} to the input's {:g} {}", own_rate, rate,
                                input.header().frequency_unit()));
  }
  Shape signal = input.shape();
  if (signal.empty()) fail(ErrorCode::unsupported, "the input is a single number, with no axis to convolve");
  const Axes axes = chosen_axes(arguments, default_axes(input, medium, kernel), signal);
  const Shape shape = laid_along(kernel, signal, axes);
  const bool has_channels =
      medium == Medium::picture || medium == Medium::sound || kernel.medium == Medium::sound;
  if (has_channels && shape.size() == signal.size() + 1 && axes.size() == signal.size())
    signal.push_back(shape.back());
  for (Index axis = 0; shape.size() == signal.size() && axis < std::ssize(shape); ++axis) {
    if (signal[axis] == 1 && std::ranges::count(axes, axis) == 0) signal[axis] = shape[axis];
  }
  if (kept) {
    Index channels = element_count(shape);
    for (const Index axis : axes) channels /= axis < std::ssize(shape) ? shape[axis] : 1;
    signal::normalize_taps(kernel.span<double>(), kernel.is_complex(), channels, *kept);
  }
  return {reshaped(kernel, shape), signal, axes, margin};
}

}  // namespace argand::cli
