// The storage types that hold a number as it is computed.
#include "kernel/type.hpp"

#include <cstring>

namespace argand::kernel {
namespace {

template <class T>
double read_as(const std::byte* address) {
  T number;
  std::memcpy(&number, address, sizeof number);
  return number;
}

template <class T>
void write_as(std::byte* address, double value) {
  const auto number = static_cast<T>(value);
  std::memcpy(address, &number, sizeof number);
}

}  // namespace

constinit const StorageType f32_storage{.bytes = 4,
                                        .number = Type::real,
                                        .read = read_as<float>,
                                        .write = write_as<float>,
                                        .glsl = {{"float"}, {"vec2"}},
                                        .cuda = {{"float"}, {"Pair"}}};

constinit const StorageType f64_storage{.bytes = 8,
                                        .number = Type::real64,
                                        .read = read_as<double>,
                                        .write = write_as<double>,
                                        .glsl = {{"double"}, {"dvec2"}},
                                        .cuda = {{"double"}, {"Pair64"}}};

/// There are no pairs of integers.
constinit const StorageType i32_storage{.bytes = 4,
                                        .number = Type::integer,
                                        .read = read_as<std::int32_t>,
                                        .write = write_as<std::int32_t>,
                                        .glsl = {{"int"}, {}},
                                        .cuda = {{"int"}, {}}};

}  // namespace argand::kernel
