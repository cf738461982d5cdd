// What encoding does to given values.
#pragma once

#include "argand/pack.hpp"

namespace argand::pack {

/// What values lose on the way through a format, with clamping, and back to doubles.
struct Loss {
  [[nodiscard]] bool is_within(const Tolerance& tolerance) const {
    return largest_error <= tolerance.max_error && largest_relative_error <= tolerance.max_relative_error;
  }

  double largest_error = 0;
  /// Infinite if a zero changes. A colour's is relative to its brightest channel.
  double largest_relative_error = 0;
  std::int64_t clamped = 0;
  std::int64_t nans = 0;
};

/// For floats and doubles.
template <class Real>
Loss measure_loss(const Format& format, std::span<const Real> values);

/// "3 values, from -3e+30 to 1e+20, are out of range for float24, which holds ...".
template <class Real>
std::string describe_out_of_range(const Format& format, std::span<const Real> values);

}  // namespace argand::pack
