#include "device/cpu/entry_points.hpp"

#include "device/cpu/backend.hpp"

namespace argand::device::cpu {

const EntryPoints* entry_points() {
  static constexpr EntryPoints code{
      .open = [](const Choice& /*choice*/, const DeviceOptions& options) -> std::shared_ptr<Backend> {
        return std::make_shared<CpuBackend>(options);
      }};
  return &code;
}

}  // namespace argand::device::cpu
