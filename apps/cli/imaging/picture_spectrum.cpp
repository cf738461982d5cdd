#include "cli/imaging/picture_spectrum.hpp"

#include "argand/imaging.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/imaging/plane.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "cli/signal/series.hpp"
#include "cli/signal/tables.hpp"
#include "io/plot/value_axis.hpp"
#include "signal/imaging/log_magnitude.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

constexpr double most_radial_decades = 14;

/// The planes of a stack, or a picture as the only one.
class Planes {
 public:
  Planes(const Arguments& arguments, io::Input& input)
      : input_(input), precision_(working_precision(arguments, input.header())) {
    const Shape& shape = input.shape();
    is_stack_ = input.header().is_stack ||
                (shape.size() == 3 && shape[2] > 4 && input.header().medium == io::Medium::array);
    const Shape own(std::span(shape.begin() + (is_stack_ ? 1 : 0), shape.end()));
    if (own.size() != 2 && (own.size() != 3 || own[2] > 4 || input.header().is_complex())) {
      fail(ErrorCode::unsupported,
           "an array of shape {} is neither a series, a picture nor a stack; try 'argand fft'",
           to_string(shape));
    }
    shape_ = own;
  }

  [[nodiscard]] bool is_stack() const { return is_stack_; }
  [[nodiscard]] Index count() const { return is_stack_ ? input_.shape()[0] : 1; }
  [[nodiscard]] Shape shape() const { return {shape_[0], shape_[1]}; }
  [[nodiscard]] fft::Precision precision() const { return precision_; }

  /// As one channel.
  Dataset read(Index number, bool complex) {
    const bool is_complex = input_.header().is_complex();
    Dataset plane = in_precision(precision_, is_stack_ ? input_.rows(number, 1) : input_.whole(), is_complex);
    require_finite(plane, input_.name(), number);
    plane = std::move(plane).reshaped(shape_, is_complex);
    if (shape_.size() == 3) plane = brightness_of(plane);
    return in_precision(precision_, plane, complex);
  }

 private:
  io::Input& input_;
  fft::Precision precision_;
  bool is_stack_;
  Shape shape_;
};

void run_radial_spectrum(const Arguments& arguments, io::Input& input) {
  arguments.refuse({phase_option, shape_option, bit_depth_option},
                   fmt::format("does not go with {}", radial_option.name));
  io::Output output(arguments[output_option], plot_formats({io::FileKind::table, io::FileKind::array}));
  require_real(input, radial_option.name);
  Planes planes(arguments, input);
  const Device device = open_device(arguments);
  Stopwatch stopwatch;
  signal::RadialSpectrum mean;
  for (Index number = 0; number < planes.count(); ++number) {
    const Dataset plane = planes.read(number, false);
    const signal::RadialSpectrum rings = io::with_reals(plane, [&]<class Real>(std::span<const Real> values) {
      return signal::radial_spectrum<Real>(device, View(values, plane.shape()), arguments[window_option]);
    });
    mean.frequencies = rings.frequencies;
    mean.density.resize(rings.density.size());
    for (std::size_t i = 0; i < rings.density.size(); ++i)
      mean.density[i] += rings.density[i] / static_cast<double>(planes.count());
  }
  require_finite_power(mean.density);
  if (mean.density.size() < 3)
    fail(ErrorCode::unsupported, "a picture of shape {} is too small for rings", to_string(planes.shape()));
  Json json;
  json.add("device", device.name())
      .add("shape", Shape{std::ssize(mean.density), 2})
      .add("seconds", stopwatch.lap());

  const io::Column frequency{"frequency", "cycles/pixel"};
  const std::string what =
      fmt::format("{} rings, {} window{}", mean.density.size(), arguments[window_option],
                  planes.is_stack() ? fmt::format(", the mean of {} planes", planes.count()) : "");
  if (takes_table(output)) {
    output.write(table_of({{frequency, mean.frequencies}, {{"power density"}, mean.density}}));
  } else {
    io::LinePlot plot{{title_of(arguments, "Radial spectrum"), what},
                      {frequency.label(), mean.frequencies[1], mean.frequencies.back(), true},
                      mean.frequencies};
    plot.panel_for("power density").curves.push_back({"", mean.density});
    io::fit_decades(plot, plot.panels[0], most_radial_decades);
    plot.write(output);
  }
  summarize(arguments, json.add("output", output.path()),
            fmt::format("{}: radial power density, {}", output.path(), what));
}

/// Keeps in the real part of each bin the root of the sum of its squares.
void add_power(Dataset& sums, const Dataset& spectrum) {
  io::with_reals(sums, [&]<class Real>(std::span<Real>) {
    const std::span<const std::complex<Real>> bins = spectrum.span<std::complex<Real>>();
    for (auto bin = bins.begin(); std::complex<Real> & sum : sums.span<std::complex<Real>>())
      sum = std::hypot(std::abs(sum), std::abs(*bin++));
  });
}

}  // namespace

void run_picture_spectrum(const Arguments& arguments, io::Input& input) {
  if (!arguments.has(output_option))
    wrong_usage("the spectrum of a picture needs a file; name one with {}, or give {} for a series",
                output_option.short_name, rate_option.name);
  if (arguments[radial_option]) return run_radial_spectrum(arguments, input);
  io::Output output = open_output(
      arguments, io::formats_of({io::FileKind::picture, io::FileKind::raster, io::FileKind::array}));
  Planes planes(arguments, input);
  const bool phase = arguments[phase_option];
  const Measure measure = phase ? Measure::phase : Measure::decibels;
  const bool is_picture = output.medium() == io::Medium::picture;
  if (phase && planes.is_stack() && is_picture)
    wrong_usage("the phases of a stack do not fit one picture; write them to {}",
                endings_of({io::FileKind::array}));
  const Shape shape = requested_shape(arguments, planes.shape(), {0, 1});
  const bool writes_stack = planes.is_stack() && !is_picture;
  const Shape written = writes_stack ? Shape{planes.count(), shape[0], shape[1]} : shape;
  output.start(written, false);
  const Device device = open_device(arguments, workload_of({{.shape = shape}, planes.precision()}));

  double seconds = 0;
  std::optional<Dataset> spectrum;
  for (Index number = 0; number < planes.count(); ++number) {
    Dataset plane = planes.read(number, true);
    if (arguments.has(window_option)) {
      with_real_type(planes.precision(), [&]<class Real>(Real) {
        signal::fade_edges(arguments[window_option], plane.span<std::complex<Real>>(), plane.shape()[1]);
      });
    }
    Transformed outcome = transform(device, {.options = {.shape = shape}}, std::move(plane).resized(shape));
    seconds += outcome.seconds;
    if (writes_stack) {
      Dataset page = centered(outcome.result, measure).reshaped(signal::with_rows(written, 1), false);
      page.is_stack = true;
      output.append(page);
    } else if (spectrum) {
      add_power(*spectrum, outcome.result);
    } else {
      spectrum = std::move(outcome.result);
    }
  }
  if (spectrum)
    output.append(is_picture ? shaded(centered(*spectrum, measure), measure) : centered(*spectrum, measure));
  output.finish();

  Json json;
  json.add("device", device.name())
      .add("shape", written)
      .add("seconds", seconds)
      .add("output", output.path());
  summarize(
      arguments, json,
      fmt::format("{}: centred {}{}, shape {}, on {} in {}", output.path(), phase ? "phase" : "log-magnitude",
                  planes.is_stack() && is_picture
                      ? fmt::format(" of the mean power of {} planes", planes.count())
                      : "",
                  to_string(written), device.name(), duration(seconds)));
}

}  // namespace argand::cli
