// Hosts and drivers that are within the specification, but unlike Mesa's usual ones.
#include <argand/fft.hpp>
#include <argand/gl.hpp>
#include <numeric>

#include "gl/host_program.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand::test {
namespace {

std::vector<float> ramp(std::size_t count) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 1.0F);
  return values;
}

/// `name` is the one asked for, and `own` the one that `function` stands in for.
template <class Function>
void replace(void*& address, const char* name, std::string_view own, Function* function) {
  if (name == own) address = reinterpret_cast<void*>(function);
}

/// B for a barrier that covers texture fetches, and D for a dispatch.
std::string compute_calls;

void* recording_lookup(const char* name) {
  void* address = reinterpret_cast<void*>(eglGetProcAddress(name));
  replace(
      address, name, "glMemoryBarrier", +[](GLbitfield bits) {
        compute_calls += (bits & GL_TEXTURE_FETCH_BARRIER_BIT) != 0 ? "B" : "";
        glMemoryBarrier(bits);
      });
  replace(
      address, name, "glDispatchCompute", +[](GLuint x, GLuint y, GLuint z) {
        compute_calls += "D";
        glDispatchCompute(x, y, z);
      });
  return address;
}

TEST(Quirks, ABarrierComesBeforeABorrowedTextureIsRead) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(recording_lookup, "gl:compute");
  const auto array = gl::borrow_texture<float>(gpu, HostTexture(GL_R32F, 4, 3).name, {3, 4});
  compute_calls.clear();
  download(array);
  EXPECT_TRUE(compute_calls.starts_with("BD")) << compute_calls;
}

/// Adds GL_ANGLE_polygon_mode to an ES 3 context. A draw of lines leaves the inside of a triangle unwritten.
GLenum polygon_mode = GL_FILL;

void* angle_lookup(const char* name) {
  void* address = reinterpret_cast<void*>(eglGetProcAddress(name));
  replace(
      address, name, "glGetStringi", +[](GLenum which, GLuint index) {
        return index == 0 ? reinterpret_cast<const GLubyte*>("GL_ANGLE_polygon_mode")
                          : glGetStringi(which, index);
      });
  replace(
      address, name, "glGetIntegerv", +[](GLenum which, GLint* value) {
        which == GL_POLYGON_MODE ? static_cast<void>(*value = static_cast<GLint>(polygon_mode))
                                 : glGetIntegerv(which, value);
      });
  replace(
      address, name, "glPolygonModeANGLE", +[](GLenum /*faces*/, GLenum mode) { polygon_mode = mode; });
  replace(
      address, name, "glDrawArrays", +[](GLenum kind, GLint first, GLsizei count) {
        if (polygon_mode == GL_FILL) glDrawArrays(kind, first, count);
      });
  return address;
}

TEST(Quirks, AnglesPolygonModeIsShieldedAndPutBack) {
  const HostContext context("es");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(angle_lookup, "gl:float");
  polygon_mode = GL_LINE;
  std::vector<std::complex<float>> spectrum(3);
  fft::Plan<float>(gpu, {.shape = {4}, .kind = fft::Kind::real}).forward(ramp(4), spectrum);
  EXPECT_NEAR(spectrum[0].real(), 10, 1e-5);
  EXPECT_EQ(polygon_mode, GL_LINE);
}

TEST(Quirks, ImmutableBuffersAreReadAndWritten) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(eglGetProcAddress, "gl:compute");
  for (const GLbitfield flags : {0, GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT}) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferStorage(GL_ARRAY_BUFFER, 512, ramp(128).data(), flags);
    if (flags != 0) glMapBufferRange(GL_ARRAY_BUFFER, 0, 512, flags);
    auto array = gl::borrow_buffer<float>(gpu, buffer, {2}, 256);
    EXPECT_EQ(download(array), (std::vector<float>{65, 66}));
    const std::vector<float> other = ramp(2);
    array.write(View(other, {2}));
    EXPECT_EQ(download(array), other);
  }
}

TEST(Quirks, ATextureIsMeasuredInAContextWithoutErrors) {
  const HostContext context("es without errors");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(eglGetProcAddress, "gl:rgba8");
  const std::vector<float> values = ramp(480);
  const HostTexture texture(GL_RGBA, 24, 20, values.data());
  EXPECT_EQ(download(gl::borrow_texture<float>(gpu, texture.name, {20, 24})), values);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "24 wide and 20 high", [&] {
    gl::borrow_texture<float>(gpu, texture.name, {20, 25});
  }));
}

TEST(Quirks, AForkedChildIsToldToSpawn) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  std::optional<Array<float>> inherited(std::in_place, Device::open("gl"), Shape{4});
  const auto in_child = [&] {
    const auto advises = [](const std::function<void()>& call) {
      return fails_with(ErrorCode::device_unavailable, "'spawn'", call);
    };
    const bool is_right = advises([] { Device::open("gl"); }) && advises([&] { download(*inherited); });
    inherited.reset();
    std::_Exit(is_right ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "fast");
  EXPECT_EXIT(in_child(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace argand::test
