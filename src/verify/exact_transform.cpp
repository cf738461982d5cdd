// Along one axis, every kind of transform is the sum
//
//     y[k] = Σ w[n] x[n] e^(∓2πi pq/L),   p = k + a,   q = n + b,
//
// or its real or imaginary part, where L is the period and each shift is 0, ½ or 1. With pq = (p² + q² − (p −
// q)²)/2 the sum is a convolution (Bluestein's method), so one plain radix-2 transform serves all kinds and
// lengths. Positions are doubled here, to keep them whole.
#include "verify/exact_transform.hpp"

#include <bit>
#include <vector>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "device/limits.hpp"
#include "fft/roots.hpp"

namespace argand::verify {
namespace {

using fft::Kind;
using Wide = ExtendedComplex;

/// A row-major array.
struct Points {
  explicit Points(const Shape& of) : shape(of) {
    const Index bytes = element_count(shape) * Index{sizeof(Wide)};
    if (bytes > physical_memory_bytes()) {
      fail(ErrorCode::out_of_memory,
           "an array of shape {} takes {:.1f} GiB, and this machine has {:.1f} GiB of memory",
           to_string(shape), static_cast<double>(bytes) / 0x1p30,
           static_cast<double>(physical_memory_bytes()) / 0x1p30);
    }
    values.resize(element_count(shape));
  }

  Shape shape;
  std::vector<Wide> values;
};

/// A circular convolution with a fixed kernel whose length is a power of two.
class Convolution {
 public:
  explicit Convolution(std::vector<Wide> kernel) : kernel_(std::move(kernel)), twiddles_(kernel_.size() / 2) {
    for (Index k = 0; k < std::ssize(twiddles_); ++k) twiddles_[k] = fft::extended_root(k, size());
    decimate_in_frequency(kernel_);
    for (Wide& bin : kernel_) bin = bin * (Extended{1} / size());
  }

  [[nodiscard]] Index size() const { return std::ssize(kernel_); }

  void apply(std::span<Wide> values) const {
    decimate_in_frequency(values);
    for (Index k = 0; k < size(); ++k) values[k] = values[k] * kernel_[k];
    undo_in_time(values);
  }

 private:
  /// Leaves the spectrum in bit-reversed order, which is how `undo_in_time` takes it.
  void decimate_in_frequency(std::span<Wide> values) const {
    const Index half = std::ssize(values) / 2;
    if (half == 0) return;
    const Index stride = std::ssize(twiddles_) / half;
    for (Index i = 0; i < half; ++i) {
      const Wide difference = values[i] - values[half + i];
      values[i] = values[i] + values[half + i];
      values[half + i] = difference * twiddles_[i * stride];
    }
    decimate_in_frequency(values.first(half));
    decimate_in_frequency(values.last(half));
  }

  void undo_in_time(std::span<Wide> values) const {
    const Index half = std::ssize(values) / 2;
    if (half == 0) return;
    undo_in_time(values.first(half));
    undo_in_time(values.last(half));
    const Index stride = std::ssize(twiddles_) / half;
    for (Index i = 0; i < half; ++i) {
      const Wide odd = values[half + i] * conj(twiddles_[i * stride]);
      values[half + i] = values[i] - odd;
      values[i] = values[i] + odd;
    }
  }

  std::vector<Wide> kernel_;
  std::vector<Wide> twiddles_;
};

enum class Part { whole, cosine, sine };

/// The sum along one axis.
struct Sum {
  Index period;
  Index outputs;
  bool inverse;
  bool orthogonal = false;
  Part part = Part::whole;
  /// 2a and 2b.
  Index output_shift = 0;
  Index input_shift = 0;

  /// e^(∓2πi (position/2)² / 2L).
  [[nodiscard]] Wide chirp(Index position) const {
    const Wide root = fft::extended_root(position * position, 8 * period);
    return inverse && part == Part::whole ? conj(root) : root;
  }

  /// A cosine or sine sum stands for a mirrored sequence, in which each point occurs twice unless it is on a
  /// mirror.
  [[nodiscard]] bool is_on_mirror(Index position) const { return position == 0 || position == period; }

  [[nodiscard]] Extended input_weight(Index position) const {
    if (part == Part::whole) return 1;
    if (!is_on_mirror(position)) return 2;
    return orthogonal ? extended_root_two : 1;
  }

