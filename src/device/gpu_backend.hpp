#pragma once

#include <span>

#include "device/backend.hpp"
#include "device/program.hpp"

namespace argand::device {

/// One launch of a program, compiled for one device.
class CompiledKernel {
 public:
  virtual ~CompiledKernel() = default;

  /// Queues the work behind all that the device was given before. `output` is none of the inputs.
  virtual void launch(std::span<const Buffer* const> inputs, std::span<const float> parameters,
                      Buffer& output) const = 0;
};

/// A device that runs kernels. Threads may share it.
class GpuBackend : public Backend {
 public:
  /// Null if `device` runs no kernels.
  static GpuBackend* of(const Device& device) { return dynamic_cast<GpuBackend*>(&Backend::of(device)); }

  [[nodiscard]] std::string name() const final { return limits().name; }
  [[nodiscard]] virtual const Limits& limits() const = 0;
  [[nodiscard]] virtual std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                                const Launch& launch) = 0;
};

}  // namespace argand::device
