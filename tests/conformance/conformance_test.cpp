// One suite for every device, with a test for each case, whose name ends as "_on_gl_float" does.
// ARGAND_TEST_DEVICES, a list with commas, chooses the devices.

#include "base/text.hpp"
#include "conformance/cases.hpp"
#include "device/gpu_backend.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand::test {
namespace {

struct Trial {
  std::string device;
  std::string name;
  Case what;
};

std::vector<Trial> trials() {
  const std::string chosen = environment("ARGAND_TEST_DEVICES");
  const std::vector<std::string_view> listed = split(chosen, ',');
  const std::size_t sample = cases(Extent::sample).size();
  std::vector<Trial> list;
  for (const std::string& device :
       chosen.empty() ? built_devices() : std::vector<std::string>(listed.begin(), listed.end())) {
    std::string label = device;
    std::ranges::replace(label, ':', '_');
    std::size_t number = 0;
    for (const Case& one : cases(Extent::full)) {
      list.push_back({device, (number++ < sample ? "Sample_" : "") + one.name + "_on_" + label, one});
    }
  }
  return list;
}

void PrintTo(const Trial& trial, std::ostream* stream) { *stream << trial.device; }

class Conformance : public WithDevice, public testing::WithParamInterface<Trial> {
 protected:
  void SetUp() override { open(GetParam().device); }
};

TEST_P(Conformance, Holds) {
  const Case& one = GetParam().what;
  const device::GpuBackend* gpu = device::GpuBackend::of(device());
  const bool has_f64 = gpu == nullptr || (gpu->limits().compute && gpu->limits().compute->has_f64);
  if (one.is_f64 && !has_f64) {
    EXPECT_TRUE(fails_with(ErrorCode::unsupported, "has no f64", [&] { one.error(device()); }));
  } else {
    EXPECT_LE(one.error(device()), one.bound);
  }
}

INSTANTIATE_TEST_SUITE_P(All, Conformance, testing::ValuesIn(trials()),
                         [](const auto& trial) { return trial.param.name; });

}  // namespace
}  // namespace argand::test
