#include "fft/cpu/fused/rows.hpp"

namespace argand::fft::cpu {

std::unique_ptr<RowByRow> RowByRow::make(const FusedProblem& problem, const Treatment& treatment,
                                         std::vector<Dimension> dimensions, const device::CpuBackend& cpu) {
  if (problem.has_steps_after() || !problem.transforms(0) || problem.transform.axes.size() < 2)
    return nullptr;
  auto made = std::make_unique<RowByRow>();
  made->direction_ = problem.direction;
  made->engine_ = make_engine(problem.transform, cpu);
  if (!made->engine_->takes_rows(problem.direction)) return nullptr;

  const Dimension outermost = dimensions.front();
  dimensions.erase(dimensions.begin());
  made->factor_ =
      PreparedFactor(problem.loading.factor, Area::factor_before, dimensions, treatment.source, problem);
  made->loads_ = loading_moves(dimensions, {problem, treatment, made->factor_, {}, cpu});
  const auto bytes_of = [](device::ElementType type) {
    return static_cast<Index>(device::element_bytes(type));
  };
  made->rows_ = outermost.read;
  made->input_step_ = outermost.stride(Area::source) * bytes_of(treatment.source);
  made->factor_step_ = outermost.stride(Area::factor_before) * made->factor_.element_bytes;
  made->buffer_step_ = Work::scratch_for<std::byte>(element_count(problem.source_shape()) / outermost.padded *
                                                    bytes_of(treatment.loaded));
  made->threads_ = cpu.threads();
  return made;
}

void RowByRow::run(const void* input, void* output) const {
  const ScratchPool::Lease buffers(buffers_, threads_ * buffer_step_);
  const auto load = [&](Index row, int worker) -> const void* {
    if (row >= rows_) return nullptr;
    Starts starts{};
    starts[Area::source] = writable(input) + row * input_step_;
    starts[Area::factor_before] = writable(factor_.bytes.data()) + row * factor_step_;
    starts[Area::loaded] = buffers.data() + worker * buffer_step_;
    for (const Move& move : loads_) move.run(starts);
    return starts[Area::loaded];
  };
  engine_->run_rows(direction_, std::cref(load), output);
}

}  // namespace argand::fft::cpu
