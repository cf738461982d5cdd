// Plans and convolutions. The expected values are SciPy's.
#include <argand/fft.hpp>
#include <array>
#include <span>
#include <vector>

#include "check.hpp"

namespace fft = argand::fft;
using argand::ErrorCode;
using argand::View;
using namespace std::complex_literals;

namespace {

argand::Device cpu() { return argand::Device::open("cpu"); }

template <class Values>
bool are(const Values& actual, const std::vector<std::complex<double>>& expected) {
  return std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(),
                    [](std::complex<double> a, std::complex<double> b) { return near(a, b, 1e-4); });
}

template <class Real>
void fourier() {
  using Complex = typename fft::Plan<Real>::Complex;
  const fft::Plan<Real> plan(cpu(), {.shape = {4}});
  std::vector<Complex> values{1, 2, 4, 8};
  plan.forward(values, values);
  check(are(values, {15, -3. + 6i, -5, -3. - 6i}), "a complex transform in place");
  std::array<Complex, 4> back{};
  plan.inverse(std::span<const Complex>(values), back);
  check(are(back, {1, 2, 4, 8}), "its inverse");
  check(!plan.describe().empty(), "a plan describes itself");

  const fft::PlanOptions options{
      .shape = {4, 2}, .axes = {-2}, .kind = fft::Kind::real, .norm = fft::Norm::forward};
  fft::Plan<Real> real = plan;
  real = fft::Plan<Real>(cpu(), options);
  check(real.shape() == argand::Shape{4, 2} && real.spectrum_shape() == argand::Shape{3, 2}, "its shapes");
  std::vector<Real> rows{4, 8, 16, 32, 1, 1, 1, 1};
  argand::Array<Complex> spectrum(cpu(), real.spectrum_shape());
  real.forward(View(rows.data(), {4, 2}, {1, 4}), spectrum);
  check(are(argand::download(spectrum), {15, 1, -3. + 6i, 0, -5, 0}), "a view to an array");
  const argand::Operand<const Complex>& input = spectrum;
  real.inverse(input, rows);
  check(are(rows, {4, 1, 8, 1, 16, 1, 32, 1}), "an inverse real transform");

  const fft::Plan<Real> plane(cpu(), {.shape = {2, 2}, .kind = fft::Kind::complex, .norm = fft::Norm::ortho});
  plane.forward(back, back);
  check(are(back, {7.5, -2.5, -4.5, 1.5}), "all axes by default");
  check(throws(ErrorCode::invalid_argument, [&] { plan.forward(rows, values); }), "operands of another kind");
  check(throws(ErrorCode::invalid_argument, [] { fft::Plan<Real>(cpu(), {.shape = {4}, .axes = {1}}); }),
        "an axis that is not there");
}

template <class Real>
void trigonometric(fft::Kind kind, const std::vector<std::complex<double>>& expected) {
  const fft::Plan<Real> plan(cpu(), {.shape = {4}, .kind = kind, .norm = fft::Norm::backward});
  std::vector<Real> values{1, 2, 4, 8};
  plan.forward(values, values);
  check(are(values, expected), "a cosine or sine transform");
  plan.inverse(values, values);
  check(are(values, {1, 2, 4, 8}), "its inverse");
}

template <class T>
void convolution(fft::Mode mode, bool correlate, const std::vector<std::complex<double>>& expected) {
  const std::vector<T> kernel{1, 0, -2};
  const fft::ConvolutionOptions options{.shape = {1, 4}, .axes = {1}, .mode = mode, .correlate = correlate};
  const fft::Convolution<T> original(cpu(), View(kernel, {1, 3}), options);
  const fft::Convolution<T> copy = original;  // NOLINT(performance-unnecessary-copy-initialization)
  std::vector<T> result(argand::element_count(copy.result_shape()));
  copy.apply(std::vector<T>{1, 2, 4, 8}, result);
  check(are(result, expected) && copy.shape() == options.shape && !copy.describe().empty(), "a convolution");
}

template <class Real>
void everything() {
  fourier<Real>();
  trigonometric<Real>(fft::Kind::dct1, {21, -9, 3, -3});
  trigonometric<Real>(fft::Kind::dct2, {30, -14.46505, 4.242641, -1.66205});
  trigonometric<Real>(fft::Kind::dct3, {16.47531, -17.90819, 8.594485, -3.161599});
  trigonometric<Real>(fft::Kind::dct4, {12.85346, -15.85283, 12.05224, -10.87291});
  trigonometric<Real>(fft::Kind::dst1, {21.99281, -15.66593, 10.06559, -4.424767});
  trigonometric<Real>(fft::Kind::dst2, {17.97486, -12.72792, 12.03763, -10});
  trigonometric<Real>(fft::Kind::dst3, {18.98483, -6.385281, 3.957864, -2.672024});
  trigonometric<Real>(fft::Kind::dst4, {24.95678, -6.70851, 3.486142, -0.04119118});
  convolution<Real>(fft::ConvolutionOptions{}.mode, false, {1, 2, 2, 4, -8, -16});
  convolution<Real>(fft::Mode::same, false, {2, 2, 4, -8});
  convolution<Real>(fft::Mode::valid, false, {2, 4});
  convolution<std::complex<Real>>(fft::Mode::circular, false, {-7, -14, 2, 4});
  convolution<std::complex<Real>>(fft::Mode::full, true, {-2, -4, -7, -14, 4, 8});
}

}  // namespace

int main() {
  everything<float>();
  everything<double>();
  const std::int64_t fast = fft::next_fast_size(1009);
  check(fast >= 1009 && fast < 1161 && fft::next_fast_size(1024, fft::Kind::real) == 1024, "next_fast_size");
}
