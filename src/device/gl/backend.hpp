#pragma once

#include <mutex>
#include <unordered_map>

#include "device/gl/shader.hpp"
#include "device/gpu_backend.hpp"

namespace argand::device::gl {

/// What all tiers have: a context of their own, and the shaders compiled in it.
class GlBackend : public GpuBackend {
 public:
  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }

  [[nodiscard]] std::string description() const override { return renderer_ + ", " + version_; }
  [[nodiscard]] bool is_software() const override;
  [[nodiscard]] const Limits& limits() const override { return limits_; }
  void finish() override;

 protected:
  /// Throws `Error` if the driver lacks the profile.
  GlBackend(std::string name, Profile profile);

  /// Compiles `source` unless it has been already.
  std::shared_ptr<const Shader> shader(const std::string& source, const kernel::Kernel& kernel);

  std::shared_ptr<const Context> context_;
  Limits limits_;
  std::string version_;

 private:
  std::string renderer_;

  std::mutex shaders_turn_;
  /// By their source.
  std::unordered_map<std::string, std::shared_ptr<const Shader>> shaders_;
};

}  // namespace argand::device::gl
