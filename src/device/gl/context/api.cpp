#include "device/gl/context/api.hpp"

#include "base/error.hpp"

namespace argand::device::gl {

Driver::Driver(Lookup lookup)
    : lookup_(std::move(lookup)), get_error_(reinterpret_cast<Enum (*)()>(find("glGetError"))) {}

void* Driver::find(const char* name) const {
  void* address = lookup_(name);
  if (address == nullptr) fail(ErrorCode::device_unavailable, "the OpenGL driver has no function {}", name);
  return address;
}

void Driver::check(const char* name) const {
  constexpr Enum out_of_memory = 0x0505;
  constexpr Enum context_lost = 0x0507;
  const Enum error = get_error_();
  if (error == 0) return;
  if (error == out_of_memory)
    fail(ErrorCode::out_of_memory, "the OpenGL device ran out of memory in {}", name);
  if (error == context_lost)
    fail(ErrorCode::device_failure, "the GPU was reset before {} could finish", name);
  fail(ErrorCode::device_failure, "the OpenGL driver reported error {:#x} in {}", error, name);
}

}  // namespace argand::device::gl
