#include "separate_steps.hpp"

#include <functional>

#include "kernel/builder.hpp"

namespace argand::bench {
namespace {

using device::ElementType;
using device::Slot;
using kernel::Element;
using kernel::Input;
using kernel::Integer;

Slot flat(ElementType type, Index count) { return {Slot::Role::argument, "values", type, {count}}; }

/// y[i] = rule(x, table, i).
device::Program elementwise(const Slot& input, const Slot& output, const Slot& table,
                            const std::function<Element(const Input&, const Input&, const Integer&)>& rule) {
  constexpr Index threads = 256;
  constexpr Index per_thread = 4;
  const Index count = output.shape[0];
  kernel::Builder builder("separate step");
  const Input source = builder.input(input.binding());
  const Input constants = builder.input(table.binding());
  const kernel::Memory<float> target = builder.output(output.binding());
  const auto index = [&](Index step) {
    return (builder.group() * per_thread + step) * threads + builder.thread();
  };
  std::vector<Element> results;  // All loads come first, so that they are in flight together.
  for (Index step = 0; step < per_thread; ++step)
    results.push_back(rule(source, constants, min(index(step), count - 1)));
  for (Index step = 0; step < per_thread; ++step)
    builder.branch(index(step) < count, [&] { target.store(index(step), results[step]); });
  const kernel::Groups groups{.count = divide_up(count, threads * per_thread), .threads = threads};
  return {{input, output, table}, {}, {{builder.finish(groups), {0, 2}, {1}}}};
}

Slot no_table() { return Slot::table("unused", std::vector<float>(1)); }

}  // namespace

device::Program multiplication(Index count, const std::vector<std::complex<float>>& gains) {
  return elementwise(flat(ElementType::c64, count), flat(ElementType::c64, count),
                     Slot::table("gains", gains),
                     [&](const Input& x, const Input& table, const Integer& i) -> Element {
                       const Element a = x[i];
                       const Element b = table[i % std::ssize(gains)];
                       return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
                     });
}

device::Program framing(Index frames, Index hop, const std::vector<float>& window) {
  const Index length = std::ssize(window);
  return elementwise(flat(ElementType::i16, (frames - 1) * hop + length),
                     flat(ElementType::f32, frames * length), Slot::table("window", window),
                     [&](const Input& x, const Input& table, const Integer& i) -> Element {
                       return {x[i / length * hop + i % length].real * table[i % length].real};
                     });
}

device::Program squaring(Index count) {
  return elementwise(flat(ElementType::c64, count), flat(ElementType::f32, count), no_table(),
                     [](const Input& x, const Input&, const Integer& i) -> Element {
                       const Element a = x[i];
                       return {a.real * a.real + a.imag * a.imag};
                     });
}

device::Program padding(const Shape& padded) {
  const Index count = element_count(padded);
  return elementwise(flat(ElementType::c64, count / 4), flat(ElementType::c64, count), no_table(),
                     [rows = padded[1], columns = padded[2]](const Input& x, const Input&, const Integer& i) {
                       const Integer row = i / columns % rows;
                       const Integer column = i % columns;
                       return x.load_if(row < rows / 2 && column < columns / 2,
                                        (i / (rows * columns) * (rows / 2) + row) * (columns / 2) + column);
                     });
}

}  // namespace argand::bench
