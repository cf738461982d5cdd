// What stands behind a `Device`. Back ends allocate, compile and launch; they know no algorithm.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "base/integer.hpp"
#include "device/element.hpp"

namespace argand::device {

class Survey;

/// The memory of one array on one device.
class Buffer {
 public:
  virtual ~Buffer() = default;

  /// Copies every element, in row-major order, from or to host memory.
  virtual void write(const void* elements) = 0;
  virtual void read(void* elements) const = 0;

  /// The elements, if they are in host memory; else null.
  [[nodiscard]] virtual void* host_data() { return nullptr; }

  /// Their address on a GPU whose buffers may overlap, since callers can lend it memory; else null.
  [[nodiscard]] virtual void* device_data() const { return nullptr; }
};

class Backend {
 public:
  virtual ~Backend() = default;

  static Backend& of(const Device& device) { return *device.backend_; }
  static Device wrap(std::shared_ptr<Backend> backend) { return Device(std::move(backend)); }

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual std::string description() const = 0;

  /// True for a GPU driver that runs on the CPU.
  [[nodiscard]] virtual bool is_software() const { return false; }

  /// True if this back end can work on the buffers of `other`.
  [[nodiscard]] virtual bool shares_memory_with(const Backend& other) const { return this == &other; }

  /// What is wrong with an array of another back end of the same name, if that shares no memory with this
  /// one. It goes on after "the input" or "the output", and ends with the remedy.
  [[nodiscard]] virtual std::string complaint_about_namesake() const;

  /// For `argand doctor`. It is null for a driver that has no fragment shaders to measure.
  [[nodiscard]] virtual std::unique_ptr<Survey> survey() const;

  /// The type that it keeps such elements in. Textures hold only f32, so there the host converts narrow ones.
  [[nodiscard]] virtual ElementType held_type(ElementType type) const { return type; }

  [[nodiscard]] virtual std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) = 0;
};

}  // namespace argand::device
