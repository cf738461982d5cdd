#pragma once

#include "device/backend.hpp"

namespace argand::device {

/// The host's processors. Engines run on it directly, with Highway and `parallel_for`.
class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const DeviceOptions& options);

  /// Null if `device` is not the CPU.
  static const CpuBackend* of(const Device& device) {
    return dynamic_cast<CpuBackend*>(&Backend::of(device));
  }

  [[nodiscard]] int threads() const { return threads_; }

  /// The Highway targets that this processor runs. Asking it each time would be slow in a virtual machine.
  [[nodiscard]] std::int64_t targets() const { return targets_; }

  [[nodiscard]] std::string name() const override { return "cpu"; }
  [[nodiscard]] std::string description() const override;
  [[nodiscard]] bool shares_memory_with(const Backend& other) const override;
  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;

 private:
  int threads_;
  std::int64_t targets_;
};

}  // namespace argand::device
