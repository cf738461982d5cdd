// Complex lines so short that one kernel transforms a whole batch of them.
#pragma once

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/methods/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class ShortLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  ShortLine(const Passes<Real>& kernels, const Codelet& codelet);

  /// An odd length by the definition.
  ShortLine(const Kernels<Real>& kernels, Index length);

  void run(const Batch& lines, const Work& work) const override;
  void transform(const Complex* input, Complex* output, const Work& work) const override {
    (*bind({input, 0, output, 0, 1}, work))(input, output);
  }
  [[nodiscard]] std::optional<KernelCall> bind(const Batch& lines, const Work& work) const override {
    return KernelCall{work.inverse()    ? codelet_.inverse
                      : work.scale == 1 ? codelet_.plain
                                        : codelet_.forward,
                      {lines.input_stride, lines.output_stride, lines.count, this->length(), work.inverse(),
                       work.scale, table_.data(), work.next_input, work.next_output}};
  }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return 0;
  }
  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  Codelet codelet_;
  AlignedArray<Complex> table_;
  std::string description_;
};

/// One butterfly, on kernels with a single lane.
template <class Real>
class ButterflyLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  ButterflyLine(const Passes<Real>& kernels, int radix)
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
