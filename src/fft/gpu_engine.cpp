#include "fft/gpu_engine.hpp"

#include "device/executable.hpp"
#include "fft/raster/plan.hpp"

namespace argand::fft {
namespace {

class RasterEngine final : public GpuEngine {
 public:
  RasterEngine(device::GpuBackend& backend, const Problem& problem, const device::Program& program)
      : problem_(problem), description_(program.describe()), executable_(backend, program) {}

  void run(Direction direction, device::Buffer& input, device::Buffer& output) const override {
    executable_.run({&input, &output}, raster::parameters(problem_, direction));
  }

  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  Problem problem_;
  std::string description_;
  device::Executable executable_;
};

}  // namespace

std::unique_ptr<GpuEngine> make_gpu_engine(const Device& device, const Problem& problem) {
  auto& backend = dynamic_cast<device::GpuBackend&>(device::Backend::of(device));
  return std::make_unique<RasterEngine>(backend, problem, raster::plan(problem, backend.limits()));
}

}  // namespace argand::fft
