#include "fft/gpu/compute/rader.hpp"

#include <fmt/core.h>

#include "argand/fft.hpp"
#include "fft/roots.hpp"

namespace argand::fft::compute {
namespace {

/// g^q for q below p - 1.
std::vector<Index> powers_of_root(Index prime) {
  const Index root = primitive_root(prime);
  std::vector<Index> powers{1};
  while (std::ssize(powers) < prime - 1) powers.push_back(powers.back() * root % prime);
  return powers;
}

}  // namespace

algebra::Table rader_filter(Index prime) {
  const auto fill = [=] {
    const Roots<double> roots(prime);
    algebra::Values filter;
    for (const Index power : powers_of_root(prime)) filter.push_back(roots[power]);
    Plan<double>(Device::open("cpu"), {.shape = {prime - 1}, .norm = Norm::forward}).forward(filter, filter);
    return filter;
  };
  return {fmt::format("Rader's filter {}", prime), prime - 1, fill};
}

algebra::Table rader_addresses(const Tile& tile) {
  const Index period = tile.length;
  const auto address = [=](Index q) {
    return static_cast<double>(tile.address(tile.cell_of_point<Index>(0, q)));
  };
  const auto fill = [=] {
    algebra::Values addresses(period + 1);
    addresses[0] = {static_cast<double>(tile.spare_address<Index>(0, 0)),
                    static_cast<double>(tile.spare_address<Index>(0, 1))};
    const std::vector<Index> powers = powers_of_root(period + 1);
    for (Index q = 0; q < period; ++q) addresses[powers[q]] = {address((period - q) % period), address(q)};
    return addresses;
  };
  return {fmt::format("Rader's addresses {} {} {} {}", period, tile.radices[0], address(period - 1),
                      tile.spare_address<Index>(0, 0)),
          period + 1, fill};
}

}  // namespace argand::fft::compute
