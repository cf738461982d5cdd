// The public face of all engines: it checks the operands, and hands them to the engine of the device.
#include <cstdint>

#include "argand/fft.hpp"
#include "base/error.hpp"
#include "device/cpu/backend.hpp"
#include "device/limits.hpp"
#include "fft/cpu/engine.hpp"
#include "fft/gpu/engine.hpp"
#include "fft/operands.hpp"

namespace argand::fft {
namespace detail {

using argand::detail::element_type_of;
using argand::detail::Place;

class PlanState {
 public:
  PlanState(const Device& device, const Problem& problem)
      : device_(device),
        problem_(problem),
        signal_(problem.shape, problem.signal_type()),
        spectrum_(problem.spectrum_shape, problem.spectrum_type()) {
    if (signal_.count() == 0) return;
    if (const device::CpuBackend* cpu = device::CpuBackend::of(device)) {
      cpu_ = cpu::make_engine(problem, *cpu);
      quick_counts_[sides_of(device::is_complex(signal_.type()), device::is_complex(spectrum_.type()))] =
          signal_.count();
    } else {
      gpu_ = std::make_unique<GpuEngine>(device, FusedProblem(problem, Direction::forward), true);
    }
  }

  /// Plain ranges for the CPU take only a few instructions here, which matters beside a short line.
  template <Direction Way, class In, class Out>
  void run(const Operand<const In>& input, const Operand<Out>& output) const {
    constexpr bool is_forward = Way == Direction::forward;
    constexpr int sides =
        is_forward ? sides_of(is_complex<In>, is_complex<Out>) : sides_of(is_complex<Out>, is_complex<In>);
    const Place& from = argand::detail::Access::place(input);
    const Place& to = argand::detail::Access::place(output);
    if (static_cast<Index>((is_forward ? from : to).count) != quick_counts_[sides] ||
        static_cast<Index>((is_forward ? to : from).count) != spectrum_.count() ||
        !are_usable<In, Out>(from.data, from.count, to.data, to.count)) [[unlikely]] {
      return run_views<Way, In, Out>(from, to);
    }
    cpu_->run_row_major(Way, from.data, const_cast<void*>(to.data));
  }

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] std::size_t scratch_bytes() const { return gpu_ ? gpu_->scratch_bytes() : 0; }

  [[nodiscard]] std::string describe() const {
    const std::string steps = cpu_ ? cpu_->describe() : gpu_ ? gpu_->describe() : "nothing to do";
    return fmt::format("{}, on {}\n{}", problem_.describe(), device_.name(), steps);
  }

 private:
  template <class T>
  static constexpr bool is_complex = !std::is_floating_point_v<T>;

  static constexpr int sides_of(bool complex_signal, bool complex_spectrum) {
    return int{complex_signal} + int{complex_spectrum};
  }

  /// Whether two contiguous arrays exist, and are disjoint or the same.
  template <class In, class Out>
  static bool are_usable(const void* input, std::size_t inputs, const void* output, std::size_t outputs) {
    const auto first = reinterpret_cast<std::uintptr_t>(input);
    const auto second = reinterpret_cast<std::uintptr_t>(output);
    if (first == 0 || second == 0) return false;
    // A difference that would be negative wraps round to a huge one.
    return (second - first >= inputs * sizeof(In) && first - second >= outputs * sizeof(Out)) ||
           (first == second && std::is_same_v<In, Out>);
  }

  template <Direction Way, class In, class Out>
  [[gnu::noinline]] void run_views(const Place& from, const Place& to) const {
    const OperandRule& reads = Way == Direction::forward ? signal_ : spectrum_;
    const OperandRule& writes = Way == Direction::forward ? spectrum_ : signal_;
    if (reads.type() != element_type_of<In>() || writes.type() != element_type_of<Out>()) refuse_types(Way);
    if (cpu_ && reads.is_met_plainly(from) && writes.is_met_plainly(to) &&
        are_usable<In, Out>(from.data, reads.count(), to.data, writes.count())) {
      return cpu_->run_row_major(Way, from.data, const_cast<void*>(to.data));
    }
    check_and_run(Way, from, reads, to, writes);
  }

  [[noreturn, gnu::noinline]] void refuse_types(Direction direction) const {
    const char* signal = device::is_complex(signal_.type()) ? "complex" : "real";
    const char* spectrum = device::is_complex(spectrum_.type()) ? "complex" : "real";
    const bool forward = direction == Direction::forward;
    fail(ErrorCode::invalid_argument, "the {} transform of a {} plan reads {} numbers and writes {} ones",
         forward ? "forward" : "inverse", name_of(problem_.kind), forward ? signal : spectrum,
         forward ? spectrum : signal);
  }

  [[gnu::noinline]] void check_and_run(Direction direction, const Place& from, const OperandRule& reads,
                                       const Place& to, const OperandRule& writes) const {
    const CheckedOperand input(from, reads, device_, "input");
    const CheckedOperand output(to, writes, device_, "output");
    check_writable(output);
    check_same_or_disjoint(input, output);
    if (cpu_) cpu_->run(direction, input.host_data, *input.strides, output.host_data, *output.strides);
    if (gpu_) gpu_->run(direction, input, output);
  }

  /// By `sides_of`: the signal's count if the CPU takes such operands, and else no count at all.
  Index quick_counts_[3]{-1, -1, -1};
  Device device_;
  Problem problem_;
  OperandRule signal_;
  OperandRule spectrum_;
  // One of the two, or none if the batch is empty.
  std::unique_ptr<cpu::Engine> cpu_;
  std::unique_ptr<GpuEngine> gpu_;
};

}  // namespace detail

template <class Real>
Plan<Real>::Plan(const Device& device, const PlanOptions& options)
    : state_(std::make_shared<detail::PlanState>(device, Problem(options, precision_of<Real>))) {}

template <class Real>
void Plan<Real>::forward(const Operand<const Complex>& signal, const Operand<Complex>& spectrum) const {
  state_->run<Direction::forward>(signal, spectrum);
}

template <class Real>
void Plan<Real>::inverse(const Operand<const Complex>& spectrum, const Operand<Complex>& signal) const {
  state_->run<Direction::inverse>(spectrum, signal);
}

template <class Real>
void Plan<Real>::forward(const Operand<const Real>& signal, const Operand<Complex>& spectrum) const {
  state_->run<Direction::forward>(signal, spectrum);
}

template <class Real>
void Plan<Real>::inverse(const Operand<const Complex>& spectrum, const Operand<Real>& signal) const {
  state_->run<Direction::inverse>(spectrum, signal);
}

template <class Real>
void Plan<Real>::forward(const Operand<const Real>& signal, const Operand<Real>& spectrum) const {
  state_->run<Direction::forward>(signal, spectrum);
}

template <class Real>
void Plan<Real>::inverse(const Operand<const Real>& spectrum, const Operand<Real>& signal) const {
  state_->run<Direction::inverse>(spectrum, signal);
}

template <class Real>
const Shape& Plan<Real>::shape() const noexcept {
  return state_->problem().shape;
}

template <class Real>
const Shape& Plan<Real>::spectrum_shape() const noexcept {
  return state_->problem().spectrum_shape;
}

template <class Real>
std::size_t Plan<Real>::scratch_bytes() const {
  return state_->scratch_bytes();
}

template <class Real>
std::string Plan<Real>::describe() const {
  return state_->describe();
}

template class Plan<float>;
template class Plan<double>;

}  // namespace argand::fft
