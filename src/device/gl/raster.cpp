#include "device/gl/raster.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

class Draw final : public CompiledKernel {
 public:
  explicit Draw(std::shared_ptr<const Shader> shader) : shader_(std::move(shader)) {}

  void launch(const GpuBackend& /*queue*/, std::span<const Buffer* const> inputs,
              std::span<Buffer* const> outputs, std::span<const double> parameters) const override {
    draw(*shader_, inputs, parameters, *outputs[0]);
  }

 private:
  std::shared_ptr<const Shader> shader_;
};

Index largest_target(const Session& gl) {
  int texture = 0;
  std::array<int, 2> viewport{};
  gl->GetIntegerv(max_texture_size, &texture);
  gl->GetIntegerv(max_viewport_dims, viewport.data());
  return std::min({texture, viewport[0], viewport[1]});
}

/// ES 2 lets fragment shaders do without 32-bit floats.
void require_high_precision(const Session& gl) {
  const Function<void(Enum, Enum, int*, int*)> query(gl->driver, "glGetShaderPrecisionFormat");
  std::array<int, 2> range{};
  int bits = 0;
  query(fragment_shader_type, high_float, range.data(), &bits);
  if (bits < 23)
    fail(ErrorCode::device_unavailable, "the GPU's fragment shaders have no 32-bit floats (highp)");
}

}  // namespace

void draw(const Shader& shader, std::span<const Buffer* const> inputs, std::span<const double> parameters,
          Buffer& output) {
  const Session gl(shader.context());
  shader.use(gl, parameters);
  for (unsigned i = 0; i < inputs.size(); ++i) dynamic_cast<const Texture&>(*inputs[i]).bind_as_input(gl, i);
  dynamic_cast<const Texture&>(output).bind_as_target(gl);
  gl->DrawArrays(triangle_strip, 0, 4);
}

RasterBackend::RasterBackend(Tier tier, std::shared_ptr<const Context> context)
    : GlBackend(name_of(tier), std::move(context)) {
  const Profile profile = context_->profile();
  const Session gl(*context_);
  limits_.packed = tier == Tier::rgba8;
  limits_.max_texture_size = largest_target(gl);

  if (profile == Profile::es2) require_high_precision(gl);
  if (!limits_.packed && !Version(*gl).has(30, 32, {"GL_EXT_color_buffer_float"})) {
    fail(ErrorCode::device_unavailable, "{} cannot draw to float textures", version_);
  }
}

std::unique_ptr<Buffer> RasterBackend::allocate(ElementType type, const Shape& shape) {
  return std::make_unique<Texture>(context_, limits_, type, shape);
}

KernelSource RasterBackend::source_of(const Program& program, const Launch& launch) const {
  return {fragment_shader(program, launch, limits_), "frag"};
}

std::unique_ptr<CompiledKernel> RasterBackend::compile(const Program& program, const Launch& launch) {
  return std::make_unique<Draw>(shader(source_of(program, launch).text, launch.kernel));
}

}  // namespace argand::device::gl
