// The stand-in driver's memory.
#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "machine.hpp"

namespace stand_in {
namespace {

/// A device address is the host's with this bit set, which no processor follows.
constexpr Address device_bit = Address{1} << 54;
constexpr std::size_t alignment = 256;
/// So much of an allocation starts as NaN. The rest takes none of the host's memory until it is used.
constexpr std::size_t poisoned_bytes = 64 << 20;

std::byte* host_address(Address address) { return reinterpret_cast<std::byte*>(address & ~device_bit); }

std::size_t free_bytes(const Context& context) {
  std::size_t bytes = context.memory_bytes - context.reserved_bytes;
  for (const auto& [start, other] : Machine::get().allocations)
    bytes -= other.context == &context ? other.bytes : 0;
  return bytes;
}

/// Either side is a device address if `is_device` says so. The bytes move only when the stream runs, as they
/// would from page-locked memory.
Result copy(Address target, Address source, std::array<bool, 2> is_device, std::size_t bytes,
            Stream* stream) {
  return in_context([&](Context& context) {
    const auto is_valid = [=, &context] {
      return (!is_device[0] || Machine::get().resolve(context, target, bytes) != nullptr) &&
             (!is_device[1] || Machine::get().resolve(context, source, bytes) != nullptr);
    };
    if (!is_valid()) return invalid_value;
    return enqueue(stream, [=] {
      if (!is_valid()) return illegal_address;  // It was freed meanwhile.
      std::memcpy(host_address(target), host_address(source), bytes);
      return success;
    });
  });
}

}  // namespace

std::map<Address, Allocation>::iterator Machine::allocation_at(Address address) {
  auto found = allocations.upper_bound(address);
  if (found == allocations.begin()) return allocations.end();
  --found;
  return address < found->first + found->second.bytes ? found : allocations.end();
}

std::byte* Machine::resolve(const Context& context, Address address, std::size_t bytes) {
  const auto found = allocation_at(address);
  if (found == allocations.end() || found->second.context != &context) return nullptr;
  return address + bytes <= found->first + found->second.bytes ? host_address(address) : nullptr;
}

extern "C" {

/// Not NVIDIA's: it tells the tests of a leak.
std::size_t standInAllocations() { return Machine::get().allocations.size(); }

/// Not NVIDIA's: another program now holds so much of the memory.
Result standInReserve(std::size_t bytes) {
  return in_context([&](Context& context) { return context.reserved_bytes = bytes, success; });
}

Result cuMemAlloc_v2(Address* address, std::size_t bytes) {
  return unsafe_in_context([&](Context& context) {
    if (bytes == 0) return invalid_value;
    void* memory = nullptr;
    if (bytes > free_bytes(context) || posix_memalign(&memory, alignment, bytes) != 0) return out_of_memory;
    std::memset(memory, 0xff, std::min(bytes, poisoned_bytes));
    *address = reinterpret_cast<Address>(memory) | device_bit;
    Machine::get().allocations[*address] = {&context, bytes};
    return success;
  });
}

Result cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
  return in_context([&](Context& context) {
    *free = free_bytes(context);
    *total = context.memory_bytes;
    return success;
  });
}

Result cuMemAllocManaged(Address* address, std::size_t bytes, unsigned /*flags*/) {
  const std::scoped_lock lock(Machine::get().turn);
  const Result result = cuMemAlloc_v2(address, bytes);
  if (result == success) Machine::get().allocations[*address].is_managed = true;
  return result;
}

/// The documents say only that it may wait for queued work, so it does not.
Result cuMemFree_v2(Address address) {
  return unsafe_in_context([&](Context& /*context*/) {
    if (Machine::get().allocations.erase(address) == 0) return invalid_value;
    std::free(host_address(address));
    return success;
  });
}

Result cuMemcpyHtoDAsync_v2(Address target, const void* source, std::size_t bytes, Stream* stream) {
  return copy(target, reinterpret_cast<Address>(source), {true, false}, bytes, stream);
}

Result cuMemcpyDtoHAsync_v2(void* target, Address source, std::size_t bytes, Stream* stream) {
  return copy(reinterpret_cast<Address>(target), source, {false, true}, bytes, stream);
}

Result cuMemcpyDtoDAsync_v2(Address target, Address source, std::size_t bytes, Stream* stream) {
  return copy(target, source, {true, true}, bytes, stream);
}

Result cuPointerGetAttributes(unsigned count, const int* attributes, void** answers, Address address) {
  return in_context([&](Context& /*context*/) {
    Machine& machine = Machine::get();
    const auto found = machine.allocation_at(address);
    for (unsigned i = 0; i < count && found != machine.allocations.end(); ++i) {
      if (attributes[i] == 2) *static_cast<unsigned*>(answers[i]) = found->second.is_managed ? 4 : 2;
      if (attributes[i] == 8) *static_cast<unsigned*>(answers[i]) = found->second.is_managed ? 1 : 0;
      if (attributes[i] == 9)
        *static_cast<int*>(answers[i]) = static_cast<int>(found->second.context - machine.gpus.data());
      if (attributes[i] == 11) *static_cast<Address*>(answers[i]) = found->first;
      if (attributes[i] == 12) *static_cast<std::size_t*>(answers[i]) = found->second.bytes;
    }
    return success;
  });
}

}  // extern "C"
}  // namespace stand_in
