#pragma once

#include <mutex>
#include <unordered_map>

#include "device/gl/open.hpp"
#include "device/gl/shader.hpp"

namespace argand::device::gl {

/// Runs kernels as fragment shaders, in a context of its own.
class GlBackend final : public GpuBackend {
 public:
  /// Throws `Error` if the driver lacks the profile, or the profile lacks what the tier needs.
  GlBackend(Tier tier, Profile profile);

  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }

  [[nodiscard]] std::string description() const override { return renderer_ + ", " + version_; }
  [[nodiscard]] bool is_software() const override;
  [[nodiscard]] const Limits& limits() const override { return limits_; }
  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;

 private:
  std::shared_ptr<const Context> context_;
  Object corners_;
  Limits limits_;
  std::string renderer_;
  std::string version_;

  std::mutex shaders_turn_;
  /// By their source.
  std::unordered_map<std::string, std::shared_ptr<const Shader>> shaders_;
};

}  // namespace argand::device::gl
