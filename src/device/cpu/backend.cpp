#include "device/cpu/backend.hpp"

#include <hwy/targets.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/os/machine.hpp"
#include "base/thread_pool.hpp"

namespace argand::device {
namespace {

class HostBuffer final : public Buffer {
 public:
  explicit HostBuffer(Index bytes) : bytes_(bytes) {}

  void write(const void* elements) override {
    std::copy_n(static_cast<const std::byte*>(elements), bytes_.size(), bytes_.data());
  }
  void read(void* elements) const override {
    std::copy_n(bytes_.data(), bytes_.size(), static_cast<std::byte*>(elements));
  }
  void* host_data() override { return bytes_.data(); }

 private:
  AlignedArray<std::byte> bytes_;
};

std::string instruction_set(std::int64_t targets) {
  const std::int64_t usable = targets & HWY_TARGETS;
  const std::int64_t best = usable & -usable;
  return best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best);
}

}  // namespace

CpuBackend::CpuBackend(const DeviceOptions& options)
    : threads_(options.threads == 0 ? available_processors() : std::min(options.threads, max_threads)),
      targets_(HWY_SUPPORTED_TARGETS) {
  if (options.threads < 0) {
    fail(ErrorCode::invalid_argument, "{} is not a number of threads; 0 means all processors",
         options.threads);
  }
}

std::string CpuBackend::description() const {
  return fmt::format("{}, {}, {} thread{}", os::processor_name(), instruction_set(targets_), threads_,
                     threads_ == 1 ? "" : "s");
}

bool CpuBackend::shares_memory_with(const Backend& other) const {
  return dynamic_cast<const CpuBackend*>(&other) != nullptr;
}

std::unique_ptr<Buffer> CpuBackend::allocate(ElementType type, const Shape& shape) {
  return std::make_unique<HostBuffer>(element_count(shape) * static_cast<Index>(element_bytes(type)));
}

}  // namespace argand::device
