// The figures here are estimates, and none was measured on a GPU. They lean towards the CPU, which never
// loses by much.
#include "argand/detail/workload.hpp"

#include <algorithm>
#include <array>

#include "argand/error.hpp"
#include "base/processor.hpp"
#include "device/cpu/backend.hpp"
#include "device/gpu_backend.hpp"

namespace argand {
namespace {

struct Speed {
  /// Starting the driver and compiling the kernels.
  double start_seconds;
  /// Operations and bytes in a second.
  double f32_rate;
  double f64_rate;
  double copy_rate;

  [[nodiscard]] double seconds(const Workload& job) const {
    return start_seconds + job.operations / (job.is_f64 ? f64_rate : f32_rate) + job.bytes / copy_rate;
  }
};

/// One thread, in f32; it does half as many in f64.
constexpr double cpu_rate = 2e10;

struct Candidate {
  const char* name;
  Speed speed;
  bool (*may_exist)();
};

/// A modest desktop card for CUDA, and integrated graphics for OpenGL, whose lower tiers are never the
/// faster. Copies are from pageable memory. CUDA's absence is quick to find, but Mesa would load its software
/// driver.
constexpr std::array candidates{Candidate{"cuda", {1.0, 4e12, 2e11, 8e9}, [] { return true; }},
                                Candidate{"gl:compute", {0.5, 4e11, 2e10, 4e9}, may_have_gpu}};

bool suits(const Device& gpu, const Workload& job) {
  const device::GpuBackend& backend = *device::GpuBackend::of(gpu);
  const device::ComputeLimits& limits = *backend.limits().compute;
  // Scratch and tables take about as much again as the input and the output.
  return !backend.is_software() && (limits.has_f64 || !job.is_f64) &&
         2 * job.bytes <= static_cast<double>(limits.max_buffer_bytes);
}

}  // namespace

Device fastest_device(const Workload& workload, const DeviceOptions& options) {
  Device cpu = Device::open("cpu", options);
  const double on_cpu =
      workload.operations * (workload.is_f64 ? 2 : 1) / (cpu_rate * device::CpuBackend::of(cpu)->threads());
  auto ranked = candidates;
  std::ranges::sort(ranked, {},
                    [&](const Candidate& candidate) { return candidate.speed.seconds(workload); });
  for (const Candidate& candidate : ranked) {
    if (!(candidate.speed.seconds(workload) < on_cpu) || !candidate.may_exist()) continue;
    try {
      Device gpu = Device::open(candidate.name, options);
      if (suits(gpu, workload)) return gpu;
    } catch (const Error&) {
      // It is missing, or has failed its known-answer check.
    }
  }
  return cpu;
}

}  // namespace argand
