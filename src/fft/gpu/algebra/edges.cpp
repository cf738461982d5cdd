#include "fft/gpu/algebra/edges.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "fft/names.hpp"

namespace argand::fft::algebra {
namespace {

/// A table holds complex numbers, so a real factor has two of its elements in each entry.
Complex weighted(Context& context, const char* name, const Broadcast& factor, const Place& place,
                 const Complex& value) {
  if (!factor) return value;
  const Index entries = divide_up(std::ssize(factor.values->numbers), 2);
  const Table table{name, entries, [values = factor.values, entries] {
                      Values pairs(entries);
                      std::ranges::copy(values->numbers, reinterpret_cast<double*>(pairs.data()));
                      return pairs;
                    }};
  const Integer index = index_at(place, factor.strides);
  if (factor.is_complex()) return value * context.entry(table, index);
  const Complex two = context.entry(table, index / 2);
  return value * select(equal(index % 2, 0), two.real, two.imag);
}

/// GLSL has no logarithm in f64. Powers of two take the number to between √½ and √2, where
/// ln m = 2·(s + s³/3 + s⁵/5 + ...) with s = (m - 1)/(m + 1).
Double log2_in_f64(Double number) {
  Double exponent = 0;
  for (int bits = 512; bits >= 1; bits /= 2) {
    const double bound = std::exp2(bits - 0.5);
    const Boolean is_high = number > bound;
    const Boolean is_low = number < 1 / bound;
    number = number * select(is_high, Double(std::exp2(-bits)), select(is_low, Double(std::exp2(bits)), 1));
    exponent = exponent + select(is_high, Double(bits), select(is_low, Double(-bits), 0));
  }
  const Double s = (number - 1) / (number + 1);
  Double series = 0;
  for (int term = 10; term >= 0; --term) series = series * (s * s) + 1.0 / (2 * term + 1);
  return exponent + s * series * (2 * std::numbers::log2e);
}

Double decibels_of(const Double& power, Precision precision) {
  const bool is_f32 = precision == Precision::f32;
  const double least = is_f32 ? std::numeric_limits<float>::min() : std::numeric_limits<double>::min();
  const double most = is_f32 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
  const Double clamped = select(power < least, Double(least), power);
  const Double bits =
      is_f32 ? kernel::convert<double>(log2(kernel::convert<float>(clamped))) : log2_in_f64(clamped);
  return select(power <= most, bits * (10 * std::log10(2.0)), power);
}

Complex measured(const Complex& value, Measure measure, Precision precision) {
  if (measure == Measure::value) return value;
  const Double power = value.real * value.real + value.imag * value.imag;
  if (measure == Measure::power) return {power, 0};
  return {measure == Measure::magnitude ? sqrt(power) : decibels_of(power, precision), 0};
}

Numbers numbers_of(device::ElementType type) {
  return device::is_complex(type) ? Numbers::complex : Numbers::real;
}

/// The rule along one line.
auto on_line(const Edge& edge, Context& context, const Place& place, Index axis) {
  return [&context, rule = edge.rule, place, axis](const Integer& n, const Complex& value) {
    Place moved = place;
    moved[axis] = n;
    return rule(context, moved, value);
  };
}

Complex on_pair(const auto& rule, const Integer& n, const Complex& pair) {
  const Integer even = 2 * n;
  return {rule(even, {pair.real, 0}).real, rule(even + 1, {pair.imag, 0}).real};
}

}  // namespace

Integer index_at(const Place& place, const Strides& strides) {
  Integer index = 0;
  for (std::size_t axis = 0; axis < place.size(); ++axis) index = index + place[axis] * strides[axis];
  return index;
}

Place place_of(Integer index, const Shape& shape) {
  Place place(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 1; index = index / shape[axis])
    place[axis] = index % shape[axis];
  place[0] = shape[0] > 1 ? index : 0;
  return place;
}

Strides broadcast_strides(const Shape& shape) {
  Strides strides = row_major_strides(shape);
  for (std::size_t axis = 0; axis < shape.size(); ++axis) strides[axis] *= shape[axis] > 1 ? 1 : 0;
  return strides;
}

Source Edge::pull(Context& context, const Place& place, Index axis, const Source& x) const {
  const auto apply = on_line(*this, context, place, axis);
  return {.length = x.length,
          .load = [=](const Integer& n) { return apply(n, x[n]); },
          .load_pair = [=](const Integer& n) { return on_pair(apply, n, x.pair(n)); }};
}

Sink Edge::push(Context& context, const Place& place, Index axis, const Sink& y) const {
  const auto apply = on_line(*this, context, place, axis);
  return {[=](const Integer& k, const Complex& value, const Getter&) { y.put(k, apply(k, value)); },
          [=](const Integer& k, const Complex& pair) { y.put_pair(k, on_pair(apply, k, pair)); }};
}

std::optional<Edge> entry_of(const FusedProblem& problem) {
  const Loading& loading = problem.loading;
  if (!loading.factor && !loading.removes_means) return std::nullopt;
  Shape lines = loading.shape;
  lines[problem.transform.axes[0]] = 1;
  std::optional<Table> means;
  if (loading.removes_means) means = Table{means_table, element_count(lines), {}};
  const Numbers numbers = numbers_of(loading.factor.is_complex() ? problem.source_type() : loading.type);
  const auto rule = [=](Context& context, const Place& place, Complex value) {
    if (means) {
      const Complex mean = context.entry(*means, index_at(place, broadcast_strides(lines)));
      value = value - Complex(mean.real, numbers == Numbers::complex ? mean.imag : 0);
    }
    return weighted(context, "factor before", loading.factor, place, value);
  };
  return Edge{"factor", numbers, rule, means};
}

std::optional<Edge> exit_of(const FusedProblem& problem) {
  const Storing& storing = problem.storing;
  if (!storing.factor && storing.measure == Measure::value) return std::nullopt;
  const auto rule = [storing, precision = problem.transform.precision,
                     is_complex = device::is_complex(problem.result_type())](
                        Context& context, const Place& place, const Complex& result) {
    const Complex value(result.real, is_complex ? result.imag : 0);
    return measured(weighted(context, "factor after", storing.factor, place, value), storing.measure,
                    precision);
  };
  return Edge{
      storing.measure == Measure::value ? "factor" : std::string(name_in(measure_names, storing.measure)),
      numbers_of(storing.type), rule};
}

}  // namespace argand::fft::algebra
