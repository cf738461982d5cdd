// The part of XLA's foreign function interface that a handler reads, in version 0.1 of its binary layout.
// Declaring it here keeps JAX out of the build. Each struct ends with the last field that is used.
#pragma once

#include <cstddef>
#include <cstdint>

namespace argand::python::xla {

struct Extension {
  enum Type : int { metadata = 1 };

  std::size_t size;
  Type type;
  Extension* next;
};

/// How most structs start.
struct Head {
  std::size_t size;
  Extension* extension;
};

struct Version {
  Head head;
  int major_number;
  int minor_number;
};

/// XLA asks a handler for this once, in place of a call.
struct Metadata {
  std::size_t size;
  Version version;
  std::uint32_t traits;
};

struct MetadataRequest {
  Extension extension;
  Metadata* answer;
};

struct Failure;

struct FailureArguments {
  enum Code : int { invalid_argument = 3 };

  Head head;
  const char* message;
  Code code;
};

struct Api {
  Head head;
  Version version;
  const void* internals;
  Failure* (*make_failure)(FailureArguments*);
};

enum DataType : int { f32 = 11, f64 = 12, c64 = 15, c128 = 18 };

/// Row-major.
struct Buffer {
  Head head;
  DataType type;
  void* data;
  std::int64_t rank;
  const std::int64_t* shape;
};

struct Buffers {
  Head head;
  std::int64_t count;
  const int* kinds;
  Buffer* const* items;
};

struct Text {
  const char* data;
  std::size_t size;
};

struct Scalar {
  DataType type;
  const void* value;
};

struct Numbers {
  DataType type;
  std::size_t count;
  const void* data;
};

/// Sorted by their names.
struct Attributes {
  Head head;
  std::int64_t count;
  const int* kinds;
  const Text* const* names;
  const void* const* items;
};

struct Call {
  Head head;
  const Api* api;
  void* context;
  int stage;
  Buffers arguments;
  Buffers results;
  Attributes attributes;
};

}  // namespace argand::python::xla
