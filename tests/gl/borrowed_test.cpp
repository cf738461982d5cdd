#include <argand/fft.hpp>
#include <argand/gl.hpp>
#include <argand/live_fractal.hpp>
#include <numeric>
#include <thread>

#include "gl/hazards.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/reference_convolution.hpp"
#include "support/reference_plan.hpp"

namespace {
thread_local int allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(std::max<std::size_t>(bytes, 1));
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
  return operator new(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace argand::test {
namespace {

using Complex = std::complex<float>;
constexpr double bound = 3e-7;
constexpr ErrorCode invalid = ErrorCode::invalid_argument;

/// Calls that allocate, read back or wait.
std::string costly_calls;

template <auto& Call>
struct Spy;

template <class Result, class... Parameters, Result (&Call)(Parameters...)>
struct Spy<Call> {
  static inline const char* name = "";
  static Result call(Parameters... arguments) {
    costly_calls += name;
    return Call(arguments...);
  }
};

void* spying_lookup(const char* name) {
#define SPY(function)                                    \
  if (std::strcmp(name, #function) == 0) {               \
    Spy<function>::name = #function " ";                 \
    return reinterpret_cast<void*>(Spy<function>::call); \
  }
  SPY(glGenTextures);
  SPY(glGenBuffers);
  SPY(glGenFramebuffers);
  SPY(glCreateShader);
  SPY(glTexImage2D);
  SPY(glBufferData);
  SPY(glBufferSubData);
  SPY(glReadPixels);
  SPY(glMapBufferRange);
  SPY(glFinish);
#undef SPY
  return reinterpret_cast<void*>(eglGetProcAddress(name));
}

/// Its parameter is the kind of context and the tier, as "core_float".
class Borrowed : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!context_.exists()) return skip_outside_ci("EGL has no such context");
    device_ = gl::borrow_context(spying_lookup, tier());
    ASSERT_NE(gpu().description().find(environment("ARGAND_TEST_DRIVER")), std::string::npos);
  }
  void TearDown() override { EXPECT_EQ(glGetError(), GL_NO_ERROR); }

  [[nodiscard]] static std::string api() { return GetParam().substr(0, GetParam().find('_')); }
  [[nodiscard]] static std::string tier() { return "gl:" + GetParam().substr(GetParam().find('_') + 1); }
  [[nodiscard]] static bool is_packed() { return tier() == "gl:rgba8"; }
  [[nodiscard]] const Device& gpu() const { return *device_; }

  /// With `width` elements in a row.
  template <class T>
  static HostTexture texture_of(int width, int height, std::vector<T> values = {}) {
    values.resize(static_cast<std::size_t>(width) * height);
    if (is_packed()) return {GL_RGBA, is_complex<T> ? 2 * width : width, height, values.data()};
    return {is_complex<T> ? GLenum{GL_RG32F} : GLenum{GL_R32F}, width, height, values.data()};
  }

  const Shape shape_{6, 5};
  const std::vector<Complex> signal_ = random_values<Complex>(30);
  const std::vector<Exact> spectrum_ = reference_sums(widen(signal_), shape_, {}, false);
  HostContext context_{api()};

 private:
  std::optional<Device> device_;
};

TEST_P(Borrowed, TransformsTextureToTextureAndInPlace) {
  const HostTexture from = texture_of(5, 6, signal_);
  const HostTexture to = texture_of<Complex>(5, 6);
  auto spectrum = gl::borrow_texture<Complex>(gpu(), to.name, shape_);
  const fft::Plan<float> plan(gpu(), {.shape = shape_});
  plan.forward(gl::borrow_texture<Complex>(gpu(), from.name, shape_), spectrum);
  EXPECT_LT(relative_error(to.read<Complex>(), spectrum_), bound);
  EXPECT_EQ(from.read<Complex>(), signal_) << "the input is unchanged, and outlives its array";

  plan.inverse(spectrum, spectrum);
  EXPECT_LT(relative_error(to.read<Complex>(), widen(signal_)), bound);
  plan.forward(gl::borrow_texture<Complex>(gpu(), to.name, shape_), spectrum);
  EXPECT_LT(relative_error(to.read<Complex>(), spectrum_), 2 * bound);

  const HostTexture real = texture_of(5, 6, random_values<float>(30));
  EXPECT_TRUE(fails_with(invalid, "", [&] { gl::borrow_texture<Complex>(gpu(), real.name, shape_); }));
}

/// Six rows of five texels, in each of three layers or in a 2-D texture.
struct Picture {
  Picture(GLenum internal, int its_channels, bool has_layers, const std::vector<float>& values)
      : channels(its_channels), is_array(has_layers), is_bytes(internal == GL_RGBA8) {
    std::vector<std::uint8_t> bytes;
    for (const float value : values) bytes.push_back(static_cast<std::uint8_t>(std::lround(255 * value)));
    const void* texels = is_bytes ? static_cast<const void*>(bytes.data()) : values.data();
    const GLenum format = channels == 3 ? GL_RGB : GL_RGBA;
    const GLenum type = is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT;
    const GLenum target = is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    is_array ? glTexImage3D(target, 0, static_cast<GLint>(internal), 5, 6, 3, 0, format, type, texels)
             : glTexImage2D(target, 0, static_cast<GLint>(internal), 5, 6, 0, format, type, texels);
    glBindTexture(target, 0);
  }

  /// Empty if the driver cannot draw to it.
  [[nodiscard]] std::vector<float> read(int layer) const {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    is_array ? glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, 0, layer)
             : glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name, 0);
    std::vector<float> values;
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) {
      std::array<float, 120> floats{};
      std::array<std::uint8_t, 120> bytes{};
      is_bytes ? glReadPixels(0, 0, 5, 6, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data())
               : glReadPixels(0, 0, 5, 6, GL_RGBA, GL_FLOAT, floats.data());
      for (int i = 0; i < 120; ++i) {
        if (i % 4 < channels) values.push_back(is_bytes ? static_cast<float>(bytes[i]) / 255 : floats[i]);
      }
    }
    glDeleteFramebuffers(1, &framebuffer);
    return values;
  }

  GLuint name = 0;
  int channels;
  bool is_array;
  bool is_bytes;
};

