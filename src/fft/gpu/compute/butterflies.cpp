#include "fft/gpu/compute/butterflies.hpp"

#include <array>
#include <utility>

#include "fft/butterfly.hpp"
#include "fft/factors.hpp"
#include "fft/roots.hpp"

namespace argand::fft::compute {
namespace {

using algebra::Complex;

/// Records the steps that the CPU's kernels unroll.
std::vector<Complex> transformed_by_steps(const std::vector<Complex>& inputs) {
  static constexpr auto lists = []<int... Less>(std::integer_sequence<int, Less...>) {
    return std::array{&butterfly_steps<Less + 1>...};
  }
  (std::make_integer_sequence<int, max_butterfly_radix>());
  const ButterflySteps& list = *lists.at(inputs.size() - 1);
  std::vector<Complex> values(list.count);
  std::vector<Complex> results(inputs.size());
  for (int i = 0; i < list.count; ++i) {
    const ButterflyStep& step = list.steps[i];
    const Complex& first = values[step.first];
    const Complex& second = values[step.second];
    switch (step.operation) {
      case ButterflyOperation::load:
        values[i] = inputs[step.point];
        break;
      case ButterflyOperation::store:
        results[step.point] = first;
        break;
      case ButterflyOperation::add:
        values[i] = first + second;
        break;
      case ButterflyOperation::subtract:
        values[i] = first - second;
        break;
      case ButterflyOperation::add_scaled:
        values[i] = add_scaled(first, second, step.constant);
        break;
      case ButterflyOperation::add_rotated:
        values[i] = add_rotated(first, second, step.constant);
        break;
    }
  }
  return results;
}

/// As `butterfly` does it, but with loops that run while the kernel is recorded.
std::vector<Complex> transformed_prime(const std::vector<Complex>& values) {
  const Index radix = std::ssize(values);
  std::vector<Complex> sums(radix / 2 + 1);
  std::vector<Complex> differences(radix / 2 + 1);
  std::vector<Complex> results(radix, values[0]);
  for (Index j = 1; j <= radix / 2; ++j) {
    sums[j] = values[j] + values[radix - j];
    differences[j] = values[j] - values[radix - j];
    results[0] = results[0] + sums[j];
  }
  for (Index k = 1; k <= radix / 2; ++k) {
    Complex even = values[0];
    Complex odd;
    for (Index j = 1; j <= radix / 2; ++j) {
      const std::complex<double> root = unit_root(j * k, radix);
      even = add_scaled(even, sums[j], root.real());
      odd = add_scaled(odd, differences[j], root.imag());
    }
    results[k] = even + times_i(odd);
    results[radix - k] = even - times_i(odd);
  }
  return results;
}

Complex turned(const Complex& value, Index k, Index order) {
  if (k == 0) return value;
  if (4 * k == order) return add_rotated(Complex(), value, 1);
  const std::complex<double> root = unit_root(k, order);
  return value * Complex(root.real(), root.imag());
}

/// One step of Cooley and Tukey, for a radix of `first` · `second`.
std::vector<Complex> transformed_in_two(const std::vector<Complex>& values, Index first, Index second) {
  std::vector<std::vector<Complex>> rows(first);
  for (Index n = 0; n < second; ++n) {
    std::vector<Complex> column;
    for (Index j = 0; j < first; ++j) column.push_back(values[j * second + n]);
    column = transformed(std::move(column));
    for (Index k = 0; k < first; ++k) rows[k].push_back(turned(column[k], k * n, first * second));
  }
  std::vector<Complex> results(values.size());
  for (Index k = 0; k < first; ++k) {
    const std::vector<Complex> row = transformed(std::move(rows[k]));
    for (Index j = 0; j < second; ++j) results[k + first * j] = row[j];
  }
  return results;
}

}  // namespace

std::vector<Complex> transformed(std::vector<Complex> values) {
  const Index radix = std::ssize(values);
  if (radix <= max_butterfly_radix) return transformed_by_steps(values);
  const Index least_factor = divisors(radix)[1];
  if (least_factor == radix) return transformed_prime(values);
  return transformed_in_two(values, radix / least_factor, least_factor);
}

}  // namespace argand::fft::compute
