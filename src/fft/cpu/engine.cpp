#include "fft/cpu/engine.hpp"

#include "base/error.hpp"

namespace argand::fft::cpu {

std::unique_ptr<Engine> make_engine(const Problem& problem, int /*threads*/) {
  fail(ErrorCode::unsupported, "cpu has no kernels for a {} transform", name_of(problem.kind));
}

}  // namespace argand::fft::cpu
