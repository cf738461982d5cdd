#include "signal/filters/taps.hpp"

#include <cmath>

#include "base/error.hpp"

namespace argand::signal {

void normalize_taps(std::span<double> parts, bool is_complex, Index channels, Kept kept) {
  double real_sum = 0;
  double imaginary_sum = 0;
  double energy = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    (is_complex && i % 2 == 1 ? imaginary_sum : real_sum) += parts[i];
    energy += parts[i] * parts[i];
  }
  double divisor = 0;
  switch (kept) {
    case Kept::mean:
      divisor = (is_complex ? std::hypot(real_sum, imaginary_sum) : real_sum) / static_cast<double>(channels);
      break;
    case Kept::loudness:
      divisor = std::sqrt(energy / static_cast<double>(channels));
      break;
  }
  if (std::abs(divisor) <= 1e-9 * std::sqrt(energy))
    fail(ErrorCode::unsupported, "the kernel cannot be normalized: its sum is zero");
  for (double& part : parts) part /= divisor;
}

}  // namespace argand::signal
