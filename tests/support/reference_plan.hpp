// What a plan of any kind and norm should give, from FFTW in long double and SciPy's documented scaling.
#pragma once

#include <functional>
#include <numbers>
#include <numeric>

#include "support/reference_fft.hpp"

namespace argand::test {

inline std::vector<std::int64_t> listed_axes(const fft::PlanOptions& options) {
  const auto rank = static_cast<std::int64_t>(options.shape.size());
  std::vector<std::int64_t> axes(options.axes.empty() ? rank : 0);
  std::iota(axes.begin(), axes.end(), 0);
  for (const std::int64_t axis : options.axes) axes.push_back((axis + rank) % rank);
  return axes;
}

/// Replaces each line of an axis with `change(line)`, and updates the shape if that has another length.
inline void change_lines(std::vector<Exact>& values, Shape& shape, std::int64_t axis,
                         const std::function<std::vector<Exact>(std::vector<Exact>)>& change) {
  const std::int64_t inner =
      std::accumulate(shape.begin() + axis + 1, shape.end(), std::int64_t{1}, std::multiplies());
  const std::int64_t length = shape[axis];
  const auto lines = static_cast<std::int64_t>(values.size()) / length;
  std::vector<Exact> result;
  for (std::int64_t number = 0; number < lines; ++number) {
    const auto at = [&](std::int64_t of, std::int64_t i) {
      return (number / inner * of + i) * inner + number % inner;
    };
    std::vector<Exact> line(length);
    for (std::int64_t i = 0; i < length; ++i) line[i] = values[at(length, i)];
    line = change(std::move(line));
    shape[axis] = static_cast<std::int64_t>(line.size());
    result.resize(lines * line.size());
    for (std::int64_t i = 0; i < shape[axis]; ++i) result[at(shape[axis], i)] = line[i];
  }
  values = std::move(result);
}

inline void reference_cosine_axis(std::vector<Exact>& values, Shape shape, std::int64_t axis, fft::Kind kind,
                                  bool inverse, bool orthogonal) {
  const bool sine = kind >= fft::Kind::dst1;
  int type = static_cast<int>(kind) - static_cast<int>(sine ? fft::Kind::dst1 : fft::Kind::dct1) + 1;
  if (inverse && (type == 2 || type == 3)) type = 5 - type;
  const fftw_r2r_kind kinds[2][4] = {{FFTW_REDFT00, FFTW_REDFT10, FFTW_REDFT01, FFTW_REDFT11},
                                     {FFTW_RODFT00, FFTW_RODFT10, FFTW_RODFT01, FFTW_RODFT11}};
  std::vector<long double> x(shape[axis]);
  fftwl_plan plan =
      fftwl_plan_r2r_1d(static_cast<int>(x.size()), x.data(), x.data(), kinds[sine][type - 1], FFTW_ESTIMATE);
  const auto scale_ends = [&](int of_type, long double factor) {
    if (orthogonal && !sine && (type == 1 || type == of_type)) x.front() *= factor;
    if (orthogonal && (sine ? type == of_type : type == 1)) x.back() *= factor;
  };
  change_lines(values, shape, axis, [&](const std::vector<Exact>& line) {
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = line[i].real();
    scale_ends(3, std::numbers::sqrt2_v<long double>);
    fftwl_execute(plan);
    scale_ends(2, 1 / std::numbers::sqrt2_v<long double>);
    return widen(x);
  });
  fftwl_destroy_plan(plan);
}

inline std::vector<Exact> reference_real(std::vector<Exact> values, const fft::PlanOptions& options,
                                         bool inverse) {
  const std::vector<std::int64_t> axes = listed_axes(options);
  Shape shape = options.shape;
  const std::int64_t length = shape[axes.back()];
  if (!inverse) {
    values = reference_sums(std::move(values), shape, options.axes, false);
    change_lines(values, shape, axes.back(),
                 [&](std::vector<Exact> line) { return line.resize(length / 2 + 1), line; });
    return values;
  }
  shape[axes.back()] = length / 2 + 1;
  if (axes.size() > 1)
    values = reference_sums(values, shape, Axes(std::span(axes).first(axes.size() - 1)), true);
  change_lines(values, shape, axes.back(), [&](std::vector<Exact> line) {
    for (auto k = static_cast<std::int64_t>(line.size()); k < length; ++k)
      line.push_back(std::conj(line[length - k]));
    return line;
  });
  values = reference_sums(std::move(values), shape, {axes.back()}, true);
  for (Exact& value : values) value.imag(0);
  return values;
}

inline std::vector<Exact> reference_transform(std::vector<Exact> values, const fft::PlanOptions& options,
                                              bool inverse) {
  using enum fft::Kind;
  if (options.kind == complex)
    values = reference_sums(std::move(values), options.shape, options.axes, inverse);
  if (options.kind == real) values = reference_real(std::move(values), options, inverse);
  long double period = 1;
  for (const std::int64_t axis : listed_axes(options)) {
    period *= options.shape[axis] + (options.kind == dct1 ? -1 : options.kind == dst1 ? 1 : 0);
    if (options.kind == complex || options.kind == real) continue;
    period *= 2;
    reference_cosine_axis(values, options.shape, axis, options.kind, inverse,
                          options.norm == fft::Norm::ortho);
  }
  const bool divided = options.norm == (inverse ? fft::Norm::backward : fft::Norm::forward);
  for (Exact& value : values)
    value /= options.norm == fft::Norm::ortho ? std::sqrt(period) : divided ? period : 1;
  return values;
}

}  // namespace argand::test
