// A program's own context, textures and buffers, with transforms and live fractals on them.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include <argand/fft.hpp>
#include <argand/gl.hpp>
#include <argand/live_fractal.hpp>
#include <array>
#include <utility>
#include <vector>

#include "check.hpp"

namespace fractal = argand::fractal;
using Complex = std::complex<float>;

namespace {

void make_context() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, nullptr, nullptr);
  check(context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context) != 0,
        "Mesa gives a context");
}

GLuint texture_of(GLint internal, GLenum format, int width, const void* texels) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, internal, width, 1, 0, format, GL_FLOAT, texels);
  return name;
}

void textures(const argand::Device& gpu) {
  std::array<Complex, 4> values{1, 2, 4, 8};
  auto array =
      argand::gl::borrow_texture<Complex>(gpu, texture_of(GL_RG32F, GL_RG, 4, values.data()), {1, 4});
  argand::fft::Plan<float>(gpu, {.shape = {1, 4}}).forward(array, array);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RG, GL_FLOAT, values.data());
  check(near(values[1], {-3, 6}), "a transform of a texture");
}

void buffers(const argand::Device& gpu) {
  std::vector<Complex> values(32);
  values.insert(values.end(), {1, 2, 4, 8});
  GLuint name = 0;
  glGenBuffers(1, &name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  glBufferData(GL_ARRAY_BUFFER, 36 * sizeof(Complex), values.data(), GL_DYNAMIC_COPY);
  auto start = argand::gl::borrow_buffer<Complex>(gpu, name, {4});
  const auto end = argand::gl::borrow_buffer<Complex>(gpu, name, {4}, 256);
  argand::fft::Plan<float>(gpu, {.shape = {4}}).forward(end, start);
  check(near(argand::download(start)[1], {-3, 6}), "a transform in a buffer");
}

void live_fractals(const argand::Device& gpu) {
  // The orbits of c = 0 and c = 2: the second goes 2, 6, 38, 1446.
  const fractal::Scene scene{.formula = fractal::mandelbrot(),
                             .center = "1",
                             .radius = 1,
                             .width = 2,
                             .height = 1,
                             .iterations = 100,
                             .supersample = 1};
  auto array = argand::gl::borrow_texture<float>(gpu, texture_of(GL_R32F, GL_RED, 2, nullptr), {1, 2});
  fractal::LiveRenderer first(gpu, fractal::Precision::f32);
  fractal::LiveRenderer renderer = std::move(first);
  renderer.start(scene);
  renderer.advance(5);
  check(renderer.advance(), "all steps by default");
  renderer.write_counts(array);
  check(argand::download(array) == std::vector<float>{-1, 4}, "live counts");
  renderer.write_smooth(array);
  check(near(argand::download(array)[1], 4 - std::log2(std::log(1446) / std::log(256)), 1e-3),
        "smooth values");
}

}  // namespace

int main() {
  make_context();
  const argand::Device best = argand::gl::borrow_context(eglGetProcAddress);
  const argand::Device lower = argand::gl::borrow_context(eglGetProcAddress, "gl:float");
  check(best.name() == "gl:compute" && lower.name() == "gl:float", "the tiers");
  textures(best);
  textures(lower);
  buffers(best);
  live_fractals(lower);
}
