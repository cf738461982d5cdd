// argand convolve: a picture, a sound or an array with a kernel, in blocks.
#include <cmath>

#include "cli/fft/problem_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"
#include "cli/signal/kernel_file.hpp"
#include "io/values.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

constexpr Named<signal::Edge> edge_names[]{{"zero", signal::Edge::zero},
                                           {"wrap", signal::Edge::wrap},
                                           {"reflect", signal::Edge::reflect},
                                           {"nearest", signal::Edge::nearest}};

constexpr Defaulted<Choice<fft::Mode>> mode_option{
    {"--mode", "{choices}", "Which results to keep, as in SciPy (default: {default})"},
    fft::Mode::same,
    {std::span(fft::mode_names).first(3)}};
constexpr Defaulted<Choice<signal::Edge>> edge_option{
    {"--edge", "E", "What lies outside: {choices}"}, signal::Edge::zero, {edge_names}};

struct Job {
  io::Input& input;
  io::Output& output;
  FittedKernel kernel;
  signal::ConvolveOptions options;
  std::optional<signal::PixelFormat> format;
  io::Meaning meaning;
};

void add_alpha(Job& job) {
  const Shape& shape = job.kernel.taps.shape();
  if (job.kernel.taps.is_complex() || shape.size() != 3 ||
      (shape[2] != 1 && shape[2] != job.format->colours())) {
    fail(ErrorCode::unsupported,
         "a picture with alpha needs a real kernel with one channel, or one for each colour, not of shape {}",
         to_string(shape));
  }
  Dataset taps = Dataset::of<double>({shape[0], shape[1], job.format->channels});
  signal::add_alpha_kernel(job.kernel.taps.span<double>(), shape[0], shape[1], *job.format,
                           taps.span<double>());
  job.kernel.taps = std::move(taps);
}

/// The result's first row is not always at the time of the input's.
void shift_start_time(Job& job) {
  if (!job.meaning.start || job.options.mode != fft::Mode::valid) return;
  const Index skipped = std::min(job.kernel.taps.shape()[0], job.kernel.signal_shape[0]) - 1;
  *job.meaning.start += static_cast<double>(skipped) / job.meaning.rate;
}

template <class T>
void convolve(const Arguments& arguments, const Device& device, const Job& job, const Shape& shape) {
  using Real = signal::RealOf<T>;
  const auto read = [&](Index first, const View<T>& block) {
    Dataset rows = read_block<Real>(arguments, job.input, first, block.shape()[0], io::is_complex<T>);
    if (rows.shape() != block.shape()) {  // One channel feeds each of the kernel's.
      Strides strides = row_major_strides(rows.shape());
      strides.push_back(0);
      rows = rows.gathered(block.shape(), strides);
    }
    if (job.format) signal::to_light(rows.span<Real>(), *job.format);
    copy_to_block(rows, block.data());
  };
  const auto write = [&](Index, const View<const T>& block) {
    Dataset rows = io::dataset_of(block.data(), block.shape());
    static_cast<io::Meaning&>(rows) = job.meaning;
    finish_samples(arguments, job.format, rows);
    job.output.append(rows);
  };
  const Dataset taps = job.kernel.taps.converted<Real>(io::is_complex<T>);
  job.output.start(shape, io::is_complex<T>);
  signal::convolve<T>(device, {job.kernel.signal_shape, read}, {taps.span<T>().data(), taps.shape()},
                      {shape, write}, job.options);
  show_progress(arguments, "", 1);
  job.output.finish();
}

Job make_job(const Arguments& arguments, io::Input& input, Dataset kernel, io::Output& output) {
  FittedKernel fitted =
      fit_kernel(arguments, std::move(kernel), input, medium_of(input.header(), output.medium()));
  const signal::ConvolveOptions options{fitted.axes, arguments[mode_option], arguments[edge_option]};
  const auto format = pixel_format(arguments, input.header(), io::channels_of_picture(fitted.signal_shape));
  Job job{input, output, std::move(fitted), options, format, result_meaning(input.header(), output)};
  if (format && format->has_alpha()) add_alpha(job);
  shift_start_time(job);
  return job;
}

void run_convolve(const Arguments& arguments) {
  io::Output output = open_output(arguments, data_formats());
  Dataset kernel = read_kernel(arguments);
  const bool is_grid =
      kernel.shape().size() > 1 && kernel.shape()[0] > 1 && kernel.medium != io::Medium::sound;
  const double delay = kernel.medium == io::Medium::sound
                           ? std::floor(static_cast<double>(kernel.shape()[0] - 1) / 2) / kernel.rate
                           : 0;
  io::Input input = open_input(
      arguments, reading_options(arguments, is_grid ? io::TimeColumn::named : io::TimeColumn::guessed));
  if (!is_grid) lay_row_along_time(arguments, input);
  const Job job = make_job(arguments, input, std::move(kernel), output);
  const Shape shape = signal::convolve_shape(job.kernel.signal_shape, job.kernel.taps.shape(), job.options);
  const bool complex = input.header().is_complex() || job.kernel.taps.is_complex();
  const fft::Precision precision = working_precision(arguments, input.header());
  const Device device = open_device(
      arguments, filtering_workload(shape, element_count(job.kernel.taps.shape()), complex, precision));

  Stopwatch stopwatch;
  with_sample_type(precision, complex, [&]<class T>(T) { convolve<T>(arguments, device, job, shape); });
  const double seconds = stopwatch.lap();

  if (delay > 0 && !arguments.has(mode_option)) {
    note(
        arguments,
        fmt::format("{0} same centres the kernel, which cuts {1} from the start; for a reverb, give {0} full",
                    mode_option.name, duration(delay)));
  }
  note_writing(arguments, output, input.header().rate,
               arguments[normalize_option] ? "" : fmt::format("{} scales the kernel", normalize_option.name));
  const std::string_view mode = name_in(fft::mode_names, job.options.mode);
  Json json;
  json.add("mode", mode)
      .add("edge", name_in(edge_names, job.options.edge))
      .add("kernel_shape", job.kernel.taps.shape());
  report_filtering(arguments, device, output, shape, job.options.axes, seconds,
                   fmt::format("{} convolution with {}", mode, to_string(job.kernel.taps.shape())),
                   std::move(json));
}

}  // namespace

Command convolve_command() {
  return {"convolve", "Convolve a picture, a sound or an array with a kernel",
          filtering_parameters({kernel_option, mode_option, edge_option, normalize_option}), run_convolve};
}

}  // namespace argand::cli
