#include "fft/operands.hpp"

#include "base/error.hpp"
#include "base/layout.hpp"

namespace argand::fft {
namespace {

/// Null on a device whose arrays never share memory. The host and CUDA draw on one range of addresses.
const void* address_of(const CheckedOperand& operand) {
  return operand.host_data != nullptr || operand.buffer == nullptr ? operand.host_data
                                                                   : operand.buffer->device_data();
}

Footprint footprint_of(const CheckedOperand& operand) {
  return {address_of(operand), operand.rule.shape(), *operand.strides,
          device::element_bytes(operand.rule.type())};
}

}  // namespace

CheckedOperand::CheckedOperand(const argand::detail::Place& place, const OperandRule& its_rule,
                               const Device& device, const char* role)
    : rule(its_rule), strides(place.strides != nullptr ? place.strides : &its_rule.row_major()) {
  const Shape* shape = place.storage != nullptr ? &place.storage->shape() : place.shape;
  if (shape != nullptr && *shape != rule.shape()) {
    fail(ErrorCode::invalid_argument, "the {} has the shape {}, but the plan needs {}", role,
         to_string(*shape), to_string(rule.shape()));
  }
  if (shape == nullptr && place.count != static_cast<std::size_t>(rule.count())) {
    fail(ErrorCode::invalid_argument, "the {} has {} elements, but the plan needs {}, for the shape {}", role,
         place.count, rule.count(), to_string(rule.shape()));
  }
  if (place.storage == nullptr) {
    if (place.data == nullptr && rule.count() > 0) fail(ErrorCode::invalid_argument, "the {} is null", role);
    host_data = const_cast<void*>(place.data);  // `Operand` has checked that an output is writable.
    return;
  }
  buffer = &place.storage->buffer();
  array_device = &place.storage->device();
  host_data = buffer->host_data();
  if (!device::Backend::of(device).shares_memory_with(device::Backend::of(place.storage->device()))) {
    const std::string elsewhere = place.storage->device().name();
    if (elsewhere == device.name())
      fail(ErrorCode::invalid_argument, "the {} {}", role,
           device::Backend::of(device).complaint_about_namesake());
    fail(ErrorCode::invalid_argument, "the {} is on another device ({}) than the plan ({}); copy it there",
         role, elsewhere, device.name());
  }
}

void check_writable(const CheckedOperand& output) {
  if (overlaps_itself(output.rule.shape(), *output.strides)) {
    fail(ErrorCode::invalid_argument, "the output's strides {} make its elements overlap",
         to_string(*output.strides));
  }
}

void check_same_or_disjoint(const CheckedOperand& input, const CheckedOperand& output) {
  if (address_of(input) == nullptr || address_of(output) == nullptr) return;
  if (coincide(footprint_of(input), footprint_of(output))) return;
  if (!overlap(footprint_of(input), footprint_of(output))) return;
  fail(ErrorCode::invalid_argument, "the input and the output overlap; {}",
       input.rule.type() == output.rule.type() ? "pass the same elements for both, or separate ones"
                                               : "a real transform needs separate ones");
}

void check_disjoint(const CheckedOperand& input, const CheckedOperand& output) {
  const bool is_one_array = input.buffer != nullptr && input.buffer == output.buffer;
  const bool have_addresses = address_of(input) != nullptr && address_of(output) != nullptr;
  if (is_one_array || (have_addresses && overlap(footprint_of(input), footprint_of(output))))
    fail(ErrorCode::invalid_argument, "the input and the output overlap; a fused plan needs separate ones");
}

}  // namespace argand::fft
