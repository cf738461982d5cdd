#include "fft/raster/plan.hpp"

#include "base/error.hpp"
#include "fft/raster/bluestein.hpp"
#include "fft/raster/stockham.hpp"

namespace argand::fft::raster {

device::Program plan(const Problem& problem, const device::Limits& limits) {
  if (problem.kind != Kind::complex) {
    fail(ErrorCode::unsupported, "{} does only complex transforms, not {} ones", limits.name,
         name_of(problem.kind));
  }
  check_array(limits, problem.signal_type(), problem.shape);  // Refuses before any table is computed.

  Chain chain(problem.shape);
  for (const Index axis : problem.axes) {
    const Lines lines(problem.shape, axis);
    if (is_smooth(lines.length())) {
      add_stockham(chain, lines);
    } else {
      add_bluestein(chain, lines, limits);
    }
  }
  return std::move(chain).finish();
}

}  // namespace argand::fft::raster
