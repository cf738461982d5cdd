#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {
namespace {

/// `step` is the one next to the array.
template <class Iterator>
bool needs_pairs(Iterator step, Iterator end) {
  while (step != end && step->pairing == Pairing::keeps) ++step;
  return step != end && step->pairing == Pairing::needs;
}

}  // namespace

Complex Source::padded(const Integer& n) const {
  if (load_padded) return load_padded(n);
  const Boolean is_within = n < length;
  if (is_within.is(false)) return {};
  return select(is_within, load(min(n, length - 1)), {});
}

Complex Source::pair(const Integer& n) const {
  if (load_pair) return load_pair(n);
  const Integer even = 2 * n;
  return {load(even).real, load(even + 1).real};
}

std::array<Complex, 2> Source::opposites(const Integer& n) const {
  if (load_opposites) return load_opposites(n);
  return {load(n), load(length - 1 - n)};
}

void Sink::put_pair(const Integer& k, const Complex& pair) const {
  if (store_pair) return store_pair(k, pair);
  const Integer even = 2 * k;
  put(even, {pair.real, 0});
  put(even + 1, {pair.imag, 0});
}

Steps operator+(Steps first, const Steps& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Reduction Reduction::between(const Steps& before, const Steps& after) const {
  return {before + way_in, length, way_out + after, loads_much, filter, is_real};
}

Reduction Reduction::through(const Reduction& inner) const {
  return {way_in + inner.way_in, inner.length, inner.way_out + way_out, loads_much || inner.loads_much,
          inner.filter};
}

Source Reduction::points(Context& context, Source input) const {
  for (const Step& step : way_in) input = step.pull(context, input);
  return input;
}

Sink Reduction::results(Context& context, Sink output) const {
  for (std::size_t step = way_out.size(); step-- > 0;) output = way_out[step].push(context, output);
  return output;
}

std::optional<Index> Reduction::mirror() const {
  for (const Step& step : way_out) {
    if (step.mirror) return step.mirror;
  }
  return std::nullopt;
}

bool Reduction::loads_pairs() const { return needs_pairs(way_in.begin(), way_in.end()); }
bool Reduction::stores_pairs() const { return needs_pairs(way_out.rbegin(), way_out.rend()); }

}  // namespace argand::fft::algebra