TEST_P(Borrowed, ConvolvesThePicturesAndLayersOfEngines) {
  if (is_packed()) return;  // That tier has a float in each texel, and nothing else.
  for (const auto& [format, channels, step] : {std::tuple<GLenum, int, float>{GL_RGBA8, 4, 1.0F / 255},
                                               {GL_R11F_G11F_B10F, 3, 1.0F / 64},
                                               {GL_RGB16F, 3, 1.0F / 2048}}) {
    for (const bool has_layers : {false, true}) {
      SCOPED_TRACE(testing::Message() << std::hex << format << (has_layers ? " with layers" : ""));
      std::vector<float> values = random_values<float>(90 * channels);
      for (float& value : values) value = std::abs(value);
      const Picture picture(format, channels, has_layers, values);
      const std::vector<float> before = picture.read(1);
      const std::vector<float> neighbour = picture.read(2);
      if (before.empty() && format == GL_RGB16F && api() != "core") continue;  // ES need not draw to it.
      ASSERT_FALSE(before.empty());

      const Shape shape{6, 5, channels};
      auto array = has_layers ? gl::borrow_layer<float>(gpu(), picture.name, 1, shape)
                              : gl::borrow_texture<float>(gpu(), picture.name, shape);
      const std::vector<float> taps{0.25F, 0.5F};
      fft::Convolution<float>(gpu(), View(taps, {2, 1, 1}), {shape, {0, 1}, fft::Mode::circular})
          .apply(array, array);
      const std::vector<float> after = picture.read(1);
      for (std::size_t i = 0; i < before.size(); ++i)
        ASSERT_NEAR(after[i], 0.25 * before[i] + 0.5 * before[(i + 25 * channels) % before.size()], step)
            << i;
      EXPECT_LT(relative_error(download(array), widen(after)), bound);
      if (!has_layers) continue;
      EXPECT_EQ(picture.read(2), neighbour);
      EXPECT_TRUE(
          fails_with(invalid, "no layer 3", [&] { gl::borrow_layer<float>(gpu(), picture.name, 3, shape); }));
      EXPECT_TRUE(fails_with(invalid, "borrow a layer",
                             [&] { gl::borrow_texture<float>(gpu(), picture.name, shape); }));
    }
  }
}

