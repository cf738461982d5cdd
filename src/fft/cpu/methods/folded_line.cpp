// Cosine and sine transforms of types II and III, as SciPy defines them (Makhoul, "A fast cosine transform in
// one and two dimensions", 1980). The signal is folded into the output: the even points, and then the odd
// ones backwards. With V the real transform of that, in scratch, and u = e^(-πik/2n), type II is
//
//   X[k] = 2·Re(u·V[k]),  X[n-k] = -2·Im(u·V[k])
//
// Type III is its transpose: the same steps from the other end. fold.hpp says how sines follow from cosines.
#include <numbers>

#include "fft/cpu/fold.hpp"
#include "fft/cpu/methods/real_line.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class FoldedLine final : public SquareLine<Real> {
 public:
  FoldedLine(Planner& planner, const Request& request)
      : SquareLine<Real>(request.length),
        kernels_(planner.kernels<Real>().widest()),
        sine_(request.kind == Kind::dst2 || request.kind == Kind::dst3),
        forward_is_type_two_(request.kind == Kind::dct2 || request.kind == Kind::dst2),
        orthogonal_(request.norm == Norm::ortho),
        real_(planner, request.frugal(), request.length),
        twiddles_(4 * request.length, 1, 1, request.length / 2) {}

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override { return "folded, " + real_.describe(); }

 private:
  void type_two(const Real* input, Real* output, Work work) const;
  void type_three(const Real* input, Real* output, Work work) const;

  const Kernels<Real>& kernels_;
  bool sine_;
  bool forward_is_type_two_;
  bool orthogonal_;
  RealLine<Real> real_;
  Ramp<Real> twiddles_;
};

template <class Real>
Index FoldedLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return Work::scratch_for<std::complex<Real>>(this->length() / 2 + 1) +
         real_.inner_scratch_bytes(false, threads);
}

template <class Real>
void FoldedLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  forward_is_type_two_ != work.inverse() ? type_two(input, output, work) : type_three(input, output, work);
}

template <class Real>
void FoldedLine<Real>::type_two(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* spectrum = work.take<std::complex<Real>>(length / 2 + 1);
  fold<Real>(kernels_, input, output, length, sine_ ? -1 : 1, reinterpret_cast<Real*>(spectrum),
             work.threads);
  real_.forward(output, spectrum, work);
  output[sine_ ? length - 1 : 0] =
      static_cast<Real>(spectrum[0].real() * (orthogonal_ ? std::numbers::sqrt2 : 2));
  twiddles_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + 1 + first, factors, strand_of(output, length, sine_, 1 + first, 1, 2),
                   strand_of(output, length, sine_, length - 1 - first, -1, -2), count);
  });
}

template <class Real>
void FoldedLine<Real>::type_three(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* spectrum = work.take<std::complex<Real>>(length / 2 + 1);
  spectrum[0] = static_cast<Real>(input[sine_ ? length - 1 : 0] * (orthogonal_ ? std::numbers::sqrt2 : 1));
  twiddles_.sweep(work.threads, true, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip(strand_of(input, length, sine_, 1 + first, 1, 1),
                 strand_of(input, length, sine_, length - 1 - first, -1, -1), factors, spectrum + 1 + first,
                 count);
  });
  auto* folded = reinterpret_cast<Real*>(spectrum);
  real_.inverse(spectrum, output, folded, work);
  unfold<Real>(kernels_, folded, output, length, sine_ ? -1 : 1, work.threads);
}

void offer_folded_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (!request.is_one_of({Kind::dct2, Kind::dct3, Kind::dst2, Kind::dst3})) return;
  candidates.push_back({planner.choose(inner_of_real(request.frugal(), request.length)).cost});
}

template <class Real>
Transforms build_folded_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<FoldedLine<Real>>(planner, request)};
}

}  // namespace

extern const Method folded_line_method{Scope::line, offer_folded_line, build_folded_line<float>,
                                       build_folded_line<double>};

}  // namespace argand::fft::cpu
