#pragma once

#include "device/program.hpp"
#include "kernel/builder.hpp"

namespace argand::test {

/// A program that uses every operation of a per-element kernel, with `label` as every name. It reads 35
/// complex numbers and a real table, takes one parameter, and writes 33 complex numbers.
inline device::Program sample_program(const std::string& label = "sample") {
  using namespace kernel;
  using Role = device::Slot::Role;
  using device::ElementType;
  device::Program program{.parameters = {label}};
  const int source = program.add({Role::argument, label, ElementType::c64, {5, 7}});
  const int table = program.add(device::Slot::table(label, std::vector{0.5F, -2.0F, 8.0F}));
  const int target = program.add({Role::argument, label, ElementType::c64, {33}});

  Builder builder(label);
  const Integer position = builder.position();
  const Element element = builder.input(program.slots[source].binding())[position % 7 * 5 + position / 7];
  const Real weight = builder.input(program.slots[table].binding())[position % 3].real;
  Variable<float> sum(builder, -element.real);
  Variable<Index> trips(builder, 0);
  Variable<bool> stop(builder, false);
  builder.loop(5, [&] {
    builder.leave_if(stop.get() || position % 8 <= trips.get());
    sum.set(sum.get() * -0.5F + weight);
    trips.set(trips.get() + 1);
    stop.set(equal(-trips.get(), -3));
  });
  builder.branch(position > 4 && !(position > 6), [&] {
    const Real four = floor(log2(sqrt(abs(weight)) * 1.5F + 16));
    sum.set(min(max(sum.get() / 2, -four), four));
  });
  const Real other =
      select(element.imag < 20, element.imag - builder.parameter(label), to_real(position / 4));
  program.launches.push_back(
      {builder.finish(program.slots[target].binding(), {sum.get(), other}), {source, table}, {target}});
  return program;
}

}  // namespace argand::test