TEST_P(Borrowed, OneAxisWrapsAtAnyWidth) {
  const std::vector<float> samples = random_values<float>(2100);
  const fft::PlanOptions options{.shape = {2100}, .kind = fft::Kind::real};
  const HostTexture from = texture_of(1500, 2, samples);
  const HostTexture to = texture_of(7, 151, std::vector<Complex>(7 * 151, 9));
  auto spectrum = gl::borrow_texture<Complex>(gpu(), to.name, {1051});
  fft::Plan<float>(gpu(), options).forward(gl::borrow_texture<float>(gpu(), from.name, {2100}), spectrum);

  std::vector<Complex> bins = to.read<Complex>();
  EXPECT_EQ(bins[1051], Complex(9)) << "the texels behind the array are left alone";
  bins.resize(1051);
  EXPECT_LT(relative_error(bins, reference_transform(widen(samples), options, false)), bound);
  EXPECT_EQ(download(spectrum), bins);
}

TEST_P(Borrowed, ConvolvesPictures) {
  const int channels = is_packed() ? 1 : 4;
  const Shape shape = is_packed() ? Shape{6, 5} : Shape{6, 5, 4};
  const Shape kernel_shape = is_packed() ? Shape{3, 2} : Shape{3, 2, 1};
  const std::vector<float> picture = random_values<float>(30 * channels);
  const std::vector<float> kernel = random_values<float>(6, 2);
  const fft::ConvolutionOptions options{.shape = shape, .axes = {0, 1}, .mode = fft::Mode::same};
  const fft::Convolution<float> blur(gpu(), View(kernel, kernel_shape), options);
  const std::vector<Exact> sums = direct_sums(widen(picture), widen(kernel), kernel_shape, options, shape);

  for (const GLenum format :
       is_packed() ? std::vector<GLenum>{GL_RGBA} : std::vector<GLenum>{GL_RGBA32F, GL_RGBA16F}) {
    const HostTexture from(format, 5, 6, picture.data());
    const HostTexture to(format, 5, 6);
    auto result = gl::borrow_texture<float>(gpu(), to.name, shape);
    blur.apply(gl::borrow_texture<float>(gpu(), from.name, shape), result);
    EXPECT_LT(relative_error(to.read<float>(), sums), format == GL_RGBA16F ? 1e-3 : 2 * bound);
  }
}

TEST_P(Borrowed, NoStateOfTheCallersMattersAndNoneIsChanged) {
  const HostTexture from = texture_of(5, 6, signal_);
  const HostTexture to = texture_of<Complex>(5, 6);
  const HostTexture wrapped = texture_of<float>(7, 5);
  const std::vector<float> numbers = random_values<float>(33);
  const std::vector<Complex> zeros(30);
  const std::vector<Hazard> all = hazards(from.name);
  while (glGetError() != GL_NO_ERROR) {
  }
  StateRecorder recorder;

  int tried = 0;
  const auto try_with = [&](const Hazard& hazard, bool borrows_anew) {
    SCOPED_TRACE(hazard.name);
    gl::borrow_texture<Complex>(gpu(), to.name, shape_).write(View(zeros, shape_));
    hazard.set(true);
    const bool applies = glGetError() == GL_NO_ERROR;
    if (applies) {
      const StateRecorder::State before = recorder.record({from.name, to.name});
      {
        const Device device = borrows_anew ? gl::borrow_context(eglGetProcAddress, tier()) : gpu();
        auto spectrum = gl::borrow_texture<Complex>(device, to.name, shape_);
        fft::Plan<float>(device, {.shape = shape_})
            .forward(gl::borrow_texture<Complex>(device, from.name, shape_), spectrum);
        auto line = gl::borrow_texture<float>(device, wrapped.name, {33});
        line.write(View(numbers, {33}));
        EXPECT_EQ(download(line), numbers);
        const auto odd = upload(device, View(numbers, {3, 11}));
        EXPECT_EQ(download(odd), numbers);
      }
      EXPECT_EQ(glGetError(), GL_NO_ERROR);
      EXPECT_EQ(StateRecorder::changes(before, recorder.record({from.name, to.name})), "");
      ++tried;
    }
    hazard.set(false);
    glGetError();
    if (applies) {
      EXPECT_LT(relative_error(to.read<Complex>(), spectrum_), bound);
    }
  };
  for (const Hazard& hazard : all) try_with(hazard, false);
  EXPECT_GE(tried, api() == "es" ? 20 : 38);
  try_with({"all at once, from the start",
            [&](bool on) {
              for (const Hazard& hazard : all) hazard.set(on);
              glGetError();
            }},
           true);
}

