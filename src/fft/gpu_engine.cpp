#include "fft/gpu_engine.hpp"

#include "base/error.hpp"

namespace argand::fft {

std::unique_ptr<GpuEngine> make_gpu_engine(const Device& device, const Problem& /*problem*/) {
  fail(ErrorCode::unsupported, "{} has no engine for transforms", device.name());
}

}  // namespace argand::fft
