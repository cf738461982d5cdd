// Each case is a batch that is far larger than the GPU's cache, out of place. A copy of its input on the
// device shows what one pass over memory costs.
#include <fmt/format.h>

#include <optional>
#include <regex>

#include "argand/cuda.hpp"
#include "argand/fused.hpp"
#include "base/race.hpp"
#include "cufft.hpp"
#include "device/cuda/backend.hpp"
#include "device/executable.hpp"
#include "report.hpp"
#include "separate_steps.hpp"

namespace argand::bench {
namespace {

using C64 = std::complex<float>;
using C128 = std::complex<double>;
using device::cuda::CudaBackend;

enum class Job { complex, complex_f64, real, dct2, convolution, spectrogram, padded };
constexpr std::array job_names{"complex",     "complex f64",       "real",        "dct2",
                               "convolution", "fused spectrogram", "fused padded"};

struct Case {
  Job job;
  Shape lengths;
  /// The speed that is wanted on an H100, as a multiple of cuFFT's; 0 for none.
  double target = 0;
};

std::vector<Case> cases() {
  using enum Job;
  std::vector<Case> list;
  for (const int power : {6, 8, 10, 12, 13, 14, 15, 16, 18, 20, 22, 24})
    list.push_back({complex, {1 << power}, 1});
  for (const Index length : {251, 1009, 4093, 10'007, 65'537, 1'000'003})
    list.push_back({complex, {length}, 1.3});
  list.insert(list.end(), {{complex, {1024, 1024}, 1},
                           {complex, {4096, 4096}, 1},
                           {complex, {256, 256, 256}, 1},
                           {complex, {1000}},
                           {complex, {48'000}},
                           {complex, {1080, 1920}},
                           {complex_f64, {256}, 1},
                           {complex_f64, {4096}, 1},
                           {complex_f64, {1 << 20}, 1},
                           {complex_f64, {1009}, 1.3},
                           {real, {256}, 1},
                           {real, {4096}, 1},
                           {real, {1 << 20}, 1},
                           {real, {1024, 1024}, 1},
                           {dct2, {256}},
                           {dct2, {4096}},
                           {dct2, {1024, 1024}},
                           {convolution, {256}, 2.3},
                           {convolution, {4096}, 2.3},
                           {convolution, {1 << 20}, 1.4},
                           {convolution, {1024, 1024}, 1.4},
                           {spectrogram, {256}, 2},
                           {spectrogram, {1024}, 2},
                           {spectrogram, {4096}, 2},
                           {padded, {1024, 1024}}});
  return list;
}

template <class T>
device::Buffer* buffer_of(const Array<T>& array) {
  return &argand::detail::Access::storage(array).buffer();
}

class Bench {
 public:
  /// The first device is CUDA's, on which cuFFT runs too.
  Bench(const Settings& settings, Report& report, const std::vector<Device>& devices)
      : settings_(settings),
        report_(report),
        devices_(devices),
        gpu_(devices.front()),
        session_(*CudaBackend::of(gpu_).gpu()->context()) {
    try {
      cufft_.emplace(session_->version());
    } catch (const Error& error) {
      report.skip("every case", "cuFFT", error.what());
    }
  }

  void run(const Case& one) {
    const Index points = Index{1} << (settings_.log_points > 0 ? settings_.log_points : 24);
    options_ = {.shape = {points / element_count(one.lengths)}};
    if (options_.shape[0] == 0) return;
    for (const Index length : one.lengths) {
      options_.axes.push_back(std::ssize(options_.shape));
      options_.shape.push_back(length);
    }
    name_ = fmt::format("{} {}, batch {}", job_names[static_cast<int>(one.job)], fmt::join(one.lengths, "x"),
                        options_.shape[0]);
    if (!std::regex_search(name_, std::regex(settings_.cases))) return;
    target_ = settings_.log_points == 0 ? one.target : 0;  // Targets are for the default size.
    try {
      if (one.job == Job::complex) transform<C64, C64, C128, C128>(fft::Kind::complex, CufftType::c2c);
      if (one.job == Job::complex_f64) transform<C128, C128, C128, C128>(fft::Kind::complex, CufftType::z2z);
      if (one.job == Job::real) transform<float, C64, double, C128>(fft::Kind::real, CufftType::r2c);
      if (one.job == Job::dct2) transform<float, float, double, double>(fft::Kind::dct2, std::nullopt);
      if (one.job == Job::convolution) convolve();
      if (one.job == Job::spectrogram) spectrogram();
      if (one.job == Job::padded) transform_padded();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::out_of_memory) return report_.skip(name_, gpu_.name(), error.what());
      report_.fail(name_, gpu_.name(), error.what());
    }
  }

 private:
  template <class In, class Out>
  using Contender = std::function<void(Array<In>&, Array<Out>&)>;
  template <class In, class Out>
  using ContenderOn = std::function<Contender<In, Out>(const Device&)>;

  template <class In, class Out, class WideIn, class WideOut>
  void transform(fft::Kind kind, std::optional<CufftType> type) {
    options_.kind = kind;
    const fft::Plan<double> plan(cpu_, options_);
    const std::vector<In> signal = random_values<In>(element_count(plan.shape()));
    std::vector<WideOut> expected(element_count(plan.spectrum_shape()));
    plan.forward(std::vector<WideIn>(signal.begin(), signal.end()), expected);

    std::optional<CufftPlan> peer;
    Contender<In, Out> theirs;
    if (cufft_ && type) {
      peer.emplace(*cufft_, options_.shape, *type);
      theirs = [&](Array<In>& input, Array<Out>& output) {
        peer->run(cuda::data(input), cuda::data(output));
      };
    }
    compare<In, Out>(
        View(signal, plan.shape()), expected, plan.spectrum_shape(),
        [&](const Device& gpu) {
          return [ours = fft::Plan<decltype(std::real(In{}))>(gpu, options_)](
                     Array<In>& input, Array<Out>& output) { ours.forward(input, output); };
        },
        theirs);
  }

  /// Circular, with one kernel for the whole batch.
  void convolve() {
    const Shape& shape = options_.shape;
    Shape kernel_shape = shape;
    kernel_shape[0] = 1;
    const fft::ConvolutionOptions options{.shape = shape, .axes = options_.axes, .mode = fft::Mode::circular};
    const std::vector<C64> signal = random_values<C64>(element_count(shape));
    const std::vector<C64> taps(signal.rbegin(), signal.rbegin() + element_count(kernel_shape));
    std::vector<C128> wide_taps(taps.begin(), taps.end());
    std::vector<C128> expected(signal.begin(), signal.end());
    fft::Convolution<C128>(cpu_, View(wide_taps, kernel_shape), options).apply(expected, expected);

    fft::Plan<double>(cpu_, {.shape = kernel_shape, .norm = fft::Norm::forward})
        .forward(wide_taps, wide_taps);
    const device::Executable multiply(
        CudaBackend::of(gpu_), multiplication(element_count(shape), {wide_taps.begin(), wide_taps.end()}));
    std::optional<CufftPlan> peer;
    Contender<C64, C64> theirs;
    if (cufft_) {
      peer.emplace(*cufft_, shape, CufftType::c2c);
      theirs = [&](Array<C64>& input, Array<C64>& output) {
        peer->run(cuda::data(input), cuda::data(output));
        multiply.run({buffer_of(output), buffer_of(output)});
        peer->run(cuda::data(output), cuda::data(output), cufft_inverse);
      };
    }
    compare<C64, C64>(
        View(signal, shape), expected, shape,
        [&](const Device& gpu) {
          return [ours = fft::Convolution<C64>(gpu, View(taps, kernel_shape), options)](
                     Array<C64>& input, Array<C64>& output) { ours.apply(input, output); };
        },
        theirs);
  }

  /// int16 frames that overlap by three quarters, a window, a real transform and the power.
  void spectrogram() {
    options_.kind = fft::Kind::real;
    const Index length = options_.shape[1];
    const std::vector<float> window = random_values<float>(length);
    const fft::FusedOptions options{
        options_, false, {.strides = {length / 4, 1}, .factor = window}, {.measure = fft::Measure::power}};
    const fft::FusedPlan<std::int16_t, double> plan(cpu_, options);
    std::vector<std::int16_t> samples;
    for (const float value : random_values<float>(plan.input_shape()[0]))
      samples.push_back(static_cast<std::int16_t>(value * 30'000));
    std::vector<double> expected(element_count(plan.output_shape()));
    plan.run(samples, expected);

    const device::Executable frame(CudaBackend::of(gpu_), framing(options_.shape[0], length / 4, window));
    const device::Executable square(CudaBackend::of(gpu_), squaring(std::ssize(expected)));
    Array<float> frames(gpu_, options_.shape);
    Array<C64> spectra(gpu_, plan.output_shape());
    std::optional<CufftPlan> peer;
    Contender<std::int16_t, float> theirs;
    if (cufft_) {
      peer.emplace(*cufft_, options_.shape, CufftType::r2c);
      theirs = [&](Array<std::int16_t>& input, Array<float>& output) {
        frame.run({buffer_of(input), buffer_of(frames)});
        peer->run(cuda::data(frames), cuda::data(spectra));
        square.run({buffer_of(spectra), buffer_of(output)});
      };
    }
    compare<std::int16_t, float>(View(samples, plan.input_shape()), expected, plan.output_shape(),
                                 fused<std::int16_t, float>(options), theirs);
  }

  /// The case's plane is the input padded to twice each side.
  void transform_padded() {
    const Shape& shape = options_.shape;
    const fft::FusedOptions options{options_, false, {.shape = {shape[0], shape[1] / 2, shape[2] / 2}}};
    const fft::FusedPlan<C64, C128> plan(cpu_, options);
    const std::vector<C64> signal = random_values<C64>(element_count(plan.input_shape()));
    std::vector<C128> expected(element_count(shape));
    plan.run(signal, expected);

    const device::Executable pad(CudaBackend::of(gpu_), padding(shape));
    std::optional<CufftPlan> peer;
    Contender<C64, C64> theirs;
    if (cufft_) {
      peer.emplace(*cufft_, shape, CufftType::c2c);
      theirs = [&](Array<C64>& input, Array<C64>& output) {
        pad.run({buffer_of(input), buffer_of(output)});
        peer->run(cuda::data(output), cuda::data(output));
      };
    }
    compare<C64, C64>(View(signal, plan.input_shape()), expected, shape, fused<C64, C64>(options), theirs);
  }

  template <class In, class Out>
  static ContenderOn<In, Out> fused(const fft::FusedOptions& options) {
    return [=](const Device& gpu) {
      return [ours = fft::FusedPlan<In, Out>(gpu, options)](Array<In>& input, Array<Out>& output) {
        ours.run(input, output);
      };
    };
  }

  template <class In, class Out, class Wide>
  void compare(const View<const In>& signal, const std::vector<Wide>& expected, const Shape& result_shape,
               const ContenderOn<In, Out>& ours, const Contender<In, Out>& theirs) {
    struct Entry {
      Contender<In, Out> run;
      Array<In> input;
      Array<Out> output;
    };
    std::vector<Entry> entries;
    for (const Device& gpu : devices_) {
      try {
        entries.push_back({ours(gpu), upload(gpu, signal), {gpu, result_shape}});
      } catch (const Error& error) {
        if (entries.empty() || error.code() != ErrorCode::unsupported) throw;
        report_.skip(name_, gpu.name(), error.what());
      }
    }
    Entry& first = entries.front();
    const auto error_of = [&](Entry& entry, const Contender<In, Out>& contender) {
      const std::vector<Out> poison(expected.size(), Out(NAN));
      entry.output.write(View(poison, result_shape));
      contender(entry.input, entry.output);
      return relative_error(download(entry.output), expected);
    };
    const auto address = [](auto& array) {
      return reinterpret_cast<device::cuda::Address>(cuda::data(array));
    };
    const auto copy = [&] {
      session_->MemcpyDtoDAsync(address(first.output), address(first.input),
                                element_count(signal.shape()) * sizeof(In), cuda::stream(gpu_));
    };
    const auto wait_for = [](const Entry& entry) {
      return [&entry] { device::GpuBackend::of(entry.input.device())->finish(); };
    };
    std::vector<Runner> runners{{copy, wait_for(first)}};
    for (Entry& entry : entries)
      runners.push_back({[&entry] { entry.run(entry.input, entry.output); }, wait_for(entry)});
    if (theirs) runners.push_back({[&] { theirs(first.input, first.output); }, wait_for(first)});
    const std::vector<double> seconds = race(runners, settings_.seconds);

    // The bound tells right from wrong. Accuracy is the conformance suite's business.
    const double bound = std::is_same_v<In, C128> ? 1e-13 : 1e-5;
    if (const double error = theirs ? error_of(first, theirs) : 0; !(error <= bound))
      report_.add({name_, "cuFFT", seconds.back(), error, bound});
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const double time = seconds[i + 1];
      std::string comparison = fmt::format("{:.2f} copies", time / seconds[0]);
      if (theirs) comparison += ", " + compared(seconds.back() / time, "cuFFT", i == 0 ? target_ : 0);
      report_.add({name_, entries[i].input.device().name(), time, error_of(entries[i], entries[i].run), bound,
                   comparison});
    }
  }

  const Settings& settings_;
  Report& report_;
  std::vector<Device> devices_;
  Device gpu_;
  Device cpu_ = Device::open("cpu");
  device::cuda::Session session_;
  std::optional<Cufft> cufft_;
  // Of the case in hand.
  fft::PlanOptions options_;
  std::string name_;
  double target_ = 0;
};

}  // namespace

void beside_cufft(const Settings& settings, Report& report) {
  std::vector<Device> devices;
  for (const std::string& name : settings.devices) devices.push_back(Device::open(name));
  if (devices.empty()) devices.push_back(Device::open("cuda"));
  Bench bench(settings, report, devices);
  for (const Case& one : cases()) bench.run(one);
}

}  // namespace argand::bench
