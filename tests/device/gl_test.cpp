#include "device/gl/raster.hpp"
#include "device/probe.hpp"
#include "kernel/print/glsl.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand::device::gl {
namespace {

using test::fails_with;

class Gl : public test::OnDevice {
 protected:
  [[nodiscard]] GlBackend& backend() const { return dynamic_cast<GlBackend&>(Backend::of(device())); }
};

TEST_P(Gl, OpeningTwiceGivesOneDevice) {
  EXPECT_TRUE(backend().shares_memory_with(Backend::of(Device::open(GetParam()))));
  EXPECT_FALSE(backend().shares_memory_with(Backend::of(Device::open("cpu"))));
}

TEST_P(Gl, ADriverErrorBecomesAnExceptionThatNamesTheCall) {
  const Session gl(*backend().context());
  EXPECT_TRUE(
      fails_with(ErrorCode::device_failure, "0x501 in glViewport", [&] { gl->Viewport(0, 0, -1, -1); }));
  EXPECT_NO_THROW(check_arithmetic(backend()));
}

TEST_P(Gl, ARefusedShaderComesWithTheDriversLog) {
  const kernel::Dialect dialect = backend().limits().dialect;
  const std::string source =
      std::string(kernel::Glsl(dialect).preamble()) + "void main() { undeclared_name; }";
  EXPECT_TRUE(fails_with(ErrorCode::device_failure, "undeclared_name",
                         [&] { Shader(backend().context(), dialect, source, {}); }));
}

TEST_P(Gl, AFullCacheDropsTheShadersThatNobodyUses) {
  const std::string preamble(kernel::Glsl(backend().limits().dialect).preamble());
  const auto numbered = [&](int number) {
    return backend().shader(preamble + "void main() {}  // " + std::to_string(number) + "\n", {});
  };
  const std::shared_ptr<const Shader> used = numbered(0);
  const std::weak_ptr<const Shader> unused = numbered(1);
  for (int number = 2; number < 300; ++number) numbered(number);
  EXPECT_TRUE(unused.expired());
  EXPECT_EQ(numbered(0), used);
}

TEST_P(Gl, TheCallersContextIsCurrentAgainAfterwards) {
  const Egl& egl = Egl::get();
  const Egl::Enum api = egl.QueryAPI();
  {
    const Context callers(Profile::es2);
    const Session session(callers);
    const Egl::Handle current = egl.GetCurrentContext();
    ASSERT_NE(current, nullptr);
    RasterBackend fresh(Tier::rgba8, Profile::es2);
    check_arithmetic(fresh);
    check_arithmetic(backend());
    EXPECT_EQ(egl.GetCurrentContext(), current);
  }
  EXPECT_EQ(egl.GetCurrentContext(), nullptr);
  EXPECT_EQ(egl.QueryAPI(), api);
}

INSTANTIATE_TEST_SUITE_P(On, Gl, test::gl_devices(), test::device_label);

using BestGl = test::OnDevice;

TEST_P(BestGl, IsTheBestTierThatTheDriverHas) {
  const bool is_es2 = device().description().find("OpenGL ES 2.0") != std::string::npos;
  const bool has_compute = devices().at(2).available;
  EXPECT_EQ(device().name(), is_es2 ? "gl:rgba8" : has_compute ? "gl:compute" : "gl:float");
  if (!is_es2) return;
  EXPECT_TRUE(fails_with(ErrorCode::device_unavailable, "OpenGL ES 3.0", [] { Device::open("gl:float"); }));
  const Session gl(*dynamic_cast<GlBackend&>(Backend::of(device())).context());
  EXPECT_FALSE(lists_extension(gl->GetString(extensions), "GL_OES_texture_float"));
}

INSTANTIATE_TEST_SUITE_P(On, BestGl, testing::Values("gl"), test::device_label);

}  // namespace
}  // namespace argand::device::gl
