// The storage types of fewer than 32 bits. A GLSL buffer has only whole words, so there a store to half of
// one is atomic. In CUDA a pair is aligned whenever `Pair` is.
#include <cstring>

#include "base/halves.hpp"
#include "kernel/type.hpp"

namespace argand::kernel {
namespace {

template <class Bits>
Bits bits_at(const std::byte* address) {
  Bits bits;
  std::memcpy(&bits, address, sizeof bits);
  return bits;
}

template <class Bits>
void put_bits(std::byte* address, Bits bits) {
  std::memcpy(address, &bits, sizeof bits);
}

}  // namespace

constinit const StorageType i16_storage{
    .bytes = 2,
    .number = Type::real,
    .read = [](const std::byte* address) -> double { return bits_at<std::int16_t>(address); },
    .write = [](std::byte* address, double value) { put_bits(address, static_cast<std::int16_t>(value)); },
    .glsl = {.real = {"uint", "from_i16({array}[{index} >> 1] >> ({index} & 1) * 16).x", {}},
             .complex = {"uint", "from_i16({array}[{index}])", {}},
             .definitions = "vec2 from_i16(uint word) { return vec2(float(int(word << 16) >> 16), "
                            "float(int(word) >> 16)); }\n"},
    .cuda = {.real = {"short", "float({array}[{index}])", {}},
             .complex = {"Shorts", "from_shorts({array}[{index}])", {}},
             .definitions = R"(struct alignas(alignof(Pair) / 2) Shorts { short x, y; };
static __device__ inline Pair from_shorts(Shorts pair) { return {float(pair.x), float(pair.y)}; }
)"},
    .name = "i16"};

constinit const StorageType u8_storage{
    .bytes = 1,
    .number = Type::real,
    .read = [](const std::byte* address) -> double { return bits_at<std::uint8_t>(address); },
    .write = [](std::byte* address, double value) { put_bits(address, static_cast<std::uint8_t>(value)); },
    .glsl = {.real = {"uint", "from_u8({array}[{index} >> 2] >> ({index} & 3) * 8).x", {}},
             .complex = {"uint", "from_u8({array}[{index} >> 1] >> ({index} & 1) * 16)", {}},
             .definitions =
                 "vec2 from_u8(uint word) { return vec2(float(word & 255u), float((word >> 8) & 255u)); }\n"},
    .cuda = {.real = {"unsigned char", "float({array}[{index}])", {}},
             .complex = {"Bytes", "from_bytes({array}[{index}])", {}},
             .definitions = R"(struct alignas(alignof(Pair) / 4) Bytes { unsigned char x, y; };
static __device__ inline Pair from_bytes(Bytes pair) { return {float(pair.x), float(pair.y)}; }
)"},
    .name = "u8"};

// GLSL leaves the rounding of `packHalf2x16` to the driver, so the store is that of base/halves.hpp.
constinit const StorageType f16_storage{
    .bytes = 2,
    .number = Type::real,
    .read = [](const std::byte* address) -> double { return from_f16(bits_at<std::uint16_t>(address)); },
    .write = [](std::byte* address, double value) { put_bits(address, to_f16(static_cast<float>(value))); },
    .glsl = {.real = {"uint", "from_f16({array}[{index} >> 1] >> ({index} & 1) * 16).x",
                      "atomicAnd({array}[{index} >> 1], 0xffff0000u >> ({index} & 1) * 16); "
                      "atomicOr({array}[{index} >> 1], to_f16({value}) << ({index} & 1) * 16);"},
             .complex = {"uint", "from_f16({array}[{index}])", "{array}[{index}] = pair_to_f16({value});"},
             .definitions = R"(vec2 from_f16(uint word) { return unpackHalf2x16(word); }
uint to_f16(float value) {
  uint bits = floatBitsToUint(value);
  uint size = bits & 0x7fffffffu;
  uint subnormal = uint(roundEven(min(abs(value), 1.0) * 16777216.0));
  uint normal = (size - 0x38000000u + 0xfffu + ((size >> 13) & 1u)) >> 13;
  uint beyond = size > 0x7f800000u ? 0x7e00u : 0x7c00u;
  return (size < 0x38800000u ? subnormal : size < 0x47800000u ? normal : beyond) | ((bits >> 16) & 0x8000u);
}
uint pair_to_f16(vec2 pair) { return to_f16(pair.x) | (to_f16(pair.y) << 16); }
)"},
    .cuda = {.real = {"unsigned short", "from_f16({array}[{index}])", "{array}[{index}] = to_f16({value});"},
             .complex = {"Halves", "from_f16({array}[{index}])", "{array}[{index}] = to_f16({value});"},
             .definitions = R"(struct alignas(alignof(Pair) / 2) Halves { unsigned short x, y; };
extern "C" __device__ float __nv_half2float(unsigned short);
extern "C" __device__ unsigned short __nv_float2half_rn(float);
static __device__ inline float from_f16(unsigned short bits) { return __nv_half2float(bits); }
static __device__ inline unsigned short to_f16(float value) { return __nv_float2half_rn(value); }
static __device__ inline Pair from_f16(Halves pair) { return {from_f16(pair.x), from_f16(pair.y)}; }
static __device__ inline Halves to_f16(Pair pair) { return {to_f16(pair.x), to_f16(pair.y)}; }
)"},
    .name = "f16"};

constinit const StorageType bf16_storage{
    .bytes = 2,
    .number = Type::real,
    .read = [](const std::byte* address) -> double { return from_bf16(bits_at<std::uint16_t>(address)); },
    .write = [](std::byte* address, double value) { put_bits(address, to_bf16(static_cast<float>(value))); },
    .glsl = {.real = {"uint", "from_bf16({array}[{index} >> 1] >> ({index} & 1) * 16).x",
                      "atomicAnd({array}[{index} >> 1], 0xffff0000u >> ({index} & 1) * 16); "
                      "atomicOr({array}[{index} >> 1], to_bf16({value}) << ({index} & 1) * 16);"},
             .complex = {"uint", "from_bf16({array}[{index}])", "{array}[{index}] = pair_to_bf16({value});"},
             .definitions = R"(vec2 from_bf16(uint word) {
  return vec2(uintBitsToFloat(word << 16), uintBitsToFloat(word & 0xffff0000u));
}
uint to_bf16(float value) {
  uint bits = floatBitsToUint(value);
  return (bits & 0x7fffffffu) > 0x7f800000u ? 0x7fc0u : (bits + 0x7fffu + ((bits >> 16) & 1u)) >> 16;
}
uint pair_to_bf16(vec2 pair) { return to_bf16(pair.x) | (to_bf16(pair.y) << 16); }
)"},
    .cuda = {.real = {"unsigned short", "from_bf16({array}[{index}])",
                      "{array}[{index}] = to_bf16({value});"},
             .complex = {"Uppers", "from_bf16({array}[{index}])", "{array}[{index}] = to_bf16({value});"},
             .definitions = R"(struct alignas(alignof(Pair) / 2) Uppers { unsigned short x, y; };
static __device__ inline float from_bf16(unsigned short bits) { return __uint_as_float(unsigned(bits) << 16); }
static __device__ inline unsigned short to_bf16(float value) {
  const unsigned bits = __float_as_uint(value);
  return value != value ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}
static __device__ inline Pair from_bf16(Uppers pair) { return {from_bf16(pair.x), from_bf16(pair.y)}; }
static __device__ inline Uppers to_bf16(Pair pair) { return {to_bf16(pair.x), to_bf16(pair.y)}; }
)"},
    .name = "bf16"};

}  // namespace argand::kernel
