// Version 1.1: a host's Vulkan device. There is none here, so each function is only asked to refuse.
#include <argand/vulkan.hpp>

#include "check.hpp"

namespace vulkan = argand::vulkan;

template <class Call>
bool refuses(const Call& call) {
  return throws(argand::ErrorCode::invalid_argument, call) ||
         throws(argand::ErrorCode::device_unavailable, call);
}

int main() {
  const argand::Device cpu = argand::Device::open("cpu");
  const vulkan::HostDevice host{.instance = nullptr,
                                .physical_device = nullptr,
                                .device = nullptr,
                                .queue = nullptr,
                                .queue_family = 0,
                                .has_f64 = false,
                                .get_instance_proc_addr = nullptr};
  check(refuses([&] { vulkan::borrow_device(host); }), "a device");
  check(refuses([&] { vulkan::borrow_buffer<float>(cpu, vulkan::BufferHandle(), {4}, 256); }), "a buffer");
  check(refuses([&] {
          vulkan::borrow_image<float>(cpu, vulkan::ImageViewHandle(), 100, {4, 4});
        }),
        "an image");
  check(refuses([&] { const vulkan::Recording recording(cpu, nullptr); }), "a recording");
  check(refuses([&] { vulkan::synchronize(cpu); }), "a wait");
}
