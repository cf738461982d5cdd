#include "fft/gpu/staging.hpp"

#include "base/error.hpp"
#include "device/queueing.hpp"

namespace argand::fft {
namespace {

const Device& queue_of(const CheckedOperand& input, const CheckedOperand& output, const Device& own) {
  if (input.array_device == nullptr || output.array_device == nullptr)
    return input.array_device != nullptr    ? *input.array_device
           : output.array_device != nullptr ? *output.array_device
                                            : own;
  const auto* reads = dynamic_cast<device::QueueBackend*>(&device::Backend::of(*input.array_device));
  const auto* writes = dynamic_cast<device::QueueBackend*>(&device::Backend::of(*output.array_device));
  if (reads == nullptr) return own;
  if (reads->queue_number() != writes->queue_number())
    fail(ErrorCode::invalid_argument, "the input is of another stream than the output; borrow both for one");
  return writes->workspace().data != nullptr ? *output.array_device : *input.array_device;
}

}  // namespace

Staging::Staging(const Device& device, const CheckedOperand& input, const CheckedOperand& output)
    : input_(input), output_(output), queue_(queue_of(input, output, device)) {
  if (input.buffer == nullptr || output.buffer == nullptr) queue().check_can_copy();
  if (input.buffer == nullptr) {
    uploaded_.emplace(queue_, input.rule.type(), input.rule.shape());
    uploaded_->write(input.host_data, input.rule.shape(), *input.strides);
  }
  if (output.buffer == nullptr) result_.emplace(queue_, output.rule.type(), output.rule.shape());
}

void Staging::deliver() const {
  if (result_) result_->read(output_.host_data, output_.rule.shape(), *output_.strides);
}

}  // namespace argand::fft
