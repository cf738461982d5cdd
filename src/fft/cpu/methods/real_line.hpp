// The transform of n real points, which keeps the bins 0 to n/2.
//
// An even length is read where it lies as n/2 complex points z[j] = x[2j] + i·x[2j+1]. With Z their transform
// and Z*[k] = conj(Z[n/2 - k]),
//
//   X[k] = ((Z[k] + Z*[k]) - i·w^k·(Z[k] - Z*[k])) / 2
//
// and the inverse is the same step with the factors conjugated (Cooley, Lewis and Welch, 1970). An odd length
// is widened to complex numbers, unless Bluestein's method does better. Two lines never share one complex
// transform: a NaN or a loud signal in one would spoil the other.
#pragma once

#include <memory>

#include "fft/cpu/methods/split_line.hpp"
#include "fft/cpu/ramp.hpp"

namespace argand::fft::cpu {

/// The complex line that a real one of `length` points goes through, on behalf of `request`. It is taken for
/// the whole cost.
inline Request inner_of_real(const Request& request, Index length) {
  return request.complex_line(length % 2 == 0 ? length / 2 : length);
}

template <class Real>
class RealLine final : public LineTransform {
 public:
  using Complex = std::complex<Real>;

  RealLine(Planner& planner, const Request& request, Index length);

  void forward(const Real* signal, Complex* spectrum, const Work& work) const;

  /// `via` has room for the signal, and lies apart from the spectrum. `signal` may be either of the two, and
  /// needs the scratch of an inverse "in place" if it is `via`.
  void inverse(const Complex* spectrum, Real* via, Real* signal, const Work& work) const;

  [[nodiscard]] Index inner_scratch_bytes(bool in_place, int threads) const;

  void run_line(const void* input, void* output, const Work& work) const override;
  void run(const Batch& lines, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] bool works_in_aligned_output(Direction direction) const override {
    return length_ % 2 == 0 && direction == Direction::forward && inner_->works_in_aligned_output(direction);
  }
  [[nodiscard]] std::string describe() const override;

 private:
  void combine(const Complex* input, Complex* output, bool inverse, Real scale, int threads) const;
  /// From the transform of the pairs to the bins, and back, in place or not.
  void finish_forward(const Complex* pairs, Complex* spectrum, const Work& work) const;
  void begin_inverse(const Complex* spectrum, Complex* pairs, const Work& work) const;
  void forward_odd(const Real* signal, Complex* spectrum, Work work) const;
  void inverse_odd(const Complex* spectrum, Real* signal, Work work) const;

  const Kernels<Real>& kernels_;
  Index length_;
  /// One of the two. The second is another method's, for an odd length that it does better.
  std::unique_ptr<ComplexLine<Real>> inner_;
  std::unique_ptr<LineTransform> whole_;
  /// The lines of a batch whose pairs go through the scratch together, which spares the spectra, whose rows
  /// are never aligned, all but one visit. It is 0 if they do not.
  Index group_ = 0;
  /// -i·w^k for k from 1 to n/4.
  Ramp<Real> twiddles_;
  /// If `inner_` is a split line, the forward step works on its packets, with these factors.
  const SplitLine<Real>* split_ = nullptr;
  const LineKernels<Real>* line_kernels_;
  AlignedArray<Complex> untangling_;
};

}  // namespace argand::fft::cpu
