// What is to be computed: a transform with any steps, or a convolution.
#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "fft/convolution_problem.hpp"
#include "fft/fused_problem.hpp"

namespace argand::exported {

/// A factor or a convolution's kernel.
struct Numbers {
  Shape shape;
  bool is_complex = false;
  /// Row-major. They may be left out of a kernel that is only planned for.
  std::vector<std::complex<double>> values{};
};

/// As a user states it.
struct Order {
  /// Without their factors.
  fft::FusedOptions options{};
  fft::Precision precision = fft::Precision::f32;
  std::optional<Numbers> factor_before{};
  std::optional<Numbers> factor_after{};
  /// The narrow type of either side's numbers.
  std::optional<device::ElementType> input_number{};
  std::optional<device::ElementType> output_number{};
  /// Whether a complex transform reads real numbers.
  bool has_real_input = false;

  /// Whether the shapes are those of an RGBA picture. They then get a last axis of four real or two complex
  /// signals, which a factor or a kernel may have already.
  bool is_rgba = false;

  /// It makes a convolution, of the kind complex or real.
  std::optional<Numbers> kernel{};
  fft::Mode mode = fft::Mode::same;
  bool correlate = false;
};

struct Job {
  /// Throws `Error` for an order whose parts do not fit each other.
  explicit Job(const Order& order);

  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool has_narrow_numbers() const;

  fft::FusedProblem transform;
  bool has_steps;
  bool is_rgba;
  std::optional<fft::ConvolutionProblem> convolution{};
  std::vector<std::complex<double>> taps{};
};

}  // namespace argand::exported
