#pragma once

#include <initializer_list>
#include <mutex>
#include <vector>

#include "device/borrowing.hpp"
#include "device/queueing.hpp"

namespace argand::device {

/// Memory for a slot. Back ends know only the storage types of `Array`s, so any other lies in whole words.
std::unique_ptr<Buffer> allocate(Backend& backend, const Slot& slot);

/// The `Workspace` that a run of the program needs.
std::size_t scratch_bytes(const Program& program);

/// A program on a device: its kernels compiled, its tables uploaded and its scratch allocated. Where queues
/// may bring a workspace, the scratch is allocated by the first run that has none.
class Executable {
 public:
  Executable(GpuBackend& backend, const Program& program);
  ~Executable();

  /// Queues every launch. The buffers are such as `allocate` gives for the argument slots, and the numbers
  /// follow `Program::parameters`. Calls from several threads take turns, since they share the scratch.
  void run(std::initializer_list<Buffer*> arguments, std::span<const double> parameters = {}) const {
    run_on(backend_, arguments, parameters);
  }
  /// The same on any back end that shares memory with its own.
  void run_on(GpuBackend& queue, std::initializer_list<Buffer*> arguments,
              std::span<const double> parameters) const;

 private:
  struct Step {
    std::unique_ptr<CompiledKernel> kernel;
    std::vector<int> inputs;
    std::vector<int> outputs;
    bool is_per_element;
    /// For each parameter of the kernel, its place among those of the program.
    std::vector<std::size_t> parameters{};
  };

  struct Argument {
    std::size_t slot;
    /// True if a launch reads it before any has written it.
    bool is_read = false;
    bool is_written = false;
  };

  class Scratch;

  void launch(const GpuBackend& queue, const Step& step, std::span<const double> parameters) const;
  void launch_in_queue(QueueBackend& queue, const std::function<void()>& launches) const;

  GpuBackend& backend_;
  /// Null if the launches need no context.
  ContextBackend* context_;
  /// One for each slot; null for the arguments, and for the scratch of a `QueueBackend`.
  std::vector<std::unique_ptr<Buffer>> buffers_;
  /// Null for other back ends.
  std::unique_ptr<Scratch> scratch_;
  std::vector<Step> steps_;
  std::vector<Argument> arguments_;
  std::size_t parameter_count_;
  mutable std::mutex turn_;
  /// Kept from run to run, so that a run allocates nothing.
  mutable std::vector<Buffer*> slots_;
  mutable std::vector<const Buffer*> inputs_;
  mutable std::vector<Buffer*> outputs_;
  mutable std::vector<double> values_;
};

}  // namespace argand::device
