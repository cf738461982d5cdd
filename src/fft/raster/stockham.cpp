// Stockham's self-sorting transform, turned into a gather, since a fragment can write only its own place.
//
// After passes whose radices multiply to `span`, a line of N points holds N/span transforms of length span.
// A pass of radix R joins them R at a time:
//
//     y[(q·R + t)·span + k] = Σ_r x[q·span + k + r·N/R] · w^(r·k) · e^(-2πi·r·t/R),   w = e^(-2πi/(R·span)).
//
// Each fragment computes a whole butterfly and keeps output t. The twiddles w^(r·k) come from tables, as
// the sines of GPUs are far from exact.
#include "fft/raster/stockham.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "fft/roots.hpp"

namespace argand::fft::raster {
namespace {

using kernel::Integer;

/// A fragment reads 2R - 1 numbers to do log2(R) stages, so large radices read more and small ones draw more.
constexpr std::array<Index, 7> radices{13, 11, 7, 5, 4, 3, 2};

/// The radices of the passes, which leave out any factor that is too large. The first pass has no twiddles,
/// so the largest goes there.
std::vector<Index> factorize(Index length) {
  std::vector<Index> factors;
  for (const Index radix : radices) {
    for (; length % radix == 0; length /= radix) factors.push_back(radix);
  }
  const auto four = std::ranges::find(factors, 4);
  if (four != factors.end() && factors.back() == 2) {
    *four = 8;
    factors.pop_back();
  }
  std::ranges::sort(factors, std::greater());
  return factors;
}

/// w^(r·k) at (r - 1)·span + k, so that neighbouring fragments read neighbouring entries.
Chain::Table twiddles(Index radix, Index span) {
  const Roots<float> roots(radix * span);
  Chain::Table table;
  table.reserve((radix - 1) * span);
  for (Index r = 1; r < radix; ++r) {
    for (Index k = 0; k < span; ++k) table.push_back(roots[r * k]);
  }
  return table;
}

Complex join(const Fragment& fragment, const Lines& lines, Index radix, Index span,
             std::optional<int> table) {
  const auto [outer, along, inner] = lines.place_of(fragment.position);
  const Integer k = along % span;
  const Integer t = along / span % radix;
  const Integer q = radix * span == lines.length() ? 0 : along / (radix * span);
  const Integer first = lines.index_of({outer, q * span + k, inner});

  std::vector<Complex> values;
  for (Index r = 0; r < radix; ++r)
    values.push_back(fragment.source(first + r * (lines.length() / radix) * lines.stride()));
  if (table) {
    const kernel::Input twiddle = fragment.table(*table);
    for (Index r = 1; r < radix; ++r) values[r] = values[r] * twiddle[(r - 1) * span + k];
  }
  apply_butterfly(values);

  Complex kept = values[0];
  for (Index r = 1; r < radix; ++r) kept = select(equal(t, r), values[r], kept);
  return kept;
}

}  // namespace

bool is_smooth(Index length) {
  for (const Index factor : factorize(length)) length /= factor;
  return length == 1;
}

void add_stockham(Chain& chain, const Lines& lines) {
  Index span = 1;
  for (const Index radix : factorize(lines.length())) {
    std::optional<int> table;
    if (span > 1)
      table =
          chain.table(fmt::format("twiddles {} x {}", radix, span), [&] { return twiddles(radix, span); });
    chain.add({fmt::format("axis {}, radix {}", lines.axis(), radix), lines.shape(),
               [=](const Fragment& fragment) { return join(fragment, lines, radix, span, table); }});
    span *= radix;
  }
}

}  // namespace argand::fft::raster
