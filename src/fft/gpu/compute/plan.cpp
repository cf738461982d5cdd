#include "fft/gpu/compute/plan.hpp"

#include "fft/gpu/compute/pipeline.hpp"

namespace argand::fft::compute {
namespace {

using device::Slot;

Kind inverse_of(Kind kind) {
  if (kind == Kind::dct2 || kind == Kind::dct3) return kind == Kind::dct2 ? Kind::dct3 : Kind::dct2;
  if (kind == Kind::dst2 || kind == Kind::dst3) return kind == Kind::dst2 ? Kind::dst3 : Kind::dst2;
  return kind;
}

/// The axes in the order of their steps. A real transform starts with the axis that it halves, and its
/// inverse ends with it.
std::vector<Index> order_of_axes(const Problem& problem, Direction direction) {
  std::vector<Index> axes(problem.axes.begin(), problem.axes.end() - 1);
  // A complex transform of one point changes nothing.
  const bool is_fourier = problem.kind == Kind::complex || problem.kind == Kind::real;
  std::erase_if(axes, [&](Index axis) { return is_fourier && problem.shape[axis] == 1; });
  const bool is_needed =
      problem.kind != Kind::complex || problem.shape[problem.axes.back()] > 1 || axes.empty();
  if (is_needed)
    axes.insert(direction == Direction::forward ? axes.begin() : axes.end(), problem.axes.back());
  return axes;
}

Reduction reduction_for(const Problem& problem, Direction direction, Index axis) {
  const Index length = problem.shape[axis];
  const bool is_forward = direction == Direction::forward;
  if (problem.kind == Kind::real && axis == problem.axes.back()) {
    return is_forward ? real_reduction(length) : hermitian_reduction(length);
  }
  if (problem.kind == Kind::complex || problem.kind == Kind::real) return complex_reduction(length);
  return cosine_reduction(is_forward ? problem.kind : inverse_of(problem.kind), length,
                          problem.norm == Norm::ortho);
}

}  // namespace

device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits) {
  Slot input{Slot::Role::argument, "input", problem.signal_type(), problem.shape};
  Slot output{Slot::Role::argument, "output", problem.spectrum_type(), problem.spectrum_shape};
  if (direction == Direction::inverse) {
    std::swap(input.type, output.type);
    std::swap(input.shape, output.shape);
  }
  Pipeline pipeline({.slots = {input, output}, .parameters = {"sign", "scale"}}, limits, problem.precision);

  // An inverse Fourier transform is the conjugate of the forward transform of the conjugate.
  const bool ends_real = problem.kind == Kind::real && direction == Direction::inverse;
  const Conjugation by_sign = problem.kind == Kind::complex ? Conjugation::by_sign : Conjugation::never;
  End source{Pipeline::input, input.shape, device::is_complex(input.type),
             ends_real ? Conjugation::always : by_sign};
  const std::vector<Index> axes = order_of_axes(problem, direction);
  for (const Index axis : axes) {
    const bool is_last = axis == axes.back();
    End target{Pipeline::output, output.shape, device::is_complex(output.type),
               is_last ? by_sign : Conjugation::never};
    if (ends_real && !is_last) target = {pipeline.scratch("spectrum", input.shape), input.shape, true};
    pipeline.add_transform({axis, source, target, reduction_for(problem, direction, axis), is_last});
    source = target;
  }
  return std::move(pipeline).finish();
}

}  // namespace argand::fft::compute
