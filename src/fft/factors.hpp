// The number theory of transform lengths.
#pragma once

#include <span>
#include <vector>

#include "base/integer.hpp"

namespace argand::fft {

/// True if no prime factor of `n` is above `largest`.
bool is_smooth(Index n, int largest);

/// All divisors, ascending, of a number whose prime factors are small enough to find by trial.
std::vector<Index> divisors(Index n);

bool is_prime(Index n);

/// A g whose powers are all of 1 to `prime` - 1. The prime is below 2^32.
Index primitive_root(Index prime);

/// The numbers 2^a·3^b·5^c·7^d in [low, high], ascending.
std::vector<Index> seven_smooth_between(Index low, Index high);

/// The number with the digits of `value` in reverse order. The lowest digit of `value` has the first radix.
template <class Number>
Number reverse_digits(Number value, std::span<const Index> radices) {
  Number result = 0;
  for (const Index radix : radices) {
    result = result * radix + value % radix;
    value = value / radix;
  }
  return result;
}

}  // namespace argand::fft
