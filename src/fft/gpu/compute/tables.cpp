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

Index TablePool::find(const std::string& name, const std::function<Values()>& fill) {
  if (const auto known = starts_.find(name); known != starts_.end()) return known->second;
  const Values table = fill();
  const Index start = round_up(std::ssize(values_), table_alignment);
  values_.resize(start);
  values_.insert(values_.end(), table.begin(), table.end());
  return starts_[name] = start;
}

Complex Tables::look_up(const std::string& name, const std::function<Values()>& fill, const Integer& index) {
  return memory_[index + pool_.find(name, fill)];
}

Complex Tables::listed_root(Index order, const Integer& k, Index count, Index step, Index offset) {
  if (k.is(0)) {
    const std::complex<double> root(unit_root(offset, order));
    return {root.real(), root.imag()};
  }
  const auto fill = [&] {
    const Roots<double> roots(order);
    Values table(count);
    for (Index i = 0; i < count; ++i) table[i] = roots[(offset + i * step) % order];
    return table;
  };
  return look_up(fmt::format("roots {} {} {} {}", order, count, step, offset), fill, k);
}

Complex Tables::root(Index order, const Integer& k, Index count, Index step, Index offset) {
  if (count <= max_listed_roots) return listed_root(order, k, count, step, offset);
  // The fine table holds w^k - 1, which is small, so its rounding and that of its product hardly count.
  const Index fine_count = Index{1} << (std::bit_width(static_cast<std::uint64_t>(count)) / 2);
  const auto fill = [&] {
    Values table;
    for (Index i = 0; i < fine_count; ++i) table.emplace_back(unit_root(i * step, order) - 1.0L);
    return table;
  };
  const Complex fine =
      look_up(fmt::format("fine roots {} {} {}", order, fine_count, step), fill, k % fine_count);
  const Complex coarse =
      listed_root(order, k / fine_count, divide_up(count, fine_count), step * fine_count, offset);
  return coarse + coarse * fine;
}

void Tables::twiddle(std::vector<Complex>& values, Index order, const Integer& j, Index count,
                     const Points& points) {
  if (j.is(0)) return;
  const auto power = [&](Index q) { return root(order, j, count, q * points.step % order); };
  const Index row = twiddles_in_a_row(points.count);
  const Complex base = points.first.is(0) ? Complex(1, 0) : root(order, j * points.first % order, order);
  std::vector<Complex> low{base};
  Complex high(1, 0);
  for (Index q = 0; q < points.count; ++q) {
    if (q > 0 && q < row) low.push_back(base * power(q));
    if (q > 0 && q % row == 0) high = power(q);
    values[q] = values[q] * (low[q % row] * high);
  }
}

}  // namespace argand::fft::compute
