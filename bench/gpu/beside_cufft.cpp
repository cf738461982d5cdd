// Each case is a batch that is far larger than the GPU's cache, out of place. A copy of its input on the
// device shows what one pass over memory costs.
#include <fmt/format.h>

#include <optional>
#include <regex>

#include "argand/cuda.hpp"
#include "argand/fft.hpp"
#include "base/race.hpp"
#include "cufft.hpp"
#include "device/cuda/backend.hpp"
#include "device/executable.hpp"
#include "kernel/builder.hpp"
#include "report.hpp"

namespace argand::bench {
namespace {

using C64 = std::complex<float>;
using C128 = std::complex<double>;
using device::cuda::CudaBackend;

enum class Job { complex, complex_f64, real, dct2, convolution };
constexpr std::array job_names{"complex", "complex f64", "real", "dct2", "convolution"};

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
                           {convolution, {1024, 1024}, 1.4}});
  return list;
}

/// values[i] *= gains[i mod period]: the pass between cuFFT's two transforms of a convolution.
device::Program multiplication(Index count, const std::vector<C64>& gains) {
  constexpr Index threads = 256;
  constexpr Index per_thread = 4;
  device::Program program;
  const int data = program.add({device::Slot::Role::argument, "values", device::ElementType::c64, {count}});
  const int table = program.add(device::Slot::table("gains", gains));
  kernel::Builder builder("multiply");
  const kernel::Memory<float> gain = builder.input(program.slots[table].binding());
  const kernel::Memory<float> values = builder.output(program.slots[data].binding());
  const auto index = [&](Index step) {
    return (builder.group() * per_thread + step) * threads + builder.thread();
  };
  std::vector<kernel::Element> products;  // All loads come first, so that they are in flight together.
  for (Index step = 0; step < per_thread; ++step) {
    const kernel::Element a = values.load_if(index(step) < count, index(step));
    const kernel::Element b = gain[index(step) % std::ssize(gains)];
    products.push_back({a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real});
  }
  for (Index step = 0; step < per_thread; ++step)
    builder.branch(index(step) < count, [&] { values.store(index(step), products[step]); });
  const kernel::Groups groups{.count = divide_up(count, threads * per_thread), .threads = threads};
  program.launches.push_back({builder.finish(groups), {table}, {data}});
  return program;
}

class Bench {
 public:
  Bench(const Settings& settings, Report& report, const Device& gpu)
      : settings_(settings), report_(report), gpu_(gpu), session_(*CudaBackend::of(gpu).gpu()->context()) {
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
    } catch (const Error& error) {
      if (error.code() == ErrorCode::out_of_memory) return report_.skip(name_, gpu_.name(), error.what());
      report_.fail(name_, gpu_.name(), error.what());
    }
  }

 private:
  template <class In, class Out>
  using Contender = std::function<void(Array<In>&, Array<Out>&)>;

  template <class In, class Out, class WideIn, class WideOut>
  void transform(fft::Kind kind, std::optional<CufftType> type) {
    options_.kind = kind;
    const fft::Plan<decltype(std::real(In{}))> plan(gpu_, options_);
    const std::vector<In> signal = random_values<In>(element_count(plan.shape()));
    std::vector<WideOut> expected(element_count(plan.spectrum_shape()));
    fft::Plan<double>(cpu_, options_).forward(std::vector<WideIn>(signal.begin(), signal.end()), expected);

    std::optional<CufftPlan> peer;
    Contender<In, Out> theirs;
    if (cufft_ && type) {
      peer.emplace(*cufft_, options_.shape, *type);
      theirs = [&](Array<In>& input, Array<Out>& output) {
        peer->run(cuda::data(input), cuda::data(output));
      };
    }
    compare<In, Out>(
        signal, expected, plan.spectrum_shape(),
        [&](Array<In>& input, Array<Out>& output) { plan.forward(input, output); }, theirs);
  }

  /// Circular, with one kernel for the whole batch.
  void convolve() {
    const Shape& shape = options_.shape;
    Shape kernel_shape = shape;
    kernel_shape[0] = 1;
    const fft::ConvolutionOptions options{.shape = shape, .axes = options_.axes, .mode = fft::Mode::circular};
    const std::vector<C64> signal = random_values<C64>(element_count(shape));
    const std::vector<C64> taps(signal.rbegin(), signal.rbegin() + element_count(kernel_shape));
    const fft::Convolution<C64> convolution(gpu_, View(taps, kernel_shape), options);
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
        multiply.run({&argand::detail::Access::storage(output).buffer()});
        peer->run(cuda::data(output), cuda::data(output), cufft_inverse);
      };
    }
    compare<C64, C64>(
        signal, expected, shape,
        [&](Array<C64>& input, Array<C64>& output) { convolution.apply(input, output); }, theirs);
  }

  template <class In, class Out, class Wide>
  void compare(const std::vector<In>& signal, const std::vector<Wide>& expected, const Shape& result_shape,
               const Contender<In, Out>& ours, const Contender<In, Out>& theirs) {
    Array<In> input = upload(gpu_, View(signal, options_.shape));
    Array<Out> output(gpu_, result_shape);
    const auto error_of = [&](const Contender<In, Out>& contender) {
      const std::vector<Out> poison(expected.size(), Out(NAN));
      output.write(View(poison, result_shape));
      contender(input, output);
      return relative_error(download(output), expected);
    };
    const auto address = [](auto& array) {
      return reinterpret_cast<device::cuda::Address>(cuda::data(array));
    };
    const auto copy = [&] {
      session_->MemcpyDtoDAsync(address(output), address(input), signal.size() * sizeof(In),
                                cuda::stream(gpu_));
    };
    const auto wait = [&] { cuda::synchronize(gpu_); };
    std::vector<Runner> runners{{[&] { ours(input, output); }, wait}, {copy, wait}};
    if (theirs) runners.push_back({[&] { theirs(input, output); }, wait});
    const std::vector<double> seconds = race(runners, settings_.seconds);

    // The bound tells right from wrong. Accuracy is the conformance suite's business.
    const double bound = std::is_same_v<In, C128> ? 1e-13 : 1e-5;
    std::string comparison = fmt::format("{:.2f} copies", seconds[0] / seconds[1]);
    if (theirs) {
      comparison += ", " + compared(seconds[2] / seconds[0], "cuFFT", target_);
      if (const double error = error_of(theirs); !(error <= bound))
        report_.add({name_, "cuFFT", seconds[2], error, bound});
    }
    report_.add({name_, gpu_.name(), seconds[0], error_of(ours), bound, comparison});
  }

  const Settings& settings_;
  Report& report_;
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
  for (const std::string& name :
       settings.devices.empty() ? std::vector<std::string>{"cuda"} : settings.devices) {
    Bench bench(settings, report, Device::open(name));
    for (const Case& one : cases()) bench.run(one);
  }
}

}  // namespace argand::bench
