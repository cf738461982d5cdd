// Welch's method for two series at once. The estimators are those of Bendat and Piersol, "Random Data",
// chapter 6.
#include "signal/spectra/segments.hpp"

namespace argand::signal {
namespace {

/// `estimate(input, output, cross)` for each bin of each channel.
template <class Estimate>
auto for_each_bin(const CrossSpectra& spectra, const Estimate& estimate) {
  std::vector<decltype(estimate(0.0, 0.0, std::complex<double>()))> values;
  for (std::size_t i = 0; i < spectra.cross.size(); ++i) {
    const std::size_t bin = i * spectra.input.size() / spectra.cross.size();
    values.push_back(estimate(spectra.input.at(bin), spectra.output.at(i), spectra.cross[i]));
  }
  return values;
}

/// Adds one segment.
template <class Real>
void add_products(const std::complex<Real>* input, const std::complex<Real>* output, CrossSpectra& sums) {
  const Index bins = std::ssize(sums.input);
  const Index channels = std::ssize(sums.output) / bins;
  for (Index k = 0; k < bins; ++k) {
    const double a = input[k].real();
    const double b = input[k].imag();
    sums.input[k] += a * a + b * b;
    for (Index i = k * channels; i < (k + 1) * channels; ++i) {
      const double c = output[i].real();
      const double d = output[i].imag();
      sums.output[i] += c * c + d * d;
      sums.cross[i] += std::complex(a * c + b * d, a * d - b * c);
    }
  }
}

}  // namespace

std::vector<double> CrossSpectra::coherence() const {
  return for_each_bin(*this, [](double x, double y, std::complex<double> xy) {
    return x == 0 || y == 0 ? 0 : std::min(std::abs(xy) / x * (std::abs(xy) / y), 1.0);
  });
}

std::vector<std::complex<double>> CrossSpectra::h1() const {
  return for_each_bin(*this, [](double x, double, std::complex<double> xy) { return x == 0 ? 0 : xy / x; });
}

std::vector<std::complex<double>> CrossSpectra::h2() const {
  return for_each_bin(
      *this, [](double, double y, std::complex<double> xy) { return xy == 0.0 ? 0 : y / std::conj(xy); });
}

template <class T>
CrossSpectra cross_spectra(const Device& device, const Source<T>& input, const Source<T>& output,
                           const SpectrumOptions& options) {
  using Complex = std::complex<RealOf<T>>;
  const Shape shape = spectrogram_shape<T>(output.shape(), options.segments);
  if (input.shape() != Shape{output.shape()[0]}) {
    fail(ErrorCode::invalid_argument,
         "the input must be one channel as long as the output, but their shapes are {} and {}",
         to_string(input.shape()), to_string(output.shape()));
  }
  if (rule_of(options.scaling).is_root)
    fail(ErrorCode::invalid_argument,
         "a cross-spectrum is scaled as a density or a power, and not as an amplitude");
  check_present(input);
  check_present(output);
  const Index bins = shape[1];
  const Index values = element_count(with_rows(shape, 1));
  SegmentSteps steps = power_steps<T>(options);
  steps.measure = fft::Measure::value;
  const Index block = steps.block =
      std::min(cached_block(device, options.segments.length, 1 + values / bins), shape[0]);
  Segmenter<T> inputs(device, input, steps);
  Segmenter<T> outputs(device, output, steps);
  AlignedArray<Complex> x(block * bins);
  AlignedArray<Complex> y(block * values);

  CrossSpectra sums{std::vector<double>(bins), std::vector<double>(values),
                    std::vector<std::complex<double>>(values)};
  for (Index first = 0; first < shape[0]; first += block) {
    const Index count = std::min(block, shape[0] - first);
    inputs.transform(first, count, View(x.data(), {count, bins}));
    outputs.transform(first, count, View(y.data(), with_rows(shape, count)));
    for (Index row = 0; row < count; ++row) add_products(&x[row * bins], &y[row * values], sums);
  }
  const auto average = [&](auto& spectrum) {
    for (auto& sum : spectrum) sum /= static_cast<double>(shape[0]);
  };
  average(sums.input);
  average(sums.output);
  average(sums.cross);
  return sums;
}

#define ARGAND_INSTANTIATE(T)                                                               \
  template CrossSpectra cross_spectra<T>(const Device&, const Source<T>&, const Source<T>&, \
                                         const SpectrumOptions&)
ARGAND_FOR_EACH_SAMPLE_TYPE(ARGAND_INSTANTIATE);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
