#include "fft/gpu/compute/lengths.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "base/os/places.hpp"
#include "base/text.hpp"
#include "fft/gpu/algebra/bluestein.hpp"
#include "fft/gpu/compute/rader.hpp"

namespace argand::fft::compute {
namespace {

constexpr Index sector_bytes = 32;
constexpr Index cache_line_bytes = 128;

/// Up to here a prime's butterfly fits in registers, and costs less than Bluestein's algorithm.
constexpr int largest_prime_f32 = 31;
constexpr int largest_prime_f64 = 19;

/// Enough for any length, even on the smallest GPU.
constexpr int max_factors = 12;

/// The search for the cheapest way to write a number as a product of some of `candidates`.
class Factoring {
 public:
  /// The candidates descend, and so will the factors. `may_end` judges the last.
  Factoring(Factors candidates, std::function<Index(Index)> cost, std::function<bool(Index)> may_end)
      : candidates_(std::move(candidates)), cost_(std::move(cost)), may_end_(std::move(may_end)) {}

  /// The fewest factors, and among those the least total cost. Empty if there is no way.
  Factors of(Index number) {
    for (int count = 1; count <= max_factors && best_.empty(); ++count) search(number, count, 0, 0);
    return best_;
  }

 private:
  void search(Index rest, int count, std::size_t first, Index spent) {
    if (!best_.empty() && spent >= best_cost_) return;
    if (count == 0) {
      if (rest != 1 || !may_end_(chosen_.back())) return;
      best_ = chosen_;
      best_cost_ = spent;
      return;
    }
    for (std::size_t i = first; i < candidates_.size(); ++i) {
      const Index factor = candidates_[i];
      if (std::pow(factor, count) < static_cast<double>(rest)) return;
      if (rest % factor != 0) continue;
      chosen_.push_back(factor);
      search(rest / factor, count - 1, i, spent + cost_(factor));
      chosen_.pop_back();
    }
  }

  Factors candidates_;
  std::function<Index(Index)> cost_;
  std::function<bool(Index)> may_end_;
  Factors chosen_;
  Factors best_;
  Index best_cost_ = 0;
};

/// Descending, without 1.
Factors divisors_where(Index number, const std::function<bool(Index)>& holds) {
  Factors kept = divisors(number);
  std::erase_if(kept, [&](Index divisor) { return divisor == 1 || !holds(divisor); });
  std::ranges::reverse(kept);
  return kept;
}

// Instructions for a point, as counted in machine code for sm_90.

/// Of the two copies that Rader's method adds.
constexpr Index reordering_cost = 25;
/// Of a stage beside its butterfly: twiddles, addresses and shared memory.
constexpr Index stage_cost = 7;

/// For the whole line, there and back.
Index convolution_cost(Index length, Index max_radix) {
  Index cost = std::ssize(split_into_radices(length, max_radix)) * stage_cost;
  for (Index rest = length, prime = 2; rest > 1; ++prime) {
    for (; rest % prime == 0; rest /= prime) cost += prime == 2 ? 2 : prime + 2;
  }
  return 2 * cost * length;
}

}  // namespace

TileSizes TileSizes::chosen() {
  constexpr Index largest = 1 << 20;
  TileSizes sizes;
  const std::string settings = os::environment("ARGAND_GPU_TILES");
  for (const std::string_view setting : split(settings, ',')) {
    const std::string_view name = setting.substr(0, setting.find('='));
    const Index value = parse_integer(setting.substr(std::min(name.size() + 1, setting.size()))).value_or(0);
    Index* size = name == "threads"  ? &sizes.threads
                  : name == "bytes"  ? &sizes.bytes
                  : name == "groups" ? &sizes.groups
                                     : nullptr;
    if (size == nullptr || value < 1 || value > largest) {
      fail(ErrorCode::invalid_argument,
           "ARGAND_GPU_TILES sets threads, bytes and groups from 1 to {}, and cannot have '{}'", largest,
           setting);
    }
    *size = value;
  }
  return sizes;
}

Hardware::Hardware(const device::Limits& of_device, Precision of_numbers)
    : limits(of_device),
      precision(of_numbers),
      storage(of_numbers == Precision::f32 ? &kernel::f32_storage : &kernel::f64_storage),
      point_bytes(storage->element_bytes(true)),
      capacity(limits.compute->shared_bytes / point_bytes),
      sector(sector_bytes / point_bytes),
      cache_line(cache_line_bytes / point_bytes),
      max_radix(precision == Precision::f32 ? 32 : 16) {}

bool Hardware::has_butterflies_for(Index length) const {
  return is_smooth(length, precision == Precision::f32 ? largest_prime_f32 : largest_prime_f64);
}

Detour Hardware::detour_for(Index length, Index wanted) const {
  if (has_butterflies_for(length)) return {Detour::Method::none, length};
  const Detour chirps{Detour::Method::bluestein, chirp_period(length, wanted)};
  if (length > capacity || !has_butterflies_for(length - 1) || !is_prime(length)) return chirps;
  const Index by_rader = convolution_cost(length - 1, max_radix) + length * reordering_cost;
  const bool chirps_win = chirps.length <= capacity && convolution_cost(chirps.length, max_radix) < by_rader;
  return chirps_win ? chirps : Detour{Detour::Method::rader, length - 1};
}

Index Hardware::footprint(Index length) const {
  const Detour detour = detour_for(length, length);
  return detour.length + (detour.method == Detour::Method::rader ? rader_spare_cells : 0);
}

Index product_of(std::span<const Index> factors) {
  Index product = 1;
  for (const Index factor : factors) product *= factor;
  return product;
}

Index chirp_period(Index length, Index wanted) {
  const auto at_least = [&](Index odd) {
    return odd * static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(
                     divide_up(algebra::least_chirp_period(length, wanted), odd))));
  };
  return std::min({at_least(1), at_least(3), at_least(5), at_least(7)});
}

Factors split_into_passes(Index length, Index stride, bool mirrors, const Hardware& hardware) {
  const auto holds = [&](Index factor, Index lines) {
    return hardware.footprint(factor) * lines <= hardware.capacity;
  };
  if (holds(length, stride < hardware.sector ? stride : hardware.sector)) return {length};
  const Factors candidates =
      divisors_where(length, [&](Index factor) { return holds(factor, hardware.sector); });
  const auto has_butterflies = [&](Index factor) { return hardware.has_butterflies_for(factor); };
  // Even lengths leave room for the widest columns. Bluestein's algorithm is best met once.
  const auto cost = [&](Index factor) {
    return hardware.footprint(factor) + (has_butterflies(factor) ? 0 : hardware.capacity);
  };
  return Factoring(candidates, cost, [&](Index last) { return !mirrors || holds(last, 2 * hardware.sector); })
      .of(length);
}

Factors split_into_radices(Index length, Index max_radix) {
  if (length == 1) return {1};
  const Factors candidates =
      divisors_where(length, [&](Index radix) { return radix <= max_radix || is_prime(radix); });
  return Factoring(candidates, std::identity(), [](Index) { return true; }).of(length);
}

}  // namespace argand::fft::compute
