#include "fft/gpu/compute/pipeline.hpp"

#include <numeric>

#include "base/error.hpp"

namespace argand::fft::compute {
namespace {

using device::ElementType;
using device::Slot;

/// A batch is split at this many elements even where the device could take more, so that indices fit 32 bits.
constexpr Index max_elements_at_once = (Index{1} << 29) - 1024;

Index length_of(const Route& route) {
  return std::accumulate(route.factors.begin(), route.factors.end(), Index{1}, std::multiplies());
}

}  // namespace

Pipeline::Pipeline(device::Program arguments, const device::Limits& limits, Precision precision)
    : hardware_(limits, precision),
      program_(std::move(arguments)),
      tables_(program_.add(table("tables", {}))) {
  for (const int slot : {input, output})
    check_array(limits, program_.slots[slot].type, program_.slots[slot].shape);
}

Slot Pipeline::table(std::string name, const Values& values) const {
  return Slot::table(std::move(name), values, *hardware_.storage);
}

int Pipeline::scratch(const std::string& name, const Shape& shape) {
  const ElementType type = hardware_.precision == Precision::f32 ? ElementType::c64 : ElementType::c128;
  check_array(hardware_.limits, type, shape);
  const auto slot = std::ranges::find(program_.slots, name, &Slot::name) - program_.slots.begin();
  if (slot == std::ssize(program_.slots)) program_.add({Slot::Role::scratch, name, type, {0}});
  Index& size = program_.slots[slot].shape[0];
  size = std::max(size, element_count(shape));
  return static_cast<int>(slot);
}

void Pipeline::add_transform(const Step& step) {
  const Index length = step.reduction.length;
  const bool mirrors = step.reduction.mirror.has_value();
  Route route{step, split_into_passes(length, step.inner(), mirrors, hardware_)};
  if (route.factors.empty()) {
    route.is_chirped = true;
    route.factors = split_into_passes(chirp_period(length), step.inner(), mirrors, hardware_);
    // A convolution scatters in the pass of its first factor, which must be the one with room for twins.
    std::ranges::reverse(route.factors);
    static_cast<void>(slices_at_once(route));  // It refuses before a long table is computed.
    Shape shape = step.source.shape;
    for (Index axis = 0; axis < std::ssize(shape); ++axis)
      shape[axis] = axis == step.axis ? chirp_period(length) : 1;
    route.filter = add_filter(route, chirp_spectrum(length), shape);
  }
  add_passes(std::move(route));
}

void Pipeline::add_convolution(const Step& step, const Values& spectrum, const Shape& shape) {
  Route route{step, split_into_passes(step.reduction.length, step.inner(), false, hardware_)};
  route.filter = add_filter(route, spectrum, shape);
  add_passes(std::move(route));
}

Filter Pipeline::add_filter(const Route& route, const Values& spectrum, const Shape& shape) {
  const Index length = shape[route.step.axis];
  const Index inner = row_major_strides(shape)[route.step.axis];
  Values arranged(spectrum.size());
  for (Index k = 0; k < length; ++k) {
    const Index place = reverse_digits(k, std::span<const Index>(route.factors));
    for (Index slice = 0; slice < std::ssize(spectrum); slice += length * inner) {
      std::copy_n(&spectrum[slice + k * inner], inner, &arranged[slice + place * inner]);
    }
  }
  return {program_.add(table("filter", arranged)), shape};
}

Index Pipeline::slices_at_once(const Route& route) const {
  const Step& step = route.step;
  const auto bytes_of = [&](const End& end) {
    return end.shape[step.axis] * hardware_.point_bytes / (end.is_complex ? 1 : 2);
  };
  const Index between_passes = route.factors.size() > 1 ? length_of(route) * hardware_.point_bytes : 0;
  const Index slice = std::max({bytes_of(step.source), bytes_of(step.target), between_passes}) * step.inner();
  const device::ComputeLimits& limits = *hardware_.limits.compute;
  if (slice > limits.max_binding_bytes) {
    fail(ErrorCode::unsupported,
         "axis {} of the shape {} needs {} bytes at once, and a storage buffer of {} holds at most {}; use "
         "the device cpu",
         step.axis, to_string(step.source.shape), slice, hardware_.limits.name, limits.max_binding_bytes);
  }
  const bool is_complex = step.source.is_complex && step.target.is_complex;
  const Index most =
      std::min(limits.max_binding_bytes, max_elements_at_once * hardware_.point_bytes / (is_complex ? 1 : 2));
  if (step.outer() * slice <= most) return step.outer();
  // A binding may have to start a little before its first slice.
  const Index slices = std::max<Index>(1, (most - limits.offset_alignment) / slice);
  return divide_up(step.outer(), divide_up(step.outer(), slices));
}

void Pipeline::add_passes(Route route) {
  const std::size_t last = route.factors.size() - 1;
  const Index at_once = slices_at_once(route);
  if (last > 0) route.scratch = scratch("scratch", {at_once, length_of(route), route.step.inner()});
  for (Index first = 0; first < route.step.outer(); first += at_once) {
    const auto add = [&](PassKind kind, std::size_t factor) {
      const Pass pass{kind, factor, first, std::min(at_once, route.step.outer() - first)};
      program_.launches.push_back(record_pass(route, pass, hardware_, pool_, tables_));
    };
    for (std::size_t factor = 0; factor < last; ++factor) add(PassKind::forward, factor);
    add(route.filter ? PassKind::convolving : PassKind::transposing, last);
    for (std::size_t factor = last; route.filter && factor-- > 0;) add(PassKind::backward, factor);
  }
}

device::Program Pipeline::finish() && {
  // OpenGL cannot bind an empty buffer.
  program_.slots[tables_] = table("tables", pool_.values().empty() ? Values(1) : pool_.values());
  for (device::Launch& launch : program_.launches)
    launch.kernel.inputs[0].size = program_.slots[tables_].shape[0];
  return std::move(program_);
}

}  // namespace argand::fft::compute
