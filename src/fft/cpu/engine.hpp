#pragma once

#include <memory>
#include <string>

#include "device/cpu/backend.hpp"
#include "fft/cpu/plan/machine_profile.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

/// One problem made ready for the CPU. The arrays have the problem's types and shapes, are not empty, and are
/// the same elements or disjoint. Threads may call it at once.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void run(Direction direction, const void* input, const Strides& input_strides, void* output,
                   const Strides& output_strides) const = 0;

  /// The same without strides, which spares a short transform most of its cost.
  void run_row_major(Direction direction, const void* input, void* output) const {
    const KernelCall(&calls)[2] = shortcut_[static_cast<int>(direction)];
    if (input != output && starts_cache_line(output)) [[likely]]
      return calls[1](input, output);
    calls[0](input, output);
  }

  /// The same for an input that is made on demand, which only large arrays of several axes take.
  [[nodiscard]] virtual bool takes_rows(Direction direction) const = 0;
  virtual void run_rows(Direction direction, const RowSource& input, void* output) const = 0;

  /// The method for each axis, one to a line.
  [[nodiscard]] virtual std::string describe() const = 0;

 protected:
  /// By direction, and by whether the output is roomy as `LineTransform::bind` means it.
  KernelCall shortcut_[2][2]{};
};

/// What an engine may use: Highway's targets, and so many threads.
struct Cores {
  std::int64_t targets;
  int threads;
};

/// The profile outlives the engine.
std::unique_ptr<Engine> make_engine(const Problem& problem, Cores cores, const ChosenProfile& chosen);

inline std::unique_ptr<Engine> make_engine(const Problem& problem, const device::CpuBackend& cpu,
                                           const ChosenProfile& chosen = machine_profile()) {
  return make_engine(problem, Cores{cpu.targets(), cpu.threads()}, chosen);
}

}  // namespace argand::fft::cpu