TEST_P(Borrowed, TheCallersUnreadErrorSurvives) {
  const fft::Plan<float> plan(gpu(), {.shape = shape_});
  const std::pair<GLenum, void (*)()> mistakes[] = {{GL_INVALID_ENUM, [] { glDepthFunc(0); }},
                                                    {GL_INVALID_VALUE, [] { glLineWidth(-1); }},
                                                    {GL_INVALID_OPERATION, [] { glUniform1f(3, 0); }}};
  for (const auto& [error, make] : mistakes) {
    make();
    std::vector<Complex> spectrum(30);
    plan.forward(signal_, spectrum);
    EXPECT_EQ(glGetError(), error);
    EXPECT_LT(relative_error(spectrum, spectrum_), bound);
  }
}

TEST_P(Borrowed, OnceWarmItNeitherAllocatesNorWaits) {
  const auto signal = gl::borrow_texture<Complex>(gpu(), texture_of(5, 6, signal_).name, shape_);
  auto spectrum = gl::borrow_texture<Complex>(gpu(), texture_of<Complex>(5, 6).name, shape_);
  const fft::Plan<float> plan(gpu(), {.shape = shape_});
  const fft::Convolution<Complex> shift(gpu(), View(signal_, shape_),
                                        {.shape = shape_, .mode = fft::Mode::circular});
  const auto frame = [&] {
    plan.forward(signal, spectrum);
    shift.apply(spectrum, spectrum);
    plan.inverse(spectrum, spectrum);
  };
  frame();
  frame();
  ASSERT_NE(costly_calls, "");
  ASSERT_GT(allocations, 0);
  costly_calls.clear();
  allocations = 0;
  frame();
  EXPECT_EQ(allocations, 0);
  EXPECT_EQ(costly_calls, "");
}

/// How many samples differ from the plain loop in long double, which is followed for `limit` steps.
int wrong_samples(const fractal::Scene& scene, const std::vector<float>& values, int limit, bool is_smooth) {
  const auto exact = [](const fractal::Point& point) {
    return Exact(std::stold(point.real().text()), std::stold(point.imag().text()));
  };
  const long double unit = std::stold(scene.radius->text()) / scene.height;
  int wrong = 0;
  for (Index i = 0; i < scene.width * scene.height; ++i) {
    const auto [y, x] = std::div(i, scene.width);
    const Exact point =
        exact(*scene.center) + unit * Exact(2 * x + 1 - scene.width, scene.height - 2 * y - 1);
    const Exact c = scene.formula.constant ? exact(*scene.formula.constant) : point;
    Exact z = scene.formula.constant ? point : 0;
    long double expected = -1;
    for (int n = 1; n <= limit && expected < 0; ++n) {
      z = (scene.formula.power == 3 ? z * z * z : z * z) + c;
      const long double excess =
          std::log(std::log(std::abs(z)) / std::log(256.0L)) / std::log(scene.formula.power);
      if (std::abs(z) > 256) expected = is_smooth ? n - excess : n;
    }
    wrong += std::abs(values[i] - expected) < 0.01 ? 0 : 1;
  }
  return wrong;
}

TEST_P(Borrowed, DrawsFractalsIntoTextures) {
  const HostTexture target = texture_of<float>(31, 20);
  auto values = gl::borrow_texture<float>(gpu(), target.name, {20, 31});
  fractal::Scene scene{.formula = fractal::julia("-0.8+0.156i"),
                       .center = "0.1+0.2i",
                       .radius = 1.2,
                       .width = 31,
                       .height = 20,
                       .iterations = 40,
                       .supersample = 1};
  fractal::LiveRenderer renderer(gpu());
  EXPECT_TRUE(fails_with(invalid, "call start first", [&] { renderer.write_smooth(values); }));
  const auto check = [&](bool is_smooth) {
    renderer.start(scene);
    EXPECT_TRUE(renderer.advance());
    is_smooth ? renderer.write_smooth(values) : renderer.write_counts(values);
    EXPECT_LE(wrong_samples(scene, target.read<float>(), static_cast<int>(*scene.iterations), is_smooth), 3);
  };
  check(true);

  costly_calls.clear();
  scene.formula = fractal::julia("0.26");  // Its orbits are long but calm.
  scene.iterations = 1500;
  renderer.start(scene);
  EXPECT_FALSE(renderer.advance(1));
  check(false);
  EXPECT_EQ(costly_calls, "") << "a new constant, view or limit costs nothing";

  Array<float> small(gpu(), {20, 30});
  EXPECT_TRUE(fails_with(invalid, "the scene has (20, 31) samples", [&] { renderer.write_smooth(small); }));
  scene.formula = {.power = 3};
  scene.iterations = 30;
  check(true);

  scene.formula = fractal::mandelbrot();
  scene.center = "i";
  scene.iterations = 200;
  for (const char* radius : {"1e-6", "1e-13"}) {  // f64, then perturbation.
    scene.radius = radius;
    if (tier() == "gl:compute" && api() != "es") check(true);
  }
  if (tier() != "gl:compute") {
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "cannot resolve", [&] { renderer.start(scene); }));
  }
}

