// The reference does each step by itself, in long double, as the header words it.
#include <fmt/format.h>

#include "conformance/cases.hpp"
#include "device/element.hpp"
#include "support/reference_convolution.hpp"
#include "support/reference_plan.hpp"

namespace argand::test {
namespace {

using device::ElementType;
using fft::Measure;

struct Tensor {
  /// Element by element, from its indices.
  Tensor(const Shape& its_shape, const std::function<Exact(const std::vector<Index>&)>& rule)
      : shape(its_shape) {
    for (Index number = 0; number < element_count(shape); ++number)
      values.push_back(rule(indices_of(number, shape)));
  }
  Tensor(const Shape& its_shape, std::vector<Exact> its_values)
      : shape(its_shape), values(std::move(its_values)) {}

  /// With NumPy's broadcasting.
  Exact operator[](const std::vector<Index>& indices) const {
    Index number = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
      number = number * shape[axis] + (shape[axis] == 1 ? 0 : indices[indices.size() - shape.size() + axis]);
    return values.at(number);
  }

  Shape shape;
  std::vector<Exact> values;
};

Tensor random_factor(const std::optional<Shape>& shape, bool is_complex, fft::Factor& factor) {
  if (!shape) return {{1}, std::vector<Exact>{1}};
  const auto complex = random_values<std::complex<float>>(element_count(*shape), 3);
  const auto real = random_values<float>(element_count(*shape), 4);
  factor = is_complex ? fft::Factor(View(complex, *shape)) : fft::Factor(View(real, *shape));
  return {*shape, is_complex ? widen(complex) : widen(real)};
}

Tensor reference_steps(const std::vector<Exact>& input, const fft::FusedOptions& options,
                       const Tensor& before, const Tensor& after, const Shape& output_shape) {
  const std::vector<Index> axes = listed_axes(options.transform);
  const bool is_real = options.transform.kind == fft::Kind::real;
  Shape source = options.transform.shape;
  Shape result = source;
  if (is_real) (options.inverse ? source : result)[axes.back()] = source[axes.back()] / 2 + 1;
  const bool has_frames = !options.before.strides.empty();
  Shape read = has_frames ? options.before.frames : options.before.shape;
  if (read.empty()) read = source;
  const Strides strides = has_frames ? options.before.strides : row_major_strides(read);

  const Tensor padded(source, [&](const std::vector<Index>& at) {
    if (!std::ranges::equal(at, read, std::less())) return Exact();
    return input.at(std::inner_product(at.begin(), at.end(), strides.begin(), Index{0})) * before[at];
  });
  const Tensor transformed(result, reference_transform(padded.values, options.transform, options.inverse));
  const Tensor shifted(result, [&](std::vector<Index> at) {
    for (const Index axis : axes) {
      if (options.after.shift && !(is_real && !options.inverse && axis == axes.back()))
        at[axis] = (at[axis] + result[axis] - result[axis] / 2) % result[axis];
    }
    return transformed[at];
  });
  return {output_shape, [&](const std::vector<Index>& at) {
            std::vector<Index> within = at;
            for (std::size_t axis = 0; axis < options.after.first.size(); ++axis)
              within[axis] += options.after.first[axis];
            const Exact value = shifted[within] * after[at];
            // Decibels are judged as the magnitudes that they stand for.
            return options.after.measure == Measure::value   ? value
                   : options.after.measure == Measure::power ? std::norm(value)
                                                             : std::abs(value);
          }};
}

std::vector<Exact> values_in(const std::vector<std::byte>& bytes, ElementType type) {
  const kernel::StorageType& storage = device::storage_of(type);
  std::vector<Exact> values;
  for (std::size_t at = 0; at < bytes.size(); at += device::element_bytes(type))
    values.emplace_back(storage.read(&bytes[at]),
                        device::is_complex(type) ? storage.read(&bytes[at + storage.bytes]) : 0);
  return values;
}

std::vector<std::byte> random_bytes(Index count, ElementType type) {
  const kernel::StorageType& storage = device::storage_of(type);
  std::vector<std::byte> bytes(count * device::element_bytes(type));
  const auto numbers = random_values<double>(std::ssize(bytes) / storage.bytes);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    storage.write(&bytes[i * storage.bytes], device::number_of(type) == ElementType::i16 ? numbers[i] * 32767
                                             : device::number_of(type) == ElementType::u8
                                                 ? (numbers[i] + 1) * 127.9
                                                 : numbers[i]);
  }
  return bytes;
}

double fused_error(const Device& device, FusedSteps steps) {
  fft::FusedOptions& options = steps.options;
  const Tensor before = random_factor(steps.before, steps.before_is_complex, options.before.factor);
  const Tensor after = random_factor(steps.after, steps.after_is_complex, options.after.factor);
  const fft::detail::AnyFusedPlan plan(device, options, steps.input, steps.output);
  const Shape& from = plan.input_shape();
  const Shape& to = plan.output_shape();
  const std::vector<std::byte> samples = random_bytes(element_count(from), steps.input);
  detail::Storage input(device, steps.input, from);
  detail::Storage output(device, steps.output, to);
  input.write(samples.data(), from, row_major_strides(from));
  std::vector<std::byte> bytes(element_count(to) * device::element_bytes(steps.output), std::byte{0xFF});
  output.write(bytes.data(), to, row_major_strides(to));
  plan.run({.storage = &input}, {.storage = &output});
  output.read(bytes.data(), to, row_major_strides(to));

  std::vector<std::byte> afterwards(samples.size());
  input.read(afterwards.data(), from, row_major_strides(from));
  if (afterwards != samples) return INFINITY;
  std::vector<Exact> results = values_in(bytes, steps.output);
  for (Exact& result : results)
    result = options.after.measure == Measure::decibels ? std::pow(10.0L, result.real() / 20) : result;
  return relative_error(results,
                        reference_steps(values_in(samples, steps.input), options, before, after, to).values);
}

}  // namespace

Case fused_case(const std::string& name, const FusedSteps& steps) {
  const bool is_f64 = device::is_f64(steps.input) || device::is_f64(steps.output);
  const ElementType stored = device::number_of(steps.output);
  const double rounding = stored == ElementType::bf16  ? 0x1p-8
                          : stored == ElementType::f16 ? 0x1p-11
                          : stored == ElementType::f32 ? 1e-6
                                                       : 3e-15;
  // The last place of 100 dB is some ten times that of its magnitude.
  const double bound = rounding * (steps.options.after.measure == Measure::decibels ? 10 : 1);
  return {"fused_" + name, is_f64, bound, [=](const Device& device) { return fused_error(device, steps); }};
}

}  // namespace argand::test
