#include "device/gl/backend.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "device/gl/texture.hpp"

namespace argand::device::gl {
namespace {

/// Past this many shaders, those that no plan uses are dropped: compiling again against the driver's memory.
constexpr std::size_t max_cached_shaders = 256;

class Draw final : public CompiledKernel {
 public:
  explicit Draw(std::shared_ptr<const Shader> shader) : shader_(std::move(shader)) {}

  void launch(std::span<const Buffer* const> inputs, std::span<const float> parameters,
              Buffer& output) const override {
    shader_->draw(inputs, parameters, output);
  }

 private:
  std::shared_ptr<const Shader> shader_;
};

std::string text_of(const Session& gl, Enum which) {
  const char* text = gl->GetString(which);
  return text != nullptr ? text : "";
}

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

kernel::Dialect dialect_of(Profile profile) {
  if (profile == Profile::gl3) return kernel::Dialect::glsl130;
  return profile == Profile::es3 ? kernel::Dialect::es300 : kernel::Dialect::es100;
}

}  // namespace

GlBackend::GlBackend(Tier tier, Profile profile)
    : context_(std::make_shared<Context>(profile)), corners_(context_, Object::Kind::buffer) {
  const Session gl(*context_);
  const bool packed = tier == Tier::rgba8;
  limits_ = {packed ? "gl:rgba8" : "gl:float", dialect_of(profile), packed, largest_target(gl)};
  renderer_ = text_of(gl, renderer);
  version_ = (profile == Profile::gl3 ? "OpenGL " : "") + text_of(gl, version);

  if (profile == Profile::es2) require_high_precision(gl);
  if (!packed && profile != Profile::gl3 &&
      !lists_extension(gl->GetString(extensions), "GL_EXT_color_buffer_float")) {
    fail(ErrorCode::device_unavailable, "{} cannot draw to float textures", version_);
  }

  // The state that every draw shares. Dithering would change packed bytes.
  constexpr std::array<float, 8> square{0, 0, 1, 0, 0, 1, 1, 1};
  gl->Disable(dither);
  gl->BindBuffer(array_buffer, corners_.name());
  gl->BufferData(array_buffer, sizeof square, square.data(), static_draw);
  gl->VertexAttribPointer(corner_attribute, 2, float_type, 0, 0, nullptr);
  gl->EnableVertexAttribArray(corner_attribute);
}

bool GlBackend::is_software() const {
  constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  return std::any_of(names.begin(), names.end(),
                     [&](const char* name) { return renderer_.find(name) != std::string::npos; });
}

std::unique_ptr<Buffer> GlBackend::allocate(ElementType type, const Shape& shape) {
  return std::make_unique<Texture>(context_, limits_, type, shape);
}

std::unique_ptr<CompiledKernel> GlBackend::compile(const Program& program, const Launch& launch) {
  const std::string source = fragment_shader(program, launch, limits_);
  const std::scoped_lock lock(shaders_turn_);
  if (shaders_.size() > max_cached_shaders) {
    std::erase_if(shaders_, [](const auto& entry) { return entry.second.use_count() <= 1; });
  }
  std::shared_ptr<const Shader>& shader = shaders_[source];
  if (!shader) {
    shader = std::make_shared<Shader>(context_, limits_.dialect, source, launch.inputs.size(),
                                      launch.kernel.parameters.size());
  }
  return std::make_unique<Draw>(shader);
}

}  // namespace argand::device::gl
