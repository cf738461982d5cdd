// A host program whose locale is Turkish: it has a decimal comma, groups of digits, and I is not i's capital.
#include <unistd.h>

#include <filesystem>
#include <locale>

#include "argand/pack.hpp"
#include "base/text.hpp"
#include "pack/shader.hpp"
#include "stress/jobs.hpp"

namespace argand::test {
namespace {

/// Compiles the locale once, since few machines have it. It must be loaded again by name, so it stays on disk
/// until the program ends.
class Turkish {
 public:
  Turkish() {
    std::filesystem::create_directories(folder_);
    const std::string command = "localedef -i tr_TR -f ISO-8859-9 '" + (folder_ / name).string() + "'";
    exists = std::system(command.c_str()) == 0;  // NOLINT(bugprone-command-processor)
    setenv("LOCPATH", folder_.c_str(), 1);
  }
  Turkish(const Turkish&) = delete;
  ~Turkish() { std::filesystem::remove_all(folder_); }

  static constexpr const char* name = "tr_TR";
  bool exists = false;

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("argand-locale-" + std::to_string(getpid()));
};

class InTurkish : public OnDevice {
 protected:
  void SetUp() override {
    static const Turkish turkish;
    if (!turkish.exists) return skip_outside_ci("the package locales is missing");
    std::locale::global(std::locale(Turkish::name));
    ASSERT_EQ(std::to_string(0.5), "0,500000");
    OnDevice::SetUp();
  }
  void TearDown() override { std::locale::global(std::locale::classic()); }
};

TEST_P(InTurkish, KernelsKeepTheirNumbers) {
  EXPECT_TRUE(transforms_rightly(plan_for_rows(device(), 2, 1100)));
  EXPECT_TRUE(renders_rightly(device()));
}

INSTANTIATE_TEST_SUITE_P(On, InTurkish, every_device(), device_label);

using TextInTurkish = InTurkish;

TEST_P(TextInTurkish, IsTheSameAsAnywhere) {
  const auto text = [] {
    const fractal::Scene scene{.center = "0.25-1234.5i", .radius = "1.5e-30"};
    const pack::Format format = pack::Format::parse("linear16", {-0.3, 1234.5});
    return fractal::point_at(scene, 0.5, 1).text() +
           fractal::Decimal(scene.center->imag().to_double()).text() +
           fractal::zoomed(scene, 0, 0, 2.5).radius->text() + lowercase("TIME") +
           pack::shader_source(format, pack::Target::glsl_es100);
  };
  const std::string turkish = text();
  std::locale::global(std::locale::classic());
  EXPECT_EQ(turkish, text());
}

INSTANTIATE_TEST_SUITE_P(On, TextInTurkish, testing::Values("cpu"), device_label);

}  // namespace
}  // namespace argand::test
