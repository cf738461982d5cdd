#include "fft/gpu/compute/tables.hpp"

#include <fmt/core.h>

#include <bit>

#include "fft/roots.hpp"

namespace argand::fft::compute {
namespace {

/// Past this many roots, two short tables and a product cost less than the cache that one table would take.
constexpr Index max_listed_roots = 1 << 14;

/// Tables start on a cache line.
constexpr Index table_alignment = 16;

/// Of a butterfly's twiddles, those below this and its multiples are loaded, and the rest are products of two
/// of them. That spares more than half of the loads, and adds a tenth to the error.
Index twiddles_in_a_row(Index radix) { return radix > 16 ? 6 : 4; }

}  // namespace

Index TablePool::find(const algebra::Table& table) {
  if (const auto known = starts_.find(table.name); known != starts_.end()) return known->second;
  const Values entries = table.fill();
  const Index start = round_up(std::ssize(values_), table_alignment);
  values_.resize(start);
  values_.insert(values_.end(), entries.begin(), entries.end());
  return starts_[table.name] = start;
}

Complex Tables::entry(const algebra::Table& table, const Integer& index) {
  return table.fill ? memory_[index + pool_.find(table)] : given_.value()[index];
}

Complex Tables::listed_root(const algebra::RootSeries& roots, const Integer& k) {
  if (!k.is(0)) return entry(roots.table(), k);
  const std::complex<double> first = unit_root(roots.first, roots.order);
  return {first.real(), first.imag()};
}

Complex Tables::root(const algebra::RootSeries& roots, const Integer& k) {
  if (roots.count <= max_listed_roots) return listed_root(roots, k);
  // The fine table holds w^k - 1, which is small, so its rounding and that of its product hardly count.
  const Index fine_count = Index{1} << (std::bit_width(static_cast<std::uint64_t>(roots.count)) / 2);
  const auto fill = [&] {
    Values table;
    for (Index i = 0; i < fine_count; ++i)
      table.push_back(rounded<double>(extended_root(i * roots.step, roots.order) - ExtendedComplex(1)));
    return table;
  };
  const std::string name = fmt::format("fine roots {} {} {}", roots.order, fine_count, roots.step);
  const Complex fine = entry({name, fine_count, fill}, k % fine_count);
  const Complex coarse =
      listed_root({roots.order, divide_up(roots.count, fine_count), roots.first, roots.step * fine_count},
                  k / fine_count);
  return coarse + coarse * fine;
}

void Tables::twiddle(std::vector<Complex>& values, Index order, const Integer& j, Index count,
                     const Points& points) {
  if (j.is(0)) return;
  const auto power = [&](Index q) { return root({order, count, 0, q * points.step % order}, j); };
  const Index row = twiddles_in_a_row(points.count);
  const Complex base = points.first.is(0) ? Complex(1, 0) : root({order, order}, j * points.first % order);
  std::vector<Complex> low{base};
  Complex high(1, 0);
  for (Index q = 0; q < points.count; ++q) {
    if (q > 0 && q < row) low.push_back(base * power(q));
    if (q > 0 && q % row == 0) high = power(q);
    values[q] = values[q] * (low[q % row] * high);
  }
}

}  // namespace argand::fft::compute
