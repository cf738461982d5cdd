#include "io/no_data.hpp"

#include <cmath>
#include <limits>

namespace argand::io {
namespace {

constexpr double largest_float = std::numeric_limits<float>::max();

template <class Real>
Index mask(std::span<Real> values, double marker) {
  const bool is_extreme = is_near_largest_float(marker);
  const double as_float = std::abs(marker) <= largest_float ? static_cast<float>(marker) : marker;
  Index count = 0;
  for (Real& value : values) {
    const bool matches = is_extreme ? is_near_largest_float(value) && (value < 0) == (marker < 0)
                                    : value == marker || value == as_float;
    if (!matches) continue;
    value = std::numeric_limits<Real>::quiet_NaN();
    ++count;
  }
  return count;
}

}  // namespace

Index mask_no_data(Dataset& values, double marker) {
  return with_reals(values, [&](auto reals) { return mask(reals, marker); });
}

bool is_near_largest_float(double value) { return std::abs(std::abs(value) / largest_float - 1) < 1e-3; }

}  // namespace argand::io
