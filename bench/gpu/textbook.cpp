#include "textbook.hpp"

#include <fmt/core.h>

#include <bit>

#include "device/gl/backend.hpp"
#include "device/gl/texture.hpp"
#include "kernel/print/glsl.hpp"

namespace argand::bench {
namespace {

namespace gl = device::gl;

// A butterfly texel is the index of the pair's first element and the twiddle's angle in turns. The parameter
// is the distance within a pair.
constexpr const char* combine = R"(
  vec2 butterfly = texelFetch(input0, ivec2(gl_FragCoord.xy), 0).rg;
  vec2 a = texelFetch(input1, place(int(butterfly.x)), 0).rg;
  vec2 b = texelFetch(input1, place(int(butterfly.x + parameter0)), 0).rg;
  float angle = -6.283185307179586 * butterfly.y;
  vec2 w = vec2(cos(angle), sin(angle));
  color = vec4(a + vec2(w.x * b.x - w.y * b.y, w.x * b.y + w.y * b.x), 0.0, 1.0);
)";

constexpr const char* update = R"(
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int index = texel.y * width + texel.x;
  int second = index & int(2.0 * parameter0);
  float turns = texelFetch(input0, texel, 0).g;
  color = vec4(float(index - second), 0.5 * turns + (second != 0 ? 0.5 : 0.0), 0.0, 1.0);
)";

gl::GlBackend& backend_of(const Device& gpu) {
  return dynamic_cast<gl::GlBackend&>(device::Backend::of(gpu));
}

void draw(const gl::Shader& shader, Index span, std::initializer_list<const device::Buffer*> inputs,
          const device::Buffer& target) {
  const gl::Session session(shader.context());
  shader.use(session, std::array{static_cast<double>(span)});
  unsigned unit = 0;
  for (const device::Buffer* input : inputs)
    dynamic_cast<const gl::Texture&>(*input).bind_as_input(session, unit++);
  dynamic_cast<const gl::Texture&>(target).bind_as_target(session);
  session->DrawArrays(gl::triangle_strip, 0, 4);
}

}  // namespace

TextbookFft::TextbookFft(const Device& gpu, const Values& signal)
    : gpu_(gpu), length_(std::ssize(signal)), combine_(compile(combine, 2)), update_(compile(update, 1)) {
  Values reversed(length_);
  Values butterflies(length_);
  for (Index n = 0; n < length_; ++n) {
    Index mirror = 0;
    for (Index bit = 1; bit < length_; bit *= 2) mirror = 2 * mirror + ((n & bit) != 0 ? 1 : 0);
    reversed[mirror] = signal[n];
    butterflies[n] = {static_cast<float>(n - n % 2), 0.5F * static_cast<float>(n % 2)};
  }
  signal_ = texture(reversed);
  first_butterflies_ = texture(butterflies);
  values_ = {texture(reversed), texture(reversed)};
  butterflies_ = {texture(butterflies), texture(butterflies)};
}

gl::Shader TextbookFft::compile(const char* body, int input_count) const {
  const device::Limits& limits = backend_of(gpu_).limits();
  const auto width = static_cast<unsigned>(texture_grid(limits, device::ElementType::c64, {length_}).width);
  const std::string source = fmt::format(
      "{}uniform sampler2D input0, input1;\nuniform float parameter0;\nout vec4 color;\nconst int width = "
      "{};\n"
      "ivec2 place(int index) {{ return ivec2(index & (width - 1), index >> {}); }}\nvoid main() {{{}}}\n",
      kernel::Glsl(limits.dialect).preamble(), width, std::countr_zero(width), body);
  const kernel::Kernel interface {
    .name = "textbook", .inputs = std::vector<kernel::Binding>(input_count), .parameters = { {"span"} }
  };
  return {backend_of(gpu_).context(), limits.dialect, source, interface};
}

TextbookFft::Texture TextbookFft::texture(const Values& values) const {
  Texture made = backend_of(gpu_).allocate(device::ElementType::c64, {length_});
  made->write(values.data());
  return made;
}

void TextbookFft::run() {
  const device::Buffer* butterflies = first_butterflies_.get();
  spectrum_ = signal_.get();
  for (Index span = 1, side = 0; span < length_; span *= 2, side = 1 - side) {
    draw(combine_, span, {butterflies, spectrum_}, *values_[side]);
    draw(update_, span, {butterflies}, *butterflies_[side]);
    spectrum_ = values_[side].get();
    butterflies = butterflies_[side].get();
  }
}

TextbookFft::Values TextbookFft::spectrum() const {
  Values values(length_);
  spectrum_->read(values.data());
  return values;
}

}  // namespace argand::bench
