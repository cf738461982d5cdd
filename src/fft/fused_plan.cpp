#include "base/error.hpp"
#include "fft/cpu/fused/engine.hpp"
#include "fft/gpu/engine.hpp"

namespace argand::fft::detail {

class FusedState {
 public:
  FusedState(const Device& device, const FusedProblem& problem)
      : input(problem.loading.input_shape, problem.loading.type),
        output(problem.output_shape(), problem.storing.type),
        device_(device),
        title_(problem.describe()),
        direction_(problem.direction) {
    if (output.count() == 0) return;
    if (const device::CpuBackend* cpu = device::CpuBackend::of(device)) {
      cpu_ = std::make_unique<cpu::FusedEngine>(problem, *cpu);
    } else {
      gpu_ = std::make_unique<GpuEngine>(device, problem);
    }
  }

  void run(const argand::detail::Place& from, const argand::detail::Place& to) const {
    const CheckedOperand reads(from, input, device_, "input");
    const CheckedOperand writes(to, output, device_, "output");
    check_writable(writes);
    check_disjoint(reads, writes);
    if (cpu_) cpu_->run(reads.host_data, *reads.strides, writes.host_data, *writes.strides);
    if (gpu_) gpu_->run(direction_, reads, writes);
  }

  [[nodiscard]] std::size_t scratch_bytes() const { return gpu_ ? gpu_->scratch_bytes() : 0; }

  [[nodiscard]] std::string describe() const {
    const std::string steps = cpu_ ? cpu_->describe() : gpu_ ? gpu_->describe() : "nothing to do";
    return fmt::format("{}, on {}\n{}", title_, device_.name(), steps);
  }

  const OperandRule input;
  const OperandRule output;

 private:
  Device device_;
  std::string title_;
  Direction direction_;
  // One of the two, or none if the batch is empty.
  std::unique_ptr<cpu::FusedEngine> cpu_;
  std::unique_ptr<GpuEngine> gpu_;
};

AnyFusedPlan::AnyFusedPlan(const Device& device, const FusedOptions& options, device::ElementType input,
                           device::ElementType output)
    : AnyFusedPlan(device, FusedProblem(options, input, output)) {}

AnyFusedPlan::AnyFusedPlan(const Device& device, const FusedProblem& problem)
    : state_(std::make_shared<FusedState>(device, problem)) {}

void AnyFusedPlan::run(const argand::detail::Place& input, const argand::detail::Place& output) const {
  state_->run(input, output);
}

const Shape& AnyFusedPlan::input_shape() const noexcept { return state_->input.shape(); }
const Shape& AnyFusedPlan::output_shape() const noexcept { return state_->output.shape(); }
std::size_t AnyFusedPlan::scratch_bytes() const { return state_->scratch_bytes(); }
std::string AnyFusedPlan::describe() const { return state_->describe(); }

}  // namespace argand::fft::detail
