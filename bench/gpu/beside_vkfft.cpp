// Transforms on Vulkan beside VkFFT, out of place, with the data on the device. argand runs on a device of
// its own, and again inside the host's device that VkFFT uses. The time to the first result is with every
// cache turned off.
#include <fmt/format.h>

#include <chrono>
#include <cstdlib>

#include "../common/checks.hpp"
#include "argand/fft.hpp"
#include "argand/vulkan.hpp"
#include "base/race.hpp"
#include "vkfft.hpp"
#include "vulkan_host.hpp"

namespace argand::bench {
namespace {

using C64 = std::complex<float>;
using C128 = std::complex<double>;

constexpr Index points_of_a_case = 1 << 20;
constexpr double seconds_each = 0.5;
/// It tells right from wrong.
constexpr double bound = 1e-4;

class VkFft {
 public:
  /// The first axis is the batch.
  VkFft(VulkanHost& host, const fft::PlanOptions& options, VkBuffer input, std::uint64_t input_bytes,
        VkBuffer output, std::uint64_t output_bytes)
      : host_(host),
        frame_(host.frame()),
        planning_(host.frame()),
        buffers_{input, output},
        bytes_{input_bytes, output_bytes} {
    VkFFTConfiguration settings{};
    settings.FFTdim = options.axes.size();
    settings.numberBatches = options.shape[0];
    std::uint64_t stride = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      settings.size[axis] = axis < options.axes.size() ? options.shape[options.axes.size() - axis] : 1;
      settings.inputBufferStride[axis] = stride *= settings.size[axis];
    }
    settings.performR2C = options.kind == fft::Kind::real ? 1 : 0;
    settings.makeForwardPlanOnly = settings.isInputFormatted = 1;
    settings.physicalDevice = &host.gpu;
    settings.device = &host.device;
    settings.queue = &host.queue;
    settings.commandPool = &host.pool;
    settings.fence = &planning_.done;
    settings.inputBuffer = &buffers_[0];
    settings.inputBufferSize = &bytes_[0];
    settings.buffer = &buffers_[1];
    settings.bufferSize = &bytes_[1];
    vkResetFences(host.device, 1, &planning_.done);
    check(initializeVkFFT(&application_, settings));
  }

  VkFft(const VkFft&) = delete;
  VkFft& operator=(const VkFft&) = delete;
  ~VkFft() { deleteVkFFT(&application_); }

  void run() {
    host_.submit(frame_, [&] {
      VkFFTLaunchParams launch{};
      launch.commandBuffer = &frame_.commands;
      check(VkFFTAppend(&application_, -1, &launch));
    });
    host_.wait(frame_);
  }

 private:
  static void check(VkFFTResult result) {
    if (result != VKFFT_SUCCESS)
      throw std::runtime_error(fmt::format("VkFFT failed with {}", static_cast<int>(result)));
  }