TEST_P(Borrowed, RefusesWrongTextures) {
  const auto refuses = [&](std::string_view words, GLuint texture, const Shape& shape) {
    return fails_with(invalid, words, [&] { gl::borrow_texture<float>(gpu(), texture, shape); });
  };
  const HostTexture texture = texture_of<float>(5, 6);
  EXPECT_TRUE(refuses("is 5 wide and 6 high, but the shape (5, 6) needs 6 and 5", texture.name, {5, 6}));
  EXPECT_TRUE(refuses("5 wide and 6 high", texture.name, {31}));
  EXPECT_TRUE(refuses("5 wide and 6 high", texture.name, {0}));
  EXPECT_TRUE(refuses("not the name of a texture", 0, shape_));
  EXPECT_TRUE(refuses("not the name of a texture", 12345, shape_));
  EXPECT_TRUE(refuses("no image", texture_of<float>(0, 0).name, shape_));
  EXPECT_TRUE(fails_with(invalid, "f64", [&] { gl::borrow_texture<double>(gpu(), texture.name, shape_); }));
  EXPECT_TRUE(fails_with(invalid, "borrow_context",
                         [&] { gl::borrow_texture<float>(Device::open("cpu"), texture.name, shape_); }));
  GLuint cube = 0;
  glGenTextures(1, &cube);
  glBindTexture(GL_TEXTURE_CUBE_MAP, cube);
  EXPECT_TRUE(refuses("not a GL_TEXTURE_2D", cube, shape_));
  const HostTexture colors(GL_SRGB8_ALPHA8, 5, 6);
  glGetError();  // ES 2 has no such format, and leaves the texture without an image.
  EXPECT_TRUE(refuses("format", colors.name, shape_));
  if (!is_packed()) {
    EXPECT_TRUE(refuses("each texel of RGBA8 holds 4 real", HostTexture(GL_RGBA, 5, 6).name, shape_));
    EXPECT_TRUE(refuses("each texel of RG32F holds 2 real", texture_of<Complex>(5, 6).name, shape_));
  }

  const auto array = gl::borrow_texture<float>(gpu(), texture.name, shape_);
  glBindTexture(GL_TEXTURE_2D, texture.name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_TRUE(fails_with(invalid, "borrow it again", [&] { download(array); }));
  glDeleteTextures(1, &texture.name);
  EXPECT_TRUE(fails_with(invalid, "not the name of a texture", [&] { download(array); }));
}

TEST_P(Borrowed, WorksOnlyWhileItsContextIsCurrent) {
  const auto array = upload(gpu(), View(signal_, shape_));
  const auto is_refused = [&](std::string_view words) {
    return fails_with(ErrorCode::device_unavailable, words, [&] { download(array); });
  };
  std::thread([&] { EXPECT_TRUE(is_refused("no OpenGL context is current")); }).join();
  context_.release();
  EXPECT_TRUE(is_refused("no OpenGL context is current"));
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "no OpenGL context is current",
                         [] { gl::borrow_context(eglGetProcAddress); }));
  for (const HostContext* shared : std::array<const HostContext*, 2>{nullptr, &context_}) {
    const HostContext other(api(), shared);
    const Device lookalike = gl::borrow_context(eglGetProcAddress, "gl");
    if (shared != nullptr && gpu().description().find("OpenGL ES 2.0") != std::string::npos) {
      EXPECT_EQ(download(array), signal_) << "Mesa shares all that ES 2 has";
    } else {
      EXPECT_TRUE(is_refused("another OpenGL context"));
    }
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
  }
  context_.make_current();
  EXPECT_EQ(download(array), signal_);
}

