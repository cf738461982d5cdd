#pragma once

#include <array>
#include <complex>
#include <vector>

#include "device/gl/shader.hpp"
#include "device/gpu_backend.hpp"

namespace argand::bench {

/// The usual first FFT on a GPU: radix 2 on bit-reversed input. In each stage one draw combines the pairs
/// that a "butterfly" texture names, computing its own sines and cosines, and a second draw updates that
/// texture. The bit reversal is done here once, on the host, and so costs it no time.
class TextbookFft {
 public:
  using Values = std::vector<std::complex<float>>;

  /// `gpu` is gl:float, and the signal's length a power of two.
  TextbookFft(const Device& gpu, const Values& signal);

  void run();
  [[nodiscard]] Values spectrum() const;

 private:
  using Texture = std::unique_ptr<device::Buffer>;

  [[nodiscard]] device::gl::Shader compile(const char* body, int input_count) const;
  [[nodiscard]] Texture texture(const Values& values) const;

  Device gpu_;
  Index length_;
  device::gl::Shader combine_;
  device::gl::Shader update_;
  Texture signal_;
  Texture first_butterflies_;
  std::array<Texture, 2> values_;
  std::array<Texture, 2> butterflies_;
  const device::Buffer* spectrum_ = nullptr;
};

}  // namespace argand::bench