  VulkanHost& host_;
  VulkanHost::Frame frame_;
  VulkanHost::Frame planning_;
  VkBuffer buffers_[2];
  std::uint64_t bytes_[2];
  VkFFTApplication application_{};
};

double seconds_of(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// argand's figures over VkFFT's, with speed as the inverse of time.
struct Ratios {
  double own_speed;
  double borrowed_speed;
  double error;
  double first_result;
};

template <class In>
void compare(const Shape& lengths, std::vector<Ratios>& all) {
  constexpr bool is_real = std::is_same_v<In, float>;
  fft::PlanOptions options{.shape = {std::max<Index>(points_of_a_case / element_count(lengths), 1)},
                           .kind = is_real ? fft::Kind::real : fft::Kind::complex};
  for (const Index length : lengths) {
    options.axes.push_back(std::ssize(options.shape));
    options.shape.push_back(length);
  }
  const std::vector<In> signal = random_values<In>(element_count(options.shape));
  const fft::Plan<double> exact(Device::open("cpu"), options);
  std::vector<C128> expected(element_count(exact.spectrum_shape()));
  exact.forward(std::vector<std::conditional_t<is_real, double, C128>>(signal.begin(), signal.end()),
                expected);

  VulkanHost host;
  const VulkanHost::Buffer input = host.buffer(signal.size() * sizeof(In));
  const VulkanHost::Buffer output = host.buffer(expected.size() * sizeof(C64));
  std::ranges::copy(signal, static_cast<In*>(input.data));
  std::optional<VkFft> peer;
  const double their_start = seconds_of([&] {
    peer.emplace(host, options, input.handle, signal.size() * sizeof(In), output.handle,
                 expected.size() * sizeof(C64));
    peer->run();
  });
  const auto* theirs = static_cast<const C64*>(output.data);
  const double their_error = relative_error(std::vector(theirs, theirs + expected.size()), expected);

  struct Ours {
    Array<In> signal;
    Array<C64> spectrum;
    std::optional<fft::Plan<float>> plan{};
  };
  std::vector<Ours> ours;
  for (const Device& gpu :
       {Device::open("vulkan"),
        vulkan::borrow_device({host.instance, host.gpu, host.device, host.queue, host.family})})
    ours.push_back({upload(gpu, View(signal, options.shape)), {gpu, exact.spectrum_shape()}});
  const auto run = [&](Ours& one) {
    if (!one.plan) one.plan.emplace(one.signal.device(), options);
    one.plan->forward(one.signal, one.spectrum);
    vulkan::synchronize(one.signal.device());
  };
  const double our_start = seconds_of([&] { run(ours[0]); });
  run(ours[1]);
  const std::vector<double> seconds =
      race(std::vector<Runner>{{[&] { peer->run(); }}, {[&] { run(ours[0]); }}, {[&] { run(ours[1]); }}},
           seconds_each);

  const double our_error = std::max(relative_error(download(ours[0].spectrum), expected),
                                    relative_error(download(ours[1].spectrum), expected));
  if (!(our_error <= bound))
    throw std::runtime_error(fmt::format("the output is wrong: its error is {:.1e}", our_error));
  const Ratios ratios{seconds[0] / seconds[1], seconds[0] / seconds[2], our_error / their_error,
                      our_start / their_start};
  fmt::print("{:<18}{:8.1f}{:8.2f}{:10.2f}{:10.1e}{:7.2f}{:9.2f}{:7.2f}{}\n",
             fmt::format("{}{}", is_real ? "real " : "", fmt::join(lengths, "x")), seconds[1] * 1e3,
             ratios.own_speed, ratios.borrowed_speed, our_error, ratios.error, our_start, ratios.first_result,
             their_error <= bound ? "" : "  Left out: VkFFT's output is wrong.");
  std::fflush(stdout);
  if (their_error <= bound) all.push_back(ratios);
}

void run_all() {
  fmt::print("{:<18}{:>8}{:>8}{:>10}{:>10}{:>7}{:>9}{:>7}\n", "Case", "ms", "Speed", "Borrowed", "Error",
             "Ratio", "First, s", "Ratio");
  std::vector<Ratios> all;
  for (const Shape& lengths : std::vector<Shape>{{16},
                                                 {64},
                                                 {256},
                                                 {1024},
                                                 {4096},
                                                 {1 << 14},
                                                 {1 << 16},
                                                 {1 << 20},
                                                 {1000},
                                                 {1009},
                                                 {512, 512},
                                                 {1080, 1920}})
    compare<C64>(lengths, all);
  for (const Shape& lengths : std::vector<Shape>{{256}, {4096}, {1024, 1024}}) compare<float>(lengths, all);
  for (const auto& [name, ratio] : {std::pair("Speed", &Ratios::own_speed),
                                    {"Speed in a borrowed device", &Ratios::borrowed_speed},
                                    {"Error", &Ratios::error},
                                    {"Time to the first result", &Ratios::first_result}}) {
    double sum = 0;
    for (const Ratios& one : all) sum += std::log(one.*ratio);
    const auto [lowest, highest] = std::ranges::minmax(all, {}, ratio);
    fmt::print("{}, over VkFFT's: geometric mean {:.2f}, from {:.2f} to {:.2f}\n", name,
               std::exp(sum / static_cast<double>(all.size())), lowest.*ratio, highest.*ratio);
  }
}

}  // namespace
}  // namespace argand::bench

int main() {
  setenv("ARGAND_CACHE_DIR", "", 1);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  try {
    argand::bench::run_all();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
