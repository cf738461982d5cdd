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

constexpr Defaulted<Choice<fft::Mode>> mode_option{
    {"--mode", "{choices}", "Which results to keep, as in SciPy (default: {default})"},
    fft::Mode::same,
    {std::span(fft::mode_names).first(3)}};
constexpr Defaulted<Choice<signal::Edge>> outside_option = edge_defaulting_to(signal::Edge::zero);
constexpr Flag correlate_option{"--correlate", "Correlate instead. A table's axis is then the lag"};
constexpr Flag normalize_option{"--normalize",
                                "Scale the kernel to a sum of 1, or a sound to an energy of 1 and as much "
                                "less as keeps the result from clipping"};

/// Of full scale. The largest sample of 8 bits is 0.992.
constexpr double loudest_sample = 0.99;

struct Job {
  io::Input& input;
  FittedKernel kernel;
  signal::ConvolveOptions options;
  std::optional<signal::PixelFormat> format;
  io::Meaning meaning;
  /// The results at each end that only a kernel's margin has caused.
  Index dropped = 0;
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

/// The result's first row is not always at the time of the input's. A correlation's lies where the kernel
/// then starts.
void shift_start_time(Job& job) {
  if (!job.meaning.start) return;
  const Index last_tap = job.kernel.taps.shape()[0] - 1 - 2 * job.kernel.margin;
  Index skipped =
      job.options.mode == fft::Mode::valid ? std::min(last_tap, job.kernel.signal_shape[0] - 1) : 0;
  if (job.options.correlate) skipped += (job.options.mode == fft::Mode::same ? last_tap / 2 : 0) - last_tap;
  *job.meaning.start += static_cast<double>(skipped) / job.meaning.rate;
}

/// A kernel's margins must not change which results are kept. In the mode `same` they do not.
void drop_margins(Job& job) {
  if (job.kernel.margin == 0 || job.options.mode == fft::Mode::same) return;
  job.dropped = job.kernel.margin;
  if (job.options.mode == fft::Mode::valid)
    job.dropped +=
        std::min(job.kernel.taps.shape()[0] - 2 * job.kernel.margin, job.kernel.signal_shape[0]) - 1;
  job.options.mode = fft::Mode::full;
}

/// Gives `take` the result, a block at a time.
template <class T>
void convolve(const Arguments& arguments, const Device& device, const Job& job,
              const std::function<void(Dataset&)>& take) {
  using Real = signal::RealOf<T>;
  const Shape shape = signal::convolve_shape(job.kernel.signal_shape, job.kernel.taps.shape(), job.options);
  const auto read = [&](Index first, const View<T>& block) {
    const bool has_one_row = job.input.shape()[0] == 1;
    Dataset rows = read_block<Real>(arguments, job.input, has_one_row ? 0 : first,
                                    has_one_row ? 1 : block.shape()[0], io::is_complex<T>);
    if (rows.shape() != block.shape()) {  // One channel feeds each of the kernel's.
      Strides strides = row_major_strides(rows.shape());
      for (std::size_t axis = 0; axis < strides.size(); ++axis)
        strides[axis] *= rows.shape()[axis] == 1 ? 0 : 1;
      if (strides.size() < block.shape().size()) strides.push_back(0);
      rows = rows.gathered(block.shape(), strides);
    }
    if (job.format) signal::to_light(rows.span<Real>(), *job.format);
    copy_to_block(rows, block.data());
  };
  const auto write = [&](Index first, const View<const T>& block) {
    const Index begin = std::max(first, job.dropped);
    const Index end = std::min(first + block.shape()[0], shape[0] - job.dropped);
    if (begin >= end) return;
    const View<const T> kept = signal::rows_of(block, begin - first, end - begin);
    Dataset rows = io::dataset_of(kept.data(), kept.shape());
    static_cast<io::Meaning&>(rows) = job.meaning;
    take(rows);
  };
  const Dataset taps = job.kernel.taps.converted<Real>(io::is_complex<T>);
  signal::convolve<T>(device, {job.kernel.signal_shape, read}, {taps.span<T>().data(), taps.shape()},
                      {shape, write}, job.options);
  show_progress(arguments, "", 1);
}

/// A first pass finds the loudest sample, and the kernel is turned down if that would clip.
template <class T>
void leave_headroom(const Arguments& arguments, const Device& device, Job& job) {
  io::Extremes extremes;
  convolve<T>(arguments, device, job, [&](const Dataset& rows) { extremes.add(rows); });
  const double full_scale =
      job.meaning.is_stored && job.meaning.bit_depth < 32 ? std::ldexp(1, job.meaning.bit_depth - 1) : 1;
  const double room = loudest_sample * full_scale - std::abs(arguments[offset_option]);
  const double gain = room / std::max(extremes.highest, -extremes.lowest);
  if (!(gain > 0 && gain < 1)) return;
  for (double& part : job.kernel.taps.span<double>()) part *= gain;
  note(arguments, fmt::format("the result is turned down by {:.1f} dB, so that it does not clip",
                              -20 * std::log10(gain)));
}

Job make_job(const Arguments& arguments, io::Input& input, Dataset kernel, const io::Output& output) {
  std::optional<signal::Kept> kept;
  if (arguments[normalize_option])
    kept = kernel.medium == io::Medium::sound ? signal::Kept::loudness : signal::Kept::mean;
  FittedKernel fitted =
      fit_kernel(arguments, std::move(kernel), input, medium_of(input.header(), output.medium()), kept);
  const signal::ConvolveOptions options{fitted.axes, arguments[mode_option], arguments[outside_option],
                                        arguments[correlate_option]};
  const auto format = pixel_format(arguments, input.header(), io::channels_of_picture(fitted.signal_shape));
  Job job{input, std::move(fitted), options, format, result_meaning(input.header(), output)};
  if (format && format->has_alpha()) add_alpha(job);
  shift_start_time(job);
  drop_margins(job);
  return job;
}

void run_convolve(const Arguments& arguments) {
  io::Output output = open_output(arguments, data_formats());
  Dataset kernel = read_kernel(arguments);
  const double delay = kernel.medium == io::Medium::sound
                           ? std::floor(static_cast<double>(kernel.shape()[0] - 1) / 2) / kernel.rate
                           : 0;
  io::Input input = open_input_for(arguments, kernel);
  Job job = make_job(arguments, input, std::move(kernel), output);
  Shape shape = signal::convolve_shape(job.kernel.signal_shape, job.kernel.taps.shape(), job.options);
  shape[0] -= 2 * job.dropped;
  const bool complex = input.header().is_complex() || job.kernel.taps.is_complex();
  const fft::Precision precision = working_precision(arguments, input.header());
  const Device device = open_device(
      arguments, filtering_workload(shape, element_count(job.kernel.taps.shape()), complex, precision));

  Stopwatch stopwatch;
  output.start(shape, complex);
  with_sample_type(precision, complex, [&]<class T>(T) {
    if (arguments[normalize_option] && output.medium() == io::Medium::sound && !arguments[rescale_option])
      leave_headroom<T>(arguments, device, job);
    convolve<T>(arguments, device, job, [&](Dataset& rows) {
      finish_samples(arguments, job.format, rows);
      output.append(rows);
    });
  });
  output.finish();
  const double seconds = stopwatch.lap();

  if (delay > 0 && !arguments.has(mode_option) && !job.options.correlate) {
    note(
        arguments,
        fmt::format("{0} same centres the kernel, which cuts {1} from the start; for a reverb, give {0} full",
                    mode_option.name, duration(delay)));
  }
  note_writing(arguments, output, input.header().rate,
               arguments[normalize_option] ? "" : fmt::format("{} scales the kernel", normalize_option.name));
  const std::string_view mode = name_in(fft::mode_names, arguments[mode_option]);
  Json json;
  json.add("mode", mode)
      .add("edge", name_in(edge_names, job.options.edge))
      .add("kernel_shape", job.kernel.taps.shape());
  report_filtering(arguments, device, output, shape, job.options.axes, seconds,
                   fmt::format("{} {} with {}", mode, job.options.correlate ? "correlation" : "convolution",
                               to_string(job.kernel.taps.shape())),
                   std::move(json));
}

}  // namespace

Command convolve_command() {
  return {
      "convolve", "Convolve or correlate a picture, a sound or an array with a kernel",
      filtering_parameters({kernel_option, mode_option, outside_option, correlate_option, normalize_option}),
      run_convolve};
}

}  // namespace argand::cli
