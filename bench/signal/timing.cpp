// argand::signal behind a C interface, so that against_scipy.py can time it beside SciPy in one process. Each
// call plans afresh, and returns whether it worked.
#include <cstdio>

#include "argand/signal.hpp"

namespace {

using argand::View;
using Size = std::int64_t;
namespace signal = argand::signal;

template <class Work>
bool on_cpu(Size threads, const Work& work) {
  try {
    work(argand::Device::open("cpu", {.threads = static_cast<int>(threads)}));
    return true;
  } catch (const argand::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return false;
  }
}

}  // namespace

extern "C" bool convolve(const float* picture, const float* kernel, float* result, Size rows, Size columns,
                         Size taps, Size threads) {
  return on_cpu(threads, [&](const argand::Device& cpu) {
    signal::convolve<float>(cpu, View(picture, {rows, columns, 3}), View(kernel, {taps, taps, 1}),
                            View(result, {rows, columns, 3}),
                            {.axes = {0, 1}, .mode = argand::fft::Mode::same});
  });
}

extern "C" bool spectrogram(const float* sound, float* result, Size frames, Size segment, Size threads) {
  return on_cpu(threads, [&](const argand::Device& cpu) {
    const signal::SpectrumOptions options{.segments = {.length = segment}};
    signal::spectrogram<float>(cpu, View(sound, {frames}),
                               View(result, signal::spectrogram_shape<float>({frames}, options.segments)),
                               options);
  });
}
