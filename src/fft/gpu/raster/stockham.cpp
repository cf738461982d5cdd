// Stockham's self-sorting transform, turned into a gather, since a fragment can write only its own place.
//
// After passes whose radices multiply to `span`, a line of N points holds N/span transforms of length span.
// A pass of radix R joins them R at a time:
//
//     y[(q·R + t)·span + k] = Σ_r x[q·span + k + r·N/R] · w^(r·k) · e^(-2πi·r·t/R),   w = e^(-2πi/(R·span)).
//
// A fragment computes the one sum that it keeps, not a whole butterfly. The twiddle w^(r·k) belongs to an
// element of x, so the pass before applies it, and a fragment needs one twiddle instead of R - 1.
#include "fft/gpu/raster/stockham.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "fft/factors.hpp"
#include "fft/gpu/raster/turn.hpp"
#include "fft/roots.hpp"

namespace argand::fft::raster {
namespace {

using algebra::Source;
using kernel::Integer;

/// Up to this odd order, choosing a root among constants is cheaper than reading it from a table.
constexpr Index max_chosen_order = 7;

struct Schedule {
  Index cost = 0;
  std::vector<Index> radices{};
};

/// The cheapest radices, largest first: the fragments of a late pass that read one element lie far apart,
/// so the cache serves a large radix better early.
Schedule schedule(Index length) {
  std::map<Index, Schedule> best{{1, {}}};
  for (const Index part : divisors(length)) {
    Schedule& chosen = best.try_emplace(part, Schedule{std::numeric_limits<Index>::max()}).first->second;
    for (Index radix = 2; radix <= max_radix; ++radix) {
      if (part % radix != 0) continue;
      const Index odd = radix / (radix & -radix);
      Schedule candidate = best.at(part / radix);
      candidate.cost += radix + 1 + (odd > max_chosen_order ? odd / 2 : 0) + draw_cost;
      candidate.radices.push_back(radix);
      if (candidate.cost < chosen.cost) chosen = std::move(candidate);
    }
  }
  std::ranges::sort(best[length].radices, std::greater());
  return best[length];
}

/// e^(-2πi·j·t/order) at (j - 1)·order + t, for j from 1 to order/2.
algebra::Table odd_roots(Index order) {
  const auto fill = [=] {
    algebra::Values entries;
    for (Index j = 1; j <= order / 2; ++j) {
      for (Index t = 0; t < order; ++t) entries.emplace_back(unit_root(j * t, order));
    }
    return entries;
  };
  return {fmt::format("roots of order {}", order), order / 2 * order, fill};
}

/// e^(-2πi·step·t/order), for t below `count`.
Complex choose_root(Index order, Index step, const Integer& t, Index count) {
  Complex root(1, 0);
  for (Index i = 1; i < count; ++i) {
    const std::complex<double> candidate = unit_root(step * i, order);
    root = select(equal(t, i), {candidate.real(), candidate.imag()}, root);
  }
  return root;
}

/// Output t of the transform of `values`. With R = odd·2^n, it is 2^n transforms of the odd length, in which
/// inputs j and odd - j share a root, and then n steps of decimation in time.
Complex butterfly_output(std::vector<Complex> values, const Integer& t, Fragment& fragment) {
  const Index radix = std::ssize(values);
  const Index twos = radix & -radix;
  const Index odd = radix / twos;
  const algebra::Table roots = odd_roots(odd);
  const Integer odd_t = odd == radix ? t : t % odd;
  for (Index j = 1; j <= odd / 2; ++j) {
    const Complex root = odd > max_chosen_order ? fragment.entry(roots, (j - 1) * odd + odd_t)
                                                : choose_root(odd, j, odd_t, odd);
    for (Index i = 0; i < twos; ++i) {
      const Complex& low = values[i + twos * j];
      const Complex& high = values[i + twos * (odd - j)];
      values[i] = values[i] + ((low + high) * root.real + times_i(low - high) * root.imag);
    }
  }
  for (Index half = twos / 2, order = 2 * odd; half > 0; half /= 2, order *= 2) {
    const kernel::Double sign = select(t % order < order / 2, kernel::Double(1), -1);
    const Complex root = choose_root(order, 1, t % (order / 2), order / 2) * sign;
    for (Index i = 0; i < half; ++i)
      values[i] = values[i] + (order == 2 ? values[i + half] * sign : values[i + half] * root);
  }
  return values[0];
}

Lines twiddled(const Lines& lines, Index radix, Index span) {
  const Index gap = lines.length() / radix;
  return lines.map("twiddle", [=](Fragment&, const Source& x, const Integer& n) {
    return x[n] * turn(n / gap * (n % span), radix * span);
  });
}

Lines joined(const Lines& lines, Index radix, Index span) {
  const Index gap = lines.length() / radix;
  const auto rule = [=](Fragment& fragment, const Source& x, const Integer& n) {
    const Integer first = gap == span ? n % span : n / (radix * span) * span + n % span;
    std::vector<Complex> values;
    for (Index r = 0; r < radix; ++r) values.push_back(x[first + r * gap]);
    return butterfly_output(std::move(values), n / span % radix, fragment);
  };
  return lines.for_reading(radix).map(fmt::format("radix {} on axis {}", radix, lines.axis()), lines.length(),
                                      Numbers::complex, rule);
}

}  // namespace

Lines stockham(const Lines& signal) {
  Lines lines = signal.map("", signal.length(), Numbers::complex,
                           [](Fragment&, const Source& x, const Integer& n) { return x[n]; });
  Index span = 1;
  for (const Index radix : schedule(signal.length()).radices) {
    lines = joined(span == 1 ? signal : twiddled(lines, radix, span), radix, span);
    span *= radix;
  }
  return lines;
}

Index stockham_cost(Index length) { return schedule(length).cost; }

}  // namespace argand::fft::raster
