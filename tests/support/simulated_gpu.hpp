// A GPU with any limits, whose kernels run in the interpreter.
#pragma once

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "device/gpu_backend.hpp"
#include "verify/interpreter/interpreter.hpp"

namespace argand::test {

class SimulatedGpu : public device::GpuBackend {
 public:
  explicit SimulatedGpu(device::Limits limits) : limits_(std::move(limits)) {}

  static Device open(const device::Limits& limits) { return wrap(std::make_shared<SimulatedGpu>(limits)); }

  [[nodiscard]] std::string description() const override { return "the interpreter"; }
  [[nodiscard]] const device::Limits& limits() const override { return limits_; }

  [[nodiscard]] std::unique_ptr<device::Buffer> allocate(device::ElementType type,
                                                         const Shape& shape) override {
    check_array(limits_, type, shape);
    return std::make_unique<Memory>(element_count(shape) * device::element_bytes(type));
  }

  [[nodiscard]] device::KernelSource source_of(const device::Program& /*program*/,
                                               const device::Launch& launch) const override {
    return {launch.kernel.name, "txt"};
  }

  [[nodiscard]] std::unique_ptr<device::CompiledKernel> compile(const device::Program& /*program*/,
                                                                const device::Launch& launch) override {
    for (const Index offset : launch.offsets) {
      if (offset % limits_.compute->offset_alignment != 0) {
        fail(ErrorCode::device_failure, "'{}' binds an array at byte {}", launch.kernel.name, offset);
      }
    }
    return std::make_unique<Interpreted>(*this, launch);
  }

  /// That of the first group of each launch so far.
  std::vector<verify::Traffic> traffic;

 private:
  /// It starts as NaN, so that reading what was never written shows.
  struct Memory final : device::Buffer {
    explicit Memory(std::size_t used) : size(used), bytes((used + 3) / 4 * 4, std::byte{0xFF}) {}
    void write(const void* elements) override {
      std::copy_n(static_cast<const std::byte*>(elements), size, bytes.begin());
    }
    void read(void* elements) const override {
      std::copy_n(bytes.begin(), size, static_cast<std::byte*>(elements));
    }

    std::size_t size;
    /// In whole words, as they are bound.
    std::vector<std::byte> bytes;
  };

  struct Interpreted final : device::CompiledKernel {
    Interpreted(SimulatedGpu& on, device::Launch of) : gpu(on), step(std::move(of)) {}

    void launch(const device::GpuBackend& /*queue*/, std::span<const device::Buffer* const> inputs,
                std::span<device::Buffer* const> outputs, std::span<const double> parameters) const override {
      std::vector<std::span<const std::byte>> sources;
      std::vector<std::span<std::byte>> targets;
      std::size_t binding = 0;
      for (const device::Buffer* input : inputs)
        sources.push_back(
            std::span(dynamic_cast<const Memory&>(*input).bytes).subspan(step.offset(binding++)));
      for (device::Buffer* output : outputs)
        targets.push_back(std::span(dynamic_cast<Memory&>(*output).bytes).subspan(step.offset(binding++)));
      const device::Limits& most = gpu.limits_;
      const verify::Bounds bounds{most.compute ? most.compute->max_integer : max_integer(most.dialect),
                                  most.max_loop_trips};
      gpu.traffic.push_back(interpret(step.kernel, bounds, sources, targets, parameters));
    }

    SimulatedGpu& gpu;
    device::Launch step;
  };

  device::Limits limits_;
};

/// The least that ES 2 allows: packed textures of 64 x 64 texels.
inline device::Limits tiny_gpu() { return {"tiny", kernel::Dialect::es100, true, 64}; }

/// A desktop GPU without compute shaders.
inline device::Limits large_gpu() { return {"large", kernel::Dialect::glsl130, false, 32768}; }

}  // namespace argand::test
