#include "device/cuda/memory.hpp"

#include <array>

#include "base/error.hpp"

namespace argand::device::cuda {
namespace {

void check_borrowed(const Context& context, Address address, std::size_t bytes) {
  using enum PointerAttribute;
  std::array asked{memory_type, is_managed, ordinal, range_start, range_size};
  // The driver leaves these zero for an address that it does not know.
  unsigned type = 0;
  unsigned managed = 0;
  int owner = 0;
  Address start = 0;
  std::size_t size = 0;
  std::array<void*, asked.size()> answers{&type, &managed, &owner, &start, &size};
  if (address != 0)
    Session(context)->PointerGetAttributes(asked.size(), asked.data(), answers.data(), address);

  if (managed == 0 && type != device_memory_type)
    fail(ErrorCode::invalid_argument,
         "the address {:#x} is not in CUDA device memory; pass host memory as a View", address);
  if (managed == 0 && owner != context.ordinal())
    fail(ErrorCode::invalid_argument, "the memory is on cuda:{}, not on cuda:{}", owner, context.ordinal());
  if (size != 0 && address - start + bytes > size) {
    fail(ErrorCode::invalid_argument, "the array needs {} bytes, but its allocation ends after {}", bytes,
         start + size - address);
  }
}

}  // namespace

void refuse_capture(const Session& cuda, Stream stream) {
  if (!cuda.is_capturing(stream)) return;
  fail(ErrorCode::invalid_argument,
       "a copy from or to the host cannot be captured in a graph; pass arrays, and call the plan once "
       "beforehand");
}

Memory::Memory(std::shared_ptr<const Context> context, Stream stream, std::size_t bytes)
    : context_(std::move(context)), stream_(stream), bytes_(bytes), is_owned_(bytes > 0) {
  if (!is_owned_) return;  // The driver refuses to allocate nothing.
  try {
    Session(*context_)->MemAlloc(&address_, bytes);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::out_of_memory) throw;
    fail(ErrorCode::out_of_memory, "cuda:{} has no room for {} more bytes", context_->ordinal(), bytes);
  }
}

Memory::Memory(std::shared_ptr<const Context> context, Stream stream, std::size_t bytes, Address address)
    : context_(std::move(context)), stream_(stream), bytes_(bytes), address_(bytes > 0 ? address : 0) {
  if (bytes > 0) check_borrowed(*context_, address, bytes);
}

Memory::~Memory() {
  if (is_owned_) context_->release_when_idle([this](const Driver& driver) { driver.MemFree(address_); });
}

void Memory::write(const void* elements) {
  if (bytes_ == 0) return;
  const Session cuda(*context_);
  refuse_capture(cuda, stream_);
  cuda->MemcpyHtoDAsync(address_, elements, bytes_, stream_);
  cuda->StreamSynchronize(stream_);
}

void Memory::read(void* elements) const {
  if (bytes_ == 0) return;
  const Session cuda(*context_);
  refuse_capture(cuda, stream_);
  cuda->MemcpyDtoHAsync(elements, address_, bytes_, stream_);
  cuda->StreamSynchronize(stream_);
}

}  // namespace argand::device::cuda
