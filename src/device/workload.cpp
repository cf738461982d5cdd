// How `auto` chooses, from the estimates in the table of drivers.
#include "argand/detail/workload.hpp"

#include <map>

#include "argand/error.hpp"
#include "base/os/machine.hpp"
#include "device/cpu/backend.hpp"
#include "device/drivers.hpp"
#include "device/gpu_backend.hpp"

namespace argand {
namespace {

/// Operations in a second on one thread, in f32; it does half as many in f64.
constexpr double cpu_rate = 2e10;

double seconds_for(const Workload& job, const device::Estimate& gpu) {
  return gpu.start_seconds + job.operations / (job.is_f64 ? gpu.f64_rate : gpu.f32_rate) +
         job.bytes / gpu.copy_rate;
}

bool suits(const Device& gpu, const Workload& job) {
  const device::GpuBackend& backend = *device::GpuBackend::of(gpu);
  const device::ComputeLimits& limits = *backend.limits().compute;
  // Scratch and tables take about as much again as the input and the output.
  return !backend.is_software() && (limits.has_f64 || !job.is_f64) &&
         2 * job.bytes <= static_cast<double>(backend.free_bytes());
}

}  // namespace

Device fastest_device(const Workload& workload, const DeviceOptions& options) {
  Device cpu = Device::open("cpu", options);
  const double on_cpu =
      workload.operations * (workload.is_f64 ? 2 : 1) / (cpu_rate * device::CpuBackend::of(cpu)->threads());
  std::multimap<double, std::string_view> faster;
  for (const device::DriverRow& driver : device::drivers()) {
    if (!driver.estimate) continue;
    const double seconds = seconds_for(workload, *driver.estimate);
    if (seconds < on_cpu && (!driver.estimate->has_software_devices || os::may_have_gpu()))
      faster.emplace(seconds, driver.estimate->device);
  }
  for (const auto& [seconds, name] : faster) {
    try {
      Device gpu = Device::open(name, options);
      if (suits(gpu, workload)) return gpu;
    } catch (const Error&) {
      // It is missing, has failed its known-answer check, or was started before a fork.
    }
  }
  return cpu;
}

}  // namespace argand
