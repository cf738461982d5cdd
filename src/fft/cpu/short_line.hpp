// Complex lines so short that one kernel transforms a whole batch of them, with no scratch.
#pragma once

#include <array>

#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

template <class Real>
class ShortLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// The tables are by direction. If the second is empty, the first serves both.
  ShortLine(const Codelet& codelet, std::array<AlignedArray<Complex>, 2> tables, std::string description)
      : ComplexLine<Real>(codelet.length),
        codelet_(codelet),
        tables_(std::move(tables)),
        description_(std::move(description)) {}

  void run(const Batch& lines, const Work& work) const override {
    KernelCall call = *bind(lines, work, false);
    if (work.beyond_cache && work.next_input == nullptr) {
      const Index ahead =
          std::min(lines.count - 1, divide_up(prefetched_bytes, this->length() * sizeof(Complex)));
      call.lines.next_input = static_cast<const Complex*>(lines.input) + ahead * lines.input_stride;
      call.lines.next_output = static_cast<const Complex*>(lines.output) + ahead * lines.output_stride;
    }
    call(lines.input, lines.output);
  }
  void transform(const Complex* input, Complex* output, const Work& work) const override {
    (*bind({input, 0, output, 0, 1}, work, false))(input, output);
  }
  [[nodiscard]] std::optional<KernelCall> bind(const Batch& lines, const Work& work,
                                               bool /*roomy*/) const override {
    return KernelCall{
        codelet_.kernels[work.inverse()],
        {lines.input_stride, lines.output_stride, lines.count, this->length(), work.inverse(), work.scale,
         tables_[work.inverse() && tables_[1].size() > 0].data(), work.next_input, work.next_output}};
  }
  [[nodiscard]] Index lines_abreast() const override { return codelet_.abreast; }
  [[nodiscard]] Index scratch_bytes(Direction /*direction*/, bool /*in_place*/,
                                    int /*threads*/) const override {
    return 0;
  }
  [[nodiscard]] std::string describe() const override { return description_; }

 private:
  /// How far ahead lines are prefetched: enough to hide a miss, and no further.
  static constexpr Index prefetched_bytes = 2048;

  Codelet codelet_;
  std::array<AlignedArray<Complex>, 2> tables_;
  std::string description_;
};

}  // namespace argand::fft::cpu
