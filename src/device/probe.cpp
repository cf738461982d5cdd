#include "device/probe.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "device/executable.hpp"
#include "kernel/builder.hpp"

namespace argand::device {
namespace {

/// target[i] = source[last − i] / 2 + i.
Program probe_program(const Shape& shape) {
  Program program;
  const int source = program.add({Slot::Role::argument, "source", ElementType::f32, shape});
  const int target = program.add({Slot::Role::argument, "target", ElementType::f32, shape});
  kernel::Builder builder("probe");
  const kernel::Integer position = builder.position();
  const kernel::Element mirrored =
      builder.input(program.slots[source].binding())[element_count(shape) - 1 - position];
  const kernel::Element result{mirrored.real * 0.5F + to_real(position)};
  program.launches.push_back({builder.finish(program.slots[target].binding(), result), {source}, {target}});
  return program;
}

}  // namespace

void check_arithmetic(GpuBackend& backend) {
  const Limits& limits = backend.limits();
  const Shape shape{2, limits.compute ? 2500 : std::min<Index>(2500, limits.max_texture_size)};
  const Index size = element_count(shape);
  std::vector<float> given(size);
  for (Index i = 0; i < size; ++i) given[i] = static_cast<float>((1 << 23) + 1021 * i);

  const std::unique_ptr<Buffer> source = backend.allocate(ElementType::f32, shape);
  const std::unique_ptr<Buffer> target = backend.allocate(ElementType::f32, shape);
  source->write(given.data());
  Executable(backend, probe_program(shape)).run({source.get(), target.get()});
  std::vector<float> computed(size);
  target->read(computed.data());

  for (Index i = 0; i < size; ++i) {
    const float expected = given[size - 1 - i] / 2 + static_cast<float>(i);
    if (computed[i] != expected) {
      fail(ErrorCode::device_unavailable, "its shaders fail a check of f32 arithmetic, giving {} for {}",
           computed[i], expected);
    }
  }
}

}  // namespace argand::device
