// To add a GPU interface, give it a folder, a row here, and a line in this folder's CMakeLists.txt.
#include "device/cpu/entry_points.hpp"
#include "device/cuda/entry_points.hpp"
#include "device/drivers.hpp"
#include "device/gl/entry_points.hpp"
#include "device/vulkan/entry_points.hpp"

namespace argand::device {

// No estimate was measured on a GPU. They lean towards the CPU, which never loses by much.
std::span<const DriverRow> drivers() {
  // Never destroyed, since the destructor of a static object may still open a device.
  static const auto* const rows = new std::vector<DriverRow>{
      {.name = "cpu", .code = cpu::entry_points()},
      {.name = "cuda",
       .code = cuda::entry_points(),
       .option = "ARGAND_WITH_CUDA",
       .is_numbered = true,
       // A modest desktop card.
       .estimate =
           Estimate{
               .device = "cuda", .start_seconds = 1, .f32_rate = 4e12, .f64_rate = 2e11, .copy_rate = 8e9}},
      {.name = "vulkan",
       .code = vulkan::entry_points(),
       .option = "ARGAND_WITH_VULKAN",
       .is_numbered = true,
       // Integrated graphics.
       .estimate = Estimate{.device = "vulkan",
                            .start_seconds = 0.5,
                            .f32_rate = 4e11,
                            .f64_rate = 2e10,
                            .copy_rate = 4e9,
                            .has_software_devices = true}},
      {.name = "gl",
       .code = gl::entry_points(),
       .option = "ARGAND_WITH_OPENGL",
       .tiers = {"gl:compute", "gl:float", "gl:rgba8"},
       // Integrated graphics. The lower tiers are never the faster.
       .estimate = Estimate{.device = "gl:compute",
                            .start_seconds = 0.5,
                            .f32_rate = 4e11,
                            .f64_rate = 2e10,
                            .copy_rate = 4e9,
                            .has_software_devices = true}},
  };
  return *rows;
}

}  // namespace argand::device
