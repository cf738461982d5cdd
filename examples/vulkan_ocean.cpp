// An ocean's heights in a Vulkan engine's own frames, with no window. Each frame turns the phases of a
// spectrum of waves, and records one inverse transform into a storage image, which a vertex shader could then
// sample. Here the last one is read back, and written as a picture:
//
//     vulkan_ocean heights.pgm
#include <algorithm>
#include <argand/fft.hpp>
#include <argand/vulkan.hpp>
#include <fstream>
#include <iostream>
#include <numbers>
#include <random>

#include "vulkan_host.hpp"

using Complex = std::complex<float>;

constexpr int size = 256;
constexpr int bins = size / 2 + 1;
constexpr int frames = 60;

struct Wave {
  Complex amplitude;
  /// In radians a second.
  float speed;
};

/// The Phillips spectrum of a wind of 9 m/s, over a square of 120 m.
std::vector<Wave> random_waves() {
  constexpr float gravity = 9.81F;
  constexpr float longest = 9 * 9 / gravity;
  const auto frequency = [](int i) {
    return 2 * std::numbers::pi_v<float> / 120 * static_cast<float>(i <= size / 2 ? i : i - size);
  };
  std::mt19937 generator(1);
  std::normal_distribution<float> normal;
  std::vector<Wave> waves;
  for (int i = 0; i < size * bins; ++i) {
    const Complex k(frequency(i % bins), frequency(i / bins));
    const float k2 = std::max(std::norm(k), 1e-6F);
    const float along = (k * std::polar(1.0F, -0.5F)).real();
    const float power = std::exp(-1 / (k2 * longest * longest) - 0.03F * k2) * along * along / (k2 * k2 * k2);
    waves.push_back({0.0024F * std::sqrt(power) * Complex{normal(generator), normal(generator)},
                     std::sqrt(gravity * std::abs(k))});
  }
  return waves;
}

void write_picture(const char* path, const float* heights) {
  const auto [lowest, highest] = std::minmax_element(heights, heights + size * size);
  std::ofstream file(path, std::ios::binary);
  file << "P5 " << size << " " << size << " 255\n";
  for (int i = 0; i < size * size; ++i)
    file.put(static_cast<char>(std::lround(255 * (heights[i] - *lowest) / (*highest - *lowest))));
  if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
  std::cout << path << ": waves from " << *lowest << " to " << *highest << " m\n";
}

void simulate(const char* path) {
  VulkanHost host;
  const argand::Device gpu =
      argand::vulkan::borrow_device({host.instance, host.gpu, host.device, host.queue, host.family});
  const argand::fft::Plan<float> plan(
      gpu, {.shape = {size, size}, .kind = argand::fft::Kind::real, .norm = argand::fft::Norm::forward});
  const VulkanHost::Image image = host.image(VK_FORMAT_R32_SFLOAT, size, size);
  argand::Array<float> heights =
      argand::vulkan::borrow_image<float>(gpu, image.view, VK_FORMAT_R32_SFLOAT, {size, size});
  const VulkanHost::Buffer picture = host.buffer(sizeof(float) * size * size);

  // Two frames are in flight, each with a spectrum of its own.
  struct InFlight {
    VulkanHost::Frame frame;
    Complex* mapped;
    argand::Array<Complex> spectrum;
  };
  std::vector<InFlight> slots;
  while (slots.size() < 2) {
    const VulkanHost::Buffer buffer = host.buffer(sizeof(Complex) * size * bins);
    slots.push_back({host.frame(), static_cast<Complex*>(buffer.data),
                     argand::vulkan::borrow_buffer<Complex>(gpu, buffer.handle, plan.spectrum_shape())});
  }

  const std::vector<Wave> waves = random_waves();
  for (int number = 0; number < frames; ++number) {
    const InFlight& slot = slots[number % 2];
    host.wait(slot.frame);
    const float seconds = static_cast<float>(number) / 60;
    std::ranges::transform(waves, slot.mapped, [&](const Wave& wave) {
      return wave.amplitude * std::polar(1.0F, -wave.speed * seconds);
    });
    host.submit(slot.frame, [&] {
      const argand::vulkan::Recording recording(gpu, slot.frame.commands);
      plan.inverse(slot.spectrum, heights);
      if (number + 1 == frames) VulkanHost::read_back(slot.frame, image, picture);
    });
  }
  for (const InFlight& slot : slots) host.wait(slot.frame);
  write_picture(path, static_cast<const float*>(picture.data));
}

int main(int argc, char** argv) {
  try {
    simulate(argc > 1 ? argv[1] : "heights.pgm");
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
