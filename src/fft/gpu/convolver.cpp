#include "fft/convolver.hpp"

#include <algorithm>

#include "base/layout.hpp"
#include "device/executable.hpp"
#include "fft/gpu/plan.hpp"
#include "fft/gpu/staging.hpp"

namespace argand::fft {
namespace {

/// A kernel that wraps round the period more often than this would make too long a shader.
constexpr Index max_wraps = 16;

class GpuConvolver final : public Convolver {
 public:
  GpuConvolver(const ConvolutionProblem& problem, const Device& device, const ConvolutionProgram& planned)
      : problem_(problem),
        device_(device),
        backend_(*device::GpuBackend::of(device)),
        layout_(planned.layout),
        response_(*std::ranges::find(planned.program.slots, response_table, &device::Slot::name)),
        description_(planned.program.describe()),
        scratch_bytes_(device::scratch_bytes(planned.program)),
        convolve_(backend_, planned.program) {}

  [[nodiscard]] std::unique_ptr<device::Buffer> allocate_response() const override {
    return allocate(backend_, response_);
  }

  void compute_response(const CheckedOperand& kernel, device::Buffer& response) const override {
    const auto wraps_often = [&](Index axis) {
      return problem_.kernel_shape[axis] > max_wraps * layout_.period[axis];
    };
    if (kernel.buffer == nullptr || std::ranges::any_of(problem_.axes, wraps_often)) {
      const algebra::Values bins = response_of(problem_, layout_, taps_of(kernel));
      return response.write(device::Slot::table("", bins, *response_.storage).contents.data());
    }
    responder().run_on(*device::GpuBackend::of(*kernel.array_device), {kernel.buffer, &response}, {});
  }

  void run(const CheckedOperand& signal, const CheckedOperand& result,
           device::Buffer& response) const override {
    const Staging staging(device_, signal, result);
    convolve_.run_on(staging.queue(), {staging.input(), staging.output(), &response}, {});
    staging.deliver();
  }

  [[nodiscard]] std::size_t scratch_bytes() const override {
    const std::scoped_lock lock(turn_);
    if (!responder_bytes_) responder_bytes_ = device::scratch_bytes(responder_program());
    return std::max(scratch_bytes_, *responder_bytes_);
  }

  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  [[nodiscard]] device::Program responder_program() const {
    return gpu_program(response_recipe(problem_, layout_, backend_.limits()), backend_.limits());
  }

  [[nodiscard]] const device::Executable& responder() const {
    const std::scoped_lock lock(turn_);
    if (!responder_) responder_.emplace(backend_, responder_program());
    return *responder_;
  }

  static algebra::Values taps_of(const CheckedOperand& kernel) {
    const OperandRule& rule = kernel.rule;
    const std::size_t element_bytes = device::element_bytes(rule.type());
    std::vector<std::byte> bytes(rule.bytes());
    if (kernel.buffer != nullptr) {
      kernel.buffer->read(bytes.data());
    } else {
      copy_strided(rule.shape(), element_bytes, kernel.host_data, *kernel.strides, bytes.data(),
                   rule.row_major());
    }
    const kernel::StorageType& storage = device::storage_of(rule.type());
    algebra::Values taps;
    for (std::size_t at = 0; at < bytes.size(); at += element_bytes)
      taps.emplace_back(storage.read(&bytes[at]),
                        device::is_complex(rule.type()) ? storage.read(&bytes[at + storage.bytes]) : 0);
    return taps;
  }

  ConvolutionProblem problem_;
  Device device_;
  device::GpuBackend& backend_;
  ResponseLayout layout_;
  device::Slot response_;
  std::string description_;
  std::size_t scratch_bytes_;
  device::Executable convolve_;
  mutable std::mutex turn_;
  /// For a kernel that is an array. It is compiled when the first one comes.
  mutable std::optional<device::Executable> responder_;
  mutable std::optional<std::size_t> responder_bytes_;
};

}  // namespace

std::unique_ptr<Convolver> make_gpu_convolver(const ConvolutionProblem& problem, const Device& device) {
  return std::make_unique<GpuConvolver>(problem, device,
                                        gpu_program(problem, device::GpuBackend::of(device)->limits()));
}

}  // namespace argand::fft
