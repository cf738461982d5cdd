// Cosine and sine transforms of type IV, as SciPy defines them, through a complex line between two ramps of
// twiddles. For an even length, with u[j] = e^(-πi(8j+1)/8n) and Z the transform of the n/2 points
// u[j]·(x[2j] + i·x[n-1-2j]),
//
//   X[2k] = 2·Re(u[k]·Z[k]),  X[n-1-2k] = -2·Im(u[k]·Z[k])
//
// For an odd length, with v the signal folded (see fold.hpp) with its odd points negated, and Z the transform
// of the n points e^(-πij/n)·v[j],
//
//   X[k] = 2·Re(e^(-πi(2k+1)/4n)·Z[k])
//
// The signal is folded into the output, and the complex points lie in scratch.
#include <fmt/core.h>

#include "fft/cpu/fold.hpp"
#include "fft/cpu/methods/real_line.hpp"
#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class QuarterShiftedLine final : public SquareLine<Real> {
 public:
  /// `inner` has half the length if that is even, and else all of it.
  QuarterShiftedLine(const Kernels<Real>& kernels, Kind kind, Index length,
                     std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  void transform_even(const Real* input, Real* output, Work work) const;
  void transform_odd(const Real* input, Real* output, Work work) const;

  const Kernels<Real>& kernels_;
  bool sine_;
  std::unique_ptr<ComplexLine<Real>> inner_;
  Ramp<Real> before_;
  Ramp<Real> after_;  // Only for an odd length.
};

template <class Real>
QuarterShiftedLine<Real>::QuarterShiftedLine(const Kernels<Real>& kernels, Kind kind, Index length,
                                             std::unique_ptr<ComplexLine<Real>> inner)
    : SquareLine<Real>(length),
      kernels_(kernels),
      sine_(kind == Kind::dst4),
      inner_(std::move(inner)),
      before_(length % 2 == 0 ? Ramp<Real>(16 * length, 1, 8, length / 2)
                              : Ramp<Real>(2 * length, 0, 1, length)) {
  if (length % 2 != 0) after_ = Ramp<Real>(8 * length, 1, 2, length);
}

template <class Real>
Index QuarterShiftedLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return (this->length() % 2 + 1) * Work::scratch_for<std::complex<Real>>(inner_->length()) +
         inner_->scratch_bytes(Direction::forward, false, threads);
}

template <class Real>
void QuarterShiftedLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  const Work forward{Direction::forward, work.scale, work.scratch, work.threads};  // It is its own inverse.
  this->length() % 2 == 0 ? transform_even(input, output, forward) : transform_odd(input, output, forward);
}

template <class Real>
void QuarterShiftedLine<Real>::transform_even(const Real* input, Real* output, Work work) const {
  const Index half = this->length() / 2;
  auto* pairs = work.take<std::complex<Real>>(half);
  auto* spare = reinterpret_cast<Real*>(pairs);
  auto* spectrum = reinterpret_cast<std::complex<Real>*>(output);
  fold<Real>(kernels_, input, output, 2 * half, sine_ ? -1 : 1, spare, work.threads);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip({output + first, 1, 1}, {output + half + first, 1, 1}, factors, pairs + first, count);
  });
  inner_->transform(pairs, spectrum, work);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + first, factors, {spare + (sine_ ? half : 0) + first, 1, 2},
                   {spare + (sine_ ? 0 : half) + first, 1, -2}, count);
  });
  unfold<Real>(kernels_, spare, output, 2 * half, 1, work.threads);
}

template <class Real>
void QuarterShiftedLine<Real>::transform_odd(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* turned = work.take<std::complex<Real>>(length);
  auto* spectrum = work.take<std::complex<Real>>(length);
  fold<Real>(kernels_, input, output, length, sine_ ? 1 : -1, reinterpret_cast<Real*>(spectrum),
             work.threads);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip({output + first, 1, 1}, {}, factors, turned + first, count);
  });
  inner_->transform(turned, spectrum, work);
  after_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + first, factors, strand_of(output, length, sine_, first, 1, 2), {}, count);
  });
}

template <class Real>
std::string QuarterShiftedLine<Real>::describe() const {
  return fmt::format("quarter-shifted through {} complex points, {}", inner_->length(), inner_->describe());
}

void offer_quarter_shifted_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (!request.is_one_of({Kind::dct4, Kind::dst4})) return;
  candidates.push_back({planner.choose(inner_of_real(request.frugal(), request.length)).cost});
}

template <class Real>
Transforms build_quarter_shifted_line(Planner& planner, const Request& request,
                                      const Candidate& /*candidate*/) {
  return {std::make_unique<QuarterShiftedLine<Real>>(
      planner.kernels<Real>().widest(), request.kind, request.length,
      planner.complex_line<Real>(inner_of_real(request.frugal(), request.length)))};
}

}  // namespace

extern const Method quarter_shifted_line_method{Scope::line, offer_quarter_shifted_line,
                                                build_quarter_shifted_line<float>,
                                                build_quarter_shifted_line<double>};

}  // namespace argand::fft::cpu
