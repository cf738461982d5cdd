#pragma once

#include <span>

#include "device/backend.hpp"
#include "device/program.hpp"

namespace argand::device {

class GpuBackend;

/// One launch of a program, compiled for one device. One thread at a time may use it.
class CompiledKernel {
 public:
  virtual ~CompiledKernel() = default;

  /// Queues the work behind all that `queue` was given before, which is the back end that compiled it or one
  /// that shares its memory. Only for a compute kernel may an output be one of the inputs. Each parameter is
  /// narrowed to its type.
  virtual void launch(const GpuBackend& queue, std::span<const Buffer* const> inputs,
                      std::span<Buffer* const> outputs, std::span<const double> parameters) const = 0;
};

struct KernelSource {
  std::string text;
  /// Of a file that holds it.
  const char* extension;
};

/// A device that runs kernels. Threads may share it.
class GpuBackend : public Backend {
 public:
  /// Null if `device` runs no kernels.
  static GpuBackend* of(const Device& device) { return dynamic_cast<GpuBackend*>(&Backend::of(device)); }

  [[nodiscard]] std::string name() const final { return limits().name; }
  [[nodiscard]] virtual const Limits& limits() const = 0;
  [[nodiscard]] ElementType held_type(ElementType type) const final {
    return device::held_type(limits(), type);
  }

  /// The kernel is a compute kernel that has passed `check_kernel` if the limits have `compute`, and a
  /// per-element one otherwise.
  [[nodiscard]] virtual std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                                const Launch& launch) = 0;

  /// What `compile` gives to the driver.
  [[nodiscard]] virtual KernelSource source_of(const Program& program, const Launch& launch) const = 0;

  /// Throws `Error` while launches are recorded to run later, since no copy from or to the host can wait for
  /// those.
  virtual void check_can_copy() const {}

  /// Whether a plan's first call may be recorded so, and all must then be ready for it.
  [[nodiscard]] virtual bool wants_plans_whole() const { return false; }

  /// Waits until all queued work is done.
  virtual void finish() {}

  /// The memory that is left now. Where the driver does not tell, it is the most that one array may have.
  /// Only for a back end whose limits have `compute`.
  [[nodiscard]] virtual Index free_bytes() const { return limits().compute->max_buffer_bytes; }
};

}  // namespace argand::device
