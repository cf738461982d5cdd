#pragma once

#include "device/gl/tier.hpp"

namespace argand::device::gl {

/// Covers `output` with a fragment shader. The buffers are textures of the shader's context.
void draw(const Shader& shader, std::span<const Buffer* const> inputs, std::span<const double> parameters,
          Buffer& output);

/// Keeps arrays in textures, and runs kernels as fragment shaders.
class RasterBackend final : public GlBackend {
 public:
  /// Throws `Error` if the driver lacks the profile, or the profile lacks what the tier needs.
  RasterBackend(Tier tier, Profile profile) : RasterBackend(tier, std::make_shared<Context>(profile)) {}
  RasterBackend(Tier tier, std::shared_ptr<const Context> context);

  [[nodiscard]] std::unique_ptr<Buffer> allocate(ElementType type, const Shape& shape) override;
  [[nodiscard]] KernelSource source_of(const Program& program, const Launch& launch) const override;
  [[nodiscard]] std::unique_ptr<CompiledKernel> compile(const Program& program,
                                                        const Launch& launch) override;
};

}  // namespace argand::device::gl
