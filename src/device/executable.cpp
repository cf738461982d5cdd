#include "device/executable.hpp"

#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "kernel/rewrite.hpp"

namespace argand::device {
namespace {

std::unique_ptr<CompiledKernel> compile(GpuBackend& backend, const Program& program, const Launch& launch) {
  const Limits& limits = backend.limits();
  if (limits.compute && !launch.kernel.is_compute()) {
    return compile(backend, program, {kernel::as_compute(launch.kernel), launch.inputs, launch.outputs});
  }
  if (launch.kernel.is_compute()) check_kernel(limits, launch.kernel);
  return backend.compile(program, launch);
}

/// As a GPU's allocations are aligned, so that a part of a workspace is as quick as one.
constexpr Index slot_alignment = 256;

Index padded_bytes(const Slot& slot) { return round_up(slot.binding().bytes(), slot_alignment); }

}  // namespace

/// A part of a workspace, which only kernels touch.
class WorkspacePart final : public Buffer {
 public:
  explicit WorkspacePart(Index offset) : offset_(offset) {}

  void move_to(std::byte* workspace) { data_ = workspace + offset_; }

  void write(const void* /*elements*/) override { refuse(); }
  void read(void* /*elements*/) const override { refuse(); }
  [[nodiscard]] void* device_data() const override { return data_; }

 private:
  [[noreturn]] static void refuse() { fail(ErrorCode::invalid_argument, "scratch cannot be copied"); }

  Index offset_;
  std::byte* data_ = nullptr;
};

/// The scratch slots, in the caller's workspace or else in memory that the queues take turns with.
class Executable::Scratch {
 public:
  Buffer* add(const Slot& slot) {
    Buffer& part = parts_.emplace_back(bytes_);
    bytes_ += padded_bytes(slot);
    return &part;
  }

  void lend_to(QueueBackend& queue, GpuBackend& owner, bool is_recording) {
    if (bytes_ == 0) return;
    Workspace memory = queue.workspace();
    if (memory.data == nullptr) {
      if (!own_) own_ = owner.allocate(ElementType::f32, {bytes_ / kernel::f32_storage.bytes});
      memory = {static_cast<std::byte*>(own_->device_data()), static_cast<std::size_t>(bytes_)};
      // A graph runs when its owner says, so it cannot take a turn.
      if (!is_recording) take_turn(queue);
    } else if (memory.bytes < static_cast<std::size_t>(bytes_)) {
      fail(ErrorCode::invalid_argument, "the scratch has {} bytes, but the plan needs {}", memory.bytes,
           bytes_);
    }
    for (WorkspacePart& part : parts_) part.move_to(memory.data);
  }

 private:
  void take_turn(QueueBackend& queue) {
    if (last_user_ != 0 && last_user_ != queue.queue_number()) queue.follow(last_user_);
    last_user_ = queue.queue_number();
  }

  std::deque<WorkspacePart> parts_;
  Index bytes_ = 0;
  std::unique_ptr<Buffer> own_;
  std::uintptr_t last_user_ = 0;
};

std::size_t scratch_bytes(const Program& program) {
  std::size_t bytes = 0;
  for (const Slot& slot : program.slots) bytes += slot.role == Slot::Role::scratch ? padded_bytes(slot) : 0;
  return bytes;
}

std::unique_ptr<Buffer> allocate(Backend& backend, const Slot& slot) {
  if (slot.storage == &storage_of(slot.type)) return backend.allocate(slot.type, slot.shape);
  return backend.allocate(ElementType::f32, {slot.binding().bytes() / kernel::f32_storage.bytes});
}

Executable::Executable(GpuBackend& backend, const Program& program)
    : backend_(backend),
      context_(dynamic_cast<ContextBackend*>(&backend)),
      parameter_count_(program.parameters.size()) {
  if (dynamic_cast<QueueBackend*>(&backend) != nullptr) scratch_ = std::make_unique<Scratch>();
  for (const Slot& slot : program.slots) {
    const bool is_argument = slot.role == Slot::Role::argument;
    const bool is_lent = slot.role == Slot::Role::scratch && scratch_;
    if (is_argument) arguments_.push_back({buffers_.size()});
    buffers_.push_back(is_argument || is_lent ? nullptr : allocate(backend, slot));
    if (slot.role == Slot::Role::table) buffers_.back()->write(slot.contents.data());
    slots_.push_back(is_lent ? scratch_->add(slot) : buffers_.back().get());
  }
  for (const Launch& launch : program.launches) {
    for (Argument& argument : arguments_) {
      const auto slot = static_cast<int>(argument.slot);
      argument.is_read |= !argument.is_written && std::ranges::count(launch.inputs, slot) > 0;
      argument.is_written |= std::ranges::count(launch.outputs, slot) > 0;
    }
    Step& step = steps_.emplace_back(
        Step{compile(backend, program, launch), launch.inputs, launch.outputs, !launch.kernel.is_compute()});
    for (const auto& [name, type] : launch.kernel.parameters) {
      const auto found = std::find(program.parameters.begin(), program.parameters.end(), name);
      if (found == program.parameters.end()) {
        fail(ErrorCode::invalid_argument, "the kernel '{}' uses the parameter '{}', which its program lacks",
             launch.kernel.name, name);
      }
      step.parameters.push_back(found - program.parameters.begin());
    }
  }
}

Executable::~Executable() = default;

void Executable::run_on(GpuBackend& queue, std::initializer_list<Buffer*> arguments,
                        std::span<const double> parameters) const {
  if (arguments.size() != arguments_.size() || parameters.size() != parameter_count_) {
    fail(ErrorCode::invalid_argument, "the program takes {} arrays and {} numbers, not {} and {}",
         arguments_.size(), parameter_count_, arguments.size(), parameters.size());
  }
  const auto launches = [&] {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      Buffer* given = arguments.begin()[i];
      auto* borrowed = dynamic_cast<BorrowableBuffer*>(given);
      slots_[arguments_[i].slot] = borrowed != nullptr ? &borrowed->acquire(arguments_[i].is_read) : given;
    }
    for (const Step& step : steps_) launch(queue, step, parameters);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      auto* borrowed = dynamic_cast<BorrowableBuffer*>(arguments.begin()[i]);
      if (borrowed != nullptr && arguments_[i].is_written) borrowed->publish();
    }
  };
  const std::scoped_lock lock(turn_);
  if (scratch_) return launch_in_queue(static_cast<QueueBackend&>(queue), std::cref(launches));
  if (context_ != nullptr) return context_->enclose(std::cref(launches));
  launches();
}

void Executable::launch_in_queue(QueueBackend& queue, const std::function<void()>& launches) const {
  const bool is_recording = queue.is_recording();
  scratch_->lend_to(queue, backend_, is_recording);
  try {
    launches();
  } catch (const Error&) {
    if (!is_recording) queue.mark_work();  // Some may have been queued.
    throw;
  }
  if (!is_recording) queue.mark_work();
}

void Executable::launch(const GpuBackend& queue, const Step& step, std::span<const double> parameters) const {
  inputs_.clear();
  outputs_.clear();
  values_.clear();
  for (const int slot : step.inputs) inputs_.push_back(slots_[slot]);
  for (const int slot : step.outputs) outputs_.push_back(slots_[slot]);
  if (step.is_per_element && std::ranges::count(inputs_, outputs_[0]) > 0) {
    fail(ErrorCode::invalid_argument, "a launch would write an array that it reads");
  }
  for (const std::size_t place : step.parameters) values_.push_back(parameters[place]);
  step.kernel->launch(queue, inputs_, outputs_, values_);
}

}  // namespace argand::device
