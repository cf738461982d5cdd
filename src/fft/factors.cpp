#include "fft/factors.hpp"

#include <algorithm>

namespace argand::fft {
namespace {

/// With repeats, ascending.
std::vector<Index> prime_factors(Index n) {
  std::vector<Index> factors;
  for (Index prime = 2; prime * prime <= n; ++prime) {
    for (; n % prime == 0; n /= prime) factors.push_back(prime);
  }
  if (n > 1) factors.push_back(n);
  return factors;
}

std::uint64_t power_modulo(std::uint64_t base, Index exponent, std::uint64_t modulus) {
  std::uint64_t result = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % modulus) {
    if (exponent % 2 != 0) result = result * base % modulus;
  }
  return result;
}

}  // namespace

bool is_smooth(Index n, int largest) {
  for (int factor = 2; factor <= largest && n > largest; ++factor) {
    while (n % factor == 0) n /= factor;
  }
  return n <= largest;
}

std::vector<Index> divisors(Index n) {
  std::vector<Index> all{1};
  std::size_t newest = 0;  // The divisors from here on hold the highest power so far of the previous prime.
  Index previous = 0;
  for (const Index prime : prime_factors(n)) {
    const std::size_t end = all.size();
    for (std::size_t i = prime == previous ? newest : 0; i < end; ++i) all.push_back(all[i] * prime);
    newest = end;
    previous = prime;
  }
  std::sort(all.begin(), all.end());
  return all;
}

bool is_prime(Index n) { return prime_factors(n).size() == 1; }

Index primitive_root(Index prime) {
  const std::vector<Index> factors = prime_factors(prime - 1);
  for (Index root = 1;; ++root) {
    const auto ends_early = [&](Index factor) {
      return power_modulo(root, (prime - 1) / factor, prime) == 1;
    };
    if (std::none_of(factors.begin(), factors.end(), ends_early)) return root;
  }
}

std::vector<Index> seven_smooth_between(Index low, Index high) {
  std::vector<Index> found;
  for (Index sevens = 1; sevens <= high; sevens *= 7) {
    for (Index fives = sevens; fives <= high; fives *= 5) {
      for (Index threes = fives; threes <= high; threes *= 3) {
        for (Index n = threes; n <= high; n *= 2) {
          if (n >= low) found.push_back(n);
        }
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace argand::fft
