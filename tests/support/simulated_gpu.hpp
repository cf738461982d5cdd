// A GPU with any limits, whose kernels run in the interpreter.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "device/gpu_backend.hpp"
#include "kernel/interpreter.hpp"

namespace argand::test {

class SimulatedGpu : public device::GpuBackend {
 public:
  explicit SimulatedGpu(device::Limits limits) : limits_(std::move(limits)) {}

  static Device open(const device::Limits& limits) { return wrap(std::make_shared<SimulatedGpu>(limits)); }

  [[nodiscard]] std::string description() const override { return "the interpreter"; }
  [[nodiscard]] const device::Limits& limits() const override { return limits_; }

  [[nodiscard]] std::unique_ptr<device::Buffer> allocate(device::ElementType type,
                                                         const Shape& shape) override {
    texture_grid(limits_, type, shape);
    return std::make_unique<Memory>(element_count(shape) * (device::is_complex(type) ? 2 : 1));
  }

  [[nodiscard]] std::unique_ptr<device::CompiledKernel> compile(const device::Program& /*program*/,
                                                                const device::Launch& launch) override {
    return std::make_unique<Interpreted>(
        launch.kernel, kernel::Bounds{max_integer(limits_.dialect), limits_.max_loop_trips});
  }

 private:
  /// It starts as NaN, so that reading what was never written shows.
  struct Memory final : device::Buffer {
    explicit Memory(Index size) : floats(size, NAN) {}
    void write(const void* elements) override {
      std::copy_n(static_cast<const float*>(elements), floats.size(), floats.begin());
    }
    void read(void* elements) const override {
      std::copy(floats.begin(), floats.end(), static_cast<float*>(elements));
    }

    std::vector<float> floats;
  };

  struct Interpreted final : device::CompiledKernel {
    Interpreted(kernel::Kernel of, kernel::Bounds within) : code(std::move(of)), bounds(within) {}
    void launch(std::span<const device::Buffer* const> inputs, std::span<const float> parameters,
                device::Buffer& output) const override {
      std::vector<std::span<const float>> arrays;
      for (const device::Buffer* input : inputs)
        arrays.emplace_back(dynamic_cast<const Memory&>(*input).floats);
      interpret(code, bounds, arrays, parameters, dynamic_cast<Memory&>(output).floats);
    }

    kernel::Kernel code;
    kernel::Bounds bounds;
  };

  device::Limits limits_;
};

/// The least that ES 2 allows: packed textures of 64 x 64 texels.
inline device::Limits tiny_gpu() { return {"tiny", kernel::Dialect::es100, true, 64}; }

/// A desktop GPU.
inline device::Limits large_gpu() { return {"large", kernel::Dialect::glsl130, false, 32768}; }

}  // namespace argand::test
