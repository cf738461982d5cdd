#include "fft/gpu/algebra/steps.hpp"

#include <fmt/core.h>

namespace argand::fft::algebra {
namespace {

using PushRule = std::function<void(Context&, const Sink& y, const Integer& k, const Complex& value,
                                    const Getter& others)>;

/// Completes a step with the rules of its two directions.
Step with_rules(Step step, const GatherRule& pull, const PushRule& push = {}) {
  step.pull = [pull, length = step.length](Context& context, const Source& x) {
    return Source{length.value_or(x.length),
                  [&context, pull, x](const Integer& n) { return pull(context, x, n); }};
  };
  if (!push) return step;
  step.push = [push](Context& context, const Sink& y) {
    return Sink{[&context, push, y](const Integer& k, const Complex& value, const Getter& others) {
      push(context, y, k, value, others);
    }};
  };
  return step;
}

Complex load_part(const Source& x, const Part& part) {
  const Complex both = x[part.k];
  return {select(part.is_real, both.real, both.imag), 0};
}

}  // namespace

Step gathered(std::string name, Index length, Numbers numbers, const GatherRule& rule, Index rereads) {
  return with_rules({.name = std::move(name), .length = length, .numbers = numbers, .rereads = rereads},
                    rule);
}

Step padded(Index length) {
  return with_rules({fmt::format("pad to {}", length), length},
                    [](Context&, const Source& x, const Integer& n) { return x.padded(n); });
}

Step paired(Index half) {
  return with_rules({.length = half, .numbers = Numbers::complex, .pairing = Pairing::needs},
                    [](Context&, const Source& x, const Integer& n) { return x.pair(n); });
}

Step each(std::string name, Numbers numbers, const ElementRule& rule) {
  return with_rules(
      {.name = std::move(name), .numbers = numbers},
      [=](Context& context, const Source& x, const Integer& k) { return rule(context, k, x[k]); },
      [=](Context& context, const Sink& y, const Integer& k, const Complex& value, const Getter& others) {
        y.store(k, rule(context, k, value),
                [&](const Integer& other) { return rule(context, other, others(other)); });
      });
}

Step times(std::string name, const Table& table) {
  return each(std::move(name), Numbers::complex,
              [=](Context& context, const Integer& k, const Complex& value) {
                return value * context.entry(table, k);
              });
}

Step times(std::string name, const RootSeries& roots) {
  return each(std::move(name), Numbers::complex,
              [=](Context& context, const Integer& k, const Complex& value) {
                return value * context.root(roots, k);
              });
}

Step real_part() {
  return each("", Numbers::real,
              [](Context&, const Integer&, const Complex& value) { return Complex(value.real, 0); });
}

Step permuted(std::string name, const Permutation& place, const Permutation& origin) {
  return with_rules(
      {std::move(name)}, [=](Context&, const Source& x, const Integer& n) { return x[origin(n)]; },
      [=](Context&, const Sink& y, const Integer& k, const Complex& value, const Getter&) {
        y.put(place(k), value);
      });
}

Step reversed(Index length) {
  const Permutation from_the_end = [=](const Integer& k) { return length - 1 - k; };
  return permuted("", from_the_end, from_the_end);
}

Step rotated(Index length, Index first) {
  const auto by = [=](Index shift) {
    return [=](const Integer& k) {
      return below(select(k < length - shift, k + shift, k - (length - shift)), length);
    };
  };
  return permuted("shift", by(length - first), by(first));
}

Step cropped(Index length, Index first) {
  return with_rules(
      {.length = length}, [=](Context&, const Source& x, const Integer& k) { return x[k + first]; },
      [=](Context& context, const Sink& y, const Integer& k, const Complex& value, const Getter& others) {
        context.builder().branch((first > 0 ? k >= first : true) && k < first + length, [&] {
          y.store(below(k - first, length), value,
                  [&](const Integer& other) { return others(other + first); });
        });
      });
}

Step mirrored(std::string name, Index length, const MirrorRule& rule,
              const std::function<Complex(const Complex&)>& last) {
  const auto pull = [=](Context& context, const Source& x, const Integer& n) {
    const Boolean is_within = last ? n < length : true;
    const Integer k = select(is_within, n, 0);
    const Complex value = x[k];
    const Complex result = rule(context, k, value, x[select(k > 0, length - k, 0)]);
    return last ? select(is_within, result, last(value)) : result;
  };
  const auto push = [=](Context& context, const Sink& y, const Integer& k, const Complex& value,
                        const Getter& others) {
    // The first element is its own partner, and `others` need not know it.
    const Boolean is_first = equal(k, 0);
    y.put(k, rule(context, k, value, select(is_first, value, others(min(length - k, length - 1)))));
    if (last) context.builder().branch(is_first, [&] { y.put(length, last(value)); });
  };
  return with_rules(
      {.name = std::move(name), .length = length + (last ? 1 : 0), .rereads = 2, .mirror = length}, pull,
      push);
}

Step unpacked(Index length, const Permutation& real_place, const Permutation& imag_place,
              const std::function<Part(const Integer&)>& origin) {
  return with_rules(
      {.length = length, .numbers = Numbers::real},
      [=](Context&, const Source& x, const Integer& n) { return load_part(x, origin(n)); },
      [=](Context&, const Sink& y, const Integer& k, const Complex& value, const Getter&) {
        y.put(real_place(k), {value.real, 0});
        y.put(imag_place(k), {value.imag, 0});
      });
}

Step unpaired(Index half) {
  return with_rules(
      {.length = 2 * half, .numbers = Numbers::real, .pairing = Pairing::needs},
      [](Context&, const Source& x, const Integer& n) {
        return load_part(x, {n / 2, equal(n % 2, 0)});
      },
      [](Context&, const Sink& y, const Integer& k, const Complex& value, const Getter&) {
        y.put_pair(k, value);
      });
}

Step unfolded(Index length) {
  return with_rules(
      {.length = length, .numbers = Numbers::real},
      [=](Context&, const Source& x, const Integer& n) {
        const Complex value = x[min(n, length - n)];
        return Complex(value.real + select(n <= length / 2, conjugate(value).imag, value.imag), 0);
      },
      [=](Context& context, const Sink& y, const Integer& k, const Complex& value, const Getter&) {
        y.put(k, {value.real - value.imag, 0});
        context.builder().branch(k > 0, [&] {
          y.put(below(length - k, length), {value.real + value.imag, 0});
        });
      });
}

Step crossed(std::string name, Index half, const Crossing& crossing) {
  const auto pull = [=](Context&, const Source& x, const Integer& n) {
    const Boolean is_even = equal(n % 2, 0);
    const Double factor = crossing.even_factor == crossing.odd_factor
                              ? crossing.even_factor
                              : select(is_even, Double(crossing.even_factor), crossing.odd_factor);
    return load_part(x, crossing.origin(n, is_even)) * factor;
  };
  const auto push = [=](Context&, const Sink& y, const Integer& k, const Complex& value,
                        const Getter& others) {
    const Double imag = others(half - 1 - k).imag;
    const Crossing::Place place = crossing.place(k);
    const Complex pair = select(place.is_real_first, Complex(value.real, imag), {imag, value.real});
    y.put_pair(place.pair, times_parts(pair, crossing.even_factor, crossing.odd_factor));
  };
  return with_rules({.name = std::move(name),
                     .length = 2 * half,
                     .numbers = Numbers::real,
                     .mirror = half - 1,
                     .pairing = Pairing::needs},
                    pull, push);
}

}  // namespace argand::fft::algebra
