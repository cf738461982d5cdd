// A large array whose steps all come before the transform takes the plain transform's own schedule, which
// asks for one row at a time. A row goes through the steps just before it is transformed, and one of padding
// is not transformed at all.
#pragma once

#include "base/scratch_pool.hpp"
#include "fft/cpu/fused/block.hpp"

namespace argand::fft::cpu {

class RowByRow {
 public:
  /// Null where that schedule does not apply. The treatment and the dimensions are those of the whole
  /// transform.
  static std::unique_ptr<RowByRow> make(const FusedProblem& problem, const Treatment& treatment,
                                        std::vector<Dimension> dimensions, const device::CpuBackend& cpu);

  void run(const void* input, void* output) const;
  [[nodiscard]] std::string describe() const { return "a row at a time, " + engine_->describe(); }

 private:
  Direction direction_{};
  std::unique_ptr<Engine> engine_;
  PreparedFactor factor_;
  std::vector<Move> loads_;
  /// The rows of the input, and the bytes from one to the next in it, in the factor and in the buffers.
  Index rows_ = 0;
  Index input_step_ = 0;
  Index factor_step_ = 0;
  Index buffer_step_ = 0;
  int threads_ = 1;
  mutable ScratchPool buffers_;
};

}  // namespace argand::fft::cpu
