#pragma once

#include <cstdint>

namespace argand {

/// A count, index or stride of elements.
using Index = std::int64_t;

constexpr Index divide_up(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index round_up(Index value, Index multiple) { return divide_up(value, multiple) * multiple; }
constexpr bool is_power_of_two(Index value) { return value > 0 && (value & (value - 1)) == 0; }

}  // namespace argand
