// State that a graphics program may leave set.
#pragma once

#include <functional>

#include "gl/host_program.hpp"

namespace argand::test {

struct Hazard {
  std::string name;
  /// Sets it, or goes back to the default. A context that lacks the state raises an error.
  std::function<void(bool on)> set;
};

inline GLuint trivial_program() {
  const GLuint program = glCreateProgram();
  const bool is_es = std::strstr(reinterpret_cast<const char*>(glGetString(GL_VERSION)), "ES") != nullptr;
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::array parts{
        is_es ? "#version 100\n" : "#version 130\n",
        stage == GL_VERTEX_SHADER ? "void main() { gl_Position = vec4(0.0); }" : "void main() {}"};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, parts.size(), parts.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

/// `texture` is one that argand will read.
inline std::vector<Hazard> hazards(GLuint texture) {
  const auto made = [](void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
  };
  const GLuint buffer = made(glGenBuffers);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 1 << 16, nullptr, GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  const GLuint other = HostTexture(GL_RGBA, 4, 4).name;
  const GLuint program = trivial_program();

  const auto turn = [](GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); };
  const auto enabled = [turn](
                           GLenum capability, const std::function<void()>& prepare = [] {}) {
    return [=](bool on) {
      prepare();
      turn(capability, on);
    };
  };
  const auto stored = [](GLenum parameter, int value, int usual = 0) {
    return [=](bool on) { glPixelStorei(parameter, on ? value : usual); };
  };
  const auto bound = [buffer](GLenum target) {
    return [=](bool on) { glBindBuffer(target, on ? buffer : 0); };
  };
  const auto parameter = [texture](GLenum which, int value, int usual) {
    return [=](bool on) {
      glBindTexture(GL_TEXTURE_2D, texture);
      glTexParameteri(GL_TEXTURE_2D, which, on ? value : usual);
    };
  };
  const auto on_units = [](const std::function<void(GLuint unit, bool on)>& set) {
    return [=](bool on) {
      for (GLuint unit = 0; unit < 4; ++unit) set(unit, on);
    };
  };

  return {
      {"blend", enabled(GL_BLEND, [] { glBlendFunc(GL_ZERO, GL_ONE); })},
      {"blend in a later draw buffer", [](bool on) { (on ? glEnablei : glDisablei)(GL_BLEND, 1); }},
      {"scissor", enabled(GL_SCISSOR_TEST, [] { glScissor(1, 1, 2, 2); })},
      {"culling", enabled(GL_CULL_FACE, [] { glCullFace(GL_FRONT_AND_BACK); })},
      {"rasteriser discard", enabled(GL_RASTERIZER_DISCARD)},
      {"logic op", enabled(GL_COLOR_LOGIC_OP, [] { glLogicOp(GL_CLEAR); })},
      {"colour mask", [](bool on) { glColorMask(!on, GL_TRUE, !on, GL_TRUE); }},
      {"mask of a later draw buffer", [](bool on) { glColorMaski(1, !on, !on, !on, !on); }},
      {"polygon mode", [](bool on) { glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL); }},
      {"polygon mode of one face", [](bool on) { glPolygonMode(GL_FRONT, on ? GL_POINT : GL_FILL); }},
      {"polygon smoothing", enabled(GL_POLYGON_SMOOTH)},
      {"polygon stipple",
       enabled(GL_POLYGON_STIPPLE, [] { glPolygonStipple(std::array<GLubyte, 128>{}.data()); })},
      {"alpha test", enabled(GL_ALPHA_TEST, [] { glAlphaFunc(GL_NEVER, 0); })},
      {"alpha to coverage", enabled(GL_SAMPLE_ALPHA_TO_COVERAGE)},
      {"depth test", enabled(GL_DEPTH_TEST, [] { glDepthFunc(GL_NEVER); })},
      {"stencil test", enabled(GL_STENCIL_TEST, [] { glStencilFunc(GL_NEVER, 0, 0); })},
      {"clip plane", enabled(GL_CLIP_PLANE1,
                             [] {
                               glClipPlane(GL_CLIP_PLANE1, std::array{1.0, 0., 0., 0.}.data());
                             })},
      {"clip origin",
       [](bool on) { glClipControl(on ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE); }},
      {"dither", enabled(GL_DITHER)},
      {"sRGB", enabled(GL_FRAMEBUFFER_SRGB)},
      {"clamped fragments",
       [](bool on) { glClampColor(GL_CLAMP_FRAGMENT_COLOR, on ? GL_TRUE : GL_FIXED_ONLY); }},
      {"clamped reads", [](bool on) { glClampColor(GL_CLAMP_READ_COLOR, on ? GL_TRUE : GL_FIXED_ONLY); }},
      {"scaled pixels", [](bool on) { glPixelTransferf(GL_RED_SCALE, on ? 0.5F : 1); }},
      {"pack row length", stored(GL_PACK_ROW_LENGTH, 3)},
      {"unpack row length", stored(GL_UNPACK_ROW_LENGTH, 3)},
      {"skipped rows", stored(GL_UNPACK_SKIP_ROWS, 1)},
      {"skipped pixels", stored(GL_PACK_SKIP_PIXELS, 1)},
      {"pack alignment", stored(GL_PACK_ALIGNMENT, 8, 4)},
      {"unpack alignment", stored(GL_UNPACK_ALIGNMENT, 8, 4)},
      {"swapped bytes", stored(GL_UNPACK_SWAP_BYTES, 1)},
      {"pack buffer", bound(GL_PIXEL_PACK_BUFFER)},
      {"unpack buffer", bound(GL_PIXEL_UNPACK_BUFFER)},
      {"array buffer", bound(GL_ARRAY_BUFFER)},
      {"sampler objects", on_units([sampler = made(glGenSamplers)](GLuint unit, bool on) {
         glBindSampler(unit, on ? sampler : 0);
       })},
      {"textures", on_units([other](GLuint unit, bool on) {
         glActiveTexture(GL_TEXTURE0 + unit);
         glBindTexture(GL_TEXTURE_2D, on ? other : 0);
       })},
      {"images", on_units([other](GLuint unit, bool on) {
         glBindImageTexture(unit, on ? other : 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
       })},
      {"storage buffers", on_units([buffer](GLuint unit, bool on) {
         if (on && unit % 2 == 1) return glBindBufferRange(GL_SHADER_STORAGE_BUFFER, unit, buffer, 256, 512);
         glBindBufferBase(GL_SHADER_STORAGE_BUFFER, unit, on ? buffer : 0);
       })},
      {"viewport", [](bool on) { glViewport(on ? 3 : 0, 1, 2, 2); }},
      {"a later viewport", [](bool on) { glViewportIndexedf(2, on ? 5 : 0, 6, 7, 8); }},
      {"framebuffer",
       [name = made(glGenFramebuffers)](bool on) { glBindFramebuffer(GL_FRAMEBUFFER, on ? name : 0); }},
      {"read framebuffer",
       [name = made(glGenFramebuffers)](bool on) {
         GLint bound_now = -1;  // Mesa would take the binding even in ES 2, which has none.
         glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound_now);
         if (bound_now >= 0) glBindFramebuffer(GL_READ_FRAMEBUFFER, on ? name : 0);
       }},
      {"program", [program](bool on) { glUseProgram(on ? program : 0); }},
      {"vertex array", [name = made(glGenVertexArrays)](bool on) { glBindVertexArray(on ? name : 0); }},
      {"vertices in host memory",
       [](bool on) {
         static const std::array<GLshort, 64> vertices{};
         glVertexAttribPointer(0, 3, GL_SHORT, GL_TRUE, 8, vertices.data());
         (on ? glEnableVertexAttribArray : glDisableVertexAttribArray)(0);
       }},
      {"instancing", [](bool on) { glVertexAttribDivisor(0, on ? 1 : 0); }},
      {"swizzle", parameter(GL_TEXTURE_SWIZZLE_R, GL_ONE, GL_RED)},
      {"base level", parameter(GL_TEXTURE_BASE_LEVEL, 2, 0)},
      {"transform feedback",
       [buffer, feeding = trivial_program()](bool on) {
         if (!on) {
           glEndTransformFeedback();
           return glUseProgram(0);
         }
         glTransformFeedbackVaryings(feeding, 1, std::array{"gl_Position"}.data(), GL_INTERLEAVED_ATTRIBS);
         glLinkProgram(feeding);
         glUseProgram(feeding);
         glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
         glBeginTransformFeedback(GL_POINTS);
       }},
  };
}

}  // namespace argand::test
