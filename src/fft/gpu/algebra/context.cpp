#include "fft/gpu/algebra/context.hpp"

#include <fmt/core.h>

#include "fft/roots.hpp"

namespace argand::fft::algebra {

Table RootSeries::table() const {
  const auto fill = [*this] {
    const Roots<double> roots(order);
    Values values(count);
    for (Index k = 0; k < count; ++k) values[k] = roots[(first + step * k) % order];
    return values;
  };
  return {fmt::format("{} roots of order {} from {} by {}", count, order, first, step), count, fill};
}

}  // namespace argand::fft::algebra