  [[nodiscard]] Extended output_weight(Index position) const {
    return orthogonal && is_on_mirror(position) ? 1 / extended_root_two : 1;
  }
};

Sum sum_along(const fft::Problem& problem, bool inverse, Index axis) {
  Sum sum{.period = fft::logical_length(problem.kind, problem.shape[axis]),
          .outputs = (inverse ? problem.shape : problem.spectrum_shape)[axis],
          .inverse = inverse};
  const auto mirrored = [&](Part part, Index output_shift, Index input_shift) {
    sum.orthogonal = problem.norm == fft::Norm::ortho;
    sum.part = part;
    sum.output_shift = inverse ? input_shift : output_shift;
    sum.input_shift = inverse ? output_shift : input_shift;
    return sum;
  };
  switch (problem.kind) {
    case Kind::complex:
      break;
    case Kind::real:
      if (inverse && axis == problem.axes.back()) sum.part = Part::cosine;
      break;
    case Kind::dct1:
      return mirrored(Part::cosine, 0, 0);
    case Kind::dct2:
      return mirrored(Part::cosine, 0, 1);
    case Kind::dct3:
      return mirrored(Part::cosine, 1, 0);
    case Kind::dct4:
      return mirrored(Part::cosine, 1, 1);
    case Kind::dst1:
      return mirrored(Part::sine, 2, 2);
    case Kind::dst2:
      return mirrored(Part::sine, 2, 1);
    case Kind::dst3:
      return mirrored(Part::sine, 1, 2);
    case Kind::dst4:
      return mirrored(Part::sine, 1, 1);
  }
  return sum;
}

Convolution chirp_convolution(const Sum& sum, Index inputs) {
  const auto size = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(inputs + sum.outputs - 1)));
  std::vector<Wide> kernel(size);
  for (Index lag = 1 - inputs; lag < sum.outputs; ++lag) {
    kernel[(lag + size) % size] = conj(sum.chirp(2 * lag + sum.output_shift - sum.input_shift));
  }
  return Convolution(std::move(kernel));
}

Points apply_along(const Sum& sum, Index axis, const Points& data) {
  const Index inputs = data.shape[axis];
  const Index stride = row_major_strides(data.shape)[axis];
  const Convolution convolution = chirp_convolution(sum, inputs);
  std::vector<Wide> before;
  std::vector<Wide> after;
  for (Index q = sum.input_shift; std::ssize(before) < inputs; q += 2)
    before.push_back(sum.chirp(q) * sum.input_weight(q));
  for (Index p = sum.output_shift; std::ssize(after) < sum.outputs; p += 2)
    after.push_back(sum.chirp(p) * sum.output_weight(p));

  Shape shape = data.shape;
  shape[axis] = sum.outputs;
  Points result(shape);
  std::vector<Wide> work;
  for (Index line = 0, lines = element_count(shape) / sum.outputs; line < lines; ++line) {
    const Wide* from = &data.values[line / stride * inputs * stride + line % stride];
    Wide* to = &result.values[line / stride * sum.outputs * stride + line % stride];
    work.assign(convolution.size(), {});
    for (Index n = 0; n < inputs; ++n) {
      // Re(x e^(+iθ)), which the inverse real transform needs, is Re(conj(x) e^(-iθ)).
      work[n] = (sum.part == Part::whole ? from[n * stride] : conj(from[n * stride])) * before[n];
    }
    convolution.apply(work);
    for (Index k = 0; k < sum.outputs; ++k) {
      const Wide y = work[k] * after[k];
      to[k * stride] = sum.part == Part::whole ? y : Wide(sum.part == Part::cosine ? y.real() : -y.imag());
    }
  }
  return result;
}

}  // namespace

std::vector<long double> exact_transform(const fft::PlanOptions& options, fft::Direction direction,
                                         std::span<const double> input) {
  const fft::Problem problem(options, fft::Precision::f64);
  const bool inverse = direction == fft::Direction::inverse;
  const bool reads_complex = device::is_complex(inverse ? problem.spectrum_type() : problem.signal_type());
  const bool writes_complex = device::is_complex(inverse ? problem.signal_type() : problem.spectrum_type());

  Points data(inverse ? problem.spectrum_shape : problem.shape);
  if (const std::size_t wanted = data.values.size() * (reads_complex ? 2 : 1); input.size() != wanted) {
    fail(ErrorCode::invalid_argument, "the exact transform of the shape {} reads {} numbers, not {}",
         to_string(problem.shape), wanted, input.size());
  }
  for (std::size_t i = 0; i < data.values.size(); ++i) {
    data.values[i] = reads_complex ? Wide(input[2 * i], input[2 * i + 1]) : Wide(input[i]);
  }
  for (const Index axis : problem.axes) data = apply_along(sum_along(problem, inverse, axis), axis, data);

  const Extended scale = problem.scale(direction);
  std::vector<long double> result;
  result.reserve(data.values.size() * (writes_complex ? 2 : 1));
  for (const Wide value : data.values) {
    result.push_back(static_cast<long double>(value.real() * scale));
    if (writes_complex) result.push_back(static_cast<long double>(value.imag() * scale));
  }
  return result;
}

}  // namespace argand::verify
