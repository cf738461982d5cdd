// argand register: the shift between two pictures, volumes or recordings.
#include "argand/imaging.hpp"
#include "cli/fft/axes.hpp"
#include "cli/imaging/plane.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/filtering.hpp"
#include "cli/signal/series.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

constexpr Required<Text> moving_option{{"MOVING", "", "The same, shifted"}};

/// Unrelated pictures of a hundred pixels a side reach about a third of this.
constexpr double least_match = 0.3;

/// A picture's brightness, the first channel of a series, or an array as it is.
Dataset one_channel(const Dataset& values, io::Medium medium) {
  const Shape& shape = values.shape();
  if (medium == io::Medium::picture) return brightness_of(values);
  if (medium == io::Medium::array || shape.size() == 1)
    return values.gathered(shape, row_major_strides(shape));
  return values.gathered({shape[0]}, {shape[1]});
}

struct Registered {
  Registered(const Arguments& arguments, const std::string& path)
      : file(open_input(arguments, reading_options(arguments, io::TimeColumn::guessed), path)) {
    require_real(file, "register");
    if (file.shape().empty())
      fail(ErrorCode::unsupported, "{} is a single number, with no axis to shift", file.name());
    const io::Dataset& header = file.header();
    medium = header.medium == io::Medium::picture ? io::Medium::picture
             : header.rate > 0                    ? io::Medium::sound
                                                  : io::Medium::array;
  }

  Dataset read(fft::Precision precision) {
    Dataset values = in_precision(precision, file.whole(), false);
    require_finite(values, file.name());
    return values;
  }

  io::Input file;
  io::Medium medium;
};

/// They start at the same corner.
Shape shared_shape(const Arguments& arguments, const Shape& first, const Shape& second) {
  if (first.size() != second.size())
    fail(ErrorCode::unsupported, "the shapes {} and {} have different numbers of axes", to_string(first),
         to_string(second));
  Shape shared = first;
  for (std::size_t axis = 0; axis < shared.size(); ++axis) shared[axis] = std::min(first[axis], second[axis]);
  if (first != second) {
    note(arguments, fmt::format("the shapes {} and {} differ, so the first {} of each are compared",
                                to_string(first), to_string(second), to_string(shared)));
  }
  return shared;
}

std::string shift_text(const std::vector<double>& shift, const Registered& moving) {
  const io::Meaning& meaning = moving.file.header();
  if (moving.medium == io::Medium::picture)
    return fmt::format("{:.3f} pixels down and {:.3f} to the right", shift[0], shift[1]);
  if (moving.medium == io::Medium::sound)
    return fmt::format("{:.3f} frames, which is {:.6g} {}", shift[0], shift[0] / meaning.rate,
                       meaning.axis.unit);
  std::vector<std::string> numbers;
  for (const double along : shift) numbers.push_back(fmt::format("{:.3f}", along));
  return fmt::format("({}) samples", joined(numbers, ", "));
}

void run_register(const Arguments& arguments) {
  std::optional<io::Output> output;
  if (arguments.has(output_option))
    output.emplace(arguments[output_option], data_formats(), arguments[bit_depth_option]);
  Registered reference(arguments, arguments[input_option]);
  Registered moving(arguments, arguments[moving_option]);
  require_one_rate(reference.file, moving.file);
  const fft::Precision precision = working_precision(arguments, moving.file.header());
  Dataset fixed = one_channel(reference.read(precision), reference.medium);
  const Dataset values = moving.read(precision);
  Dataset shifted = one_channel(values, moving.medium);
  const Shape shape = shared_shape(arguments, fixed.shape(), shifted.shape());
  fixed = std::move(fixed).resized(shape);
  shifted = std::move(shifted).resized(shape);

  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  signal::Registration found;
  Json json;
  with_real_type(precision, [&]<class Real>(Real) {
    found = signal::find_shift<Real>(device, {fixed.span<Real>().data(), shape},
                                     {shifted.span<Real>().data(), shape});
    json.add("device", device.name())
        .add("shift", found.shift)
        .add("match", found.match)
        .add("seconds", stopwatch.lap());
    if (!output) return;
    std::vector<double> shift = found.shift;
    shift.resize(values.shape().size());  // Channels stay where they are.
    Dataset aligned(values.shape(), values.number());
    static_cast<io::Meaning&>(aligned) = result_meaning(moving.file.header(), *output);
    signal::translate<Real>(
        device, {values.span<Real>().data(), values.shape()}, {aligned.span<Real>().data(), values.shape()},
        shift, moving.file.header().medium == io::Medium::sound ? signal::Edge::zero : signal::Edge::nearest);
    json.add("clipped", output->write(aligned)).add("output", output->path());
  });
  if (found.match < least_match) {
    note(arguments,
         "the two have little in common, so this shift may mean nothing; it must be less than half their "
         "size, with no turn or zoom");
  }
  if (arguments[json_option]) return print(json.text());
  if (output && arguments[quiet_option]) return;
  print_line(fmt::format("{} lies on {} after a shift of {} (match {:.2f})", moving.file.name(),
                         reference.file.name(), shift_text(found.shift, moving), found.match));
}

}  // namespace

Command register_command() {
  return {
      "register", "Find the shift between two pictures, volumes or recordings, and undo it",
      Parameters{input_parameter(fmt::format("The reference: a picture, a sound, a table or a {} file",
                                             endings_of({io::FileKind::array}))),
                 moving_option,
                 worded(optional_output_option,
                        "MOVING, shifted onto the reference (default: only print the shift)"),
                 bit_depth_parameter(), rate_option, precision_option, device_parameter(), threads_option} +
          series_reading_parameters(),
      run_register};
}

}  // namespace argand::cli
