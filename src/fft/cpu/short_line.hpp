// Complex lines so short that one kernel transforms a whole batch of them.
#pragma once

#include "fft/cpu/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class ShortLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// A power of two in registers.
  ShortLine(const Kernels<Real>& kernels, const typename Kernels<Real>::Codelet& codelet);

  /// An odd length by the definition.
  ShortLine(const Kernels<Real>& kernels, Index length);

  void run(const Batch& lines, const Work& work) const override {
    const int way = work.inverse() ? 1 : 0;
    kernel_[way]({static_cast<const Complex*>(lines.input), lines.input_stride,
                  static_cast<Complex*>(lines.output), lines.output_stride, lines.count, this->length(),
                  work.inverse(), static_cast<Real>(work.scale), table_[way].data()});
  }
  void transform(const Complex* input, Complex* output, const Work& work) const override {
    run({input, 0, output, 0, 1}, work);
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return 0;
  }
  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  // By direction.
  void (*kernel_[2])(const ShortLines<Real>&);
  AlignedArray<Complex> table_[2];
  std::string description_;
};

/// One butterfly, on kernels with a single lane.
template <class Real>
class ButterflyLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  ButterflyLine(const Kernels<Real>& kernels, int radix)
      : ComplexLine<Real>(radix), column_(kernels, {radix}) {}

  void transform(const Complex* input, Complex* output, const Work& work) const override {
    column_.run({input, 1, output, 1, 1}, work);
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return 0;
  }
  [[nodiscard]] std::string describe() const override { return column_.describe(); }

 private:
  Columns<Real> column_;
};

}  // namespace argand::fft::cpu
