#include "base/halves.hpp"

#include "argand/numbers.hpp"

namespace argand {

Float16::Float16(float value) noexcept : bits(to_f16(value)) {}
Float16::operator float() const noexcept { return from_f16(bits); }

BFloat16::BFloat16(float value) noexcept : bits(to_bf16(value)) {}
BFloat16::operator float() const noexcept { return from_bf16(bits); }

}  // namespace argand
