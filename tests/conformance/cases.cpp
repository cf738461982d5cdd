#include "conformance/cases.hpp"

#include <fmt/format.h>

#include "fft/factors.hpp"
#include "fft/problem.hpp"
#include "support/reference_convolution.hpp"
#include "support/reference_plan.hpp"

namespace argand::test {
namespace {

using fft::Kind;
using fft::Mode;
using fft::Norm;

constexpr double smooth_bound = 3e-7;
constexpr double rough_bound = 6e-7;
constexpr double f64_bound = 2e-15;

/// Runs `apply` out of place, and in place too if it can be.
template <class Out, class In, class Apply>
double error_of(const Device& device, const std::vector<In>& values, const Shape& from, const Shape& to,
                const std::vector<Exact>& expected, const Apply& apply) {
  Array<In> input = upload(device, View(values, from));
  Array<Out> output(device, to);
  apply(input, output);
  if (download(input) != values) return INFINITY;
  const std::vector<Out> results = download(output);
  if constexpr (std::is_same_v<In, Out>) {
    if (from == to && (apply(input, input), download(input) != results)) return INFINITY;
  }
  return relative_error(results, expected);
}

template <class Signal, class Spectrum>
double transform_error(const Device& device, const fft::PlanOptions& options) {
  const fft::Plan<decltype(std::real(Signal{}))> plan(device, options);
  const auto signal = random_values<Signal>(element_count(plan.shape()), 1);
  const auto spectrum = random_values<Spectrum>(element_count(plan.spectrum_shape()), 2);
  return std::max(error_of<Spectrum>(device, signal, plan.shape(), plan.spectrum_shape(),
                                     reference_transform(widen(signal), options, false),
                                     [&](const auto& from, auto& to) { plan.forward(from, to); }),
                  error_of<Signal>(device, spectrum, plan.spectrum_shape(), plan.shape(),
                                   reference_transform(widen(spectrum), options, true),
                                   [&](const auto& from, auto& to) { plan.inverse(from, to); }));
}

template <class Real>
double transform_error(const Device& device, const fft::PlanOptions& options) {
  using Complex = std::complex<Real>;
  if (options.kind == Kind::complex) return transform_error<Complex, Complex>(device, options);
  return options.kind == Kind::real ? transform_error<Real, Complex>(device, options)
                                    : transform_error<Real, Real>(device, options);
}

template <class T>
double convolution_error(const Device& device, const fft::ConvolutionOptions& options,
                         const Shape& kernel_shape) {
  const auto signal = random_values<T>(element_count(options.shape), 1);
  const auto kernel = random_values<T>(element_count(kernel_shape), 2);
  fft::Convolution<T> convolution(device, View(kernel, kernel_shape), options);
  const Shape& result_shape = convolution.result_shape();
  const auto error_with = [&](const std::vector<T>& taps) {
    return error_of<T>(device, signal, options.shape, result_shape,
                       direct_sums(widen(signal), widen(taps), kernel_shape, options, result_shape),
                       [&](const auto& from, auto& to) { convolution.apply(from, to); });
  };
  const double with_first = error_with(kernel);
  std::vector<T> second = kernel;
  for (T& tap : second) tap = -(tap + tap);
  convolution.set_kernel(upload(device, View(second, kernel_shape)));
  return std::max(with_first, error_with(second));
}

std::string label(const Shape& shape, const Axes& axes, bool is_f64) {
  std::string text = fmt::format("{}{}{}{}", fmt::join(shape, "x"), axes.empty() ? "" : "_axes_",
                                 fmt::join(axes, "_"), is_f64 ? "_f64" : "");
  std::ranges::replace(text, '-', 'm');
  return text;
}

void add_sample(std::vector<Case>& list) {
  list.insert(list.end(), {
                              transform_case({{3, 256}, {1}}),
                              transform_case({{12, 20}, {}, Kind::complex, Norm::ortho}),
                              transform_case({{2, 37}, {-1}}),
                              transform_case({{6, 40}, {}, Kind::real, Norm::forward}),
                              transform_case({{5, 48}, {1}, Kind::dct2, Norm::ortho}),
                              transform_case({{3, 60}, {1}}, true),
                              convolution_case({{3, 50}, {1}, Mode::same}, {1, 9}, false),
                          });
  using enum detail::ElementType;
  const fft::FusedOptions frames{
      {{5, 32}, {1}, Kind::real}, false, {.strides = {6, 1}}, {.measure = fft::Measure::power}};
  list.push_back(fused_case("spectrogram", {frames, i16, f32, Shape{32}}));
  list.push_back(fused_case(
      "half", {{.transform = {{3, 15}, {1}}, .after = {.shift = true}}, complex_f16, complex_f16}));
}

void add_fused(std::vector<Case>& list) {
  using enum detail::ElementType;
  using enum fft::Measure;
  const fft::PlanOptions lines{{3, 15}, {1}, Kind::real, Norm::ortho};
  const fft::FusedOptions plane{{{12, 10}}, false, {.shape = {6, 7}}, {true, {2, 1}, {7, 9}, {}, decibels}};
  list.insert(
      list.end(),
      {
          fused_case("padded_plane", {plane, complex_u8, f32, Shape{6, 1}, Shape{7, 9}, true, false}),
          fused_case("padded_plane_f64", {plane, complex_i16, f64, Shape{7}, Shape{9}, false, true}),
          fused_case("bytes_to_bf16", {{.transform = lines, .after = {.measure = magnitude}}, u8, bf16}),
          fused_case("odd_frames", {{lines, false, {.shape = {4, 7}, .strides = {5, 1}}}, i16, complex_bf16}),
          fused_case("inverse_to_f16", {{lines, true}, complex_bf16, f16, Shape{8}, Shape{15}, true}),
          fused_case("cosine_of_halves", {{{{5, 7}, {0}, Kind::dct2}}, f16, f32}),
          fused_case("cosine_of_upper_halves", {{{{5, 7}, {1}, Kind::dct4}}, bf16, f32}),
      });
}

void add_transforms(std::vector<Case>& list) {
  for (const Index length : {1, 2, 1001, 1009, 4096, 5003, 16384, 32768})
    list.push_back(transform_case({{length}}));
  list.insert(list.end(), {
                              transform_case({{3, 17, 4}, {-1, 1}, Kind::complex, Norm::forward}),
                              transform_case({{70001, 4}, {1}}),
                              transform_case({{1 << 20}}),
                              transform_case({{2}, {}, Kind::real}),
                              transform_case({{45, 3}, {0}, Kind::real}),
                              transform_case({{4, 6, 5}, {2, 1}, Kind::real, Norm::ortho}),
                              transform_case({{2, 94}, {1}, Kind::real}),
                              transform_case({{2, 1001}, {1}, Kind::real}),
                              transform_case({{20000}, {}, Kind::real}),
                              transform_case({{8, 6}, {}, Kind::dct3}),

                              transform_case({{101}}, true),
                              transform_case({{3000}}, true),
                              transform_case({{6, 40}, {}, Kind::real}, true),
                              transform_case({{36}, {}, Kind::dst2}, true),
                          });
  // Even and odd lengths are reduced differently. Types II and III are each other's inverses.
  for (const Kind kind : {Kind::dct1, Kind::dst3, Kind::dst4})
    list.push_back(transform_case({{3, 8}, {1}, kind, Norm::ortho}));
  for (const Kind kind : {Kind::dst1, Kind::dct2, Kind::dct4})
    list.push_back(transform_case({{5, 4}, {0}, kind}));
}

void add_convolutions(std::vector<Case>& list) {
  list.insert(list.end(), {
                              convolution_case({{40}, {}, Mode::full, true}, {7}, true),
                              convolution_case({{5}, {}, Mode::valid}, {30}, false),
                              convolution_case({{37}, {}, Mode::circular, true}, {5}, false),
                              convolution_case({{6, 8}, {}, Mode::circular}, {3, 11}, true),
                              convolution_case({{9, 22, 3}, {0, 1}, Mode::same}, {4, 5, 1}, false),
                              convolution_case({{30, 2}, {0}, Mode::valid, true}, {6, 2}, false),
                              convolution_case({{10000}, {}, Mode::full}, {25}, false),
                              convolution_case({{40}, {}, Mode::same}, {7}, false, true),
                          });
}

}  // namespace

Case transform_case(const fft::PlanOptions& options, bool is_f64) {
  const bool is_smooth = std::ranges::all_of(listed_axes(options), [&](Index axis) {
    return fft::is_smooth(logical_length(options.kind, options.shape[axis]), 13);
  });
  return {fmt::format("{}_{}_{}", fft::name_of(options.kind), label(options.shape, options.axes, is_f64),
                      fft::name_of(options.norm)),
          is_f64,
          is_f64      ? f64_bound
          : is_smooth ? smooth_bound
                      : rough_bound,
          [=](const Device& device) {
            return is_f64 ? transform_error<double>(device, options)
                          : transform_error<float>(device, options);
          }};
}

Case convolution_case(const fft::ConvolutionOptions& options, const Shape& kernel_shape, bool is_complex,
                      bool is_f64) {
  constexpr std::array modes{"full", "same", "valid", "circular"};
  const auto error = is_f64
                         ? (is_complex ? convolution_error<std::complex<double>> : convolution_error<double>)
                         : (is_complex ? convolution_error<std::complex<float>> : convolution_error<float>);
  return {fmt::format("{}_{}_{}_{}_with_{}", modes.at(static_cast<std::size_t>(options.mode)),
                      is_complex ? "complex" : "real", options.correlate ? "correlation" : "convolution",
                      label(options.shape, options.axes, is_f64), fmt::join(kernel_shape, "x")),
          is_f64, is_f64 ? f64_bound : rough_bound,
          [=](const Device& device) { return error(device, options, kernel_shape); }};
}

std::vector<Case> cases(Extent extent) {
  std::vector<Case> list;
  add_sample(list);
  if (extent == Extent::sample) return list;
  add_transforms(list);
  add_convolutions(list);
  add_fused(list);
  return list;
}

}  // namespace argand::test
