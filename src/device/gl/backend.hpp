#pragma once

#include <unordered_map>

#include "device/borrowing.hpp"
#include "device/gl/shader.hpp"

namespace argand::device::gl {

/// What all tiers have: a context, and the shaders compiled in it.
class GlBackend : public ContextBackend {
 public:
  [[nodiscard]] const std::shared_ptr<const Context>& context() const { return context_; }

  [[nodiscard]] std::string description() const override { return renderer_ + ", " + version_; }
  [[nodiscard]] bool is_software() const override;
  [[nodiscard]] const Limits& limits() const override { return limits_; }
  [[nodiscard]] std::string complaint_about_namesake() const override;
  [[nodiscard]] std::unique_ptr<Survey> survey() const override;
  void finish() override;
  void enclose(const std::function<void()>& launches) override;

  /// Compiles `source` unless it has been already.
  std::shared_ptr<const Shader> shader(const std::string& source, const kernel::Kernel& kernel);

 protected:
  GlBackend(std::string name, std::shared_ptr<const Context> context);

  std::shared_ptr<const Context> context_;
  Limits limits_;
  std::string version_;

 private:
  std::string renderer_;

  /// Used only within a `Session`.
  /// By their source.
  std::unordered_map<std::string, std::shared_ptr<const Shader>> shaders_;
};

}  // namespace argand::device::gl
