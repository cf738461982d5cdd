#include "fft/gpu/raster/transform.hpp"

#include <algorithm>
#include <bit>

#include "fft/factors.hpp"
#include "fft/gpu/algebra/bluestein.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "fft/gpu/algebra/steps.hpp"
#include "fft/gpu/raster/stockham.hpp"

namespace argand::fft::raster {
namespace {

/// The cheapest period for Bluestein's convolution.
Index chirp_period(Index length, Index wanted) {
  const Index least = length + wanted - 1;
  const auto power_of_two = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(least)));
  return std::ranges::min(seven_smooth_between(least, power_of_two), {},
                          [&](Index period) { return period * stockham_cost(period); });
}

}  // namespace

Lines transformed(const Lines& lines, const algebra::Reduction& reduction) {
  const Index length = reduction.length;
  if (!is_smooth(length, max_radix))
    return transformed(lines, reduction.through(algebra::bluestein(
                                  length, reduction.wanted(), chirp_period(length, reduction.wanted()))));

  Lines results = stockham(lines.then(reduction.way_in));
  if (reduction.filter) {
    // The transform back is a forward one between conjugations, so the two share their shaders.
    const algebra::Step conjugated = algebra::conjugated();
    results =
        stockham(results.then({algebra::times("filter", *reduction.filter), conjugated})).then({conjugated});
  }
  return results.then(reduction.way_out);
}

}  // namespace argand::fft::raster
