#include "fft/raster/chain.hpp"

#include <fmt/core.h>

namespace argand::fft::raster {

using device::ElementType;
using kernel::Integer;
using Role = device::Slot::Role;

Lines::Lines(const Shape& shape, Index axis)
    : shape_(shape), axis_(axis), stride_(row_major_strides(shape)[axis]) {}

Lines Lines::resized(Index length) const {
  Shape shape = shape_;
  shape[axis_] = length;
  return {shape, axis_};
}

Lines::Place Lines::place_of(const Integer& index) const {
  const Integer row = index / stride_;
  if (length() * stride_ == element_count(shape_)) return {0, row, index % stride_};
  return {row / length(), row % length(), index % stride_};
}

Integer Lines::index_of(const Place& place) const {
  return (place.outer * length() + place.along) * stride_ + place.inner;
}

Chain::Chain(const Shape& shape)
    : program_{.parameters = {"sign", "scale"}},
      input_(program_.add({Role::argument, "input", ElementType::c64, shape})),
      output_(program_.add({Role::argument, "output", ElementType::c64, shape})) {}

int Chain::table(const std::string& name, const std::function<Table()>& fill) {
  if (const auto known = tables_.find(name); known != tables_.end()) return known->second;
  return tables_[name] = program_.add(device::Slot::table(name, fill()));
}

device::Program Chain::finish() && {
  // No draw may read what it writes, so an array that is transformed in place must go through scratch.
  while (passes_.size() < 2) {
    add({"copy", program_.slots[input_].shape,
         [](const Fragment& fragment) { return fragment.source(fragment.position); }});
  }
  int source = input_;
  for (const Pass& pass : passes_) {
    const int target = &pass == &passes_.back() ? output_ : scratch(pass.shape, source);
    record(pass, source, target);
    source = target;
  }
  return std::move(program_);
}

int Chain::scratch(const Shape& shape, int busy) {
  int count = 0;
  for (int place = 0; place < std::ssize(program_.slots); ++place) {
    if (program_.slots[place].role != Role::scratch) continue;
    if (place != busy && program_.slots[place].shape == shape) return place;
    ++count;
  }
  return program_.add({Role::scratch, fmt::format("scratch {}", count + 1), ElementType::c64, shape});
}

void Chain::record(const Pass& pass, int source, int target) {
  kernel::Builder builder(pass.name);
  std::vector<int> inputs;
  const auto bind = [&](int slot) {
    inputs.push_back(slot);
    return builder.input(program_.slots[slot].binding());
  };
  const kernel::Input previous = bind(source);
  const kernel::Real input_sign = source == input_ ? builder.parameter("sign") : 1;
  const auto load = [&](const Integer& index) {
    const kernel::Element element = previous[index];
    return Complex(element.real, element.imag * input_sign);
  };

  Complex result = pass.compute({builder.position(), load, bind});
  if (target == output_) {
    const kernel::Real scale = builder.parameter("scale");
    result = {result.real * scale, result.imag * (scale * builder.parameter("sign"))};
  }
  program_.launches.push_back(
      {builder.finish(program_.slots[target].binding(), {result.real, result.imag}), inputs, {target}});
}

}  // namespace argand::fft::raster
