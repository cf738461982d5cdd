#include "device/cuda/driver.hpp"

#include <atomic>
#include <cstdlib>

#include "base/error.hpp"

namespace argand::device::cuda {
namespace {

std::atomic<bool> is_exiting = false;

}  // namespace

std::string Version::text() const { return fmt::format("{}.{}", major_part(), number % 1000 / 10); }

const Driver& Driver::get() {
  static const Driver* const driver = new Driver;  // Never destroyed, since a static array may outlive it.
  driver->check_usable();
  return *driver;
}

Driver::Driver() {
  Init(0);
  // The driver has registered its own end by now, so this comes before it. Older statics are destroyed later.
  std::atexit([] { is_exiting = true; });
}

void Driver::check_usable() const {
  fork_guard_.check("CUDA");
  if (is_exiting)
    fail(ErrorCode::device_unavailable, "the process is exiting, and the CUDA driver shuts down");
}

Version Driver::version() const {
  Version version;
  DriverGetVersion(&version.number);
  return version;
}

void Driver::fail_with(const char* name, Status status) const {
  const char* label = nullptr;
  const char* meaning = nullptr;
  const bool is_known =
      GetErrorName.attempt(status, &label) == 0 && GetErrorString.attempt(status, &meaning) == 0;
  fail(status == status_out_of_memory ? ErrorCode::out_of_memory : ErrorCode::device_failure,
       "the CUDA driver failed in {}: {}", name,
       is_known ? fmt::format("{} ({})", meaning, label) : fmt::format("status {}", status));
}

}  // namespace argand::device::cuda
