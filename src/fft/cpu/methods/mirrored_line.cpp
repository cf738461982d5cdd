// Cosine and sine transforms of type I, as SciPy defines them. The signal and its mirror image are written
// into scratch as one period, whose real transform is V:
//
//   cosine:  x0 x1 x2 x3 x2 x1             X[k] = Re V[k]
//   sine:    0 x0 x1 x2 0 -x2 -x1 -x0      X[k] = -Im V[k+1]
#include <numbers>

#include "fft/cpu/methods/real_line.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class MirroredLine final : public SquareLine<Real> {
 public:
  MirroredLine(Planner& planner, const Request& request)
      : SquareLine<Real>(request.length),
        kernels_(planner.kernels<Real>().widest()),
        sine_(request.kind == Kind::dst1),
        orthogonal_(request.norm == Norm::ortho),
        period_(planner, request.frugal(), logical_length(request.kind, request.length)) {}

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override { return "mirrored, " + period_.describe(); }

 private:
  const Kernels<Real>& kernels_;
  bool sine_;
  bool orthogonal_;
  RealLine<Real> period_;
};

template <class Real>
Index MirroredLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return 2 * Work::scratch_for<Real>(2 * this->length() + 4) + period_.inner_scratch_bytes(false, threads);
}

template <class Real>
void MirroredLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  const Index length = this->length();
  Work inner{Direction::forward, work.scale, work.scratch, work.threads};
  Real* period = inner.take<Real>(2 * length + 4);
  auto* spectrum = inner.take<std::complex<Real>>(length + 2);
  const auto scale_ends = [&](Real* line, double factor) {
    for (const Index end : {Index{0}, length - 1}) line[end] = static_cast<Real>(line[end] * factor);
  };
  if (sine_) {
    period[0] = period[length + 1] = 0;
    std::copy_n(input, length, period + 1);
    for (Index j = 0; j < length; ++j) period[2 * length + 1 - j] = -input[j];
  } else {
    std::reverse_copy(input + 1, input + length - 1, std::copy_n(input, length, period));
    if (orthogonal_) scale_ends(period, std::numbers::sqrt2);
  }
  period_.forward(period, spectrum, inner);
  for_each_block(length, work.threads, [&](Index first, Index count) {
    if (sine_) kernels_.unzip(spectrum + 1 + first, {}, {}, {output + first, 1, -1}, count);
    if (!sine_) kernels_.unzip(spectrum + first, {}, {output + first, 1, 1}, {}, count);
  });
  if (orthogonal_ && !sine_) scale_ends(output, std::numbers::sqrt2 / 2);
}

void offer_mirrored_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (!request.is_one_of({Kind::dct1, Kind::dst1})) return;
  const Index period = logical_length(request.kind, request.length);
  candidates.push_back({planner.choose(inner_of_real(request.frugal(), period)).cost});
}

template <class Real>
Transforms build_mirrored_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<MirroredLine<Real>>(planner, request)};
}

}  // namespace

extern const Method mirrored_line_method{Scope::line, offer_mirrored_line, build_mirrored_line<float>,
                                         build_mirrored_line<double>};

}  // namespace argand::fft::cpu
