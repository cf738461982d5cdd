#include "fft/gpu/algebra/kinds.hpp"

#include "base/error.hpp"
#include "fft/gpu/algebra/cosine.hpp"
#include "fft/gpu/algebra/real.hpp"
#include "fft/gpu/algebra/scaling.hpp"

namespace argand::fft::algebra {

Reduction reduction_of(const Problem& problem, Direction direction, Index axis) {
  const Index length = problem.shape[axis];
  const bool is_forward = direction == Direction::forward;
  const Cosine cosine{length, false, problem.norm == Norm::ortho};
  const Cosine sine{length, true, problem.norm == Norm::ortho};
  switch (problem.kind) {
    case Kind::complex:
      return {{}, length, {}};
    case Kind::real:
      if (axis != problem.axes.back()) return {{}, length, {}};
      return is_forward ? real_transform(length) : hermitian_transform(length);
    case Kind::dct1:
      return type_one(cosine);
    case Kind::dct2:
      return is_forward ? type_two(cosine) : type_three(cosine);
    case Kind::dct3:
      return is_forward ? type_three(cosine) : type_two(cosine);
    case Kind::dct4:
      return type_four(cosine);
    case Kind::dst1:
      return type_one(sine);
    case Kind::dst2:
      return is_forward ? type_two(sine) : type_three(sine);
    case Kind::dst3:
      return is_forward ? type_three(sine) : type_two(sine);
    case Kind::dst4:
      return type_four(sine);
  }
  fail(ErrorCode::invalid_argument, "the transform's kind is not one of the named values");
}

bool reverses_by_sign(const Problem& problem) { return problem.kind == Kind::complex; }

Steps loading_steps(const Problem& problem, Direction direction) {
  if (reverses_by_sign(problem)) return {conjugated_by_sign()};
  // The output is real, so it needs no conjugation to match.
  if (problem.kind == Kind::real && direction == Direction::inverse) return {conjugated()};
  return {};
}

Steps storing_steps(const Problem& problem) {
  return {reverses_by_sign(problem) ? scaled_and_conjugated_by_sign() : scaled()};
}

}  // namespace argand::fft::algebra