TEST_P(Borrowed, LeavesADeletedProgramInUse) {
  const GLuint program = trivial_program();
  glUseProgram(program);
  glDeleteProgram(program);
  EXPECT_TRUE(fails_with(invalid, "glUseProgram(0)", [&] { upload(gpu(), View(signal_, shape_)); }));
  EXPECT_TRUE(glIsProgram(program));
}

TEST_P(Borrowed, TransformsBufferToBufferWithComputeShaders) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 1024, nullptr, GL_DYNAMIC_DRAW);
  glBufferSubData(GL_ARRAY_BUFFER, 256, 240, signal_.data());
  const auto part = [&](Index offset, const Shape& shape) {
    return gl::borrow_buffer<Complex>(gpu(), buffer, shape, offset);
  };
  if (tier() != "gl:compute") {
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "buffers need gl:compute", [&] { part(0, shape_); }));
    return;
  }
  auto spectrum = part(512, shape_);
  fft::Plan<float>(gpu(), {.shape = shape_}).forward(part(256, shape_), spectrum);
  const auto* bins =
      static_cast<const Complex*>(glMapBufferRange(GL_ARRAY_BUFFER, 512, 240, GL_MAP_READ_BIT));
  EXPECT_LT(relative_error(std::vector(bins, bins + 30), spectrum_), bound);
  EXPECT_TRUE(fails_with(invalid, "is mapped", [&] { download(spectrum); }));
  glUnmapBuffer(GL_ARRAY_BUFFER);

  EXPECT_TRUE(fails_with(invalid, "has 1024 bytes", [&] { part(512, {65}); }));
  EXPECT_TRUE(fails_with(invalid, "offset", [&] { part(1, shape_); }));
  EXPECT_TRUE(
      fails_with(invalid, "not the name of a buffer", [&] { gl::borrow_buffer<float>(gpu(), 777, {1}); }));
  auto shifted = part(256, {64});
  EXPECT_TRUE(fails_with(invalid, "overlap",
                         [&] { fft::Plan<float>(gpu(), {.shape = {64}}).forward(part(0, {64}), shifted); }));
}

INSTANTIATE_TEST_SUITE_P(All, Borrowed,
                         testing::Values("compatibility_compute", "compatibility_float", "core_float",
                                         "core_rgba8", "es_compute", "es_float", "es_rgba8"),
                         [](const auto& instance) { return instance.param; });

TEST(BorrowedContext, ALargeTextureReachesComputeShadersWhole) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  std::vector<float> values(2000 * 1100);
  std::iota(values.begin(), values.end(), 0.0F);
  const Device gpu = gl::borrow_context(eglGetProcAddress, "gl:compute");
  auto array = gl::borrow_texture<float>(gpu, HostTexture(GL_R32F, 2000, 1100).name, {1100, 2000});
  array.write(View(values, array.shape()));
  EXPECT_TRUE(download(array) == values);
}

TEST(BorrowedContext, ARealTransformRefusesOneTextureForBothSides) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(eglGetProcAddress, "gl:rgba8");
  const HostTexture texture(GL_RGBA, 12, 1);
  auto spectrum = gl::borrow_texture<Complex>(gpu, texture.name, {6});
  const fft::Plan<float> plan(gpu, {.shape = {10}, .kind = fft::Kind::real});
  EXPECT_TRUE(fails_with(invalid, "overlap", [&] {
    plan.forward(gl::borrow_texture<float>(gpu, texture.name, {10}), spectrum);
  }));
}

TEST(BorrowedContext, TakesItsBestTierUnlessOneIsNamed) {
  const HostContext context("core");
  if (!context.exists()) return skip_outside_ci("EGL has no such context");
  const Device gpu = gl::borrow_context(eglGetProcAddress);
  EXPECT_EQ(gpu.name(), "gl:compute");
  EXPECT_TRUE(fails_with(invalid, "not 'cuda'", [] { gl::borrow_context(eglGetProcAddress, "cuda"); }));

  Array<Complex> foreign(gl::borrow_context(eglGetProcAddress), {4});
  EXPECT_TRUE(fails_with(invalid, "borrow a context once",
                         [&] { fft::Plan<float>(gpu, {.shape = {4}}).forward(foreign, foreign); }));
}

}  // namespace
}  // namespace argand::test
