#include "fft/gpu/compute/pipeline.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "fft/gpu/algebra/bluestein.hpp"

namespace argand::fft::compute {
namespace {

using device::Slot;

/// A batch is split at this many elements even where the device could take more, so that indices fit 32 bits.
constexpr Index max_elements_at_once = (Index{1} << 29) - 1024;

}  // namespace

Pipeline::Pipeline(const Arguments& arguments, const device::Limits& limits)
    : hardware_(limits, device::is_f64(arguments.input.type) ? Precision::f64 : Precision::f32),
      program_{{arguments.input, arguments.output}},
      tables_(program_.add(table("tables", {}))) {}

SlotArray Pipeline::argument(int slot) const {
  const Slot& array = program_.slots[slot];
  return {slot, array.shape, device::is_complex(array.type), array.storage};
}

Slot Pipeline::table(std::string name, const Values& values) const {
  return Slot::table(std::move(name), values, *hardware_.storage);
}

SlotArray Pipeline::scratch(const std::string& name, const Shape& shape, bool is_complex) {
  const device::ElementType type = element_type(hardware_.precision, is_complex);
  check_array(hardware_.limits, type, shape);
  const auto slot = std::ranges::find(program_.slots, name, &Slot::name) - program_.slots.begin();
  if (slot == std::ssize(program_.slots)) program_.add({Slot::Role::scratch, name, type, {0}});
  Index& size = program_.slots[slot].shape[0];
  size = std::max(size, element_count(shape));
  return {static_cast<int>(slot), shape, is_complex, hardware_.storage};
}

SlotArray Pipeline::spectrum_after(const SlotArray& source, const Shape& shape, bool is_complex) {
  const bool is_in_second = program_.slots[source.slot].name == "second spectrum";
  const bool is_in_either = is_in_second || program_.slots[source.slot].name == "spectrum";
  const bool moves = is_in_either && shape != source.shape;
  return scratch(is_in_second != moves ? "second spectrum" : "spectrum", shape, is_complex);
}

int Pipeline::add_given(const std::string& name, const Shape& shape) {
  const device::ElementType type = element_type(hardware_.precision, true);
  check_array(hardware_.limits, type, shape);
  return program_.add({Slot::Role::argument, name, type, shape});
}

void Pipeline::add_transform(const AxisTransform& transform) {
  const algebra::Reduction& reduction = transform.reduction;
  const Factors factors =
      split_into_passes(reduction.length, transform.inner(), reduction.mirror().has_value(), hardware_);
  if (factors.empty()) return add_through_chirps(transform);
  add_passes({transform, factors});
}

/// For a length with a prime factor that no pass holds.
void Pipeline::add_through_chirps(AxisTransform transform) {
  algebra::Reduction& reduction = transform.reduction;
  reduction = reduction.through(algebra::bluestein(reduction.length, reduction.wanted(),
                                                   chirp_period(reduction.length, reduction.wanted())));
  Route route{transform, split_into_passes(reduction.length, transform.inner(),
                                           reduction.mirror().has_value(), hardware_)};
  // A convolution stores in the pass of its first factor, which must be the one with room for twins.
  std::ranges::reverse(route.factors);
  static_cast<void>(slices_at_once(route));  // It refuses before a long table is computed.
  Shape shape = transform.source.shape;
  for (Index axis = 0; axis < std::ssize(shape); ++axis)
    shape[axis] = axis == transform.axis ? reduction.length : 1;
  const Values filter = reduction.filter->fill();
  Values arranged(filter.size());
  for (Index k = 0; k < reduction.length; ++k) arranged[reverse_digits(k, route.factors)] = filter[k];
  route.filter = {program_.add(table("filter", arranged)), shape};
  add_passes(std::move(route));
}

void Pipeline::add_convolution(const AxisTransform& transform, ResponseLayout& layout) {
  Route route{transform, split_into_passes(transform.reduction.length, transform.inner(), false, hardware_)};
  route.filter = {add_given(response_table, layout.shape), layout.shape};
  layout.reordered_axis = transform.axis;
  layout.digits = route.factors;
  add_passes(std::move(route));
}

Index Pipeline::slices_at_once(const Route& route) const {
  const auto& [axis, source, target, reduction, entry, exit] = route.transform;
  const Index between_passes = route.factors.size() > 1 ? reduction.length * hardware_.point_bytes : 0;
  const Index from_frame_to_frame =
      axis > 0 && !source.strides.empty() ? source.strides[axis - 1] * source.element_bytes() : 0;
  const Index slice_bytes = std::max(
      from_frame_to_frame,
      route.transform.inner() * std::max({source.shape[axis] * source.element_bytes(),
                                          target.shape[axis] * target.element_bytes(), between_passes}));
  const device::ComputeLimits& limits = *hardware_.limits.compute;
  if (slice_bytes > limits.max_binding_bytes) {
    fail(ErrorCode::unsupported,
         "axis {} of the shape {} needs {} bytes at once, and a storage buffer of {} holds at most {}; use "
         "the device cpu",
         axis, to_string(source.shape), slice_bytes, hardware_.limits.name, limits.max_binding_bytes);
  }
  const Index least_element_bytes =
      std::min({source.element_bytes(), target.element_bytes(), hardware_.point_bytes});
  const Index most = std::min(limits.max_binding_bytes, max_elements_at_once * least_element_bytes);
  const Index all = route.transform.slices();
  if (all * slice_bytes <= most) return all;
  // A binding may have to start a little before its first slice.
  const Index slices = std::max<Index>(1, (most - limits.offset_alignment) / slice_bytes);
  return divide_up(all, divide_up(all, slices));
}

void Pipeline::add_passes(Route route) {
  const AxisTransform& transform = route.transform;
  const std::size_t last = route.factors.size() - 1;
  const Index at_once = slices_at_once(route);
  if (transform.entry && transform.entry->given)
    route.given = add_given(transform.entry->given->name, {transform.entry->given->size});
  if (last > 0)
    route.scratch = scratch("scratch", {at_once, transform.reduction.length, transform.inner()}).slot;
  for (Index first = 0; first < transform.slices(); first += at_once) {
    const auto add = [&](PassKind kind, std::size_t factor) {
      const Pass pass{kind, factor, first, std::min(at_once, transform.slices() - first)};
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
