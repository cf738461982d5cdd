#include "c/boundary.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <new>

namespace argand::c {
namespace {

/// Of a fixed size, so that keeping a message cannot fail.
thread_local char last_error[1024];

argand_status keep(const char* message, argand_status status) noexcept {
  std::snprintf(last_error, sizeof last_error, "%s", message);
  return status;
}

}  // namespace

argand_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return keep(error.what(), static_cast<argand_status>(error.code()));
  } catch (const std::bad_alloc&) {
    return keep("there is not enough memory", ARGAND_OUT_OF_MEMORY);
  } catch (const std::exception& error) {
    return keep(error.what(), ARGAND_OTHER_ERROR);
  } catch (...) {
    return keep("a function of the caller's threw an exception", ARGAND_OTHER_ERROR);
  }
}

void refuse(const std::string& message) { throw Error(ErrorCode::invalid_argument, message); }

void check_struct(const void* given, std::size_t first_size, std::size_t our_size, const char* name) {
  constexpr std::size_t largest_ever = 4096;
  const std::size_t size = *static_cast<const std::size_t*>(given);
  if (size < first_size || size > largest_ever)
    refuse(fmt::format("the struct_size of '{}' is {}; set it to the size of the struct", name, size));
  const auto* bytes = static_cast<const unsigned char*>(given);
  if (std::any_of(bytes + std::min(size, our_size), bytes + size,
                  [](unsigned char byte) { return byte != 0; })) {
    throw Error(ErrorCode::unsupported,
                fmt::format("'{}' sets a field that came after argand {}; install a later one", name,
                            ARGAND_VERSION));
  }
}

Shape read_shape(std::int64_t rank, const std::int64_t* values, const char* name) {
  if (rank < 0 || rank > std::int64_t{Shape::max_rank})
    refuse(fmt::format("'{}' has {} entries, but may have from 0 to {}", name, rank, Shape::max_rank));
  return rank == 0 ? Shape() : Shape(std::span(required(values, name), static_cast<std::size_t>(rank)));
}

Strides read_strides(const Shape& shape, const std::int64_t* strides) {
  if (strides == nullptr) return detail::row_major_strides(shape);
  const Strides given(std::span(strides, shape.size()));
  detail::check_strides(shape, given);
  return given;
}

ElementType read_type(argand_type type, const char* name) {
  const argand_type number = type & ~ARGAND_COMPLEX;
  if (number < ARGAND_F32 || number > ARGAND_U8)
    refuse(fmt::format("'{}' is {}, which is no argand_type", name, type));
  return static_cast<ElementType>(number - ARGAND_F32 + (number == type ? 0 : detail::number_types));
}

bool is_f64(argand_type precision) {
  if (precision != 0 && precision != ARGAND_F32 && precision != ARGAND_F64)
    refuse(fmt::format("'precision' is {}, but must be ARGAND_F32 or ARGAND_F64", precision));
  return precision == ARGAND_F64;
}

}  // namespace argand::c

const char* argand_last_error() { return argand::c::last_error; }

const char* argand_version() { return ARGAND_VERSION; }
