// What a call costs from C, beside the same call from C++. The two take turns, and the best turn of each
// counts.
#include <fmt/core.h>

#include <chrono>
#include <vector>

#include "argand.h"
#include "argand/fft.hpp"

namespace {

template <class Call>
double nanoseconds_of(const Call& call) {
  constexpr int calls = 20'000;
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) call();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / calls;
}

}  // namespace

int main() {
  argand_device* device = nullptr;
  if (argand_device_open("cpu", nullptr, &device) != ARGAND_OK) return 1;
  fmt::print("points  C++, ns  C, ns  difference\n");
  for (const std::int64_t length : {2, 4, 16, 64}) {
    const argand::fft::Plan<float> in_cpp(argand::Device::open("cpu"), {.shape = {length}});
    argand_transform_options options{};
    options.struct_size = sizeof options;
    options.rank = 1;
    options.shape = &length;
    argand_plan* in_c = nullptr;
    if (argand_plan_transform(device, &options, &in_c) != ARGAND_OK) return 1;

    const std::vector<std::complex<float>> signal(length, {1, 2});
    std::vector<std::complex<float>> spectrum(length);
    double cpp = 1e9;
    double c = 1e9;
    for (int turn = 0; turn < 100; ++turn) {
      cpp = std::min(cpp, nanoseconds_of([&] { in_cpp.forward(signal, spectrum); }));
      spectrum[0] = 0;
      c = std::min(c, nanoseconds_of([&] { argand_execute(in_c, signal.data(), spectrum.data()); }));
      if (spectrum[0] != signal[0] * static_cast<float>(length)) return 1;
    }
    fmt::print("{:6} {:8.1f} {:6.1f} {:11.1f}\n", length, cpp, c, c - cpp);
    argand_plan_destroy(in_c);
  }
  argand_device_destroy(device);
}
